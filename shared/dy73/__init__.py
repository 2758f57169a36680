"""What the DY-73 server and its clients both need. Only `dy73.dice` is public."""

__version__ = "2.0.0"

"""`dy73 roll` and `dy73 odds`. They need no server, and load little so as to start quickly."""

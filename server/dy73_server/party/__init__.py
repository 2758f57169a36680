"""The party's decisions. Nothing here uses a socket, a clock or the journal: see `party.py`."""

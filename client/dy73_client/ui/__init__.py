"""The client's screens. They draw on a `Canvas`, and only `kit.device` knows about curses."""

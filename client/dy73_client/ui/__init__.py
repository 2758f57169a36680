"""The curses client. Screens draw on a `Canvas`, and only `kit.device` knows about curses."""

"""The curses client. Screens draw on a `Canvas`, and only `terminal` knows about curses."""

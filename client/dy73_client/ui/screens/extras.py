"""The entries besides games that the main menu and the party's menu both offer."""

from collections.abc import Callable

from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.guide.reading import show_guide
from dy73_client.ui.screens.host_controls import HostControlsScreen
from dy73_client.ui.screens.leaderboard import show_leaderboard
from dy73_client.ui.screens.replays import browse_replays
from dy73_client.ui.screens.settings import edit_settings
from dy73_client.ui.session.client_session import ClientSession

_EXTRAS = [
    Item("Guide to Earth", "guide", "Everything that you have taught me. I believe all of it."),
    Item("Leaderboard", "leaderboard", "Who wins what, and how you fare against each of them."),
    Item("Replays", "replays", "Step or play through any finished game."),
    Item("Host controls", "host", "Replace the invite, remove a player, or close a table."),
    Item("Settings", "settings", "Your name, sound, animation speed, turn timers and relay."),
    Item("Help", "help", "The controls, and how to bring friends in."),
]
_BROWSER_NOTES = {
    "settings": "Your name, sound, animation speed and turn timers.",
}
_KEYS = """
The foot of every screen shows the keys that work there.

  Arrows, WASD or hjkl    move in menus, and steer
  Enter                   choose, or roll; a click chooses too
  Any key                 skip an animation; it never counts as a move
  T   C   P               talk; invite friends; pause a game of your own
  7 8 9 0   PgUp          react in the chat; read what was said earlier
  ?                       the rules of the game in front of you
  Esc                     go back
"""
_POINTS = """A game gives you a point for everyone you beat. Five games make a leg, and if you \
have done DY-73's errand by then, it flies to the next stop on its way home."""
HELP = f"""{_KEYS}\
  Ctrl-C                  quit; an unfinished game waits for you

For a party, one of you presses C, and sends the others the line that it shows. {_POINTS} If the \
connection drops, your seat is kept.

Outside the arcade,  dy73 roll 2d6+3  rolls dice and  dy73 odds 4d6kh3  shows the chances.
"""
BROWSER_HELP = f"""{_KEYS}
To bring a friend in, press C and pass on the link. {_POINTS}

If you reload the page or the connection drops, your seat is kept.
"""
TOUCH_HELP = f"""
The buttons show what you can do. The big one is the usual thing.

Tap a row to choose it, and then the big button to go ahead. Drag a list to scroll it.

  talk     chat with everyone
  react    cheer or groan in two taps
  invite   show a friend the way in
  rules    how this game is played

{_POINTS}

If your phone locks or loses the Wi-Fi, your seat is kept.
"""


def help_page(session: ClientSession) -> Page:
    return Page("Help", BROWSER_HELP if session.by_browser else HELP, TOUCH_HELP)


def extra_items(session: ClientSession) -> list[Item[str]]:
    notes = _BROWSER_NOTES if session.by_browser else {}
    return [
        extra._replace(note=notes.get(extra.value, extra.note))
        for extra in _EXTRAS
        if session.is_host or extra.value != "host"
    ]


def _edit_settings(session: ClientSession) -> None:
    edit_settings(session.app, session.player.name, session.by_browser)


OPEN_EXTRA: dict[str, Callable[[ClientSession], None]] = {
    "guide": show_guide,
    "leaderboard": show_leaderboard,
    "replays": browse_replays,
    "host": lambda session: session.app.show(HostControlsScreen(session)),
    "settings": _edit_settings,
    "help": lambda session: session.app.show(help_page(session)),
}

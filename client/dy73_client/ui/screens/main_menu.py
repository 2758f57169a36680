"""The menu of games, and where each of its entries leads."""

from functools import partial

from dy73.text import listed
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice, Page
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import counted, shorten, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, PANEL
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.screens.covers import COVER_SECONDS, COVERS
from dy73_client.ui.screens.host_controls import HostControls
from dy73_client.ui.screens.leaderboard import show_leaderboard
from dy73_client.ui.screens.lobby import Lobby
from dy73_client.ui.screens.play import play, sit
from dy73_client.ui.screens.replays import browse_replays
from dy73_client.ui.screens.settings import edit_settings
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import Chat
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import (
    COPY_HINT,
    COPY_KEY,
    copy_invitation,
    draw_invitation,
    open_to_friends,
)
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.live import played_alone

_PLACES = [
    Item("Lobby", "lobby", "See who is here, talk, and join or watch a table."),
    Item("Leaderboard", "leaderboard", "Who wins what, and how you fare against each of them."),
    Item("Replays", "replays", "Step or play through any finished game."),
    Item("Host controls", "host", "Replace the invite, remove a player, or close a table."),
    Item("Settings", "settings", "Your name, sound, animation speed and turn timers."),
    Item("Help", "help", "The keys, and how to bring friends in."),
    Item("Exit", "exit", "I will be here. I am extremely good at being here."),
]
HELP = """
The last line of every screen shows the keys that work there.

  Arrows, WASD or hjkl    move in menus, and steer
  Enter                   choose, or roll; a click chooses too
  Any key                 skip an animation; it never counts as a move
  T   C   P               talk; copy the invite; pause a game of your own
  ?                       the rules of the game in front of you
  Esc                     go back
  Ctrl-C                  quit; an unfinished game waits for you

To play with friends, one of you runs  dy73 host  and reads out the invite. The others run  \
dy73 join  with it, and find your table in the lobby. Friends beside you can share your keyboard \
instead.

If you lose the connection, your seat is kept, and this client gets back in by itself.

Outside the arcade,  dy73 roll 2d6+3  rolls dice and  dy73 odds 4d6kh3  shows the chances.
"""


class Rename(Exception):
    """A player is a name's token, so a new name means connecting afresh."""

    def __init__(self, name: str) -> None:
        self.name = name


class MainMenu(Screen[tuple[str, bool]]):
    """Finishes with the entry, and whether the player wants to choose the company."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        games = [Item(game.title, name, game.blurb) for name, game in GAMES.items()]
        self._picker = Picker([*games, *(p for p in _PLACES if visit.host or p.value != "host")])
        self._feed = Feed()
        self._chat = Chat(visit, self._feed, None)

    def greet(self) -> None:
        self._feed.clear()
        self._feed.remark(voice.IN_THE_MENU, name=self._visit.player.name)

    def update(self, now: float) -> float | None:
        self._chat.listen()
        times = [
            self._visit.follow_lobby(now),
            self._feed.update(now, self._visit.app.settings.pace),
        ]
        return soonest(*times)

    def draw(self, canvas: Canvas) -> None:
        visit = self._visit
        others = len(visit.lobby["players"]) - 1
        company = f"   {counted(others, 'friend')} here" if others > 0 else ""
        page = draw_header(canvas, "Games", visit.player.name + company)
        top, below = page.split_y(-6 if page.height < 34 else -11)
        entries, card = top.split_x(max(page.width // 6, 20), gap=1)
        self._draw_entries(entries)
        self._draw_card(card)
        talk, invitation = below.inset(1).split_y(-2)
        self._feed.draw(talk.split_y(talk.height // 9)[1])
        self._draw_news(card.row(-1))
        if open_to_friends(self._visit):
            draw_invitation(invitation, visit)
        else:
            invitation.put(0, 1, "To play with friends on other machines, run: dy73 host", DIM)

    def _draw_entries(self, column: Canvas) -> None:
        column.fill(PANEL)
        items = self._picker.items
        spacing = 2 if column.height > 2 * len(items) + 2 else 1
        rows = column.middle(column.width, spacing * len(items) + 1)
        for index, item in enumerate(items):
            line = rows.row(spacing * (index + (index >= len(GAMES))))
            self._picker.draw_item(line, index, item.label)

    def _draw_card(self, card: Canvas) -> None:
        item = self._picker.items[self._picker.index]
        picture, words = card.split_y(-3)
        cover = GAMES[item.value].cover if item.value in GAMES else COVERS[item.value]
        cover(picture, card.clock.progress(self._picker.moved_at, COVER_SECONDS))
        words.fill(PANEL)
        for y, line in enumerate(wrap(item.note, words.width - 4)):
            words.centre(y, line)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def _draw_news(self, line: Canvas) -> None:
        for table in self._visit.lobby["tables"]:
            if table["open"]:
                news = f"{title_of(table['game'])} with {shorten(listed(table['seats']), 12)}"
                line.centre_spans(0, [(f"★ A seat is free: {news}.", GOLD), (" F joins.", BOLD)])
                line.on_click(lambda: "f")
                return

    def hints(self) -> Hints:
        game = GAMES.get(self._picker.value)
        keys = [("Enter", "play" if game else "select")]
        if game and game.one_enter:
            keys = [("Enter", "play DY-73"), ("→", "with friends")]
        keys += [COPY_HINT] * open_to_friends(self._visit)
        return [("↑↓", "choose"), *keys, ("?", "rules" if game else "help"), ("Esc", "exit")]

    def press(self, key: str) -> None:
        app, entry = self._visit.app, self._picker.value
        game = GAMES.get(entry)
        if key == "enter" or (game and direction(key) == "right"):
            app.beep()
            self.finish((entry, key != "enter"))
        elif command(key) == COPY_KEY and open_to_friends(self._visit):
            copy_invitation(self._visit)
        elif command(key) == "f":
            self.finish(("join", False))
        elif key == "?":
            app.show(game.rules_page() if game else Page("Help", HELP))
        elif key == "esc" and entry == "exit":
            self.finish((entry, False))
        elif key == "esc":  # so that one Esc too many does not end the evening
            self._picker.index = len(self._picker.items) - 1
        else:
            self._picker.press(key)


def run_menu(visit: Visit) -> None:
    """Ends only by `Quit`, `Rename`, or the loss of the server."""
    resumed = _resume(visit)
    if visit.plan.game and not resumed:
        play(visit, GAMES[visit.plan.game])
    elif not visit.plan.server:
        _lobby(visit)
    menu = MainMenu(visit)
    while True:
        menu.greet()
        entry, with_company = visit.app.show(menu)
        if entry in GAMES:
            play(visit, GAMES[entry], with_company)
        else:
            _go_to(visit, entry)


def _go_to(visit: Visit, place: str) -> None:
    app = visit.app
    match place:
        case "lobby":
            _lobby(visit)
        case "join":
            free = [table["table"] for table in visit.lobby["tables"] if table["open"]]
            visit.views.clear()
            if free and visit.attempt(partial(visit.player.join, free[0])):
                sit(visit)
        case "leaderboard":
            show_leaderboard(visit)
        case "replays":
            browse_replays(visit)
        case "host":
            app.show(HostControls(visit))
        case "settings":
            if name := edit_settings(app, visit.player.name):
                raise Rename(name)
        case "help":
            app.show(Page("Help", HELP))
        case "exit":
            app.quit()


def _lobby(visit: Visit) -> None:
    if visit.app.show(Lobby(visit)):
        sit(visit)


def _resume(visit: Visit) -> bool:
    """Return to the table that the player was at. If nobody is waiting there, ask first."""
    app, player, view = visit.app, visit.player, visit.player.view
    if view is None:
        return False
    if view.started and not view.over and played_alone(view):
        visit.attempt(player.pause)
        question = (
            f"Welcome back, {player.name}. I kept your game of {title_of(view.game)} as it was."
        )
        choices = [Item("Resume it", True), Item("Abandon it", False)]
        answer = app.show(Choice(app, "Hello again", question, choices))
        if answer is None:
            app.quit()
        elif not answer:
            return not visit.attempt(player.leave)
    visit.catch_up()
    sit(visit)
    return True

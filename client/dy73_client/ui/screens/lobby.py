"""The lobby: who is here, which tables wait or play, and chat."""

from functools import partial
from typing import Literal

from dy73.notices import TableListing
from dy73.text import listed
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.art.podium import LANDING_SECONDS, draw_parked
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased, soonest
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import counted, shorten
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, PLAIN, PLAYERS
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.screens.play import OWN_TABLE, join, play, stay_at_table
from dy73_client.ui.session.chat import TALK_HINT, ChatBox
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import INVITE_HINT, INVITE_KEY, draw_invitation
from dy73_client.ui.session.invite_screen import invite_friends


class LobbyScreen(Screen[Literal["seated", "new", "back"]]):
    def __init__(self, session: ClientSession, news: str = "") -> None:
        self._session = session
        self._feed = Feed()
        if news:
            self._feed.say(news, "sad", at_once=True)
        self._chat = ChatBox(session, self._feed)
        self._picker: Picker[int] = Picker([])
        self._tables: dict[int, TableListing] = {}
        self._steered = False  # until then, the highlight goes to the table most worth joining
        self._landed: dict[str, float] = {}  # when each person was first seen

    def update(self, now: float) -> float | None:
        due = self._session.follow_lobby(now)
        self._chat.listen()
        here = (person["name"] for person in self._session.lobby["players"])
        self._landed = {name: self._landed.get(name, now) for name in here}
        tables = sorted(self._session.lobby["tables"], key=lambda table: not table["open"])
        self._tables = {table["table"]: table for table in tables}
        self._picker.refill([*map(_item, tables), Item("Open a table of your own…", OWN_TABLE)])
        if not self._steered:
            self._picker.index = 0
        return soonest(due, self._feed.update(now, self._session.app.settings.pace))

    def draw(self, canvas: Canvas) -> None:
        people = self._session.lobby["players"]
        page = draw_header(canvas, "Lobby", f"{counted(len(people), 'player')} here")
        moon, below = page.split_y(page.height // 2 - 2)
        self._draw_people(moon)
        below, invitation = below.split_y(-2)
        tables, chat = below.split_x(page.width // 2, 1) if page.width >= 150 else below.split_y(-5)
        self._picker.draw(tables.panel("Tables"))
        talk, typing = chat.split_y(-1)
        self._feed.draw(talk.inset(1, talk.height // 8))
        if not self._feed.talk:
            typing.put(1, 0, "Press T to say hello.", DIM)
        self._chat.draw(typing)
        draw_invitation(invitation.inset(1), self._session)

    def _draw_people(self, canvas: Canvas) -> None:
        """A rocket for each, as far as they fit."""
        people = self._session.lobby["players"]
        shown = people[: canvas.width // 10]
        columns = min(canvas.width // max(len(shown), 1), 40)
        left = (canvas.width - columns * len(shown)) // 2
        draw_moon(canvas, 4)
        for index, person in enumerate(shown):
            name = person["name"]
            sky, words = canvas.part(left + index * columns, 0, columns, canvas.height).split_y(-2)
            landing = eased(canvas.clock.progress(self._landed[name], LANDING_SECONDS))
            draw_parked(sky, PLAYERS[index % len(PLAYERS)], landing)
            words.centre(
                0, shorten(name, columns - 1), BOLD if name == self._session.player.name else PLAIN
            )
            words.centre(1, "playing" if person["table"] else "host" if person["host"] else "", DIM)
        if len(people) > len(shown):
            canvas.right(canvas.width - 1, 0, f"and {len(people) - len(shown)} more", DIM)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)
        self._steered = True

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        table = self._tables.get(self._picker.value)
        keys = [("Enter", "choose a game")]
        if table:
            keys = [("Enter", "join"), ("→", "watch")] if table["open"] else [("Enter", "watch")]
        return [("↑↓", "choose"), *keys, TALK_HINT, INVITE_HINT, ("Esc", "back")]

    def press(self, key: str) -> None:
        session = self._session
        table = self._tables.get(self._picker.value)
        if self._chat.press(key):
            return
        if key == "esc" or (key == "enter" and not table):
            self.finish("back" if key == "esc" else "new")
        elif command(key) == INVITE_KEY:
            invite_friends(session)
        elif table and (key == "enter" or direction(key) == "right"):
            session.app.beep()
            enter = (
                session.player.join if key == "enter" and table["open"] else session.player.watch
            )
            session.views.clear()
            if session.attempt(partial(enter, table["table"])):
                self.finish("seated")
        elif self._picker.press(key):
            self._steered = True


def _item(table: TableListing) -> Item[int]:
    stage = "playing" if table["stage"] != "waiting" else "waiting" if table["open"] else "full"
    return Item(
        f"{title_of(table['game']):<14} {stage:<8} {shorten(', '.join(table['seats']), 26)}",
        table["table"],
    )


def show_lobby(session: ClientSession, news: str = "") -> None:
    app, lobby = session.app, LobbyScreen(session, news)
    games = [Item(game.title, game) for game in GAMES.values()]
    while (wish := app.show(lobby)) == "new":
        if game := app.show(Choice(app, "A table of your own", "Which game?", games)):
            play(session, game, with_company=True)
            return
    if wish == "seated":
        stay_at_table(session)


def free_seat(session: ClientSession) -> TableListing | None:
    return next((table for table in session.lobby["tables"] if table["open"]), None)


def draw_free_seat(line: Canvas, session: ClientSession) -> None:
    if table := free_seat(session):
        news = f"{title_of(table['game'])} with {shorten(listed(table['seats']), 12)}"
        line.centre_spans(0, [(f"★ A seat is free: {news}.", GOLD), (" F joins.", BOLD)])
        line.on_click(lambda: "f")


def take_free_seat(session: ClientSession) -> None:
    if table := free_seat(session):
        join(session, table["table"])

"""The lobby: who is connected, which tables are open, and the chat."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Literal

from dy73.notices import TableListing
from dy73.text import join_names
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.hints import BACK, CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, shorten, width
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, MEMBERS, PLAIN
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.play import OWN_TABLE, follow, join, play
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import (
    PAD_COLUMNS,
    PAD_ROWS,
    GatheringScreen,
    LandingPad,
    draw_landing_pads,
)
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation
from dy73_client.ui.session.members import names_at_table
from dy73_client.ui.table.room import Room

CHAT_ROWS = 5  # the fewest, with the line for typing
TITLE_COLUMNS = 14  # the fewest, in a list of tables


class LobbyScreen(GatheringScreen[Literal["seated", "new", "back"]]):
    def __init__(self, session: ClientSession, message: str = "") -> None:
        super().__init__(session)
        if message:
            self._feed.say(message, "sad", at_once=True)
        self._tables: dict[int, TableListing] = {}
        self._highlight_moved = False  # until the player moves it, it stays on the first open table
        self._arrived_at: dict[str, float] = {}

    def update(self, now: float) -> float | None:
        due = self._session.refresh_lobby(now)
        here = (person["name"] for person in self._session.lobby["players"])
        self._arrived_at = {name: self._arrived_at.get(name, now) for name in here}
        tables = sorted(self._session.lobby["tables"], key=lambda table: not table["open"])
        self._tables = {table["table"]: table for table in tables}
        columns = title_columns(table["game"] for table in tables)
        items = [_item(table, columns) for table in tables]
        self._picker.refill([*items, Item("Open a table of your own…", OWN_TABLE)])
        if not self._highlight_moved:
            self._picker.index = 0
        return soonest(due, super().update(now))

    def draw(self, canvas: Canvas) -> None:
        people = self._session.lobby["players"]
        page = draw_header(canvas, "Lobby", f"{counted(len(people), 'player')} here")
        foot = 0 if canvas.look.touch else 1 if canvas.narrow else 2
        body, invitation = page.split_y(page.height - foot)
        if canvas.narrow:
            moon, tables, chat = self._stack(body)
        else:
            moon, below = body.split_y(page.height // 2 - 2)
            side_by_side = page.width >= 150
            tables, chat = below.split_x(page.width // 2, 1) if side_by_side else below.split_y(-5)
        self._draw_people(moon)
        self._picker.draw(tables.panel("Tables"))
        feed, typing = chat.split_y(-1)
        self._feed.draw(feed.inset(1, feed.height // 8))
        if not self._feed.chat_lines:
            typing.put(1, 0, f"{'Tap talk' if canvas.look.touch else 'Press T'} to say hello.", DIM)
        self._chat.draw(typing)
        draw_invitation(invitation.inset(1), self._session)

    def _stack(self, body: Canvas) -> tuple[Canvas, Canvas, Canvas]:
        """Share a narrow page among the people, the tables and the chat. The tables come first."""
        room = body.height - PAD_ROWS - 1 - CHAT_ROWS
        listing = min(self._picker.narrow_rows(body.width - 4, spaced=True) + 2, room)
        spare = room - listing
        crowd = len(self._session.lobby["players"]) > body.width // PAD_COLUMNS
        second_row = PAD_ROWS if crowd and spare >= PAD_ROWS else 0
        moon, below = body.split_y(PAD_ROWS + 1 + second_row + (spare - second_row) // 2)
        return moon, *below.split_y(listing)

    def _draw_people(self, canvas: Canvas) -> None:
        """Draw a rocket for each person, as far as they fit."""
        people = self._session.lobby["players"]
        rows = canvas.height // PAD_ROWS if canvas.narrow else 1
        most = canvas.width // PAD_COLUMNS  # in a row
        shown = people[: most * rows]
        across = len(shown) if len(shown) <= most else math.ceil(len(shown) / rows)
        columns = min(canvas.width // max(across, 1), 40)
        pads = []
        for index, person in enumerate(shown):
            name, colour = person["name"], MEMBERS[index % len(MEMBERS)]
            label = shorten(name, columns - 1), BOLD if name == self._session.player.name else PLAIN
            note = "playing" if person["table"] else "host" if person["host"] else ""
            pads.append(LandingPad(label, note, colour, self._arrived_at[name]))
        draw_landing_pads(canvas, pads, columns, left=(canvas.width - columns * across) // 2)
        if len(people) > len(shown):
            canvas.right(canvas.width - 1, 0, f"and {len(people) - len(shown)} more", DIM)

    def scroll(self, rows: int) -> None:
        super().scroll(rows)
        self._highlight_moved = True

    def own_hints(self) -> Hints:
        table = self._tables.get(self._picker.value)
        keys = [Hint("Enter", "choose a game", main=True)]
        if table:
            keys = (
                [Hint("Enter", "join", main=True), Hint("→", "watch")]
                if table["open"]
                else [Hint("Enter", "watch", main=True)]
            )
        return [CHOOSE, *keys, *self._chat.talk_hints(), INVITE_HINT, BACK]

    def own_press(self, key: str) -> None:
        session, player = self._session, self._session.player
        table = self._tables.get(self._picker.value)
        if key == "esc" or (key == "enter" and not table):
            self.finish("back" if key == "esc" else "new")
        elif table and (key == "enter" or direction(key) == "right"):
            self._app.beep()
            enter = player.join if key == "enter" and table["open"] else player.watch
            session.views.clear()
            if session.attempt(partial(enter, table["table"])):
                self.finish("seated")
        elif self._picker.press(key):
            self._highlight_moved = True


def title_columns(games: Iterable[str]) -> int:
    """Return the width of a column that holds these games' titles, with a space after each."""
    return max([TITLE_COLUMNS, *(width(title_of(game)) + 1 for game in games)])


def _item(table: TableListing, columns: int) -> Item[int]:
    stage = "playing" if table["stage"] != "waiting" else "waiting" if table["open"] else "full"
    names = names_at_table(table["seats"], 26)
    return Item(f"{title_of(table['game']):<{columns}} {stage:<8} {names}", table["table"])


def show_lobby(session: ClientSession, message: str = "") -> None:
    app, lobby = session.app, LobbyScreen(session, message)
    games = [Item(game.title, game) for game in GAMES.values()]
    while (choice := app.show(lobby)) == "new":
        if game := app.show(Choice(app, "A table of your own", "Which game?", games)):
            play(session, game, with_company=True)
            return
    if choice == "seated":
        follow(Room(session))


def free_seat(session: ClientSession) -> TableListing | None:
    return next((table for table in session.lobby["tables"] if table["open"]), None)


def draw_free_seat(line: Canvas, session: ClientSession) -> None:
    if table := free_seat(session):
        news = f"★ A seat is free: {title_of(table['game'])}"
        company = f" with {shorten(join_names(table['seats']), 12)}"
        how = "" if line.look.touch else " F joins."
        if line.narrow or width(f"{news}{company}.{how}") > line.width:
            company = ""
        if width(f"{news}.{how}") > line.width:
            news = news.replace("A seat is free", "Free seat")
        line.centre_spans(0, [(f"{news}{company}.", GOLD), (how, BOLD)])
        line.on_click(lambda: "f")


def take_free_seat(session: ClientSession) -> None:
    if table := free_seat(session):
        join(session, table["table"])

"""What follows a game: the choice of what to do next, and the keys that work meanwhile."""

import time
from typing import Literal, Protocol

from dy73.text import listed
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import ALERT, PANEL
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.chat import TALK_HINT
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.dice_check import DiceCheck, DiceCheckPage
from dy73_client.ui.table.layout import TableLayout
from dy73_client.ui.table.playback import Playback

NextStep = Literal["again", "back", "exit"]
# Keys meant for the last move must not choose what comes next. A vote may carry at once.
MENU_SECONDS, VOTE_SECONDS = 0.35, 0.7


class Sequel(Protocol):
    """The choice itself. The party has its own, in place of the menu."""

    def draw(self, canvas: Canvas) -> None: ...

    def hints(self) -> Hints: ...

    def scroll(self, rows: int) -> None: ...

    def press(self, key: str) -> NextStep | None: ...


class Menu:
    def __init__(self, view: View) -> None:
        seats = sum(presence != "left" for presence in view.presence)
        may_sit = not view.party and (view.mine or seats < view.seat_range[1])
        items: list[Item[NextStep]] = [
            Item("Play again" if view.mine else "Sit in the rematch", "again"),
            Item("Back to the games", "back"),
            Item("Exit", "exit"),
        ]
        self._picker = Picker(items if may_sit else items[1:])

    def draw(self, canvas: Canvas) -> None:
        self._picker.draw(canvas)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "select")]

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def press(self, key: str) -> NextStep | None:
        self._picker.press(key)
        return self._picker.value if key == "enter" else None


class Result:
    def __init__(
        self, session: ClientSession, playback: Playback, check: DiceCheck, sequel: Sequel | None
    ) -> None:
        self._session = session
        self._playback = playback
        self._check = check
        self._in_party = sequel is not None
        self.sequel = sequel or Menu(playback.view)
        seconds = VOTE_SECONDS if sequel else MENU_SECONDS
        self._ready_at = time.perf_counter() + seconds * session.app.settings.pace

    @property
    def due(self) -> float | None:
        """When the choice will appear, if it has not yet."""
        return self._ready_at if time.perf_counter() < self._ready_at else None

    def draw(self, layout: TableLayout) -> None:
        view, prompt = self._playback.view, layout.prompt
        if not self.due:
            self.sequel.draw(layout.menu)
        self._check.draw(prompt, layout.board.row(-1), self._playback.board.by_chance)
        if keen := view.rematch:
            wish = f"{shorten(listed(keen), 16)} want{'s' * (len(keen) == 1)} a rematch"
            if any(view.seats[seat] in keen for seat in view.mine):
                wish = "Starting soon"
            elif not view.mine and self._session.player.name in keen:
                wish = "You are in, if they play on"
            prompt.right(prompt.width - 2, 0, f" {wish}… ", ALERT.on(PANEL))

    def hints(self, at_any_time: Hints) -> Hints:
        party = self._in_party
        return [
            *self.sequel.hints() * (not self.due),
            *at_any_time[: not party],
            *[("B", "board")] * self._playback.ends_with_ceremony,
            TALK_HINT,
            *[("V", "check" if party else "dice check")] * self._playback.board.by_chance,
            ("Esc", "room" if party else "back"),
        ]

    def press(self, key: str) -> NextStep | None:
        app, playback = self._session.app, self._playback
        if key == "esc":
            return "back"
        if command(key) == "v" and playback.board.by_chance:
            app.show(DiceCheckPage(self._check))
        elif command(key) == "b":
            playback.board_wanted = playback.ends_with_ceremony
        elif not self.due and (wish := self.sequel.press(key)):
            app.beep()
            return wish
        return None

"""The end of a game on the table's screen: the dice check, and the choice of what comes next."""

import time

from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.session.chat import TALK_HINT
from dy73_client.ui.table.dice_check import DiceCheck, DiceCheckPage
from dy73_client.ui.table.layout import TableLayout
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.room import NextStep, Room


class ResultPanel:
    def __init__(self, room: Room, playback: Playback, check: DiceCheck) -> None:
        self._room = room
        self._app = room.session.app
        self._playback = playback
        self._check = check
        self._ready_at = time.perf_counter() + room.choice_delay * self._app.settings.pace
        room.open_choice(playback.view)

    @property
    def due(self) -> float | None:
        """When the choice will appear, or None if it has."""
        return self._ready_at if time.perf_counter() < self._ready_at else None

    def draw(self, layout: TableLayout) -> None:
        if not self.due:
            self._room.draw_choice(layout.choice)
        self._check.draw(layout.prompt, layout.board.row(-1), self._playback.board.by_chance)
        self._room.draw_requests(layout.prompt, self._playback.view)

    def hints(self, board_hints: Hints) -> Hints:
        room = self._room
        hints = [] if self.due else room.choice_hints()
        hints += board_hints[: room.max_board_hints]
        if self._playback.ends_with_ceremony:
            hints.append(("B", "board"))
        hints.append(TALK_HINT)
        if self._playback.board.by_chance:
            hints.append(("V", room.check_hint))
        return [*hints, ("Esc", room.back_hint)]

    def press(self, key: str) -> NextStep | None:
        playback = self._playback
        if key == "esc":
            return "back"
        if command(key) == "v" and playback.board.by_chance:
            self._app.show(DiceCheckPage(self._check))
        elif command(key) == "b":
            playback.board_wanted = playback.ends_with_ceremony
        elif not self.due and (step := self._room.press_choice(key)):
            self._app.beep()
            return step
        return None

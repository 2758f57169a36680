"""The screen of a live table: it gives each key to the board, the chat or the result."""

from functools import partial
from typing import Literal

from dy73_client.api.view import View
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.keys import ARROWS
from dy73_client.ui.kit.screen import Hints, Screen, soonest
from dy73_client.ui.kit.style import ALERT, DIM
from dy73_client.ui.kit.text import listed, shorten
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session import chat as talk
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.result import DiceCheck, ResultMenu

Outcome = Literal["moved", "left", "again"]  # moved: the player is no longer at this table
MENU_COLUMNS = 22


class LiveTable(Screen[Outcome]):
    def __init__(self, visit: Visit, kind: type[Board], first: View) -> None:
        self.visit = visit
        self._app = visit.app
        self._playback = Playback(kind, first)
        self._board = self._playback.board
        self._talk = talk.Chat(visit, self._playback.log, first.table)
        self._pausing: Job[None] | None = None
        self._check: DiceCheck | None = None
        self._menu: ResultMenu | None = None
        self._called = False
        self.view = first  # the latest, which the stage may not have reached
        if first._facts["repeatable"]:
            self._playback.log.tell("These dice are repeatable: the server was given a seed.", DIM)

    def act(self, action: str) -> bool:
        done = self.visit.attempt(partial(self.visit.player.act, action, seen=self._playback.view))
        if not self._board.types:
            self._app.drop_keys()
        return done

    def update(self, now: float) -> float | None:
        views = self.visit.views
        while views and not self.finished:
            if (view := views[0]) is None or view.table != self.view.table:
                if view and (gone := [name for name in self.view.seats if name not in view.seats]):
                    self._app.notify(f"{listed(gone)} will not be playing this time.")
                self.finish("moved")
            else:
                self.view = view
                self._playback.add(view)
                views.popleft()
        self._talk.listen()
        times = [self._playback.update(now, self._app.settings.pace), self._board.update(now, self)]
        if self.view.over:
            self._show_result()
        else:
            self._pause_while_hidden()
            self._call_to_turn()
        return soonest(*times)

    def _pause_while_hidden(self) -> None:
        view = self.view
        hidden = self._board.real_time and self._alone and not self._app.on_top(self)
        settled = self._pausing is None or self._pausing.done
        if (
            hidden != view._facts["paused"]
            and self._alone
            and settled
            and self.visit.player.connected
        ):
            self._pausing = self._app.start(partial(self.visit.player.pause, hidden))

    def _call_to_turn(self) -> None:
        """Among friends a turn may be long in coming, so it is announced."""
        view = self._playback.view
        if not self._playback.busy:
            mine = view.deadline is not None and bool(view.actions) and not self._alone
            if mine and not self._called:
                self._app.beep()
            self._called = mine

    @property
    def _alone(self) -> bool:
        return played_alone(self.view)

    def _show_result(self) -> None:
        self._check = self._check or DiceCheck(self.visit)
        if self._menu is None and not self._playback.busy:
            self._menu = ResultMenu(self._app.settings.pace, seated=bool(self.view.mine))

    def draw(self, canvas: Canvas) -> None:
        prompt, room = self._playback.draw(canvas)
        if self._menu and self._check:
            room.fill()
            self._menu.draw(room.part(0, 0, MENU_COLUMNS, room.height))
            self._playback.log.draw(room.part(MENU_COLUMNS, 0, room.width, room.height))
            self._check.draw(canvas.part(2, canvas.height - 2 - room.height, room.width - 1, 1))
        if self._board.real_time and not self._menu:
            self._talk.draw(canvas.part(1, canvas.height - 2, canvas.width - 2, 1))
        else:
            self._talk.draw(prompt)
        if keen := self.view._facts["rematch"]:
            wish = f"{shorten(listed(keen), 16)} want{'s' * (len(keen) == 1)} a rematch"
            if any(self.view.seats[seat] in keen for seat in self.view.mine):
                wish = "Starting soon"
            prompt.right(prompt.width, 0, f" {wish}…", ALERT)

    def hints(self) -> Hints:
        if self._talk.typing:
            return talk.HINTS
        if self._menu:
            return [
                ("↑↓", "choose"),
                ("Enter", "select"),
                *(hint for hint in self._board.hints() if hint[0] in self._board.asides),
                ("T", "talk"),
                ("V", "dice check"),
                ("Esc", "back"),
            ]
        board = self._board
        own = board.hints()
        if board.real_time and not own:
            return []
        if self._playback.busy and self._skips:
            own = [("Any key", "skip"), *(hint for hint in own if hint[0] in board.asides)]
        chat = [(key.title(), "talk") for key in board.talk_keys[:1]]
        rules = [] if board.takes("?") else [("?", "rules")]
        return [*own, *chat, *rules, ("Esc", "clear" if board.takes("esc") else "leave")]

    @property
    def _skips(self) -> bool:
        return not self._board.real_time and not self._board.types

    def press(self, key: str) -> None:
        if not self._menu and self._board.takes(key) and (key in ARROWS or not self._talk.typing):
            self._board.press(key, self)
        elif self._talk.press(key, talk.KEYS if self._menu else self._board.talk_keys):
            return
        elif key == "?":
            self._app.show(self._board.rules_page())
        elif self._menu and self._check:
            self._press_at_result(key, self._menu, self._check)
        elif key == "esc" and not self.view.over:
            self._leave()
        elif (
            self._playback.busy
            and (self._skips or key == "esc")
            and key.upper() not in self._board.asides
        ):
            self._playback.skip()
            self._app.drop_keys()
        else:
            self._board.press(key, self)

    def _press_at_result(self, key: str, menu: ResultMenu, check: DiceCheck) -> None:
        if key == "esc":
            self.finish("left")
        elif key.lower() == "v":
            self._app.show(check.page())
        elif key.upper() in self._board.asides:
            self._board.press(key, self)
        elif wish := menu.press(key):
            self._app.beep()
            if wish == "exit":
                self._app.quit()
            elif wish == "back":
                self.finish("left")
            elif self._alone and self._board.asks_about_company:
                self.finish("again")
            else:
                self.visit.attempt(self.visit.player.rematch)

    def _leave(self) -> None:
        view, board, player = self.view, self._board, self.visit.player
        close = partial(player.close_table, view.table)
        if not view.mine:
            self.finish("left")
            return
        if self._alone and board.ends_on_escape():
            self.visit.attempt(close)
            return
        # Closing a table that has no end of its own leads to its result and dice check.
        leave = "close" if self._alone and board.open_house else "leave"
        items = [Item("Keep playing", "stay"), Item(board.leave_label(), leave)]
        if self._alone:
            question = board.leave_warning()
        elif board.open_house:
            question = "Leave the table? It goes on without you."
            if view._facts["opener"] == view.seats[view.mine[0]]:
                items.append(Item("Close the table for everyone", "close"))
        else:
            question = "The others play on, and DY-73 minds your seat until you join again."
        items.append(Item("Quit DY-73, and resume next time", "exit"))
        choice = self._app.show(Choice(self._app, None, question, items))
        if choice == "leave":
            self.finish("left")
        elif choice == "close":
            self.visit.attempt(close)
        elif choice == "exit":
            self._app.quit()


def played_alone(view: View) -> bool:
    """Whether this terminal is the only one with a seat, so that nobody waits on it."""
    return bool(view.mine) and all(
        seat in view.mine or presence in ("computer", "left")
        for seat, presence in enumerate(view.presence)
    )

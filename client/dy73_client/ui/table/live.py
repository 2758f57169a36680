"""The screen for a game in progress. It passes each key to the board, the chat or the result."""

import time
from functools import partial
from typing import Literal

from dy73_client.api.view import View
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.keys import ARROWS, command
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.theme import BOLD, DIM
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.chat import CHAT_KEYS, REACT_HINT, TALK_HINT, ChatBox
from dy73_client.ui.table.dice_check import DiceCheck, DiceCheckPage
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.playback import Playback, TableLayout
from dy73_client.ui.table.room import NextStep, Room

TableExit = Literal["moved", "left", "again"]  # "moved": the server took the player elsewhere
TurnAlert = Literal["your turn", "hurry"]


class LiveTable(Screen[TableExit]):
    def __init__(self, room: Room, game: GameEntry, first: View) -> None:
        self.session = room.session
        self.view = first  # the latest, which the playback may not have reached
        self._app = room.session.app
        self._room = room
        self._game = game
        self._playback = Playback(game, first, room.voice(first))
        self._board = self._playback.board
        self._chat = ChatBox(self.session, self._playback.feed, room.chat_tables(first))
        self._check: DiceCheck | None = None
        self._result: ResultPanel | None = None
        self._pause_request: Job[None] | None = None
        self._paused_by_key = False
        self._awaiting_reply = False
        self._turn_alert: TurnAlert | None = None
        if first.repeatable:
            self._playback.feed.tell("These dice are repeatable: the server was given a seed.", DIM)

    def act(self, action: str) -> bool:
        """Send a move, and return whether it was accepted.

        Keys typed before the reply are dropped. The next turn is not drawn until then, so no key
        meant for that turn is lost.
        """
        session, playback = self.session, self._playback
        self._awaiting_reply = playback.holds_up_play
        done = session.attempt(partial(session.player.act, action, seen=playback.view))
        self._awaiting_reply = False
        if playback.holds_up_play:
            self._app.drop_keys()
        return done

    def update(self, now: float) -> float | None:
        views = self.session.views
        while views and not self.finished and not self._awaiting_reply:
            if (view := views[0]) and view.table == self.view.table:
                self.view = view
                self._playback.add(view)
                views.popleft()
            else:
                if view:
                    self._room.report_move(self.view, view)
                self.finish("moved")
        if self.finished:  # the player's view now belongs to another table
            return None
        self._board.update(self)
        due = self._playback.update(now, self._app.settings.pace)
        if self.view.over:
            self._paused_by_key, self._turn_alert = False, None
            self._check = self._check or DiceCheck(self.session, self.view.table)
            if not self._result and not self._playback.busy:
                self._result = ResultPanel(self._room, self._playback, self._check)
        else:
            self._pause_while_hidden()
            self._alert_to_turn()
        self._update_without_spoilers()
        speaking = self._playback.feed.update(now, self._app.settings.pace)
        return soonest(due, speaking, self._result.due if self._result else None)

    def _update_without_spoilers(self) -> None:
        """Update the chat and points, unless they would give away a result not yet shown."""
        latest = self.session.player.view
        ended = latest is not None and (latest.over or latest.table != self.view.table)
        result_to_come = ended and not self._result
        podium_to_come = ended and self._room.ends_with_podium(self.view)
        self._chat.update(hold_back_dy73=result_to_come or podium_to_come)
        if not result_to_come:
            self._playback.scoreboard = self._room.scoreboard(self.view)

    def _pause_while_hidden(self) -> None:
        """Keep a lone player's game paused after P, or while a real-time board is covered."""
        player = self.session.player
        self._paused_by_key = self._paused_by_key and self._may_pause
        hidden = self._paused_by_key or (
            self._board.pauses_when_hidden and not self._app.on_top(self)
        )
        idle = self._pause_request is None or self._pause_request.done
        if hidden != self.view.paused and self._alone and idle and player.connected:
            self._pause_request = self._app.start(partial(player.pause, hidden))

    def _alert_to_turn(self) -> None:
        """Ring the bell when the player's turn comes among friends, and when time is short."""
        playback = self._playback
        if playback.busy or not self._game.outline.turn_based:
            if not self.view.actions:
                self._turn_alert = None
            return
        alert: TurnAlert | None = None
        if self._board.seats.turn in playback.view.mine:
            alert = "hurry" if playback.seconds_left else "your turn"
        if alert and alert != self._turn_alert and (alert == "hurry" or not self._alone):
            self._app.beep()
        self._turn_alert = alert

    @property
    def _alone(self) -> bool:
        return played_alone(self.view)

    @property
    def _may_pause(self) -> bool:
        return self._alone and not self.view.over and not self._game.outline.drop_in

    @property
    def _may_skip_turn(self) -> bool:
        """Whether the game is waiting for someone who is away, and Enter has DY-73 move."""
        allowed = self._room.may_skip_absent(self.view) and self._game.outline.turn_based
        return (
            allowed and not self._playback.busy and self._board.seats.awaited_absentee is not None
        )

    @property
    def _talk_keys(self) -> tuple[str, ...]:
        return tuple(key for key in CHAT_KEYS if not self._board.captures(key))

    def draw(self, canvas: Canvas) -> None:
        playback = self._playback
        result = None if playback.board_wanted else self._result
        layout = playback.draw(canvas, choice=self._room.choice_shape if result else None)
        prompt = layout.prompt
        if self._turn_alert:
            left = f", {playback.seconds_left} s" if playback.seconds_left else ""
            canvas.metadata.title = f"Your turn{left} - {canvas.metadata.title}"
        if result:
            result.draw(layout)
        if self._may_skip_turn:
            prompt.put(prompt.width // 2, 0, "Enter: DY-73 takes the turn", BOLD)
        if self._paused_by_key or (self.view.paused and not self._board.fills_window):
            prompt.centre(0, "  Paused  ", BOLD.inverse())
        self._chat.draw(prompt)

    def hints(self) -> Hints:
        playback, board = self._playback, self._board
        if self._chat.typing:
            return self._chat.hints()
        if self._paused_by_key or playback.board_wanted:
            return [("Any key", "carry on" if self._paused_by_key else "back")]
        hints = board.hints()
        at_any_time = [hint for hint in hints if board.captures(hint[0])]
        if self._result:
            return self._result.hints(at_any_time)
        if playback.real_time and not hints:
            return []
        if self.view.over:
            return [("Esc" if playback.real_time else "Any key", "skip")]
        if playback.busy and playback.holds_up_play:
            hints = [("Any key", "skip"), *at_any_time]
        elif not self.view.mine:
            hints = self._room.watcher_hints() or hints
        elif self._may_skip_turn:
            hints = [("Enter", "DY-73 takes the turn")]
        return hints + self._table_hints(crowded=len(hints) >= 3)

    def _table_hints(self, crowded: bool) -> Hints:
        """Return the hints for the keys that work the same in every game."""
        board = self._board
        hints = [("P", "pause")] if self._may_pause else []
        if self._talk_keys:
            hints.append((self._talk_keys[0].title(), "talk"))
        if not (crowded or self._alone or board.captures("7")):
            hints.append(REACT_HINT)
        if not board.captures("?"):
            hints.append(("?", "rules"))
        unasked = self._room.may_leave_unasked(self._game, self.view)
        leave = self._room.leave_hint if unasked else "leave"
        return [*hints, ("Esc", "clear" if board.captures("esc") else leave)]

    def scroll(self, rows: int) -> None:
        if self._result:
            self._room.scroll_choice(rows)
        else:
            self._board.scroll(rows)

    def press(self, key: str) -> None:
        playback = self._playback
        steers = playback.real_time and key in ARROWS  # steering works even while typing chat
        if self._paused_by_key or playback.board_wanted:
            self._paused_by_key = playback.board_wanted = False
        elif self._board.captures(key) and (steers or not self._chat.typing):
            self._board.press(key, self)
        elif self._chat.press(key, self._talk_keys):
            return
        elif command(key) == "?":
            self._app.show(self._game.rules_page())
        elif command(key) == "p" and self._may_pause:
            self._paused_by_key = True
        elif self._result:
            self._take_step(self._result.press(key))
        elif key == "esc" and not self.view.over:
            self._leave()
        elif playback.busy and (playback.holds_up_play or key == "esc"):
            playback.skip()
            self._app.drop_keys()
        elif key == "enter" and self._may_skip_turn:
            self.session.attempt(partial(self.session.player.stand_in, playback.view))
        else:
            self._board.press(key, self)

    def _take_step(self, step: NextStep | None) -> None:
        if step == "exit":
            self._app.quit()
        elif step == "back":
            self.finish("left")
        elif step == "again" and self._alone and self._game.play_again:
            self.finish("again")
        elif step == "again":
            self.session.attempt(self.session.player.rematch)

    def _leave(self) -> None:
        session, view, drop_in = self.session, self.view, self._game.outline.drop_in
        close = partial(session.player.close_table, view.table)
        if self._room.may_leave_unasked(self._game, view):
            self.finish("left")
            return
        prompt = self._board.leave_prompt()
        if self._alone and not prompt.warning:
            session.attempt(close)
            return
        prompt = self._room.leave_prompt(self._game, self._alone, prompt)
        # A table with no end of its own is closed, which leads to its result and dice check.
        leave = "close" if self._alone and drop_in else "leave"
        items = [Item("Keep playing", "stay"), Item(prompt.label, leave)]
        if drop_in and not self._alone and view.opener == view.seats[view.mine[0]]:
            items.append(Item("Close the table for everyone", "close"))
        items.append(Item("Quit DY-73, and resume next time", "exit"))
        choice = self._app.show(Choice(self._app, None, prompt.warning or "", items))
        if choice == "leave":
            self.finish("left")
        elif choice == "close":
            # Closing is refused if someone else has hidden rolls here. Then just leave.
            if not session.attempt(close) and self._alone and session.player.connected:
                self.finish("left")
        elif choice == "exit":
            self._app.quit()


class ResultPanel:
    """What the screen gains when a game ends: the dice check, and the choice of what is next."""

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
        self._check.draw(layout.prompt, layout.board.row(-1), self._playback.board.uses_dice)
        self._room.draw_requests(layout.prompt, self._playback.view)

    def hints(self, board_hints: Hints) -> Hints:
        room = self._room
        hints = [] if self.due else room.choice_hints()
        hints += board_hints[: room.max_board_hints]
        if self._playback.ends_with_ceremony:
            hints.append(("B", "board"))
        hints.append(TALK_HINT)
        if self._playback.board.uses_dice:
            hints.append(("V", room.check_hint))
        return [*hints, ("Esc", room.back_hint)]

    def press(self, key: str) -> NextStep | None:
        playback = self._playback
        if key == "esc":
            return "back"
        if command(key) == "v" and playback.board.uses_dice:
            self._app.show(DiceCheckPage(self._check))
        elif command(key) == "b":
            playback.board_wanted = playback.ends_with_ceremony
        elif not self.due and (step := self._room.press_choice(key)):
            self._app.beep()
            return step
        return None


def played_alone(view: View) -> bool:
    """Return whether this terminal is the only one with a seat, so that nobody waits for it."""
    return bool(view.mine) and all(
        seat in view.mine or presence in ("computer", "left")
        for seat, presence in enumerate(view.presence)
    )

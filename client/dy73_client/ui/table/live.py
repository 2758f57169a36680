"""The screen for a game in progress. It passes each key to the board, the chat or the result."""

import time
from functools import partial
from typing import Literal

from dy73.party import LEG_GAMES
from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import ARROWS, command
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL
from dy73_client.ui.session.chat import CHAT_KEYS, REACT_HINT, TALK_HINT, ChatBox
from dy73_client.ui.table.backing import Backing
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.leaving import ask_to_leave
from dy73_client.ui.table.pausing import Pause, played_alone
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.result import DiceCheck
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.turn_alert import TurnAlert

TableExit = Literal["moved", "left", "again"]  # "moved": the server took the player elsewhere


class LiveTable(Screen[TableExit]):
    def __init__(self, room: Room, game: GameEntry, first: View) -> None:
        self.session = room.session
        self.view = first  # the latest, which the playback may not have reached
        self._app = room.session.app
        self._room = room
        self._game = game
        self._playback = Playback(game, first, room.voice(first))
        self._board = self._playback.board
        self._board.look = self._app.look
        self._chat = ChatBox(self.session, self._playback.feed, room.chat_tables(first))
        self._check: DiceCheck | None = None
        self._at_result = False  # the game is over, and its last move has been shown
        self._choice_at = 0.0  # when the choice of what comes next appears
        self._awaiting_reply = False
        self._pause = Pause(self.session, game.outline.drop_in)
        self._turn_alert = TurnAlert(self._app, self._playback, game.outline.turn_based)
        self._backing = Backing(self.session, self._playback)
        self._playback.feed.draw_pinned = self._draw_backing
        if first.repeatable:
            self._playback.feed.tell("These dice are repeatable: the server was given a seed.", DIM)

    def act(self, action: str, seat: int | None = None) -> bool:
        """Send a move, and return whether it was accepted.

        Keys typed before the reply are dropped. The next turn is not drawn until then, so no key
        meant for that turn is lost.
        """
        session, playback = self.session, self._playback
        self._awaiting_reply = playback.holds_up_play
        done = session.attempt(partial(session.player.act, action, seat=seat, seen=playback.view))
        self._awaiting_reply = False
        if playback.holds_up_play:
            self._app.drop_keys()
        return done

    def update(self, now: float) -> float | None:
        views, pace = self.session.views, self._app.settings.pace
        while views and not self.finished and not self._awaiting_reply:
            if (view := views[0]) and view.table == self.view.table:
                self.view = view
                self._playback.add(view)
                views.popleft()
            else:
                gone = [name for name in self.view.seats if view and name not in view.seats]
                if gone and not self.view.party:
                    self._app.notify(f"{join_names(gone)} will not be playing this time.")
                self.finish("moved")
        if self.finished:  # the player's view now belongs to another table
            return None
        self._board.update(self)
        due = self._playback.update(now, pace * self._backing.pace)
        in_sight = self._app.on_top(self) and not self._board.hidden
        due = soonest(due, self._backing.update(now, in_sight))
        if self.view.over:
            self._check = self._check or DiceCheck(self.session, self.view.table)
            if not self._at_result and not self._playback.busy:
                self._at_result, self._choice_at = True, now + self._room.choice_delay * pace
                self._room.open_choice(self._playback.view)
        self._pause.update(self.view, covered=self._board.pauses_when_hidden and not in_sight)
        self._turn_alert.update(self.view)
        self._update_without_spoilers()
        speaking = self._playback.feed.update(now, pace)
        return soonest(due, speaking, self._choice_at if now < self._choice_at else None)

    def _update_without_spoilers(self) -> None:
        """Update the chat and points, unless they would give away a result not yet shown."""
        latest, party = self.session.player.view, self.view.party
        ended = latest is not None and (latest.over or latest.table != self.view.table)
        result_to_come = ended and not self._at_result
        podium_to_come = ended and party and party["game"] == LEG_GAMES and not self.view.closed
        self._chat.update(hold_back_dy73=result_to_come or bool(podium_to_come))
        if not result_to_come:
            self._playback.scoreboard = self._room.scoreboard(self.view)

    @property
    def _alone(self) -> bool:
        return played_alone(self.view)

    @property
    def _may_skip_turn(self) -> bool:
        """Whether the party's game is waiting for someone who is away, so Enter has DY-73 move."""
        allowed = self.view.party and self.view.mine and self._game.outline.turn_based
        return bool(allowed) and not self._playback.busy and self._board.seats.waiting_for_absentee

    @property
    def _choosing(self) -> bool:
        """Whether the choice of what comes next has appeared."""
        return time.perf_counter() >= self._choice_at

    @property
    def _talk_keys(self) -> tuple[str, ...]:
        return tuple(key for key in CHAT_KEYS if not self._board.captures(key))

    def draw(self, canvas: Canvas) -> None:
        playback = self._playback
        at_result = self._at_result and not playback.board_wanted
        layout = playback.draw(canvas, choice=self._room.choice_shape if at_result else None)
        prompt, last_row = layout.prompt, layout.prompt.row(-1)
        self._turn_alert.draw(canvas)
        if at_result and self._check:
            if self._choosing:
                self._room.draw_choice(layout.choice)
            self._check.draw_mark(last_row, layout.board, self._board.uses_dice)
            self._room.draw_rematch_requests(last_row, playback.view)
        prompt.keep_clear()
        if self._may_skip_turn:
            offer = (
                "DY-73 can take the turn." if canvas.look.touch else "Enter: DY-73 takes the turn"
            )
            last_row.put(1 if canvas.narrow else prompt.width // 2, 0, offer, BOLD)
        if self._pause.by_key or (self.view.paused and not self._board.fills_window):
            if canvas.narrow:
                prompt.fill(PANEL)
            prompt.centre(0, "  Paused  ", BOLD.inverse())
        if self._chat.typing:  # a click would press a key, which would go into the line or send it
            canvas.metadata.forget_controls()
        self._chat.draw(last_row)

    def _draw_backing(self, feed: Canvas) -> Canvas:
        """The result says for itself who backed the winner."""
        return feed if self._at_result else self._backing.draw(feed)

    def hints(self) -> Hints:
        """A terminal's line has room for only so many. A touch screen has a place for each."""
        playback, board, touch = self._playback, self._board, self._board.look.touch
        if self._chat.typing:
            return self._chat.hints()
        if self._pause.by_key or playback.board_wanted:
            return [Hint("Any key", "carry on" if self._pause.by_key else "back", main=True)]
        hints = board.hints()
        at_any_time = [hint for hint in hints if board.captures(hint.key)]
        if self._at_result:
            return self._result_hints(at_any_time)
        if playback.real_time and not hints and not touch:
            return []
        if self.view.over:
            skip = Hint("Esc" if playback.real_time else "Any key", "skip", main=True)
            return [skip, *self._table_hints(crowded=False)] if touch else [skip]
        if playback.busy and playback.holds_up_play:
            hints = [Hint("Any key", "skip", main=True), *at_any_time]
        elif self._may_skip_turn:
            hints = [Hint("Enter", "DY-73 takes the turn", main=True)]
        elif not self.view.mine and not any(hint.key for hint in hints):
            hints = self._room.watcher_hints() or hints
        if offer := self._backing.hints():
            others = [hint for hint in hints if hint.key not in ("", "Any key")]
            if any(hint.main for hint in offer):
                others = [hint._replace(main=False) for hint in others]
            hints = [*offer, *others]
        crowded = len(hints) >= (2 if offer else 3) and not touch
        hints = hints + self._table_hints(crowded, cheer=not any(hint.main for hint in hints))
        unasked = self._room.may_leave_unasked(self._game, self.view)
        leave = self._room.leave_hint if unasked else "leave"
        return [*hints, Hint("Esc", "clear" if board.captures("esc") else leave)]

    def _table_hints(self, crowded: bool, cheer: bool = False) -> Hints:
        """Return the hints for the keys that work the same in every game.

        With `cheer`, reacting is the main thing to do for someone who is only watching.
        """
        board = self._board
        hints = [Hint("P", "pause")] if self._pause.allowed(self.view) else []
        if self._talk_keys:
            hints.append(TALK_HINT._replace(key=self._talk_keys[0].title()))
        if not (crowded or self._alone or board.captures("7")):
            cheering = cheer and self._backing.only_watching
            hints.append(REACT_HINT._replace(words="cheer", main=True) if cheering else REACT_HINT)
        if not board.captures("?"):
            hints.append(Hint("?", "rules"))
        return hints

    def _result_hints(self, board_hints: Hints) -> Hints:
        room = self._room
        choice = room.choice_hints() if self._choosing else []
        last_board = [Hint("B", "board")] if self._playback.ends_with_ceremony else []
        check = [Hint("V", room.check_hint)] if self._board.uses_dice else []
        if self._board.look.touch:
            others = [*last_board, *check, *board_hints, *self._table_hints(crowded=False)]
        else:  # the choice's own hints take most of the line
            others = [*board_hints[:1], *last_board, TALK_HINT, *check]
        return [*choice, *others, Hint("Esc", room.back_hint)]

    def scroll(self, rows: int) -> None:
        if self._at_result:
            self._room.picker.scroll(rows)
        else:
            self._board.scroll(rows)

    def press(self, key: str) -> None:
        playback = self._playback
        steers = playback.real_time and key in ARROWS  # steering works even while typing chat
        if self._pause.by_key or playback.board_wanted:
            self._pause.by_key = playback.board_wanted = False
        elif not self._chat.typing and self._backing.press(key):
            return
        elif self._board.captures(key) and (steers or not self._chat.typing):
            self._board.press(key, self)
        elif self._chat.press(key, self._talk_keys):
            return
        elif command(key) == "?":
            self._app.show(self._game.rules_page())
        elif command(key) == "p" and self._pause.allowed(self.view):
            self._pause.by_key = True
        elif self._at_result:
            self._press_at_result(key)
        elif key == "esc" and not self.view.over:
            room, game, usual = self._room, self._game, self._board.leave_prompt()
            unasked = room.may_leave_unasked(game, self.view)
            if unasked or ask_to_leave(room, game, self.view, self._alone, usual):
                self.finish("left")
        elif playback.busy and (playback.holds_up_play or key == "esc"):
            playback.skip()
            self._app.drop_keys()
        elif key == "enter" and self._may_skip_turn:
            self.session.attempt(partial(self.session.player.stand_in, playback.view))
        else:
            self._board.press(key, self)

    def _press_at_result(self, key: str) -> None:
        if key == "esc":
            self.finish("left")
        elif command(key) == "v" and self._board.uses_dice and self._check:
            self._app.show(self._check)
        elif command(key) == "b":
            self._playback.board_wanted = self._playback.ends_with_ceremony
        elif self._choosing and (step := self._room.press_choice(key)):
            self._app.beep()
            if step == "exit":
                self._app.quit()
            elif step == "back":
                self.finish("left")
            elif self._alone and self._game.play_again:
                self.finish("again")
            else:
                self.session.attempt(self.session.player.rematch)

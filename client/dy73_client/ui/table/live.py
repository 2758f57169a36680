"""The screen of a live table: it gives each key to the board, the chat or the result."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from dy73.party import LEG_GAMES
from dy73.text import listed
from dy73_client.api.view import View
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.keys import ARROWS, command
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.theme import BOLD, DIM
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import CHAT_KEYS, REACT_HINT, ChatBox
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.voice import USUAL_VOICE
from dy73_client.ui.table.dice_check import DiceCheck
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.result import NextStep, Result, Sequel

TableExit = Literal["moved", "left", "again"]  # moved: the player is no longer at this table
YOUR_TURN, HURRY = "Your turn", "Hurry"
PARTY_ALONE = "Leave now, and this game is closed. It scores nothing."
PARTY_LEAVING = "If DY-73 has to play for you, you come last, unless you are back before the end."


class LiveTable(Screen[TableExit]):
    def __init__(
        self,
        session: ClientSession,
        game: GameEntry,
        first: View,
        earlier: Sequence[int] = (),
        sequel: Sequel | None = None,
    ) -> None:
        """The chat goes on from the `earlier` tables. A member of the party has a `sequel`."""
        self.session = session
        self.visit = session  # MOVED: to `session`
        self._app = session.app
        self._game = game
        voice = session.party_voices[first.party["leg"]] if sequel and first.party else USUAL_VOICE
        self._playback = Playback(game, first, voice)
        self._board = self._playback.board
        self._chat = ChatBox(
            session, self._playback.feed, first.table, *([None] if first.party else earlier)
        )
        self._sequel = sequel
        self._pausing: Job[None] | None = None
        self._check: DiceCheck | None = None
        self._result: Result | None = None
        self._held = False  # by the player, with P
        self._awaiting_reply = False  # to a move, after which typed-ahead keys are dropped
        self._call = ""  # the last call to take this turn
        self.view = first  # the latest, which the playback may not have reached
        if first.repeatable:
            self._playback.feed.tell("These dice are repeatable: the server was given a seed.", DIM)

    def act(self, action: str) -> bool:
        """The next turn is not drawn until the reply has come, so no key meant for it is lost."""
        self._awaiting_reply = self._playback.holds_up_play
        done = self.session.attempt(
            partial(self.session.player.act, action, seen=self._playback.view)
        )
        self._awaiting_reply = False
        if self._playback.holds_up_play:
            self._app.drop_keys()
        return done

    def update(self, now: float) -> float | None:
        views = self.session.views
        while views and not self.finished and not self._awaiting_reply:
            if (view := views[0]) is None or view.table != self.view.table:
                self._tell_who_has_gone(view)
                self.finish("moved")
            else:
                self.view = view
                self._playback.add(view)
                views.popleft()
        if self.finished:  # what the player has now is another table's
            return None
        self._board.update(self)
        due = self._playback.update(now, self._app.settings.pace)
        if self.view.over:
            self._held, self._call = False, ""
            self._show_result()
        else:
            self._pause_while_hidden()
            self._call_to_turn()
        self._follow_the_talk()
        speaking = self._playback.feed.update(now, self._app.settings.pace)
        return soonest(due, speaking, self._result.due if self._result else None)

    def _tell_who_has_gone(self, rematch: View | None) -> None:
        gone = [name for name in self.view.seats if rematch and name not in rematch.seats]
        if gone and not self.view.party:
            self._app.notify(f"{listed(gone)} will not be playing this time.")

    def _follow_the_talk(self) -> None:
        """The server tells of a result before the board has, and of a leg's before the podium."""
        party, latest = self.session.player.party_news, self.session.player.view
        ended = latest is not None and (latest.over or latest.table != self.view.table)
        early = ended and not self._result
        final = self.view.party and self.view.party["game"] == LEG_GAMES and not self.view.closed
        self._chat.listen(spoilers=not (early or (ended and final)))
        if self._sequel and not early:
            self._playback.party = party

    def _pause_while_hidden(self) -> None:
        view = self.view
        self._held = self._held and self._may_pause
        hidden = self._held or (self._board.runs_on and not self._app.on_top(self))
        settled = self._pausing is None or self._pausing.done
        if hidden != view.paused and self._alone and settled and self.session.player.connected:
            self._pausing = self._app.start(partial(self.session.player.pause, hidden))

    def _call_to_turn(self) -> None:
        """Among friends a turn may be long in coming, so it rings. So do its last seconds."""
        playback, view = self._playback, self._playback.view
        if playback.busy or not self._game.outline.turn_based:
            self._call = self._call if self.view.actions else ""
            return
        call = ""
        if self._board.seats.turn in view.mine:
            call = HURRY if playback.seconds_left else YOUR_TURN
        if call and call != self._call and (call == HURRY or not self._alone):
            self._app.beep()
        self._call = call

    @property
    def _may_pause(self) -> bool:
        return self._alone and not self.view.over and not self._game.outline.drop_in

    @property
    def _nothing_to_lose(self) -> bool:
        """The party's dice table is a pause between games, so it is left unasked."""
        return not self.view.mine or bool(self._sequel and self._game.outline.drop_in)

    @property
    def _alone(self) -> bool:
        return played_alone(self.view)

    def _show_result(self) -> None:
        self._check = self._check or DiceCheck(self.session, self.view.table)
        if not self._result and not self._playback.busy:
            self._result = Result(self.session, self._playback, self._check, self._sequel)

    @property
    def _awaited(self) -> int | None:
        """The seat of a member who is away, whose turn one key hands to DY-73."""
        playback = self._playback
        waiting = self.view.party and self.view.mine and self._game.outline.turn_based
        return self._board.seats.absent if waiting and not playback.busy else None

    def draw(self, canvas: Canvas) -> None:
        playback = self._playback
        ended, voting = bool(self._result) and not playback.board_wanted, bool(self._sequel)
        layout = playback.draw(canvas, menu=ended and not voting, votes=ended and voting)
        prompt = layout.prompt
        if self._call:
            left = f", {playback.seconds_left} s" if playback.seconds_left else ""
            canvas.asides.title = f"{YOUR_TURN}{left} - {canvas.asides.title}"
        if self._result and ended:
            self._result.draw(layout)
        if self._awaited is not None:
            prompt.put(prompt.width // 2, 0, "Enter: DY-73 takes the turn", BOLD)
        if self._held or (self.view.paused and not self._board.unframed):
            prompt.centre(0, "  Paused  ", BOLD.inverse())
        self._chat.draw(prompt)

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        if self._held or self._playback.board_wanted:
            return [("Any key", "carry on" if self._held else "back")]
        board, own, party = self._board, self._board.hints(), self._playback.party
        at_any_time = [hint for hint in own if board.takes(hint[0])]
        if self._result:
            return self._result.hints(at_any_time)
        if self._playback.real_time and not own:
            return []
        if self.view.over:
            return [("Esc" if self._playback.real_time else "Any key", "skip")]
        if self._playback.busy and self._playback.holds_up_play:
            own = [("Any key", "skip"), *at_any_time]
        elif self._sequel and not self.view.mine:
            resting = (me := party and members.me(party)) and me["presence"] == "out"
            own = [("", "Sitting out." if resting else "Watching until the next game.")]
        elif self._awaited is not None:
            own = [("Enter", "DY-73 takes the turn")]
        chat = [(key.title(), "talk") for key in self._chat_keys[:1]]
        chat += [REACT_HINT] * (len(own) < 3 and not self._alone and not board.takes("7"))
        rules = [] if board.takes("?") else [("?", "rules")]
        pause = [("P", "pause")] * self._may_pause
        leave = "room" if self._sequel and self._nothing_to_lose else "leave"
        return [*own, *pause, *chat, *rules, ("Esc", "clear" if board.takes("esc") else leave)]

    @property
    def _chat_keys(self) -> tuple[str, ...]:
        """Tab stands in for a T that the board takes."""
        return tuple(key for key in CHAT_KEYS if not self._board.takes(key))

    def scroll(self, rows: int) -> None:
        (self._result.sequel if self._result else self._board).scroll(rows)

    def press(self, key: str) -> None:
        playback = self._playback
        steers = playback.real_time and key in ARROWS  # that cannot wait for a line of chat
        if self._held or playback.board_wanted:
            self._held = playback.board_wanted = False
        elif self._board.takes(key) and (steers or not self._chat.typing):
            self._board.press(key, self)
        elif self._chat.press(key, self._chat_keys):
            return
        elif command(key) == "?":
            self._app.show(self._game.rules_page())
        elif command(key) == "p" and self._may_pause:
            self._held = True
        elif self._result:
            self._go_on(self._result.press(key))
        elif key == "esc" and not self.view.over:
            self._leave()
        elif playback.busy and (playback.holds_up_play or key == "esc"):
            playback.skip()
            self._app.drop_keys()
        elif key == "enter" and self._awaited is not None:
            self.session.attempt(partial(self.session.player.stand_in, playback.view))
        else:
            self._board.press(key, self)

    def _go_on(self, wish: NextStep | None) -> None:
        if wish == "exit":
            self._app.quit()
        elif wish == "back":
            self.finish("left")
        elif wish and self._alone and self._game.play_again:
            self.finish("again")
        elif wish:
            self.session.attempt(self.session.player.rematch)

    def _leave(self) -> None:
        view, leaving, drop_in = self.view, self._board.leaving(), self._game.outline.drop_in
        close = partial(self.session.player.close_table, view.table)
        if self._nothing_to_lose:
            self.finish("left")
            return
        if self._alone and not leaving.warning:
            self.session.attempt(close)
            return
        # Closing a table that has no end of its own leads to its result and dice check.
        leave = "close" if self._alone and drop_in else "leave"
        items = [Item("Keep playing", "stay"), Item(leaving.label, leave)]
        if self._sequel:
            items[1] = Item("Go to the room", leave)
            question = PARTY_ALONE if self._alone else PARTY_LEAVING
        elif self._alone and leaving.warning:
            question = leaving.warning
        elif drop_in:
            question = "Leave the table? It goes on without you."
            if view.opener == view.seats[view.mine[0]]:
                items.append(Item("Close the table for everyone", "close"))
        else:
            question = (
                "DY-73 plays your seat until you join again. Still gone at the end, you lose."
            )
        items.append(Item("Quit DY-73, and resume next time", "exit"))
        choice = self._app.show(Choice(self._app, None, question, items))
        if choice == "leave":
            self.finish("left")
        elif choice == "close":
            # A table with hidden rolls may be someone else's to close.
            if not self.session.attempt(close) and self._alone and self.session.player.connected:
                self.finish("left")
        elif choice == "exit":
            self._app.quit()


def played_alone(view: View) -> bool:
    """Whether this terminal is the only one with a seat, so that nobody waits on it."""
    return bool(view.mine) and all(
        seat in view.mine or presence in ("computer", "left")
        for seat, presence in enumerate(view.presence)
    )

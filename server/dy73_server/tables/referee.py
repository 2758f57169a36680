"""Runs the game at a table: checks and journals each step, and plays DY-73's seats."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dy73.games.game import BEGIN, RESUME
from dy73.games.play import Play
from dy73.games.secrecy import Secret
from dy73.notices import CLOCK, TICK, NoTable
from dy73.refusal import Refused
from dy73.requests import Act, Steer
from dy73.text import plain
from dy73_server import limits
from dy73_server.games.catalogue import GAMES
from dy73_server.runtime.sessions import Session
from dy73_server.store.store import Store
from dy73_server.store.transaction import JournalError
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.commit_reveal import CommitReveal
from dy73_server.tables.registry import Registry
from dy73_server.tables.table import Table

log = logging.getLogger("dy73")


@dataclass
class Referee:
    _store: Store
    _attendance: Attendance
    _broadcast: Broadcast
    _registry: Registry

    def begin(self, table: Table, commit_reveal: CommitReveal) -> None:
        play = table.begin(commit_reveal)
        self._registry.save(table)
        self._update_presence(table)
        self._server_step(table, play, BEGIN)
        self._registry.load_best_score(table)  # only now, as a game has no state before it begins
        self._broadcast.changed(table)
        self._advance(table, play)

    def check(self, session: Session, request: Act) -> tuple[Table, Play, int | None]:
        """Refuse an illegal action. The seat returned is None if the action would do nothing."""
        table, play, seat = self._acting_seat(session, request)
        table.house_rules.check(play.game, request.action)
        return table, play, seat if play.game.check(seat, request.action) else None

    def _acting_seat(self, session: Session, request: Act | Steer) -> tuple[Table, Play, int]:
        table = self._attendance.table_of(session.player)
        if table is None or table.id != request.table:
            raise Refused("You are not at that table.", "stale")
        play = table.play
        if table.stage != "playing" or play is None:
            raise Refused("The game is over." if table.over else "The game has not started.")
        game = play.game
        mine = table.seating.of(session.player)
        if not mine:
            raise Refused("You are watching, so you cannot act.", "forbidden")
        if request.seat is not None:
            if request.seat not in mine:
                raise Refused("That is not your seat.", "forbidden")
            mine = [request.seat]
        if type(request) is Act and game.has_moved_on(play.length - request.step):
            raise Refused("The game has moved on since you chose that.", "stale")
        for seat in mine:
            if game.actions(seat):
                return table, play, seat
        raise Refused(game.why_idle(mine[0]))

    def act(self, session: Session, request: Act, number: int) -> None:
        table, play, seat = self.check(session, request)
        if seat is None:
            return
        # An action is sent to everyone, and can hold any text. The dice depend on that text, so
        # invisible characters are removed: otherwise they could be used to choose the dice.
        action = request.action.rstrip() if request.action.isprintable() else plain(request.action)
        self._step(table, play, seat, action, session.player, number)
        table.last_move = table.seq
        table.clock.note_shown()
        if table.seating.seats[seat].covered:
            table.seating.seats[seat].covered = False
            self._start_turn(table, play)
            self._broadcast.changed(table)
        self._advance(table, play)

    def steer(self, session: Session, request: Steer, number: int) -> None:
        """Hold a turn until the tick that it names, or make it now if that tick has passed."""
        table, play, seat = self._acting_seat(session, request)
        game = play.game
        if game.tick is None:
            raise Refused("This game has no ticks to name.", "malformed")
        game.check(seat, request.action)  # whether it is a move depends on those held before it
        if not table.early.hold(seat, request.action, request.tick, game.tick, game.tick_seconds):
            self.act(session, Act(table.id, play.length, request.action, seat), number)

    def end_turn(self, table: Table, play: Play) -> None:
        """Have DY-73 take the current turn, as if its time had run out."""
        self.guarded(table, partial(self._time_is_up, table, play))

    def tell_rules(self, table: Table, action: str) -> None:
        """Take a step for something that the server has done, such as writing a save file."""
        if table.play and not table.over:
            self.guarded(table, partial(self._step, table, table.play, CLOCK, action))

    def attendance_changed(self, table: Table, newcomer: Session | None = None) -> None:
        """Tell the table who is there. A game stops while none of its players is connected."""
        if not self.guarded(table, partial(self._apply_attendance, table, newcomer)) and newcomer:
            self._broadcast.show(table, newcomer)

    def seats_changed(self, table: Table, newcomer: Session | None = None) -> None:
        """Store the table's new seating, and tell those who are there."""
        self._registry.save(table)
        self.attendance_changed(table, newcomer)

    def close(self, table: Table, reason: str | None) -> None:
        """End a table. Give a reason if its game has not ended by the rules."""
        commit_reveal = table.commit_reveal
        table.finish(reason)
        self._registry.retire(table)
        self._broadcast.changed(table)
        self._broadcast.ended(table)
        if commit_reveal:
            commit_reveal.finish()
        if not table.pledges:  # it never began, so there is no result to look at
            for session in list(self._attendance.at(table).values()):
                self._attendance.leave(session.player, table)
                self._broadcast.tell(session, NoTable())
        self._registry.release(table)

    def guarded(self, table: Table, work: Callable[[], None]) -> bool:
        """Do the work, and return whether it succeeded. A bug in it ends this table only."""
        try:
            work()
        except JournalError:
            raise
        except Exception:
            self.fault(table)
            return False
        return True

    def fault(self, table: Table | None) -> None:
        """Log the exception that is being handled, and end the table that it happened at."""
        log.exception("A fault at table %s", table and table.id)
        if table:
            table.play = None  # its state cannot be trusted, or even read
            if not table.over:
                self.close(table, "The game hit a fault in the server.")

    def _apply_attendance(self, table: Table, newcomer: Session | None) -> None:
        play, clock = table.play, table.clock
        stopped_or_started = not table.over and self._update_presence(table)
        if play is None or table.over:
            self._broadcast.changed(table, newcomer)
            return
        if table.unsaved and not clock.held:  # a leaver is back, which a restart must not forget
            self._registry.save(table)
        if stopped_or_started or not table.turn_seconds or clock.seconds_left() is None:
            self._start_turn(table, play)
        self._broadcast.changed(table, newcomer)
        if stopped_or_started and clock.running and play.game.expects(RESUME):
            self._step(table, play, CLOCK, RESUME)
        self._advance(table, play)

    def _update_presence(self, table: Table) -> bool:
        """Tell the table and its clock who is connected. Return whether the clock changed."""
        present = self._attendance.at(table)
        table.update_presence(present)
        runs = [present[each].run if each in present else None for each in table.seating.players]
        return table.clock.update_running(runs)

    def _step(
        self, table: Table, play: Play, seat: int, action: str, player: int = 0, request: int = 0
    ) -> None:
        step = play.length
        events = play.take(seat, action)
        if play.game.simultaneous and action == TICK:
            table.clock.allow_for_showing(play.game.showing_seconds)
        same_turn = play.game.simultaneous and seat != CLOCK
        seconds = table.clock.seconds_left() if same_turn else self._start_turn(table, play)
        # Encoded first: a step that cannot be shown is a fault, and must not reach the journal.
        self._broadcast.moved(table, play, seconds)
        if events or action != TICK or _is_journalled(step, play.game.tick_seconds):
            # A game in real time cannot wait for the disk on every move.
            move, may_lag = (step, seat, action), play.game.tick is not None
            self._store.journal.add_move(table.id, move, table.seq, player, request, may_lag)
        if table.stand_ins and table.opponent.moves_everyone(play.game, action):
            for number in table.stand_ins:
                table.note_played_for(number)
        if type(play.latest[2]) is Secret and table.rules.outline.drop_in:
            table.unsaved |= not table.seating.seats[seat].has_hidden_moves
            table.seating.seats[seat].has_hidden_moves = True
        if table.unsaved:
            self._registry.save(table)
        if table.house_rules.has_news(play.game):
            self._broadcast.progressed(table)

    def _server_step(self, table: Table, play: Play, action: str) -> None:
        """Take a step of the server's own, and then any other that this game has it take."""
        self._step(table, play, CLOCK, action)
        if follow_up := GAMES[play.game.outline.name].after_server_step:
            events, names = play.latest[3], table.seating.names
            if next_action := follow_up(play.game, events, names, self._store.guide):
                self._step(table, play, CLOCK, next_action)

    def _start_turn(self, table: Table, play: Play) -> float | None:
        seconds = table.turn_seconds if play.game.winners is None else 0
        for number, seat in enumerate(table.seating.seats):
            if seat.covered and seconds and play.game.actions(number):
                seconds = min(seconds, limits.COVERED_TURN_SECONDS)
        return table.clock.start_turn(seconds)

    def _advance(self, table: Table, play: Play) -> None:
        """Let DY-73 take its turns, then end the game or schedule its next tick or timeout."""
        game = play.game
        if game.simultaneous:
            if table.needs_no_input():
                self._end_simultaneous_turn(table, play)
        elif table.needs_no_input():
            self._computer_moves(table, play, table.seats_to_act())
        elif table.stand_ins and table.clock.running and table.opponent.thinks == "at once":
            while self._computer_moves(table, play, table.stand_ins):
                pass
        if game.winners is not None:
            self.close(table, None)
            if play.length > 1:  # a save that was already finished is no new win
                names = table.seating.names
                self._store.standings.count(game.outline.name, names, table.outcomes, game.scores())
        elif play.length >= limits.TABLE_STEPS:
            self.close(table, f"The table reached its limit of {limits.TABLE_STEPS:,} steps.")
        elif table.needs_no_input():  # other tables go first
            again = partial(self._advance, table, play)
            table.clock.schedule_now(partial(self.guarded, table, again))
        else:
            alarm = partial(self._on_alarm, table, play)
            table.clock.schedule(game.tick_seconds, alarm, table.awaits_choices_until())

    def _on_alarm(self, table: Table, play: Play) -> None:
        due = self._tick if table.clock.ticking else self._time_is_up
        self.guarded(table, partial(due, table, play))

    def _computer_moves(self, table: Table, play: Play, seats: list[int]) -> bool:
        """Have DY-73 take one action in each of these seats. Return whether it took any."""
        game, before = play.game, play.length
        for seat in seats:
            if game.winners is None and game.actions(seat):
                action = table.opponent.choose(game, seat)
                if action or game.tick is not None:  # in real time, doing nothing is a choice too
                    table.note_played_for(seat)
                try:
                    if action and game.check(seat, action):
                        self._step(table, play, seat, action)
                except Refused as refusal:  # a bug, which is no fault of whoever moved last
                    raise RuntimeError(f"DY-73's {action!r} was refused") from refusal
        return play.length > before

    def _tick(self, table: Table, play: Play) -> None:
        table.clock.tick(may_hurry=table.only_computers_play)
        game = play.game
        for seat, action in table.early.due(game.tick or 0):
            if game.actions(seat) and game.check(seat, action):
                self._step(table, play, seat, action)
                table.last_move = table.seq
        self._server_step(table, play, TICK)
        self._computer_moves(table, play, table.stand_ins)
        self._advance(table, play)

    def _end_simultaneous_turn(self, table: Table, play: Play) -> None:
        """Have DY-73 choose in its own seats. The rules decide for anyone else who has not."""
        self._computer_moves(table, play, table.stand_ins)
        for seat in table.seats_to_act():
            table.note_played_for(seat)
        self._server_step(table, play, TICK)

    def _time_is_up(self, table: Table, play: Play) -> None:
        if play.game.simultaneous:
            self._end_simultaneous_turn(table, play)
        else:
            late = table.seats_to_act()
            for seat in late:
                table.seating.seats[seat].covered = True
            self._broadcast.changed(table)
            while self._computer_moves(table, play, late):
                pass
        self._advance(table, play)


def _is_journalled(step: int, interval: float | None) -> bool:
    """Whether to store an uneventful tick. A few are, so that a crash loses little time."""
    return not interval or step % max(int(limits.UNSAVED_TICK_SECONDS / interval), 1) == 0

"""Runs the game at a table: checks and journals each step, keeps time, and plays DY-73's seats."""

import logging
import sqlite3
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from dy73.notices import CLOCK, TICK, Moved
from dy73.refusal import Refused
from dy73.requests import Act
from dy73.text import plain
from dy73_server import limits
from dy73_server.games.game import BEGIN, RESUME
from dy73_server.games.play import Play
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.store.standings import Standings
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.table import Table

log = logging.getLogger("dy73")

MISSED_TICKS = 5  # further behind than this, as after a sleep, the clock skips instead of racing
HURRIED_TICK_SECONDS = 0.01


class Referee:
    def __init__(self, services: Services, announcer: Broadcast) -> None:
        self._journal = services.journal
        self._router = services.router
        self._timers = services.timers
        self._standings = Standings(services.journal)
        self.announcer = announcer
        self.on_finish: Callable[[Table], None] = lambda table: None

    def begin(self, table: Table) -> None:
        play = table.play = table.new_play()
        self.announcer.save(table)
        self._take_stock(table)
        table.running = table.attended
        self._step(table, play, CLOCK, BEGIN)
        self.look_up_best(table)  # only now, as a game has no state before it begins
        self.announcer.changed(table)
        self._carry_on(table, play)

    def look_up_best(self, table: Table) -> None:
        if table.play and table.play.game.scores() is not None:
            table.best = self._standings.best_score(table.rules.name)

    def check(self, session: Session, request: Act) -> tuple[Table, Play, int | None]:
        """Refuse what may not be done. The seat is None if the action is harmless, but no move."""
        table = session.table
        if table is None or table.id != request.table:
            raise Refused("You are not at that table.", "stale")
        play = table.play
        if table.over or play is None:
            raise Refused("The game is over." if table.over else "The game has not started.")
        game = play.game
        mine = table.seats_of(session.player)
        if not mine:
            raise Refused("You are watching, so you cannot act.", "forbidden")
        if request.seat is not None:
            if request.seat not in mine:
                raise Refused("That is not your seat.", "forbidden")
            mine = [request.seat]
        if game.turn_based and request.step != play.length:
            raise Refused("The game has moved on since you chose that.", "stale")
        for seat in mine:
            if game.actions(seat):
                return table, play, seat if game.check(seat, request.action) else None
        raise Refused("It is not your turn." if game.turn_based else "You are out of this round.")

    def act(self, session: Session, request: Act, number: int) -> None:
        table, play, seat = self.check(session, request)
        if seat is None:
            return
        # Everyone is sent the action, and a roll's comment can hold anything.
        action = request.action if request.action.isprintable() else plain(request.action)
        self._step(table, play, seat, action, session.player, number)
        if table.seats[seat].covered:
            table.seats[seat].covered = False
            self._set_deadline(table, play, time.monotonic())
            self.announcer.changed(table)
        self._carry_on(table, play)

    def report(self, table: Table, action: str) -> None:
        """Tell the rules of something that the server has done for them."""
        if table.play and not table.over:
            self.guarded(table, partial(self._step, table, table.play, CLOCK, action))

    def attendance_changed(self, table: Table, newcomer: Session | None = None) -> None:
        """Announce it, and start or stop the game to suit: with no human there, nothing moves."""
        if not self.guarded(table, partial(self._adjust, table, newcomer)) and newcomer:
            self.announcer.show(table, newcomer)

    def _adjust(self, table: Table, newcomer: Session | None) -> None:
        play = table.play
        if play is None or table.over:
            self.announcer.changed(table, newcomer)
            return
        self._take_stock(table)
        was_running, table.running = table.running, table.attended and not table.paused
        if table.running != was_running or not table.turn_seconds or table.deadline is None:
            self._set_deadline(table, play, time.monotonic())
        self.announcer.changed(table, newcomer)
        if table.running and not was_running and table.rules.needs_warning:
            self._step(table, play, CLOCK, RESUME)
        self._carry_on(table, play)

    def close(self, table: Table, reason: str) -> None:
        """End a table before its game has."""
        table.closed = reason
        self._finish(table)

    def guarded(self, table: Table, work: Callable[[], None]) -> bool:
        """Whether the work was done. If it hit a bug, the table has been ended."""
        try:
            work()
        except sqlite3.Error:
            raise
        except Exception:
            self.fault(table)
            return False
        return True

    def fault(self, table: Table | None) -> None:
        """Called while handling a bug's exception, which ends that table only."""
        log.exception("A fault at table %s", table and table.id)
        if table:
            table.play = None  # its state cannot be trusted, or even read
            table.steps.clear()
            if not table.over:
                self.close(table, "The game hit a fault in the server.")

    def _take_stock(self, table: Table) -> None:
        # A turn waits for someone who is away; a game that runs on the clock cannot.
        table.stand_ins = [
            number
            for number, seat in enumerate(table.seats)
            if seat.computer
            or seat.left
            or (not table.rules.turn_based and seat.player not in table.present)
        ]
        seconds = table.options["turn_seconds"]
        if seconds is None:
            seconds = limits.TURN_SECONDS if len(table.terminals) > 1 else 0
        table.turn_seconds = seconds if table.rules.turn_based else 0

    def _step(
        self, table: Table, play: Play, seat: int, action: str, player: int = 0, request: int = 0
    ) -> None:
        step = play.length
        events = list(play.take(seat, action))
        now = time.monotonic()
        seconds = self._set_deadline(table, play, now)
        # Encoded first: a step that cannot be shown is a fault, and must not reach the journal.
        state: Any = play.game.changes()
        moved = Moved(table.seq + 1, step, seat, action, events, state, table.actions(), seconds)
        self._router.post_to_all(table.peers, moved)
        table.seq += 1
        notable = bool(events) or action != TICK
        if notable:
            table.steps.append((step, seat, action, events))
        if notable or now - table.journalled >= limits.UNSAVED_TICK_SECONDS:
            self._journal.add_move(table.id, step, seat, action, table.seq, player, request)
            table.journalled = now

    def _set_deadline(self, table: Table, play: Play, now: float) -> float | None:
        seconds = table.turn_seconds
        if not seconds or not table.running or play.game.winners is not None:
            table.deadline = None
            return None
        for number, seat in enumerate(table.seats):
            if seat.covered and play.game.actions(number):
                seconds = min(seconds, limits.COVERED_TURN_SECONDS)
        table.deadline = now + seconds
        return seconds

    def _carry_on(self, table: Table, play: Play) -> None:
        """Let DY-73 take its turns, then end the game or set the alarm for what comes next."""
        game = play.game
        if table.stand_ins and table.running and game.turn_based:
            while self._computer_moves(table, play, table.stand_ins):
                pass
        if game.winners is not None:
            table.winners = game.winners
            if play.length > 1:  # a save that was already finished is no new win
                self._standings.count(game.name, table.names, game.winners, game.scores())
            self._finish(table)
            return
        interval = game.tick_seconds if table.running else None
        if interval != table.tick_seconds:
            table.tick_seconds = interval
            table.next_tick = time.monotonic() + (interval or 0)
        due = table.next_tick if interval else table.deadline
        if due is None:
            table.alarm.cancel()
        else:
            self._timers.set(table.alarm, due, partial(self._ring, table, play))

    def _ring(self, table: Table, play: Play) -> None:
        if table.tick_seconds:
            self.guarded(table, partial(self._tick, table, play, table.tick_seconds))
        else:
            self.guarded(table, partial(self._time_is_up, table, play))

    def _computer_moves(self, table: Table, play: Play, seats: list[int]) -> bool:
        """One action for each of the seats that has one. Returns whether any moved."""
        game, before = play.game, play.length
        for seat in seats:
            if game.winners is None and game.actions(seat):
                action = game.choose(seat)
                try:
                    if action and game.check(seat, action):
                        self._step(table, play, seat, action)
                except Refused as refusal:  # a bug, and no answer to whoever moved last
                    raise RuntimeError(f"DY-73's {action!r} was refused") from refusal
        return play.length > before

    def _tick(self, table: Table, play: Play, interval: float) -> None:
        # Counting from when the tick was due, not from now, is what stops the clock drifting.
        table.hurried = table.hurried and table.only_computers_play
        table.next_tick += HURRIED_TICK_SECONDS if table.hurried else interval
        now = time.monotonic()
        if table.next_tick < now - MISSED_TICKS * interval:
            table.next_tick = now + interval
        self._step(table, play, CLOCK, TICK)
        self._computer_moves(table, play, table.stand_ins)
        self._carry_on(table, play)

    def _time_is_up(self, table: Table, play: Play) -> None:
        late = [number for number, actions in enumerate(table.actions()) if actions]
        for number in late:
            table.seats[number].covered = True
        self.announcer.changed(table)
        while self._computer_moves(table, play, late):
            pass
        self._carry_on(table, play)

    def _finish(self, table: Table) -> None:
        table.over = True
        table.running = table.paused = False
        table.deadline = None
        table.alarm.cancel()
        for seat in table.seats:
            seat.covered = False
        if table.pledges:
            self._journal.archive_table(table.id, table.record())
        else:
            self._journal.discard_table(table.id)
        self.announcer.changed(table)
        self.on_finish(table)

"""The server's one thread: poll, drain a batch, apply, commit once, send."""

import logging
import math
import sqlite3
import time
from collections.abc import Callable

import zmq

from dy73_server.handlers.connections import Connections
from dy73_server.handlers.dispatch import Dispatch
from dy73_server.handlers.replies import Replies
from dy73_server.handlers.rollback import Rollback
from dy73_server.handlers.slow_desk import SlowDesk
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.services import Services
from dy73_server.store.data_dir import DataDir
from dy73_server.store.journal import Journal
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.seeding import Seeding

log = logging.getLogger("dy73")

# A batch ends when a timer is due, within these bounds: no flood makes a tick or an answer late.
SHORTEST_BATCH, LONGEST_BATCH = 0.001, 0.006
# Waking up and committing cost more than a move. So when this many tables have moved within a
# moment, requests are left to gather before each batch. A game night never gets that busy.
CROWDED_TABLES = 32
MOMENT_SECONDS = 0.1
GATHER_SECONDS_A_TABLE = 0.00015
LONGEST_GATHER = 0.015


class Loop:
    def __init__(
        self,
        data: DataDir,
        journal: Journal,
        router: Router,
        errands: Worker,
        seed: int | None,
        invite: Callable[[], str],
        invite_replaced: Callable[[], None],
    ) -> None:
        self._journal = journal
        self._router = router
        self._errands = errands
        self._timers = Timers()
        self._roster = Sessions(router)
        self._lost: list[bytes] = []
        self._stopping = False
        self._stirring: set[int] = set()  # the tables that have moved in this moment
        self._moment_ends = 0.0
        self._gather = 0.0

        services = Services(journal, router, errands, self._timers, self._roster)
        self._replies = replies = Replies(services)
        referee = Referee(services, Broadcast(services))
        floor = Registry(services, referee)
        lobby = Lobby(services, floor, Seeding(services, referee, seed))
        self._greeter = greeter = Connections(services, replies, lobby, data.host_key, invite)
        slow_desk = SlowDesk(services, replies, greeter, lobby, data, invite_replaced)
        self._desk = Dispatch(services, replies, greeter, lobby, slow_desk)
        self._recovery = Rollback(services, replies, greeter, lobby)
        floor.restore()
        slow_desk.resume_starts()

    def stop(self) -> None:
        """Safe from any thread."""
        self._errands.call_in_loop(lambda: setattr(self, "_stopping", True))

    def run(self) -> None:
        bell = self._errands.bell.fileno()
        while not self._stopping:
            self._let_requests_gather(bell)
            due = 0 if self._lost else self._timers.next_due() - time.monotonic()
            # ZeroMQ waits in whole milliseconds; rounding up never wakes early to spin.
            ready = zmq.zmq_poll(
                [(self._router.socket, zmq.POLLIN), (bell, zmq.POLLIN)],
                max(0, math.ceil(due * 1000)),
            )
            self._batch(self._work)
            if any(source == bell for source, _ in ready):
                self._batch(self._errands.take_callback())

    def _let_requests_gather(self, bell: int) -> None:
        now = time.monotonic()
        if now >= self._moment_ends:
            busy = len(self._stirring) if len(self._stirring) >= CROWDED_TABLES else 0
            self._gather = min(busy * GATHER_SECONDS_A_TABLE, LONGEST_GATHER)
            self._stirring.clear()
            self._moment_ends = now + MOMENT_SECONDS
        if self._gather and not self._router.backlog:
            wait = min(self._gather, self._timers.next_due() - now)
            zmq.zmq_poll([(bell, zmq.POLLIN)], max(0, int(wait * 1000)))

    def _work(self) -> None:
        while self._lost:
            if session := self._roster.by_peer.get(self._lost.pop()):
                self._greeter.drop(session)
        now = time.monotonic()
        until = min(max(self._timers.next_due(), now + SHORTEST_BATCH), now + LONGEST_BATCH)
        for peer, body in self._router.receive(until):
            self._desk.receive(peer, body, now)
        now = time.monotonic()
        for ring in self._timers.ringing(now):
            ring()
            if time.monotonic() > now + 2 * SHORTEST_BATCH:
                break

    def _batch(self, work: Callable[[], None]) -> None:
        """Nobody hears of the work until the journal holds it."""
        try:
            try:
                work()
            except sqlite3.Error:
                raise
            except Exception:
                log.exception("A fault outside any table")
            self._stirring |= self._journal.touched
            self._journal.commit()
        except sqlite3.Error as error:
            self._lost += self._recovery.undo_batch(error)
        self._replies.in_batch.clear()
        self._lost += self._router.flush()

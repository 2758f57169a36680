"""The server's one thread: poll, drain a batch, apply, commit once, send."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import zmq

from dy73_server.errors import ServerError
from dy73_server.handlers.arrivals import Arrivals
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.dispatch import Dispatch
from dy73_server.handlers.replies import Replies
from dy73_server.handlers.rollback import Rollback
from dy73_server.party.progress import Progress
from dy73_server.runtime.router import Router
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.transaction import JournalError, Transaction

log = logging.getLogger("dy73")

# A batch ends when a timer is due, within these bounds: no flood makes a tick or an answer late.
SHORTEST_BATCH, LONGEST_BATCH = 0.001, 0.006
_READABLE = int(zmq.POLLIN)


@dataclass
class Loop:
    _transaction: Transaction
    _router: Router
    _worker: Worker
    _timers: Timers
    _party: Progress
    _arrivals: Arrivals
    _replies: Replies
    _connections: Connections
    _dispatch: Dispatch
    _rollback: Rollback
    _lost: list[bytes] = field(default_factory=list)  # peers that are gone, or not reading
    _stopping: bool = False

    def stop(self) -> None:
        """Safe from any thread."""
        self._stopping = True
        self._worker.call_in_loop(lambda: None)

    def run(self) -> None:
        """Raises `ServerError` if it cannot go on serving."""
        bell = self._worker.wakeup.fileno()
        while not self._stopping:
            wait = 0 if self._lost else self._timers.seconds_to_wait()
            # ZeroMQ waits in whole milliseconds; rounding up never wakes early to spin.
            ready = zmq.zmq_poll(
                [(self._router.socket, _READABLE), (bell, _READABLE)],
                max(0, math.ceil(wait * 1000)),
            )
            self._batch(self._work)
            if (bell, _READABLE) in ready:
                self._batch(self._worker.take_callback())
        self._connections.close()
        self._router.flush()

    def _work(self) -> None:
        while self._lost:
            self._connections.lose(self._lost.pop())
        seconds = min(max(self._timers.seconds_to_wait(), SHORTEST_BATCH), LONGEST_BATCH)
        now = self._timers.now()
        for peer, body in self._router.receive(time.perf_counter() + seconds):
            self._dispatch.receive(peer, body, now)
        until = time.perf_counter() + 2 * SHORTEST_BATCH
        for callback in self._timers.due_callbacks():
            callback()
            if time.perf_counter() > until:
                break

    def _batch(self, work: Callable[[], None]) -> None:
        """Nobody hears of the work until the journal holds it."""
        try:
            work()
            self._party.tend()  # so that a game's end and its points are one commit
            self._arrivals.review()
        except ServerError:
            raise
        except JournalError:
            pass  # the commit fails too
        except Exception:
            log.exception("A fault outside any table")
        try:
            self._transaction.commit()
        except JournalError as error:
            self._lost += self._rollback.undo_batch(error)
        self._replies.end_batch()
        self._lost += self._router.flush()

"""A thread for work that waits on the disk. Its results return to the loop as callbacks."""

import contextlib
import queue
import socket
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Callable[[Any], None], Callable[[Exception], None]]


class Worker:
    def __init__(self) -> None:
        self.wakeup, self._wakeup_sender = socket.socketpair()  # the loop polls `wakeup`
        self._todo: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._done: deque[Callable[[], None]] = deque()
        self._thread = threading.Thread(target=self._work, name="dy73-worker", daemon=True)
        self._thread.start()

    def run(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None:
        self._todo.put((work, then, failed))

    def call_in_loop(self, callback: Callable[[], None]) -> None:
        """Have the loop run the callback in a batch of its own. Safe to call from any thread."""
        self._done.append(callback)
        with contextlib.suppress(OSError):
            self._wakeup_sender.send(b"!")

    def take_callback(self) -> Callable[[], None]:
        """Return the next callback. Call this only when `wakeup` is readable."""
        self.wakeup.recv(1)
        return self._done.popleft()

    def close(self) -> None:
        self._todo.put(None)
        self._thread.join()
        self.wakeup.close()
        self._wakeup_sender.close()

    def _work(self) -> None:
        while job := self._todo.get():
            work, then, failed = job
            try:
                self.call_in_loop(partial(then, work()))
            except Exception as error:
                self.call_in_loop(partial(failed, error))

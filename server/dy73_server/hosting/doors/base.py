"""The server's hold on a door's child process: it starts it, restarts it and closes it."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from dy73_server.errors import ServerError
from dy73_server.hosting.child_process import ChildProcess

log = logging.getLogger("dy73")

READY = "ready "  # a child's one line of output starts with this, or else says why it failed


class BaseDoor(ABC):
    name: ClassVar[str]  # as in "The ssh door stopped"
    module: ClassVar[str]  # what the child process runs

    def __init__(self) -> None:
        self._child: ChildProcess | None = None
        self._log_file: int | None = None

    def restart_if_dead(self) -> None:
        if self._child and not self._child.running:
            log.error("The %s stopped; opening it again", self.name)
            self._restart()

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    @abstractmethod
    def _start(self) -> None:
        """Start the child process with `_start_child`. Raises `ServerError`."""

    def _restart(self) -> None:
        """Replace the child process. If the new one cannot start, the door is closed."""
        if self._child:
            self._child.close()
        try:
            self._start()
        except ServerError as error:
            log.error("%s", error)
            self.close()

    def _start_child(self, sockets: Sequence[int] = (), /, **setup: object) -> str:
        """Send a new child its first command, and return what it says after `READY`."""
        child = ChildProcess(self.module, self._log_file, sockets)
        child.send(**setup)
        self._child = child  # only now, or another thread's command might be the first
        if not (answer := child.read_line()).startswith(READY):
            raise ServerError(answer or f"The {self.name} could not start; the log says why.")
        return answer.removeprefix(READY)

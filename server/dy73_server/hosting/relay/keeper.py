"""The server's side of a relay: the sidecar, and which ports it holds there."""

import contextlib
import json
import logging
import threading
from collections.abc import Callable

from dy73.invite import RELAY_PORT, join_address, parse_address
from dy73_server.errors import ServerError
from dy73_server.hosting.sidecar import Sidecar
from dy73_server.store.relay_ports import RelayPorts

log = logging.getLogger("dy73")

FIRST_NEWS_SECONDS = 15.0


class Keeper:
    """Keeps trying until it is closed. `changed` is called from a thread of its own."""

    def __init__(self, relay: str, data_dir: str, changed: Callable[[], None]) -> None:
        """Raises `ServerError`."""
        self.relay = relay
        self.host, port = parse_address(relay)
        self.ports: dict[str, int] = {}  # by way in. One that is lost is expected back
        self.moves = 0
        self.trouble: str | None = None
        self._control = self.host, port or RELAY_PORT
        self._earlier = RelayPorts(data_dir, join_address(*self._control))
        self._changed = changed
        self._destinations: dict[str, tuple[str, int]] = {}
        self._troubles: dict[str, str | None] = {}  # by way in, once there is news of it
        self._news = threading.Condition()
        self._start()

    def forward(self, way: str, destination: tuple[str, int]) -> None:
        self._destinations[way] = destination
        port = self._earlier.get(way)
        self._sidecar.tell(way=way, relay=self._control, port=port, to=destination)

    def wait(self) -> None:
        """Until each way in has a port, or has been refused one."""
        with self._news:
            heard = self._troubles.keys()
            self._news.wait_for(lambda: heard == self._destinations.keys(), FIRST_NEWS_SECONDS)

    def mend(self) -> None:
        """Start the sidecar again if something has killed it."""
        if not self._sidecar.running:
            log.error("The line to the relay stopped; starting it again")
            self.close()
            with contextlib.suppress(ServerError):  # the next look tries again
                self._start()
                for way, destination in self._destinations.items():
                    self.forward(way, destination)

    def close(self) -> None:
        self._sidecar.close()
        self._listener.join()

    def _start(self) -> None:
        self._sidecar = Sidecar("dy73_server.hosting.relay", None)
        self._listener = threading.Thread(target=self._listen, name="dy73-relay", daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        with contextlib.suppress(OSError, ValueError):  # it has been closed
            while line := self._sidecar.answer():
                with self._news:
                    self._hear(**json.loads(line))
                    self._news.notify_all()
                self._changed()

    def _hear(self, way: str, port: int | None = None, trouble: str | None = None) -> None:
        if port:
            if (earlier := self._earlier.get(way)) not in (0, port):
                self.moves += 1
                log.warning(
                    "The relay %s could not give port %d again, so friends need the new %s",
                    *(self.relay, earlier, "invite" if way == "game" else "ssh line"),
                )
            self._earlier.set(way, port)
            self.ports[way] = port
        self._troubles[way] = trouble and f"The relay {self.relay} {trouble}."
        before, self.trouble = self.trouble, next(filter(None, self._troubles.values()), None)
        if self.trouble and self.trouble != before:
            log.warning("%s Local play goes on, and the relay will be tried again.", self.trouble)
        elif before and not self.trouble:
            log.info("The relay %s answers now", self.relay)

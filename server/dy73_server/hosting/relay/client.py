"""The server's side of a relay: the sidecar, and which ports it holds there."""

import contextlib
import json
import logging
import threading
from collections.abc import Callable

from dy73.invite import RELAY_PORT, join_address, parse_address
from dy73_server.errors import ServerError
from dy73_server.hosting.child_process import ChildProcess
from dy73_server.store.relay_ports import RelayPorts

log = logging.getLogger("dy73")

FIRST_REPORT_SECONDS = 15.0
WAITING = "has yet to free our port, which can take two minutes"
TURNED_AWAY = (
    "turned a guest away. It may limit the connections from one address,"
    " or this network may be blocking it"
)


class RelayClient:
    """Keeps trying until it is closed. `changed` is called from a thread of its own."""

    def __init__(self, relay: str, data_dir: str, changed: Callable[[], None]) -> None:
        """Raises `ServerError`."""
        self.relay = relay
        self.host, port = parse_address(relay)
        self.ports: dict[str, int] = {}  # by way in. One that is lost is expected back
        self.moves = 0
        self.trouble: str | None = None
        self.warning: str | None = None
        self._address = self.host, port or RELAY_PORT
        self._saved_ports = RelayPorts(data_dir, join_address(*self._address))
        self._changed = changed
        self._destinations: dict[str, tuple[str, int]] = {}
        self._troubles: dict[str, str | None] = {}  # by way in, once there is report of it
        self._waiting: set[str] = set()  # the ways in that have yet to get their first port
        self._turning_away: set[str] = set()  # the ways in that have lately lost a guest
        self._reported = threading.Condition()
        self._start()

    def forward(self, way: str, destination: tuple[str, int]) -> None:
        self._destinations[way] = destination
        port, unreleased = self._saved_ports.get(way), self._saved_ports.unreleased(way)
        self._child.send(
            way=way, relay=self._address, port=port, unreleased=unreleased, to=destination
        )

    def wait(self) -> None:
        """Until each way in has a port, or cannot have one just yet."""
        with self._reported:
            reported = self._troubles.keys()
            self._reported.wait_for(
                lambda: reported == self._destinations.keys(), FIRST_REPORT_SECONDS
            )

    def restart_if_dead(self) -> None:
        """Start the sidecar again if something has killed it."""
        if not self._child.running:
            log.error("The line to the relay stopped; starting it again")
            self._stop()
            self._turning_away.clear()  # the old one would have said when that was over
            with contextlib.suppress(ServerError):  # the next look tries again
                self._start()
                for way, destination in self._destinations.items():
                    self.forward(way, destination)

    def close(self) -> None:
        self._stop()
        for way in self.ports:
            if not self._troubles[way]:  # otherwise the relay may not have reported us go
                self._saved_ports.release(way)

    def _stop(self) -> None:
        self._child.close()
        self._reader.join()

    def _start(self) -> None:
        self._child = ChildProcess("dy73_server.hosting.relay", None)
        self._reader = threading.Thread(target=self._read_reports, name="dy73-relay", daemon=True)
        self._reader.start()

    def _read_reports(self) -> None:
        with contextlib.suppress(OSError, ValueError):  # it has been closed
            while line := self._child.read_line():
                with self._reported:
                    self._handle_report(**json.loads(line))
                    self._reported.notify_all()
                self._changed()

    def _handle_report(self, way: str, **report: object) -> None:
        match report:
            case {"port": int(port)}:
                self._take_port(way, port)
                self._set_trouble(way, None)
            case {"trouble": str(trouble)}:
                self._set_trouble(way, trouble)
            case {"waiting": True} if way in self.ports:
                self._set_trouble(way, WAITING)
            case {"waiting": True}:  # no trouble, for which a host would give a new relay up
                self._set_trouble(way, None)
                self._waiting.add(way)
            case {"turned_away": True}:
                self._turning_away.add(way)
            case {"turned_away": False}:
                self._turning_away.discard(way)
        warning = TURNED_AWAY if self._turning_away else WAITING if self._waiting else None
        before, self.warning = self.warning, self._sentence(warning)
        if self.warning and self.warning != before:
            log.warning("%s", self.warning)

    def _sentence(self, predicate: str | None) -> str | None:
        return predicate and f"The relay {self.relay} {predicate}."

    def _take_port(self, way: str, port: int) -> None:
        if (earlier := self._saved_ports.get(way)) not in (0, port):
            self.moves += 1
            log.warning(
                "The relay %s could not give port %d again, so friends need the new %s",
                *(self.relay, earlier, "invite" if way == "game" else "ssh line"),
            )
        self._saved_ports.set(way, port)
        self.ports[way] = port

    def _set_trouble(self, way: str, trouble: str | None) -> None:
        self._waiting.discard(way)
        self._troubles[way] = self._sentence(trouble)
        before, self.trouble = self.trouble, next(filter(None, self._troubles.values()), None)
        if self.trouble and self.trouble != before:
            log.warning("%s Local play goes on, and the relay will be tried again.", self.trouble)
        elif before and not self.trouble:
            log.info("The relay %s answers now", self.relay)

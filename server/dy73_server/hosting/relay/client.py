"""The server's side of a relay: it runs the child process, and tracks the ports that it holds."""

import contextlib
import json
import logging
import os
import threading
from collections.abc import Callable

from dy73.invite import RELAY_PORT, join_address, parse_address
from dy73.local.files import UnreadableFile, read_document, set_aside, write_document
from dy73_server.errors import ServerError, cause
from dy73_server.hosting.child_process import ChildProcess

log = logging.getLogger("dy73")

PORTS_FILE_VERSION = 1
FIRST_REPORT_SECONDS = 15.0
WAITING = "has yet to free our port, which can take two minutes"
TURNED_AWAY = (
    "turned a guest away. It may limit the connections from one address,"
    " or this network may be blocking it"
)


class RelayClient:
    """Keeps ports open at one relay, and retries until it is closed.

    There is a port for each way in, "game" and "ssh". `changed` is called from a background thread.
    """

    def __init__(self, relay: str, data_dir: str, changed: Callable[[], None]) -> None:
        """Raises `ServerError` if the child process cannot be started."""
        self.address = relay
        self.hostname, port = parse_address(relay)
        self.ports: dict[str, int] = {}  # a lost port stays here, as it is expected back
        self.port_changes = 0  # how often the relay has given a different port
        self.trouble: str | None = None
        self.warning: str | None = None
        self._control_address = self.hostname, port or RELAY_PORT
        self._saved_ports = RelayPorts(data_dir, join_address(*self._control_address))
        self._changed = changed
        self._destinations: dict[str, tuple[str, int]] = {}
        self._troubles: dict[str, str | None] = {}  # for each way that has been reported on
        self._waiting: set[str] = set()  # the ways that are waiting for their first port
        self._turning_away: set[str] = set()  # the ways that have recently lost a guest
        self._reported = threading.Condition()
        self._start()

    def forward(self, way: str, destination: tuple[str, int]) -> None:
        """Get a port at the relay, and forward its connections to `destination`."""
        self._destinations[way] = destination
        port, unreleased = self._saved_ports.get(way), self._saved_ports.unreleased(way)
        self._child.send(
            way=way, relay=self._control_address, port=port, unreleased=unreleased, to=destination
        )

    def wait(self) -> None:
        """Block until each way in has got its port, or has reported why it has not."""
        with self._reported:
            self._reported.wait_for(
                lambda: self._troubles.keys() == self._destinations.keys(), FIRST_REPORT_SECONDS
            )

    def restart_if_dead(self) -> None:
        if not self._child.running:
            log.error("The line to the relay stopped; starting it again")
            self._stop()
            self._turning_away.clear()  # the dead process can no longer report the end of it
            with contextlib.suppress(ServerError):  # the next call tries again
                self._start()
                for way, destination in self._destinations.items():
                    self.forward(way, destination)

    def close(self) -> None:
        self._stop()
        for way in self.ports:
            if not self._troubles[way]:  # otherwise the relay may not have seen the close
                self._saved_ports.release(way)

    def _stop(self) -> None:
        self._child.close()
        self._reader.join()

    def _start(self) -> None:
        self._child = ChildProcess("dy73_server.hosting.relay")
        self._reader = threading.Thread(target=self._read_reports, name="dy73-relay", daemon=True)
        self._reader.start()

    def _read_reports(self) -> None:
        with contextlib.suppress(OSError, ValueError):  # the child has been closed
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
            case {"waiting": True}:  # only a warning, or the host would give up on a new relay
                self._set_trouble(way, None)
                self._waiting.add(way)
            case {"turned_away": True}:
                self._turning_away.add(way)
            case {"turned_away": False}:
                self._turning_away.discard(way)
        waiting = WAITING if self._waiting else None
        warning = TURNED_AWAY if self._turning_away else waiting
        before, self.warning = self.warning, self._sentence(warning)
        if self.warning and self.warning != before:
            log.warning("%s", self.warning)

    def _sentence(self, problem: str | None) -> str | None:
        return f"The relay {self.address} {problem}." if problem else None

    def _take_port(self, way: str, port: int) -> None:
        if (earlier := self._saved_ports.get(way)) not in (0, port):
            self.port_changes += 1
            what = "invite" if way == "game" else "ssh line"
            problem = f"could not give port {earlier} again, so friends need the new {what}"
            log.warning("The relay %s %s", self.address, problem)
        self._saved_ports.set(way, port)
        self.ports[way] = port

    def _set_trouble(self, way: str, trouble: str | None) -> None:
        self._waiting.discard(way)
        self._troubles[way] = self._sentence(trouble)
        before, self.trouble = self.trouble, next(filter(None, self._troubles.values()), None)
        if self.trouble and self.trouble != before:
            log.warning("%s Local play goes on, and the relay will be tried again.", self.trouble)
        elif before and not self.trouble:
            log.info("The relay %s answers now", self.address)


class RelayPorts:
    """The ports that one relay has given, kept in relays.json so they can be asked for again.

    If the file cannot be written, an invite still works until the server stops.
    """

    def __init__(self, data_dir: str, relay: str) -> None:
        self._path = os.path.join(data_dir, "relays.json")
        self._relay = relay
        self._ports: dict[str, int] = {}  # by "HOST:PORT way"
        self._unreleased: set[str] = set()  # the keys of ports that the relay may still hold
        try:
            self._read()
        except FileNotFoundError:
            pass
        except (UnreadableFile, OSError) as error:
            why = error if isinstance(error, UnreadableFile) else f"cannot be read: {cause(error)}"
            log.warning("%s %s. It is kept as .old, and the invite may change", self._path, why)
            with contextlib.suppress(OSError):
                set_aside(self._path)

    def get(self, way: str) -> int:
        """The port that the relay last gave, or 0 if there is none."""
        return self._ports.get(self._key(way), 0)

    def unreleased(self, way: str) -> bool:
        """Whether the relay may still hold the port, as when the server stopped while offline."""
        return self._key(way) in self._unreleased

    def set(self, way: str, port: int) -> None:
        if port != self.get(way) or not self.unreleased(way):
            self._ports[self._key(way)] = port
            self._unreleased.add(self._key(way))
            self._write()

    def release(self, way: str) -> None:
        """Record that the relay has freed the port."""
        self._unreleased.discard(self._key(way))
        self._write()

    def _key(self, way: str) -> str:
        return f"{self._relay} {way}"

    def _read(self) -> None:
        document = read_document(self._path, PORTS_FILE_VERSION)
        ports, unreleased = document.get("ports"), document.get("unreleased", [])
        if not (
            isinstance(ports, dict)
            and all(type(n) is int and 0 < n < 65536 for n in ports.values())
            and isinstance(unreleased, list)
        ):
            raise UnreadableFile("does not hold a list of ports")
        self._ports, self._unreleased = ports, {key for key in ports if key in unreleased}

    def _write(self) -> None:
        fields = {"ports": self._ports, "unreleased": sorted(self._unreleased)}
        try:
            write_document(self._path, PORTS_FILE_VERSION, fields)
        except OSError as error:
            log.warning("Cannot write %s: %s", self._path, cause(error))

"""The ports that relays have given this server, so that it can ask for them again."""

import contextlib
import logging
import os

from dy73.local.files import UnreadableFile, read_document, set_aside, write_document
from dy73_server.errors import cause

log = logging.getLogger("dy73")

VERSION = 1


class RelayPorts:
    """One relay's ports in relays.json, for each way in: "game" and "ssh".

    If the file cannot be written, an invite still works until the server stops.
    """

    def __init__(self, data_dir: str, relay: str) -> None:
        self._path = os.path.join(data_dir, "relays.json")
        self._relay = relay
        self._ports: dict[str, int] = {}  # by "HOST:PORT way"
        self._unreleased: set[str] = set()  # the keys of ports that the relay may still hold
        try:
            self._ports, self._unreleased = _parse(read_document(self._path, VERSION))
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

    def _write(self) -> None:
        fields = {"ports": self._ports, "unreleased": sorted(self._unreleased)}
        try:
            write_document(self._path, VERSION, fields)
        except OSError as error:
            log.warning("Cannot write %s: %s", self._path, cause(error))


def _parse(document: dict[str, object]) -> tuple[dict[str, int], set[str]]:
    ports, unreleased = document.get("ports"), document.get("unreleased", [])
    if (
        isinstance(ports, dict)
        and all(type(n) is int and 0 < n < 65536 for n in ports.values())
        and isinstance(unreleased, list)
    ):
        return ports, {key for key in ports if key in unreleased}
    raise UnreadableFile("does not hold a list of ports")

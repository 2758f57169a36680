"""The ports that relays have given this server, so that it can ask for them again."""

import contextlib
import logging
import os

from dy73.local.files import Unreadable, read_document, set_aside, write_document
from dy73_server.errors import cause

log = logging.getLogger("dy73")

VERSION = 1


class RelayPorts:
    """Those of one relay. Without the file an invite still works, until the server stops."""

    def __init__(self, data_dir: str, relay: str) -> None:
        self._path = os.path.join(data_dir, "relays.json")
        self._relay = relay
        self._ports: dict[str, int] = {}  # by "HOST:PORT way"
        try:
            self._ports = _checked(read_document(self._path, VERSION).get("ports"))
        except FileNotFoundError:
            pass
        except (Unreadable, OSError) as error:
            why = error if isinstance(error, Unreadable) else f"cannot be read: {cause(error)}"
            log.warning("%s %s. It is kept as .old, and the invite may change", self._path, why)
            with contextlib.suppress(OSError):
                set_aside(self._path)

    def get(self, way: str) -> int:
        """0 if there is none."""
        return self._ports.get(f"{self._relay} {way}", 0)

    def set(self, way: str, port: int) -> None:
        if port != self.get(way):
            self._ports[f"{self._relay} {way}"] = port
            try:
                write_document(self._path, VERSION, {"ports": self._ports})
            except OSError as error:
                log.warning("Cannot write %s: %s", self._path, cause(error))


def _checked(ports: object) -> dict[str, int]:
    if isinstance(ports, dict) and all(type(n) is int and 0 < n < 65536 for n in ports.values()):
        return ports
    raise Unreadable("does not hold a list of ports")

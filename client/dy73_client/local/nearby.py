"""Finds the servers that advertise themselves on the local network."""

import contextlib
import ipaddress
import socket
import threading
import time
from typing import TYPE_CHECKING, NamedTuple

from dy73.invite import join_address
from dy73.text import plain
from dy73.wire.advert import MAX_NAME, NAME_KEY, SERVICE_TYPE

# zeroconf adds a tenth of a second to start-up, so it is imported only for a search.
if TYPE_CHECKING:
    from zeroconf import IPVersion, ServiceInfo, Zeroconf

# Anyone on the network can advertise anything, so limit the work that adverts can cause.
MAX_ADVERTS = 64
MAX_ADDRESSES = 6
CONNECT_SECONDS = 0.3


class NearbyServer(NamedTuple):
    name: str
    address: str  # the part of an invite before the slash


def find_servers(seconds: float) -> list[NearbyServer]:
    """Listen for `seconds`. Raises `OSError` if this machine cannot use multicast at all."""
    search = _Search(time.perf_counter() + seconds)
    from zeroconf import Error, IPVersion

    failures = []
    with contextlib.ExitStack() as listeners:
        # One listener for each family: a dual-stack multicast socket is not portable.
        families = (IPVersion.V4Only, IPVersion.V6Only)
        for family in families:
            try:
                search.browse(listeners, family)
            except (OSError, RuntimeError, Error) as error:
                failures.append(error)
        if len(failures) == len(families):
            raise OSError(f"This machine cannot search its network: {failures[0]}")
        time.sleep(search.seconds_left())
    return sorted(set(search.found.copy().values()))


class _Search:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._seen: set[str] = set()
        self.found: dict[str, NearbyServer] = {}

    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.perf_counter())

    def browse(self, listeners: contextlib.ExitStack, family: "IPVersion") -> None:
        from zeroconf import DNSQuestionType, ServiceBrowser, Zeroconf

        listener = listeners.enter_context(Zeroconf(ip_version=family))
        # Ask for multicast answers: a unicast one reaches only one of the programs on the port.
        browser = ServiceBrowser(
            listener, SERVICE_TYPE, [self._on_advert], question_type=DNSQuestionType.QM
        )
        listeners.callback(browser.cancel)

    def _on_advert(self, zeroconf: "Zeroconf", name: str, **_: object) -> None:
        if name not in self._seen and len(self._seen) < MAX_ADVERTS:
            self._seen.add(name)
            threading.Thread(target=self._resolve, args=(zeroconf, name), daemon=True).start()

    def _resolve(self, listener: "Zeroconf", name: str) -> None:
        # Skip a bad advert silently: a thread's traceback would land on the curses screen.
        with contextlib.suppress(Exception):
            service = listener.get_service_info(SERVICE_TYPE, name, int(self.seconds_left() * 1000))
            if service and (server := _reachable_server(service)):
                self.found[name] = server


def _reachable_server(service: "ServiceInfo") -> NearbyServer | None:
    """Return the server with the first of its addresses that accepts a connection."""
    label = service.properties.get(NAME_KEY.encode()) or b""
    name = plain(label.decode(errors="replace"))[:MAX_NAME].strip() or "A DY-73 server"
    addresses = [ipaddress.ip_address(each) for each in service.parsed_addresses()]
    usable = [
        address for address in addresses if not (address.is_loopback or address.is_unspecified)
    ]
    port = service.port or 0
    for address in usable[:MAX_ADDRESSES]:
        with contextlib.suppress(OSError):
            socket.create_connection((str(address), port), CONNECT_SECONDS).close()
            return NearbyServer(name, join_address(str(address), port))
    return None

"""Finds the servers that advertise themselves on the local network."""

import contextlib
import ipaddress
import socket
import threading
import time
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from dy73.invite import join_address
from dy73.text import plain
from dy73.wire.advert import MAX_NAME, NAME_KEY, SERVICE_TYPE

# zeroconf adds a tenth of a second to start-up, so it is imported only for a search.
if TYPE_CHECKING:
    from zeroconf import ServiceInfo

# Anyone on the network can advertise anything, so limit the work that adverts can cause.
MAX_ADVERTS = 64
MAX_ADDRESSES = 6
CONNECT_SECONDS = 0.3


class NearbyServer(NamedTuple):
    name: str
    address: str  # the part of an invite before the slash


def find_servers(seconds: float) -> list[NearbyServer]:
    """Listen for `seconds`. Raises `OSError` if this machine cannot use multicast at all."""
    deadline = time.perf_counter() + seconds
    from zeroconf import DNSQuestionType, Error, IPVersion, ServiceBrowser, Zeroconf

    seen: set[str] = set()
    found: dict[str, NearbyServer] = {}

    def seconds_left() -> float:
        return max(0.0, deadline - time.perf_counter())

    def on_advert(zeroconf: Zeroconf, name: str, **_: object) -> None:
        if name not in seen and len(seen) < MAX_ADVERTS:
            seen.add(name)
            threading.Thread(target=resolve, args=(zeroconf, name), daemon=True).start()

    def resolve(listener: Zeroconf, name: str) -> None:
        # Skip a bad advert silently: a thread's traceback would land on the curses screen.
        with contextlib.suppress(Exception):
            service = listener.get_service_info(SERVICE_TYPE, name, int(seconds_left() * 1000))
            if service and (server := _reachable_server(service)):
                found[name] = server

    # One listener for each family: a dual-stack multicast socket is not portable.
    families, failures = (IPVersion.V4Only, IPVersion.V6Only), []
    # Ask for multicast answers: a unicast one reaches only one of the programs on the port.
    browse = partial(ServiceBrowser, question_type=DNSQuestionType.QM)
    with contextlib.ExitStack() as stack:
        for family in families:
            try:
                listener = stack.enter_context(Zeroconf(ip_version=family))
                stack.callback(browse(listener, SERVICE_TYPE, [on_advert]).cancel)
            except (OSError, RuntimeError, Error) as error:
                failures.append(error)
        if len(failures) == len(families):
            raise OSError(f"This machine cannot search its network: {failures[0]}")
        time.sleep(seconds_left())
    return sorted(set(found.copy().values()))


def _reachable_server(service: "ServiceInfo") -> NearbyServer | None:
    """Return the server with the first of its addresses that accepts a connection."""
    label = service.properties.get(NAME_KEY.encode()) or b""
    name = plain(label.decode(errors="replace"))[:MAX_NAME].strip() or "A DY-73 server"
    addresses = [ipaddress.ip_address(each) for each in service.parsed_addresses()]
    usable = [each for each in addresses if not (each.is_loopback or each.is_unspecified)]
    port = service.port or 0
    for address in usable[:MAX_ADDRESSES]:
        with contextlib.suppress(OSError):
            socket.create_connection((str(address), port), CONNECT_SECONDS).close()
            return NearbyServer(name, join_address(str(address), port))
    return None

"""Where a server listens, and which of this machine's addresses a friend can reach."""

import contextlib
import ipaddress
import re
import socket
import struct
import sys
from collections.abc import Container, Iterable

from dy73_server.errors import ServerError
from dy73_server.runtime.router import EVERYWHERE

if sys.platform == "linux":
    import fcntl

LOOPBACK = "127.0.0.1"

# Virtual networks inside this machine. Unix gives a device's name, and Windows a description.
_BRIDGE = re.compile(
    r"(docker|br-[0-9a-f]{12}|virbr|podman|cni|flannel|cali|lx[cd]br|incusbr|vmnet|vboxnet"
    r"|bridge1\d\d)|.*(hyper-v virtual|virtualbox|vmware)",
    re.IGNORECASE,
)
_TUNNEL = re.compile(
    r"(u?tun|tap|wg|zt|ppp)|.*(tailscale|wireguard|wintun|zerotier|vpn|nordlynx)", re.IGNORECASE
)
# These are reserved for documentation, so only a default route leads to them.
_REMOTE_ADDRESSES = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8::1"}
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40

Interface = tuple[str, str]  # a device, and one of its addresses


def listening_address(bind: str) -> str:
    """Resolve a `--bind` value to an IP address. A value that means every address is kept."""
    bind = bind.removeprefix("[").removesuffix("]")
    if bind in EVERYWHERE:
        return bind
    with contextlib.suppress(ValueError):
        return str(ipaddress.ip_address(bind))
    try:
        found = socket.getaddrinfo(bind, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ServerError(
            f"Cannot listen on {bind[:80]!a}: that is not an address or a known host name."
        ) from None
    return str(min(found, key=lambda entry: entry[0])[4][0])  # IPv4 if it has one


def is_loopback(bind: str) -> bool:
    return bind not in EVERYWHERE and ipaddress.ip_address(bind).is_loopback


def reachable(bind: str) -> list[str]:
    """The addresses at which other machines could find a server, the likeliest first."""
    if bind not in EVERYWHERE:
        return [] if is_loopback(bind) else [bind]
    found = ranked(_interfaces(), _default_route_addresses())
    return [each for each in found if ":" not in each] if bind == "0.0.0.0" else found


def ranked(interfaces: Iterable[Interface], routed: Container[str]) -> list[str]:
    """The usable addresses, best first. `routed` holds the default routes' source addresses."""
    choices = []
    for device, address in interfaces:
        ip = ipaddress.ip_address(address)
        # An IPv6 link-local address needs a zone, and the friend's differs from ours.
        if ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local):
            continue
        if _BRIDGE.match(device) and address not in routed:
            continue
        # A VPN often has the default route, but a friend in the same house is not on it.
        tunnel = bool(_TUNNEL.match(device))
        choices.append(((ip.is_link_local, tunnel, ip.version, address not in routed), address))
    choices.sort(key=lambda choice: choice[0])
    return list(dict.fromkeys(address for _, address in choices))


def _interfaces() -> list[Interface]:
    import ifaddr  # its import loads ctypes and runs ldconfig, which loopback does not need

    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [
        (adapter.nice_name, each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in adapters
        if _is_up(adapter.name)
        for each in adapter.ips
    ]


def _is_up(device: str) -> bool:
    """Whether a device is running. Linux lists the address of one that is down, too."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, struct.pack("16s24x", device.encode()))
            return bool(struct.unpack_from("16xH", answer)[0] & _IFF_RUNNING)
    return True


def _default_route_addresses() -> set[str]:
    found = set()
    for family, remote in _REMOTE_ADDRESSES.items():
        with contextlib.suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((remote, 9))  # this picks a route, and sends nothing
            found.add(probe.getsockname()[0])
    return found

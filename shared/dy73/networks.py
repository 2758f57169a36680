"""Which addresses are private. The browser door answers no others over plain http."""

import ipaddress

# Python's own `is_private` includes tunnels from the internet, and leaves out Tailscale's range.
_PRIVATE_NETWORKS = [
    ipaddress.ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"),
        *("169.254.0.0/16", "fe80::/10"),  # link-local
        *("127.0.0.0/8", "::1/128"),  # loopback
    )
]


def is_private(address: str) -> bool:
    """Whether an address is on this machine or a private network, and not on the internet."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        ip = ip.ipv4_mapped or ip
    return any(ip in network for network in _PRIVATE_NETWORKS)

"""Binds a door's port, and says why if it cannot."""

import contextlib
import errno
import socket
import sys
from collections.abc import Iterator

from dy73.invite import join_address
from dy73_server.errors import ServerError, cause


def bound_socket(bind: str, port: int, listen: bool = True) -> socket.socket:
    """Bind a TCP socket. "*" means every address, of IPv6 too if the machine has it."""
    with contextlib.ExitStack() as on_failure:
        dual_stack = bind in ("*", "::") and socket.has_dualstack_ipv6()
        if bind == "*":
            bind = "::" if dual_stack else "0.0.0.0"
        family, _, _, _, address = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)[0]
        listener = on_failure.enter_context(socket.socket(family))
        if sys.platform != "win32":  # there, it would let us bind a port that is in use
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not dual_stack)
        listener.bind(address)
        if listen:
            listener.listen()
        on_failure.pop_all()
        return listener


@contextlib.contextmanager
def explaining_failure(visitors: str, flag: str, bind: str, port: int) -> Iterator[None]:
    """Turn a failure to listen into a `ServerError`. `flag` is what chooses the door's port."""
    try:
        yield
    except OSError as error:
        problem = f"Cannot listen for {visitors} on {join_address(bind, port)}: {cause(error)}."
        if error.errno == errno.EADDRINUSE:
            advice = f"Stop whatever is using it, or choose another with {flag}."
            problem = f"Port {port} is already in use. {advice}"
        raise ServerError(problem) from None

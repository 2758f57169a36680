"""The server's side of the ssh door: it binds the port, and runs the child that answers there."""

import contextlib
import errno
import importlib.util
import logging
import os
import socket
from collections.abc import Iterator

from dy73.invite import join_address
from dy73_server.errors import ServerError, cause
from dy73_server.hosting.addresses import LOOPBACK
from dy73_server.hosting.child_process import ChildProcess
from dy73_server.hosting.ssh import MISSING_EXTRA, READY

log = logging.getLogger("dy73")


class Door:
    """Binds its port when it is made, and accepts ssh users after `open()`.

    Failures are raised as `ServerError`.
    """

    def __init__(self, bind: str, port: int, listen: bool = True) -> None:
        """With `listen=False` the port is only reserved, and the door serves only the relay."""
        if os.name != "posix":
            raise ServerError(
                "The ssh door needs a Unix host, such as Linux, macOS or WSL."
                " Friends can still come in with dy73 join."
            )
        if importlib.util.find_spec("asyncssh") is None:
            raise ServerError(MISSING_EXTRA)
        self.bind = bind
        # Relayed users have no address of their own, so a second listener tells them apart.
        self._listeners = [_bind(bind, port, listen), _bind(LOOPBACK, 0, listen=True)]
        self.listening = listen
        self.port: int = self._listeners[0].getsockname()[1]
        self.relay_target: tuple[str, int] = self._listeners[1].getsockname()
        self.fingerprint: str | None = None  # set by `open`
        self._ports = [0, 0]
        self._child: ChildProcess | None = None

    def open(self, data_dir: str, invite: str, log_file: int | None) -> None:
        """Start the child process. `invite` must work from this machine."""
        self._folder, self._invite, self._log_file = os.path.join(data_dir, "ssh"), invite, log_file
        self._start()

    def listen(self) -> None:
        """Start listening on the reserved port."""
        with _as_server_error(self.bind, self.port):
            self._listeners[0].listen()
        self.listening = True

    def update(self, invite: str, ports: list[int]) -> None:
        """Accept only this invite's code from now on. Users who are already in can stay.

        `ports` are the game's direct and relayed ports, or 0 for none. The door gives them in its
        ssh banner, so that `dy73 join` can be given an ssh line.
        """
        self._invite, self._ports = invite, ports
        if child := self._child:
            child.send(invite=invite, ports=[ports[0] if self.listening else 0, ports[1]])

    def restart_if_dead(self) -> None:
        if self._child and not self._child.running:
            log.error("The ssh door stopped; opening it again")
            self._child.close()
            try:
                self._start()
            except ServerError as error:
                log.error("%s", error)
                self.close()

    def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        if self._child:
            self._child.close()
            self._child = None

    def _start(self) -> None:
        listeners = [listener.fileno() for listener in self._listeners]
        child = ChildProcess("dy73_server.hosting.ssh", self._log_file, listeners)
        child.send(listeners=listeners, folder=self._folder, invite=self._invite)
        self._child = child  # only now, or another thread's `update` might be the first command
        if not (answer := child.read_line()).startswith(READY):
            raise ServerError(answer or "The ssh door could not start; the log says why.")
        self.fingerprint = answer.removeprefix(READY)
        self.update(self._invite, self._ports)  # the invite may have been replaced meanwhile


def _bind(bind: str, port: int, listen: bool) -> socket.socket:
    with _as_server_error(bind, port), contextlib.ExitStack() as on_failure:
        dual_stack = bind in ("*", "::") and socket.has_dualstack_ipv6()
        if bind == "*":
            bind = "::" if dual_stack else "0.0.0.0"
        family, _, _, _, address = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)[0]
        listener = on_failure.enter_context(socket.socket(family))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not dual_stack)
        listener.bind(address)
        if listen:
            listener.listen()
        on_failure.pop_all()
        return listener


@contextlib.contextmanager
def _as_server_error(bind: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = f"Cannot listen for ssh on {join_address(bind, port)}: {cause(error)}."
        if error.errno == errno.EADDRINUSE:
            advice = "Stop whatever is using it, or choose another with --ssh."
            problem = f"Port {port} is already in use. {advice}"
        raise ServerError(problem) from None

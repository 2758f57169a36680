"""The server's side of the ssh door: it binds the port, and runs the child that answers there."""

import importlib.util
import os
import socket

from dy73_server.errors import ServerError
from dy73_server.hosting.addresses import LOOPBACK
from dy73_server.hosting.doors.base import BaseDoor
from dy73_server.hosting.doors.listening import bound_socket, explaining_failure
from dy73_server.hosting.ssh import MISSING_EXTRA


class Door(BaseDoor):
    """Binds its port when it is made, and accepts ssh users after `open()`.

    Failures are raised as `ServerError`.
    """

    name = "ssh door"
    module = "dy73_server.hosting.ssh"

    def __init__(self, bind: str, port: int, listen: bool = True) -> None:
        """With `listen=False` the port is only reserved, and the door serves only the relay."""
        super().__init__()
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

    def open(self, data_dir: str, invite: str, log_file: int | None) -> None:
        """Start the child process. `invite` must work from this machine."""
        self._folder, self._invite, self._log_file = os.path.join(data_dir, "ssh"), invite, log_file
        self._start()

    def listen(self) -> None:
        """Start listening on the reserved port."""
        with explaining_failure("ssh", "--ssh", self.bind, self.port):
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

    def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        super().close()

    def _start(self) -> None:
        listeners = [listener.fileno() for listener in self._listeners]
        self.fingerprint = self._start_child(
            listeners, listeners=listeners, folder=self._folder, invite=self._invite
        )
        self.update(self._invite, self._ports)  # the invite may have been replaced meanwhile


def _bind(bind: str, port: int, listen: bool) -> socket.socket:
    with explaining_failure("ssh", "--ssh", bind, port):
        return bound_socket(bind, port, listen)

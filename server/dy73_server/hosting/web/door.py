"""The server's side of the browser door: it chooses the port, and runs the child that binds it."""

import contextlib
import logging
import os

from dy73.invite import join_address
from dy73.local.files import UnreadableFile, read_document, write_document
from dy73.networks import is_private
from dy73_server.errors import cause
from dy73_server.hosting.addresses import LOOPBACK, reachable
from dy73_server.hosting.doors.base import BaseDoor
from dy73_server.hosting.web.link import ProxyUrl, link_secret
from dy73_server.runtime.router import EVERYWHERE
from dy73_server.store.data_dir import DataDir

log = logging.getLogger("dy73")

WEB_PORT = 7380
ANY_PORT = 0
PORT_FILE_VERSION = 1


class WebDoor(BaseDoor):
    """Lets browsers in after `open()`. Failures are raised as `ServerError`."""

    name = "browser door"
    module = "dy73_server.hosting.web"

    def __init__(self, data: DataDir, port: int | None, proxy: ProxyUrl | None) -> None:
        """A `port` of 0 means a free one, and None means the default port."""
        super().__init__()
        self._data, self._proxy = data, proxy
        self._folder = os.path.join(data.path, "web")
        self._port_file = os.path.join(self._folder, "port.json")
        self._wanted_port = port
        self.port = 0  # set by `open`

    @property
    def link(self) -> str | None:
        """What a guest opens, or None if the door is closed."""
        if not self._child:
            return None
        page = self._proxy or f"http://{join_address(self._address, self.port)}/"
        return f"{page}#{self._secret}"

    def open(self, bind: str, invite: str, log_file: int | None) -> None:
        """Listen where the game does, or on loopback for a proxy. `invite` must work from here."""
        self._bind = LOOPBACK if self._proxy else bind
        self._invite, self._log_file = invite, log_file
        self._start()

    def follow(self, bind: str) -> None:
        """Move to where the game listens, and look again for this machine's address."""
        if self._proxy or not self._child:
            return
        if bind == self._bind:
            self._address = _link_address(bind)
        else:
            self._bind = bind
            self._restart()

    def update(self, invite: str) -> None:
        """Accept only the current invite's secret from now on. Guests who are in can stay."""
        self._invite = invite
        if child := self._child:
            child.send(invite=invite, secret=self._secret)

    @property
    def _secret(self) -> str:
        return link_secret(self._data.host_key, self._data.code)

    def _start(self) -> None:
        self._address = _link_address(self._bind)
        last_port = self.port or self._saved_port()
        answer = self._start_child(
            folder=self._folder,
            bind=self._bind,
            ports=self._ports_to_try(last_port),
            proxy=self._proxy,
            invite=self._invite,
            secret=self._secret,
        )
        self.port = int(answer)
        self.update(self._invite)  # the invite may have been replaced meanwhile
        if self.port != last_port:
            self._save_port()

    def _ports_to_try(self, last_port: int | None) -> list[int]:
        if self._wanted_port:
            return [self._wanted_port]
        # A browser keeps a guest's identity for one host and port, so the last port comes first.
        last = [last_port] if last_port else []
        if self._wanted_port == ANY_PORT:
            return [*last, ANY_PORT]
        return [WEB_PORT] if self._proxy else [*last, WEB_PORT, ANY_PORT]

    def _saved_port(self) -> int | None:
        with contextlib.suppress(UnreadableFile, OSError):  # then any port is as good
            port = read_document(self._port_file, PORT_FILE_VERSION).get("port")
            if type(port) is int and 0 < port < 65536:
                return port
        return None

    def _save_port(self) -> None:
        try:
            write_document(self._port_file, PORT_FILE_VERSION, {"port": self.port})
        except OSError as error:
            log.warning("Cannot write %s: %s", self._port_file, cause(error))


def _link_address(bind: str) -> str:
    """The address of this machine that a phone on the same network is likeliest to reach."""
    addresses = reachable(bind) or [LOOPBACK if bind in EVERYWHERE else bind]
    if private := [address for address in addresses if is_private(address)]:
        return private[0]
    log.warning("The browser door answers only private networks, and is on none. See --web-url")
    return addresses[0]

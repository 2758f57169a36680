"""Every way in to a server: its own port, the advert, the ssh door and a relay.

Each is loaded only when it is opened, as a server on loopback needs none of them.
"""

import logging
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from dy73.invite import Invite, checked_relay, parse_address
from dy73.notices import Route, Ways
from dy73_server.errors import ServerError
from dy73_server.hosting.addresses import is_loopback, local_address, reachable
from dy73_server.store.data_dir import DataDir

if TYPE_CHECKING:
    from dy73_server.hosting.child_process import ChildProcess
    from dy73_server.hosting.relay.client import RelayClient
    from dy73_server.hosting.ssh.door import Door

log = logging.getLogger("dy73")

DOOR_PORT = 2222  # for a door that is opened in play, if it is free


class Endpoints:
    """Any thread may use it. `ways` never waits, and `changed` follows each change to it."""

    def __init__(
        self, data: DataDir, bind: str, port: int, address: str | None, changed: Callable[[], None]
    ) -> None:
        self._data = data
        self._changed = changed
        self._local = local_address(bind), port
        self._listening = bind, port  # the widest
        self._named = address is not None
        host, public = parse_address(address) if address is not None else (None, None)
        self._direct = host or next(iter(reachable(bind)), self._local[0]), public or port
        self._advertises = False
        self._advert: ChildProcess | None = None
        self._door: Door | None = None
        self._relay: RelayClient | None = None
        self._lock = threading.RLock()

    @property
    def local_invite(self) -> str:
        return str(Invite(*self._local, self._data.code))

    @property
    def on_the_network(self) -> bool:
        return not is_loopback(self._listening[0])

    @property
    def ways(self) -> Ways:
        door, client, relayed = self._door, self._relay, None
        if door and (not door.listening or (is_loopback(door.bind) and self.on_the_network)):
            door = None
        if client and "game" in client.ports:
            relayed = self._route(client.host, client.ports["game"], client.ports.get("ssh"))
        return Ways(
            direct=self._route(*self._direct, door.port if door else None),
            named=self._named,
            relay=client.relay if client else None,
            relayed=relayed,
            moves=client.moves if client else 0,
            trouble=client.trouble if client else None,
            warning=client.warning if client else None,
        )

    def _route(self, host: str, port: int, door_port: int | None) -> Route:
        invite = Invite(host, port, self._data.code)
        if not (door_port and self._door):
            return Route(invite=str(invite), ssh=None, fingerprint=None)
        ssh = f"ssh -p {door_port} {invite.code}@{host}"
        return Route(invite=str(invite), ssh=ssh, fingerprint=self._door.fingerprint)

    def advertise(self) -> None:
        """Now, or once the server is on the network."""
        with self._lock:
            self._advertises = True
            if self.on_the_network and not self._advert:
                from dy73_server.hosting.child_process import ChildProcess

                try:
                    self._advert = ChildProcess("dy73_server.hosting.advertising", None)
                except ServerError as error:
                    log.warning("%s", error)  # the invite still works
                else:
                    self._advert.send(bind=self._listening[0], port=self._listening[1])

    def open_network(self, port: int | None) -> None:
        """The server has begun to listen everywhere on that port, unless it did from the start."""
        with self._lock:
            if port:
                self._listening = "*", port
            if not self._named:
                if not (addresses := reachable(self._listening[0])):
                    raise ServerError("This machine is on no network. Connect it, and try again.")
                self._direct = addresses[0], self._listening[1]
            if self._advertises:
                self.advertise()
            if self._door and not self._door.listening:
                self._door.listen()
        self.refresh()

    def open_door(self, door: "Door | None" = None, log_file: int | None = None) -> None:
        """The one that is given, or else a new one, which is on the network when the game is."""
        with self._lock:
            if self._door and is_loopback(self._door.bind) and self.on_the_network:
                raise ServerError("The ssh door is open, but --bind keeps it to this machine.")
            if self._door:
                return
            door = door or _new_door(self._listening[0] if self.on_the_network else None)
            try:
                door.open(self._data.path, self.local_invite, log_file)
            except ServerError:
                door.close()
                raise
            self._door = door
            if self._relay:
                self._relay.forward("ssh", door.relay_target)
        self.refresh()

    def use_relay(self, relay: str | None) -> None:
        """None stops. It does not wait for the relay, whose news comes in `ways`."""
        from dy73_server.hosting.relay.client import RelayClient

        relay = None if relay is None else checked_relay(relay)
        with self._lock:
            old = self._relay
            if relay == (old and old.relay):
                return
            new = None if relay is None else RelayClient(relay, self._data.path, self.refresh)
            self._relay = new
            if old:
                old.close()
            if new:
                new.forward("game", self._local)
            if new and self._door:
                new.forward("ssh", self._door.relay_target)
        self.refresh()

    def wait_for_relay(self) -> None:
        if client := self._relay:
            client.wait()

    def refresh(self) -> None:
        """After any change, such as a new code."""
        if door := self._door:
            client = self._relay
            relayed = client.ports.get("game", 0) if client else 0
            door.update(self.local_invite, [self._direct[1], relayed])
        self._changed()

    def restart_dead_children(self) -> None:
        """Start again whatever has been killed."""
        with self._lock:
            before = self.ways
            for part in (self._door, self._relay):
                if part:
                    part.restart_if_dead()
        if self.ways != before:  # a door whose key has been deleted makes a new one
            self._changed()

    def close_door(self) -> None:
        with self._lock:
            if self._door:
                self._door.close()

    def close(self) -> None:
        with self._lock:
            for part in (self._door, self._relay, self._advert):
                if part:
                    part.close()


def _new_door(bind: str | None) -> "Door":
    from dy73_server.hosting.ssh.door import Door

    try:
        return Door(bind or "*", DOOR_PORT, listen=bool(bind))
    except ServerError:
        return Door(bind or "*", 0, listen=bool(bind))

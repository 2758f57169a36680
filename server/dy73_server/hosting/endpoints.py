"""The ways to reach a server: its own port, the local-network advert, two doors and a relay."""

import logging
import threading
from collections.abc import Callable

from dy73.invite import Invite, checked_relay, parse_address
from dy73.notices import Reachability, Route
from dy73_server.errors import ServerError
from dy73_server.hosting.addresses import LOOPBACK, is_loopback, reachable
from dy73_server.hosting.child_process import ChildProcess
from dy73_server.hosting.relay.client import RelayClient
from dy73_server.hosting.ssh.door import Door
from dy73_server.hosting.web.door import WebDoor
from dy73_server.hosting.web.link import ProxyUrl
from dy73_server.runtime.router import EVERYWHERE
from dy73_server.store.data_dir import DataDir

log = logging.getLogger("dy73")

DOOR_PORT = 2222  # tried first for an ssh door that the host opens from inside the game


class Endpoints:
    """Opens and closes the ways to reach a server, and gives the invite for each.

    Any thread may use it. Reading `ways` never blocks, and `changed` is called after each change.
    """

    def __init__(
        self, data: DataDir, bind: str, port: int, address: str | None, changed: Callable[[], None]
    ) -> None:
        self._data = data
        self._changed = changed
        self._local = LOOPBACK if bind in EVERYWHERE else bind, port
        self._bind, self._port = bind, port  # `open_network` widens these
        self._address_given = address is not None
        name, public_port = parse_address(address) if address is not None else (None, None)
        self._direct = name or next(iter(reachable(bind)), self._local[0]), public_port or port
        self._should_advertise = False
        self._advert: ChildProcess | None = None
        self._door: Door | None = None
        self._web: WebDoor | None = None
        self._relay: RelayClient | None = None
        self._lock = threading.RLock()

    @property
    def local_invite(self) -> str:
        """The invite that works from this machine."""
        return str(Invite(*self._local, self._data.code))

    @property
    def on_the_network(self) -> bool:
        return not is_loopback(self._bind)

    @property
    def ways(self) -> Reachability:
        """The direct and relayed invites, the state of the relay, and the link for browsers."""
        door, relay = self._door, self._relay
        door_port = door.port if door and door.listening and not self._door_is_stuck else None
        relayed = None
        if relay and "game" in relay.ports:
            relayed = self._route(relay.hostname, relay.ports["game"], relay.ports.get("ssh"))
        return Reachability(
            direct=self._route(*self._direct, door_port),
            named=self._address_given,
            relay=relay.address if relay else None,
            relayed=relayed,
            moves=relay.port_changes if relay else 0,
            trouble=relay.trouble if relay else None,
            warning=relay.warning if relay else None,
            browser=self._web.link if self._web else None,
        )

    def _route(self, hostname: str, port: int, door_port: int | None) -> Route:
        invite = Invite(hostname, port, self._data.code)
        if not (door_port and self._door):
            return Route(invite=str(invite), ssh=None, fingerprint=None)
        ssh = f"ssh -p {door_port} {invite.code}@{hostname}"
        return Route(invite=str(invite), ssh=ssh, fingerprint=self._door.fingerprint)

    @property
    def _door_is_stuck(self) -> bool:
        """Whether `--bind` keeps the door on loopback, although the game has left it."""
        return self._door is not None and is_loopback(self._door.bind) and self.on_the_network

    def advertise(self) -> None:
        """List the server on the local network, as soon as it listens there."""
        with self._lock:
            self._should_advertise = True
            if self.on_the_network and not self._advert:
                try:
                    self._advert = ChildProcess("dy73_server.hosting.advertising")
                except ServerError as error:
                    log.warning("%s", error)  # the invite still works
                else:
                    self._advert.send(bind=self._bind, port=self._port)

    def open_network(self, port: int | None) -> None:
        """Point the invite, the advert and the doors at the local network.

        `port` is where the server has just begun to listen on every address. It is None if the
        server was on the network from the start.
        """
        with self._lock:
            if port:
                self._bind, self._port = "*", port
            if not self._address_given:
                if not (addresses := reachable(self._bind)):
                    raise ServerError("This machine is on no network. Connect it, and try again.")
                self._direct = addresses[0], self._port
            if self._should_advertise:
                self.advertise()
            if self._door and not self._door.listening:
                self._door.listen()
            if self._web:
                self._web.follow(self._bind)
        self.refresh()

    def open_door(self, door: Door | None = None, log_file: int | None = None) -> None:
        """Open the given ssh door, or a new one that is on the network whenever the game is."""
        with self._lock:
            if self._door_is_stuck:
                raise ServerError("The ssh door is open, but --bind keeps it to this machine.")
            if self._door:
                return
            door = door or self._new_door()
            try:
                door.open(self._data.path, self.local_invite, log_file)
            except ServerError:
                door.close()
                raise
            self._door = door
            if self._relay:
                self._relay.forward("ssh", door.relay_target)
        self.refresh()

    def _new_door(self) -> Door:
        bind = self._bind if self.on_the_network else "*"
        try:
            return Door(bind, DOOR_PORT, listen=self.on_the_network)
        except ServerError:
            return Door(bind, 0, listen=self.on_the_network)

    def open_web(
        self, port: int | None = None, proxy: ProxyUrl | None = None, log_file: int | None = None
    ) -> None:
        """Open the browser door where the game listens, or on loopback for the host's `proxy`.

        A `port` of 0 means a free one, and None the default. The relay is never given this door,
        as it could read and change plain http.
        """
        with self._lock:
            if self._web and self._web.link:
                return
            web = self._web or WebDoor(self._data, port, proxy)  # one that failed keeps its proxy
            try:
                web.open(self._bind, self.local_invite, log_file)
            except ServerError:
                web.close()
                raise
            self._web = web
        self.refresh()

    def use_relay(self, relay: str | None) -> None:
        """Switch to this relay, or to none. It returns at once, and the result shows in `ways`."""
        relay = None if relay is None else checked_relay(relay)
        with self._lock:
            old = self._relay
            if relay == (old.address if old else None):
                return
            self._relay = RelayClient(relay, self._data.path, self.refresh) if relay else None
            if old:
                old.close()
            if self._relay:
                self._relay.forward("game", self._local)
                if self._door:
                    self._relay.forward("ssh", self._door.relay_target)
        self.refresh()

    def wait_for_relay(self) -> None:
        if relay := self._relay:
            relay.wait()

    def refresh(self) -> None:
        """Pass the current code and ports to the doors, and call `changed`."""
        if door := self._door:
            relay = self._relay
            relayed_port = relay.ports.get("game", 0) if relay else 0
            door.update(self.local_invite, [self._direct[1], relayed_port])
        if web := self._web:
            web.update(self.local_invite)
        self._changed()

    def restart_dead_children(self) -> None:
        """Restart a door's or the relay's process, if it has died."""
        with self._lock:
            before = self.ways
            for part in (self._door, self._web, self._relay):
                if part:
                    part.restart_if_dead()
        if self.ways != before:  # a door whose key has been deleted has a new fingerprint
            self._changed()

    def close_doors(self) -> None:
        with self._lock:
            for door in (self._door, self._web):
                if door:
                    door.close()

    def close(self) -> None:
        with self._lock:
            for part in (self._door, self._web, self._relay, self._advert):
                if part:
                    part.close()

"""What only the host may do: remove a player, replace the invite, and edit the Guide."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dy73.notices import Goodbye
from dy73.proof import ServerKey, server_keys
from dy73.refusal import Refused
from dy73.text import lookalike_key
from dy73_server.errors import cause
from dy73_server.handlers.connections import REMOVED, Connections
from dy73_server.handlers.invitations import check_host
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.data_dir import new_nonce
from dy73_server.store.store import Store
from dy73_server.tables.tables import Tables

INVITE_KEPT = "They have been removed, but the old invite still works. "


@dataclass
class HostControls:
    _runtime: Runtime
    _store: Store
    _tables: Tables
    _rooms: Rooms
    _connections: Connections
    _invite_replaced: Callable[[], None]

    def away(self) -> list[str]:
        """Return the names of those who have a seat or are in the party, but are not connected."""
        unique = {lookalike_key(name): name for name, _ in self._absent()}
        return [name for name in unique.values() if not self._connections.people.is_in_use(name)]

    def remove(self, host: Session, number: int, name: str) -> None:
        """Ban a player. If they are connected, they know the invite, so it is replaced too."""
        check_host(host)
        if session := self._runtime.sessions.named(name):
            if session.host:
                raise Refused("The host cannot be removed.")
            self._tables.attendance.check_arrived(session.player)
            self._replace(host, number, forgive=False)
            # Otherwise they could come back as someone else, and be sent the new invite.
            self._connections.closed_during.add((host.player, number))
            self._ban(session.player)
            # This marks the host as part of the batch, so that a failed commit refuses them.
            self._store.journal.record_request(host.player, 0)
            return
        wanted = lookalike_key(name)
        if wanted not in map(lookalike_key, self.away()):
            raise Refused(f"Nobody called {name[:40]!a} is connected or holds a seat.", "missing")
        for other, player in self._absent():
            if lookalike_key(other) == wanted:
                self._ban(player)
        self._connections.replies.changed(host, number)

    def replace_invite(self, host: Session, number: int, _: object) -> None:
        check_host(host)
        self._replace(host, number, forgive=True)

    def strike_entry(self, host: Session, entry: int) -> None:
        check_host(host)
        self._store.guide.strike(entry)

    def _replace(self, host: Session, number: int, forgive: bool) -> None:
        make = partial(self._make_key, "" if forgive else INVITE_KEPT)
        change = partial(self._change_key, host.player, number, forgive=forgive)
        self._connections.replies.after_work(host, number, make, change)

    def _absent(self) -> list[tuple[str, int]]:
        seated = [(name, player) for name, player, _ in self._tables.lobby.absent()]
        return self._rooms.party.absent() + seated

    def _make_key(self, error_prefix: str) -> ServerKey:
        """Make and store a new key. This is slow, so it runs on the worker thread."""
        key = self._store.data_dir.key.with_nonce(new_nonce())
        server_keys(key.code)  # cached for the socket
        try:
            self._store.data_dir.store_key(key)
        except OSError as error:
            reason = f"{error_prefix}Could not store a new invite: {cause(error)}."
            raise Refused(reason, "storage") from None
        return key

    def _ban(self, player: int) -> None:
        if session := self._runtime.sessions.by_player.get(player):
            self._tables.lobby.leave(session)
            self._connections.drop(session, Goodbye(REMOVED, True))
        for _, seated, table in list(self._tables.lobby.absent()):
            if seated == player:
                self._tables.lobby.unseat(table, player)
        with self._rooms.party.changing() as party:
            party.remove(player)
        self._store.names.forget_device(player)
        self._store.journal.remove_player(player)

    def _change_key(self, host: int, number: int, key: ServerKey, forgive: bool) -> None:
        """Switch to the new key. Connected players are sent it, and reconnect by themselves."""
        self._store.data_dir.key = key
        router = self._runtime.router
        self._connections.invitations.announce()
        self._connections.replies.resume(host, number)
        gone = router.flush()  # nothing has been written, so nothing waits for a commit
        router.change_code(key.code, returning=self._runtime.sessions.by_peer.keys() - gone)
        self._invite_replaced()
        for peer in gone:
            self._connections.drop_peer(peer)
        if forgive:  # the host is starting afresh, and chooses who gets the new invite
            self._store.journal.clear_removed()

"""What only the host may do: remove a player, and replace the invite."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dy73.invite import server_keys
from dy73.notices import Goodbye
from dy73.proof import ServerKey
from dy73.refusal import Refused
from dy73.text import appearance
from dy73_server.errors import cause
from dy73_server.handlers.connections import REMOVED, Connections
from dy73_server.handlers.invitations import Invitations, check_host
from dy73_server.handlers.people import People
from dy73_server.handlers.replies import Replies
from dy73_server.party.party import Party
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.worker import Worker
from dy73_server.store.data_dir import DataDir, new_nonce
from dy73_server.store.journal import Journal
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.lobby import Lobby


@dataclass
class HostControls:
    _data: DataDir
    _journal: Journal
    _router: Router
    _worker: Worker
    _sessions: Sessions
    _attendance: Attendance
    _lobby: Lobby
    _party: Party
    _people: People
    _replies: Replies
    _connections: Connections
    _invitations: Invitations
    _invite_replaced: Callable[[], None]

    def away(self) -> list[str]:
        """Those who hold a seat or are in the party, but are not connected. Each is named once."""
        once = {appearance(name): name for name, _ in self._absent()}
        return [name for name in once.values() if not self._people.is_in_use(name)]

    def remove(self, host: Session, number: int, name: str) -> None:
        """Someone who is connected knows the code, so the invite is replaced in the same step."""
        check_host(host)
        if session := self._sessions.named(name):
            if session.host:
                raise Refused("The host cannot be removed.")
            self._attendance.check_arrived(session.player)
            self._replace(host, number, forgive=False)
            self._connections.admit_nobody_new_during(host, number)
            self._ban(session.player)
            self._journal.note_request(host.player, 0)  # so that a failed commit refuses the host
            return
        looks = appearance(name)
        if looks not in map(appearance, self.away()):
            raise Refused(f"Nobody called {name[:40]!a} is connected or holds a seat.", "missing")
        for other, player in self._absent():
            if appearance(other) == looks:
                self._ban(player)
        self._replies.changed(host, number)

    def replace_invite(self, host: Session, number: int) -> None:
        check_host(host)
        self._replace(host, number, forgive=True)

    def _replace(self, host: Session, number: int, forgive: bool) -> None:
        change = partial(self._change_key, host.player, number, forgive=forgive)
        done = "" if forgive else "They have been removed, but the old invite still works. "
        self._replies.after_work(host, number, partial(self._make_key, done), change)

    def _absent(self) -> list[tuple[str, int]]:
        return self._party.absent() + [(name, player) for name, player, _ in self._lobby.absent()]

    def _make_key(self, done: str) -> ServerKey:
        """Off the loop, as it is slow. `done` begins any refusal."""
        key = self._data.key.with_nonce(new_nonce())
        server_keys(key.code)  # cached for the socket
        try:
            self._data.store_key(key)
        except OSError as error:
            raise Refused(
                f"{done}Could not store a new invite: {cause(error)}.", "storage"
            ) from None
        return key

    def _ban(self, player: int) -> None:
        if session := self._sessions.by_player.get(player):
            self._lobby.leave(session)
            self._connections.drop(session, Goodbye(REMOVED, True))
        for _, seated, table in list(self._lobby.absent()):
            if seated == player:
                self._lobby.unseat(table, player)
        self._party.remove(player)
        self._people.forget_device(player)
        self._journal.remove_player(player)

    def _change_key(self, host: int, number: int, key: ServerKey, forgive: bool) -> None:
        """Those who are connected get the new code, and keep their places while they redial."""
        self._data.key = key
        self._invitations.announce()
        self._replies.resume(host, number, partial(self._replies.applied, number=number))
        gone = self._router.flush()  # nothing has been written, so nothing waits for a commit
        self._router.change_code(key.code, returning=self._sessions.by_peer.keys() - gone)
        self._invite_replaced()
        for peer in gone:
            self._connections.lose(peer)
        if forgive:  # the host is starting afresh, and chooses who gets the new invite
            self._journal.forgive_removed()

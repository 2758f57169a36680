"""What only the host may do: remove a player, and replace the invite."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dy73.invite import new_code, server_keys
from dy73.notices import Goodbye
from dy73.refusal import Refused
from dy73.text import appearance
from dy73_server.errors import cause
from dy73_server.handlers.connections import REMOVED, Connections
from dy73_server.handlers.invitations import Invitations, check_host
from dy73_server.handlers.replies import Replies
from dy73_server.party.party import Party
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.worker import Worker
from dy73_server.store.data_dir import DataDir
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
    _replies: Replies
    _connections: Connections
    _invitations: Invitations
    _invite_replaced: Callable[[], None]

    def remove(self, host: Session, name: str) -> None:
        """Whoever is connected under that name, or else has it in a seat or in the party."""
        check_host(host)
        away, member = self._lobby.away().get(appearance(name)), self._party.player_named(name)
        session = self._sessions.named(name)
        if not (session or away or member is None):
            session = self._sessions.by_player.get(member)
        if session:
            if session.host:
                raise Refused("The host cannot be removed.")
            self._attendance.check_arrived(session.player)
            self._lobby.leave(session)
            self._party.remove(session.player)
            self._journal.remove_player(session.player)
            self._connections.drop(session, Goodbye(REMOVED, True))
        elif away:
            _, player, table = away
            self._lobby.unseat(table, player)
            self._party.remove(player)
            self._journal.remove_player(player)
        elif member is not None:
            self._party.remove(member)
            self._journal.remove_player(member)
        else:
            raise Refused(f"Nobody called {name[:40]!a} is connected or holds a seat.", "missing")

    def replace_invite(self, host: Session, number: int) -> None:
        check_host(host)
        announce = partial(self._announce, host.player, number)
        self._replies.after_work(host, number, self._make_code, announce)

    def _make_code(self) -> None:
        code = new_code()
        server_keys(code)  # slow, and cached for the socket
        try:
            self._data.set_code(code)
        except OSError as error:
            raise Refused(f"Could not store a new invite: {cause(error)}.", "storage") from None

    def _announce(self, host: int, number: int, _: None) -> None:
        # This batch writes nothing, so no failed commit can keep the new code from anyone.
        self._worker.call_in_loop(self._change_locks)
        self._invitations.announce()
        self._replies.resume(host, number, lambda session: self._replies.applied(session, number))

    def _change_locks(self) -> None:
        self._router.change_code(self._data.code)
        self._invite_replaced()
        for session in list(self._sessions.by_peer.values()):
            self._connections.drop(session)
        self._journal.forgive_removed()

"""Players arriving and going: the greeting, falling silent, and being removed by the host."""

import hmac
import logging
import time
from collections.abc import Callable

from dy73.notices import Goodbye, Welcome
from dy73.refusal import Refused
from dy73.requests import MAX_TOKEN, Hello
from dy73.text import human_name
from dy73_server import limits
from dy73_server.journal import Journal
from dy73_server.lobby import Lobby
from dy73_server.roster import Roster, Session, player_id
from dy73_server.switchboard import Switchboard
from dy73_server.timers import Alarm, Timers

log = logging.getLogger("dy73")

REMOVED = "The host has removed you from this server."


class Greeter:
    def __init__(
        self,
        journal: Journal,
        switchboard: Switchboard,
        timers: Timers,
        roster: Roster,
        lobby: Lobby,
        host_key: str,
        invite: Callable[[], str],
    ) -> None:
        self._journal = journal
        self._switchboard = switchboard
        self._timers = timers
        self._roster = roster
        self._lobby = lobby
        self._host_key = host_key.encode()
        self._invite = invite
        self._roll_call = Alarm()

    def greet(self, peer: bytes, hello: Hello, pending: dict[int, int]) -> Session:
        """`pending` holds the id of each player's request that is still being worked on."""
        if peer in self._roster.by_peer:
            raise Refused("This connection has already said hello.")
        if not 0 < len(hello.login) <= MAX_TOKEN:
            raise Refused(f"A login has 1 to {MAX_TOKEN} characters.", "malformed")
        name, player = human_name(hello.name), player_id(hello.login)
        host = hello.host_key is not None
        if not hmac.compare_digest((hello.host_key or "").encode(), self._host_key) and host:
            raise Refused("That is not this server's host key.", "forbidden")
        if self._journal.is_removed(player) and not host:
            raise Refused(REMOVED, "forbidden")
        table, last_request = self._journal.whereabouts(player)
        if old := self._roster.by_player.get(player):
            # The same player on a new connection: to the others at the table, they never left.
            last_request = max(last_request, old.last_request)
            self._switchboard.post(old.peer, Goodbye("You have connected from elsewhere.", True))
            self._roster.remove(old)
            if old.table:
                old.table.paused &= player not in old.table.terminals
                old.table.depart(old)
        elif len(self._roster.by_peer) >= limits.PLAYERS and not host:
            raise Refused(f"This server is at its limit of {limits.PLAYERS:,} players.", "limit")
        now = time.monotonic()
        session = self._roster.add(peer, player, name, host, now)
        session.last_request = last_request
        used = max(last_request, pending.get(player, 0))
        self._switchboard.post(peer, Welcome(session.name, used, host, self._invite()))
        self._lobby.reconnect(session, table)
        if self._roll_call.ring is None:
            self._timers.set(self._roll_call, now + 1, self._call_roll)
        log.info("%s connected", session.name)
        return session

    def drop(self, session: Session, goodbye: Goodbye | None = None) -> None:
        if goodbye:
            self._switchboard.post(session.peer, goodbye)
        self._roster.remove(session)
        self._lobby.disconnect(session)
        log.info("%s disconnected", session.name)

    def remove(self, name: str) -> None:
        """Their token is refused until the invite is replaced."""
        session = self._roster.named(name)
        if session is None:
            raise Refused(f"Nobody called {name[:40]!a} is connected.", "missing")
        if session.host:
            raise Refused("The host cannot be removed.")
        self._lobby.leave(session)
        self._journal.save_player(session.player, None, session.last_request)
        self._journal.remove_player(session.player)
        self.drop(session, Goodbye(REMOVED, True))

    def _call_roll(self) -> None:
        now = time.monotonic()
        sessions = self._roster.by_peer.values()
        if sessions:
            self._timers.set(self._roll_call, now + 1, self._call_roll)
        for session in [each for each in sessions if now - each.heard > limits.SILENCE_SECONDS]:
            self.drop(session, Goodbye("You were silent for too long.", False))

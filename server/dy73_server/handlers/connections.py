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
from dy73_server.handlers.replies import Replies
from dy73_server.runtime.sessions import Session, player_id
from dy73_server.runtime.timers import Alarm
from dy73_server.services import Services
from dy73_server.tables.lobby import Lobby

log = logging.getLogger("dy73")

ELSEWHERE = "You have connected from elsewhere."
REMOVED = "The host has removed you from this server."


class Connections:
    def __init__(
        self,
        services: Services,
        replies: Replies,
        lobby: Lobby,
        host_key: str,
        invite: Callable[[], str],
    ) -> None:
        self._journal = services.journal
        self._router = services.router
        self._timers = services.timers
        self._roster = services.roster
        self._replies = replies
        self._lobby = lobby
        self._host_key = host_key.encode()
        self.invite = invite
        self._roll_call = Alarm()

    def greet(self, peer: bytes, hello: Hello) -> Session:
        if peer in self._roster.by_peer:
            raise Refused("This connection has already said hello.")
        if not 0 < len(hello.login) <= MAX_TOKEN:
            raise Refused(f"A login has 1 to {MAX_TOKEN} characters.", "malformed")
        name, player = human_name(hello.name), player_id(hello.login)
        host = hello.host_key is not None
        if host and not hmac.compare_digest((hello.host_key or "").encode(), self._host_key):
            raise Refused("That is not this server's host key.", "forbidden")
        if self._journal.is_removed(player) and not host:
            raise Refused(REMOVED, "forbidden")
        table, last_request = self._journal.whereabouts(player)
        # Bingo cards and standings go by name, so a number stays with the player who got it.
        usual = self._journal.numbered_name(player, name) or name
        if old := self._roster.by_player.get(player):
            self._supersede(old, hello)
        elif len(self._roster.by_peer) >= limits.PLAYERS and not host:
            raise Refused(f"This server is at its limit of {limits.PLAYERS:,} players.", "limit")
        now = time.monotonic()
        session = self._roster.add(Session(peer, player, usual, host, hello.run, now, last_request))
        if self._roll_call.ring is None:
            self._timers.set(self._roll_call, now + 1, self._call_roll)
        self.welcome(session)
        self._lobby.reconnect(session, table)
        if session.name != usual:
            self._journal.save_numbered_name(player, name, session.name)
        log.info("%s connected", session.name)
        return session

    def welcome(self, session: Session) -> None:
        used = max(session.last_request, self._replies.pending.get(session.player, 0))
        welcome = Welcome(session.name, used, session.host, self.invite())
        self._router.post(session.peer, welcome)

    def _supersede(self, old: Session, hello: Hello) -> None:
        """The same player on a new connection: to the others at the table, they never left."""
        # From the same run, this may be a late hello on a line that the client has given up.
        elsewhere = hello.run != old.run
        if elsewhere and hello.returning:  # the token has moved on while this client was cut off
            raise Refused(ELSEWHERE, "forbidden")
        self._router.post(old.peer, Goodbye(ELSEWHERE, elsewhere))
        self._roster.remove(old)
        if table := old.table:
            if elsewhere and old.player in table.terminals:
                table.paused = False
            table.depart(old)

    def drop(self, session: Session, goodbye: Goodbye | None = None) -> None:
        if goodbye:
            self._router.post(session.peer, goodbye)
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
        self._journal.touched_players.add(session.player)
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

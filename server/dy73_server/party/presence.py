"""Where the party's members are: here, away, sitting out, or at a table of their own."""

from dy73.party import Attention
from dy73_server import limits
from dy73_server.party import members
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.store.records import Member, PartyRecord
from dy73_server.tables.attendance import Attendance


class Presence:
    def __init__(self, timers: Timers, sessions: Sessions, attendance: Attendance) -> None:
        self._timers = timers
        self._sessions = sessions
        self._attendance = attendance
        self._connected: set[int] | None = None  # at the last roll call
        self._expected: dict[int, float] = {}  # until when
        self._began = timers.now()
        self._went: dict[int, float] = {}  # when each last dropped, quit or left the party

    def of(self, record: PartyRecord, member: Member) -> Attention:
        if (player := member.player) is None:
            return "computer"
        if not self._has_arrived(player):
            return "away"
        # Whoever votes from a result of their own has finished with it.
        voted = any(voter == player for voter, _ in record.votes)
        if self.is_playing_elsewhere(player) or (self.is_elsewhere(player) and not voted):
            return "elsewhere"
        return "out" if member.out else "here"

    def who_is(self, record: PartyRecord, *wanted: Attention) -> list[Member]:
        return [m for m in record.members if m.aboard and self.of(record, m) in wanted]

    def sessions(self, record: PartyRecord, *wanted: Attention) -> list[Session]:
        found = self.who_is(record, *wanted)
        return [self._sessions.by_player[m.player] for m in found if m.player and not m.guest]

    def connected(self, record: PartyRecord) -> list[Session]:
        by_player = self._sessions.by_player
        return [by_player[player] for player in members.terminals(record) if player in by_player]

    def is_elsewhere(self, player: int) -> bool:
        table = self._attendance.table_of(player)
        return table is not None and not table.party

    def is_playing_elsewhere(self, player: int) -> bool:
        table = self._attendance.table_of(player)
        return table is not None and not table.party and not table.over

    def call_roll(self, record: PartyRecord) -> list[Session]:
        """Returns those who are back. After a restart, anyone may be about to be."""
        aboard = set(members.terminals(record))
        before = aboard if self._connected is None else self._connected
        known = self._connected or set()
        self._connected = set(filter(self._has_arrived, aboard))
        for player in before - self._connected:
            self._expected[player] = self._timers.now() + limits.RETURN_SECONDS
            self._went[player] = self._timers.now()
        for player in self._went.keys() - {member.player for member in record.members}:
            del self._went[player]
        for player in self._expected.keys() - (aboard - self._connected):
            del self._expected[player]
        return [self._sessions.by_player[player] for player in self._connected - known]

    def excuse(self, player: int) -> None:
        """They went on purpose."""
        if self._connected and player in self._connected:
            self._connected.remove(player)
            self._went[player] = self._timers.now()

    def may_make_way(self, member: Member) -> bool:
        """Whether a full party may forget them: they have been gone a while, or lose nothing."""
        if not (member.aboard or member.points):
            return True
        player = member.player or 0
        if member.aboard and (
            player in self._sessions.by_player or player in (self._connected or ())
        ):
            return False
        return self._timers.now() - self._went.get(player, self._began) >= limits.PLACE_KEPT_SECONDS

    def is_anyone_back(self, record: PartyRecord) -> bool:
        """Since the last roll call."""
        known = self._connected or ()
        return any(self._has_arrived(p) and p not in known for p in members.terminals(record))

    @property
    def settled_at(self) -> float:
        """Until then, a vote that carried could leave out someone whose line only blinked."""
        return max(self._expected.values(), default=0.0)

    def _has_arrived(self, player: int) -> bool:
        """Until their table has been restored, there is no telling whose it is."""
        return player in self._sessions.by_player and not self._attendance.is_returning(player)

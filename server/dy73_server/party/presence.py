"""Tracks when the party's members connect and disconnect."""

from collections.abc import Collection

from dy73_server import limits
from dy73_server.party.messages import Situation
from dy73_server.store.records import Member


class Presence:
    def __init__(self, now: float) -> None:
        self._started = now
        self._connected: set[int] | None = None  # as of the last `update`
        self._expected_until: dict[int, float] = {}  # for players whose connection has dropped
        self._gone_since: dict[int, float] = {}

    def update(self, players: Collection[int], situation: Situation) -> set[int]:
        """Note which of the party's players are connected, and return those who have just come.

        After a restart, every player is treated as if their connection had just dropped.
        """
        returned = self.newly_connected(players, situation)
        before = set(players) if self._connected is None else self._connected
        self._connected = set(filter(situation.has_arrived, players))
        for player in before - self._connected:
            self._expected_until[player] = situation.now + limits.RETURN_SECONDS
            self._gone_since[player] = situation.now
        missing = set(players) - self._connected
        self._expected_until = {p: t for p, t in self._expected_until.items() if p in missing}
        long_ago = situation.now - limits.PLACE_KEPT_SECONDS
        self._gone_since = {p: t for p, t in self._gone_since.items() if t > long_ago}
        return returned

    def newly_connected(self, players: Collection[int], situation: Situation) -> set[int]:
        return set(filter(situation.has_arrived, players)).difference(self._connected or ())

    def note_quit(self, player: int, now: float) -> None:
        """Mark the player as gone at once, with no wait for a reconnection."""
        self._expected_until.pop(player, None)
        if self._connected and player in self._connected:
            self._connected.remove(player)
            self._gone_since[player] = now

    def keeps_place(self, member: Member, situation: Situation) -> bool:
        """Whether a full party must keep the member, and so refuse a newcomer instead."""
        player = member.player or 0
        if member.aboard and (player in situation.locations or player in (self._connected or ())):
            return True
        has_something_to_lose = member.aboard or member.points > 0
        gone_for = situation.now - self._gone_since.get(player, self._started)
        return has_something_to_lose and gone_for < limits.PLACE_KEPT_SECONDS

    @property
    def waiting_until(self) -> float:
        """No game starts before this time, so that a brief disconnection costs nobody a seat."""
        return max(self._expected_until.values(), default=0.0)

"""Tracks when the party's members connect and disconnect."""

from collections.abc import Collection

from dy73_server import limits
from dy73_server.party.messages import Situation


class Presence:
    def __init__(self, now: float) -> None:
        self._started = now
        self.connected: set[int] | None = None  # as of the last `update`
        self._expected_until: dict[int, float] = {}  # for players whose connection has dropped
        self._gone_since: dict[int, float] = {}

    def update(self, players: Collection[int], situation: Situation) -> set[int]:
        """Note which of the party's players are connected, and return those who have just come.

        After a restart, every player is treated as if their connection had just dropped.
        """
        returned = self.newly_connected(players, situation)
        before = set(players) if self.connected is None else self.connected
        self.connected = set(filter(situation.has_arrived, players))
        for player in before - self.connected:
            self._expected_until[player] = situation.now + limits.RETURN_SECONDS
            self._gone_since[player] = situation.now
        missing = set(players) - self.connected
        self._expected_until = {p: t for p, t in self._expected_until.items() if p in missing}
        self._gone_since = {
            player: since
            for player, since in self._gone_since.items()
            if situation.now - since < limits.PLACE_KEPT_SECONDS
        }
        return returned

    def newly_connected(self, players: Collection[int], situation: Situation) -> set[int]:
        return set(filter(situation.has_arrived, players)).difference(self.connected or ())

    def note_quit(self, player: int, now: float) -> None:
        """Mark the player as gone at once, with no wait for a reconnection."""
        self._expected_until.pop(player, None)
        if self.connected and player in self.connected:
            self.connected.remove(player)
            self._gone_since[player] = now

    def is_long_gone(self, player: int, now: float) -> bool:
        """Whether a player who is not in the room has been gone for too long to keep a place."""
        return now - self._gone_since.get(player, self._started) >= limits.PLACE_KEPT_SECONDS

    @property
    def waiting_until(self) -> float:
        """No game starts before this time, so that a brief disconnection costs nobody a seat."""
        return max(self._expected_until.values(), default=0.0)

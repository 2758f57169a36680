"""An errand: what the crew must do together before the ship can go on to the next stop.

Only what is left of an errand is sized to the crew. So if eight people do half of one, a single
player who comes back next week has half of a single player's errand to do.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from dy73.party import ErrandListing
from dy73_server.party.messages import SeatResult
from dy73_server.store.records import ErrandProgress

# The numbers of people that each errand has a size for. Eight and nine are both here, because
# DY-73 proposes games of four seats to the one and not to the other.
CREWS = (1, 2, 3, 4, 6, 8, 9, 12)


class Way(NamedTuple):
    """How one game counts towards an errand."""

    feat: str  # a key in the game's `feats`
    words: str
    options: Mapping[str, str] = {}  # DY-73 proposes these, so that the feat can be done
    worth: int = 1  # what each feat adds. It is more for one that is rare beside the others


class Errand(NamedTuple):
    text: str  # with {} for the number that is needed
    ways: Mapping[str, Way]  # by the game's name
    sizes: tuple[int, ...]  # one for each of `CREWS`

    def size(self, people: int) -> int:
        """Return the whole errand's size for this many people, in proportion between `CREWS`."""
        people = min(max(people, CREWS[0]), CREWS[-1])
        above = max(bisect_left(CREWS, people), 1)
        below = above - 1
        along = (people - CREWS[below]) / (CREWS[above] - CREWS[below])
        return round(self.sizes[below] + along * (self.sizes[above] - self.sizes[below]))

    def remaining(self, progress: ErrandProgress, people: int) -> int:
        return max(round(progress.share_left * self.size(people)), 1) if progress.share_left else 0

    def add_game(
        self, progress: ErrandProgress, game: str, results: Iterable[SeatResult], people: int
    ) -> None:
        """Add what these seats did. One game can do two thirds of an errand at most."""
        size, remaining = self.size(people), self.remaining(progress, people)
        way = self.ways.get(game)
        deeds = way.worth * sum(result.feats.get(way.feat, 0) for result in results) if way else 0
        progress.gained = min(deeds, 2 * size // 3, remaining)
        if progress.gained:
            progress.done += progress.gained
            progress.share_left = (remaining - progress.gained) / size

    def listing(self, progress: ErrandProgress, people: int) -> ErrandListing:
        needed = progress.done + self.remaining(progress, people)
        return ErrandListing(
            text=self.text.format(needed),
            done=progress.done,
            needed=needed,
            gained=progress.gained,
            games={game: way.words for game, way in self.ways.items()},
        )

"""What is known about a game before it is played: its seats, options and awards.

The server and the screens both read a game's outline, so a set-up screen offers only what a
table accepts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Options = dict[str, Any]

# The most seats that a drop-in table gives out in its life. A leaver's seat is never reused,
# because it keeps their name in the history.
SEATS_EVER = 100


class AwardKind(NamedTuple):
    """An award at the end of a party's leg, for whoever has the highest count of one feat."""

    feat: str  # its key in `Game.feats`
    title: str
    once: str  # the reason given, for a count of one
    often: str  # the reason for a higher count, with {} for the number
    notable: float  # a count worth mentioning; awards are ranked by count divided by this


@dataclass(frozen=True)
class Outline:
    name: str
    title: str
    seats: tuple[int, int]  # the fewest and the most
    choices: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # the default comes first
    turn_based: bool = True  # whether the seats act one at a time
    drop_in: bool = False  # players may join after the start, and the opener ends the game
    pure_chance: bool = False  # players have no choice to make
    people_only: bool = False  # DY-73 takes no seat
    seats_per_keyboard: int = 6  # how many players can share a keyboard
    # By option: the only values that the party may use, and one value that it may not.
    party_choices: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    party_excludes: Mapping[str, Any] = field(default_factory=dict)
    manual_tick: str | None = None  # a player's action that does the same as a tick
    set_pace: str = ""  # the action that sets the seconds between ticks, with {} for them
    awards: tuple[AwardKind, ...] = ()

    def seat_range(self, options: Options) -> tuple[int, int]:
        return self.seats

    def playable_by(self, people: int) -> bool:
        """Whether this many people are enough, given that DY-73 fills most games' empty seats."""
        return not self.people_only or people >= self.seats[0]

    def tick_seconds(self, options: Options) -> float | None:
        """Return the length of a tick, or None if the game does not run in real time."""
        return None

    def offers(self, option: str, value: Any) -> bool:
        """Whether the option can have this value. Types must match too, because True == 1."""
        values = self.choices.get(option, ())
        return any(type(value) is type(each) and value == each for each in values)

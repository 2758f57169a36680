"""What is known about a game before it is played: its seats, options and awards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Options = dict[str, Any]
SEATS_EVER = 100  # that a drop-in table gives out: each keeps its name in the history


class AwardKind(NamedTuple):
    """An award at the end of a party's leg, for whoever has the most of one feat."""

    feat: str  # as the rules count it in `Game.feats`
    title: str
    once: str  # the reason given, for a count of one
    often: str  # the same for more, with {} for the count
    notable: float  # a count this high is worth a mention, and a higher one is worth more


@dataclass(frozen=True)
class Outline:
    name: str
    title: str
    seats: tuple[int, int]  # the fewest and the most
    choices: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # the default comes first
    turn_based: bool = True  # if not, actions may cross on the wire and have no timer
    drop_in: bool = False  # players may sit after the start, and the opener ends it
    at_one_keyboard: int = 6  # how many can play on one
    # Options of which the party takes only these values.
    in_party: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    not_in_party: Mapping[str, Any] = field(default_factory=dict)  # one value that it never takes
    by_hand: str | None = None  # an action that does what the game's clock does
    awards: tuple[AwardKind, ...] = ()

    def seat_range(self, options: Options) -> tuple[int, int]:
        return self.seats

    def tick_seconds(self, options: Options) -> float | None:
        """None unless the game runs in real time."""
        return None

    def in_lockstep(self, options: Options) -> bool:
        """Whether each tick waits for the players, and not for the clock."""
        return False

    def offers(self, option: str, value: Any) -> bool:
        """By type as well, since True would pass for 1."""
        values = self.choices.get(option, ())
        return any(type(value) is type(each) and value == each for each in values)

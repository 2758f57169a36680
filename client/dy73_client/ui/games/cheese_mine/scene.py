"""What the board shows at one moment. An animation moves it on, one event at a time."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

from dy73.games.cheese_mine import TOTALS, MineState, risk_of


class Phase(Enum):
    CHOOSING = auto()
    HUSH = auto()  # everyone has chosen, and nothing is shown yet
    REVEAL = auto()
    CLIMBING = auto()
    DESCENDING = auto()  # into a new dive
    ROLLING = auto()
    SHARING = auto()
    CREAKING = auto()  # the dice have repeated a total
    FALLING = auto()
    BURIED = auto()


class Sign(Enum):
    """What is shown over a miner's head."""

    AWAY = auto()
    READY = auto()
    CLIMB = auto()
    LATE = auto()
    DIG = auto()


@dataclass
class Scene:
    dive: int
    totals: list[int]
    inside: list[int]  # after a cave-in, those who are under it
    carried: list[int]  # after a cave-in, what each has lost
    banked: list[int]
    you: int | None = None  # the seat from whose side the choice is explained
    faces: list[int] = field(default_factory=list)  # of the latest roll
    share: int = 0  # of the latest haul
    signs: dict[int, Sign] = field(default_factory=dict)
    climbers: list[int] = field(default_factory=list)  # in the turn that is being shown
    diggers: list[int] = field(default_factory=list)
    banking: int = 0  # what each of the climbers takes out
    phase: Phase = Phase.CHOOSING
    progress: float = 1.0  # through the phase, from 0 to 1

    @classmethod
    def of(cls, state: MineState) -> Self:
        totals, inside = list(dict.fromkeys(state["totals"])), sorted(set(state["inside"]))
        return cls(state["dive"], totals, inside, state["carried"][:], state["banked"][:])

    @property
    def risk(self) -> int:
        """The chance of a cave-in, in 36ths."""
        return risk_of(total for total in TOTALS if total in self.totals)

    @property
    def depth(self) -> float:
        """How many hauls deep the miners are. They sink while a haul is shared out."""
        return max(len(self.totals) - 1 + self.through(Phase.SHARING), 0)

    @property
    def load(self) -> int:
        """What each miner inside carries. They have all had the same hauls."""
        return max((self.carried[seat] for seat in self.inside), default=0)

    @property
    def caved_in(self) -> bool:
        return self.phase in (Phase.FALLING, Phase.BURIED)

    def through(self, phase: Phase) -> float:
        """Return how far this phase has got, or 1 during any other."""
        return self.progress if self.phase is phase else 1.0

    def leads(self, seat: int) -> bool:
        """Return whether the seat has banked the most. Nobody leads while all are level."""
        return self.banked[seat] == max(self.banked) > min(self.banked)

    def at_stake(self, seat: int) -> int:
        return self.carried[seat] if seat in self.inside and not self.caved_in else 0

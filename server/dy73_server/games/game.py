"""What every game provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from dy73.events import Event
from dy73.refusal import Refused
from dy73.wire.patch import Change
from dy73_server.games.rng import Dice

Options = dict[str, Any]

# The server's own actions, besides a tick.
BEGIN = "begin"
RESUME = "resume"
# A saveable game only lists these two. The server writes the file, then reports `saved NAME`.
SAVE, SAVE_NEW = "save", "save new"
SAVED = "saved "


class Game(ABC):
    """The rules of one game, and one position in it.

    A game must be a pure function of its seat count, options, dice and actions:
    stored games are rebuilt by applying their actions again.
    """

    name: ClassVar[str]
    # Raise this with any change that would alter a stored game, and keep the old rules playable.
    version: ClassVar[int] = 1
    choices: ClassVar[dict[str, tuple[Any, ...]]] = {}  # each option's values, the default first
    turn_based: ClassVar[bool] = True  # if not, actions may cross on the wire and have no timer
    drop_in: ClassVar[bool] = False  # players may sit after the start, and the opener ends it
    needs_warning: ClassVar[bool] = False  # gets RESUME before its clock runs again
    saveable: ClassVar[bool] = False  # takes the option `load`, and the actions that save
    kept_steps: ClassVar[int | None] = None  # snapshots hold only so many of the latest

    def __init__(self, seats: int, options: Options, dice: Dice) -> None:
        self.seats = seats
        self.options = options
        self.dice = dice
        self.winners: list[int] | None = None  # set when the game ends; empty for a draw
        self.tick_seconds: float | None = None  # set while the game wants ticks

    @classmethod
    @abstractmethod
    def seat_range(cls, options: Options) -> tuple[int, int]: ...

    @classmethod
    def accepts(cls, options: Options) -> bool:
        """Whether a table could have been given these options."""
        return all(
            type(options.get(name)) is type(values[0]) and options[name] in values
            for name, values in cls.choices.items()
        )

    @abstractmethod
    def actions(self, seat: int) -> Sequence[str]:
        """What the seat may do now, in a game that has not ended."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> Sequence[Event]:
        """Make a checked move. It may raise `Refused` only before it changes anything."""

    @abstractmethod
    def state(self) -> Mapping[str, Any]:
        """Everything that players see, as plain data."""

    @abstractmethod
    def choose(self, seat: int) -> str | None:
        """DY-73's action for a seat that has some, or None to wait. It never uses the dice."""

    def check(self, seat: int, action: str) -> bool:
        """Refuse an illegal action. False means that it is harmless, but no move."""
        legal = self.actions(seat)
        if action not in legal:
            raise Refused(f"You cannot {action[:40]!a} now. You can: {', '.join(legal)}.")
        return True

    def clock(self, action: str) -> Sequence[Event]:
        """Take one of the server's own actions: BEGIN, which opens every game, or a tick."""
        return []

    def changes(self) -> Mapping[str, Any] | list[Change]:
        """What the latest step did to the state: by default, the whole of the new one."""
        return self.state()

    def scores(self) -> list[int] | None:
        """Each seat's score, where the game has a best score."""
        return None


def best_seats(results: Sequence[int]) -> list[int]:
    top = max(results)
    return [seat for seat, result in enumerate(results) if result == top]


def sole_winner(results: Sequence[int]) -> list[int]:
    """The seat with the highest result; a shared best is a draw."""
    best = best_seats(results)
    return best if len(best) == 1 else []

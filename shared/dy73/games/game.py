"""What every game provides."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from dy73.games.outline import Options, Outline
from dy73.games.rng import Rng
from dy73.games.saving import SaveFormat
from dy73.games.secrecy import Secret
from dy73.notices import TICK
from dy73.refusal import Refused
from dy73.wire.patch import Change

Event = Mapping[str, Any]  # each game declares its own, as `TypedDict`s with a `kind`

# The server's own actions, besides a tick.
BEGIN = "begin"
RESUME = "resume"


class Game(ABC):
    """The rules of one game, and one position in it.

    A game must be a pure function of its seat count, options, dice and actions:
    stored games are rebuilt by applying their actions again.
    """

    outline: ClassVar[Outline]
    # A change that would alter a stored game is a new class, with a higher version.
    version: ClassVar[int] = 1
    kept_steps: ClassVar[int] = 20_000  # snapshots hold only so many of the latest
    forgetful: ClassVar[bool] = False  # no step depends on an earlier one, so any can be skipped
    saves: ClassVar[SaveFormat | None] = None

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        self.seats = seats
        self.options = options
        self.dice = dice
        self.winners: list[int] | None = None  # set when the game ends; empty for a draw
        self.tick_seconds: float | None = None  # set while the game wants ticks
        self.tick: int | None = None  # how often its pieces have moved, if a turn may name a tick
        self.feats: Counter[tuple[int, str]] = Counter()  # by seat, for the party's awards

    def roll_dice(self, seat: int, count: int) -> list[int]:
        """Six-sided ones, whose best and worst faces are noted as feats."""
        faces = [self.dice.roll(6) for _ in range(count)]
        for face in faces:
            if face in (1, 6):
                self.feats[seat, "sixes" if face == 6 else "ones"] += 1
        return faces

    @classmethod
    def accepts(cls, options: Options) -> bool:
        """Whether a table could have been given these options."""
        return all(cls.outline.offers(name, options.get(name)) for name in cls.outline.choices)

    @classmethod
    def plays(cls, options: Options) -> bool:
        """Whether a new table with these options may take this version."""
        return True

    @classmethod
    def game_master(cls, options: Options) -> int | None:
        """The seat that is shown everyone's hidden moves, if there is one."""
        return None

    def dice_key(self, action: str) -> str:
        """The text that a step's dice depend on, besides the seed and the step's number."""
        return action

    @abstractmethod
    def actions(self, seat: int) -> Sequence[str]:
        """What the seat may do now, in a game that has not ended."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> Sequence[Event | Secret]:
        """Make a checked move. It may raise `Refused` only before it changes anything."""

    @abstractmethod
    def state(self) -> Mapping[str, Any]:
        """Everything that players see, as plain data."""

    @abstractmethod
    def result(self, seat: int) -> int | tuple[int, ...]:
        """How well the seat did in the finished game. The highest is placed first."""

    def check(self, seat: int, action: str) -> bool:
        """Refuse an illegal action. False means that it is harmless, but no move."""
        legal = self.actions(seat)
        if action not in legal:
            raise Refused(f"You cannot {action[:40]!a} now. You can: {', '.join(legal)}.")
        return True

    def check_secrecy(self, action: str, in_party: bool) -> None:
        """Refuse a new move whose secret these rules would give away. Replays do not call it."""
        return

    def why_idle(self, seat: int) -> str:
        """For one who acts in a seat that has no actions."""
        return "It is not your turn."

    def expects(self, action: str) -> bool:
        """Whether the server may take this action of its own now. RESUME ends any stoppage."""
        return action == TICK and self.tick_seconds is not None

    def apply_server_action(self, action: str) -> Sequence[Event | Secret]:
        """Take BEGIN, which opens every game, or an action of the server's that it expects."""
        return []

    def changes(self) -> Mapping[str, Any] | list[Change]:
        """What the latest step did to the state: by default, the whole of the new one."""
        return self.state()

    def scores(self) -> list[int] | None:
        """Each seat's score, where the game has a best score."""
        return None


class GameWithSecrets(Game):
    """Its state and events may hold a `Secret` at any depth."""

    # For DY-73 to vary its play by. Rolled and never shown, it keeps a rival from working back
    # from a move to the secret behind it.
    opponent_seed = 0
    # What stands for a hidden action in a forgetful game. A record that has no more than this is
    # checked without that step.
    withheld: ClassVar[str | None] = None
    replay_shows_secrets: ClassVar[bool] = True  # if not, a replay shows each what they saw

    @classmethod
    def disclosed(cls, options: Options, seat: int, action: str, viewer: Collection[int]) -> str:
        """The action as a replay gives it to whoever played these seats. Its dice are the same."""
        return action

    def shown_action(self, seat: int, action: str) -> str | Secret:
        """What the table is told that the seat did. The seat itself must be told the truth."""
        return action

    def shown_actions(self, seat: int) -> Sequence[str] | Secret:
        """What the table is told that the seat may do."""
        return self.actions(seat)


def best_seats(results: Sequence[int]) -> list[int]:
    top = max(results)
    return [seat for seat, result in enumerate(results) if result == top]


def sole_winner(results: Sequence[int]) -> list[int]:
    """The seat with the highest result; a shared best is a draw."""
    best = best_seats(results)
    return best if len(best) == 1 else []

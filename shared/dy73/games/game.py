"""The base classes of every game's rules.

The server offers a seat its `actions`, has the rules `check` the one chosen, and then calls
`apply`, which returns events. A game is over once it sets `winners`.
"""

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

# These actions, like TICK, are taken by the server and not by a player.
BEGIN = "begin"  # the first step of every game
RESUME = "resume"  # a real-time game carries on after a pause or a restart


class Game(ABC):
    """The rules of one game, and the current position in it.

    A game must be a pure function of its seat count, options, dice and actions, because stored
    games are rebuilt by applying their actions again.
    """

    outline: ClassVar[Outline]
    version: ClassVar[int] = 1  # a change that would alter a stored game needs a higher one
    kept_steps: ClassVar[int] = 20_000  # how many of the latest steps a snapshot holds
    # True if no step depends on an earlier one, so that a replay may skip steps.
    independent_steps: ClassVar[bool] = False
    saves: ClassVar[SaveFormat | None] = None  # set if the game can be saved to a file
    simultaneous = False  # whether every seat chooses, and then a tick ends the turn

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        self.seats = seats
        self.options = options
        self.dice = dice
        self.winners: list[int] | None = None  # set when the game ends; empty for a draw
        self.tick_seconds: float | None = None  # the time between ticks; None if there are none now
        # The number of ticks so far. None unless a player may say which tick an action is for.
        self.tick: int | None = None
        # For a simultaneous turn: its time limit, or None to wait for everyone, and how long the
        # screens take to show what the last tick did.
        self.choice_seconds: float | None = None
        self.showing_seconds = 0.0
        # How often each seat has done each thing that the party's awards and errands count.
        self.feats: Counter[tuple[int, str]] = Counter()

    @abstractmethod
    def actions(self, seat: int) -> Sequence[str]:
        """Return what the seat may do now. Not called once the game has ended."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> Sequence[Event | Secret]:
        """Make a move that has passed `check`, and return its events.

        This may raise `Refused`, but only before it has changed anything.
        """

    @abstractmethod
    def state(self) -> Mapping[str, Any]:
        """Return everything that players see, as plain data."""

    @abstractmethod
    def result(self, seat: int) -> int | tuple[int, ...]:
        """Return how well the seat did in the finished game. The highest is placed first."""

    def check(self, seat: int, action: str) -> bool:
        """Raise `Refused` if the action is illegal. Return False if it should just be ignored."""
        legal = self.actions(seat)
        if action not in legal:
            raise Refused(f"You cannot {action[:40]!a} now. You can: {', '.join(legal)}.")
        return True

    def check_secrecy(self, action: str, in_party: bool) -> None:
        """Raise `Refused` if the action is meant to be hidden, but these rules would show it.

        This is separate from `check` so that stored games with such an action can still be rebuilt.
        """
        return

    def why_idle(self, seat: int) -> str:
        """Return the refusal for a player who acts when their seat has no actions."""
        return "It is not your turn."

    def has_moved_on(self, steps_since: int) -> bool:
        """Whether an action is out of date, if it was chosen this many steps ago."""
        return self.outline.turn_based and steps_since != 0

    def expects(self, action: str) -> bool:
        """Whether the server may take this action of its own now."""
        return action == TICK and self.tick_seconds is not None

    def apply_server_action(self, action: str) -> Sequence[Event | Secret]:
        """Apply BEGIN, or another action that `expects` allows, and return its events."""
        return []

    def changes(self) -> Mapping[str, Any] | list[Change]:
        """Return what the latest step did to the state: a patch, or the whole new state."""
        return self.state()

    def scores(self) -> list[int] | None:
        """Return each seat's score for the leaderboard, if this game keeps a best score."""
        return None

    def is_out(self, seat: int) -> bool:
        """Whether the seat has been knocked out for good, while the others play on."""
        return False

    def is_half_over(self) -> bool:
        """Whether it is too late for a watcher to back a winner. It must then stay true."""
        return False

    def dice_key(self, action: str) -> str:
        """Return the text that a step's dice depend on, besides the seed and the step's number."""
        return action

    def roll_dice(self, seat: int, count: int) -> list[int]:
        """Roll six-sided dice for the seat, and count its sixes and ones for the awards."""
        faces = [self.dice.roll(6) for _ in range(count)]
        for face in faces:
            if face in (1, 6):
                self.feats[seat, "sixes" if face == 6 else "ones"] += 1
        return faces

    @classmethod
    def accepts(cls, options: Options) -> bool:
        """Whether these options are valid. `dy73 verify` checks a game's record with this."""
        return all(cls.outline.offers(name, options.get(name)) for name in cls.outline.choices)

    @classmethod
    def plays(cls, options: Options) -> bool:
        """Whether this class is the variant that the options ask for, if the game has several."""
        return True

    @classmethod
    def game_master(cls, options: Options) -> int | None:
        """Return the seat that is shown everyone's hidden moves, if there is one."""
        return None


class GameWithSecrets(Game):
    """A game whose state and events may hold a `Secret` at any depth."""

    # A number that the rules roll and never show. DY-73 varies its play by it, so that a rival
    # cannot work back from a move to the secret behind it.
    opponent_seed = 0
    # The text shown in place of a hidden action to those who may not see it. `dy73 verify` skips
    # a step that was recorded as this text, so it needs `independent_steps`.
    hidden_placeholder: ClassVar[str | None] = None
    replay_shows_secrets: ClassVar[bool] = True  # if not, each viewer sees only what they saw live

    def shown_action(self, seat: int, action: str) -> str | Secret:
        """Return the action as it is shown at the table. Its own seat must see the real one."""
        return action

    def shown_server_action(self, action: str) -> str | Secret:
        """Return an action of the server's as it is shown at the table."""
        return action

    def shown_actions(self, seat: int) -> Sequence[str] | Secret:
        """Return the seat's legal actions as they are shown at the table."""
        return self.actions(seat)

    @classmethod
    def action_in_replay(
        cls, options: Options, seat: int, action: str, viewer: Collection[int]
    ) -> str:
        """Return the action as a replay shows it to whoever played the `viewer` seats.

        The result must have the same `dice_key` as the action.
        """
        return action


def best_seats(results: Sequence[int]) -> list[int]:
    """Return every seat that has the highest result."""
    top = max(results)
    return [seat for seat, result in enumerate(results) if result == top]


def sole_winner(results: Sequence[int]) -> list[int]:
    """Return the seat with the highest result, or no seats if the highest is shared."""
    best = best_seats(results)
    return best if len(best) == 1 else []

"""A turn that everyone takes at the same time, in secret.

Each choice is a step, of which the others learn only that it was made. The server then ends the
turn with a tick, once nobody is left to wait for or the time is up, and the rules get all the
choices together. So the dice do not depend on who was quickest.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from dy73.games.game import Event, GameWithSecrets
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.secrecy import Secret
from dy73.notices import TICK

HIDDEN_CHOICE = "choose"  # what everyone else is shown in place of a seat's action


class SimultaneousGame(GameWithSecrets):
    """Subclasses define `offered`, `begin` and `resolve`, in place of `actions` and `apply`."""

    simultaneous = True

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.choices: dict[int, str] = {}  # by seat: the actions taken in this turn

    @abstractmethod
    def offered(self, seat: int) -> Sequence[str]:
        """Return what the seat has to choose from in this turn, if it takes part."""

    @abstractmethod
    def begin(self) -> Sequence[Event]:
        """Set the game up, and return any events."""

    @abstractmethod
    def resolve(self, choices: Mapping[int, str]) -> Sequence[Event]:
        """End the turn, and return its events. A seat that made no choice is left out."""

    def actions(self, seat: int) -> Sequence[str]:
        return () if seat in self.choices else self.offered(seat)

    def why_idle(self, seat: int) -> str:
        if seat in self.choices:
            return "You have chosen already. The turn waits for the others."
        return super().why_idle(seat)

    def apply(self, seat: int, action: str) -> list[Any]:
        self.choices[seat] = action
        return []

    def shown_action(self, seat: int, action: str) -> str | Secret:
        return Secret([seat], action, HIDDEN_CHOICE)

    def expects(self, action: str) -> bool:
        timed = self.choice_seconds is not None
        return action == TICK and (timed or not any(map(self.actions, range(self.seats))))

    def apply_server_action(self, action: str) -> Sequence[Event]:
        if action != TICK:
            return self.begin()
        choices, self.choices = dict(sorted(self.choices.items())), {}
        return self.resolve(choices)

    def has_moved_on(self, steps_since: int) -> bool:
        """A choice counts in the turn that it was made for, whoever else has chosen since."""
        return self.choice_seconds is not None and not 0 <= steps_since <= len(self.choices)

    def turn_state(self) -> dict[str, Any]:
        """Return the keys of the state that say who has chosen, and show each seat its choice."""
        return {
            "chosen": sorted(self.choices),
            "choices": [Secret([seat], self.choices.get(seat)) for seat in range(self.seats)],
        }

"""Limits that a room puts on its tables, on top of the game's own rules."""

from collections.abc import Sequence

from dy73.games.game import Game


class HouseRules:
    """The house rules of an ordinary table, which forbid nothing. Each table has its own object."""

    # Closing a table reveals its hidden moves, so it stays open until their owner has left.
    stays_open_for_secrets = True

    def check(self, game: Game, action: str) -> None:
        """Raise `Refused` if a player may not take this action here."""
        game.check_secrecy(action, in_party=False)

    def note_action(self, game: Game, action: str) -> None:
        """Called after a player has taken an action."""

    def offered(self, game: Game, actions: list[Sequence[str]]) -> list[Sequence[str]]:
        """Return each seat's actions, without any that `check` would refuse."""
        return actions

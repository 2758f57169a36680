"""Limits that a room puts on its tables, on top of the game's own rules."""

from collections.abc import Sequence

from dy73.games.game import Game


class HouseRules:
    """The house rules of an ordinary table, which refuse only a move that would leak a secret.

    Each table has its own instance, so a subclass may keep state.
    """

    # Whether a table with hidden moves stays open when its last player leaves. Closing it would
    # reveal them, so it closes only if that player is the game master or made them all.
    stays_open_for_secrets = True

    def check(self, game: Game, action: str) -> None:
        """Raise `Refused` if a player may not take this action here."""
        game.check_secrecy(action, in_party=False)

    def has_news(self, game: Game) -> bool:
        """Whether the room needs to be told of the step that has just been taken."""
        return False

    def offered(self, game: Game, actions: list[Sequence[str]]) -> list[Sequence[str]]:
        """Return each seat's actions, without any that `check` would refuse."""
        return actions

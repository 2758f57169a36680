"""Eyes-down Bingo, version 2."""

from dy73.games.bingo.eyes_down import EyesDown
from dy73.games.bingo.types import BingoState


class EyesDown2(EyesDown):
    """Every false call costs one ball, and the state does not say who is sitting out."""

    version = 2

    def penalty(self, seat: int) -> int:
        return 1

    def state(self) -> BingoState:
        state = super().state()
        del state["sitting_out"]
        return state

"""How DY-73 plays Cheese Mine."""

from collections.abc import Sequence

from dy73.games import cheese_mine
from dy73.games.cheese_mine import CLIMB, DIG, MineState, risk_of
from dy73_server.games.server_game import Opponent, ServerGame, from_its_own_view


def decide(seat: int, state: MineState, actions: Sequence[str], seed: int) -> str:
    return DIG if risk_of(state["totals"]) < 12 else CLIMB


CHEESE_MINE = ServerGame(
    cheese_mine.CHEESE_MINE,
    Opponent(from_its_own_view(decide)),
    rule="Dig for more cheese, or climb out and keep it. If a total comes up twice, it caves in.",
    pitches=(
        "Cheese Mine? The roof is mostly fine.",
        "Cheese Mine next. I polished the hats.",
    ),
    nicknames=("the mine", "mining"),
)

"""DY-73 as a player of every game, under any version of its rules."""

from dy73.games.game import Game
from dy73_server.opponents import bingo, cheese_galaxy
from dy73_server.opponents.liars_dice import bidder
from dy73_server.opponents.opponent import Opponent, from_its_own_view
from dy73_server.opponents.snake import driver

ROLLS = Opponent(lambda game, seat: "roll")

OPPONENTS: dict[str, Opponent] = {
    "high-die": ROLLS,
    "doubles": ROLLS,
    "best-of-five": ROLLS,
    "cheese-galaxy": Opponent(cheese_galaxy.choose),
    "bingo": Opponent(bingo.choose, moves_everyone=bingo.marks_every_card),
    "snake": Opponent(driver.choose, thinks="each tick"),
    "liars-dice": Opponent(from_its_own_view(bidder.decide), thinks="slowly"),
    "dice": Opponent(lambda game, seat: None),  # it rolls only when it is named as a defender
}


def choose(game: Game, seat: int) -> str | None:
    """DY-73's action for a seat that has some, or None to wait."""
    return OPPONENTS[game.outline.name].choose(game, seat)

"""The list of every game's rules. A stored table names its version; a new one takes the newest."""

from dy73.games.bingo.eyes_down import EyesDown
from dy73.games.bingo.quick import QuickEyesDown
from dy73.games.bingo.rules import AutoMarked
from dy73.games.chance import BestOfFive, Doubles, HighDie
from dy73.games.cheese_galaxy.rules import CheeseGalaxy
from dy73.games.cheese_mine import CheeseMine
from dy73.games.dice_table.rules import DiceTable
from dy73.games.earthling import Earthling
from dy73.games.game import Game
from dy73.games.liars_dice import LiarsDice
from dy73.games.outline import Options
from dy73.games.snake.lockstep import LockstepSnake
from dy73.games.snake.rules import Snake
from dy73.games.superseded.bingo import EyesDown2
from dy73.games.superseded.dice_table import DiceTable1, DiceTable2
from dy73.games.superseded.snake import Snake1, Snake2

# The games that can be opened today. Bingo has three variants, and Snake has two.
RULES: list[type[Game]] = [
    HighDie, Doubles, BestOfFive, CheeseGalaxy, AutoMarked, EyesDown, QuickEyesDown, Snake,
    LockstepSnake, LiarsDice, CheeseMine, Earthling, DiceTable,
]  # fmt: skip
# Earlier versions, which stay for good so that stored games can be replayed.
SUPERSEDED: list[type[Game]] = [EyesDown2, Snake1, Snake2, DiceTable1, DiceTable2]


def newest() -> dict[str, type[Game]]:
    """Return today's rules by game name. If a game has variants, this is the last one listed."""
    return {rules.outline.name: rules for rules in RULES}


def rules_for(name: str, options: Options) -> type[Game]:
    """Return the rules for a new table, whose options have already been checked."""
    return [rules for rules in RULES if rules.outline.name == name and rules.plays(options)][-1]


def rules_of(name: str, version: int) -> type[Game]:
    """Return the rules of a stored game, or raise `LookupError`."""
    for rules in (*RULES, *SUPERSEDED):
        if (rules.outline.name, rules.version) == (name, version):
            return rules
    raise LookupError(f"this DY-73 does not have version {version} of the rules of {name[:40]!a}")

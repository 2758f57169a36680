"""Every version of every game's rules. A stored table names its own; a new one takes the newest."""

from dy73.games.bingo.eyes_down import EyesDown
from dy73.games.bingo.rules import Bingo
from dy73.games.chance import BestOfFive, Doubles, HighDie
from dy73.games.cheese_galaxy.rules import CheeseGalaxy
from dy73.games.dice_table import DiceTable, DiceTable2, DiceTable3
from dy73.games.game import Game
from dy73.games.liars_dice import LiarsDice
from dy73.games.outline import Options
from dy73.games.snake.rules import Snake
from dy73.games.snake.rules_2 import Snake2

# A game's later version goes after its earlier ones, which stay for good.
RULES: list[type[Game]] = [
    HighDie, Doubles, BestOfFive, CheeseGalaxy, Bingo, EyesDown, Snake, Snake2, LiarsDice,
    DiceTable, DiceTable2, DiceTable3,
]  # fmt: skip


def newest() -> dict[str, type[Game]]:
    return {rules.outline.name: rules for rules in RULES}


def rules_for(name: str, options: Options) -> type[Game]:
    """For a new table: the newest that play by these options, which have been checked."""
    return [rules for rules in RULES if rules.outline.name == name and rules.plays(options)][-1]


def rules_of(name: str, version: int) -> type[Game]:
    for rules in RULES:
        if (rules.outline.name, rules.version) == (name, version):
            return rules
    raise LookupError(f"this DY-73 does not have version {version} of the rules of {name[:40]!a}")

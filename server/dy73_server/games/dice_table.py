"""DY-73 at the dice table, where it rolls only when a player names it as a defender."""

from dy73.games.dice_table.rules import DiceTable
from dy73_server.games.server_game import Opponent, ServerGame

DICE_TABLE = ServerGame(
    DiceTable.outline,
    Opponent(lambda game, seat: None),
    rule="Type a roll, such as 2d6+3, and everyone sees it. It scores nothing.",
    spoken_title="The dice table",
)

"""The screen of every game, in the menu's order."""

from dy73_client.ui.games.bingo.board import BingoBoard
from dy73_client.ui.games.chance.board import BestOfFiveBoard, DoublesBoard, HighDieBoard
from dy73_client.ui.games.cheese_galaxy.board import GalaxyBoard
from dy73_client.ui.games.dice_table.board import DiceBoard
from dy73_client.ui.games.snake.board import SnakeBoard
from dy73_client.ui.table.board import Board

_ALL: list[type[Board]] = [
    HighDieBoard, DoublesBoard, BestOfFiveBoard, GalaxyBoard, BingoBoard, SnakeBoard, DiceBoard,
]  # fmt: skip
BOARDS = {board.name: board for board in _ALL}


def title_of(game: str) -> str:
    """A newer server may have games that this client does not."""
    return BOARDS[game].title if game in BOARDS else game[:14]

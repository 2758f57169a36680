"""When DY-73 turns its snake. `pilot.py` says which way."""

from dy73 import outlines
from dy73.games.snake.classic import Classic
from dy73.games.snake.rules import Snake
from dy73_server.games.server_game import Opponent, ServerGame
from dy73_server.games.snake import pilot


def choose(game: Snake, seat: int) -> str | None:
    """In lockstep it names a heading for every tick, and otherwise only a change."""
    board = game.board
    heading = straight_on = board.snakes[seat].heading
    if not (isinstance(board, Classic) or game.countdown or game.break_left or game.turns[seat]):
        heading = pilot.steer(board.arena, seat, pilot.LEVELS[game.options["level"]], game.tick)
    return heading if heading != straight_on or game.outline.in_lockstep(game.options) else None


SNAKE = ServerGame(
    outlines.SNAKE,
    Opponent(choose, thinks="each tick"),
    rule="Steer with the arrows, touch nothing, and be the last one alive.",
    pitches=("I propose something with walls: Snake.", "Snake? Stretch your fingers."),
)

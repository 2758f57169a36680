"""Snake in a narrow window: where each part goes, and a field of one character for each cell."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dy73.games.snake.field import HEIGHT, WIDTH
from dy73_client.ui.games.snake.field import NOSES, DrawnSnake, FieldPainter
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.theme import GOLD, INK, SHADES, WHITE, Style

WALLED_COLUMNS, WALLED_ROWS = WIDTH + 2, HEIGHT + 2
SIDE_COLUMNS = 18  # the fewest for scores beside the field
MOST_ACROSS = 3  # scores on one row
MOST_FEED_ROWS = 8


class NarrowLayout(NamedTuple):
    scores: Canvas
    across: int  # how many scores go on each row
    walls: Canvas
    feed: Canvas


def lay_out(page: Canvas, seats: int) -> NarrowLayout:
    """Put the scores beside the field if they fit, or else above it, and the feed below."""
    spare = page.height - WALLED_ROWS
    if page.width > WALLED_COLUMNS + SIDE_COLUMNS:
        feed_rows = min(spare, MOST_FEED_ROWS + 1)
        top, feed = page.middle(page.width, WALLED_ROWS + feed_rows).split_y(WALLED_ROWS)
        walls, side = top.split_x(WALLED_COLUMNS, gap=1)
        return NarrowLayout(side.inset(0, 1), 1, walls, feed.inset(1).split_y(1)[1])
    rows = min(max(spare - FACE_ROWS - 1, ceil(seats / MOST_ACROSS)), seats)
    across = ceil(seats / rows)
    rows = ceil(seats / across)
    feed_rows = min(spare - rows, MOST_FEED_ROWS)
    scores, below = page.middle(page.width, rows + WALLED_ROWS + feed_rows).split_y(rows)
    walls, feed = below.split_y(WALLED_ROWS)
    return NarrowLayout(scores, across, walls.middle(WALLED_COLUMNS, WALLED_ROWS), feed.inset(1))


class NarrowFieldPainter(FieldPainter):
    """Paints cells of one column by one row.

    They are not square, but square ones would be single pixels, too small to mark a head in.
    If any snake is the player's, it alone is bright, and has a white head that points its way.
    """

    def __init__(self, canvas: Canvas, playing: bool) -> None:
        super().__init__(canvas, 1)
        self.down = 2
        self._playing = playing

    def draw_food(self, food: Sequence[Sequence[int]]) -> None:
        for x, y in food:
            if self.canvas.look.monochrome:
                self.canvas.put(x, y, "●", GOLD)
            else:
                self.canvas.draw(x, 2 * y, sprite("y y"))

    def draw_snake(self, snake: DrawnSnake) -> None:
        canvas, stands_out = self.canvas, snake.alive and (snake.mine or not self._playing)
        if canvas.look.monochrome:
            skin, style = "█" if stands_out else "▒" if snake.alive else "░", Style(snake.colour)
            for x, y in snake.body:
                canvas.put(x, y, skin, style)
        else:
            piece = block(1, 2, snake.colour if stands_out else SHADES[snake.colour])
            for x, y in snake.body:
                canvas.draw(x, 2 * y, piece)
        if not snake.alive:
            return
        marks = [(str(snake.number), snake.colour)]
        if stands_out:
            marks.insert(0, (NOSES[snake.heading], WHITE if snake.mine else snake.colour))
        for (x, y), (mark, colour) in zip(snake.body, marks, strict=False):
            canvas.put(x, y, mark, Style(INK, True, colour))

"""Snake in a narrow window: where each part goes, and a field of one character for each cell."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dy73.games.snake.field import HEIGHT, WIDTH
from dy73_client.ui.games.snake.field import NOSES, DrawnSnake, FieldPainter
from dy73_client.ui.kit.art.crown import CROWN_MARK
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.art.space import draw_moon, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.theme import GOLD, INK, SHADES, WHITE, Style

WALLED_COLUMNS, WALLED_ROWS = WIDTH + 2, HEIGHT + 2
SIDE_COLUMNS = 18  # the fewest for scores beside the field
MOST_ACROSS = 3  # scores on one row
GROUND_ROWS = 3
TALL_ROWS = 8  # with this many to spare, besides one for each score, the scores get a panel


class NarrowLayout(NamedTuple):
    scores: Canvas
    across: int  # how many scores go on each row
    walls: Canvas
    pings: Canvas
    feed: Canvas


def lay_out(page: Canvas, seats: int, has_pings: bool) -> NarrowLayout:
    """Draw the scenery. The scores go beside the field, or else above it, and the feed below."""
    across, spare = 1, page.height - WALLED_ROWS
    if page.width > WALLED_COLUMNS + SIDE_COLUMNS:
        top, below = page.split_y(WALLED_ROWS)
        walls, side = top.split_x(WALLED_COLUMNS, gap=1)
        draw_stars(side)
        scores = _panel(side.part(0, 1, side.width, seats + 2))
    else:
        if spare >= seats + TALL_ROWS:
            above, rest = page.split_y(1)[1].split_y(seats + 2)
            scores = _panel(above.middle(WALLED_COLUMNS, above.height))
        else:
            rows = ceil(seats / MOST_ACROSS)
            scores, rest = page.split_y(rows)
            across = ceil(seats / rows)
        top, below = rest.split_y(WALLED_ROWS)
        walls = top.middle(WALLED_COLUMNS, WALLED_ROWS)
    if below.height > 2 * FACE_ROWS + GROUND_ROWS:
        below, ground = below.split_y(-GROUND_ROWS)
        draw_moon(ground, GROUND_ROWS)
    pings, feed = below.row(0), below.inset(1).split_y(1)[1]
    if not has_pings:  # as in a replay, whose progress bar takes the last row
        feed = below.inset(1).split_y(-1)[0]
    elif below.height <= FACE_ROWS:  # the feed needs every row, so the pings go on the wall
        pings, feed = walls.row(-1).inset(1), below.inset(1)
    return NarrowLayout(scores, across, walls, pings, feed)


def _panel(canvas: Canvas) -> Canvas:
    canvas.panel()
    return canvas.inset(1, 1)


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
        if snake.crowned:
            marks.insert(len(marks) - 1, (CROWN_MARK, snake.colour))
        for (x, y), (mark, colour) in zip(snake.body, marks, strict=False):
            canvas.put(x, y, mark, Style(INK, True, colour))

    def draw_tag(self, snake: DrawnSnake, text: str) -> None:
        """Hang the tag clear of the snake, which is so small that it would seem a part of it."""
        x, y = snake.body[0]
        if snake.heading in ("up", "down") or y < 2:
            super().draw_tag(snake, text)
            return
        self.canvas.put(x, y - 1, "▼", Style(snake.colour))
        super().draw_tag(snake._replace(body=[(x, y - 1)]), text)

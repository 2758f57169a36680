"""Draws the field of Arena and Trails: its floor and walls, the snakes, their food and crashes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.crown import CROWN_MARK, draw_crown
from dy73_client.ui.kit.art.space import draw_burst
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, sprite, sprite_from_function
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import GOLD, INK, PLAYERS, SHADES, Colour, Style

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_FLOOR = Style(theme.DUST, background=theme.SPACE)
_WARNING = Style(theme.FLAME, background=theme.SPACE)
_ROCK = Style(theme.METAL, background=theme.MOON)
BURST_FRAMES = 6  # few, since each sends the terminal as many bytes as a whole tick
BRIGHT_CELLS = 6  # how much of a trail, behind the head, is still bright
GAP_FROM = 4  # cells of this many pixels leave a gap between bodies that lie side by side
NOSES = {"up": "▲", "down": "▼", "left": "◄", "right": "►"}
_TONGUES = {"up": "\\/", "down": "/\\", "left": ">-", "right": "-<"}
_TONGUE_STYLE = Style(theme.FLAME)
_FOOD = {1: "y", 2: ".y yy", 3: "..y .yy yoy", 4: "...y .yyy yyoy yoyy"}


class DrawnSnake(NamedTuple):
    body: Sequence[Sequence[int]]  # head first
    heading: str
    colour: Colour
    number: int = 0  # the seat's number, counted from 1; 0 shows none
    mine: bool = False
    alive: bool = True
    trail: bool = False
    crowned: bool = False


class FieldPainter:
    def __init__(self, canvas: Canvas, cell: int) -> None:
        """`cell` is the side of a field cell in pixels. Only an even size can hold text."""
        self.canvas = canvas
        self.across = self.down = self._cell = cell
        self._as_text = canvas.look.monochrome and cell % 2 == 0

    def draw_floor(self) -> None:
        """Draw a chequered floor, which helps players to judge distances.

        It uses shading glyphs in one style. Changing colour for every cell would take many times
        the bytes, and curses would treat rows of plain spaces as having scrolled.
        """
        canvas, tile = self.canvas, self._cell * (1 + self._cell % 2)
        if canvas.look.shaded and not canvas.look.ascii_only:
            pattern = ("░" * tile + " " * tile) * canvas.width
            for y in range(canvas.height):
                start = 2 * y // tile % 2 * tile
                canvas.put(0, y, pattern[start : start + canvas.width], _FLOOR)

    def draw_warning(self, safe: Sequence[int]) -> None:
        """Mark what the walls will take next: all outside `safe` (left, top, width, height)."""
        self._draw_outside(safe, "/" if self.canvas.look.monochrome else "▒", _WARNING, theme.RIND)

    def draw_rock(self, field: Sequence[int]) -> None:
        """Fill in what the walls have already taken."""
        self._draw_outside(field, "▓" if self.canvas.look.monochrome else " ", _ROCK, theme.MOON)

    def _draw_outside(self, inner: Sequence[int], glyph: str, style: Style, ink: Colour) -> None:
        """Fill all outside `inner` with the glyph, and with `ink` where only half a row is."""
        canvas, (left, top, columns, rows) = self.canvas, inner
        x, across = self.across * left, self.across * columns
        y, down = self.down * top, self.down * rows
        if not x:
            return
        for row in range(canvas.height):
            if down and y // 2 <= row < (y + down + 1) // 2:
                canvas.put(0, row, glyph * x, style)
                canvas.put(x + across, row, glyph * (canvas.width - x - across), style)
            else:
                canvas.put(0, row, glyph * canvas.width, style)
        if y % 2:
            for edge in (y - 1, y + down):
                canvas.draw(x, edge, block(across, 1, ink))

    def draw_food(self, food: Sequence[Sequence[int]]) -> None:
        for x, y in food:
            if self._as_text and (self.canvas.look.ascii_only or self._cell == 2):
                self._put_text(x, y, f"({'●' * (self._cell - 2)})", GOLD)
            else:
                self.canvas.draw(x * self._cell, y * self._cell, sprite(_FOOD[min(self._cell, 4)]))

    def draw_snake(self, snake: DrawnSnake) -> None:
        if self._as_text:
            self._draw_text_snake(snake)
            return
        cell, body = self._cell, snake.body
        for index, (x, y) in enumerate(body):
            joins = [(a - x, b - y) for a, b in body[max(index - 1, 0) : index + 2]]
            faded = index >= BRIGHT_CELLS if snake.trail else index > 1 and (x + y) % 2
            colour = SHADES[snake.colour] if faded or not snake.alive else snake.colour
            piece = _piece(cell, colour, (1, 0) in joins, (0, 1) in joins)
            self.canvas.draw(x * cell, y * cell, piece)
        if snake.alive and cell > 1:
            self._draw_head(snake)

    def draw_tongue(self, snake: DrawnSnake) -> None:
        """Draw the tongue of a head too small to include one. Call it first, to hide nothing."""
        if self._cell == 2 and not self._as_text:
            (x, y), (step_x, step_y) = snake.body[0], STEPS[snake.heading]
            self.canvas.put(2 * (x + step_x), y + step_y, _TONGUES[snake.heading], _TONGUE_STYLE)

    def _draw_head(self, snake: DrawnSnake) -> None:
        """Draw the eyes, and the seat's number on the neck."""
        canvas, cell, (x, y) = self.canvas, self._cell, snake.body[0]
        skin = Style(INK, background=snake.colour)
        side = cell - 1 if cell >= GAP_FROM else cell
        if cell == 2:
            canvas.put(2 * x, y, "••", skin)
        else:
            canvas.draw(x * cell - 1, y * cell - 1, _head(side, snake.colour, snake.heading))
        if snake.number and len(snake.body) > 1:
            x, y = snake.body[1]
            canvas.put(cell * x, (cell * y + 1) // 2, str(snake.number).center(side), skin)
        if snake.crowned:
            self._draw_crown(snake)

    def _draw_crown(self, snake: DrawnSnake) -> None:
        """Draw the crown low on the head, so that it hides nothing that the snake could hit."""
        cell, (x, y) = self._cell, snake.body[0]
        if cell > 2 and not self._as_text:
            across = 3 if cell < GAP_FROM else 5
            draw_crown(self.canvas, x * cell + (cell - 1) // 2, y * cell + 1, across)
        else:  # it takes the place of an eye, or goes on the neck of a head that is all text
            x, y = snake.body[:2][-1] if self._as_text else (x, y)
            self.canvas.put(x * cell, y * cell // 2, CROWN_MARK, GOLD.inverse())

    def _draw_text_snake(self, snake: DrawnSnake) -> None:
        """Draw a snake without colour. The player's own is the solid one."""
        skin = "░" if not snake.alive else "█" if snake.mine else "▒"
        for x, y in snake.body:
            self._put_text(x, y, skin * self._cell, Style(snake.colour))
        if snake.alive:
            marks = [str(snake.number or " "), NOSES[snake.heading]]
            head = "".join(marks[::-1] if snake.heading == "left" else marks).center(self._cell)
            x, y = snake.body[0]
            self._put_text(x, y, head, Style(snake.colour, True).inverse())
            if snake.crowned:
                self._draw_crown(snake)

    def _put_text(self, x: int, y: int, text: str, style: Style) -> None:
        rows = self._cell // 2
        self.canvas.lines(x * self._cell, y * rows, [text] * rows, style)

    def draw_crash(self, snake: DrawnSnake, at: Sequence[int], progress: float) -> None:
        """Draw a burst, as the snake vanishes from its head back. A trail stays, and kills."""
        progress = int(progress * BURST_FRAMES) / BURST_FRAMES
        if not snake.trail:
            left = snake.body[round(len(snake.body) * min(progress * 1.5, 1)) :]
            self.draw_snake(snake._replace(body=left))
        x, y = (at[0] + 0.5) * self.across, (at[1] + 0.5) * self.down
        draw_burst(self.canvas, x, y, 2 * self.down, progress, [snake.colour])

    def draw_tag(self, snake: DrawnSnake, text: str) -> None:
        """Label a snake's head, clear of the way that it is going."""
        x, y = snake.body[0]
        tag, left, row = f" {text} ", self.across * x, self.down * y // 2
        if snake.heading in ("up", "down"):
            left += self.across + 1
            if left + width(tag) > self.canvas.width:
                left -= self.across + 2 + width(tag)
        else:
            left = min(left - width(tag) // 2, self.canvas.width - width(tag))
            row = row - 1 if row else (self.down + 1) // 2
        self.canvas.put(max(left, 0), row, tag, Style(snake.colour, True).inverse())


def draw_walls(canvas: Canvas, pixels: int) -> Canvas:
    """Draw walls round a field that is `pixels` high, and return the field's canvas."""
    if canvas.look.monochrome or not canvas.look.shaded:
        return canvas.box(Style(theme.METAL))
    for y in (1, pixels + 2):
        canvas.draw(0, y, block(canvas.width, 1, theme.MOON))
    for x in (0, canvas.width - 1):
        canvas.draw(x, 1, block(1, pixels + 2, theme.MOON))
    return canvas.inset(1, 1)


@lru_cache(512)
def _piece(cell: int, colour: Colour, joins_right: bool, joins_down: bool) -> Sprite:
    """Make one cell of a body, which touches only the cells that it is joined to."""
    if cell < GAP_FROM:
        return block(cell, cell, colour)

    def pixel(x: int, y: int) -> Pixel:
        right, below = x == cell - 1, y == cell - 1
        gap = (right and (below or not joins_right)) or (below and not joins_down)
        return theme.SPACE if gap else colour

    return sprite_from_function(cell, cell, pixel)


@lru_cache(128)
def _head(side: int, colour: Colour, heading: str) -> Sprite:
    """Make a head, with an extra pixel all round for the cheeks and the tongue."""
    step_x, step_y = STEPS[heading]
    half = (side + 1) / 2

    def pixel(x: int, y: int) -> Pixel:
        ahead = (x - half) * step_x + (y - half) * step_y
        aside = abs((x - half) * step_y + (y - half) * step_x)
        if ahead == half:
            return theme.FLAME if aside < 1 else None
        if aside == half or ahead == -half:
            return colour if aside == half and -half < ahead < half - 1 else None
        return theme.WHITE if aside == half - 1 and 0 <= ahead < 1 else colour

    return sprite_from_function(side + 2, side + 2, pixel)


def draw_cover(canvas: Canvas, progress: float) -> None:
    cell = max(min(canvas.width // 14, 2 * canvas.height // 6), 2)
    if canvas.look.monochrome or not canvas.narrow:
        cell -= cell % 2
    field = FieldPainter(canvas.middle(14 * cell, 3 * cell), cell)
    field.draw_floor()
    field.draw_food([(7, 1), (12, 4)])
    routes = [(PLAYERS[0], -1, 4, "rrruuluurrrrd"), (theme.ROBOT, 14, 0, "lllddldddllllu")]
    for colour, x, y, moves in routes:
        body, heading = [(x, y)], "right"
        for move in moves[: round(len(moves) * progress)]:
            heading = next(way for way in STEPS if way[0] == move)
            body.insert(0, (body[0][0] + STEPS[heading][0], body[0][1] + STEPS[heading][1]))
        field.draw_snake(DrawnSnake(body, heading, colour, mine=colour == PLAYERS[0]))

"""Draws Bingo's latest balls, and the grid of all ninety numbers."""

import math
from functools import lru_cache

from dy73.games.bingo.types import BALLS
from dy73_client.ui.games.bingo.words import NICKNAMES
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_moon, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, rotated, sprite_from_function
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, PLAYERS, RULED, Colour, Style

GRID_COLUMNS, GRID_ROWS = 30, 9  # for ten numbers to a row
FLAT_GRID_ROWS = 6  # for fifteen
TILE_COLUMNS = 4
CAPTIONED_COLUMNS = 39  # for a ball with the longest nickname beside it
LARGE_BALL_COLUMNS = 58  # the same, for the large ball
_COLOURS = (PLAYERS[3], PLAYERS[4], theme.ROBOT, PLAYERS[1], PLAYERS[2])
_ASCII_BALL = (
    "    .-----.    ", "  .'       '.  ", " /           \\ ", "|             |",
    " \\           / ", "  '.       .'  ", "    '-----'    ",
)  # fmt: skip


def _colour(number: int) -> Colour:
    """Each run of eighteen numbers has its own colour, as in a Bingo hall."""
    return _COLOURS[(number - 1) * len(_COLOURS) // BALLS]


@lru_cache(128)
def _ball(size: int, number: int) -> Sprite:
    """Make a ball. The smallest size has no digits, since its number is drawn as text."""
    shell = _colour(number)
    digits = lettering(str(number), theme.INK).scaled(max(size // 14, 1))

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if (far := math.hypot(across, down)) > 1:
            return None
        if far > 0.72:
            return theme.SHADES[shell] if across + down > 0.5 else shell
        inked = digits.at(x - (size - digits.width) // 2, y - (size - digits.height) // 2)
        return inked if size > 6 and inked else theme.WHITE

    return sprite_from_function(size, size, pixel)


def _roll_in(canvas: Canvas, x: int, y: int, size: int, number: int, progress: float) -> None:
    """Draw a ball rolling in from the left edge, to stop with its centre at (x, y)."""
    behind = (x + size // 2) * (1 - eased(progress))
    if canvas.look.ascii_only and size < 28:
        left, top = round(x - behind) - size // 2, y // 2 - 3
        outline = _ASCII_BALL if size >= 15 else [row[:6] + row[8:] for row in _ASCII_BALL]
        canvas.lines(left, top, outline, Style(_colour(number), True, theme.SPACE))
        middle = left + len(outline[0]) // 2
        canvas.put(middle - 3, top + 3, str(number).center(7), GOLD.on(theme.SPACE))
        return
    degrees = round(-behind / (math.pi * size) * 360 / 20) * 20
    canvas.draw_centred(x - behind, y, rotated(_ball(size, number), degrees))


def draw_balls(canvas: Canvas, drawn: list[int], progress: float) -> None:
    """Draw the latest balls. The newest is still rolling in until `progress` is 1."""
    if canvas.width < CAPTIONED_COLUMNS:
        _draw_ball_over_list(canvas, drawn, progress)
        return
    size = 15 if canvas.height < 16 or canvas.width < LARGE_BALL_COLUMNS else 29
    ground = 2 * canvas.height - 3
    draw_moon(canvas, 2)
    if not drawn:
        canvas.centre(canvas.height // 2 - 1, "No ball has been drawn yet.", DIM)
        return
    small = 6 if size == 15 else 13
    for age, number in enumerate(drawn[-2::-1][: (canvas.width - size - 3) // (small + 1)]):
        x = size + 3 + round((age - 1 + eased(progress, 0.3)) * (small + 1))
        if canvas.look.ascii_only and small == 6:
            outline = [" .--. ", f"( {number:>2} )", " '--' "]
            canvas.lines(x, ground // 2 - 2, outline, Style(_colour(number), True, theme.SPACE))
            continue
        canvas.draw(x, ground - small + 1, _ball(small, number))
        if small == 6:
            canvas.put(x + 2, ground // 2 - 1, f"{number:>2}", Style(theme.INK, True, theme.WHITE))
    _roll_in(canvas, 1 + size // 2, ground - size // 2, size, drawn[-1], progress)
    if progress == 1:
        row = (ground - size) // 2 + (1 if size == 15 else 2)
        canvas.put(size + 4, row, f"Number {drawn[-1]} ", GOLD)
        canvas.put(size + 4, row + 1, NICKNAMES[drawn[-1]] + " ", BOLD)


def _draw_ball_over_list(canvas: Canvas, drawn: list[int], progress: float) -> None:
    """Draw the latest ball, with the numbers of those before it underneath."""
    sky, earlier = canvas.split_y(-1)
    draw_stars(sky)
    if not drawn:
        sky.middle(sky.width, 2).fill()
        sky.middle(7, 2).lines(0, 0, ["No ball", "  yet"], DIM)
        return
    size = 15 if canvas.width > 15 else 13
    _roll_in(sky, (sky.width - 1) // 2, sky.height - 1, size, drawn[-1], progress)
    most = (canvas.width - 1) // 4
    earlier = earlier.middle(4 * most, 1)
    for age, number in enumerate(drawn[-2::-1][:most]):
        earlier.put(4 * age, 0, f"{number:>2} ", Style(_colour(number), True).inverse())


def draw_numbers(canvas: Canvas, drawn: list[int]) -> None:
    rows = GRID_ROWS if canvas.height >= GRID_ROWS else FLAT_GRID_ROWS
    count = BALLS // rows  # on each row
    across, down = min(max(canvas.width // count, 3), 6), 2 if canvas.height >= 17 else 1
    tiled = across > TILE_COLUMNS and down > 1  # each number is then on its ball's colour
    columns = TILE_COLUMNS if tiled else 2
    board = canvas.middle((count - 1) * across + columns, (rows - 1) * down + 1)
    for number in range(1, BALLS + 1):
        row, column = divmod(number - 1, count)
        text, style = " ·", RULED
        if number in drawn:
            text, style = f"{number:>2}", Style(_colour(number), True)
            if number == drawn[-1]:
                text, style = f"►{text}◄" if tiled else text, GOLD.inverse()
            elif tiled:
                style = style.inverse()
        board.put(across * column, down * row, text.center(columns), style)


def draw_cover(canvas: Canvas, progress: float) -> None:
    draw_moon(canvas, max(canvas.height // 4, 3))
    gap = 1 if canvas.narrow else 2
    size = min(canvas.width // 3 - gap - 1, canvas.height + 4) | 1
    ground = 2 * canvas.height - max(canvas.height // 3, 4)
    for slot, number in enumerate((7, 22, 88)):
        x = canvas.width // 2 + (slot - 1) * (size + gap)
        _roll_in(canvas, x, ground - size // 2, size, number, min(progress * (1 + slot / 3), 1))

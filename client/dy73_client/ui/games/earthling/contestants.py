"""The players, each behind a desk that shows their name and score."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.crown import draw_crown
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite, sprite_from_function
from dy73_client.ui.kit.theme import BOLD, GOLD, Colour, Style

Pose = Literal["still", "thinking", "ready", "voting", "cheering", "away"]
DESK_ROWS, FIGURE_ROWS = 2, 4
FEWEST_ROWS = 5  # with these, only heads show above the desks
FEWEST_COLUMNS, DESK_COLUMNS = 6, 16  # for each player, at a zoom of 1
ROWS_A_ZOOM = 18  # of the whole board

_BARE = "......... ........."
_HATS = (
    "....w.... ..xxxxx..", "...sss... ..sssss..", "...ooo... .ooooooo.", "...fff... ..ffffff.",
    "..w...w.. ..wwwww..", ".....gg.. ....g....", "...bbb... .bbbbbbb.", "..bb.bb.. ....b....",
    "...www... ...www...", "....f.... ...fyf...", "..ooo.... ..ooooo..", "..x...x.. ..xxxxx..",
)  # fmt: skip
# Two frames of each pose, from the forehead down.
_FIGURES: dict[Pose, tuple[str, str]] = {
    "still": ("..XXXXX.. ..XkXkX.. ..XXXXX.. ...XXX... ..xxxxx.. .XxxxxxX.",) * 2,
    "thinking": (
        "..XXXXX.. ..XXXXX.. ..XkXkX.f ...XXX.y. ..xxxxxX. .Xxxxxx..",
        "..XXXXX.. ..XXXXX.. ..XkXkXf. ...XXX.y. ..xxxxxX. .Xxxxxx..",
    ),
    "ready": ("..XXXXX.. ..XkXkX.. ..XXXXX.. ...XXX... .XwwwwwX. ..wwwww..",) * 2,
    "voting": ("..XXXXXyy ..XkXkXyy ..XXXXXX. ...XXX.x. ..xxxxxx. .Xxxxxx..",) * 2,
    "cheering": (
        "X.XXXXX.X x.XkXkX.x x.XXXXX.x .xXwwwXx. ..xxxxx.. ..xxxxx..",
        "..XXXXX.. X.XkXkX.X x.XXXXX.x .xXwwwXx. ..xxxxx.. ..xxxxx..",
    ),
    "away": ("......... ......... ...ddd... ..ddddd.. ..ddddd.. ..ddddd..",) * 2,
}
_ASCII_FIGURES: dict[Pose, tuple[str, str]] = {
    "still": ("(..)", "/||\\"), "thinking": ("(..)?", "/||\\ "), "ready": ("(^^)", "[__]"),
    "voting": ("(^^)*", "/||/ "), "cheering": ("\\(^^)/", "||"), "away": ("", "[  ]"),
}  # fmt: skip
_MARKS: dict[Pose, str] = {"thinking": "…", "ready": "√", "voting": "★"}


class Contestant(NamedTuple):
    name: Callable[[int], str]  # shortened to so many columns
    colour: Colour
    pose: Pose
    score: int
    gain: int = 0  # points won in this round, and not yet added to the score
    crowned: bool = False


def rows_for(board: Canvas, count: int) -> int:
    """Return how many of the board's rows the players would like."""
    tiers = _tiers(board, count)
    columns = board.width // math.ceil(count / tiers)
    zoom = max(min(columns // FEWEST_COLUMNS, board.height // tiers // ROWS_A_ZOOM), 1)
    crowded = tiers > 1 and board.height < tiers * ROWS_A_ZOOM
    return tiers * (FEWEST_ROWS if crowded else DESK_ROWS + FIGURE_ROWS * zoom)


def fewest_rows_for(board: Canvas, count: int) -> int:
    return _tiers(board, count) * FEWEST_ROWS


def _tiers(canvas: Canvas, count: int) -> int:
    return math.ceil(count / max(canvas.width // FEWEST_COLUMNS, 1))


def draw_contestants(canvas: Canvas, contestants: Sequence[Contestant], frame: int = 0) -> None:
    """Draw everyone side by side, in two tiers if one would be too tight."""
    tiers = _tiers(canvas, len(contestants))
    across = math.ceil(len(contestants) / tiers)
    columns, rows = canvas.width // across, canvas.height // tiers
    for tier in range(tiers):
        seats = range(tier * across, min((tier + 1) * across, len(contestants)))
        strip = canvas.part(0, tier * rows, canvas.width, rows)
        strip.split_y(-DESK_ROWS)[1].fill(theme.GROUND)
        strip = strip.middle(columns * len(seats) - 1, rows)
        for number, seat in enumerate(seats):
            place = strip.part(number * columns, 0, columns - 1, rows)
            _draw_contestant(place, contestants[seat], _HATS[seat % len(_HATS)], frame + seat)


def _draw_contestant(place: Canvas, who: Contestant, hat: str, frame: int) -> None:
    above, desk = place.split_y(-DESK_ROWS)
    zoom = max(above.height // FIGURE_ROWS, 1)
    if place.look.ascii_only:
        for y, line in enumerate(_ASCII_FIGURES[who.pose], above.height - 2):
            above.put((above.width - len(line)) // 2, y, line, Style(who.colour))
        if who.crowned and who.pose != "away":
            draw_crown(above, (above.width - 1) // 2, 2 * (above.height - 2), 3)
    else:
        figure = _figure(_BARE if who.crowned else hat, who.pose, frame % 2, who.colour)
        figure = figure.scaled(zoom)
        if who.pose == "cheering" and place.look.shaded:
            light = theme.MOON if who.crowned else theme.CHEESE  # gold would hide the crown
            beam = _spotlight(figure.width + 6 * zoom, 2 * above.height, light)
            above.draw((above.width - beam.width) // 2, 0, beam)
        top = max(2 * above.height - figure.height, 0)
        above.draw((above.width - figure.width) // 2, top, figure)
        if who.crowned and who.pose != "away":
            draw_crown(above, (above.width - 1) // 2, top + 2 * zoom + 1, 5 * zoom + zoom // 2)
    _draw_desk(desk.middle(DESK_COLUMNS * zoom, DESK_ROWS), who)


@lru_cache(256)
def _figure(hat: str, pose: Pose, frame: int, colour: Colour) -> Sprite:
    return sprite(f"{_BARE if pose == 'away' else hat} {_FIGURES[pose][frame]}", colour)


@lru_cache(8)
def _spotlight(across: int, down: int, light: Colour) -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        return light if abs(2 * x + 1 - across) <= across - (down - 1 - y) else None

    return sprite_from_function(across, down, pixel)


def _draw_desk(desk: Canvas, who: Contestant) -> None:
    """The name lights up when its player has chosen, has voted for this answer, or wrote it."""
    style = Style(who.colour, bold=True)
    desk.fill(theme.PANEL)
    if who.pose in ("ready", "voting", "cheering"):
        style = style.inverse()
        desk.put(0, 0, " " * desk.width, style)
    desk.centre(0, who.name(desk.width), style)
    note = f"+{who.gain}" if who.gain else _MARKS.get(who.pose, "")
    gap = " " if note and desk.width > len(f"{who.score}{note}") else ""
    desk.centre_spans(1, [(f"{who.score}{gap}", BOLD), (note, GOLD)])


def draw_lamps(line: Canvas, contestants: Sequence[Contestant]) -> int:
    """Show in one row who has chosen, and return the column after it."""
    lamps = [("●" if who.pose == "ready" else "○", Style(who.colour)) for who in contestants]
    return line.spans(0, 0, lamps)

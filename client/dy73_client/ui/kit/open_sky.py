"""Reads a finished picture, to find a name on it and an empty place for something small."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from dy73_client.ui.kit.canvas import Area, Canvas
from dy73_client.ui.kit.text import cells, shorten, width
from dy73_client.ui.kit.theme import INK, QUIET, SHADOW, Colour, Style, Tone, tone

NAME_START = 2  # the cells of a name that are left, however much it has been shortened
ROW_DISTANCE = 2  # a cell is twice as tall as it is wide
PIECE_GAP = 1  # the dim rows that may lie within a picture, or between it and its name
_PIXELS = " ▀▄█"
_FAINT_PIXELS = "▒·:'."  # as monochrome pictures draw their scenery


def find_name(canvas: Canvas, name: str, colour: Colour) -> Area | None:
    """Return where the name is written, in its owner's colour or in ink on a pedestal.

    If it is in several places, choose the one under the tallest picture, and the header last.
    """
    ascii_only = canvas.look.ascii_only
    start = "".join(cells(name, ascii_only)[:NAME_START])
    lengths = range(min(NAME_START + 1, width(name)), width(name) + 1)
    forms = tuple("".join(cells(shorten(name, columns), ascii_only)) for columns in lengths)
    found = []
    for area, text, style in _bold_text(canvas):
        if colour in (style.colour, style.background):
            is_name = start in text or text.strip() == "You"
        else:
            is_name = style.colour == INK and text.strip().endswith(forms)
        if is_name and not any(map(area.overlaps, canvas.metadata.kept_clear)):
            found.append(area)
    return max(found, key=lambda area: (with_piece(canvas, area).rows, area.y > 0), default=None)


def _bold_text(canvas: Canvas) -> Iterator[tuple[Area, str, Style]]:
    """Yield each run of bold cells that have the same style."""
    for y in range(canvas.height):
        x = 0
        for style, run in groupby(canvas.styles[y]):
            columns = len(list(run))
            if style.bold:
                yield Area(x, y, columns, 1), "".join(canvas.cells[y][x : x + columns]), style
            x += columns


def with_piece(canvas: Canvas, name: Area) -> Area:
    """Return the area of a name together with any picture that stands on it, such as a cup."""
    top = name.y
    for y in reversed(range(1, name.y)):
        glyph, style = canvas.cells[y][name.middle], canvas.styles[y][name.middle]
        is_picture = glyph in _PIXELS and not _is_scenery(glyph, style)
        if is_picture:
            top = y
        elif glyph not in _PIXELS or top - y > PIECE_GAP:
            break
    return Area(name.x, top, name.columns, name.bottom - top)


def is_open(canvas: Canvas, area: Area) -> bool:
    """Return whether the area is on the canvas, and holds only sky and dim scenery."""
    on_canvas = area.x >= 0 and area.right <= canvas.width and 0 <= area.y < area.bottom
    if not on_canvas or area.bottom > canvas.height:
        return False
    return not any(map(area.overlaps, canvas.metadata.kept_clear)) and all(
        _is_scenery(canvas.cells[y][x], canvas.styles[y][x])
        for y in range(area.y, area.bottom)
        for x in range(area.x, area.right)
    )


def nearest_opening(canvas: Canvas, columns: int, rows: int, near: Area) -> Area | None:
    """Return the open area of this size that is nearest to `near`, or None if there is none."""
    scenery = [_scenery_in_row(canvas, y) for y in range(canvas.height)]
    openings = []
    for y in range(0 if rows == 1 else 1, canvas.height - rows + 1):  # the header has one row
        start = 0
        for is_empty, run in groupby(map(all, zip(*scenery[y : y + rows], strict=True))):
            end = start + len(list(run))
            if is_empty and end - start >= columns:
                x = min(max(near.middle - columns // 2, start), end - columns)
                openings.append(Area(x, y, columns, rows))
            start = end
    return min(openings, key=lambda area: (distance(area, near), area.y), default=None)


def distance(one: Area, other: Area) -> float:
    """Return how far apart two areas look. Being straight above or below counts as nearer."""
    across = max(one.x - other.right, other.x - one.right, 0)
    down = max(one.y - other.bottom, other.y - one.bottom, 0)
    return across + ROW_DISTANCE * down + abs(one.middle - other.middle) / 2


def _scenery_in_row(canvas: Canvas, y: int) -> tuple[bool, ...]:
    row = list(map(_is_scenery, canvas.cells[y], canvas.styles[y]))
    for area in canvas.metadata.kept_clear:
        if area.y <= y < area.bottom:
            row[area.x : area.right] = [False] * area.columns
    return tuple(row)


@lru_cache(4096)
def _is_scenery(glyph: str, style: Style) -> bool:
    if style.background is not None and tone(style.background) == Tone.SOLID:
        return False
    if style.background == SHADOW or (style.colour == SHADOW and glyph in "▀▄"):
        return False  # a die that has been dimmed must still be readable
    if glyph == " ":
        return True
    faint = tone(style.colour) != Tone.SOLID or (style.colour == QUIET and glyph in _FAINT_PIXELS)
    return faint and not glyph.isalnum()

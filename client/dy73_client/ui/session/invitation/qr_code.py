"""Draws a QR code that a phone's camera can read off the screen.

The code is a square of modules, each dark or light. At zoom 1, a module is one pixel.
"""

from functools import lru_cache
from itertools import groupby

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.frame import Size
from dy73_client.ui.kit.sprite import pixel_cell
from dy73_client.ui.kit.theme import INK, PLAIN, WHITE, Look, Span

QUIET_ZONE = 4  # the light modules that the standard requires on every side
MAX_LINK = 500  # characters. The code for a longer link would be too fine for any screen


@lru_cache(4)
def _modules(link: str) -> list[list[bool]]:
    """Return whether each module is dark, with the quiet zone."""
    import segno  # imported here, so that it does not delay the first screen

    # The least error correction gives the fewest modules, and a screen has no scratches.
    code = segno.make_qr(link, error="L")
    return [[bool(dark) for dark in row] for row in code.matrix_iter(border=QUIET_ZONE)]


def qr_code_size(link: str, look: Look, columns: int, rows: int) -> Size | None:
    """Return the columns and rows of the largest drawing that fits, or None if none does."""
    if len(link) > MAX_LINK:
        return None
    side = len(_modules(link))
    zoom = min(columns, 2 * rows) // side
    if look.ascii_only:  # there are no half blocks, so a module must be whole cells
        zoom -= zoom % 2
    return (side * zoom, (side * zoom + 1) // 2) if zoom > 0 else None


def draw_qr_code(canvas: Canvas, link: str, inverted: bool = False) -> None:
    """Fill a canvas whose size came from `qr_code_size`."""
    for y, spans in enumerate(_cells(link, canvas.width, canvas.look, inverted)):
        canvas.spans(0, y, spans)


@lru_cache(4)
def _cells(link: str, columns: int, look: Look, inverted: bool) -> list[list[Span]]:
    modules = _modules(link)
    zoom = columns // len(modules)
    pixels = [
        [WHITE if dark == inverted else INK for dark in row for _ in range(zoom)]
        for row in modules
        for _ in range(zoom)
    ]
    if len(pixels) % 2:  # the quiet zone takes the rest of the last row of cells
        pixels.append(pixels[-1])
    rows = []
    for upper, lower in zip(pixels[::2], pixels[1::2], strict=True):
        spans = []
        for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
            # A coloured space fills its cell in every look, even where lines are widely spaced.
            glyph, style = (" ", PLAIN.on(top)) if top == bottom else pixel_cell(top, bottom, look)
            spans.append((glyph * len(list(run)), style))
        rows.append(spans)
    return rows

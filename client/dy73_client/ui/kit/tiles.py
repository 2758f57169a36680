"""A row of choices in the picture itself, each large enough for a finger."""

from collections.abc import Sequence
from typing import NamedTuple

from dy73_client.ui.kit.canvas import Canvas, ClickHandler
from dy73_client.ui.kit.theme import BOLD, CHOSEN, DUST, PLAIN, RULED, SELECTED


class Tile(NamedTuple):
    label: str
    handler: ClickHandler | None  # None if the choice is not allowed, which leaves its place empty
    note: str = ""  # under the label, if there is a row for it
    chosen: bool = False


def tile_columns(strip: Canvas, count: int) -> int:
    """Return the width of each of this many tiles."""
    return (strip.width + 1) // count - 1


def draw_tiles(strip: Canvas, tiles: Sequence[Tile]) -> None:
    """Fill the strip with tiles, side by side."""
    columns = tile_columns(strip, len(tiles))
    strip = strip.middle((columns + 1) * len(tiles) - 1, strip.height)
    # Two lines cannot be centred on three rows, so the first is a margin that still takes a tap.
    margin = 1 if strip.height == 3 and any(tile.note for tile in tiles) else 0
    for index, tile in enumerate(tiles):
        area = strip.part(index * (columns + 1), 0, columns, strip.height)
        _draw_tile(area.split_y(margin)[1], tile)
        if tile.handler:
            area.on_click(tile.handler)


def _draw_tile(canvas: Canvas, tile: Tile) -> None:
    has_note = bool(tile.note) and canvas.height > 1
    y = (canvas.height - (2 if has_note else 1)) // 2
    if not tile.handler:
        canvas.centre(y, "--", RULED)
        return
    canvas.fill(CHOSEN if tile.chosen else DUST)
    if tile.chosen:
        canvas.centre(y, f"▸{tile.label}", SELECTED)
        canvas.point(canvas.width // 2, y)
    else:
        canvas.centre(y, tile.label, BOLD)
    if has_note:
        canvas.centre(y + 1, tile.note, PLAIN)

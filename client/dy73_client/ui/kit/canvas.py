"""The surface that screens draw text and pixels on. It clips whatever does not fit.

A cell is two pixels, one above the other. So x is the same for both, and a pixel's y is doubled.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.sprite import CellRun, Pixel, Sprite, block, pixel_cell
from dy73_client.ui.kit.text import cells, line_width, shorten, width, wrap
from dy73_client.ui.kit.theme import PANEL, PLAIN, RULED, SPACE, Colour, Look, Span, Style

ClickHandler = Callable[[], str | None]  # returns the key to press, if any
WIDE_COLUMNS = 80  # a window with fewer gets the narrow layouts
_with_background = cache(Style.on)


class Area(NamedTuple):
    """A rectangle of cells, measured from the window's corner."""

    x: int
    y: int
    columns: int
    rows: int

    @property
    def right(self) -> int:
        return self.x + self.columns

    @property
    def bottom(self) -> int:
        return self.y + self.rows

    @property
    def middle(self) -> int:
        return self.x + self.columns // 2

    def overlaps(self, other: "Area") -> bool:
        across = max(self.x, other.x) < min(self.right, other.right)
        return across and max(self.y, other.y) < min(self.bottom, other.bottom)


class TextField(NamedTuple):
    """The line that the player is typing. A browser shows it in an input of its own."""

    text: str
    label: str
    area: tuple[int, int, int, int]  # the column, the row, and how many of each
    prose: bool  # whether a phone may correct its spelling, which would spoil a name or a roll


@dataclass
class FrameMetadata:
    """What a frame holds besides its cells."""

    title: str = ""
    your_turn: bool = False  # a phone vibrates as this turns true, and its big button is yellow
    notice: str = ""  # what is shown over the screen, which a screen reader says at once
    text_field: TextField | None = None
    cursor: tuple[int, int] | None = None
    targets: list[tuple[range, range, ClickHandler]] = field(default_factory=list)  # in pixels
    kept_clear: list[Area] = field(default_factory=list)  # what an overlay must not cover
    overlays: list[Callable[["Canvas"], None]] = field(default_factory=list)  # yet to be drawn

    def forget_controls(self) -> None:
        """Forget what a screen takes, because another is about to be drawn over it."""
        self.targets.clear()
        self.text_field = None

    def key_at(
        self, x: int, y: int, lower_half: bool = True, by_finger: bool = False
    ) -> str | None:
        """Run the topmost click handler at this cell, and return its key.

        A finger easily misses a single row. So such a target may select, but presses no key.
        """
        for across, down, handler in reversed(self.targets):
            if x in across and 2 * y + lower_half in down:
                key = handler()
                return None if by_finger and len(down) <= 2 else key
        return None


class Canvas:
    def __init__(
        self, columns: int, rows: int, look: Look | None = None, clock: AnimationClock | None = None
    ) -> None:
        self.width = columns
        self.height = rows
        self.narrow = columns < WIDE_COLUMNS  # of the whole window, in every part of it too
        self.look = look or Look()
        self.clock = clock or AnimationClock()
        self.metadata = FrameMetadata()
        self.cells = [[" "] * columns for _ in range(rows)]
        self.styles = [[_with_background(PLAIN, SPACE)] * columns for _ in range(rows)]
        self.origin = (0, 0)  # in `cells`
        self.zoom = 1  # multiplies the size and position of sprites
        blank: list[tuple[Pixel, Pixel]] = [(SPACE, SPACE)]
        self._pixels = [blank * columns for _ in range(rows)]

    def part(self, x: int, y: int, columns: int, rows: int) -> "Canvas":
        """Return a view of a rectangle of this canvas, with its own origin and clipping."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        part = object.__new__(Canvas)
        part.__dict__.update(self.__dict__)
        part.origin, part.zoom = (self.origin[0] + x, self.origin[1] + y), 1
        part.width = max(min(columns, self.width - x), 0)
        part.height = max(min(rows, self.height - y), 0)
        return part

    def drop_last_row(self) -> None:
        self.height -= 1
        del self.cells[-1], self.styles[-1], self._pixels[-1]

    def middle(self, columns: int, rows: int) -> "Canvas":
        return self.part((self.width - columns) // 2, (self.height - rows) // 2, columns, rows)

    def row(self, y: int) -> "Canvas":
        """Return one line. A negative `y` counts from the bottom."""
        return self.part(0, y if y >= 0 else self.height + y, self.width, 1)

    def inset(self, columns: int, rows: int = 0) -> "Canvas":
        return self.part(columns, rows, self.width - 2 * columns, self.height - 2 * rows)

    def split_x(self, x: int, gap: int = 0) -> tuple["Canvas", "Canvas"]:
        """Split into left and right. A negative `x` is the width of the right part."""
        x = x if x >= 0 else self.width + x - gap
        return self.part(0, 0, x, self.height), self.part(x + gap, 0, self.width, self.height)

    def split_y(self, y: int, gap: int = 0) -> tuple["Canvas", "Canvas"]:
        """Split into top and bottom. A negative `y` is the height of the bottom part."""
        y = y if y >= 0 else self.height + y - gap
        return self.part(0, 0, self.width, y), self.part(0, y + gap, self.width, self.height)

    def stage(self, across: int, down: int) -> "Canvas":
        """Return a centred part for a picture of this many pixels, at the largest zoom."""
        zoom = max(min(self.width // across, 2 * self.height // down), 1)
        stage = self.middle(across * zoom, (down * zoom + 1) // 2)
        stage.zoom = zoom
        return stage

    def put(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Draw text, and return the column after it."""
        new = cells(text, self.look.ascii_only)
        after = x + len(new)
        start, end = max(x, 0), min(after, self.width)
        if not 0 <= y < self.height or start >= end:
            return after
        shown = new[start - x : end - x]
        shown[0] = shown[0] or " "  # half of a wide character is a space
        if end < after and not new[end - x]:
            shown[-1] = " "
        left, top = self.origin[0] + start, self.origin[1] + y
        pixels, count = self._pixels[top], len(shown)
        if style.background is None:
            styles = [_with_background(style, behind) for _, behind in pixels[left : left + count]]
        else:
            styles = [style] * count
            pixels[left : left + count] = [(style.background, style.background)] * count
        self._write(left, top, shown, styles)
        return after

    def _write(self, x: int, y: int, glyphs: list[str], styles: list[Style]) -> None:
        row, end = self.cells[y], x + len(glyphs)
        if not row[x]:
            row[x - 1] = " "
        if end < len(row) and not row[end]:
            row[end] = " "
        row[x:end] = glyphs
        self.styles[y][x:end] = styles

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, style in spans:
            x = self.put(x, y, text, style)
        return x

    def centre(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.centre_spans(y, [(shorten(text, self.width), style)])

    def centre_spans(self, y: int, spans: list[Span]) -> None:
        self.spans(max((self.width - line_width(spans)) // 2, 0), y, spans)

    def right(self, end: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Draw text that ends just before column `end`, and return its first column."""
        self.put(start := end - width(text), y, text, style)
        return start

    def lines(self, x: int, y: int, lines: Iterable[str], style: Style = PLAIN) -> int:
        """Draw lines of text, and return the row after the last."""
        for line in lines:
            self.put(x, y, line, style)
            y += 1
        return y

    def paragraph(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        return self.lines(x, y, wrap(text, self.width - x), style)

    def fill(self, colour: Colour = SPACE) -> None:
        if not self.width:
            return
        left, top = self.origin
        for y in range(top, top + self.height):
            self._pixels[y][left : left + self.width] = [(colour, colour)] * self.width
            self._write(left, y, [" "] * self.width, [_with_background(PLAIN, colour)] * self.width)

    def box(self, style: Style = RULED) -> "Canvas":
        """Draw a border, and return the inside."""
        line = "─" * (self.width - 2)
        self.put(0, 0, f"┌{line}┐", style)
        for x in (0, self.width - 1):
            self.lines(x, 1, "│" * (self.height - 2), style)
        self.put(0, self.height - 1, f"└{line}┘", style)
        return self.inset(1, 1)

    def panel(self, title: str = "") -> "Canvas":
        """Draw a grey panel, or a border if there are no greys, and return the inside."""
        self.fill(PANEL)
        if not self.look.shaded:
            self.box()
        if title:
            self.put(1, 0, f" {shorten(title, self.width - 4)} ", PLAIN.strong())
        return self.inset(2, 1)

    def draw(self, x: float, y: float, sprite: Sprite) -> None:
        """Draw a sprite with its top left corner at this pixel."""
        left, (top, odd) = round(x * self.zoom), divmod(round(y * self.zoom), 2)
        for run in sprite.scaled(self.zoom).runs(bool(odd), self.look):
            if 0 <= top + run.y < self.height:
                self._draw_run(left + run.x, top + run.y, run)

    def draw_centred(self, x: float, y: float, sprite: Sprite) -> None:
        self.draw(x - sprite.width // 2, y - sprite.height // 2, sprite)

    def dot(self, x: float, y: float, colour: Colour) -> None:
        self.draw(x, y, block(1, 1, colour))

    def _draw_run(self, x: int, y: int, run: CellRun) -> None:
        seen = slice(max(-x, 0), max(self.width - x, 0))
        if not (pairs := run.pairs[seen]):
            return
        x, y = self.origin[0] + max(x, 0), self.origin[1] + y
        pixels, here = self._pixels[y], slice(x, x + len(pairs))
        glyphs, styles = run.glyphs[seen], run.styles[seen]
        if not glyphs:
            pairs = [
                (old[0], new[1]) if new[0] is None else (new[0], old[1])
                for new, old in zip(pairs, pixels[here], strict=True)
            ]
            blended = [pixel_cell(top, bottom, self.look) for top, bottom in pairs]
            glyphs, styles = [glyph for glyph, _ in blended], [style for _, style in blended]
        pixels[here] = pairs
        self._write(x, y, glyphs, styles)

    def point(self, x: int, y: int) -> None:
        """Put the terminal's hidden cursor here, for a screen reader to follow."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.metadata.cursor = (self.origin[0] + x, self.origin[1] + y)

    def on_click(self, handler: ClickHandler, pixels_down: int = 0) -> None:
        """Make this area a target, moved down if its picture starts halfway down a row."""
        x, y = self.origin[0], 2 * self.origin[1] + pixels_down
        across, down = range(x, x + self.width), range(y, y + 2 * self.height)
        self.metadata.targets.append((across, down, handler))

    def keep_clear(self) -> None:
        """Keep overlays off this area. They avoid words and bright pictures without being told."""
        self.metadata.kept_clear.append(Area(*self.origin, self.width, self.height))

    def draw_last(self, overlay: Callable[["Canvas"], None]) -> None:
        """Have `overlay` called with the whole screen's canvas, once the screen has been drawn."""
        self.metadata.overlays.append(overlay)

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.cells)

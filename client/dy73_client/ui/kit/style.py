"""How text looks. Colours are accents on the terminal's own, so light and dark both work."""

from typing import Literal, NamedTuple

Colour = Literal["black", "red", "green", "yellow", "blue", "magenta", "cyan", "grey"]


class Style(NamedTuple):
    colour: Colour | None = None
    bold: bool = False
    dim: bool = False
    reverse: bool = False
    background: Colour | None = None

    def strong(self) -> "Style":
        return self._replace(bold=True, dim=False)

    def inverse(self) -> "Style":
        return self._replace(reverse=True)


PLAIN = Style()
BOLD = Style(bold=True)
DIM = Style(dim=True)
GREEN = Style("green")  # DY-73's voice
ACCENT = Style("cyan", bold=True)
GOLD = Style("yellow", bold=True)
ALERT = Style("red", bold=True)

_SEAT_COLOURS: tuple[Colour, ...] = ("cyan", "magenta", "green", "yellow", "red", "blue")


def seat_style(seat: int) -> Style:
    return Style(_SEAT_COLOURS[seat % len(_SEAT_COLOURS)], bold=True)


Span = tuple[str, Style]

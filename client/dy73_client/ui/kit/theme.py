"""Every colour by its role, and what it becomes on a terminal with 16, 8 or no colours."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

Colour = int  # its number in xterm's palette of 256
Rgb = tuple[int, int, int]
# The levels of red, green and blue, and of grey, in the palettes of 256 and 88 colours.
_STEPS_256 = (0, 95, 135, 175, 215, 255)
_STEPS_88 = (0, 139, 205, 255)
_GREYS_88 = (46, 92, 115, 139, 162, 185, 208, 231)


class Tone(IntEnum):
    """How a pixel is drawn in monochrome."""

    BLANK = 0
    FAINT = 1
    SOLID = 2


class Fallback(NamedTuple):
    sixteen: int
    eight: int
    tone: Tone


FALLBACKS: dict[Colour, Fallback] = {}


def _colour(rich: int, sixteen: int, tone: Tone = Tone.SOLID, eight: int | None = None) -> Colour:
    FALLBACKS[rich] = Fallback(sixteen, sixteen % 8 if eight is None else eight, tone)
    return rich


INK = _colour(16, 0, Tone.BLANK)
SPACE = _colour(233, 0, Tone.BLANK)
GROUND = _colour(234, 0, Tone.BLANK)
PANEL = _colour(235, 0, Tone.BLANK)
BAR = _colour(236, 0, Tone.BLANK)
DUST = _colour(237, 0, Tone.BLANK)
LINE = _colour(239, 8, Tone.FAINT, eight=4)
SHADOW = _colour(244, 8, Tone.FAINT, eight=7)
QUIET = _colour(247, 7)
METAL = _colour(249, 7)
TEXT = _colour(252, 7)
WHITE = _colour(231, 15)
STONE = _colour(17, 0, Tone.BLANK)
MOON = _colour(60, 4, Tone.FAINT)
CHOSEN = _colour(24, 4)
SKY = _colour(117, 14)
ROBOT = _colour(48, 10)
CHEESE = _colour(220, 11)
RIND = _colour(172, 3, Tone.FAINT)
TIMBER = _colour(137, 3, Tone.FAINT)
FLAME = _colour(202, 9)
PAPER = _colour(230, 15)
OLD_PAPER = _colour(223, 15)
VIOLET = _colour(135, 13)
DUSK = _colour(54, 5, Tone.FAINT)
# Each player's colour, and its darker shade.
SHADES = {
    _colour(45, 14): _colour(31, 14),
    _colour(212, 13): _colour(168, 5),
    _colour(141, 15): _colour(97, 7),
    _colour(203, 9): _colour(124, 1),
    _colour(69, 12): _colour(26, 4),
    _colour(216, 6): _colour(173, 6),
    _colour(106, 2, eight=7): _colour(64, 2, eight=7),
    _colour(201, 5): _colour(127, 5),
    _colour(229, 7): _colour(143, 7),
    _colour(36, 6): _colour(30, 6),
    _colour(225, 13): _colour(182, 5),
    _colour(151, 12): _colour(108, 4),
    ROBOT: _colour(29, 2),
}
MEMBERS = tuple(colour for colour in SHADES if colour != ROBOT)  # of a party, or a large table
SMALL_TABLE = 6  # seats. With more, screens count the names that they have no room for
PLAYERS = MEMBERS[:SMALL_TABLE]  # these differ on a terminal with 16 colours too
LEATHER = SHADES[PLAYERS[3]]  # the dark red of the Guide to Earth
# For Classic Snake. Colour 8 would be the nearer grey, but some palettes make it nearly black.
CLASSIC_GREY = _colour(240, 7, Tone.BLANK)
CLASSIC_RED, CLASSIC_GREEN, CLASSIC_CYAN = _colour(1, 1), _colour(2, 2), _colour(6, 6)


class Style(NamedTuple):
    colour: Colour = TEXT
    bold: bool = False
    background: Colour | None = None  # None keeps the background that is there

    def strong(self) -> "Style":
        return self._replace(bold=True)

    def on(self, background: Colour) -> "Style":
        return self._replace(background=background)

    def inverse(self) -> "Style":
        return Style(INK, self.bold, self.colour)


PLAIN = Style()
BOLD = Style(WHITE, bold=True)
DIM = Style(QUIET)
RULED = Style(LINE)  # for lines, as it is too faint for text
GREEN = Style(ROBOT)  # DY-73's voice
ACCENT = Style(SKY, bold=True)
GOLD = Style(CHEESE, bold=True)
ALERT = Style(FLAME, bold=True)
SELECTED = BOLD.on(CHOSEN)

Span = tuple[str, Style]


class Look(NamedTuple):
    colours: int = 256  # 0 for none
    ascii_only: bool = False
    touch: bool = False  # the player has buttons and no keys, so no text may name a key

    @property
    def shaded(self) -> bool:
        """Whether there are enough greys to tell a panel from the background."""
        return self.colours >= 88

    @property
    def monochrome(self) -> bool:
        """Whether pictures are monochrome, because a cell cannot show two colours."""
        return self.ascii_only or not self.colours


def rgb(colour: Colour) -> Rgb:
    if colour < 16:
        return 205 * (colour & 1), 205 * (colour >> 1 & 1), 205 * (colour >> 2 & 1)
    if colour >= 232:
        grey = 8 + 10 * (colour - 232)
        return grey, grey, grey
    red, rest = divmod(colour - 16, 36)
    return _STEPS_256[red], _STEPS_256[rest // 6], _STEPS_256[rest % 6]


def distance(one: Rgb, other: Rgb) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


@cache
def terminal_colour(colour: Colour, colours: int) -> int:
    """Return the number of the nearest colour on a terminal that has `colours` colours."""
    if colours < 88:
        return FALLBACKS[colour].sixteen if colours >= 16 else FALLBACKS[colour].eight
    if colour < 8 or colours == 256:
        return colour
    if colours > 256:  # direct colour, where the first eight numbers are still the basic ones
        return max(int.from_bytes(bytes(rgb(colour))), 8)
    cube = [(r, g, b) for r in _STEPS_88 for g in _STEPS_88 for b in _STEPS_88]
    known = [*cube, *((grey, grey, grey) for grey in _GREYS_88)]
    return 16 + min(range(len(known)), key=lambda index: distance(known[index], rgb(colour)))


def tone(colour: Colour) -> Tone:
    return FALLBACKS[colour].tone

"""Every colour by its role, and what it becomes on a terminal with 16, 8 or no colours."""

from enum import IntEnum
from typing import NamedTuple

Colour = int  # its number in xterm's palette of 256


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
FLAME = _colour(202, 9)
PAPER = _colour(230, 15)
OLD_PAPER = _colour(223, 15)
VIOLET = _colour(135, 13)
DUSK = _colour(54, 5, Tone.FAINT)
PLAYERS = (
    _colour(45, 14),
    _colour(212, 13),
    _colour(141, 15),
    _colour(203, 9),
    _colour(69, 12),
    _colour(216, 6),
)
# A party may be larger than a table.
MEMBERS = (
    *PLAYERS,
    _colour(195, 15),
    _colour(207, 5),
    _colour(37, 6),
    _colour(180, 7),
    _colour(147, 12),
    _colour(174, 9),
)
# The darker shade of each player's colour.
SHADES = {
    PLAYERS[0]: _colour(31, 14),
    PLAYERS[1]: _colour(168, 5),
    PLAYERS[2]: _colour(97, 7),
    PLAYERS[3]: _colour(124, 1),
    PLAYERS[4]: _colour(26, 4),
    PLAYERS[5]: _colour(173, 6),
    MEMBERS[6]: _colour(109, 7),
    MEMBERS[7]: _colour(127, 5),
    MEMBERS[8]: _colour(30, 6),
    MEMBERS[9]: _colour(137, 7),
    MEMBERS[10]: _colour(104, 4),
    MEMBERS[11]: _colour(131, 1),
    ROBOT: _colour(29, 2),
}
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

"""What a terminal can show, and how colours and pixels are approximated on it."""

from functools import cache
from typing import NamedTuple

from dy73_client.ui.kit.theme import FALLBACKS, PLAIN, QUIET, SPACE, Colour, Style, Tone

Rgb = tuple[int, int, int]
_STEPS_256 = (0, 95, 135, 175, 215, 255)
_STEPS_88 = (0, 139, 205, 255)
_GREYS_88 = (46, 92, 115, 139, 162, 185, 208, 231)


class Look(NamedTuple):
    colours: int = 256  # 0 for none
    ascii_only: bool = False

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


@cache
def pixel_cell(top: Colour, bottom: Colour, look: Look) -> tuple[str, Style]:
    """The glyph and style that show two pixels, one above the other."""
    if look.monochrome:
        return _monochrome_cell(top, bottom, look)
    if top == bottom:
        return " ", PLAIN.on(top)
    # The brighter pixel is always the foreground, so one colour pair serves both orders.
    if (sum(rgb(top)), top) > (sum(rgb(bottom)), bottom):
        return "▀", Style(top, background=bottom)
    return "▄", Style(bottom, background=top)


def _monochrome_cell(top: Colour, bottom: Colour, look: Look) -> tuple[str, Style]:
    upper, lower = tone(top), tone(bottom)
    strongest = max(upper, lower)
    if not strongest:
        return " ", PLAIN.on(bottom)
    glyphs = {
        (Tone.SOLID, False): "█▀▄", (Tone.SOLID, True): '#"m',
        (Tone.FAINT, False): "▒··", (Tone.FAINT, True): ":'.",
    }[strongest, look.ascii_only]  # fmt: skip
    glyph = glyphs[0 if upper == lower else 1 if upper > lower else 2]
    colour = top if upper == strongest else bottom
    if not look.colours:
        colour = PLAIN.colour if strongest == Tone.SOLID else QUIET
    unlit = next((one for one in (top, bottom) if not tone(one)), SPACE)
    return glyph, Style(colour, background=unlit)

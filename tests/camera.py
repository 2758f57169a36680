"""Reads a QR code from a screen's own cells, as a phone's camera would."""

import zxingcpp

from dy73_client.ui.kit.theme import Tone, rgb, terminal_colour, tone

DARK, LIGHT = 0, 255
WHITES = ("ffffff", "white", "brightwhite")  # as pyte names them
SCALE = 3  # the camera's pixels across a cell


def scan_canvas(canvas, light_terminal=False):
    """The text of the dark-on-light code on the canvas, or None if there is none."""
    return _scan(
        [(glyph, *_greys(style, canvas.look.colours, light_terminal)) for glyph, style in cells]
        for cells in map(zip, canvas.cells, canvas.styles)
    )


def scan_terminal(terminal):
    """The same, for a `Pty`, whose own colours are light on dark."""

    def seen(cell):
        ink = LIGHT if cell.fg in (*WHITES, "default") else DARK
        paper = LIGHT if cell.bg in WHITES else DARK
        return (cell.data, paper, ink) if cell.reverse else (cell.data, ink, paper)

    screen = terminal.screen
    columns = range(screen.columns)
    return _scan([seen(screen.buffer[y][x]) for x in columns] for y in range(screen.lines))


def _greys(style, colours, light_terminal):
    """How bright the style's ink and its paper are on such a terminal."""
    if colours:
        shown = (terminal_colour(each, colours) for each in (style.colour, style.background))
        return [sum(rgb(colour)) // 3 for colour in shown]
    reversed_video = tone(style.background) == Tone.SOLID
    return (DARK, LIGHT) if reversed_video != light_terminal else (LIGHT, DARK)


def _scan(rows):
    """Each cell of each row is a glyph, with the brightness of its ink and its paper."""
    lines = [
        b"".join(bytes([ink if glyph in inked else paper]) * SCALE for glyph, ink, paper in row)
        for row in rows
        for inked in (("▀", "█"), ("▄", "█"))
    ]
    picture = b"".join(line * SCALE for line in lines)
    image = memoryview(picture).cast("B", (len(lines) * SCALE, len(lines[0])))
    found = zxingcpp.read_barcode(image, zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    return found.text if found else None

"""Paints a terminal's cells as pixels."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

from pictures.shapes import HEIGHT, WIDTH, shape

Grid = tuple[tuple[Char, ...], ...]  # a screen's cells, row by row
Font = ImageFont.FreeTypeFont

FONT = "DejaVuSansMono.ttf"
FONT_SIZE, BASELINE = 15, 14
INK_STEP = 51  # letters have six levels of ink, which keeps the colours few
INK, PAPER = "d0d0d0", "121212"
_BASIC = {
    "black": "000000", "red": "e0484c", "green": "3fc463", "brown": "d7af00",
    "blue": "3b78e7", "magenta": "c866e0", "cyan": "2fc6de", "white": "d0d0d0",
    "brightblack": "767676", "brightred": "ff6e6e", "brightgreen": "69f08c",
    "brightbrown": "ffe14d", "brightblue": "6ea0ff", "brightmagenta": "f08cff",
    "brightcyan": "6eebff", "brightwhite": "ffffff",
    "bfightmagenta": "f08cff",  # as pyte spells that background
}  # fmt: skip


def load_fonts(name: str) -> tuple[Font, Font]:
    """Load a font and its -Bold file, if there is one. Raises `OSError` if the font is missing."""
    regular = ImageFont.truetype(name, FONT_SIZE)
    path = Path(str(regular.path))
    bold = path.with_stem(path.stem.removesuffix("-Regular") + "-Bold")
    return regular, ImageFont.truetype(bold, FONT_SIZE) if bold.exists() else regular


class Painter:
    def __init__(self, regular: Font, bold: Font) -> None:
        self._fonts = regular, bold
        self._tiles: dict[Char, Image.Image] = {}

    def picture(self, grid: Grid) -> Image.Image:
        image = Image.new("RGB", (len(grid[0]) * WIDTH, len(grid) * HEIGHT))
        for y, row in enumerate(grid):
            for x, cell in enumerate(row):
                image.paste(self.tile(cell), (x * WIDTH, y * HEIGHT))
        return image

    def tile(self, cell: Char) -> Image.Image:
        if cell not in self._tiles:
            ink, paper = _colour(cell.fg, INK), _colour(cell.bg, PAPER)
            if cell.reverse:
                ink, paper = paper, ink
            tile = self._tiles[cell] = Image.new("RGB", (WIDTH, HEIGHT), paper)
            tile.paste(ink, mask=shape(cell.data) or self._letter(cell))
        return self._tiles[cell]

    def _letter(self, cell: Char) -> Image.Image:
        mask = Image.new("L", (WIDTH, HEIGHT))
        ImageDraw.Draw(mask).text((0, BASELINE), cell.data, 255, self._fonts[cell.bold], "ls")
        if cell.underscore:
            mask.paste(255, (0, BASELINE + 1, WIDTH, BASELINE + 2))
        return mask.point(lambda level: round(level / INK_STEP) * INK_STEP)


def _colour(name: str, default: str) -> str:
    """pyte names the sixteen basic colours, and gives the others in hexadecimal."""
    return "#" + (default if name == "default" else _BASIC.get(name, name))

"""Draws the Guide to Earth as a book: its binding, its title page and its entries."""

import math
from functools import lru_cache
from typing import NamedTuple

from dy73.guide import GuideEntry
from dy73.text import COMPUTER_NAME, plain
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, sprite, sprite_from_function
from dy73_client.ui.kit.text import format_time, width, wrap
from dy73_client.ui.kit.theme import Look, Style
from dy73_client.ui.session.members import names_within

LEATHER = theme.SHADES[theme.PLAYERS[3]]
SEA, DEEP_SEA = theme.PLAYERS[4], theme.SHADES[theme.PLAYERS[4]]
MARGIN = 2  # the columns on each side of a page's text
LONGEST_TEXT = 400  # characters. Only a faulty server sends more
NAME_ROWS = 3  # the most that an entry's authors take

# The world from pole to pole, with land as "g" and ice as "w".
_WORLD = """
    wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
    ..ggg.gg.www......ww.gggggggww..
    .gggggggg.w....g.ggggggggggggg..
    ...gggggg.....g.gggggggggggg.g..
    ...ggggg.......gg.g.gggggggg....
    ....ggg........ggg..ggggggg.g...
    .....g........gggggg.g.g.gg.....
    ......gggg....gggggg...g..g.....
    .......ggggg....ggggg.....g.g...
    .......ggggg....gggg............
    ........ggg.....gggg.g.....ggg..
    ........gg.......gg.......ggggg.
    ........gg.......g.........g.g..
    ........g......................g
    ................................
    wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
"""
WORLD = _WORLD.split()
ATLANTIC = 13  # the column of `WORLD` that faces the reader once the globe has stopped
_SOCK = """
    ......xxxxx
    ......XXXXX
    ......yyyyy
    ......XXXXX
    ......yyyyy
    ......XXXXX
    ...XXXXXXxx
    .xxXXXXXXxx
    xxxXXXXXXx.
    .xxXXXX....
"""
SKETCH_ROWS = 10  # at most


class Inks(NamedTuple):
    question: Style
    answer: Style
    small_print: Style
    mark: Style


ON_PAPER = Inks(
    Style(theme.CHOSEN), Style(theme.INK, bold=True), Style(theme.DUST), Style(LEATHER, bold=True)
)
IN_OUTLINE = Inks(theme.PLAIN, theme.BOLD, theme.DIM, theme.GOLD)


def inks(look: Look) -> Inks:
    return IN_OUTLINE if look.monochrome else ON_PAPER


@lru_cache(128)
def globe(size: int, facing: int = ATLANTIC, monochrome: bool = False) -> Sprite:
    """The Earth, with this column of `WORLD` in the middle."""

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if math.hypot(across, down) > 1:
            return None
        longitude = math.asin(across / math.sqrt(1 - down**2) * 0.99) / math.tau
        row = WORLD[int((down + 1) / 2 * len(WORLD))]
        ground = row[round(facing + longitude * len(row)) % len(row)]
        in_shade = math.hypot(across + 0.25, down + 0.25) > 1.05
        if ground == ".":
            return theme.MOON if monochrome else DEEP_SEA if in_shade else SEA
        if ground == "w":
            return theme.SKY
        return theme.SHADES[theme.ROBOT] if in_shade else theme.ROBOT

    return sprite_from_function(size, size, pixel)


def spinning_globe(size: int, progress: float, look: Look) -> Sprite:
    """The Earth, which makes half a turn as `progress` goes from 0 to 1."""
    still_to_turn = round(len(WORLD[0]) / 2 * (1 - eased(progress)))
    return globe(size, ATLANTIC + still_to_turn, look.monochrome)


def draw_book(area: Canvas, pages: int) -> list[Canvas]:
    """Draw an open book of one page or two that fills the area, and return its pages."""
    if area.look.monochrome:
        return _draw_outline(area, pages)
    across, down = area.width, 2 * area.height
    area.fill()
    area.draw(0, 1, block(across, down - 1, LEATHER))
    for x in (0, across - 2):
        for y in (1, down - 2):
            area.draw(x, y, block(2, 2, theme.CHEESE))
    area.draw(1, 2, block(across - 2, down - 3, theme.OLD_PAPER))  # the edges of the other leaves
    paper = area.inset(2 if pages == 2 else 1, 1)
    paper.fill(theme.PAPER)
    if pages == 1:
        return [paper]
    spine = paper.width // 2
    paper.draw(spine - 1, 0, block(1, down, theme.OLD_PAPER))
    paper.draw(spine, 0, block(1, down, theme.PLAYERS[5] if area.look.shaded else theme.RIND))
    area.draw(spine + 1, 1, block(2, 1, theme.SPACE))
    return [paper.part(x, 0, spine - 1, paper.height) for x in (0, spine + 1)]


def _draw_outline(area: Canvas, pages: int) -> list[Canvas]:
    area.fill()
    columns = area.width // pages
    return [area.part(n * columns, 0, columns, area.height).box(theme.DIM) for n in range(pages)]


def draw_turning_leaf(page: Canvas, progress: float, leftwards: bool) -> None:
    """Cover the part of the page that a turning leaf has yet to uncover."""
    if not (covered := round(page.width * (1 - eased(progress)))):
        return
    leaf = page.part(0 if leftwards else page.width - covered, 0, covered, page.height)
    leaf.fill(theme.SPACE if page.look.monochrome else theme.OLD_PAPER)
    leaf.draw(covered - 1 if leftwards else 0, 0, block(1, 2 * page.height, theme.RIND))


def draw_title_page(page: Canvas, notes: list[str], progress: float) -> None:
    """Draw the title over the Earth, as large as leaves room for the notes under them."""
    ink = inks(page.look)
    lines = [line for note in notes for line in wrap(note, page.width - 2 * MARGIN)]
    picture, foot = page.split_y(-len(lines) - 1)
    picture.centre(1, "DY-73's GUIDE TO", ink.mark)
    picture = picture.split_y(2)[1]
    word = lettering("Earth", theme.TEXT if page.look.monochrome else LEATHER)
    zoom = max(min(page.width // (word.width + 2 * MARGIN), picture.height // 14), 1)
    title, picture = picture.split_y(3 * zoom)
    if page.look.ascii_only and zoom == 1:  # such small ASCII art is illegible
        title.centre(1, "E A R T H", ink.answer)
    else:
        title.stage(word.width, word.height + 1).draw(0, 1, word)
    size = min(2 * picture.height - 2 * zoom, picture.width - 4 * MARGIN)
    picture.draw_centred(page.width // 2, picture.height, spinning_globe(size, progress, page.look))
    for y, line in enumerate(lines):
        foot.centre(y, line, ink.small_print)


def draw_sketch(space: Canvas) -> None:
    """Draw DY-73's study of a sock, if there is room for it."""
    sock = sprite(_SOCK, theme.PLAYERS[3])
    if 2 * space.height >= sock.height:
        space.middle(space.width, min(space.height, SKETCH_ROWS)).stage(
            sock.width, sock.height
        ).draw(0, 0, sock)


class Typeset(NamedTuple):
    """An entry's text, wrapped for a page."""

    question: list[str]
    answer: list[str]
    byline: list[str]  # its last row has room for the date
    date: str

    @property
    def rows(self) -> int:
        return len(self.question) + len(self.answer) + len(self.byline)

    def draw(self, area: Canvas) -> None:
        ink = inks(area.look)
        y = area.lines(0, 0, self.question, ink.question)
        y = area.lines(0, y, self.answer, ink.answer)
        y = area.lines(0, y, self.byline, ink.small_print)
        area.right(area.width, y - 1, self.date, ink.small_print)


def as_text(sent: str) -> str:
    """Return what a server sent as one line of bounded length, with no control characters."""
    return plain(sent[:LONGEST_TEXT])


def typeset(entry: GuideEntry, columns: int) -> Typeset:
    made = entry["time"] if math.isfinite(entry["time"]) else 0
    date = format_time(made, "%d %b %Y").removeprefix("0")
    name = as_text(entry["name"])
    byline = wrap("— my own discovery" if name == COMPUTER_NAME else f"— {name}", columns)
    if len(byline) > NAME_ROWS:
        others, _, last = name.rpartition(" and ")
        byline = wrap(f"— {names_within([*others.split(', '), last], 2 * columns)}", columns)
    if width(f"{byline[-1]}  {date}") > columns:
        byline.append("")
    question, answer = as_text(entry["question"]), as_text(entry["answer"])
    return Typeset(wrap(question, columns), wrap(f"“{answer}”", columns), byline, date)

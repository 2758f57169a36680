"""Draws the Guide to Earth as a book: its binding, its title page and its entries."""

import math
from bisect import bisect_right
from typing import NamedTuple

from dy73.guide import GuideEntry
from dy73.text import COMPUTER_NAME, plain
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.earth import earth
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.text import format_time, width, wrap
from dy73_client.ui.kit.theme import LEATHER, Look, Style
from dy73_client.ui.screens.guide.figures import FIGURES
from dy73_client.ui.session.members import names_within

MARGIN = 2  # the columns on each side of a page's text
LONGEST_TEXT = 400  # characters. Only a faulty server sends more
NAME_ROWS = 3  # the most that an entry's authors take
FIGURE_ROWS, CAPTION_ROWS = 5, 2  # a figure is this high before it is enlarged
MOST_FIGURE_ZOOM = 3
PAGES_A_FIGURE = 3  # one page in this many keeps room for a figure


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


def draw_title_page(page: Canvas, note: str, progress: float) -> None:
    """Draw the title over the Earth, as large as leaves room for the note under them."""
    ink = inks(page.look)
    lines = wrap(note, page.width - 2 * MARGIN)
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
    picture.draw_centred(page.width // 2, picture.height, earth(size, page.look, eased(progress)))
    for y, line in enumerate(lines):
        foot.centre(y, line, ink.small_print)


def draw_figure(space: Canvas, page: int) -> None:
    """Draw the page's study by DY-73 over its caption, if there is room."""
    picture, caption = FIGURES[page % len(FIGURES)]
    zooms = (space.height - CAPTION_ROWS) // FIGURE_ROWS, space.width // picture.width
    if (zoom := min(*zooms, MOST_FIGURE_ZOOM)) > 0:
        frame = space.middle(space.width, FIGURE_ROWS * zoom + CAPTION_ROWS)
        frame.split_y(-CAPTION_ROWS)[0].stage(picture.width, picture.height).draw(0, 0, picture)
        frame.centre(frame.height - 1, f"Fig. {page + 1}. {caption}", inks(space.look).question)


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
    byline = wrap(f"— {name} (me!)" if name == COMPUTER_NAME else f"— {name}", columns)
    if len(byline) > NAME_ROWS:
        others, _, last = name.rpartition(" and ")
        byline = wrap(f"— {names_within([*others.split(', '), last], 2 * columns)}", columns)
    if width(f"{byline[-1]}  {date}") > columns:
        byline.append("")
    question, answer = as_text(entry["question"]), as_text(entry["answer"])
    return Typeset(wrap(question, columns), wrap(f"“{answer}”", columns), byline, date)


class Pagination:
    """Shares entries out among pages of one size. It goes only as far as it is asked about."""

    def __init__(self, entries: list[GuideEntry], columns: int, rows: int) -> None:
        self.size = columns, rows
        self._entries = entries
        self._starts = [0]  # the index of each page's first entry

    def page_of(self, index: int) -> int:
        while self._starts[-1] <= index and self._add_page():
            pass
        return bisect_right(self._starts, index) - 1

    def entries_on(self, page: int) -> range:
        while len(self._starts) <= page + 1:
            if not self._add_page():
                return range(0)
        return range(self._starts[page], self._starts[page + 1])

    def forget_from(self, index: int) -> None:
        """Forget the pages that would be different if the entries changed from this index on."""
        del self._starts[max(bisect_right(self._starts, index - 1), 1) :]

    def _add_page(self) -> bool:
        columns, rows_left = self.size
        if len(self._starts) % PAGES_A_FIGURE == 0:
            rows_left -= max(rows_left // 3, FIGURE_ROWS + CAPTION_ROWS) + 2
        end = start = self._starts[-1]
        while end < len(self._entries):
            rows = typeset(self._entries[end], columns).rows
            if rows > rows_left and end > start:
                break
            end, rows_left = end + 1, rows_left - rows - 1
        if end > start:
            self._starts.append(end)
        return end > start

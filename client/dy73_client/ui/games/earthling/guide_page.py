"""A page of the Guide to Earth, on which a winning answer is written."""

from dy73_client.ui.games.earthling import pictures
from dy73_client.ui.games.earthling.headline import draw_headline
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.earth import draw_earth
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.text import graphemes, shorten, width, wrap

TITLE = "The Guide to Earth"
SPREAD_FROM = 58, 9  # the columns and rows in which the book shows two pages
GLOBE_ROWS = 4  # the fewest that are worth a picture
_QUILL = "....bb ...bbb ..bbb. ..bb.. .s.... k....."


def draw_guide(
    canvas: Canvas, question: str, answer: str, credit: str, written: float = 1, title: str = TITLE
) -> None:
    """Draw the open book. `written` is how much of the answer is on the page, from 0 to 1."""
    paper = _draw_book(canvas, title)
    if canvas.width >= SPREAD_FROM[0] and canvas.height >= SPREAD_FROM[1]:
        left, page = paper.split_x(paper.width // 2 - 2, gap=4)
        if not canvas.look.monochrome:
            canvas.draw(canvas.width // 2 - 1, 2, block(2, 2 * paper.height, theme.OLD_PAPER))
        _draw_question(left, question)
    else:
        asked, page = wrap(question, paper.width), paper
        if len(asked) + len(wrap(answer, paper.width)) < paper.height:
            top, page = paper.split_y(len(asked))
            _draw_question(top, question)
    page, foot = page.split_y(-1)
    if written < 1:
        _draw_being_written(page, answer, written)
    else:
        draw_headline(page, answer, pictures.ink_on(page).strong())
        signed = pictures.ink_on(page, theme.LEATHER)
        foot.right(foot.width, 0, shorten(credit, foot.width), signed)


def _draw_book(canvas: Canvas, title: str) -> Canvas:
    """Draw the covers and the paper, and return the part that can be written on."""
    if canvas.look.monochrome:
        canvas.fill()
        canvas.box(theme.PLAIN)
    else:
        across, down = canvas.width, 2 * canvas.height
        canvas.draw(0, 1, block(across, down - 1, theme.LEATHER))
        canvas.draw(1, 2, block(across - 2, down - 3, theme.OLD_PAPER))
        canvas.draw(2, 2, block(across - 4, down - 4, theme.PAPER))
    canvas.centre(0, f" {title} ", theme.GOLD.inverse())
    return canvas.inset(3 if canvas.width >= SPREAD_FROM[0] else 2, 1)


def _draw_question(page: Canvas, question: str) -> None:
    lines = wrap(question, page.width)[: page.height]
    spare = page.height - len(lines)
    if spare >= GLOBE_ROWS:
        picture, page = page.split_y(spare - (spare > GLOBE_ROWS))
        draw_earth(picture.inset(0, 1 if picture.height > GLOBE_ROWS + 1 else 0))
    else:
        page = page.middle(page.width, len(lines))
    for y, line in enumerate(lines):
        page.centre(y, line, pictures.ink_on(page, theme.CHOSEN))


def _draw_being_written(page: Canvas, answer: str, written: float) -> None:
    lines = [graphemes(line) for line in wrap(answer, page.width)[: page.height]]
    letters = int(written * sum(map(len, lines)))
    for y, line in enumerate(lines, (page.height - len(lines)) // 2):
        start = (page.width - width("".join(line))) // 2
        end = page.put(start, y, "".join(line[:letters]), pictures.ink_on(page).strong())
        if letters <= len(line):
            if not page.look.monochrome:
                page.draw(end, 2 * y - 4 - letters % 2, sprite(_QUILL))
            return
        letters -= len(line)

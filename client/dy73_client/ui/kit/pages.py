"""Pages on which DY-73 stands beside a question, or beside something to read."""

from dy73.speech import Mood
from dy73_client.ui.kit.art.face import PORTRAIT_SIZE, draw_face
from dy73_client.ui.kit.art.space import draw_moon, draw_planets
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, GREEN, PANEL

POPUP_WIDTH = 62


def draw_question(
    canvas: Canvas, title: str | None, question: str, rows: int, mood: Mood = "calm"
) -> Canvas:
    """Draw a question on a page, or in a pop-up if untitled. Return the area for the answer."""
    if title is None:
        lines = _wrapped(question, POPUP_WIDTH - 6)
        popup = canvas.middle(POPUP_WIDTH, len(lines) + rows + 5)
        popup.fill(PANEL)
        inside = popup.box(ACCENT).inset(2, 1)
        return inside.split_y(inside.lines(0, 0, lines, BOLD) + 1)[1]
    beside = draw_dy73(draw_header(canvas, title), mood)
    columns = min(beside.width - 1, 90)
    lines = _wrapped(question, columns - 4)
    inside = beside.middle(columns, len(lines) + 2 + (rows + 1 if rows else 0)).panel()
    return inside.split_y(inside.lines(0, 0, lines, GREEN) + 1)[1]


def draw_dy73(page: Canvas, mood: Mood, talking: bool = False) -> Canvas:
    """Draw DY-73 standing on its moon, and return the area beside it."""
    zoom = max(min(page.width // 60, page.height // 15), 1)
    ground = 1 + 2 * zoom
    draw_moon(page, ground)
    left, beside = page.split_x((PORTRAIT_SIZE[0] + 2) * zoom)
    draw_planets(page, zoom)
    draw_face(left.split_y(-(ground - 1))[0].split_y(-10 * zoom)[1], mood, talking)
    return beside


def draw_sheet(page: Canvas, columns: int, rows: int) -> Canvas:
    """Return an area of this size for text, with DY-73 drawn beside it if there is room."""
    if page.width >= columns + 42:
        return draw_dy73(page, "calm").middle(columns, rows)
    draw_moon(page, 3)
    return page.middle(columns, rows)


def _wrapped(text: str, columns: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(paragraph, columns)]

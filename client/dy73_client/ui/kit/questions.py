"""Draws DY-73 on its moon, with a question or a sheet of text beside it or above it."""

from typing import Any

from dy73.speech import Mood
from dy73_client.ui.kit.art.face import FACE_ROWS, PORTRAIT_ROWS, PORTRAIT_SIZE, draw_face
from dy73_client.ui.kit.art.space import draw_moon, draw_planets
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, GREEN, PANEL
from dy73_client.ui.kit.widgets import Picker

POPUP_WIDTH = 62
MOST_CHOICES = 15  # as many as the smallest wide window has room for. A longer list scrolls
TALL_PAGE_ROWS = 36  # a narrow page this high has room for DY-73 at twice the size


def draw_question(
    canvas: Canvas, title: str | None, question: str, rows: int, mood: Mood = "calm"
) -> Canvas:
    """Draw a question on a page, or in a pop-up if untitled. Return the area for the answer.

    That area is `rows` high, or as high as the window allows.
    """
    if title is None:
        columns = _popup_columns(canvas)
        lines = _wrap_paragraphs(question, columns - 6)
        popup = canvas.split_y(-1)[0] if canvas.narrow else canvas
        popup = popup.middle(columns, len(lines) + rows + 5)
        popup.fill(PANEL)
        inside = popup.box(ACCENT).inset(2, 1)
        return inside.split_y(inside.lines(0, 0, lines, BOLD) + 1)[1]
    page = draw_header(canvas, title)
    sky = draw_dy73(page, mood, rows=speech_rows(page, question, rows))
    return draw_speech(sky, question, rows)


def draw_speech(sky: Canvas, words: str, rows: int) -> Canvas:
    """Draw DY-73's words on a panel, and return the `rows` that it has under them."""
    panel = sky.middle(_speech_columns(sky), speech_rows(sky, words, rows)).panel()
    return panel.split_y(panel.lines(0, 0, _wrap_paragraphs(words, panel.width), GREEN) + 1)[1]


def speech_rows(sky: Canvas, words: str, rows: int) -> int:
    """The height of the panel that `draw_speech` would draw."""
    return len(_wrap_paragraphs(words, _speech_columns(sky) - 4)) + 2 + (rows + 1 if rows else 0)


def _speech_columns(sky: Canvas) -> int:
    return sky.width - 2 if sky.narrow else min(sky.width - 1, 90)


def narrow_answer_size(canvas: Canvas, title: str | None, question: str) -> tuple[int, int]:
    """The columns that `draw_question` leaves for an answer when narrow, and the most rows."""
    if title is None:
        columns = _popup_columns(canvas) - 6
        return columns, canvas.height - 1 - len(_wrap_paragraphs(question, columns)) - 5
    return _speech_columns(canvas) - 4, canvas.height - 2 - speech_rows(canvas, question, 0) - 1


def _popup_columns(canvas: Canvas) -> int:
    return min(POPUP_WIDTH, canvas.width - 2)


def draw_choices(
    canvas: Canvas, title: str | None, question: str, picker: Picker[Any], mood: Mood = "calm"
) -> None:
    """Draw a question, and the list of its answers."""
    rows = min(len(picker.items), MOST_CHOICES)
    if canvas.narrow:
        columns, most = narrow_answer_size(canvas, title, question)
        rows = picker.narrow_rows(columns, spaced=True)
        if rows > most:
            rows = picker.narrow_rows(columns)
    picker.draw(draw_question(canvas, title, question, rows, mood))


def draw_dy73(page: Canvas, mood: Mood, talking: bool = False, rows: int = 0) -> Canvas:
    """Draw DY-73 standing on its moon, and return the area beside it.

    In a narrow window that area is above it, and DY-73 shrinks or goes to leave it `rows` high.
    """
    if page.narrow:
        return _draw_dy73_below(page, mood, talking, rows)
    zoom = max(min(page.width // 60, page.height // 15), 1)
    ground = 1 + 2 * zoom
    draw_moon(page, ground)
    left, beside = page.split_x((PORTRAIT_SIZE[0] + 2) * zoom)
    draw_planets(page, zoom)
    draw_face(left.split_y(-(ground - 1))[0].split_y(-PORTRAIT_ROWS * zoom)[1], mood, talking)
    return beside


def _draw_dy73_below(page: Canvas, mood: Mood, talking: bool, rows: int) -> Canvas:
    draw_moon(page, 3)
    above_ground = page.split_y(-2)[0]
    room = above_ground.height - rows
    if room < FACE_ROWS:
        return page
    if room >= 2 * PORTRAIT_ROWS and page.height >= TALL_PAGE_ROWS:
        sky, scene = above_ground.split_y(-2 * PORTRAIT_ROWS)
    elif room >= PORTRAIT_ROWS:
        sky, scene = above_ground.split_y(-PORTRAIT_ROWS)
        draw_planets(scene, 1)
        scene = scene.split_x(-6)[0]  # so that DY-73 stands midway between the planets
    else:
        sky, scene = above_ground.split_y(-FACE_ROWS)
    draw_face(scene, mood, talking)
    return sky


def draw_sheet(page: Canvas, columns: int, rows: int) -> Canvas:
    """Return an area of at most this size for text, with DY-73 drawn by it if there is room."""
    if page.narrow or page.width >= columns + 42:
        return draw_dy73(page, "calm", rows=rows).middle(columns, rows)
    draw_moon(page, 3)
    return page.middle(columns, rows)


def _wrap_paragraphs(text: str, columns: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(paragraph, columns)]

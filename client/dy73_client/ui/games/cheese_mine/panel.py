"""Draws the panel under the mine: the dice, the chance of a cave-in, and the two choices."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dy73.games.cheese_mine import CLIMB, DIG, OUTCOMES
from dy73_client.ui.games.cheese_mine import words
from dy73_client.ui.games.cheese_mine.miners import CLIMB_LIGHT, DIG_LIGHT
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene, Sign
from dy73_client.ui.kit.art.dice import die_height, draw_die, largest_die
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.text import line_width, wrap
from dy73_client.ui.kit.theme import (
    ALERT,
    BAR,
    BOLD,
    CHEESE,
    DIM,
    FLAME,
    GOLD,
    INK,
    PANEL,
    PLAIN,
    QUIET,
    WHITE,
    Colour,
    Span,
    Style,
)
from dy73_client.ui.kit.widgets import draw_bar
from dy73_client.ui.table.seats import Seats

CLIMB_KEY, DIG_KEY = "↑", "↓"  # what a click on a choice, or on its hint, presses
CARD_COLUMNS, ODDS_COLUMNS = 21, 16  # the fewest that their words need
DIE_GAP = 2
DIE_SPEEDS = (1.0, 1.3)  # one die lands after the other, to draw out the moment
LARGE_ROWS = 8  # a panel with this many has room for pixel letters
DICE_PHASES = (Phase.ROLLING, Phase.SHARING, Phase.CREAKING, Phase.FALLING, Phase.BURIED)


class Card(NamedTuple):
    """The look of one of the two choices."""

    action: str
    key: str
    sign: Sign
    title: str
    arrow: str  # as a picture
    paper: Colour


_UP = "...X... ..XXX.. .XXXXX. XXXXXXX ..XXX.."
_DOWN = " ".join(reversed(_UP.split()))
CLIMB_CARD = Card(CLIMB, CLIMB_KEY, Sign.CLIMB, "▲ Climb out", _UP, CLIMB_LIGHT)
DIG_CARD = Card(DIG, DIG_KEY, Sign.DIG, "▼ Dig on", _DOWN, DIG_LIGHT)


def draw_panel(board: Canvas, rows: int, scene: Scene, seats: Seats, offered: bool) -> None:
    """Draw the panel on the board's last rows. If the choice is `offered`, a click makes it."""
    panel = board.split_y(-rows)[1]
    panel.fill(PANEL)
    if board.narrow and scene.phase in DICE_PHASES:
        _draw_roll(board, rows, scene, _die_size(rows, board.width))
        return
    size = _die_size(rows, board.width - 2 * CARD_COLUMNS)
    if board.narrow:
        odds, cards = panel.split_y(1)
        _draw_odds_line(odds, scene)
        climb, dig = cards.split_x(cards.width // 2, gap=1)
    else:
        columns = (board.width - _roll_columns(size)) // 2
        climb, dig = panel.split_x(columns)[0], panel.split_x(-columns)[1]
    _draw_card(climb, CLIMB_CARD, scene, seats, offered)
    _draw_card(dig, DIG_CARD, scene, seats, offered)
    if not board.narrow:
        _draw_roll(board, rows, scene, size)


def _die_size(rows: int, columns: int) -> int:
    return largest_die((columns - _roll_columns(0)) // 2, rows - rows // 6)


def _roll_columns(size: int) -> int:
    """Return the width of two dice of this size and their caption, with the gaps round them."""
    return 2 * size + 3 * DIE_GAP + 1 + ODDS_COLUMNS


def _chance(scene: Scene) -> Span:
    return f"{scene.risk}/{OUTCOMES} = {words.percent(scene.risk)}", ALERT


def _draw_odds_line(line: Canvas, scene: Scene) -> None:
    if not scene.totals:
        return
    spans = [(f"Cave-in on {words.deadly_totals(scene)}: ", PLAIN), _chance(scene)]
    if line_width(spans) > line.width:
        spans[0] = ("Cave-in on any repeat: ", PLAIN)
    line.centre_spans(0, spans)


def _draw_roll(board: Canvas, rows: int, scene: Scene, size: int) -> None:
    """Draw the dice in the middle of the panel, and their caption. They bounce up over the mine."""
    left, top = (board.width - _roll_columns(size)) // 2 + DIE_GAP, board.height - rows
    caption = board.part(left + 2 * size + 1 + DIE_GAP, top, ODDS_COLUMNS, rows)
    lines = _caption(scene)
    first = max((rows - len(lines) - 1) // 2, 0)
    for row, line in enumerate(lines, first):
        caption.spans(0, row, [line])
    if scene.totals:
        draw_bar(caption.row(first + len(lines)), scene.risk / OUTCOMES, FLAME)
    body = FLAME if scene.phase is Phase.CREAKING or scene.caved_in else WHITE
    y = 2 * top + (2 * rows - die_height(size) + 1) // 2
    faces: Sequence[int | None] = (
        scene.faces if len(scene.faces) == len(DIE_SPEEDS) else [None, None]
    )
    for index, (face, speed) in enumerate(zip(faces, DIE_SPEEDS, strict=True)):
        flight = min(scene.through(Phase.ROLLING) * speed, 1)
        draw_die(board, left + index * (size + 1), y, size, face, INK, flight, body)


def _caption(scene: Scene) -> list[Span]:
    total = sum(scene.faces)
    if scene.phase is Phase.CREAKING or scene.caved_in:
        return [(f"{total} again!", ALERT), ("The chance was", PLAIN), _chance(scene)]
    if scene.phase is Phase.SHARING:
        each = " each" if len(scene.inside) > 1 else ""
        return [(f"{total} is safe:", BOLD), (f"{scene.share} cheese{each}", GOLD), ("", PLAIN)]
    if not scene.totals:
        return [("The first roll", PLAIN), ("is always safe", PLAIN)]
    lines = wrap(words.deadly_totals(scene), ODDS_COLUMNS)
    if len(lines) > 2:
        lines = ["any repeat"]
    return [("Cave-in on", PLAIN), *((line, BOLD) for line in lines), _chance(scene)]


def _draw_card(canvas: Canvas, card: Card, scene: Scene, seats: Seats, offered: bool) -> None:
    """Draw a choice: what it would bring, or once the choices are shown, who made it."""
    columns = canvas.width - 2
    lines: list[str] = []
    lit = offered
    if scene.climbers or scene.diggers:
        who = scene.climbers if card.action == CLIMB else scene.diggers
        lines, lit = words.who_chose(scene, seats, who, card.action, columns), bool(who)
    elif scene.phase is Phase.CHOOSING and scene.inside:
        lines = words.prospect(scene, seats, card.action, columns)
        if scene.you is not None and scene.signs.get(scene.you) is card.sign:
            lines, lit = [*lines[:2], "√ Your choice"], True
    canvas.fill(card.paper if lit and not canvas.look.monochrome else BAR)
    large = canvas.height >= LARGE_ROWS and not canvas.look.monochrome
    head, body = canvas.split_y(4 if large else (canvas.height - 2) // 2)
    if large:
        colour = CHEESE if lit else QUIET
        arrow, letters = sprite(card.arrow, colour), lettering(card.action, colour)
        x = (head.width - arrow.width - 2 - letters.width) // 2
        head.draw(x, 2, arrow)
        head.draw(x + arrow.width + 2, 2, letters)
    else:
        style = GOLD.inverse() if canvas.look.monochrome else GOLD
        head.centre(head.height - 1, f" {card.title} ", style if lit else DIM)
    for row, line in enumerate(lines):
        body.centre(row, line, Style(WHITE) if lit else PLAIN)
    if offered:
        canvas.on_click(partial(str, card.key))

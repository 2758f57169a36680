"""Draws the panel under the mine: the dice, the chance of a cave-in, and the two choices."""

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
from dy73_client.ui.kit.text import wrap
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
ODDS_COLUMNS = 16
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


def draw_panel(canvas: Canvas, scene: Scene, seats: Seats, offered: bool) -> None:
    """Draw the panel. If the choice is `offered`, a click on either card makes it."""
    canvas.fill(PANEL)
    if not canvas.narrow:
        size = largest_die(canvas.width // 8, canvas.height - canvas.height // 6)
        middle_columns = 2 * size + 4 + ODDS_COLUMNS + 2 * (canvas.height // 3)
        climb, rest = canvas.split_x((canvas.width - middle_columns) // 2)
        middle, dig = rest.split_x(-climb.width)
        _draw_roll(middle.inset(canvas.height // 3), scene, size)
    elif scene.phase in DICE_PHASES:
        size = largest_die(12, canvas.height)
        _draw_roll(canvas.middle(2 * size + 4 + ODDS_COLUMNS, canvas.height), scene, size)
        return
    else:
        odds, cards = canvas.split_y(1)
        chance = _chance(scene)
        if (
            len(danger := f"Cave-in on {words.deadly_totals(scene)}: ") + len(chance[0])
            > odds.width
        ):
            danger = "Cave-in if any total repeats: "
        odds.centre_spans(0, [(danger, PLAIN), chance] if scene.totals else [])
        climb, dig = cards.split_x(cards.width // 2, gap=1)
    for area, card in ((climb, CLIMB_CARD), (dig, DIG_CARD)):
        _draw_card(area, card, scene, seats, offered)


def _chance(scene: Scene) -> Span:
    return f"{scene.risk}/{OUTCOMES} = {words.percent(scene.risk)}", ALERT


def _draw_roll(canvas: Canvas, scene: Scene, size: int) -> None:
    """Draw the dice, and beside them what they mean or what the next roll risks."""
    tray, odds = canvas.split_x(-ODDS_COLUMNS)
    fatal = scene.phase is Phase.CREAKING or scene.caved_in
    y = (2 * tray.height - die_height(size) + 1) // 2
    for index, face in enumerate(scene.faces[:2] or [None, None]):
        # The second die lands last, to draw out the moment.
        flight = min(scene.through(Phase.ROLLING) * (1.3 - 0.3 * index), 1)
        x = 1 + index * (size + 1)
        draw_die(tray, x, y, size, face, INK, flight, FLAME if fatal else WHITE)
    lines = _caption(scene)
    top = max((odds.height - len(lines) - 1) // 2, 0)
    for row, line in enumerate(lines, top):
        odds.spans(0, row, [line])
    if scene.totals:
        draw_bar(odds.row(top + len(lines)).split_x(-1)[0], scene.risk / OUTCOMES, FLAME)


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

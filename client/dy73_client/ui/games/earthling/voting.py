"""The second half of a round: the answers with no names, and a player's choice among them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from dy73_client.ui.games.earthling import contestants, pictures
from dy73_client.ui.games.earthling.headline import draw_headline
from dy73_client.ui.games.earthling.studio import Studio, split_wing
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.face import PORTRAIT_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import BOLD, DIM, Colour, Span, Style
from dy73_client.ui.kit.widgets import draw_scroll_marks

GUTTER, MARGIN = 4, 1  # the columns of a card that are left and right of its text
TWO_COLUMNS_FROM = 60  # columns
GRID_FROM = 4  # answers. Fewer are in one column
SIGN_FROM_ROWS = 26  # a board this tall gives the question its sign


class Plan(NamedTuple):
    """One way to arrange the answers."""

    padding: int  # the rows of a card that have no text
    player_rows: int
    presenter: bool
    columns: int


SCROLLING = Plan(0, 0, presenter=False, columns=1)  # for when nothing fits


class Marks(NamedTuple):
    """What the viewer may know about the answers. At a shared device, it is one player's."""

    own: int | None = None
    voted: int | None = None
    may_vote: bool = False
    votes: Mapping[int, list[Span]] = {}  # those cast so far, which only a replay shows


class Ballot:
    """The list of answers. Nothing is selected at first, so that a stray Enter casts no vote."""

    def __init__(self, answers: Sequence[str]) -> None:
        self.answers = answers
        self.selected: int | None = None
        self.scrolls = False  # whether the list was too long to show at once
        self._top = 0  # the first row in sight
        self._follow = False  # whether to scroll to the selection
        self._per_column = len(answers)

    def move(self, arrow: str, own: int | None) -> None:
        """Move the selection, past the player's own answer."""
        allowed = [number for number in range(len(self.answers)) if number != own]
        forwards = arrow in ("down", "right")
        if not allowed:
            return
        if self.selected not in allowed:
            self.selected = allowed[0 if forwards else -1]
        elif arrow in ("up", "down") or self._per_column == len(self.answers):
            place = allowed.index(self.selected) + (1 if forwards else -1)
            self.selected = allowed[place % len(allowed)]
        else:
            row = self.selected % self._per_column
            column = [number for number in allowed if (number >= self._per_column) == forwards]
            nearest = sorted(column, key=lambda number: abs(number % self._per_column - row))
            self.selected = nearest[0] if nearest else self.selected
        self._follow = True

    def scroll(self, rows: int) -> None:
        self._top += rows

    def draw(self, canvas: Canvas, studio: Studio, marks: Marks, banner: Span | None) -> None:
        """Draw the whole board. A `banner` goes beside the clock, to hand a device over."""
        plans = _plans(canvas, len(studio.players))
        plan = next((plan for plan in plans if self._fits(canvas, studio, plan)), SCROLLING)
        studio.draw_set(canvas, plan.player_rows)
        wing, heading, listing, clock = _areas(canvas, studio.question, plan)
        if plan.presenter:
            studio.draw_presenter(wing)
        if canvas.height >= SIGN_FROM_ROWS and plan.player_rows:
            heading = pictures.draw_sign(heading, "", theme.INK, studio.beat(canvas))
        else:
            heading.fill(theme.LEATHER if heading.look.shaded else theme.SPACE)
        draw_headline(heading.inset(1), studio.question, BOLD)
        if banner:
            clock.fill()
            clock = clock.split_x(clock.spans(0, 0, [banner]))[1]
        studio.draw_clock(clock, with_lamps=not (plan.player_rows or banner))
        self._draw_cards(listing, plan, marks)

    def _fits(self, canvas: Canvas, studio: Studio, plan: Plan) -> bool:
        wing, _, listing, _ = _areas(canvas, studio.question, plan)
        if plan.presenter and wing.height < PORTRAIT_ROWS:
            return False
        if plan.columns > 1 and (listing.width < TWO_COLUMNS_FROM or len(self.answers) < GRID_FROM):
            return False
        return _rows(self._cards(listing, plan)) <= listing.height

    def _cards(self, listing: Canvas, plan: Plan) -> "tuple[Card, ...]":
        return _cards(tuple(self.answers), listing.width, plan.columns, plan.padding)

    def _draw_cards(self, listing: Canvas, plan: Plan, marks: Marks) -> None:
        cards = self._cards(listing, plan)
        self._per_column = math.ceil(len(cards) / plan.columns)
        total = _rows(cards)
        self.scrolls = total > listing.height
        if self._follow and self.selected is not None:
            card = cards[self.selected]
            self._top = min(max(self._top, card.y + card.rows - listing.height), card.y)
        self._top, self._follow = max(min(self._top, total - listing.height), 0), False
        listing = listing.middle(listing.width, total)
        for number, card in enumerate(cards):
            y = card.y - self._top
            hidden = max(-y, 0)
            area = listing.part(card.x, y, card.columns, max(card.rows - hidden, 0))
            selected = marks.may_vote and number == self.selected
            _draw_card(area, card.lines[hidden:], number, marks, selected, plan.padding)
            if marks.may_vote and number != marks.own:
                area.on_click(partial(self._click, number, listing.look.touch))
        draw_scroll_marks(listing, range(self._top, self._top + listing.height), total)

    def _click(self, number: int, by_finger: bool) -> str | None:
        """A vote cannot be taken back, so a finger only selects, however large the card is."""
        self.selected = number
        return None if by_finger else "enter"


class Card(NamedTuple):
    x: int
    y: int
    columns: int
    rows: int
    lines: list[str]


def _plans(canvas: Canvas, players: int) -> Iterator[Plan]:
    """Yield the arrangements, from the most handsome to the most compact."""
    full = contestants.rows_for(canvas, players)
    fewest = contestants.fewest_rows_for(canvas, players)
    wide = not canvas.narrow
    for padding, player_rows, presenter in (
        (4, full, wide), (2, full, wide), (1, full, wide), (1, fewest, wide), (2, 0, wide),
        (1, 0, wide), (1, 0, False), (0, 0, wide), (0, 0, False),
    ):  # fmt: skip
        for columns in (1, 2):
            yield Plan(padding, player_rows, presenter, columns)


def _areas(canvas: Canvas, question: str, plan: Plan) -> tuple[Canvas, Canvas, Canvas, Canvas]:
    """Return the places for DY-73, the question, the answers and the clock."""
    stage, clock = canvas.split_y(canvas.height - plan.player_rows)[0].split_y(-1)
    wing, rest = split_wing(stage) if plan.presenter else stage.split_x(0)
    if canvas.height >= SIGN_FROM_ROWS and plan.player_rows:
        rows = max(
            len(wrap(question, rest.width - 6)) + 2, rest.height // (3 if plan.padding > 1 else 5)
        )
    else:
        rows = len(wrap(question, rest.width - 2))
    heading, listing = rest.split_y(min(rows, rest.height // 2))
    return wing, heading, listing, clock


@lru_cache(64)
def _cards(answers: tuple[str, ...], across: int, columns: int, padding: int) -> tuple[Card, ...]:
    """Place the answers down each column in turn. The last column of cells is for scroll marks."""
    card_columns, per_column = across // columns - 1, math.ceil(len(answers) / columns)
    texts = [wrap(answer, card_columns - GUTTER - MARGIN) for answer in answers]
    level = max(map(len, texts)) if padding and columns > 1 else 0
    cards: list[Card] = []
    for number, lines in enumerate(texts):
        column, place = divmod(number, per_column)
        y = cards[-1].y + cards[-1].rows if place else 0
        rows = max(len(lines), level) + padding
        cards.append(Card(column * (card_columns + 1), y, card_columns, rows, lines))
    return tuple(cards)


def _rows(cards: Sequence[Card]) -> int:
    return max(card.y + card.rows for card in cards)


def _draw_card(
    area: Canvas, lines: list[str], number: int, marks: Marks, selected: bool, padding: int
) -> None:
    lit, own = selected or number == marks.voted, number == marks.own
    paper = theme.OLD_PAPER if number % 2 and not padding else theme.PAPER
    paper = theme.CHEESE if lit else theme.DUST if own else paper
    style = theme.PLAIN if own else Style(theme.INK, bold=lit)
    if not area.look.monochrome:
        _draw_paper(area, paper, padding)
    else:
        style = BOLD.inverse() if lit else DIM if own else theme.PLAIN
    top = (area.height - padding % 2 - len(lines)) // 2 if padding else 0
    mark = "you" if own else " √" if number == marks.voted else " ▸" if selected else " ·"
    if lines and area.height:
        area.put(0, top, mark, DIM.inverse() if own else style.strong())
        area.lines(GUTTER, top, lines[: area.height], style)
    if cast := marks.votes.get(number):
        area.spans(0, top, cast if len(cast) < GUTTER else [(f"{len(cast)}★", style.strong())])
    if selected:
        area.point(GUTTER, top)


def _draw_paper(area: Canvas, colour: Colour, padding: int) -> None:
    """Paint a card. Its padding holds its shadow, and a gap before the next card."""
    pixels = 2 * area.height
    if padding < 2:
        area.draw(0, 0, block(area.width, pixels - padding, theme.LINE))
        area.draw(0, 0, block(area.width, pixels - 2 * padding, colour))
    else:
        area.draw(1, 2, block(area.width - 1, pixels - 2, theme.INK))
        area.draw(0, 1, block(area.width, pixels - 2, colour))

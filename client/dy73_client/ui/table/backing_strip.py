"""Draws the offer to back a winner, and who backs whom, above the lines of the feed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from dy73.party import PartyListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width, shorten
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GOLD, PANEL, PLAIN, Span
from dy73_client.ui.session.members import SHORT_NAME, name_styles
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.seats import Seats

SEAT_KEYS = "123456abcdef"  # by seat. The digits from 7 on are the reactions
NAME_COLUMNS = (16, SHORT_NAME, 7, 5)  # tried in turn, until the offer fits
BACKERS_GAP = 3
FEED_ROWS_FOR_EACH = 4  # the backers take one row in this many
PAGE_SECONDS = 4.0  # if there are too many backers to show at once

Entry = list[Span]  # it is never split between two rows


class Offer(NamedTuple):
    seats: list[int]  # those that can be backed
    who: str | None  # the backer, if they share the device with someone who cannot back
    is_out: bool  # if so, there is little time
    selected: int | None


def draw_offer(canvas: Canvas, seats: Seats, offer: Offer, tap: Callable[[int], str]) -> Canvas:
    """Draw the invitation, and a button for each seat. Return the rows that are left."""
    title = [[(word, GOLD)] for word in _invitation(offer, canvas.height).split(" ")]
    for columns in NAME_COLUMNS:
        buttons = [_button(canvas, seats, offer, seat, columns) for seat in offer.seats]
        places = _flow([*title, *buttons], canvas.width, gap=1)
        if places[-1][1] > 0 and canvas.height > 1:  # the buttons then start a row of their own
            places = _flow(title, canvas.width, gap=1)
            below = places[-1][1] + 1
            places += [(x, below + y) for x, y in _flow(buttons, canvas.width, gap=1)]
        if (rows := places[-1][1] + 1) < max(canvas.height, 2):
            break
    strip, rest = canvas.split_y(rows)
    strip.fill(PANEL)
    for entry, (x, y) in zip([*title, *buttons], places, strict=True):
        strip.spans(x, y, entry)
    for seat, button, (x, y) in zip(offer.seats, buttons, places[len(title) :], strict=True):
        strip.part(x, y, line_width(button), 1).on_click(partial(tap, seat))
    strip.point(0, 0)
    return rest


def _invitation(offer: Offer, rows: int) -> str:
    if rows == 1:
        return "Back a winner:"
    if offer.who:
        return f"{shorten(offer.who, SHORT_NAME)}, back a winner for a point:"
    return (
        "Out? Quick, back a winner for a point:" if offer.is_out else "Back a winner, for a point:"
    )


def _button(canvas: Canvas, seats: Seats, offer: Offer, seat: int, columns: int) -> Entry:
    name, style = seats.name(seat, columns), seats.style(seat).inverse()
    if canvas.look.touch:
        return [(f"{'▸' if seat == offer.selected else ' '}{name} ", style)]
    return [(f" {SEAT_KEYS[seat].upper()} ", BOLD.inverse()), (f"{name} ", style)]


def draw_backers(
    canvas: Canvas, board: Board[Any, Any], party: PartyListing, backs: Mapping[str, str]
) -> Canvas:
    """Draw how the player's own pick is doing, and whom others back. Return the rows left."""
    styles, seats = name_styles(party["members"]), board.view.seats
    own: list[Entry] = []
    others: list[Entry] = []
    for backer, chosen in backs.items():
        if chosen not in seats:
            continue
        seat, still_in = seats.index(chosen), chosen in party["contenders"]
        pick = board.seats.name(seat, SHORT_NAME), board.seats.style(seat)
        if party["mine"] == [backer] or (backer in party["mine"] and not own):
            who = "You back" if party["mine"] == [backer] else "Our pick is"
            progress = (board.score(seat), BOLD) if still_in else ("out", ALERT)
            own = [[(f"★ {who} ", GOLD), pick, (":" if progress[0] else "", PLAIN)], [progress]]
            if line_width(joined := [*own[0], (" ", PLAIN), progress]) <= canvas.width:
                own = [joined]
        else:
            name = shorten(backer, SHORT_NAME), styles.get(backer, ACCENT)
            others.append([name, (" backs " if still_in else " backed ", DIM), pick])
    if not (own or others):
        return canvas
    pages = _pages(own, others, canvas.width, max(canvas.height // FEED_ROWS_FOR_EACH, 1))
    # No frame is asked for to turn the page: the game's own frames come often enough.
    page = pages[int(canvas.clock.now / PAGE_SECONDS) % len(pages)]
    strip, rest = canvas.split_y(max(_rows(each, canvas.width) for each in pages))
    strip.fill(PANEL)
    for entry, (x, y) in zip(page, _flow(page, canvas.width, BACKERS_GAP), strict=True):
        strip.spans(x, y, entry)
    return rest


def _pages(own: list[Entry], others: list[Entry], columns: int, rows: int) -> list[list[Entry]]:
    """Share the others out among pages that all start with `own`. Each has at least one of them."""
    pages = [[*own, *others[:1]]]
    for entry in others[1:]:
        if _rows([*pages[-1], entry], columns) <= max(rows, _rows(pages[-1], columns)):
            pages[-1].append(entry)
        else:
            pages.append([*own, entry])
    return pages


def _rows(entries: list[Entry], columns: int) -> int:
    return _flow(entries, columns, BACKERS_GAP)[-1][1] + 1


def _flow(entries: list[Entry], columns: int, gap: int) -> list[tuple[int, int]]:
    """Return the column and row of each entry, with as many on each row as fit."""
    places, x, y = [], 0, 0
    for entry in entries:
        if x and x + line_width(entry) > columns:
            x, y = 0, y + 1
        places.append((x, y))
        x += line_width(entry) + gap
    return places

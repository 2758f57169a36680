"""Draws the offer to back a winner, and who backs whom, above the lines of the feed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from dy73.party import PartyListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width, shorten, width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, CHEESE, DIM, GOLD, PANEL, PLAIN, Span
from dy73_client.ui.session.members import SHORT_NAME, name_styles
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.seats import Seats

SEAT_KEYS = "123456abcdef"  # by seat. The digits from 7 on are the reactions
NAME_COLUMNS = (16, SHORT_NAME, 7, 5)  # tried in turn, until the offer fits
CRAMPED_ROWS = 2  # with no more than these, the invitation is short and shares its row
BACKERS_GAP = 3
FEED_ROWS_FOR_EACH = 4  # the backers take one row in this many
PAGE_SECONDS = 4.0  # if there are too many backers to show at once

Entry = list[Span]  # it is never split between two rows


class Offer(NamedTuple):
    seats: list[int]  # those that can be backed
    who: str | None  # the backer, if they share the device with someone who cannot back
    is_out: bool  # if so, there is little time
    selected: int | None


def draw_offer(
    canvas: Canvas, board: Board[Any, Any], offer: Offer, tap: Callable[[int], str]
) -> Canvas:
    """Draw the invitation, and a button for each seat. Return the rows that are left."""
    title = wrap(_invitation(offer, canvas.height), canvas.width - 2)
    listed = canvas.height >= 2 * (
        len(title) + len(offer.seats)
    )  # then each has a row, and a score
    for columns in NAME_COLUMNS:
        buttons = [_button(canvas, board.seats, offer, seat, columns) for seat in offer.seats]
        places = _place_buttons(canvas, title, buttons, listed)
        if (rows := places[-1][1] + 1) < max(canvas.height, 2):
            break
    strip, rest = canvas.split_y(rows, gap=1 if listed else 0)
    strip.fill(PANEL)
    if places[0][1]:
        strip.split_y(len(title))[0].fill(CHEESE)
    strip.lines(0, 0, [f" {line} " for line in title], GOLD.inverse())
    strip.point(1, 0)
    for seat, button, (x, y) in zip(offer.seats, buttons, places, strict=True):
        end = strip.spans(x, y, button)
        strip.part(x, y, end - x, 1).on_click(partial(tap, seat))
        if listed and end + width(score := board.score(seat)) < strip.width:
            strip.right(strip.width, y, score, PLAIN)
    return rest


def _place_buttons(
    canvas: Canvas, title: list[str], buttons: list[Entry], listed: bool
) -> list[tuple[int, int]]:
    """Put the buttons in a list, or on the title's row, or else in rows under it."""
    if listed:
        return [(0, len(title) + 1 + row) for row in range(len(buttons))]
    beside = _flow([[(f" {title[0]} ", GOLD)], *buttons], canvas.width, gap=1)[1:]
    if canvas.height <= CRAMPED_ROWS or (len(title) == 1 and beside[-1][1] == 0):
        return beside
    return [(x, len(title) + y) for x, y in _flow(buttons, canvas.width, gap=1)]


def _invitation(offer: Offer, rows: int) -> str:
    if rows <= CRAMPED_ROWS:
        return "Back a winner:"
    if offer.who:
        return f"{shorten(offer.who, SHORT_NAME)}, back a winner for a point:"
    return (
        "Out! Quick, back a winner for a point:" if offer.is_out else "Back a winner, for a point:"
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

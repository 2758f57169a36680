"""The errand in the party's room: what it asks for, how far it has got, and which games count."""

from dy73.party import ErrandListing, PartyListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.text import line_width, width, wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, DUST, GREEN, PLAIN, SKY, WHITE, Span, Style
from dy73_client.ui.table.scoreboard import ERRAND_MARK

INDENT = 2  # columns, which hold the mark
SHORTEST_BAR = 24  # columns, with its figures
LONG_BAR = 60  # columns. With room for this, the bar always follows the words
NEARLY_THERE = 0.8  # of the way to a stop, as the ship only arrives when the leg ends
AT_HOME = "I am home, so there are no errands."


def what_counts(party: PartyListing, game: str) -> str | None:
    """Return what counts towards the errand in this game, or None if nothing would."""
    errand = party["errand"]
    return errand["games"].get(game) if errand and not is_complete(errand) else None


def distance_flown(party: PartyListing, growth: float) -> float:
    """Return where the ship is, in stops. `growth` is from 0, before the last game, to 1."""
    errand = party["errand"]
    return party["steps"] + (NEARLY_THERE * _share_done(errand, growth) if errand else 0)


def errand_rows(party: PartyListing, columns: int) -> int:
    """Return the fewest rows that `draw_errand` needs."""
    if not (errand := party["errand"]):
        return len(wrap(AT_HOME, columns))
    lines = wrap(errand["text"], columns - INDENT)
    shares_a_row = INDENT + width(lines[-1]) + 1 + SHORTEST_BAR <= columns
    return len(lines) + (0 if shares_a_row else 1)


def draw_errand(area: Canvas, party: PartyListing, growth: float) -> None:
    """Draw the errand, and its bar. With no row to spare, the bar follows the last word."""
    if not (errand := party["errand"]):
        area.middle(area.width, errand_rows(party, area.width)).paragraph(0, 0, AT_HOME, GREEN)
        return
    lines = wrap(errand["text"], area.width - INDENT)
    roomy = area.height >= len(lines) + 3
    rows = len(lines) + (2 if roomy else 1)
    if area.width >= width(lines[0]) + LONG_BAR:
        rows = 1
    area = area.middle(area.width, min(rows, area.height))
    area.put(0, 0, ERRAND_MARK, ACCENT)
    area.lines(INDENT, 0, lines, ACCENT)
    after_words = width(lines[-1]) + 1 if area.height == len(lines) else 0
    bar = area.row(-1).split_x(INDENT + after_words)[1]
    if not after_words:
        bar = bar.split_x(bar.put(0, 0, "Errand ", DIM))[1]
    _draw_bar(bar, errand, growth)


def _draw_bar(line: Canvas, errand: ErrandListing, growth: float) -> None:
    """Draw the progress, with what the last game added in a colour and texture of its own."""
    columns = line.width - line_width(_figures(errand, errand["done"]))
    before = int(columns * _share_done(errand, 0))
    after = int(columns * _share_done(errand, 1))
    if errand["gained"] and after == before:  # however little was added, it can be seen
        before, after = max(after - 1, 0), max(after, 1)
    added = round((after - before) * eased(growth))
    left = columns - before - added
    bar = [
        ("█" * before, Style(SKY)),
        (("▒" if line.look.monochrome else "█") * added, Style(WHITE)),
        (" " * left, PLAIN.on(DUST)) if line.look.shaded else ("░" * left, DIM),
    ]
    done = round(errand["needed"] * _share_done(errand, growth))
    line.spans(0, 0, [*bar, *_figures(errand, done)])


def _figures(errand: ErrandListing, done: int) -> list[Span]:
    if done >= errand["needed"]:
        return [(" √ Done!", GREEN.strong())]
    gained = f" +{errand['gained']}" if errand["gained"] else ""
    return [(f" {done}", BOLD), (f"/{errand['needed']}", DIM), (gained, BOLD)]


def _share_done(errand: ErrandListing, growth: float) -> float:
    done = errand["done"] - errand["gained"] * (1 - eased(growth))
    return min(max(done / max(errand["needed"], 1), 0), 1)


def is_complete(errand: ErrandListing) -> bool:
    return errand["done"] >= errand["needed"]

"""Describes the highlighted game: what it is, its options, and what counts for the errand."""

from dy73.games.outline import Options
from dy73.party import PartyListing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sections import wrapped
from dy73_client.ui.kit.theme import ACCENT, DIM, PLAIN, RULED, STONE, Span
from dy73_client.ui.screens.party.ballots import vote_terms
from dy73_client.ui.screens.party.errand import what_counts
from dy73_client.ui.table.scoreboard import ERRAND_MARK

MARGINS = 2  # columns


def describe(party: PartyListing, game: str, options: Options) -> list[Span]:
    """Return the parts of the game's description."""
    parts = [(GAMES[game].played_with(options).blurb, PLAIN)]
    if terms := vote_terms(game, options):
        parts.append((f"({terms})", DIM))
    if deed := what_counts(party, game):
        parts.append((f"{ERRAND_MARK} Counts {deed}.", ACCENT))
    return parts


def description_rows(parts: list[Span], columns: int) -> int:
    """Return the fewest rows that `draw_description` needs."""
    return len(wrapped(columns - MARGINS, *parts))


def draw_description(area: Canvas, parts: list[Span]) -> None:
    """Draw the description. Its last part starts a line of its own if there is room."""
    area.fill(STONE)
    if not area.look.shaded:
        area.lines(0, 0, "│" * area.height, RULED)
    area = area.inset(1)
    lines = wrapped(area.width, *parts)
    apart = [*wrapped(area.width, *parts[:-1]), *wrapped(area.width, parts[-1])]
    if len(parts) > 1 and len(apart) <= area.height:
        lines = apart
    for y, line in enumerate(lines, (area.height - len(lines)) // 2):
        area.spans(0, y, line)

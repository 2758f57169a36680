"""Who wrote what in the rounds so far, for anyone who missed the reveal or wants it again."""

from collections.abc import Callable, Sequence

from dy73.games.earthling import Verdict
from dy73_client.ui.games.earthling import contestants, pictures, words
from dy73_client.ui.games.earthling.reveal import authors_of, names_if_they_fit
from dy73_client.ui.games.earthling.script import Entry, entries_of
from dy73_client.ui.games.earthling.studio import Studio, Timer, split_wing
from dy73_client.ui.kit.art.face import PORTRAIT_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import BACK, Hint, Hints
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import counted, line_width, width, wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, GOLD, GREEN, PANEL, PLAIN, Span
from dy73_client.ui.kit.widgets import PAGE, draw_scroll_marks
from dy73_client.ui.table.seats import Seats

Row = list[Span]
INDENT = 5  # the columns for the number of votes
SHEET_COLUMNS = 120
_MOVES = {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}


def _rows_of(verdict: Verdict, seats: Seats, columns: int) -> list[Row]:
    """Return the question, and then the answers from the winner down."""
    rows: list[Row] = [[(line, ACCENT)] for line in wrap(verdict["question"], columns)]
    for entry in reversed(entries_of(verdict)):
        rows += _rows_of_entry(entry, seats, columns)
    return rows


def _rows_of_entry(entry: Entry, seats: Seats, columns: int) -> list[Row]:
    style, margin = GOLD if entry.won else BOLD, (" " * INDENT, PLAIN)
    rows: list[Row] = [[margin, (line, style)] for line in wrap(entry.text, columns - INDENT)]
    rows[0][0] = f"{'★' if entry.won else ' '}{len(entry.voters):>2}".ljust(INDENT), style
    who = authors_of(entry, seats, columns - INDENT - 2)
    if line_width(rows[-1]) + width(f" – {who}") <= columns:
        rows[-1].append((" – ", DIM))
    else:
        rows.append([margin, ("– ", DIM)])
    rows[-1].append((who, seats.style(entry.authors[0]) if entry.authors else GREEN.strong()))
    room = columns - line_width(rows[-1])
    if voters := names_if_they_fit(entry.voters, seats, room - len("  (liked by )")):
        rows[-1].append((f"  (liked by {voters})", DIM))
    return rows


def draw_round(canvas: Canvas, studio: Studio, verdict: Verdict, seats: Seats) -> None:
    """Draw one round's results on the set, with as much of the set as they leave room for."""
    player_rows = contestants.rows_for(canvas, len(studio.players))
    stage = canvas.split_y(-player_rows)[0]
    has_wing = not canvas.narrow and stage.height >= PORTRAIT_ROWS
    wing, sign = split_wing(stage) if has_wing else stage.split_x(0)
    rows = _rows_of(verdict, seats, sign.width - 4)
    if len(rows) + 2 <= sign.height:
        studio.draw_set(canvas, player_rows)
        if has_wing:
            studio.draw_presenter(wing)
        spacing = 2 if 2 * len(rows) + 2 <= sign.height else 1
        face = pictures.draw_sign(sign, f"Round {verdict['round']}", PANEL)
        sheet = face.middle(max(map(line_width, rows)), spacing * (len(rows) - 1) + 1)
    else:
        canvas.fill(PANEL)
        sheet, spacing = canvas.inset(1), 1
        rows = _rows_of(verdict, seats, sheet.width)
        if (extra := len(rows) - sheet.height) > 0:
            rows[sheet.height - 1 :] = [[(f"and {counted(extra + 1, 'more line')}", DIM)]]
    for y, row in enumerate(rows):
        sheet.spans(0, spacing * y, row)


class ResultsScreen(Screen[None]):
    """Lists every round so far, the latest first. It closes when the game needs the player."""

    def __init__(
        self,
        verdicts: Sequence[Verdict],
        seats: Seats,
        timer: Timer | None,
        overtaken: Callable[[], bool],
    ) -> None:
        self._verdicts = verdicts
        self._seats = seats
        self._timer = timer
        self._overtaken = overtaken
        self._top = 0

    def update(self, now: float) -> None:
        if self._overtaken():
            self.finish(None)

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, words.WHO_WROTE_WHAT.capitalize())
        if self._timer:
            page, clock = page.split_y(-1)
            self._timer.draw(clock.inset(1))
        pictures.draw_backdrop(page)
        page = page.middle(SHEET_COLUMNS, page.height)
        page.fill(PANEL)
        rows: list[Row] = []
        for verdict in reversed(self._verdicts):
            rows += [[], [(f"Round {verdict['round']}", DIM)]]
            rows += _rows_of(verdict, self._seats, page.width - 3)
        self._top = max(min(self._top, len(rows) - page.height), 0)
        for y, row in enumerate(rows[self._top : self._top + page.height]):
            page.spans(1, y, row)
        draw_scroll_marks(page, range(self._top, self._top + page.height), len(rows))

    def hints(self) -> Hints:
        return [Hint("↑↓", "scroll"), BACK._replace(main=True)]

    def scroll(self, rows: int) -> None:
        self._top += rows

    def press(self, key: str) -> None:
        if key in _MOVES:
            self.scroll(_MOVES[key])
        else:
            self.finish(None)

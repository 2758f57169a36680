"""What follows a game: its result, and the check of the dice."""

import os
import time
from typing import Any

from dy73.refusal import Refused
from dy73_client.api.transcript import NOT_CHECKED
from dy73_client.ui.kit.art.space import draw_burst, draw_stars
from dy73_client.ui.kit.canvas import WIDE_COLUMNS, Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import ALERT, CHEESE, DIM, FLAME, GOLD
from dy73_client.ui.session.client_session import ClientSession, failure_message, records_folder
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.result_banner import LETTERED_ROWS, draw_banner, draw_flag, headline_of
from dy73_client.ui.table.result_notes import Notes
from dy73_client.ui.table.result_places import ROW_CHOICES, Places, placings_of
from dy73_client.ui.table.scoreboard import Scoreboard

CEREMONY_SECONDS = 2.2
HIGHLIGHT_ROWS = 11  # the fewest that a board draws its highlight on
PLACES_COLUMNS = 39  # the fewest, beside the highlight
FEWEST_NOTE_ROWS = 2  # a narrow window gives up the highlight before it has fewer
LARGE_BANNER_FROM = 30  # rows
# Each firework's place, as shares of the highlight's width and height, and when it goes off.
FIREWORKS = ((0.12, 0.25, 0.1), (0.88, 0.2, 0.25), (0.08, 0.65, 0.45), (0.92, 0.6, 0.6))
FIREWORK_LASTS = 0.35  # as a share of the whole animation
STARS_COLUMNS = 6  # for the stars on each side of the verdict
VERDICT_COLUMNS = WIDE_COLUMNS - STARS_COLUMNS - 4  # clear of the margins and the dice check's mark
VERDICT_ROWS = 2  # the most in a wide window
HOW_IT_WORKS = (
    "Before the game, the server and each player's computer promised a secret, and only then"
    " showed it. The dice are meant to come from all the secrets mixed."
)
CHECKED = (
    " This computer has played the whole game again from them, and every die fell as you saw it,"
    " so nobody could choose them."
)
LIMITS = "That does not prove everything: a host who altered the server could have looked ahead."
IN_A_BROWSER = (
    "You are playing in a browser, so the host's computer kept your secret and ran this check."
    " It is only as good as your trust in the host."
)


class Ceremony:
    """A game's result, which stays as it is if a player leaves afterwards."""

    def __init__(self, board: Board[Any, Any]) -> None:
        self.verdict = board.verdict()
        if (winner := board.seats.winner_by_default) is not None:
            self.verdict = f"{board.seats.name(winner)} wins, as leaving counts as last."
        elif board.view.winners and not any(map(board.seats.has_won, board.view.winners)):
            self.verdict += " That counts for nobody."
        self._board = board
        self._seats = board.seats
        self._headline = headline_of(board)
        self._placings = placings_of(board)
        self._winners = {
            each.name: self._seats.colour(each.seat)
            for each in self._placings
            if self._seats.has_won(each.seat)
        }
        self._began = time.perf_counter()

    def verdict_lines(self, prompt: Canvas) -> list[str]:
        """Return the verdict as it fits between its stars. The prompt grows to hold it."""
        if prompt.narrow:
            return wrap(self.verdict, prompt.width - STARS_COLUMNS)
        return wrap(self.verdict, VERDICT_COLUMNS)[:VERDICT_ROWS]

    def draw_verdict(self, prompt: Canvas) -> None:
        lines = self.verdict_lines(prompt)
        columns = prompt.width - STARS_COLUMNS if prompt.narrow else max(map(width, lines))
        for y, line in enumerate(lines):
            star, spare = " " if y else "★", columns - width(line)
            centred = " " * (spare // 2) + line + " " * (spare - spare // 2)
            prompt.put(0, y, f" {star} {centred} {star} ", GOLD.inverse())

    def draw(self, canvas: Canvas, scoreboard: Scoreboard) -> None:
        """Draw the banner, the game's highlight with everyone's place, and the party's notes."""
        progress = canvas.clock.progress(self._began, CEREMONY_SECONDS)
        places = Places(self._seats, self._placings, scoreboard, progress)
        seated = [each.name for each in self._placings]
        notes = Notes(scoreboard, seated, self._winners, canvas.width - 2)
        columns = canvas.width if canvas.narrow else max(PLACES_COLUMNS, canvas.width // 3)
        for rows_each in ROW_CHOICES:  # the tallest that leaves room for all the rest
            reasons_in_notes = not places.has_room_for_reasons(columns, rows_each)
            note_rows, place_rows = notes.rows(reasons_in_notes), rows_each * len(seated)
            if LETTERED_ROWS + _body_rows(canvas, place_rows) + note_rows <= canvas.height:
                break
        banner, body, foot = _divide(canvas, place_rows, note_rows)
        if canvas.narrow:
            highlight, listing = body.split_y(-place_rows)
        else:
            highlight, listing = body.split_x(-columns)
        draw_banner(banner, self._headline, progress)
        draw_stars(highlight)
        self._draw_fireworks(highlight, progress)
        if highlight.height >= HIGHLIGHT_ROWS:
            self._board.draw_highlight(highlight)
        else:
            flag = highlight.middle(highlight.width, min(highlight.height - 1, 2 * LETTERED_ROWS))
            draw_flag(flag, self._headline.colour, progress)
        places.draw(listing, rows_each)
        notes.draw(foot.inset(1), reasons_in_notes, progress)

    def _draw_fireworks(self, sky: Canvas, progress: float) -> None:
        for across, down, start in FIREWORKS if self._winners else ():
            if 0 < (burst := (progress - start) / FIREWORK_LASTS) < 1:
                x, y = across * sky.width, down * 2 * sky.height
                draw_burst(sky, x, y, sky.height // 2, burst, [*self._winners.values(), CHEESE])


def _body_rows(canvas: Canvas, place_rows: int) -> int:
    """Return the fewest rows for the places and the highlight, which a narrow window stacks."""
    return place_rows + HIGHLIGHT_ROWS if canvas.narrow else max(place_rows, HIGHLIGHT_ROWS)


def _divide(canvas: Canvas, place_rows: int, note_rows: int) -> tuple[Canvas, Canvas, Canvas]:
    """Return the areas for the banner, for the highlight and the places, and for the notes.

    If rows are short, the banner shrinks to one, then notes are left out, and then the highlight.
    """
    spare = canvas.height - _body_rows(canvas, place_rows)
    if spare <= min(note_rows, FEWEST_NOTE_ROWS):
        spare = canvas.height - place_rows
    note_rows = min(note_rows, spare - 1)
    spare -= note_rows
    large = canvas.height >= LARGE_BANNER_FROM and not canvas.narrow
    banner_rows = next((n for n in (LETTERED_ROWS * (1 + large), LETTERED_ROWS) if n <= spare), 1)
    banner, rest = canvas.split_y(banner_rows, gap=1 if spare > banner_rows else 0)
    gap = 1 if note_rows and spare > banner_rows + 2 else 0
    return banner, *rest.split_y(rest.height - note_rows - gap, gap)


class DiceCheck(Page):
    """Checks the dice and saves the record, on other threads. As a page, it reports on both."""

    def __init__(self, session: ClientSession, table: int) -> None:
        super().__init__("The dice check", "")
        game = session.player.last_game
        checker = game if game and game.view.table == table else session.player
        self._fairness = session.app.start(checker.fairness, in_order=False)
        session.save_last_record()
        self._record = session.record_jobs.get(table)
        self._in_browser = session.by_browser

    def draw_mark(self, prompt: Canvas, board: Canvas, uses_dice: bool) -> None:
        """Draw a small mark at the end of the prompt, or a warning at the foot of the board."""
        mark, text = self._status()
        if mark != "!" and self._record and (trouble := failure_message(self._record)):
            mark, text = "!", trouble
        if mark == "!":
            warning, columns = f"! {text}", board.width - 2
            lines = wrap(warning, columns) if board.narrow else [shorten(warning, columns)]
            strip = board.split_y(-len(lines))[1]
            strip.fill(FLAME)
            strip.lines(1, 0, lines, ALERT.inverse())
        elif uses_dice:
            prompt.right(prompt.width - 1, 0, mark, DIM)

    def update(self, now: float) -> None:
        mark, text = self._status()
        if self._in_browser:
            paragraphs = [text, HOW_IT_WORKS, IN_A_BROWSER]
        else:
            how = HOW_IT_WORKS + (CHECKED if mark == "√" else "")
            paragraphs = [text, how, LIMITS, self._about_the_record()]
        self.write("\n\n".join(paragraphs))

    def _status(self) -> tuple[str, str]:
        """Return the mark for the prompt line, and the sentence that explains it."""
        if not self._fairness.done:
            return "·", "Checking the dice…"
        try:
            fair, text = self._fairness.result()
        except (Refused, ConnectionError) as problem:
            return "not checked", f"{NOT_CHECKED} {problem}"
        if fair:
            return "√", text
        return "not checked" if text.startswith(NOT_CHECKED) else "!", text

    def _about_the_record(self) -> str:
        if not self._record:
            return ""
        if not self._record.done:
            return "The record of this game is still being written."
        if trouble := failure_message(self._record):
            return f"{trouble}\n\nIt was to go in the folder\n\n{records_folder()}"
        folder, file = os.path.split(self._record.result() or "")
        return (
            "To play every roll again from the secrets, run dy73-server verify on the file"
            f"\n\n{file}\n\nin the folder\n\n{folder}"
        )

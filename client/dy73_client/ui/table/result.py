"""What follows a game: the ceremony with its podium, and the check of the dice."""

import math
import os
import time
from collections.abc import Mapping
from typing import Any

from dy73.refusal import Refused
from dy73_client.api.transcript import NOT_CHECKED
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.podium import CROWNED_ROWS, Finisher, draw_finisher, draw_podium
from dy73_client.ui.kit.art.space import draw_confetti, draw_stars
from dy73_client.ui.kit.canvas import WIDE_COLUMNS, Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.text import ordinal, shorten, width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, CHEESE, DIM, FLAME, GOLD, PANEL, PLAIN
from dy73_client.ui.session.client_session import ClientSession, failure_message, records_folder
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.scoreboard import Scoreboard

CEREMONY_SECONDS = 2.6
PODIUM_STEPS = 3
SIDE_COLUMNS = (41, 94)  # the widths that boards draw their small and large highlights for
BANNER_ROWS, PODIUM_ROWS, HIGHLIGHT_ROWS = 3, 9, 11  # the fewest that each is drawn on
LOW_PODIUM_ROWS = 8  # for a podium whose pedestals have only a name
WINNER_COLUMNS = 9  # for a rocket and its crown
STARS_COLUMNS = 6  # for the stars on each side of the verdict
VERDICT_COLUMNS = WIDE_COLUMNS - STARS_COLUMNS - 4  # clear of the margins and the dice check's mark
VERDICT_ROWS = 2  # the most in a wide window
GAIN_COLUMNS = 4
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
    """The podium and everyone's place, which stay as they are if a player leaves afterwards."""

    def __init__(self, board: Board[Any, Any]) -> None:
        self.verdict = board.verdict()
        if (winner := board.seats.winner_by_default) is not None:
            self.verdict = f"{board.seats.name(winner)} wins, as leaving counts as last."
        elif board.view.winners and not any(map(board.seats.has_won, board.view.winners)):
            self.verdict += " That counts for nobody."
        self._board = board
        self._seats = board.seats
        self._headline = board.headline()
        self._ranked = sorted(range(len(board.view.seats)), key=board.seats.place)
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

    def draw(self, canvas: Canvas, scoreboard: Scoreboard | Mapping[str, int]) -> None:
        """Draw the ceremony, with the party points that each name has just won."""
        if isinstance(scoreboard, Scoreboard):
            gains = {name: gain.points for name, gain in scoreboard.gains.items()}
        else:
            gains = dict(scoreboard)
        progress = canvas.clock.progress(self._began, CEREMONY_SECONDS)
        draw_stars(canvas)
        if canvas.narrow:
            self._draw_stacked(canvas, gains, progress)
        elif len(self._ranked) + HIGHLIGHT_ROWS <= canvas.height:
            self._draw_side_by_side(canvas, gains, progress)
        else:
            self._draw_crowd(canvas, gains, progress)

    def _draw_side_by_side(self, canvas: Canvas, gains: Mapping[str, int], progress: float) -> None:
        """Draw the podium on the left, and on the right the highlight over everyone's place."""
        stage, side = _stage_and_side(canvas)
        self._draw_stage(stage, progress)
        spacing = 2 if canvas.height >= max(30, 4 * len(self._ranked)) else 1
        margin = 1 if len(self._ranked) < 5 or canvas.height >= 30 else 0
        rows = spacing * (len(self._ranked) - 1) + 1
        highlight, places = side.split_y(-(rows + 2 * margin))
        self._board.draw_highlight(highlight)
        places.fill(PANEL)
        places = places.panel() if margin else places.inset(2)
        self._draw_places(places, self._ranked, gains, spacing)

    def _draw_crowd(self, canvas: Canvas, gains: Mapping[str, int], progress: float) -> None:
        """Draw the places in two columns, under both the podium and the highlight."""
        rows = math.ceil(len(self._ranked) / 2)
        above, places = canvas.split_y(-rows)
        stage, highlight = _stage_and_side(above)
        self._draw_stage(stage, progress)
        if highlight.height >= HIGHLIGHT_ROWS:
            self._board.draw_highlight(highlight)
        places.fill(PANEL)
        left, right = places.inset(1).split_x(places.width // 2 - 3, gap=4)
        self._draw_places(left, self._ranked[:rows], gains)
        self._draw_places(right, self._ranked[rows:], gains)

    def _draw_stacked(self, canvas: Canvas, gains: Mapping[str, int], progress: float) -> None:
        """Draw everyone's place, under as much of the rest as there are rows for."""
        above, places = canvas.split_y(-len(self._ranked))
        spare_rows = above.height - BANNER_ROWS - PODIUM_ROWS - HIGHLIGHT_ROWS
        tied = sum(self._seats.place(seat) == 1 for seat in self._ranked) > 1
        if spare_rows >= 0:
            stage, highlight = above.split_y(-HIGHLIGHT_ROWS - spare_rows // 3)
            self._draw_stage(stage, progress)
            self._board.draw_highlight(highlight)
        elif above.height >= CROWNED_ROWS + HIGHLIGHT_ROWS and not tied:
            banner, highlight = above.split_y(min(above.height - HIGHLIGHT_ROWS, CROWNED_ROWS + 1))
            self._draw_winner(banner, progress)
            self._board.draw_highlight(highlight)
        elif above.height >= BANNER_ROWS + LOW_PODIUM_ROWS:
            self._draw_stage(above, progress)
        else:
            self._draw_winner(above, progress)
        places.fill(PANEL)
        self._draw_places(places.inset(1), self._ranked, gains)

    def _finisher(self, seat: int) -> Finisher:
        seats = self._seats
        return Finisher(
            seats.name(seat), seats.colour(seat), seats.place(seat), seats.has_won(seat)
        )

    def _draw_stage(self, stage: Canvas, progress: float) -> None:
        banner, podium = stage.split_y(max(stage.height // 5, BANNER_ROWS))
        if any(map(self._seats.has_won, self._ranked)):
            draw_confetti(podium, progress)
        draw_lettering(banner, self._headline, CHEESE)
        draw_podium(podium, list(map(self._finisher, self._ranked[:PODIUM_STEPS])), progress)

    def _draw_winner(self, banner: Canvas, progress: float) -> None:
        """Draw the headline beside the winner's rocket, where there is no room for a podium."""
        winner = next(filter(self._seats.has_won, self._ranked), None)
        if winner is not None and banner.height >= CROWNED_ROWS:
            draw_confetti(banner, progress)
            sky, banner = banner.inset(1).split_x(WINNER_COLUMNS)
            draw_finisher(sky, self._finisher(winner), progress)
        draw_lettering(banner, self._headline, CHEESE)

    def _draw_places(
        self, places: Canvas, seats: list[int], gains: Mapping[str, int], spacing: int = 1
    ) -> None:
        for rank, seat in enumerate(seats):
            line = places.row(rank * spacing)
            if (gain := gains.get(self._board.view.seats[seat])) is not None:
                line, points = line.split_x(-GAIN_COLUMNS)
                points.right(points.width, 0, f"+{gain}", ACCENT if gain else DIM)
            self._draw_place(line, seat)

    def _draw_place(self, line: Canvas, seat: int) -> None:
        place, won = self._seats.place(seat), self._seats.has_won(seat)
        score = self._board.score(seat)
        end = width(ordinal(len(self._ranked)))  # no place is longer than the last
        line.right(end, 0, ordinal(place) if place else "– ", GOLD if won else DIM)
        line.spans(end + 1, 0, self._seats.label(seat, line.width - end - 2 - width(score)))
        line.right(line.width, 0, score, GOLD if won else PLAIN)


def _stage_and_side(canvas: Canvas) -> tuple[Canvas, Canvas]:
    side_columns = max(columns for columns in SIDE_COLUMNS if columns <= canvas.width * 3 // 5)
    return canvas.split_x(-max(side_columns, canvas.width // 2))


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

"""Checks a finished game's dice, and saves its record."""

import os

from dy73.refusal import Refused
from dy73_client.api.transcript import NOT_CHECKED
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import ALERT, DIM, FLAME
from dy73_client.ui.session.client_session import ClientSession, failure_message, records_folder

HOW_IT_WORKS = (
    "Before the game, the server and each player's computer promised a secret, and only then"
    " showed it. The dice are meant to come from all the secrets mixed."
)
CHECKED = (
    " This computer has played the whole game again from them, and every die fell as you saw it,"
    " so nobody could choose them."
)
LIMITS = "That does not prove everything: a host who altered the server could have looked ahead."


class DiceCheck(Page):
    """The page that reports on both. They run on other threads, as either may take seconds."""

    def __init__(self, session: ClientSession, table: int) -> None:
        super().__init__("The dice check", "")
        game = session.player.last_game
        checker = game if game and game.view.table == table else session.player
        self._fairness = session.app.start(checker.fairness, in_order=False)
        session.save_last_record()
        self._record = session.record_jobs.get(table)

    def draw_mark(self, prompt: Canvas, warning_line: Canvas, uses_dice: bool) -> None:
        """Draw a small mark at the end of the prompt, or a warning if something is wrong."""
        mark, text = self._status()
        if mark != "!" and self._record and (trouble := failure_message(self._record)):
            mark, text = "!", trouble
        if mark == "!":
            warning_line.fill(FLAME)
            warning_line.put(1, 0, shorten(f"! {text}", warning_line.width - 2), ALERT.inverse())
        elif uses_dice:
            prompt.right(prompt.width - 1, 0, mark, DIM)

    def update(self, now: float) -> None:
        mark, text = self._status()
        how = HOW_IT_WORKS + (CHECKED if mark == "√" else "")
        self.write("\n\n".join([text, how, LIMITS, self._about_the_record()]))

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

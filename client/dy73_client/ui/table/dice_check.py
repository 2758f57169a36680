"""The check of a finished game's dice, and the writing of its record."""

import os

from dy73.refusal import Refused
from dy73_client.api.transcript import NOT_CHECKED
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import ALERT, DIM, FLAME
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.records import failure_message, records_folder

SEALING = (
    "Before the game, the server and each player's computer promised a secret, and only then"
    " showed it. The dice are meant to come from all the secrets mixed."
)
CHECKED = (
    " This computer has played the whole game again from them, and every die fell as you saw it,"
    " so nobody could choose them."
)
LIMITS = "That does not prove everything: a host who altered the server could have looked ahead."


class DiceCheck:
    """The check and the record each have a thread: after a long game, either may take seconds."""

    def __init__(self, session: ClientSession, table: int) -> None:
        game = session.player.last_game
        checker = game if game and game.view.table == table else session.player
        self._fairness = session.app.start(checker.fairness, in_order=False)
        session.keep_record()
        self._record = session.recordings.get(table)

    def draw(self, prompt: Canvas, spare: Canvas, by_chance: bool) -> None:
        """One quiet mark at the end of the prompt. Trouble takes the spare line."""
        mark, text = self._finding()
        if mark != "!" and self._record and (trouble := failure_message(self._record)):
            mark, text = "!", trouble
        if mark == "!":
            spare.fill(FLAME)
            spare.put(1, 0, shorten(f"! {text}", spare.width - 2), ALERT.inverse())
        elif by_chance:
            prompt.right(prompt.width - 1, 0, mark, DIM)

    def report(self) -> str:
        mark, text = self._finding()
        how = SEALING + (CHECKED if mark == "√" else "")
        return "\n\n".join([text, how, LIMITS, self._about_the_record()])

    def _finding(self) -> tuple[str, str]:
        if not self._fairness.done:
            return "·", "Checking the dice…"
        try:
            sound, text = self._fairness.result()
        except (Refused, ConnectionError) as problem:
            return "not checked", f"{NOT_CHECKED} {problem}"
        return "√" if sound else "not checked" if text.startswith(NOT_CHECKED) else "!", text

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


class DiceCheckPage(Page):
    """It can be opened before the check or the record is done, so it keeps up with them."""

    def __init__(self, check: DiceCheck) -> None:
        super().__init__("The dice check", check.report())
        self._check = check

    def update(self, now: float) -> None:
        self.write(self._check.report())

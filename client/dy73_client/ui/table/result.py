"""What follows a game: the choice of what to do next, and the check of its dice."""

import os
import time
from typing import Literal

from dy73.refusal import Refused
from dy73_client.api.witness import Fairness
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.style import ALERT, DIM
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.visit import Visit

Wish = Literal["again", "back", "exit"]
SETTLE_SECONDS = 0.35  # keys meant for the last move must not choose from the menu


class ResultMenu:
    def __init__(self, pace: float, seated: bool) -> None:
        items: list[Item[Wish]] = [
            Item("Play again", "again"),
            Item("Back to the games", "back"),
            Item("Exit", "exit"),
        ]
        self._picker = Picker(items if seated else items[1:])
        self._settled = time.monotonic() + SETTLE_SECONDS * pace

    def draw(self, canvas: Canvas) -> None:
        self._picker.draw(canvas)

    def press(self, key: str) -> Wish | None:
        if time.monotonic() < self._settled:
            return None
        self._picker.press(key)
        return self._picker.value if key == "enter" else None


class DiceCheck:
    """It runs on the side, as it may have to fetch missed steps, and it writes the record."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._job = visit.app.start(self._check)

    def draw(self, line: Canvas) -> None:
        (sound, text), _ = self._outcome()
        note = shorten(f" {'√' if sound else '!'} {text} ", line.width)
        line.put(0, 0, note, DIM if sound else ALERT)

    def page(self) -> Page:
        fairness, path = self._outcome()
        text = (
            f"{fairness.text}\n\n"
            "Before the game, the server and each player's computer promised a secret, and only"
            " then showed it. The dice came from all the secrets mixed, so nobody could choose"
            " them. The server has now shown its secret, and this client has checked every promise."
            "\n\nThat does not prove everything: a host who altered the server could have looked"
            " ahead."
        )
        if path:
            text += (
                "\n\nTo play every roll again from the secrets, run dy73-server verify on the file"
                f"\n\n{os.path.basename(path)}\n\nin the folder\n\n{os.path.dirname(path)}"
            )
        return Page("The dice check", text)

    def _check(self) -> tuple[Fairness, str | None]:
        fairness = self._visit.player.fairness()
        try:
            return fairness, None if self._visit.plan.ssh_user else self._visit.player.save_record()
        except (OSError, Refused):
            return fairness, None

    def _outcome(self) -> tuple[Fairness, str | None]:
        try:
            if self._job.done:
                return self._job.result()
        except Refused:  # a rematch has already moved us on
            pass
        return Fairness(True, "Checking the dice…"), None

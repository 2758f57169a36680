"""The base of screens that are only read, and then put away."""

import time

from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.screen import Screen

STEADY_SECONDS = 0.6  # keys are ignored for this long, so that one pressed twice skips nothing


class Poster(Screen[None]):
    """All its words are there from the start, so there is nothing to hurry."""

    onward = "go on"  # what Enter does

    def __init__(self, app: App) -> None:
        self._app = app
        self.opened_at = time.perf_counter()

    def hints(self) -> Hints:
        return [Hint("Enter", self.onward, main=True)]

    def press(self, key: str) -> None:
        steady = time.perf_counter() - self.opened_at >= STEADY_SECONDS * self._app.settings.pace
        if steady and key in ("enter", "esc", " "):
            self.finish(None)

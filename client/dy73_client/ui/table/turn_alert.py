"""Tells the player that it is their turn: by the bell, the window's title and a phone's button."""

from typing import Literal

from dy73_client.api.view import View
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.table.pausing import played_alone
from dy73_client.ui.table.playback import Playback

Urgency = Literal["your turn", "hurry"]


class TurnAlert:
    def __init__(self, app: App, playback: Playback, turn_based: bool) -> None:
        self._app = app
        self._playback = playback
        self._has_turns = turn_based or playback.board.simultaneous
        self._urgency: Urgency | None = None

    def update(self, latest: View) -> None:
        """Ring the bell when the player's turn comes among friends, and when time is short."""
        playback = self._playback
        if latest.over or playback.busy or not self._has_turns:
            if latest.over or not latest.actions:
                self._urgency = None
            return
        urgency: Urgency | None = None
        if playback.view.actions:
            urgency = "hurry" if playback.time_is_short else "your turn"
        is_news = urgency is not None and urgency != self._urgency
        if is_news and (urgency == "hurry" or not played_alone(latest)):
            self._app.beep()
        self._urgency = urgency

    def draw(self, canvas: Canvas) -> None:
        if self._urgency:
            seconds = self._playback.seconds_left
            left = f", {seconds} s" if seconds else ""
            canvas.metadata.title = f"Your turn{left} - {canvas.metadata.title}"
            canvas.metadata.your_turn = True

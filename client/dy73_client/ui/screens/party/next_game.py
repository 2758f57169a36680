"""The row under a result that leads on: a vote for the next game, or the leg's podium."""

import time
from collections.abc import Callable

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.widgets import draw_choice
from dy73_client.ui.screens.party.panels import draw_countdown, draw_voters
from dy73_client.ui.screens.party.vote_picker import VotePicker, named
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.result import NextStep

CHOICE_COLUMNS = 27


class NextGame:
    def __init__(
        self, session: ClientSession, votes: VotePicker, leg_has_ended: Callable[[], bool]
    ) -> None:
        self._session = session
        self._votes = votes
        self._leg_has_ended = leg_has_ended

    def draw(self, canvas: Canvas) -> None:
        choice, rest = canvas.split_x(CHOICE_COLUMNS, gap=2)
        choice.on_click(lambda: "enter")
        if not (party := self._session.player.party_news):
            draw_choice(choice, "Back to the room", True)
            return
        self._votes.follow(party)
        if (seconds := self._session.seconds_to_start(time.perf_counter())) is not None:
            rest, countdown = rest.split_x(-17, gap=1)
            draw_countdown(countdown, seconds)
        if self._leg_has_ended():
            draw_choice(choice, "Who won the leg?", True)
            return
        game = self._votes.picker.value
        draw_choice(choice, f"Next: {named(game, self._votes.options(party, game))}", True)
        draw_voters(rest, party, game)

    def hints(self) -> Hints:
        if self._leg_has_ended():
            return [("Enter", "the podium")]
        return [("↑↓", "another"), ("Enter", "vote")]

    def scroll(self, rows: int) -> None:
        self._votes.picker.scroll(rows)

    def press(self, key: str) -> NextStep | None:
        votes, party = self._votes, self._session.player.party_news
        if not party or self._leg_has_ended():
            return "back" if key == "enter" else None
        votes.follow(party)
        if key == "enter":
            return "back" if votes.cast(party) else None
        if direction(key) == "right" and votes.fields:
            return "back" if votes.cast_with_options(party) else None
        votes.picker.press(key)
        return None

"""Choosing a game of Snake, and Classic's opening prompt."""

from typing import Any

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.style import Style
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.board import Options

CLASSIC_FIELD = Style("black", background="grey")


def _classic(chosen: dict[str, Any]) -> bool:
    return bool(chosen["mode"] == "classic")


def _modern(chosen: dict[str, Any]) -> bool:
    return not _classic(chosen)


_FIELDS = [
    Field(
        "mode",
        "Game",
        [
            Item(
                "Arena", "arena", "Eat, grow, and be the last alive. Alone, chase the best score."
            ),
            Item("Trails", "trails", "Light cycles: every trail stays, and kills."),
            Item("Classic", "classic", "The original: one star, no food, no walls, no end."),
        ],
    ),
    Field(
        "trail",
        "Trail",
        [Item("off", False), Item("on", True, "It leaves stars behind.")],
        _classic,
    ),
    Field(
        "speed",
        "Speed",
        [
            Item("slow", "slow", "About 7 cells a second."),
            Item("normal", "normal", "10 cells a second."),
            Item("fast", "fast", "20 cells a second."),
        ],
        _modern,
    ),
    Field(
        "level",
        "DY-73",
        [
            Item("easy", "easy", "If I play, I shall be thinking about home."),
            Item("normal", "normal", "If I play, I shall try, but I can be trapped."),
            Item("hard", "hard", "If I play, I shall be very sorry afterwards."),
        ],
        _modern,
    ),
    Field(
        "rounds",
        "Rounds to win",
        [Item(str(n), n, "In company. Alone, there is one round.") for n in (1, 2, 3, 5)],
        _modern,
    ),
]
# Kept from one game to the next.
_chosen: Options = {
    "mode": "arena",
    "trail": False,
    "speed": "normal",
    "level": "normal",
    "rounds": 3,
}


class AnyKey(Screen[bool]):
    def draw(self, canvas: Canvas) -> None:
        canvas.fill(CLASSIC_FIELD)
        canvas.middle(80, 24).put(0, 0, "Press any key to continue", CLASSIC_FIELD)

    def hints(self) -> Hints:
        return []

    def press(self, key: str) -> None:
        self.finish(key != "esc")


def choose_snake(visit: Visit) -> Options | None:
    app = visit.app
    while app.show(Form(app, "Snake", "Which kind of snake are we today?", _FIELDS, _chosen)):
        if _modern(_chosen) or app.show(AnyKey()):
            return {field.key: _chosen[field.key] for field in _FIELDS if field.applies(_chosen)}
    return None

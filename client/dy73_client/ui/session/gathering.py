"""What is shared by the screens where people wait and talk, such as the lobby."""

import math
from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from dy73_client.ui.kit.art.podium import (
    LANDING_ROWS,
    LANDING_SECONDS,
    SMALL_LANDING_ROWS,
    draw_landing_pad,
)
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.hints import Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.theme import DIM, Colour, Span
from dy73_client.ui.kit.widgets import Picker
from dy73_client.ui.session.chat import LOBBY, ChatBox
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import INVITE_KEY, invite_friends

T = TypeVar("T")
LABEL_ROWS = 2  # under a rocket, for a name and a note
PAD_ROWS, SMALL_PAD_ROWS = LANDING_ROWS + LABEL_ROWS, SMALL_LANDING_ROWS + LABEL_ROWS
PAD_COLUMNS = 10  # the fewest for a rocket and its pilot's name


class GatheringScreen(Screen[T]):
    """A screen with DY-73's feed, the chat, a list to pick from, and the key that invites friends.

    A subclass provides `draw`, `own_hints` and `own_press`.
    """

    def __init__(self, session: ClientSession, tables: Collection[int | None] = (LOBBY,)) -> None:
        self._session = session
        self._app = session.app
        self._feed = Feed()
        self._chat = ChatBox(session, self._feed, tables)
        self._picker: Picker[Any] = Picker([])

    def own_hints(self) -> Hints:
        raise NotImplementedError

    def own_press(self, key: str) -> None:
        raise NotImplementedError

    def update(self, now: float) -> float | None:
        self._chat.update()
        return self._feed.update(now, self._app.settings.pace)

    def hints(self) -> Hints:
        return self._chat.hints() if self._chat.typing else self.own_hints()

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def press(self, key: str) -> None:
        if self._chat.press(key):
            return
        if command(key) == INVITE_KEY:
            self.invite()
        else:
            self.own_press(key)

    def invite(self) -> None:
        invite_friends(self._session)


class LandingPad(NamedTuple):
    name: Span
    note: str = ""
    colour: Colour | None = None  # of the rocket, or None for an empty pad
    arrived_at: float = 0.0


def draw_landing_pads(canvas: Canvas, pads: list[LandingPad], columns: int, left: int = 0) -> None:
    """Draw a row of rockets on the moon, each `columns` wide. A newcomer's is seen to land.

    Those that do not fit go in further rows. With fewer than `PAD_ROWS` for each, they are small.
    """
    draw_moon(canvas, 4)
    across = max((canvas.width - left) // columns, 1)
    rows = canvas.height // max(math.ceil(len(pads) / across), 1)
    for index, pad in enumerate(pads):
        row, column = divmod(index, across)
        top = canvas.height % rows + row * rows
        sky, label = canvas.part(left + column * columns, top, columns, rows).split_y(-LABEL_ROWS)
        landed = eased(canvas.clock.progress(pad.arrived_at, LANDING_SECONDS))
        draw_landing_pad(sky, pad.colour, landed)
        label.centre(0, *pad.name)
        label.centre(1, pad.note, DIM)

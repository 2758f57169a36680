"""What each game's screen provides. The same board shows a live table and a replay."""

import random
from collections.abc import Iterator
from typing import Any, ClassVar, Protocol

from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.style import BOLD, DIM, PLAIN, Span, seat_style
from dy73_client.ui.kit.text import listed, shorten
from dy73_client.ui.session import chat as talk
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.visit import Visit

Animation = Iterator[float]  # it changes the picture, and yields how long to hold each one
Options = dict[str, Any]

_ABSENCES = {"away": "away", "left": "left", "covered": "idle"}


class Controls(Protocol):
    """What a board may do with a key, at a live table."""

    visit: Visit

    def act(self, action: str) -> bool: ...


class Board:
    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]  # for the menu
    emblem: ClassVar[tuple[str, ...]]
    rules: ClassVar[str]
    opening: ClassVar[voice.Remarks] = voice.BEGINNING
    one_enter: ClassVar[bool] = False  # the menu starts it against DY-73 with no questions
    open_house: ClassVar[bool] = False  # it starts at once, and friends sit down later
    has_own_menu: ClassVar[bool] = False  # leaving a game goes back to `set_up`
    asks_about_company: ClassVar[bool] = False  # before playing again
    real_time: ClassVar[bool] = False  # it fills the screen, and keys never skip anything
    types: ClassVar[bool] = False  # letters go into a line, so keys never skip anything
    asides: ClassVar[tuple[str, ...]] = ()  # keys that are no move, and so work during a pause
    most_at_keyboard: ClassVar[int] = 6

    def __init__(self, view: View, log: Feed) -> None:
        self.log = log
        self.jump(view)

    @classmethod
    def set_up(cls, visit: Visit) -> Options | None:
        """Ask for the table's options. None goes back."""
        return {}

    @classmethod
    def rules_page(cls) -> Page:
        return Page(f"{cls.title}: the rules", cls.rules)

    @classmethod
    def seat_range(cls, options: Options) -> tuple[int, int]:
        """As the rules have it. The company is chosen before the table is opened to others."""
        return 2, 6

    def jump(self, view: View) -> None:
        """Show the view as it stands."""
        self.view = view

    def animate(self, events: list[Any]) -> Animation:
        """Lead from `view` through these events, telling the log. `jump` follows."""
        raise NotImplementedError

    def finale(self) -> Animation:
        """Between the end of the game and its result."""
        yield from ()

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, key: str, controls: Controls) -> None:
        raise NotImplementedError

    def hints(self) -> Hints:
        raise NotImplementedError

    @property
    def talk_keys(self) -> tuple[str, ...]:
        return talk.KEYS

    def takes(self, key: str) -> bool:
        """Whether the key is the game's just now, though the table has a use for it too."""
        return False

    def update(self, now: float, controls: Controls) -> float | None:
        return None

    def status(self) -> str:
        """For the right of the header."""
        return ""

    def draw_prompt(self, line: Canvas) -> None:
        """Whose turn it is, and what they should do."""
        if self.turn is None:
            return
        x = line.put(0, 0, "▸ ", seat_style(self.turn))
        if self.turn in self.view.mine:
            x = line.put(
                x, 0, f" Your turn, {self.who(self.turn)} ", seat_style(self.turn).inverse()
            )
            covered = self.view.presence[self.turn] == "covered"
            line.put(
                x + 1, 0, "Move, to take over from DY-73." if covered else self.request(), BOLD
            )
        else:
            line.spans(x, 0, [("Waiting for ", PLAIN), *self.label(self.turn, 24)])

    def request(self) -> str:
        return "Press Enter to roll."

    def verdict(self) -> str:
        winners = [self.view.seats[seat] for seat in self.view.winners]
        return f"{listed(winners)} win{'s' * (len(winners) == 1)}!" if winners else "It is a draw."

    def last_words(self) -> str:
        """In place of a verdict, at a table that was closed."""
        return self.view.closed or ""

    def remark_on_result(self) -> None:
        view = self.view
        people = [view.seats[seat] for seat in view.winners if not self.is_computer(seat)]
        if not view.winners:
            self.log.remark(voice.NOBODY_WINS)
        elif not people:
            self.log.remark(voice.I_WIN)
        else:
            self.log.remark(
                voice.I_LOSE if "computer" in view.presence else voice.FRIEND_WINS,
                name=listed(people),
            )

    def replay_seconds(self, before: View, after: View) -> float:
        """How long a replay holds a step, its animation included."""
        return 0.8

    def leave_label(self) -> str:
        return "Leave the game"

    def leave_warning(self) -> str:
        """What leaving costs, when no other terminal plays."""
        return "Leave now, and this game is lost."

    def ends_on_escape(self) -> bool:
        """Whether Esc just ends the game, as there is nothing to lose."""
        return False

    # For the games to use

    @property
    def turn(self) -> int | None:
        return next((seat for seat, can in enumerate(self.view.seat_actions) if can), None)

    def who(self, seat: int, limit: int = 16) -> str:
        """Shortened in the middle if need be, so that Ada (2) stays distinct from Ada."""
        name = self.view.seats[seat]
        stem, bracket, number = name.rpartition(" (")
        if bracket and len(number) <= 3:
            return shorten(stem, limit - len(number) - 2) + bracket + number
        return shorten(name, limit)

    def is_computer(self, seat: int) -> bool:
        return self.view.presence[seat] == "computer"

    def label(self, seat: int, limit: int) -> list[Span]:
        """The seat's name in its colour, and whether it is ours or its player is missing."""
        note = _ABSENCES.get(self.view.presence[seat], "you" if self.view.mine == [seat] else "")
        note = note and f" ({note})"
        return [(self.who(seat, limit - len(note)), seat_style(seat)), (note, DIM)]


def tumbling(count: int) -> Iterator[tuple[list[int], float]]:
    """Faces for dice in the air, slowing as they land. They are only for show."""
    faces = [0] * count
    for seconds in (0.05, 0.05, 0.06, 0.08, 0.1, 0.12):
        faces = [random.choice([face for face in range(1, 7) if face != last]) for last in faces]
        yield faces, seconds

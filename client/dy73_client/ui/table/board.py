"""The base class of every game's board, which draws the game, animates events and takes keys.

The same board serves a live table and a replay.
"""

from collections.abc import Container, Iterator, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hints
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.seats import Seats

State = TypeVar("State")
Event = TypeVar("Event")
Animation = Iterator[float]  # changes the board, and yields the seconds to hold each frame


class Shapes(NamedTuple):
    """The types and ranges of a game's data. Each view is checked against them."""

    state: object
    event: object  # one type, or a union. Events of other kinds are ignored
    ranges: Mapping[str, Container[object]] = {}  # the values allowed under each key
    per_seat: tuple[str, ...] = ()  # the keys whose lists have one item for each seat
    seat_keys: tuple[str, ...] = ("seat",)  # the keys that hold a seat, or a list of seats


class CheckedView(NamedTuple):
    """A view whose state and events have been checked against the board's `Shapes`."""

    view: View
    state: Any
    events: list[Any]
    new_events: list[Any]  # the events since the previous view


class LeavePrompt(NamedTuple):
    """What Esc asks when all the players are at this terminal. With no warning, it just leaves."""

    warning: str | None = "Leave now, and this game is lost."
    label: str = "Leave the game"


class Controls(Protocol):
    """What a board can do at a live table."""

    session: ClientSession

    def act(self, action: str, seat: int | None = None) -> bool: ...


class Board(Generic[State, Event]):
    """Subclasses define `shapes`, `draw`, `animate`, `hints` and `press`. The rest is optional."""

    shapes: ClassVar[Shapes]
    uses_dice = True  # whether the result offers a check of the dice
    min_columns = 80  # the players and the chat go beside the board only if it keeps this width
    pauses_when_hidden = False  # whether a lone player's game pauses under another screen
    hidden = False  # whether the latest drawing had no room for the game, which also pauses it
    fills_window = False  # whether it fills the window at any size, and ends with no ceremony
    simultaneous = False  # whether everyone takes each turn at the same time
    look = Look()  # of the latest drawing, so that hints and words can suit a touch screen

    def __init__(self, latest: CheckedView, feed: Feed) -> None:
        self.feed = feed
        self.jump(latest)

    def jump(self, latest: CheckedView) -> None:
        """Show this view at once, with no animation."""
        self.view = latest.view
        self.state: State = latest.state
        self.events: list[Event] = latest.events
        self.seats = Seats(latest.view)
        self.feed.name_styles = self.seats.name_styles()

    def draw(self, canvas: Canvas) -> None:
        """Draw the game. The canvas is at least 80 by 17, or 44 by 21 if it is narrow.

        A real-time game has at least 80 by 23, or 44 by 28.
        """
        raise NotImplementedError

    def draw_prompt(self, line: Canvas) -> None:
        """Say what to do now, on one row, or on two if the window is narrow.

        A timed turn's countdown takes the last ten columns of the first row.
        """
        self.seats.draw_turn(line, "Tap roll." if self.look.touch else "Press Enter to roll.")

    def status(self) -> str:
        """Return the text for the right of the header."""
        return ""

    def score(self, seat: int) -> str:
        """Return the seat's score in a word or two."""
        return ""

    def deciding_figure(self, seat: int) -> str:
        """Return all that decided the seat's place in the finished game, in 22 columns at most."""
        return self.score(seat)

    def solo_headline(self) -> str:
        """Return the banner for the result of a game with one seat, in up to eight letters."""
        return "The end"

    def draw_highlight(self, canvas: Canvas) -> None:
        """Draw what won the game, as the result's picture, on at least 41 by 11."""

    def verdict(self) -> str:
        """Return the result as a sentence."""
        return self.view.closed or self.seats.result_sentence()

    def animate(self, events: list[Event]) -> Animation:
        """Animate new events, starting from `state`, and add them to the feed.

        `jump` is called afterwards with the new view.
        """
        raise NotImplementedError

    def finale(self) -> Animation:
        """Animate the moment between the game's last move and its result."""
        self.seats.remark_on_result(self.feed)
        yield from ()

    def hints(self) -> Hints:
        raise NotImplementedError

    def captures(self, key: str) -> bool:
        """Return whether the board gets this key before skipping, chat, menus or Esc can."""
        return False

    def press(self, key: str, controls: Controls) -> None:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        """Handle the mouse wheel."""

    def update(self, controls: Controls) -> None:
        """Called before each drawing of a live table."""

    def leave_prompt(self) -> LeavePrompt:
        return LeavePrompt()

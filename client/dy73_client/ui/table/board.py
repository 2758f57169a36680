"""A game's board: it draws, takes keys and animates events, at a live table or in a replay."""

from collections.abc import Container, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.seats import Seats

if TYPE_CHECKING:
    from dy73_client.api.view import View

State = TypeVar("State")
Event = TypeVar("Event")
Animation = Iterator[float]  # it changes the picture, and yields how long to hold each one


class Shapes(NamedTuple):
    """What the server may send a board. It is checked before the board sees it."""

    state: object
    event: object  # one type, or a union. Events of other kinds are passed over
    ranges: Mapping[str, Container[object]] = {}  # by key: what its value, or each item, may be
    per_seat: tuple[str, ...] = ()  # the keys whose lists have one item for each seat
    seat_keys: tuple[str, ...] = ("seat",)  # the keys that hold a seat, or a list of seats


class CheckedView(NamedTuple):
    """A view that has been checked."""

    view: "View"
    state: Any
    events: list[Any]
    news: list[Any]  # the events since the scene before


class LeavePrompt(NamedTuple):
    # What it costs when no other terminal plays. With nothing to lose, Esc just ends the game.
    warning: str | None = "Leave now, and this game is lost."
    label: str = "Leave the game"


class Controls(Protocol):
    """What a board may do with a key, at a live table."""

    session: ClientSession

    def act(self, action: str) -> bool: ...


class Board(Generic[State, Event]):
    """A game gives `shapes`, `draw`, `animate`, `hints` and `press`. The rest have defaults."""

    shapes: ClassVar[Shapes]
    by_chance = True  # so that there are dice to check
    least_columns = 80  # that it keeps, before the players and the talk may go beside it
    runs_on = False  # it has no turns to wait for, so a lone player's game pauses when out of sight
    unframed = False  # it has the whole window at any size, and ends with no ceremony

    def __init__(self, latest: CheckedView, feed: Feed) -> None:
        self.feed = feed
        self.jump(latest)

    def jump(self, latest: CheckedView) -> None:
        """Show the table as it stands."""
        self.view = latest.view
        self.state: State = latest.state
        self.events: list[Event] = latest.events
        self.seats = Seats(latest.view)
        self.feed.name_styles = self.seats.name_styles()

    def draw(self, canvas: Canvas) -> None:
        """On at least 80 by 17. A game in real time has at least 80 by 23."""
        raise NotImplementedError

    def draw_prompt(self, line: Canvas) -> None:
        self.seats.draw_turn(line, "Press Enter to roll.")

    def status(self) -> str:
        """For the right of the header."""
        return ""

    def score(self, seat: int) -> str:
        """How the seat stands, in a word or two."""
        return ""

    def headline(self) -> str:
        """Over the podium, in up to eight large letters."""
        if not self.view.winners and self.seats.winner_by_default is None:
            return "A draw"
        if "won" not in self.view.outcomes:
            return "The end"
        mine = self.view.mine
        return "You win!" if len(mine) == 1 and self.seats.has_won(mine[0]) else "Winner"

    def draw_highlight(self, canvas: Canvas) -> None:
        """Beside the podium, on at least 41 by 11: the roll or the card that won."""

    def verdict(self) -> str:
        return self.view.closed or self.seats.result_sentence()

    def animate(self, events: list[Event]) -> Animation:
        """Lead from `state` through these events, telling the feed. `jump` follows."""
        raise NotImplementedError

    def finale(self) -> Animation:
        """Between the end of the game and its result."""
        self.seats.remark_on_result(self.feed)
        yield from ()

    def hints(self) -> Hints:
        raise NotImplementedError

    def takes(self, key: str) -> bool:
        """Whether the key is the board's at once, where it would skip, talk, choose or leave."""
        return False

    def press(self, key: str, controls: Controls) -> None:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        """The wheel has turned."""

    def update(self, controls: Controls) -> None:
        """Called before each drawing of a live table."""

    def leaving(self) -> LeavePrompt:
        return LeavePrompt()


from dy73_client.ui.table.board import CheckedView as Scene  # MOVED  # noqa
from dy73_client.ui.table.board import LeavePrompt as Leaving  # MOVED  # noqa

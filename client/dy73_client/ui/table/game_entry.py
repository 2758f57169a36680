"""A game's entry in the client's catalogue: its board, and how the menus offer it and set it up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from dy73.games.outline import Options, Outline
from dy73.speech import Lines
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Field, Page
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.session import voice
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.lesson import Lesson
from dy73_client.ui.table.lesson_card import RulesCard

Others = list[str | None]  # who takes each seat after the first: a guest's name, or None for DY-73
Cover = Callable[[Canvas, float], None]  # draws the menu's picture, animated from 0 to 1


class Setup(NamedTuple):
    """A table to open. The player is asked for whatever is left as None."""

    options: Options
    others: Others | None = None
    players: int | None = None
    to_waiting_room: bool = False  # go straight to the waiting room, without asking who will play


@dataclass(frozen=True)
class GameEntry:
    outline: Outline
    board: type[Board[Any, Any]]
    blurb: str
    cover: Cover
    rules: str
    touch_rules: str = ""  # replaces `rules` on a touch screen, if those name keys
    lessons: Sequence[Lesson] = ()  # a card for each variant that plays differently
    opening: Lines = voice.BEGINNING  # what DY-73 says as the game starts
    length: str = ""  # how long a typical game takes
    fields: Sequence[Field] = ()  # the form for the game's options
    party_options: Options = field(default_factory=dict)  # what a party's vote starts from
    subtitle: Callable[[Options], str] = lambda options: ""  # follows the title, after a colon
    options_summary: Callable[[Options], str] = lambda options: ""  # for the other options
    starts_at_once: bool = False  # the menu starts a game against DY-73 with no questions
    guests_need_keys: bool = False  # a second player at one device cannot play by touch
    # Asks the player what table to open. It yields again if they back out of the first answer.
    set_up: Callable[[ClientSession], Iterable[Setup]] = lambda session: [Setup({})]
    # Replaces the rematch when all the players are at this terminal. It takes their number, and
    # returns whether a new game is starting.
    play_again: Callable[[ClientSession, int], bool] | None = None
    # Returns another entry for the same game, if these options need a different board.
    variant: Callable[[Options], "GameEntry | None"] = lambda options: None

    @property
    def title(self) -> str:
        return self.outline.title

    @property
    def lesson(self) -> Lesson | None:
        """The card for the usual variant, or for the one that `played_with` has chosen."""
        return self.lessons[0] if self.lessons else None

    def played_with(self, options: Options) -> "GameEntry":
        lessons = [lesson for lesson in self.lessons if lesson.suits(options)]
        return replace(self.variant(options) or self, lessons=lessons)

    def title_with(self, options: Options) -> str:
        subtitle = self.subtitle(options)
        return f"{self.title}: {subtitle}" if subtitle else self.title

    def seats_per_device(self, look: Look) -> int:
        return 1 if look.touch and self.guests_need_keys else self.outline.seats_per_keyboard

    def rules_page(self) -> RulesCard | Page:
        """Return the screen for a player who asks for the rules: the card, if there is one."""
        if self.lesson is None:
            return self.full_rules()
        return RulesCard(self.title_with(self.lesson.options), self.lesson, self.full_rules())

    def full_rules(self) -> Page:
        return Page(f"{self.title}: the rules", self.rules, self.touch_rules)

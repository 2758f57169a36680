"""What the menus know of a game: how it is offered, set up, and played again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from dy73.outlines import Options, Outline
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Field, Page
from dy73_client.ui.session import voice
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.board import Board

Others = list[str | None]  # who takes each seat after the first: a guest by name, or DY-73
Cover = Callable[[Canvas, float], None]  # draws a picture, as it comes to life from 0 to 1


class Setup(NamedTuple):
    """A table to open. What is left as None, the player is asked for."""

    options: Options
    others: Others | None = None
    players: int | None = None
    waits: bool = False  # for whoever comes, so that there is nothing to ask


@dataclass(frozen=True)
class GameEntry:
    outline: Outline
    board: type[Board[Any, Any]]
    title: str
    blurb: str
    cover: Cover
    rules: str
    opening: voice.Remarks = voice.BEGINNING
    length: str = ""  # of a usual game
    fields: Sequence[Field] = ()  # its options
    usual: Options = field(default_factory=dict)  # their values in the party
    terms: Callable[[Options], str] = lambda options: ""  # those but the mode, in a few words
    one_enter: bool = False  # the menu starts it against DY-73 with no questions
    # Asked for another if the player backs out of one.
    set_up: Callable[[Visit], Iterable[Setup]] = lambda visit: [Setup({})]
    # In place of a rematch, where no other terminal plays. It is given the number of players,
    # and returns whether a new game is on its way.
    play_again: Callable[[Visit, int], bool] | None = None
    # The same game with another board and other words, where the options call for that.
    variant: Callable[[Options], "GameEntry | None"] = lambda options: None

    def played_with(self, options: Options) -> "GameEntry":
        return self.variant(options) or self

    def title_with(self, options: Options) -> str:
        if not self.outline.offers("mode", options.get("mode")):
            return self.title
        return f"{self.title}: {options['mode'].title()}"

    def rules_page(self) -> Page:
        return Page(f"{self.title}: the rules", self.rules)

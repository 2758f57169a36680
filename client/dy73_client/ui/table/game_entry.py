"""What the menus know of a game: how it is offered, set up, and played again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from dy73.outlines import Options, Outline
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.session import voice
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.board import Board

Other = Enum("Other", ["COMPUTER", "FRIEND"])
Company = list[Other | str]  # who takes each seat after the first. A name is a guest's
Cover = Callable[[Canvas, float], None]  # draws a picture, as it comes to life from 0 to 1


class Setup(NamedTuple):
    """A table to open. What is left as None, the player is asked for."""

    options: Options
    company: Company | None = None
    players: int | None = None


@dataclass(frozen=True)
class GameEntry:
    outline: Outline
    board: type[Board[Any, Any]]
    title: str
    blurb: str
    cover: Cover
    rules: str
    opening: voice.Remarks = voice.BEGINNING
    most_at_keyboard: int = 6
    one_enter: bool = False  # the menu starts it against DY-73 with no questions
    # Asked for another if the player backs out of one.
    set_up: Callable[[Visit], Iterable[Setup]] = lambda visit: [Setup({})]
    # In place of a rematch, where no other terminal plays. It is given the number of players,
    # and returns whether a new game is on its way.
    play_again: Callable[[Visit, int], bool] | None = None

    def rules_page(self) -> Page:
        return Page(f"{self.title}: the rules", self.rules)

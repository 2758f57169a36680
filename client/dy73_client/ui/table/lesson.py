"""What a game's card teaches: its aim, three pictures, and its controls, in about thirty words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dy73.games.outline import Options
from dy73_client.ui.kit.sketch import Sketch


class Panel(NamedTuple):
    caption: str  # at most three lines of 22 letters, which name no key
    draw: Callable[[Sketch], None]


class Control(NamedTuple):
    label: str  # of a key or a button. It is empty if `words` say it all
    words: str


@dataclass(frozen=True)
class Lesson:
    name: str  # it is stored once the card has been read, so it must never change
    slogan: str  # up to ten letters, for the large heading
    aim: str
    panels: tuple[Panel, Panel, Panel]
    keys: Sequence[Control]
    buttons: Sequence[Control]  # in place of `keys` on a touch screen
    options: Options = field(default_factory=dict)  # those of the variant that it teaches

    def suits(self, options: Options) -> bool:
        """Whether it teaches a game with these options. One that is left out may have any value."""
        return all(options.get(name, value) == value for name, value in self.options.items())

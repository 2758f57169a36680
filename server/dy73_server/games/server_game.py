"""What the server knows of a game besides its rules: how DY-73 plays it and speaks of it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from dy73.games.game import GameWithSecrets
from dy73.games.outline import Outline
from dy73.games.secrecy import as_seen

# DY-73's action for a seat that has some, or None to wait. It is given the game and the seat.
Choose = Callable[[Any, int], str | None]
# The same from the seat, its state, its actions and a number to vary the play by.
Decide = Callable[[int, Any, Sequence[str], int], str | None]


class Opponent(NamedTuple):
    choose: Choose
    # When DY-73 is asked to move: after every step, for as long as it will; once a tick; or one
    # move each time that the loop comes round, where a run of them would hold other tables up.
    thinks: Literal["at once", "each tick", "slowly"] = "at once"
    # Whether this action of anyone's moves every seat on, though DY-73 need choose nothing.
    moves_everyone: Callable[[Any, str], bool] = lambda game, action: False


class ServerGame(NamedTuple):
    outline: Outline
    opponent: Opponent
    rule: str  # DY-73's answer when it is asked how to play, in a sentence or two
    pitches: tuple[str, ...] = ()  # how it proposes the game to the party
    nicknames: tuple[str, ...] = ()  # what people may call the game in the chat, besides its name
    spoken_title: str = ""  # if the outline's title would read badly in a sentence

    @property
    def title(self) -> str:
        return self.spoken_title or self.outline.title


def from_its_own_view(decide: Decide) -> Choose:
    """For a game with secrets: DY-73 is given what a person in its seat would see, and no more."""

    def choose(game: GameWithSecrets, seat: int) -> str | None:
        return decide(seat, as_seen(game.state(), [seat]), game.actions(seat), game.opponent_seed)

    return choose

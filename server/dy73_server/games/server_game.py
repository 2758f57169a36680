"""What the server knows of a game besides its rules: how DY-73 plays it and speaks of it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from dy73.games.game import GameWithSecrets
from dy73.games.outline import Outline
from dy73.games.secrecy import as_seen


class Notebook(Protocol):
    """What DY-73 remembers from game to game, in its Guide to Earth."""

    def add(self, question: str, answer: str, name: str, votes: int) -> None: ...

    def questions_asked(self) -> dict[str, int]: ...

    def note_asked(self, question: str) -> None: ...


# Takes the game and a seat that may act. Returns DY-73's action, or None to wait.
Choose = Callable[[Any, int], str | None]
# The same, but takes the seat, the state as it sees it, its actions and the `opponent_seed`.
Decide = Callable[[int, Any, Sequence[str], int], str | None]
# Takes the game, the events of a step that the server took, the seats' names and the Guide. Returns
# an action for the server to take next, if the game needs one.
FollowUp = Callable[[Any, Sequence[Any], list[str], Notebook], str | None]


class Opponent(NamedTuple):
    choose: Choose
    # When DY-73 is asked to move. "at once" is after every step, until it has nothing to do.
    # "slowly" is one move for each pass of the server's loop, so as not to hold other tables up.
    # In a simultaneous turn it always chooses last.
    thinks: Literal["at once", "each tick", "slowly"] = "at once"
    # Whether an action by anyone counts as a move for every seat, though DY-73 chooses nothing.
    moves_everyone: Callable[[Any, str], bool] = lambda game, action: False


class ServerGame(NamedTuple):
    outline: Outline
    opponent: Opponent
    rule: str  # DY-73's answer when it is asked how to play, in a sentence or two
    pitches: tuple[str, ...] = ()  # how it proposes the game to the party
    nicknames: tuple[str, ...] = ()  # what people may call the game in the chat, besides its name
    spoken_title: str = ""  # if the outline's title would read badly in a sentence
    after_server_step: FollowUp | None = None

    @property
    def title(self) -> str:
        return self.spoken_title or self.outline.title


def from_its_own_view(decide: Decide) -> Choose:
    """Wrap `decide` for a game with secrets, so it sees only what a person in its seat would."""

    def choose(game: GameWithSecrets, seat: int) -> str | None:
        return decide(seat, as_seen(game.state(), [seat]), game.actions(seat), game.opponent_seed)

    return choose

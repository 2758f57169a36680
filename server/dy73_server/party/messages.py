"""What the party is told about the rest of the server, and what it asks the server to do."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from dy73.games.outline import Outline
from dy73.party import PartyFacts
from dy73_server.store.records import Ballot, Member

# Where a connected player is. `restoring` means that their table is still being read from the
# journal, so it is not yet known whether it is the party's or one of their own.
Location = Literal["party", "own game", "own result", "restoring"]


class GameStatus(NamedTuple):
    """The game that the party is playing."""

    table: int
    outline: Outline
    progress: int = 0  # grows for as long as someone is playing
    turn_seconds: float = 0.0
    running: bool = True
    deserted_since: float | None = None  # set while none of its players is connected
    has_free_seat: bool = False
    names: Sequence[str] = ()  # of its seats
    out: frozenset[int] = frozenset()  # the seats that have been knocked out
    left: frozenset[int] = frozenset()  # those whose players have left
    half_over: bool = False


class Situation(NamedTuple):
    now: float  # in seconds, by the server's clock
    date: float  # in seconds since 1970, for what must outlast a restart
    locations: Mapping[int, Location]  # by player, for the members who are connected
    game: GameStatus | None = None

    def has_arrived(self, player: int) -> bool:
        return self.locations.get(player) not in (None, "restoring")


class SeatResult(NamedTuple):
    """How one seat did in a finished game."""

    name: str
    place: int
    won: bool
    left: bool = False
    feats: Mapping[str, int] = {}


class StartGame(NamedTuple):
    """Open a table, and then call `Party.game_started` with its id."""

    ballot: Ballot
    seated: list[Member]  # in seat order
    benched: list[Member]  # those for whom there is no seat
    players: list[int]  # everyone to move to the table, to play or to watch
    facts: PartyFacts


class CloseGame(NamedTuple):
    reason: str


class EndEvening(NamedTuple):
    """Close any game under way, and clear what DY-73 has said from the chat."""


class BringToGame(NamedTuple):
    """Show the game under way to a player who has just come back."""

    player: int


class WakeAt(NamedTuple):
    """Call `Party.decide` again at this time, unless something happens sooner."""

    time: float


Command = StartGame | CloseGame | EndEvening | BringToGame | WakeAt

"""What the server tells a client. On the wire each is `[kind, *fields]`: see docs/protocol.md."""

from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from dy73.party import PartyFacts, PartyListing
from dy73.seal import Pledge

CLOCK = -1  # the seat of a step that the server itself takes
TICK = "tick"

Stage = Literal["waiting", "starting", "playing", "over"]
# `covered`: the seat's time ran out, and DY-73 stands in until its player acts again.
Presence = Literal["here", "away", "covered", "left", "computer", "free"]
# What a finished game counts for. `left`: DY-73 played on for someone who had gone, which is a
# loss. `unowned`: a saved Bingo card was played for an owner who never came, and counts for nobody.
Outcome = Literal["won", "drew", "lost", "left", "unowned"]
Step = tuple[int, int, str, list[Any]]  # its number, seat, action and events


class TableFacts(TypedDict):
    """All about a table but the game's own state."""

    table: int
    game: str
    rules: int
    options: dict[str, Any]
    stage: Stage
    seats: list[str]
    presence: list[Presence]
    watchers: list[str]
    opener: str
    leaders: list[int]  # the seats whose players may start the game and add DY-73
    seat_range: list[int]
    kept_events: int | None  # how many of the latest a view need keep; None for all
    paused: bool
    best: list[Any] | None  # the name and score to beat
    winners: list[int]
    closed: str | None  # why the table ended before its game did
    rematch: list[str]  # who has asked for one
    repeatable: bool
    pledges: list[Pledge]
    placings: list[int]  # once over: 1 plus the number of seats that did better
    outcomes: list[Outcome]  # once over, unless the table was closed
    secrets: bool  # whether what a client is shown depends on its seats
    party: NotRequired[PartyFacts]  # only at a table of the party's


class TableListing(TypedDict):
    table: int
    game: str
    stage: Stage
    seats: list[str]
    watchers: int
    open: bool  # the asker could sit


class PlayerListing(TypedDict):
    name: str
    table: int | None
    host: bool


class LobbyListing(TypedDict):
    tables: list[TableListing]
    players: list[PlayerListing]
    away: NotRequired[list[str]]  # for the host: who is seated or in the party, but not connected


class SeatRequest(TypedDict):
    """Someone has come back on another device, and waits for their seat."""

    table: int
    game: str
    name: str
    deciders: list[str]  # who may agree


class SaveListing(TypedDict):
    file: str
    time: float  # seconds since 1970
    names: list[str]
    drawn: int
    finished: bool
    problem: str | None


class Standing(TypedDict):
    game: str
    name: str
    played: int
    wins: int
    draws: int
    best: int | None


class Rivalry(TypedDict):
    game: str
    rival: str
    wins: int
    losses: int
    draws: int


class FinishedListing(TypedDict):
    table: int
    game: str
    seats: list[str]
    winners: list[int]  # by the rules
    credited: list[int]  # the seats whose outcome is `won`
    closed: bool
    time: float


class ReplayPage(TypedDict):
    facts: TableFacts
    steps: list[list[Any]]  # number, seat, action, events, state or changes, actions
    more: bool


class Route(TypedDict):
    invite: str
    ssh: str | None  # the line that a friend types, if the door is open
    fingerprint: str | None  # of the door's key, as ssh shows it to a friend who connects


class Ways(TypedDict):
    """How friends can get in."""

    direct: Route
    named: bool  # the host gave its address
    relay: str | None  # the one that the host chose
    relayed: Route | None  # once that has given a port
    moves: int  # how often it has given another port than before, to the game or the door
    trouble: str | None  # why nobody can come through it now
    warning: str | None  # what the host should know while it works, such as a guest turned away


def best_route(ways: Ways) -> Route:
    """The one that the server's invite names."""
    return ways["relayed"] or ways["direct"]


class Proof(NamedTuple):
    """That this server made the invite. All three are in hex."""

    key: str
    nonce: str
    signature: str


class Welcome(NamedTuple):
    name: str
    last_request: int
    host: bool
    invite: str  # as the server would give it to a friend
    edition: int = 1


class Goodbye(NamedTuple):
    """The server has dropped this connection's player. With `final`, coming back is pointless."""

    reason: str
    final: bool


class Pong(NamedTuple):
    mark: int = 0
    pings: dict[str, int] | None = None  # of the player's company, in milliseconds


class Done(NamedTuple):
    request: int
    result: Any


class Refusal(NamedTuple):
    request: int
    code: str
    text: str


class Snapshot(NamedTuple):
    seq: int
    facts: TableFacts
    mine: list[int]
    actions: list[Any]  # a list of them for each seat
    seconds: float | None  # left for the turn
    length: int  # steps so far
    steps: list[Step]
    state: dict[str, Any]


class Changed(NamedTuple):
    seq: int
    facts: TableFacts
    mine: list[int]
    actions: list[Any]
    seconds: float | None


class Moved(NamedTuple):
    seq: int
    step: int
    seat: int
    action: str
    events: list[Any]
    state: dict[str, Any] | list[Any]  # whole, or a list of changes
    actions: list[Any]
    seconds: float | None


class Ended(NamedTuple):
    """How a game ended, for the record of a player who had left their seat in it."""

    facts: TableFacts
    length: int
    state: dict[str, Any]


class NoTable(NamedTuple): ...


class AskCommit(NamedTuple):
    server_commitment: str


class AskReveal(NamedTuple):
    pledges: list[Pledge]


class Chat(NamedTuple):
    line: int  # grows with every line said
    table: int | None
    name: str
    text: str


class LobbyChanged(NamedTuple): ...


class NewInvite(NamedTuple):
    invite: str


class WaysIn(NamedTuple):
    ways: Ways


class PartyChanged(NamedTuple):
    party: PartyListing | None  # None once the player is no longer in it


class SeatRequests(NamedTuple):
    """All that this player has made, or may answer."""

    requests: list[SeatRequest]


class Closing(NamedTuple):
    """The host is stopping the server on purpose."""


Notice = (
    Proof | Welcome | Goodbye | Pong | Done | Refusal
    | Snapshot | Changed | Moved | Ended | NoTable | AskCommit | AskReveal
    | Chat | LobbyChanged | NewInvite | WaysIn | PartyChanged | SeatRequests | Closing
)  # fmt: skip

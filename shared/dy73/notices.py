"""The notices that a server sends, and the dicts inside them: see docs/protocol.md."""

from typing import Any, Literal, NotRequired, TypedDict

from dy73.commit_reveal import CommittedSecret
from dy73.message import Message
from dy73.party import PartyFacts, PartyListing
from dy73.requests import EDITION

CLOCK = -1  # the seat of a step that the server itself takes
TICK = "tick"

Stage = Literal["waiting", "starting", "playing", "over"]
# `covered`: the seat's time ran out, and DY-73 plays it until its player acts again.
Presence = Literal["here", "away", "covered", "left", "computer", "free"]
# A seat's result. `left`: the player had gone and DY-73 played on for them, which counts as a loss.
# `unowned`: the owner of a seat in a saved game never came, so the seat counts for nobody.
Outcome = Literal["won", "drew", "lost", "left", "unowned"]
Step = tuple[int, int, str, list[Any]]  # the step's number, seat, action and events


class TableFacts(TypedDict):
    """Everything about a table except the game's state."""

    table: int
    game: str
    rules: int  # the version of the game's rules
    options: dict[str, Any]
    stage: Stage
    seats: list[str]
    presence: list[Presence]
    watchers: list[str]
    opener: str  # the name of the player in charge of the table
    leaders: list[int]  # the seats whose players may start the game and add DY-73
    seat_range: list[int]  # the fewest and the most seats
    kept_events: int | None  # how many recent events a view needs to keep; None for all
    paused: bool
    best: list[Any] | None  # the name and score to beat
    winners: list[int]
    closed: str | None  # why the table ended before its game did
    rematch: list[str]  # the names of those who have asked for a rematch
    repeatable: bool  # whether the server runs with `--seed`
    pledges: list[CommittedSecret]  # the commitments behind the seed of the dice
    placings: list[int]  # each seat's place, once the game is over; tied seats share a place
    outcomes: list[Outcome]  # each seat's result, once the game is over; empty for a closed table
    secrets: bool  # whether what a client is shown depends on its seats
    results: NotRequired[list[list[int]]]  # once over, the figures that placed each seat
    readers: NotRequired[list[int]]  # only while the game waits for these seats to read how to play
    party: NotRequired[PartyFacts]  # only at a party table


class TableListing(TypedDict):
    table: int
    game: str
    stage: Stage
    seats: list[str]
    watchers: int
    open: bool  # whether the player who asked could sit down


class PlayerListing(TypedDict):
    name: str
    table: int | None
    host: bool


class LobbyListing(TypedDict):
    tables: list[TableListing]
    players: list[PlayerListing]
    away: NotRequired[list[str]]  # for the host: who is seated or in the party, but not connected


class SeatRequest(TypedDict):
    """A request to move a player's seat to another of their devices."""

    table: int
    game: str
    name: str
    deciders: list[str]  # the names of those who may agree to it


class SaveListing(TypedDict):
    file: str
    time: float  # seconds since 1970
    names: list[str]
    drawn: int  # how many bingo balls have been called
    finished: bool
    problem: str | None


class Standing(TypedDict):
    """One player's row on the leaderboard of one game."""

    game: str
    name: str
    played: int
    wins: int
    draws: int
    best: int | None


class Rivalry(TypedDict):
    """The asking player's record against one rival, in one game."""

    game: str
    rival: str
    wins: int
    losses: int
    draws: int


class FinishedListing(TypedDict):
    table: int
    game: str
    seats: list[str]
    winners: list[int]  # the seats that won by the rules
    credited: list[int]  # the seats whose outcome is `won`
    closed: bool
    time: float


class ReplayPage(TypedDict):
    facts: TableFacts
    steps: list[list[Any]]  # number, seat, action, events, state or changes, actions
    more: bool  # whether another page follows


class Route(TypedDict):
    """How friends reach the server at one address."""

    invite: str
    ssh: str | None  # the ssh command for a friend to type, if the server accepts ssh
    fingerprint: str | None  # of the server's ssh host key, as ssh shows it


class Reachability(TypedDict):
    """How friends can reach the server: directly, and perhaps through a relay or a browser."""

    direct: Route
    named: bool  # whether the host chose the direct address, instead of the server finding it
    relay: str | None  # the relay that the host chose
    relayed: Route | None  # None until the relay has assigned a port
    moves: int  # how many times the relay has changed the game's port or the ssh port
    trouble: str | None  # why nobody can connect through the relay
    warning: str | None  # a lesser problem with the relay, such as a guest that it turned away
    browser: NotRequired[str | None]  # the link to the browser door, or None while it is shut


def best_route(ways: Reachability) -> Route:
    """Return the route for the server's invite: the relay's, if there is one."""
    return ways["relayed"] or ways["direct"]


class Proof(Message):
    """Proof that this server made the invite. All three fields are in hex."""

    key: str
    nonce: str
    signature: str


class Welcome(Message):
    name: str
    last_request: int  # the highest request id that this player has used
    host: bool
    invite: str  # the invite to give to friends
    edition: int = EDITION
    browser_link: str | None = None  # None while the browser door is shut


class Goodbye(Message):
    """The server has dropped this connection. If `final`, the client should not reconnect."""

    reason: str
    final: bool


class Pong(Message):
    mark: int = 0  # copied from the ping that this answers
    # The round trip in milliseconds of everyone at the player's table or in their party, by name.
    pings: dict[str, int] | None = None


class Done(Message):
    """The request with this id was carried out."""

    request: int
    result: Any


class Refusal(Message):
    request: int
    code: str
    text: str


class Snapshot(Message):
    """The whole table, which replaces whatever the client had."""

    seq: int  # each later `Changed` or `Moved` is one higher, so that a gap can be noticed
    facts: TableFacts
    mine: list[int]  # the seats that this client plays
    actions: list[Any]  # for each seat, a list of what it may do
    seconds: float | None  # the time left for the turn, or of a wait before the first turn
    length: int  # how many steps the game has taken
    steps: list[Step]
    state: dict[str, Any]


class Changed(Message):
    """Something about the table has changed, other than by a step of the game."""

    seq: int
    facts: TableFacts
    mine: list[int]
    actions: list[Any]
    seconds: float | None


class Moved(Message):
    """One step of the game."""

    seq: int
    step: int
    seat: int
    action: str
    events: list[Any]
    state: dict[str, Any] | list[Any]  # the whole state, or a list of changes
    actions: list[Any]
    seconds: float | None


class Ended(Message):
    """The end of a game, sent to a player who left their seat so that they can keep a record."""

    facts: TableFacts
    length: int
    state: dict[str, Any]


class NoTable(Message):
    """The player is not at a table."""


class AskCommit(Message):
    """Asks a seated client to commit to a secret, which will go into the seed of the dice."""

    server_commitment: str


class AskReveal(Message):
    """Lists everyone's commitments, and asks the client to reveal its secret."""

    pledges: list[CommittedSecret]


class ChatLine(Message, tag="chat"):
    line: int  # a number that grows with every line said
    table: int | None
    name: str
    text: str
    age: float = 0.0  # the seconds since it was said, as it may be sent to someone who arrives


class LobbyChanged(Message):
    """The last `LobbyListing` that the client fetched is out of date."""


class NewInvite(Message):
    invite: str


class NewBrowserLink(Message):
    link: str | None  # None once the browser door is shut


class WaysIn(Message):
    """Tells the host how friends can reach the server."""

    ways: Reachability


class PartyChanged(Message):
    party: PartyListing | None  # None once the player is no longer in it


class SeatRequests(Message):
    """Every seat request that this player has made or may answer."""

    requests: list[SeatRequest]


class ServerStopping(Message, tag="closing"):
    """The host is stopping the server on purpose."""


Notice = (
    Proof | Welcome | Goodbye | Pong | Done | Refusal
    | Snapshot | Changed | Moved | Ended | NoTable | AskCommit | AskReveal
    | ChatLine | LobbyChanged | NewInvite | NewBrowserLink | WaysIn
    | PartyChanged | SeatRequests | ServerStopping
)  # fmt: skip

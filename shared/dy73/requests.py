"""The requests that a client sends. Each is sent as `[kind, id, *fields]`: see docs/protocol.md."""

from typing import Any, Literal

from dy73.message import Message

PROTOCOL = 1
EDITION = 2  # sent in `hello` and `welcome`, where neither side acts on it
MAX_REQUEST = 8 * 1024  # bytes
MAX_TOKEN = 128  # characters in a login

# What to do when a player asks for the name of someone who is not connected. With `ask`, the server
# refuses with a question, which the player answers with `yes` or `no`. `assume` means yes, unless
# the player has already been given that name with a number, as in "Ada (2)".
Claim = Literal["assume", "ask", "yes", "no"]


# The connection


class Prove(Message):
    """Ask the server to prove that it made the invite."""


class Hello(Message):
    protocol: int
    login: str  # made from the player's token and the server's key
    name: str
    host_key: str | None
    run: int  # random, and the same on every connection that one run of a client makes
    returning: bool = False  # true when this run is reconnecting
    edition: int = EDITION
    claim: Claim = "assume"


class Ping(Message):
    mark: int = 0  # the pong repeats this number
    ms: int | None = None  # the round trip that the client has measured


class Bye(Message): ...


# Tables


class Open(Message):
    game: str
    options: dict[str, Any]


class Join(Message):
    table: int


class Watch(Message):
    table: int


class Leave(Message): ...


class AddComputer(Message): ...


class AddGuest(Message):
    name: str
    claim: Claim = "assume"


class GiveSeat(Message):
    """Answer a player who has asked for their seat from another device."""

    name: str
    agreed: bool


class Start(Message): ...


class CommitSecret(Message, tag="commit"):
    server_commitment: str
    commitment: str


class RevealSecret(Message, tag="reveal"):
    secret: str


class Reading(Message):
    """Ask a game that is starting to wait while the player reads how to play, or to go on."""

    table: int
    reading: bool


class Act(Message):
    table: int
    step: int  # how many steps the player had seen
    action: str
    seat: int | None


class Steer(Message):
    table: int
    tick: int  # the tick at which the action should take effect
    action: str
    seat: int | None


class Pause(Message):
    paused: bool


class Hurry(Message): ...


class Rematch(Message): ...


class Say(Message):
    text: str


# Queries


class GetLobby(Message, tag="lobby"): ...


class GetSaves(Message, tag="saves"): ...


class GetLeaderboard(Message, tag="leaderboard"): ...


class GetHeadToHead(Message, tag="head-to-head"):
    name: str


class GetFinished(Message, tag="finished"):
    before: int | None  # list only tables with a lower id


class GetReplay(Message, tag="replay"):
    table: int
    resume: bool  # true for the next page, false for the first


class GetParty(Message, tag="party"): ...


class GetRecap(Message, tag="recap"): ...


class GetCrowns(Message, tag="crowns"): ...


class GetGuide(Message, tag="guide"):
    before: int | None  # list only entries with a lower id


# The host's controls


class ReplaceInvite(Message): ...


class RemovePlayer(Message):
    name: str


class OpenNetwork(Message): ...


class OpenDoor(Message):
    """Start the ssh door, which lets friends play over ssh."""


class OpenBrowserDoor(Message):
    """Start the browser door, which lets friends play on their phones."""


class UseRelay(Message):
    relay: str | None  # None stops using a relay


class CloseTable(Message):
    table: int


class StrikeEntry(Message):
    """Remove an entry from the Guide to Earth."""

    entry: int


# The party


class JoinParty(Message): ...


class LeaveParty(Message): ...


class Vote(Message):
    game: str | None  # None takes the vote back
    options: dict[str, Any]


class SitOut(Message):
    out: bool


class Dismiss(Message):
    """Take a guest, or DY-73, out of the party."""

    name: str


class Back(Message):
    """Back a player to win the party's game."""

    name: str
    table: int | None = None  # if given, the request is refused once the party has left that table


class StandIn(Message):
    """Have DY-73 take the turn of a member who is away."""

    table: int
    step: int


Request = (
    Prove | Hello | Ping | Bye
    | Open | Join | Watch | Leave | AddComputer | AddGuest | GiveSeat | Start
    | CommitSecret | RevealSecret | Reading | Act | Steer | Pause | Hurry | Rematch | Say
    | GetLobby | GetSaves | GetLeaderboard | GetHeadToHead | GetFinished | GetReplay | GetParty
    | GetRecap | GetCrowns | GetGuide | ReplaceInvite | RemovePlayer | CloseTable | StrikeEntry
    | OpenNetwork | OpenDoor | OpenBrowserDoor | UseRelay
    | JoinParty | LeaveParty | Vote | SitOut | Dismiss | Back | StandIn
)  # fmt: skip

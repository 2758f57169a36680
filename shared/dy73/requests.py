"""What a client may ask. On the wire each is `[kind, id, *fields]`: see docs/protocol.md."""

from typing import Any, Literal, NamedTuple

PROTOCOL = 1
EDITION = 2  # rises whenever a server can have tables that an older client could not show
MAX_REQUEST = 8 * 1024  # bytes
MAX_TOKEN = 128


# What to do if the name is that of someone who is not connected. `ask` gets a refusal whose text
# is the question, and `yes` and `no` answer it. `assume` is yes, unless this player has a number.
Claim = Literal["assume", "ask", "yes", "no"]


class Prove(NamedTuple): ...


class Hello(NamedTuple):
    protocol: int
    login: str  # made from the token and the server's key
    name: str
    host_key: str | None
    run: int  # the same on every connection that one run of a client makes
    returning: bool = False  # this run has been welcomed before
    edition: int = 1
    claim: Claim = "assume"


class Ping(NamedTuple):
    mark: int = 0  # for the answer to repeat
    ms: int | None = None  # the round trip, as the client finds it


class Bye(NamedTuple): ...


class Open(NamedTuple):
    game: str
    options: dict[str, Any]


class Join(NamedTuple):
    table: int


class Watch(NamedTuple):
    table: int


class Leave(NamedTuple): ...


class AddComputer(NamedTuple): ...


class AddGuest(NamedTuple):
    name: str
    claim: Claim = "assume"


class GiveSeat(NamedTuple):
    name: str
    agreed: bool


class Start(NamedTuple): ...


class Commit(NamedTuple):
    server_commitment: str
    commitment: str


class Reveal(NamedTuple):
    secret: str


class Act(NamedTuple):
    table: int
    step: int  # how many steps the player had seen
    action: str
    seat: int | None


class Steer(NamedTuple):
    table: int
    tick: int  # at which the action is meant to take effect
    action: str
    seat: int | None


class Pause(NamedTuple):
    paused: bool


class Hurry(NamedTuple): ...


class Rematch(NamedTuple): ...


class Say(NamedTuple):
    text: str


class Lobby(NamedTuple): ...


class Saves(NamedTuple): ...


class Leaderboard(NamedTuple): ...


class HeadToHead(NamedTuple):
    name: str


class Finished(NamedTuple):
    before: int | None


class Replay(NamedTuple):
    table: int
    resume: bool  # the next page, rather than the first


class ReplaceInvite(NamedTuple): ...


class RemovePlayer(NamedTuple):
    name: str


class OpenNetwork(NamedTuple): ...


class OpenDoor(NamedTuple): ...


class UseRelay(NamedTuple):
    relay: str | None  # None stops using one


class CloseTable(NamedTuple):
    table: int


class JoinParty(NamedTuple): ...


class LeaveParty(NamedTuple): ...


class Vote(NamedTuple):
    game: str | None  # None takes the vote back
    options: dict[str, Any]


class SitOut(NamedTuple):
    out: bool


class Dismiss(NamedTuple):
    name: str


class StandIn(NamedTuple):
    table: int
    step: int


class Party(NamedTuple): ...


Request = (
    Prove | Hello | Ping | Bye
    | Open | Join | Watch | Leave | AddComputer | AddGuest | GiveSeat | Start | Commit | Reveal
    | Act | Steer | Pause | Hurry | Rematch | Say
    | Lobby | Saves | Leaderboard | HeadToHead | Finished | Replay
    | ReplaceInvite | RemovePlayer | OpenNetwork | OpenDoor | UseRelay | CloseTable
    | JoinParty | LeaveParty | Vote | SitOut | Dismiss | StandIn | Party
)  # fmt: skip

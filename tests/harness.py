"""What many tests need: waiting, playing a game out, and a server in a process of its own."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from dy73.invite import parse_invite
from dy73.proof import login_for
from dy73_client import Player, View

T = TypeVar("T")
SERVER = ("-m", "dy73_server")
# The same, but the party may draw Bingo balls by hand, as fast as it likes.
QUICK_BINGO_SERVER = (
    "-c",
    "from dy73_server import cli; from dy73_server.rooms.party_table import PartyHouseRules;"
    "del PartyHouseRules.check; raise SystemExit(cli.main())",
)
ROOT = Path(__file__).parents[1]


def eventually(condition: Callable[[], T], timeout: float = 15) -> T:
    """The condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


def seat_together(
    game: str, opener: Player, *others: Player, computers: int = 0, **options: Any
) -> int:
    """Start a game, and wait until everyone can see that. Returns the table's id."""
    table = opener.open(game, **options)
    for player in others:
        player.join(table)
    for _ in range(computers):
        opener.add_computer()
    opener.start()
    for player in others:
        player.wait(lambda view: view.started)
    return table


def play_out(
    *players: Player, choose: Callable[[View], str] = lambda view: view.actions[0]
) -> View:
    """Take turns to the end of the game. Returns the first player's last view."""
    while True:
        latest = max(player.wait(bool).seq for player in players)
        views = [player.wait(_reaches(latest)) for player in players]
        if views[0].over:
            return views[0]
        for player, view in zip(players, views, strict=True):
            if view.actions:
                player.act(choose(view))
                break
        else:
            players[0].wait(_reaches(views[0].seq + 1))


def table_of(player: Player) -> int:
    return view.table if (view := player.view) else 0


def arrival(player: Player, after: int = 0) -> View:
    """Their view of the next game, once it has begun."""
    return player.wait(lambda view: view.table > after and view.started)


def begin(voters: Sequence[Player], game: str = "high-die", **options: Any) -> View:
    """Vote for a game, and wait until it has begun. Returns the first voter's view."""
    last = max(map(table_of, voters))
    for voter in voters:
        voter.vote(game, **options)
    views = [arrival(voter, last) for voter in voters]
    return views[0]


def play_in_party(members: Sequence[Player], game: str, **how: Any) -> View:
    """Vote for a game, and play it to its end. Returns the first member's last view."""
    begin(members, game)
    return play_out(*members, **how)


def _reaches(seq: int) -> Callable[[View], bool]:
    return lambda view: view.seq >= seq


class Time:
    """A clock for a server or its timers, which stands still until the test moves it."""

    def __init__(self) -> None:
        self.now = 100.0

    def __call__(self) -> float:
        return self.now


class ServerProcess:
    """`dy73-server` on loopback. After `kill()`, `start()` brings it back on the same port."""

    def __init__(self, data: Path, *arguments: str, program: Sequence[str] = SERVER) -> None:
        self.data = data
        self.arguments = arguments
        self.log = data.with_suffix(".log")
        self.port = 0
        self.start(program)

    def start(self, program: Sequence[str] = SERVER) -> None:
        where = ["--bind", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, *program, *where, *self.arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert line.startswith("Invite: "), self.log.read_text()
        self.invite = line.removeprefix("Invite: ").strip()
        self.port = parse_invite(self.invite).port

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdout
        self.process.stdout.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


def login_of(player: Player) -> str:
    """What the player logs in with, at the server that it has reached."""
    server_key = player._connection._server_key
    assert server_key
    return login_for(player.token, server_key)

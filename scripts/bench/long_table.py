"""What a very long dice table costs its own player, and a game of Snake on the same server."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from bench.crowd import Crowd, Script
from bench.figures import resident_megabytes
from dy73_client import Player, Refused
from tests.harness import ServerProcess, eventually, seat_together

TICK_SECONDS = 0.05
TOKEN = "the long table's player"


def roll(invite: str, table: int, count: int, expression: str) -> None:
    """Make many rolls. Several thin clients share them, because each player is rate-limited."""
    crowd = Crowd(invite)
    bots = crowd.group(*(f"Roller {number}" for number in range(4)))

    def script() -> Script:
        yield lambda: all(bot.greeted for bot in bots)
        for bot in bots:
            yield bot.ask("join", table)
        for number in range(count):
            yield bots[number % len(bots)].ask("act", table, 0, f"roll {expression}", None)
        for bot in bots:
            yield bot.ask("leave")

    crowd.run([(bots, script())])
    crowd.close()


@contextmanager
def _child_client(role: str, invite: str) -> Iterator[tuple[int, Callable[[], float]]]:
    """Run a client in a child process. Yields its pid, and a function that asks for its figure."""
    command = [sys.executable, "-m", "bench.long_table", role, invite]
    pipe, folder = subprocess.PIPE, Path(__file__).parents[1]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=folder) as process:

        def figure() -> float:
            assert process.stdin and process.stdout
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        figure()
        yield process.pid, figure


def player_megabytes(server: ServerProcess, counts: list[int]) -> tuple[int, list[float]]:
    """Open the table. Returns its id, and its player's memory after each count of rolls."""
    found, rolled = [], 0
    with _child_client("sit", server.invite) as (pid, table):
        for count in counts:
            roll(server.invite, int(table()), count - rolled, "4d6kh3")
            table()  # waits until the player has every roll
            found.append(resident_megabytes(pid))
            rolled = count
        return int(table()), found


def tick_delays(server: ServerProcess, table: int) -> Iterator[tuple[str, float, float]]:
    """Do each costly operation on the long table while a game of Snake runs.

    Yields the operation's name, its duration, and the worst delay to a Snake tick, both in ms.
    """
    with _child_client("snake", server.invite) as (_, lateness):

        def timed(what: str, work: Callable[[], object]) -> tuple[str, float, float]:
            lateness()
            began = time.perf_counter()
            work()
            took = (time.perf_counter() - began) * 1000
            time.sleep(4 * TICK_SECONDS)
            return what, took, lateness()

        def come_back() -> None:
            Player(server.invite, "Ada", TOKEN, patience=60).close()

        yield timed("idle", lambda: time.sleep(3))
        yield timed("rejoin", come_back)
        with Player(server.invite, "Ada", TOKEN) as ada:
            yield timed("rollback", lambda: _roll_on_a_full_disk(server, ada))
            yield timed("close", lambda: ada.close_table(table))
            yield timed("replay", lambda: ada.replay(table))
        yield timed("rejoin after close", come_back)


def _roll_on_a_full_disk(server: ServerProcess, player: Player) -> None:
    """Cause a rollback, by rolling while the server can write nothing.

    This is timed just after a write for Snake, which a full disk would also stop.
    """
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    log = server.data / "journal.sqlite3-wal"
    written = log.stat().st_mtime_ns
    eventually(lambda: log.stat().st_mtime_ns != written)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited[1]))
    for _ in range(5):
        with suppress(Refused):
            player.act("roll d6")
            raise AssertionError("The journal took the roll.")
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)


def _sit_at_dice_table(invite: str) -> None:
    with Player(invite, "Ada", TOKEN) as ada:
        table = seat_together("dice", ada)
        for _ in sys.stdin:
            ada.players()
            print(table, flush=True)


def _time_snake_ticks(invite: str) -> None:
    """For each line of input, print the worst tick delay since the previous line, in ms."""
    arrivals: dict[int, float] = {}

    def note(view: object) -> None:
        arrivals.setdefault(getattr(view, "step", 0), time.perf_counter())

    with Player(invite, "Bo", on_news=note) as bo:
        seat_together("snake", bo)
        for _ in sys.stdin:
            times = [*arrivals.values(), time.perf_counter()]
            gap = max(map(float.__sub__, times[1:], times))
            print(max(gap - TICK_SECONDS, 0) * 1000, flush=True)
            for step in list(arrivals)[:-1]:
                del arrivals[step]


if __name__ == "__main__":
    {"sit": _sit_at_dice_table, "snake": _time_snake_ticks}[sys.argv[1]](sys.argv[2])

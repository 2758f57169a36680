"""Whether a long history of finished games makes the server slower or larger."""

import contextlib
import sqlite3
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from bench.crowd import Bot, Crowd, Script, seat
from bench.figures import resident_megabytes
from dy73_client import Player
from tests.harness import ServerProcess

PLAYERS_AT_ONCE = 50
GAMES_EACH = 100  # then the players are replaced by others with new names
TRIES = 15


def play_games(server: ServerProcess, first: int, last: int) -> float:
    """Play games of High Die against DY-73. Returns the server's memory afterwards, in MB."""
    for played in range(first, last, PLAYERS_AT_ONCE * GAMES_EACH):
        crowd = Crowd(server.invite)
        groups = [crowd.group(f"P{played + n}") for n in range(PLAYERS_AT_ONCE)]
        crowd.run((group, _play_high_die(group[0])) for group in groups)
        crowd.close()
    return resident_megabytes(server.process.pid)


def _play_high_die(bot: Bot) -> Script:
    for _ in range(GAMES_EACH):
        yield from seat([bot], "high-die", computers=1)
        yield bot.ask("act", bot.facts["table"], bot.step, "roll", None)


def copy_journal(source: Path, target: Path) -> None:
    target.mkdir()
    with (
        contextlib.closing(sqlite3.connect(source / "journal.sqlite3")) as old,
        contextlib.closing(sqlite3.connect(target / "journal.sqlite3")) as new,
    ):
        old.backup(new)


def milliseconds(*folders: Path) -> list[dict[str, float]]:
    """The median times to start, to list tables and to read the leaderboard, for each folder.

    The data directories take turns, so that noise affects them equally.
    """
    times: list[dict[str, list[float]]] = [{} for _ in folders]
    for _ in range(TRIES):
        for folder, found in zip(folders, times, strict=True):
            began = time.perf_counter()
            with ServerProcess(folder) as server:
                found.setdefault("start-up", []).append(time.perf_counter() - began)
                with Player(server.invite, "Ada") as ada:
                    for what, call in (("lobby", ada.tables), ("leaderboard", ada.leaderboard)):
                        found.setdefault(what, []).extend(_timed(call) for _ in range(10))
    return [{what: statistics.median(all) * 1000 for what, all in found.items()} for found in times]


def _timed(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began

"""How long DY-73 takes to choose a move, and how long a table full of it holds the server up."""

import time
from collections.abc import Iterator
from pathlib import Path

from bench.figures import cpu_seconds
from dy73.games.catalogue import newest
from dy73.games.cheese_mine import DIG
from dy73.games.outline import Options
from dy73.notices import CLOCK, TICK
from dy73_client import Player
from dy73_server.games.catalogue import choose
from opponents.seeded import begun
from tests.harness import ServerProcess, seat_together

# The game, its seats and options, and how many games.
TABLES: list[tuple[str, int, Options, int]] = [
    ("cheese-galaxy", 4, {}, 200),
    ("bingo", 6, {"marking": "daub"}, 50),
    ("liars-dice", 2, {"dice": 3}, 300),
    ("liars-dice", 2, {"dice": 5}, 100),
    ("liars-dice", 6, {"dice": 5}, 30),
    ("cheese-mine", 4, {}, 200),
    ("cheese-mine", 12, {}, 100),
    ("snake", 6, {"mode": "arena", "level": "hard", "walls": "closing"}, 10),
    ("snake", 6, {"mode": "trails", "level": "hard", "walls": "closing"}, 50),
]
FULL_MINE_GAMES = 30


def timed() -> Iterator[tuple[str, list[float]]]:
    """Yield each table's label, and the CPU milliseconds of every decision there.

    DY-73 has every seat. The first decision is included, although it may have to fill a cache.
    """
    for name, seats, options, games in TABLES:
        times = [each for number in range(games) for each in _game(name, seats, options, number)]
        yield " ".join([name, f"for {seats}", *(f"{k}={v}" for k, v in options.items())]), times


def _game(name: str, seats: int, options: Options, number: int) -> Iterator[float]:
    play = begun(newest()[name], seats, options, number)
    game = play.game
    while game.winners is None:
        for seat in range(seats):
            if game.winners is None and game.actions(seat):
                began = time.thread_time()
                action = choose(game, seat)
                yield (time.thread_time() - began) * 1000
                if action and game.check(seat, action):
                    play.take(seat, action)
        if game.winners is None and game.expects(TICK):
            play.take(CLOCK, TICK)


def turns_in_a_full_mine(data: Path) -> Iterator[float]:
    """Yield a real server's CPU milliseconds for each turn of Ada's against eleven DY-73s.

    Ada never climbs out, so each of her choices ends exactly one turn. The time covers DY-73's
    choices, the roll, the journal and the messages to her, but not ZeroMQ's own threads.
    """
    with ServerProcess(data, "--seed", "1") as server, Player(server.invite, "Ada") as ada:
        for _ in range(FULL_MINE_GAMES):
            seat_together("cheese-mine", ada, computers=11)
            while not ada.wait(lambda view: view.actions or view.over).over:
                began = cpu_seconds(server.process.pid, "python")
                ada.act(DIG)
                ada.wait(lambda view: view.actions or view.over)
                yield (cpu_seconds(server.process.pid, "python") - began) * 1000

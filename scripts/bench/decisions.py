"""How long DY-73 takes to choose a move, measured with DY-73 in every seat."""

import time
from collections.abc import Iterator

from dy73.games.catalogue import newest
from dy73.games.outline import Options
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import choose
from opponents.seeded import begun

# The game, its seats and options, and how many games.
TABLES: list[tuple[str, int, Options, int]] = [
    ("cheese-galaxy", 4, {}, 200),
    ("bingo", 6, {"marking": "daub"}, 50),
    ("liars-dice", 2, {"dice": 3}, 300),
    ("liars-dice", 2, {"dice": 5}, 100),
    ("liars-dice", 6, {"dice": 5}, 30),
    ("snake", 6, {"mode": "arena", "level": "hard", "walls": "closing"}, 10),
    ("snake", 6, {"mode": "trails", "level": "hard", "walls": "closing"}, 50),
]


def timed() -> Iterator[tuple[str, list[float]]]:
    """Yield each table's label, and the CPU milliseconds of every decision there.

    The first decision is included, although it may have to fill a cache.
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

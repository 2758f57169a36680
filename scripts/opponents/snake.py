"""Measures DY-73 at Snake. A driver is one of DY-73's levels, or one of the bots here."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import NamedTuple, cast

from dy73.games.snake.arena import Arena
from dy73.games.snake.field import FAIR_STARTS, OPPOSITE, STEPS, Start, point_of
from dy73.games.snake.match import Match
from dy73.games.snake.rules import Snake
from dy73.notices import CLOCK, TICK
from dy73_server.games.snake import LEVELS, steer
from opponents.seeded import begun, share_of


def _safe(arena: Arena, seat: int) -> list[str]:
    snake = arena.snakes[seat]
    ways = [way for way in STEPS if way != OPPOSITE[snake.heading]]
    safe = [way for way in ways if (arena.free >> (snake.body[0] + STEPS[way])) & 1]
    return safe or [snake.heading]


def _random_safe(arena: Arena, seat: int, chance: random.Random) -> str:
    return chance.choice(_safe(arena, seat))


def _greedy(arena: Arena, seat: int, chance: random.Random) -> str:
    """Head for the nearest food, or else go straight on, looking only one cell ahead."""
    snake = arena.snakes[seat]

    def distance(way: str) -> float:
        ahead = point_of(snake.body[0] + STEPS[way])
        nearest = min((math.dist(ahead, point_of(piece)) for piece in arena.food), default=0)
        return nearest + (way != snake.heading) / 10 + chance.random() / 20

    return min(_safe(arena, seat), key=distance)


BOTS = {"random-safe": _random_safe, "greedy": _greedy}


class Round(NamedTuple):
    winners: list[int]
    ticks: int
    scores: list[int]
    starts: list[Start]


def snake_round(mode: str, drivers: Sequence[str], number: int, walls: str = "fixed") -> Round:
    play = begun(Snake, len(drivers), {"mode": mode, "walls": walls}, number)
    game, chance = cast(Snake, play.game), random.Random(number)
    match = cast(Match, game.board)
    while game.winners is None:
        for seat, driver in enumerate(drivers):
            if game.countdown or not game.actions(seat):
                continue
            if driver in BOTS:
                heading = BOTS[driver](match.arena, seat, chance)
            else:
                heading = steer(match.arena, seat, LEVELS[driver], game.tick)
            if game.check(seat, heading):
                play.take(seat, heading)
        play.take(CLOCK, TICK)
    return Round(game.winners, game.tick, match.scores, game.starts)


def snake_duels(mode: str, driver: str, rival: str, games: int) -> list[Round]:
    """Play duels, swapping seats every game. In the results, `driver` is always seat 0."""
    rounds = []
    for number in range(games):
        if number % 2:
            won, ticks, scores, starts = snake_round(mode, [rival, driver], number)
            rounds.append(Round([1 - seat for seat in won], ticks, scores[::-1], starts[::-1]))
        else:
            rounds.append(snake_round(mode, [driver, rival], number))
    return rounds


def measure_snake(games: int) -> None:
    levels = ["easy", "normal", "hard"]
    pairs = [("normal", "easy"), ("hard", "normal")]
    pairs += [(level, bot) for bot in BOTS for level in levels]
    for mode in ("arena", "trails"):
        print(f"Snake, {mode}: {games:,} duels each, and a tenth as many games of six.")
        for driver, rival in pairs:
            rounds = snake_duels(mode, driver, rival, games)
            wins = share_of([each.winners == [0] for each in rounds])
            losses = statistics.mean(each.winners == [1] for each in rounds)
            print(f"  {driver:6} v {rival:11} wins {wins}, loses {losses:.1%}; {_length(rounds)}")
        for level in levels:
            for walls in ("fixed", "closing"):
                rounds = [snake_round(mode, [level] * 6, n, walls) for n in range(games // 10 or 1)]
                print(f"  six {level:6} {walls:7} walls; {_length(rounds)}")


def shares(rounds: list[Round]) -> tuple[list[float], list[float]]:
    """Return the wins by seat and by start, as multiples of an even share."""
    seats, won = len(rounds[0].starts), [each for each in rounds if each.winners]
    by_seat = Counter(each.winners[0] for each in won)
    by_start = Counter(each.starts[each.winners[0]] for each in won)
    even = len(won) / seats
    return (
        [by_seat[seat] / even for seat in range(seats)],
        [by_start[start] / even for start in FAIR_STARTS[seats]],
    )


def measure_starts(games: int) -> None:
    print(f"Snake with DY-73 in every seat: wins in {games:,} games, where 1 is an even share.")
    with ProcessPoolExecutor() as pool:
        for mode, seats in product(("trails", "arena"), range(2, 7)):
            play = partial(snake_round, mode, ["normal"] * seats, walls="closing")
            by_seat, by_start = (
                " ".join(f"{share:.2f}" for share in each)
                for each in shares(list(pool.map(play, range(games), chunksize=20)))
            )
            print(f"  {mode:6} by seat {by_seat:29}  by start {by_start}", flush=True)


def _length(rounds: list[Round]) -> str:
    ticks = [each.ticks for each in rounds]
    return f"ticks: median {statistics.median(ticks):.0f}, longest {max(ticks)}"

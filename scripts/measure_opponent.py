"""Measure how well DY-73 plays Cheese Galaxy and Snake. Every game is seeded, so runs repeat."""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple, cast

from dy73.galaxy.tactics import FACES, after_tactics
from dy73.notices import CLOCK, TICK
from dy73.states import CHEESE, GOAL
from dy73_server.games.cheese_galaxy import pilot as galaxy_pilot
from dy73_server.games.cheese_galaxy.rules import CheeseGalaxy
from dy73_server.games.game import BEGIN
from dy73_server.games.play import Play
from dy73_server.games.snake import pilot as snake_pilot
from dy73_server.games.snake.arena import Arena
from dy73_server.games.snake.field import OPPOSITE, STEPS, point_of
from dy73_server.games.snake.match import Match
from dy73_server.games.snake.rules import Snake

# Cheese Galaxy. A habit says whether a seat takes the optional roll.

SWEEPS = 10  # between leaps
Habit = Callable[[list[int], int], bool]
HABITS: dict[str, Habit] = {
    "never rolls": lambda positions, seat: False,
    "always rolls": lambda positions, seat: True,
    "rolls when ten behind": lambda positions, seat: max(positions) - positions[seat] >= 10,
}


def duel_odds(habit: Habit, tolerance: float = 1e-8) -> tuple[float, float]:
    """DY-73's chance against the habit when it moves first, and second. Solved, not sampled."""
    duel = _Duel(habit)
    while True:
        for _ in range(SWEEPS):
            before = duel.mover[:]
            duel.sweep()
        last = duel.mover[:]
        duel.sweep()
        changes = [new - old for old, new in zip(last, duel.mover, strict=True)]
        change = sum(map(abs, changes))
        if change < tolerance * len(changes):
            return duel.mover[_place(0, 0, 0)], 1 - duel.mover[_place(1, 0, 0)]
        # Each sweep's change is by now a fixed share of the last, so leap to where they add up.
        share = change / sum(abs(new - old) for old, new in zip(before, last, strict=True))
        for place, step in enumerate(changes):
            duel.mover[place] += step * share / (1 - share)


class _Duel:
    """The chance of the side that is about to move, for both sides and all pairs of squares."""

    def __init__(self, habit: Habit) -> None:
        self.mover = [0.5] * (2 * GOAL * GOAL)
        # For each place: how many ways its turn can end, and where each that is no win leads.
        self.turns: list[tuple[int, int, list[int]]] = []
        for mine, theirs in product(reversed(range(GOAL)), repeat=2):
            for side, each in enumerate((galaxy_pilot.should_roll, habit)):
                ends = _turn_ends([mine, theirs], each)
                onward = [_place(1 - side, b, a) for a, b in ends if a < GOAL]
                self.turns.append((_place(side, mine, theirs), len(ends), onward))

    def sweep(self) -> None:
        mover = self.mover
        landed = [[1.0] * len(FACES) for _ in range(2 * GOAL)]  # on each of the next six squares
        for place, ways, onward in self.turns:
            ahead = landed[place // GOAL]
            mover[place] = sum(ahead[-len(FACES) :]) / len(FACES)
            ahead.append(1 - sum([mover[each] for each in onward]) / ways)


def _place(side: int, mine: int, theirs: int) -> int:
    return (side * GOAL + theirs) * GOAL + mine


def _turn_ends(positions: list[int], habit: Habit) -> list[list[int]]:
    if positions[0] in CHEESE or habit(positions, 0):
        return [after_tactics(positions, 0, face, 1) for face in FACES]
    return [positions]


def wins_race(habit: Habit, seats: int, number: int) -> bool:
    """DY-73 takes each seat in turn. Its rivals aim every 5 and 6 at the furthest rocket."""
    play = _begun(CheeseGalaxy, seats, {}, number)
    game, computer = cast(CheeseGalaxy, play.game), number % seats
    while game.winners is None:
        seat, positions = game.turn, game.positions
        if seat == computer:
            action = game.choose(seat)
        elif game.face_to_aim:
            rivals = (other for other in range(seats) if other != seat)
            action = f"choose {max(rivals, key=positions.__getitem__)}"
        else:
            action = "tactics" if positions[seat] in CHEESE or habit(positions, seat) else "pass"
        play.take(seat, action)
    return game.winners == [computer]


def measure_galaxy(games: int) -> None:
    print(f"Cheese Galaxy: DY-73's wins. Two seats are solved; the rest are {games:,} games each.")
    for name, habit in HABITS.items():
        first, second = duel_odds(habit)
        shares = [
            f"{seats} seats {_share([wins_race(habit, seats, n) for n in range(games)])}"
            for seats in (3, 4)
        ]
        print(f"  {name:22} first {first:.2%}, second {second:.2%}; {'; '.join(shares)}")


# Snake. A driver is one of DY-73's levels, or one of these.


def _safe(arena: Arena, seat: int) -> list[str]:
    snake = arena.snakes[seat]
    ways = [way for way in STEPS if way != OPPOSITE[snake.heading]]
    return [way for way in ways if arena.free >> snake.body[0] + STEPS[way] & 1] or [snake.heading]


def _random_safe(arena: Arena, seat: int, chance: random.Random) -> str:
    return chance.choice(_safe(arena, seat))


def _greedy(arena: Arena, seat: int, chance: random.Random) -> str:
    """Makes for the nearest food, or else goes straight on. It sees one cell ahead."""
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
    thinking: list[float]  # the seconds that each of DY-73's decisions took


def snake_round(mode: str, drivers: Sequence[str], number: int) -> Round:
    options = {name: values[0] for name, values in Snake.outline.choices.items()} | {"mode": mode}
    play = _begun(Snake, len(drivers), options, number)
    game, chance, thinking = cast(Snake, play.game), random.Random(number), []
    match = cast(Match, game.board)
    while game.winners is None:
        for seat, driver in enumerate(drivers):
            if game.countdown or not game.actions(seat):
                continue
            if driver in BOTS:
                heading = BOTS[driver](match.arena, seat, chance)
            else:
                began = time.thread_time()
                skill = snake_pilot.LEVELS[driver]
                heading = snake_pilot.steer(match.arena, seat, skill, game.tick)
                thinking.append(time.thread_time() - began)
            if game.check(seat, heading):
                play.take(seat, heading)
        play.take(CLOCK, TICK)
    return Round(game.winners, game.tick, match.scores, thinking)


def snake_duels(mode: str, driver: str, rival: str, games: int) -> list[Round]:
    """The two change seats every game. In what is returned, `driver` is always seat 0."""
    rounds = []
    for number in range(games):
        if number % 2:
            won, ticks, scores, thinking = snake_round(mode, [rival, driver], number)
            rounds.append(Round([1 - seat for seat in won], ticks, scores[::-1], thinking))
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
            wins = _share([each.winners == [0] for each in rounds])
            losses = statistics.mean(each.winners == [1] for each in rounds)
            print(f"  {driver:6} v {rival:11} wins {wins}, loses {losses:.1%}; {_length(rounds)}")
        for level in levels:
            rounds = [snake_round(mode, [level] * 6, n) for n in range(max(games // 10, 1))]
            cost = statistics.fmean(seconds for each in rounds for seconds in each.thinking)
            print(f"  six {level:6} {_length(rounds)}; {cost * 1e6:.0f} microseconds a decision")


def _length(rounds: list[Round]) -> str:
    ticks = [each.ticks for each in rounds]
    return f"ticks: median {statistics.median(ticks):.0f}, longest {max(ticks)}"


def _share(results: list[bool]) -> str:
    """With its 95% margin."""
    share = statistics.fmean(results)
    return f"{share:.1%} +-{196 * math.sqrt(share * (1 - share) / len(results)):.1f}"


def _begun(
    rules: type[CheeseGalaxy | Snake], seats: int, options: dict[str, object], number: int
) -> Play:
    play = Play(rules, seats, options, str(number).encode())
    play.take(CLOCK, BEGIN)
    return play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["cheese-galaxy", "snake"])
    parser.add_argument("--games", type=int, metavar="N", help="for each line of the report")
    arguments = parser.parse_args()
    if arguments.game == "snake":
        measure_snake(arguments.games or 200)
    else:
        measure_galaxy(arguments.games or 4000)


if __name__ == "__main__":
    main()

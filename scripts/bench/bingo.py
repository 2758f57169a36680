"""Plays eyes-down Bingo by its rules alone, to measure its length, its waits and blind play."""

import random
import statistics
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from bench.figures import percentile, print_figure
from dy73.games.bingo.cards import numbers_on
from dy73.games.bingo.eyes_down import CLAIM, EyesDown
from dy73.games.bingo.types import BALLS, BINGO, USUAL_PACE
from dy73.games.play import Play
from dy73.notices import CLOCK, TICK
from tests.server.games.playing import begun
from tests.shared.games import blind_bingo

GAMES_PLAYED = 1000
# What is assumed of an ordinary person, as a chance on each ball.
MISSES_THE_BALL, SPOTS_A_MISSED_ONE, SLOW_TO_CLAIM, SLIPS = 0.15, 0.25, 0.25, 0.01


def measure_party_game(scratch: Path) -> None:
    fewest, most = BINGO.seats
    for seats in range(fewest, most + 1):
        lengths, waits, unclaimed = [], [], 0
        for seed in range(GAMES_PLAYED):
            play = begun("bingo", seats, seed, marking="daub", length="quick")
            lengths.append(USUAL_PACE * _play(play, random.Random(seed)))
            waits += _waits(play.game)
            unclaimed += any(event["kind"] == "unclaimed" for event in play.latest[3])
        print(f"The party's Bingo with {seats} seats: {GAMES_PLAYED:,} games")
        print_figure("A game's length, median", statistics.median(lengths), "s")
        print_figure("  the longest", max(lengths), "s")
        print_figure("The wait for a number, mean", statistics.fmean(waits), "s")
        print_figure("  95th percentile", percentile(waits, 0.95), "s")
        print_figure("  the longest", max(waits), "s")
        print_figure("Games in which nobody claimed the house", 100 * unclaimed / GAMES_PLAYED, "%")


def _play(play: Play, luck: random.Random) -> int:
    """Play to the end with an ordinary person in every seat, and return the number of ticks."""
    game, ticks = play.game, 0
    assert isinstance(game, EyesDown)
    while game.winners is None:
        for seat in range(game.seats):
            for action in _ordinary_moves(game, seat, luck):
                blind_bingo.do(play, seat, action)
        play.take(CLOCK, TICK)
        ticks += 1
    return ticks


def _ordinary_moves(game: EyesDown, seat: int, luck: random.Random) -> Iterator[str]:
    for number in game.unmarked(seat):
        chance = 1 - MISSES_THE_BALL if [number] == game.drawn[-1:] else SPOTS_A_MISSED_ONE
        if number in game.drawn and luck.random() < chance:
            yield f"daub {number}"
    if game.claimable(seat) and luck.random() >= SLOW_TO_CLAIM:
        yield CLAIM
    if luck.random() < SLIPS:
        yield f"daub {luck.randint(1, BALLS)}"


def _waits(game: EyesDown) -> Iterator[float]:
    """Yield the seconds that each card waited for each of its numbers."""
    for numbers in map(numbers_on, game.cards):
        hits = [count for count, ball in enumerate(game.drawn, 1) if ball in numbers]
        yield from (USUAL_PACE * (later - earlier) for earlier, later in pairwise([0, *hits]))


def measure_blind_play(scratch: Path) -> None:
    for length in BINGO.choices["length"]:
        print(f"Prizes taken from a careful rival in {length} Bingo: {GAMES_PLAYED:,} games each")
        for strategy in (*blind_bingo.ON_EVERY_BALL, blind_bingo.sweep_near_the_end):
            share = blind_bingo.share_of_prizes(strategy, length, GAMES_PLAYED)
            print_figure(strategy.__name__.replace("_", " "), 100 * share, "%")
        share = blind_bingo.share_of_prizes(
            blind_bingo.only_daub, length, GAMES_PLAYED, reloads=True
        )
        print_figure("only daub, saving and loading after each false call", 100 * share, "%")

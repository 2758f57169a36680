"""Estimate how long Cheese Mine and Ask an Earthling take with four people, and measure Bingo.

For the first two, four `Player`s play through a real server. Nothing is waited for: the script adds
up the time that the real board would spend on its animations, and an assumed thinking time for each
choice. It also times the one real delay, from the last person's choice to the end of the turn.
"""

import math
import random
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import bingo
from bench.figures import percentile, print_figure, print_ratio, run_parts
from dy73.games.cheese_mine import CHOICE_SECONDS, CLIMB, DIG, OUTCOMES, risk_of
from dy73.games.earthling import ANSWER, VOTING_SECONDS, WRITING_SECONDS
from dy73_client import Player, View
from dy73_client.local.settings import Settings
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.table.playback import Playback
from tests.harness import ServerProcess, seat_together

NAMES = ("Ada", "Bo", "Cy", "Di")
GAMES_PLAYED = 100
# The assumed median time that a person takes over each kind of choice, in seconds.
DECIDING, WRITING, VOTING = 2.5, 25, 10
SPREAD = 0.5  # of the time's logarithm: two choices in three take 0.6 to 1.6 times the median


class Choice(NamedTuple):
    action: str
    seconds: float


Person = Callable[[View, random.Random], Choice]


@dataclass
class Timing:
    """The times in one game, in seconds."""

    animation: float = 0
    thinking: float = 0
    delays: list[float] = field(default_factory=list)  # from each turn's last choice to its end
    timers: list[float] = field(default_factory=list)  # what was left on its timer at that choice


def miner(view: View, luck: random.Random) -> Choice:
    digs = risk_of(view.state["totals"]) / OUTCOMES < luck.uniform(1 / 6, 1 / 2)
    return Choice(DIG if digs else CLIMB, _thinking(DECIDING, CHOICE_SECONDS, luck))


def earthling(view: View, luck: random.Random) -> Choice:
    if ANSWER in view.actions:
        answer = f"{ANSWER} it keeps {luck.randrange(10_000)} small feet warm"
        return Choice(answer, _thinking(WRITING, WRITING_SECONDS, luck))
    return Choice(luck.choice(view.actions), _thinking(VOTING, VOTING_SECONDS, luck))


def _thinking(median: float, limit: float, luck: random.Random) -> float:
    return min(luck.lognormvariate(math.log(median), SPREAD), limit)


def measure(game: str, person: Person, scratch: Path) -> None:
    with ServerProcess(scratch / game, "--seed", "1") as server, ExitStack() as connections:
        players = [connections.enter_context(Player(server.invite, name)) for name in NAMES]
        games = [_play(game, players, person, random.Random(n)) for n in range(GAMES_PLAYED)]
    lengths = [each.animation + each.thinking + sum(each.delays) for each in games]
    delays = [delay * 1000 for each in games for delay in each.delays]
    timer = min(left * 1000 for each in games for left in each.timers)
    print(f"{GAMES[game].title}: {len(games)} games, {len(delays):,} turns")
    print_figure("A game's length, median", statistics.median(lengths), "s")
    print_figure("  10th percentile", percentile(lengths, 0.1), "s")
    print_figure("  90th percentile", percentile(lengths, 0.9), "s")
    print_figure("  animation, mean", statistics.fmean(each.animation for each in games), "s")
    print_figure("  assumed thinking, mean", statistics.fmean(each.thinking for each in games), "s")
    print_figure("From the last choice to the turn's end, median", statistics.median(delays), "ms")
    print_ratio("  the longest / the least left on a timer", max(delays), timer, "ms")


def _play(game: str, players: list[Player], person: Person, luck: random.Random) -> Timing:
    table = seat_together(game, *players)
    timing, views = Timing(), _next_turn(players, table, after=0)
    playback = Playback(GAMES[game], views[0])
    timing.animation += _seconds_to_show(playback)
    while not views[0].over:
        choices = {
            player: person(view, luck)
            for player, view in zip(players, views, strict=True)
            if view.actions
        }
        timing.thinking += max(choice.seconds for choice in choices.values())
        *quicker, slowest = sorted(choices, key=lambda player: choices[player].seconds)
        for player in quicker:
            player.act(choices[player].action)
        assert views[0].deadline
        began = time.monotonic()
        timing.timers.append(views[0].deadline - began)
        slowest.act(choices[slowest].action)
        views = _next_turn(players, table, after=views[0].step + len(choices))
        timing.delays.append(time.monotonic() - began)
        playback.add(views[0])
        timing.animation += _seconds_to_show(playback)
    return timing


def _next_turn(players: list[Player], table: int, after: int) -> list[View]:
    """Wait until every player sees a turn that begins after this step, or the end of the game."""

    def has_come(view: View) -> bool:
        return view.table == table and view.step > after and (view.over or any(view.seat_actions))

    return [player.wait(has_come, timeout=2 * WRITING_SECONDS) for player in players]


def _seconds_to_show(playback: Playback) -> float:
    """Run the board's animations at their usual speed, on a clock that jumps to each frame."""
    began = now = time.perf_counter()
    while (next_frame := playback.update(now, Settings().pace)) and playback.busy:
        now = next_frame
    return now - began


PARTS = {
    "cheese-mine": partial(measure, "cheese-mine", miner),
    "earthling": partial(measure, "earthling", earthling),
    "bingo": bingo.measure_party_game,
    "blind-bingo": bingo.measure_blind_play,
}


if __name__ == "__main__":
    run_parts(PARTS, __doc__)

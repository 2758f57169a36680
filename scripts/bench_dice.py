"""Measures the dice engine against d20 and icepool, in the same run.

    python scripts/bench_dice.py [rolls] [odds] [start]

The two sides take turns, so a busy machine slows both.
"""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from statistics import geometric_mean, median
from time import perf_counter, process_time

from dy73.dice import roll

# Each roll in our notation, and in d20's.
ROLLS = {
    **{same: same for same in ("1d20+5", "2d10+3d8-5", "4d6kh3", "8d6", "(1d8+2)*2")},
    "d20adv+5": "2d20kh1+5",
    "4d6!": "4d6e6",
    "2d6ro<2+3": "2d6ro<3+3",
    "{d8!,d6!}kh1": "(1d8e8,1d6e6)kh1",
    "{2d6,d12,d20}dl1": "(2d6,1d12,1d20)pl1",
}
# icepool stops after nine explosions of a die. We go on until under 1e-12 of the chance is left.
ODDS = {
    "4d6kh3": "d(6).highest(4, 3)",
    "100d6": "100 @ d(6)",
    "100d100": "100 @ d(100)",
    "20d20kh10": "d(20).highest(20, 10)",
    "50d10kh25": "d(10).highest(50, 25)",
    "20d6!": "20 @ d(6).explode()",
    "100d10>=7": "100 @ (d(10) >= 7)",
    "30d10dh5dl5": "d(10).middle(30, 20)",
    "10d10!!kh5": "d(10).explode().highest(10, 5)",
    "40d6ro<2": "40 @ d(6).reroll([1, 2], depth=1)",
    "20d8+20d6": "20 @ d(8) + 20 @ d(6)",
    "{d8!,d6!}kh1": "highest(d(8).explode(), d(6).explode())",
    "{8d6,6d8,5d10}kh2": "highest(8 @ d(6), 6 @ d(8), 5 @ d(10), keep=2)",
    "{10d6+10d8}kh10": "Pool({d(6): 10, d(8): 10}).highest(10).sum()",
}
ICEPOOL = "from icepool import Pool, d, highest"

_COLD = """
import time
{setup}
start = time.process_time()
{work}
print(time.process_time() - start, float(mean))
"""


def rolls_per_second(roller: Callable[[str], object], expression: str, times: int) -> float:
    start = process_time()
    for _ in range(times):
        roller(expression)
    return times / (process_time() - start)


def compare_rolls(ours: str, theirs: str) -> float:
    peer = import_module("d20").roll
    pairs = [
        (rolls_per_second(roll, ours, 5_000), rolls_per_second(peer, theirs, 500))
        for _ in range(60)
    ]
    our_rate, their_rate = map(median, zip(*pairs, strict=True))
    ratio = median(our / their for our, their in pairs)
    print(f"  {ours:18}{our_rate:12,.0f}{their_rate:12,.0f}{ratio:9.1f}")
    return ratio


def bench_rolls(_: dict[str, str]) -> None:
    print(f"Rolls a second: ours, d20 {version('d20')}, ratio")
    ratio = geometric_mean([compare_rolls(ours, theirs) for ours, theirs in ROLLS.items()])
    print(f"  geometric mean {ratio:.1f}")


def time_in_new_process(setup: str, work: str, environment: dict[str, str]) -> tuple[float, float]:
    """Return the CPU seconds that `work` takes and the mean that it finds, with nothing cached."""
    command = [sys.executable, "-c", _COLD.format(setup=setup, work=work)]
    seconds, mean = subprocess.check_output(command, env=environment).split()
    return float(seconds), float(mean)


def bench_odds(environment: dict[str, str]) -> None:
    print(f"Odds from cold, in ms of CPU time: ours, icepool {version('icepool')}, ratio")
    ratios = []
    for expression, icepool_code in ODDS.items():
        # Both give the mean, and the chance of every value as a reduced fraction.
        our_work = f"x = odds({expression!r}); x.outcomes; mean = x.mean; assert x.exact"
        their_work = f"x = {icepool_code}; x.probabilities(); mean = x.mean()"
        our_setup = "from dy73.dice import odds; import dy73.dice.probability.solve"
        ours: list[float] = []
        theirs: list[float] = []
        for _ in range(5):
            seconds, our_mean = time_in_new_process(our_setup, our_work, environment)
            ours.append(seconds)
            if sum(theirs) < 10:
                seconds, their_mean = time_in_new_process(ICEPOOL, their_work, environment)
                theirs.append(seconds)
            if abs(our_mean - their_mean) > 1e-4:
                sys.exit(f"The means of {expression} differ: {our_mean} and {their_mean}.")
        ratios.append(min(theirs) / min(ours))
        print(f"  {expression:18}{min(ours) * 1e3:12.2f}{min(theirs) * 1e3:12.2f}{ratios[-1]:9.1f}")
    ratio = geometric_mean(ratios)
    print(f"  geometric mean {ratio:.1f}")
    print(f"  least {min(ratios):.1f}")


def bench_start(environment: dict[str, str]) -> None:
    print("Start, roll once and exit, in ms: best, median, best over d20's best")
    ours = [os.path.join(sysconfig.get_path("scripts"), "dy73"), "roll", "2d6"]
    with tempfile.TemporaryDirectory() as home:
        default = {**environment, "XDG_DATA_HOME": home}
        default.pop("DY73_HOME", None)
        runs = {
            "d20": ([sys.executable, "-c", "import d20; print(d20.roll('2d6'))"], environment),
            "DY73_HOME set": (ours, {**environment, "DY73_HOME": home}),
        }
        # Elsewhere the default path cannot be moved, and is the user's own history.
        if sys.platform == "linux":
            runs["default path"] = (ours, default)
        times: dict[str, list[float]] = {name: [] for name in runs}
        for _ in range(40):
            for name, (command, variables) in runs.items():
                start = perf_counter()
                subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)
                times[name].append(perf_counter() - start)
    ratios = {name: min(taken) / min(times["d20"]) for name, taken in times.items()}
    for name, taken in times.items():
        print(f"  {name:18}{min(taken) * 1e3:12.1f}{median(taken) * 1e3:12.1f}{ratios[name]:9.2f}")


def main() -> int:
    benches = {"rolls": bench_rolls, "odds": bench_odds, "start": bench_start}
    chosen = sys.argv[1:] or list(benches)
    if not set(chosen) <= set(benches):
        print(__doc__)
        return 0 if chosen in (["-h"], ["--help"]) else 2
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with tempfile.TemporaryDirectory() as cache:
        # Both sides run from compiled bytecode, as they do once installed.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": cache}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for name in chosen:
            benches[name](environment)
    return 0


if __name__ == "__main__":
    sys.exit(main())

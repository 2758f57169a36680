"""How much the real client writes to its terminal while six snakes play."""

import time
from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from pyte.graphics import FG_BG_256

from bench.stage import Stage
from bench.steering import steer_a_tick
from tests.terminal import Screen

PLAY_SECONDS = 30
_NUMBERS = {colour: number for number, colour in enumerate(FG_BG_256)}


class Output(NamedTuple):
    """Terminal output, in bytes a second."""

    mean: float  # while the snakes move
    worst: int  # of any second, countdowns and changes of round included
    repainted: float  # the mean if every frame were fully repainted
    snakes: float  # how many were alive, on average


def during(mode: str) -> Output:
    ticks: list[tuple[float, float, int]] = []  # from, until, and the snakes alive
    with Stage() as stage:
        stage.open("snake", computers=5, mode=mode, speed="fast", rounds=5, walls="closing")
        client = stage.launch_and_start()
        began = last = time.monotonic()
        tick, played = 0, 0.0
        while played < PLAY_SECONDS and not stage.view.over:
            steer_a_tick(stage, client)
            state, now = stage.view.state, time.monotonic()
            if state["tick"] != tick:
                ticks.append((last, now, sum(snake["alive"] for snake in state["snakes"])))
                tick, last, played = state["tick"], now, played + now - last
            elif now - last > 0.5 or state["countdown"]:  # between rounds
                last = now

    def in_play(at: float) -> bool:
        index = bisect_left(ticks, at, key=lambda tick: tick[1])
        return index < len(ticks) and ticks[index][0] < at

    tape = client.tape
    written = [(at, len(data)) for at, data in tape.chunks if at > began]
    return Output(
        sum(count for at, count in written if in_play(at)) / played,
        worst_second(written),
        sum(len(repaint(screen)) for at, screen in tape.frames() if in_play(at)) / played,
        sum(alive for _, _, alive in ticks) / len(ticks),
    )


def worst_second(written: list[tuple[float, int]]) -> int:
    times = [at for at, _ in written]
    totals = [0, *accumulate(count for _, count in written)]
    return max(totals[bisect_left(times, at + 1)] - totals[n] for n, at in enumerate(times))


def repaint(screen: Screen) -> bytes:
    """The bytes that would draw the whole screen, sending an attribute only where it changes."""
    parts, pen = [], ("",) * 4
    for y in range(screen.lines):
        parts.append(f"\x1b[{y + 1}H")
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            wanted = (
                _colour(cell.fg, 3),
                _colour(cell.bg, 4),
                "1" if cell.bold else "22",
                "7" if cell.reverse else "27",
            )
            if wanted != pen:
                changes = (new for new, old in zip(wanted, pen, strict=True) if new != old)
                parts.append(f"\x1b[{';'.join(changes)}m")
                pen = wanted
            parts.append(cell.data)
    return "".join(parts).encode()


def _colour(colour: str, layer: int) -> str:
    """A colour's escape code. A basic colour is sent as the default, whose code is as long."""
    return f"{layer}8;5;{_NUMBERS[colour]}" if colour in _NUMBERS else f"{layer}9"

"""Whether a snake turns on the cell where the player saw its head, over a slow network."""

from bisect import bisect
from typing import NamedTuple

from bench.keys import run_laps, turn_waits
from bench.stage import Stage
from bench.steering import Point
from bench.tape import SMALL, Tape
from dy73_client import Player, View
from proxy import Network, Proxy

EYES = "••"
FIELD = 1, 2  # the screen column and row of the field's first cell, at 80×24


class Turn(NamedTuple):
    wait: float  # from the key to the screen, in seconds
    cells_out: int  # from where the head was on the screen at the key, to where it turned


def laps(network: Network, keys: int) -> list[Turn]:
    corners: list[Point] = []  # the cells where the server turned the snake
    headings: list[str] = []

    def follow(view: View | None) -> None:
        if view and view.started:
            snake = view.state["snakes"][0]
            if headings and snake["heading"] != headings[-1]:
                corners.append((snake["body"][1][0], snake["body"][1][1]))
            headings.append(snake["heading"])

    with (
        Stage() as stage,
        Proxy(stage.server.invite, network) as proxy,
        Player(stage.server.invite, "Judge", on_news=follow) as judge,
    ):
        stage.open("snake", mode="arena", speed="fast")
        judge.watch(stage.view.table)
        client = stage.launch_and_start(SMALL, proxy.invite)
        presses = run_laps(stage, client, keys)
    times, heads = zip(*heads_on(client.tape), strict=True)
    seen = [heads[bisect(times, pressed) - 1] for pressed, _ in presses]
    return [
        Turn(wait, abs(x - a) + abs(y - b))
        for wait, (x, y), (a, b) in zip(
            turn_waits(client.tape, presses), seen, corners, strict=True
        )
    ]


def heads_on(tape: Tape) -> list[tuple[float, Point]]:
    """The time and the head's cell, for each frame that drew the only snake's head."""
    return [
        (at, ((x - FIELD[0]) // 2, y - FIELD[1]))
        for at, screen in tape.frames()
        for y in screen.dirty
        if (x := "".join(screen.buffer[y][n].data for n in range(screen.columns)).find(EYES)) > 0
    ]

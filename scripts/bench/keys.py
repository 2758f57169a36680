"""The delay from writing an arrow key to the client's terminal until the turn is on its screen."""

import math
import random
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice, permutations

from pyte.graphics import FG_BG_256
from pyte.screens import Char

from bench.stage import Stage
from bench.steering import ARROWS, Point
from bench.tape import Size, Tape, TapedClient
from dy73.games.snake.types import SNAKE_SPEEDS
from dy73_client.ui.games.snake.field import STEPS
from dy73_client.ui.kit.theme import PLAYERS

Press = tuple[float, str]  # when, and the new heading
KEYS = 400
TICK = SNAKE_SPEEDS["fast"]
LATEST = 0.6  # seconds: any later, and the turn could be taken for the next lap's
STAR_COLOURS = {"up": "red", "left": "green", "down": "cyan", "right": "000000"}
OWN_COLOUR = FG_BG_256[PLAYERS[0]]
# Arena's course, well clear of the walls: each turn, and the cell beyond which it is due.
LAP: list[tuple[str, Callable[[int, int], bool]]] = [
    ("down", lambda x, y: x >= 22),
    ("left", lambda x, y: y >= 12),
    ("up", lambda x, y: x <= 16),
    ("right", lambda x, y: y <= 7),
]
MEMORY = 0.4  # seconds for which a pixel that had the colour is not new; less than a lap
REACH = 12  # pixels from the head, within which something new is the snake and not a score


def classic_waits(size: Size) -> list[float]:
    """The seconds from each key until Classic's star has the colour of its new heading."""
    chance, presses = random.Random(1), []
    with Stage() as stage:
        stage.open("snake", mode="classic")
        client = stage.launch_and_start(size)
        client.listen_until(lambda: stage.view.state["tick"] > 10)
        for heading in islice(cycle(STAR_COLOURS), KEYS):
            client.listen(chance.uniform(2 * TICK, 3 * TICK))  # to land anywhere in a tick
            presses.append((time.monotonic(), heading))
            client.send(ARROWS[heading])
        client.listen(LATEST)
    stars = [
        (at, cell.fg)
        for at, screen in client.tape.frames()
        for row in screen.dirty
        for cell in screen.buffer[row].values()
        if cell.data == "*"
    ]
    return [
        _wait(pressed, (at for at, colour in stars if colour == STAR_COLOURS[heading]))
        for pressed, heading in presses
    ]


def arena_waits(size: Size) -> list[float]:
    """The seconds from each key until the turn shows, while a snake laps the middle of Arena."""
    with Stage() as stage:
        stage.open("snake", mode="arena", speed="fast")
        client = stage.launch_and_start(size)
        presses = run_laps(stage, client, KEYS)
    return turn_waits(client.tape, presses)


def run_laps(stage: Stage, client: TapedClient, keys: int) -> list[Press]:
    chance, presses = random.Random(1), []

    def head_is(due: Callable[[int, int], bool]) -> bool:
        return due(*stage.view.state["snakes"][0]["body"][0])

    for heading, due in islice(cycle(LAP), keys):
        client.listen_until(partial(head_is, due))
        client.listen(chance.uniform(0, TICK))
        presses.append((time.monotonic(), heading))
        client.send(ARROWS[heading])
    client.listen(LATEST)
    return presses


def turn_waits(tape: Tape, presses: list[Press]) -> list[float]:
    """The seconds from each key until its turn is drawn.

    A turn is drawn when the player's colour first appears beside the lane that the head was in, on
    the side of the new heading.
    """
    advances = list(_advances(tape))
    waits = []
    for pressed, heading in presses:
        lane = _lane([new for at, new in advances if at <= pressed][-2:])
        if not lane:
            raise RuntimeError("Nothing in the player's colour moves on the screen.")
        waits.append(_wait(pressed, _departures(advances, pressed, lane, STEPS[heading])))
    return waits


def _lane(frames: list[set[Point]]) -> list[Point]:
    """The pixels that were new in the last two frames, without those far from the other frame's."""
    return [
        pixel
        for own, other in permutations(frames, 2)
        for pixel in own
        if any(math.dist(pixel, near) <= REACH for near in other)
    ]


def _departures(
    advances: list[tuple[float, set[Point]]], since: float, lane: list[Point], step: Point
) -> Iterator[float]:
    def along(pixel: Point) -> int:
        return pixel[0] * step[0] + pixel[1] * step[1]

    edge = max(map(along, lane))
    for at, new in advances:
        if at > since and any(along(p) > edge and math.dist(p, lane[-1]) <= REACH for p in new):
            yield at


def _advances(tape: Tape) -> Iterator[tuple[float, set[Point]]]:
    """Yield the time and the pixels, for each frame in which pixels gain the player's colour."""
    rows: dict[int, set[Point]] = {}
    lost: dict[Point, float] = {}  # when each pixel last gave the colour up
    for at, screen in tape.frames():
        new: set[Point] = set()
        for y in screen.dirty:
            if " Ping " in "".join(screen.buffer[y][x].data for x in range(8)):
                continue  # the bottom wall, where the seat's number has the same colour
            before = rows.get(y, set())
            rows[y] = {
                (x, 2 * y + half)
                for x, cell in screen.buffer[y].items()
                for half, colour in enumerate(_halves(cell))
                if colour == OWN_COLOUR
            }
            new |= {p for p in rows[y] - before if at - lost.get(p, -math.inf) > MEMORY}
            lost |= dict.fromkeys(before - rows[y], at)
        if new:
            yield at, new


def _halves(cell: Char) -> tuple[str, str]:
    """The colours of a cell's upper and lower pixel. Letters count as their background."""
    ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
    return ink if cell.data in "▀█" else paper, ink if cell.data in "▄█" else paper


def _wait(pressed: float, showings: Iterable[float]) -> float:
    wait = next((at for at in showings if at > pressed), math.inf) - pressed
    if wait > LATEST:
        raise RuntimeError(f"A turn was not on the screen within {LATEST} seconds.")
    return wait

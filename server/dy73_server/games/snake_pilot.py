"""How DY-73 steers. It judges each possible turn by the room it leaves and the food it nears."""

import zlib
from typing import NamedTuple

from dy73_server.games.snake_arena import Arena
from dy73_server.games.snake_field import OPPOSITE, STEPS, spread


class Skill(NamedTuple):
    sight: int  # how many steps away it can see a dead end or food
    ground: float  # how much it cares to reach cells before its rivals, which cuts them off
    wary: bool  # whether it avoids cells that another head could enter too
    lapses: int  # on this many ticks in a hundred it looks only one cell ahead


LEVELS = {
    "normal": Skill(sight=24, ground=0.02, wary=True, lapses=4),
    "easy": Skill(sight=6, ground=0.0, wary=False, lapses=30),
    "hard": Skill(sight=60, ground=0.08, wary=True, lapses=0),
}
TRAPPED = 1000.0
CONTESTED = 200.0
HUNGER = 1.0
ALL_GROUND = 1.0  # Trails has no food, so ground is all there is


def steer(arena: Arena, seat: int, skill: Skill, tick: int) -> str:
    snake = arena.snakes[seat]
    head = snake.body[0]
    safe = [
        heading
        for heading, step in STEPS.items()
        if heading != OPPOSITE[snake.heading] and arena.free >> head + step & 1
    ]
    # A checksum stands in for chance here: the table's dice are not DY-73's to see.
    whim = zlib.crc32(b"%d %d %d" % (tick, seat, head))
    if len(safe) < 2 or (whim % 100 < skill.lapses and snake.heading in safe):
        return snake.heading if snake.heading in safe or not safe else safe[0]
    rivals = 0
    for other in arena.snakes:
        if other.alive and other is not snake:
            rivals |= 1 << other.body[0]

    def worth(heading: str) -> float:
        jitter = (whim >> 8 + 4 * safe.index(heading) & 15) / 100
        steady = 0.2 if heading == snake.heading else 0
        return _worth(arena, seat, head + STEPS[heading], rivals, skill) + steady + jitter

    return max(safe, key=worth)


def _worth(arena: Arena, seat: int, cell: int, rivals: int, skill: Skill) -> float:
    snake = arena.snakes[seat]
    start = 1 << cell
    free = arena.free ^ start
    contested = skill.wary and bool(spread(rivals) & start)
    food = sum(1 << piece for piece in arena.food)

    # Race the rivals outwards, ring by ring: ground is what we reach first.
    mine, theirs = start, spread(rivals) & free
    unclaimed = free & ~theirs
    to_food: float | None = 0 if start & food else None
    ground = 0
    for distance in range(1, skill.sight):
        theirs = spread(theirs) & unclaimed
        unclaimed ^= theirs
        mine = spread(mine) & unclaimed
        if not mine:
            break
        unclaimed ^= mine
        ground |= mine
        if to_food is None and mine & food:
            to_food = distance
    if to_food is None:
        to_food = skill.sight + _crow_flies(arena, cell) / 4

    room = ground.bit_count()
    wanted = min(len(snake.body) + snake.growing + 4, 2 * skill.sight)
    shortfall = max(0, wanted - room) / wanted
    if arena.trails:
        hugging = 4 - (spread(start) & free).bit_count()  # along a wall, no space is wasted
        value = (ALL_GROUND if skill.ground else 0) * room + hugging * (skill.ground > 0) / 2
    else:
        value = skill.ground * room - HUNGER * to_food
    return value - TRAPPED * shortfall - CONTESTED * contested


def _crow_flies(arena: Arena, cell: int) -> int:
    row, column = divmod(cell, STEPS["down"])
    spots = (divmod(piece, STEPS["down"]) for piece in arena.food)
    return min((abs(row - y) + abs(column - x) for y, x in spots), default=0)

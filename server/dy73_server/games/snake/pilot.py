"""How DY-73 steers. It judges each turn by the ground it wins and the food it nears.

A snake's ground is the cells that it can reach before any rival. Sets of cells are bits.
"""

import zlib
from itertools import islice
from typing import NamedTuple

from dy73.games.snake.arena import Arena, ArenaSnake
from dy73.games.snake.field import CELLS, HEIGHT, OPPOSITE, STEPS, STRIDE, WIDTH, spread


class Skill(NamedTuple):
    sight: int  # how many steps ahead it looks
    spite: float  # what a cell taken from a rival is worth, where a step towards food is worth 1
    lead: int  # this much longer than every rival, it stops eating and hunts
    wary: bool  # whether it avoids cells that another head could enter too
    lapses: int  # on this many ticks in a hundred it goes straight on, if it can


WHOLE_FIELD = WIDTH + HEIGHT
LEVELS = {
    "normal": Skill(sight=12, spite=0.03, lead=20, wary=True, lapses=8),
    "easy": Skill(sight=2, spite=0.0, lead=len(CELLS), wary=False, lapses=25),
    "hard": Skill(sight=WHOLE_FIELD, spite=0.06, lead=4, wary=True, lapses=0),
}
ELBOW_ROOM = 8  # cells that it wants beyond its own length

# What things are worth, or cost, in steps towards food.
SHUT_IN = 3000.0  # a dead end
EXPOSED = 400.0  # each step from the ground that the closing walls will leave
CONTESTED = 500.0  # a cell that another head could enter too
CRAMPED = 300.0  # too little ground, which a rival could turn into a dead end
KILL = 100.0  # leaving the rivals no ground
CHASE = 0.5  # a step towards its quarry
HUG = 0.6  # in Trails, each wall alongside: there no space is wasted
STEADY = 0.2  # going straight on
TRAILS_SPITE = 5  # with no food, ground counts this many times more


def steer(arena: Arena, seat: int, skill: Skill, tick: int) -> str:
    snake = arena.snakes[seat]
    head = snake.body[0]
    free = arena.free
    if not arena.trails and not snake.growing:
        free |= 1 << snake.body[-1] & arena.floor
    safe = [
        heading
        for heading, step in STEPS.items()
        if heading != OPPOSITE[snake.heading] and free >> head + step & 1
    ]
    # A checksum stands in for chance here: the table's dice are not DY-73's to see.
    opponent_seed = zlib.crc32(b"%d %d %d" % (arena.opponent_seed, tick, seat))
    if len(safe) < 2:
        return safe[0] if safe else snake.heading
    # Unless it has yet to get out of them, the cells that the walls are about to take are walls.
    sheltered = arena.safe_floor >> head & 1
    outlook = _Outlook(arena, snake, skill, free & arena.safe_floor if sheltered else free)
    # In Arena it does not daydream while it hunts, so a snake that hardly eats cannot outwait it.
    may_lapse = (arena.trails or not outlook.hunting) and arena.safe_floor == arena.floor
    if may_lapse and opponent_seed % 100 < skill.lapses and snake.heading in safe:
        return snake.heading

    def worth(heading: str) -> float:
        jitter = (opponent_seed >> 8 + 4 * safe.index(heading) & 15) / 50
        return outlook.worth(head + STEPS[heading]) + STEADY * (heading == snake.heading) + jitter

    return max(safe, key=worth)


class _Outlook:
    """What one snake makes of the field on one tick."""

    def __init__(self, arena: Arena, snake: ArenaSnake, skill: Skill, free: int) -> None:
        self.arena, self.snake, self.skill, self.free = arena, snake, skill, free
        rivals = [other for other in arena.snakes if other.alive and other is not snake]
        length = len(snake.body) + snake.growing
        longest = max((len(other.body) for other in rivals), default=length)
        self.hunting = arena.trails or length >= longest + skill.lead
        self.goals = [other.body[0] for other in rivals] if self.hunting else arena.food
        self.food = sum(1 << piece for piece in arena.food)
        self.wanted = min((len(CELLS) if arena.trails else length) + ELBOW_ROOM, 4 * skill.sight)
        reach = sum(1 << other.body[0] for other in rivals)
        self.contested = spread(reach)
        self.unclaimed: list[int] = []  # after each step, the cells that no rival can be on
        for _ in range(skill.sight):  # `spread`, written out here and below for speed
            reach = (reach | reach << 1 | reach >> 1 | reach << STRIDE | reach >> STRIDE) & free
            self.unclaimed.append(free ^ reach)
        self.reach = reach

    def worth(self, cell: int) -> float:
        start = 1 << cell
        ground, to_food = self._ground(start)
        room = ground.bit_count()
        value = -CONTESTED if self.skill.wary and self.contested & start else 0.0
        value -= EXPOSED * self._exposure(start)
        if room < self.wanted:
            value -= CRAMPED * (1 - room / self.wanted) + SHUT_IN * self._shut_in(start)
        theirs = (self.reach & ~ground).bit_count()
        if self.arena.trails:
            # With less in sight, counting its own ground would only draw it away from the walls.
            mine = room if self.skill.sight >= WHOLE_FIELD else 0
            value -= HUG * (spread(start) & self.free).bit_count()
            return value + self.skill.spite * TRAILS_SPITE * (mine - theirs)
        value -= self.skill.spite * theirs
        if self.hunting:
            value += KILL / (theirs + 1)
            return value - self._crow_flies(cell) * CHASE - (start & self.food > 0)
        return value - (self.skill.sight + self._crow_flies(cell) if to_food is None else to_food)

    def _ground(self, start: int) -> tuple[int, int | None]:
        """From this cell: the ground in sight, and the steps to the nearest food on it."""
        ground, food = start, self.food
        to_food = 0 if start & food else None
        for steps, unclaimed in enumerate(self.unclaimed[1:], 1):
            beside = ground << 1 | ground >> 1 | ground << STRIDE | ground >> STRIDE
            wider = beside & unclaimed | ground
            if wider == ground:
                break
            ground = wider
            if to_food is None and ground & food:
                to_food = steps
        return ground, to_food

    def _exposure(self, start: int) -> int:
        steps = 0
        while self.arena.safe_floor and not start & self.arena.safe_floor:
            start, steps = spread(start) & self.arena.floor, steps + 1
        return steps

    def _shut_in(self, start: int) -> float:
        """From 0, with room enough or a tail that will let it out, to nearly 1 in a dead end."""
        pocket, before = start, 0
        while pocket != before and pocket.bit_count() < self.wanted:
            pocket, before = spread(pocket) & self.free, pocket
        room = pocket.bit_count()
        if room >= self.wanted:
            return 0
        if not self.arena.trails:
            leaving = islice(reversed(self.snake.body), max(room - self.snake.growing, 0))
            if spread(pocket) & sum(1 << cell for cell in leaving):
                return 0
        return 1 - room / self.wanted / 2

    def _crow_flies(self, cell: int) -> int:
        row, column = divmod(cell, STRIDE)
        away = [abs(row - goal // STRIDE) + abs(column - goal % STRIDE) for goal in self.goals]
        return min(away, default=0)

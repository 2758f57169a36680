"""How DY-73 plays Snake: it scores each heading by the ground it wins and the food it nears.

A snake's ground is the cells that it can reach before any rival. A set of cells is the bits of an
integer, as in `dy73.games.snake.field`.
"""

import zlib
from itertools import islice
from typing import NamedTuple

from dy73.games.snake.arena import Arena, ArenaSnake
from dy73.games.snake.classic import Classic
from dy73.games.snake.field import CELLS, HEIGHT, OPPOSITE, STEPS, STRIDE, WIDTH, spread
from dy73.games.snake.rules import Snake
from dy73_server.games.server_game import Opponent, ServerGame


class Skill(NamedTuple):
    sight: int  # how many steps ahead it looks
    aggression: float  # the value of a cell taken from a rival, where a step towards food is 1
    lead: int  # once it is this much longer than every rival, it stops eating and hunts
    wary: bool  # whether it avoids cells that another head could enter too
    lapses: int  # the percentage of ticks on which it just goes straight on, if it can


WHOLE_FIELD = WIDTH + HEIGHT
LEVELS = {
    "normal": Skill(sight=12, aggression=0.03, lead=20, wary=True, lapses=8),
    "easy": Skill(sight=2, aggression=0.0, lead=len(CELLS), wary=False, lapses=25),
    "hard": Skill(sight=WHOLE_FIELD, aggression=0.06, lead=4, wary=True, lapses=0),
}
SPARE_ROOM = 8  # the ground that it wants beyond its own length, in cells

# Rewards and penalties, where a step towards food is 1.
SHUT_IN = 3000.0  # a dead end
EXPOSED = 400.0  # each step away from the floor that the closing walls will leave
CONTESTED = 500.0  # a cell that another head could enter too
CRAMPED = 300.0  # too little ground, which a rival could turn into a dead end
KILL = 100.0  # leaving the rivals no ground
CHASE = 0.5  # a step towards a rival, while hunting
HUG = 0.6  # in Trails, each blocked neighbouring cell, as hugging walls wastes no space
STEADY = 0.2  # going straight on
TRAILS_AGGRESSION = 5  # Trails has no food, so ground counts this many times as much


def choose(game: Snake, seat: int) -> str | None:
    """Return a new heading, or None to go straight on. Lockstep needs a heading on every tick."""
    board = game.board
    heading = straight_on = board.snakes[seat].heading
    if not (isinstance(board, Classic) or game.countdown or game.break_left or game.turns[seat]):
        heading = steer(board.arena, seat, LEVELS[game.options["level"]], game.tick)
    return heading if heading != straight_on or game.simultaneous else None


def steer(arena: Arena, seat: int, skill: Skill, tick: int) -> str:
    snake = arena.snakes[seat]
    head = snake.body[0]
    free = arena.free
    if not arena.trails and not snake.growing:
        free |= (1 << snake.body[-1]) & arena.floor  # its tail is about to move
    safe = [
        heading
        for heading, step in STEPS.items()
        if heading != OPPOSITE[snake.heading] and (free >> (head + step)) & 1
    ]
    # A checksum stands in for a random number, as DY-73 may not use the table's dice.
    luck = zlib.crc32(b"%d %d %d" % (arena.opponent_seed, tick, seat))
    if len(safe) < 2:
        return safe[0] if safe else snake.heading
    # Treat the cells that the walls are about to cover as walls, unless it must first escape them.
    sheltered = (arena.safe_floor >> head) & 1
    outlook = _Outlook(arena, snake, skill, free & arena.safe_floor if sheltered else free)
    # It has no lapses while hunting in Arena, or a rival could win just by waiting for a mistake.
    may_lapse = (arena.trails or not outlook.hunting) and arena.safe_floor == arena.floor
    if may_lapse and luck % 100 < skill.lapses and snake.heading in safe:
        return snake.heading

    def value_of(heading: str) -> float:
        jitter = ((luck >> (8 + 4 * safe.index(heading))) & 15) / 50  # 4 bits for each heading
        steady = STEADY if heading == snake.heading else 0
        return outlook.value_of(head + STEPS[heading]) + steady + jitter

    return max(safe, key=value_of)


class _Outlook:
    """One snake's analysis of the field on one tick."""

    def __init__(self, arena: Arena, snake: ArenaSnake, skill: Skill, free: int) -> None:
        self.arena, self.snake, self.skill, self.free = arena, snake, skill, free
        rivals = [other for other in arena.snakes if other.alive and other is not snake]
        length = len(snake.body) + snake.growing
        longest = max((len(other.body) for other in rivals), default=length)
        self.hunting = arena.trails or length >= longest + skill.lead
        self.goals = [other.body[0] for other in rivals] if self.hunting else arena.food
        self.food = sum(1 << piece for piece in arena.food)
        self.wanted = min((len(CELLS) if arena.trails else length) + SPARE_ROOM, 4 * skill.sight)
        reach = sum(1 << other.body[0] for other in rivals)
        self.contested = spread(reach)
        self.unclaimed: list[int] = []  # after each step, the cells that no rival can be on
        for _ in range(skill.sight):  # `spread` is inlined here and in `_ground`, for speed
            reach = (reach | reach << 1 | reach >> 1 | reach << STRIDE | reach >> STRIDE) & free
            self.unclaimed.append(free ^ reach)
        self.reach = reach

    def value_of(self, cell: int) -> float:
        start = 1 << cell
        ground, to_food = self._ground(start)
        room = ground.bit_count()
        value = -CONTESTED if self.skill.wary and self.contested & start else 0.0
        value -= EXPOSED * self._exposure(start)
        if room < self.wanted:
            value -= CRAMPED * (1 - room / self.wanted) + SHUT_IN * self._shut_in(start)
        theirs = (self.reach & ~ground).bit_count()
        if self.arena.trails:
            # With limited sight, counting its own ground would only draw it away from the walls.
            mine = room if self.skill.sight >= WHOLE_FIELD else 0
            value -= HUG * (spread(start) & self.free).bit_count()
            return value + self.skill.aggression * TRAILS_AGGRESSION * (mine - theirs)
        value -= self.skill.aggression * theirs
        if self.hunting:
            value += KILL / (theirs + 1)
            unwanted_food = 1 if start & self.food else 0
            return value - self._distance_to_goal(cell) * CHASE - unwanted_food
        if to_food is None:
            to_food = self.skill.sight + self._distance_to_goal(cell)
        return value - to_food

    def _ground(self, start: int) -> tuple[int, int | None]:
        """Return the ground in sight from this cell, and the steps to the nearest food on it."""
        ground, food = start, self.food
        to_food = 0 if start & food else None
        for steps, unclaimed in enumerate(self.unclaimed[1:], 1):
            beside = ground << 1 | ground >> 1 | ground << STRIDE | ground >> STRIDE
            wider = (beside & unclaimed) | ground
            if wider == ground:
                break
            ground = wider
            if to_food is None and ground & food:
                to_food = steps
        return ground, to_food

    def _exposure(self, start: int) -> int:
        """Return the steps from this cell to the floor that the closing walls will leave."""
        steps = 0
        while self.arena.safe_floor and not start & self.arena.safe_floor:
            start, steps = spread(start) & self.arena.floor, steps + 1
        return steps

    def _shut_in(self, start: int) -> float:
        """Rate a dead end from 0.5 to 1. Return 0 if there is room, or its tail will free a way."""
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

    def _distance_to_goal(self, cell: int) -> int:
        row, column = divmod(cell, STRIDE)
        away = [abs(row - goal // STRIDE) + abs(column - goal % STRIDE) for goal in self.goals]
        return min(away, default=0)


SNAKE = ServerGame(
    Snake.outline,
    Opponent(choose, thinks="each tick"),
    rule="Steer your snake, hit nothing, and be the last one alive.",
    pitches=("I propose something with walls: Snake.", "Snake? Stretch your fingers."),
)

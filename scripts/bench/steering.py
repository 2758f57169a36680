"""Steering that keeps the snakes of Ada and her rivals alive, using only the public state."""

from collections.abc import Container
from itertools import count
from typing import Any

from bench.stage import NAME, RIVALS, Stage
from bench.tape import TapedClient
from dy73_client.ui.games.snake.field import STEPS
from tests.terminal import DOWN, LEFT, RIGHT, UP

Point = tuple[int, int]
ARROWS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
ENOUGH_ROOM = 80
TICKS_BETWEEN_TURNS = 7  # in Trails, a snake turns to its more open side this often


def steer_a_tick(
    stage: Stage, client: TapedClient, whose: Container[str] = (NAME, *RIVALS)
) -> None:
    """Wait for the table's next step, and if the snakes have moved, turn those that should."""
    before = stage.view
    client.listen_until(lambda: stage.view.step != before.step or stage.view.over)
    view = stage.view
    if view.state["tick"] == before.state["tick"]:
        return
    for seat, (name, snake) in enumerate(zip(view.seats, view.state["snakes"], strict=True)):
        if snake["alive"] and name in whose:
            heading = best_heading(view.state, seat, view.options["mode"] == "trails")
            if heading != snake["heading"] and name != NAME:
                stage.people[name].steer(heading)
            elif heading != snake["heading"]:
                client.send(ARROWS[heading])


def best_heading(state: dict[str, Any], seat: int, trails: bool) -> str:
    """Choose a heading: by free room, then away from heads, then towards food, then straight."""
    left, top, width, height = state["field"]
    snakes = state["snakes"]
    free = {(left + x, top + y) for x in range(width) for y in range(height)}
    free -= {(x, y) for snake in snakes if snake["alive"] or trails for x, y in snake["body"]}
    heads = [s["body"][0] for other, s in enumerate(snakes) if other != seat and s["alive"]]

    middle = [left + width // 2, top + height // 2]
    goals = [middle] if state.get("closing") else state["food"]
    should_turn = trails and (state["tick"] + 2 * seat) % TICKS_BETWEEN_TURNS == 0

    def score(heading: str) -> tuple[int, int, int, int]:
        (x, y), (across, down) = snakes[seat]["body"][0], STEPS[heading]
        cell = x + across, y + down
        straight = heading == snakes[seat]["heading"]
        clear = next(n for n in count(1) if (x + n * across, y + n * down) not in free)
        return (
            _room(cell, free),
            min(_nearest(cell, heads), 3),
            -_nearest(cell, goals),
            (0 if straight else clear) if should_turn else straight * (width + height) + clear,
        )

    return max(STEPS, key=score)


def _nearest(cell: Point, others: list[list[int]]) -> int:
    return min((abs(x - cell[0]) + abs(y - cell[1]) for x, y in others), default=0)


def _room(cell: Point, free: set[Point]) -> int:
    reached = edge = {cell} & free
    while edge and len(reached) < ENOUGH_ROOM:
        beside = {(x + across, y + down) for x, y in edge for across, down in STEPS.values()}
        edge = (beside & free) - reached
        reached = reached | edge
    return min(len(reached), ENOUGH_ROOM)

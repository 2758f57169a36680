"""Sets up and steps through games of Snake."""

from collections import deque

from dy73.games.snake.field import HEIGHT, STEPS, WIDTH, cell_at
from dy73.notices import CLOCK, TICK
from tests.server.games.playing import begun


def tick(play, count=1):
    return [event for _ in range(count) for event in play.take(CLOCK, TICK)]


def press(play, *keys, seat=0):
    for key in keys:
        if play.game.check(seat, key):
            play.take(seat, key)


def snake(play, seat=0):
    return play.game.state()["snakes"][seat]


def moving(seats, mode="arena", **options):
    play = begun("snake", seats, mode=mode, **options)
    while play.game.countdown:
        tick(play)
    return play


def arranged(*bodies, food=(), mode="arena", **options):
    """A round with these snakes, head first. Each heads away from its neck."""
    play = moving(len(bodies), mode, **options)
    arena = play.game.board.arena
    for cell in list(arena.owners):
        arena.vacate(cell)
    for seat, (arena_snake, body) in enumerate(zip(arena.snakes, bodies, strict=True)):
        arena_snake.body = deque(cell_at(*point) for point in body)
        arena_snake.heading = next(
            k for k, v in STEPS.items() if arena_snake.body[1] + v == arena_snake.body[0]
        )
        for cell in arena_snake.body:
            arena.occupy(cell, seat)
    arena.food[:] = [cell_at(*point) for point in food]
    return play


def across(head, tail, y):
    step = 1 if tail > head else -1
    return [(x, y) for x in range(head, tail + step, step)]


def winding(length):
    """Tail first, row after row from the top left."""
    rows = (across(WIDTH - 1, 0, y) if y % 2 else across(0, WIDTH - 1, y) for y in range(HEIGHT))
    return [point for row in rows for point in row][:length]

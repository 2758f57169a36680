"""The rocket of someone who has won a leg, and the fireworks that go with it."""

import math

from dy73_client.ui.kit.art.crown import draw_crown
from dy73_client.ui.kit.art.podium import ROCKET_SIZE, draw_rocket
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import CHEESE, WHITE, Colour, Style

_GRAND_ROCKET = """
    ......XXX......
    .....XXXXx.....
    ....XwXXXXx....
    ....XwXXXXx....
    ...XwXmmmXXx...
    ...XwmkkbmXx...
    ...XXmkkkmXx...
    ...XXXmmmXXx...
    ...XXXXXXXXx...
    ...wwwwwwwwm...
    ..xXXXXXXXXxx..
    .xxXXXXxXXXxxx.
    xxxXXXXxXXXxxxx
    xxx.sssxsss.xxx
    xx...ssxss...xx
    x......x......x
"""
GRAND_ROCKET_SIZE = 15, 16  # in pixels
GRAND_ROWS, PLAIN_ROWS = 11, 6  # for each size of rocket, with its crown
GRAND_CROWN, PLAIN_CROWN = 11, 5  # pixels across
SPOKES = 8  # of a firework
LEAST_REACH = 5  # pixels. A smaller firework is only a blob
# Where each firework bursts, as shares of the sky, and when, as a share of the display.
_FIREWORKS = (
    (0.22, 0.35, 0.00), (0.80, 0.30, 0.07), (0.08, 0.45, 0.17), (0.92, 0.50, 0.25),
    (0.30, 0.28, 0.35), (0.70, 0.35, 0.43), (0.17, 0.28, 0.65), (0.82, 0.28, 0.70),
)  # fmt: skip
FIREWORK_LASTS = 0.5  # so the last two stay open


def draw_champion(sky: Canvas, colour: Colour, crown_fallen: float) -> None:
    """Draw the largest rocket that fits, at the foot of the canvas.

    Its crown is not there while `crown_fallen` is 0, and is on its nose at 1.
    """
    zoom = min(sky.width // GRAND_ROCKET_SIZE[0], sky.height // GRAND_ROWS)
    is_grand = zoom > (1 if sky.look.ascii_only else 0)  # a small sprite is a blur in ASCII
    sky.zoom = zoom = zoom if is_grand else 1
    x, ground = (sky.width - zoom) // 2 / zoom, 2 * sky.height / zoom
    across, tall = GRAND_ROCKET_SIZE if is_grand else ROCKET_SIZE
    if is_grand:
        sky.draw(x - across // 2, ground - tall, sprite(_GRAND_ROCKET, colour))
    else:
        draw_rocket(sky, x, ground, colour)
    if crown_fallen:
        head = ground - tall + (0 if sky.look.ascii_only else 1)
        draw_crown(sky, x, head * crown_fallen, GRAND_CROWN if is_grand else PLAIN_CROWN)


def draw_fireworks(sky: Canvas, colour: Colour, progress: float) -> None:
    reach = min(sky.width / 7, sky.height / 2)
    for index, (across, down, begins) in enumerate(_FIREWORKS):
        if reach >= LEAST_REACH and 0 < (age := (progress - begins) / FIREWORK_LASTS) < 1:
            x, y = round(across * sky.width), round(down * 2 * sky.height)
            _draw_firework(sky, x, y, reach, age, CHEESE if index % 2 else colour)


def _draw_firework(sky: Canvas, x: int, y: int, reach: float, age: float, colour: Colour) -> None:
    """Draw streaks that fly out from this pixel. Their tails catch up with their white tips."""
    tip, tail = round(reach * eased(age)), round(reach * age**2)
    for spoke in range(SPOKES):
        angle = math.tau * spoke / SPOKES
        for far in range(tail, tip + 1):
            across, down = x + round(far * math.cos(angle)), y + round(far * math.sin(angle))
            if sky.look.ascii_only:
                sky.put(across, down // 2, "*" if far == tip else ".", Style(colour))
            else:
                sky.dot(across, down, WHITE if far == tip else colour)

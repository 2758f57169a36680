"""Draws the cross-section of the mine: the surface, the shaft, the roof and the cave-in."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

from dy73.games.cheese_mine import OUTCOMES, TOTALS
from dy73_client.ui.games.cheese_mine import scenery
from dy73_client.ui.games.cheese_mine.layout import LETTER_ROWS, Plan
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Sprite, block
from dy73_client.ui.kit.theme import ALERT, FLAME, INK, LINE, PLAIN, WHITE, Style

SCROLL_PIXELS = 4  # how far the walls slide past for each haul
WORST_RISK = 24  # in 36ths: the props can bend no further
SPLIT_RISK = 15  # from here on, the props are splitting
WORST_BOW = 3  # pixels
PROP_ROOM = 4  # the columns beside a miner that a prop needs
EARTH_SIZE = 5
FLASHES = 5  # of the stone that is about to fall


def tremor(scene: Scene) -> int:
    """Return how many pixels aside the mine has been shaken."""
    strength = {Phase.CREAKING: 1.2 * scene.progress, Phase.FALLING: 2.4}.get(scene.phase, 0)
    return round(strength * math.sin(scene.progress * 47))


def draw_ground(canvas: Canvas, plan: Plan, scene: Scene) -> None:
    """Draw everything that is behind the miners, except the roof."""
    zoom, shake = plan.zoom, tremor(scene)
    sky, ground = canvas.split_y(plan.surface)
    draw_stars(sky)
    if plan.seam >= EARTH_SIZE * zoom and not canvas.look.monochrome:
        earth = planet(EARTH_SIZE * zoom, theme.SKY, theme.CHOSEN)
        sky.draw(canvas.width - earth.width - 1, zoom, earth)
    sky.draw(0, 2 * plan.surface - 1, block(canvas.width, 1, theme.MOON))
    pit_head = scenery.pit_head(plan.shaft)
    sky.draw(0, 2 * plan.surface - 1 - pit_head.height, pit_head)
    ground.split_y(plan.name_rows)[0].fill(theme.PANEL)
    if not canvas.look.monochrome:
        rock = ground.split_y(plan.name_rows)[1]
        rock.draw(shake - 2, 0, scenery.rock(canvas.width + 4, 2 * ground.height, zoom))
    scroll = round(scene.depth * SCROLL_PIXELS * zoom)
    beyond = len(TOTALS) * SCROLL_PIXELS * zoom
    chamber = canvas.part(0, plan.roof, canvas.width, plan.floor - plan.roof)
    chamber.draw(0, -scroll, scenery.back_wall(canvas.width, 2 * chamber.height + beyond, zoom))
    _draw_ladder(canvas.part(0, plan.surface, plan.shaft, plan.floor - plan.surface), scroll)
    cheese = scenery.seam(canvas.width, 2 * plan.chamber_rows, zoom, plan.seam)
    canvas.draw(0, 2 * plan.ceiling, cheese)


def _draw_ladder(shaft: Canvas, scroll: int) -> None:
    if shaft.look.monochrome:
        shaft.fill()
        shaft.lines(1, 0, [f"├{'─' * (shaft.width - 4)}┤"] * shaft.height, PLAIN)
    else:
        rungs = scenery.ladder(shaft.width, 2 * shaft.height + scenery.RUNG_SPACING)
        shaft.draw(0, -(scroll % scenery.RUNG_SPACING), rungs)


def draw_timbers(canvas: Canvas, plan: Plan, scene: Scene) -> None:
    """Draw the beam and the props, which bend further as the risk grows."""
    zoom, top = plan.zoom, 2 * plan.ceiling
    if plan.lane >= plan.build.width + PROP_ROOM * zoom:
        bow = round(min(scene.risk / WORST_RISK, 1) * WORST_BOW * zoom)
        prop = scenery.prop(2 * plan.chamber_rows, zoom, bow, scene.risk >= SPLIT_RISK)
        for seat in range(plan.seats + 1):
            if plan.shaft < (x := plan.edge(seat)) < plan.shaft + plan.chamber:
                canvas.draw(x - prop.width // 2 + tremor(scene), top, prop)
    canvas.draw(plan.shaft, top, block(plan.chamber + plan.seam // 2, 1, theme.TIMBER))


def draw_dust(canvas: Canvas, plan: Plan, scene: Scene, trickled: float) -> None:
    """Draw dust that falls from each cracked stone, until `trickled` reaches 1."""
    height = 2 * plan.chamber_rows
    grains = 1 + scene.risk * 4 * plan.zoom // OUTCOMES
    for total, columns in plan.stones().items():
        if total not in scene.totals:
            continue
        x = columns[total * 5 % len(columns)]
        for grain in range(grains):
            fallen = (3 * trickled + grain / grains + total / 7) % 1
            canvas.dot(x, 2 * plan.ceiling + int(fallen * height), theme.SHADOW)
        heap = block(2 * plan.zoom + 1, 1, theme.SHADOW)
        canvas.draw(x - plan.zoom, 2 * plan.floor - 1, heap)


def draw_roof(canvas: Canvas, plan: Plan, scene: Scene) -> None:
    """Draw a stone for each total. Those that have been rolled are cracked."""
    rock = canvas.part(0, plan.rock, canvas.width, plan.roof - plan.rock)
    for total, columns in plan.stones().items():
        cracked = total in scene.totals
        if cracked:
            length = (1 + scene.risk // 2) * plan.zoom
            crack = scenery.crack(total, length, FLAME)
            x = columns[len(columns) // 2] - crack.width // 2
            rock.draw(x, 2 * rock.height - length, crack)
        if not scene.caved_in:
            stone = canvas.part(columns.start, plan.roof, len(columns), plan.roof_rows)
            _draw_stone(stone, total, cracked, lit=_is_lit(scene, total))


def _is_lit(scene: Scene, total: int) -> bool:
    """Return whether the stone flashes, as the dice have just named it."""
    if total != sum(scene.faces):
        return False
    if scene.phase is Phase.CREAKING:
        return int(scene.progress * 2 * FLASHES) % 4 < 2
    return scene.through(Phase.SHARING) < 0.5


def _draw_stone(stone: Canvas, total: int, cracked: bool, lit: bool) -> None:
    """Draw one stone. A cracked one is marked with "!" as well as by its colour."""
    paper = WHITE if lit else FLAME if cracked else LINE
    ink = INK if cracked or lit else theme.TEXT
    wordings = (f"! {total} !", f"!{total}!", f"{total}!") if cracked else ()
    label = next((each for each in wordings if len(each) <= stone.width), str(total))
    row = (stone.height - 1) // 2
    if not stone.look.shaded or stone.look.monochrome:
        style = ALERT.inverse() if cracked else PLAIN.on(theme.SPACE)
        for y in range(stone.height):
            stone.put(0, y, (label if y == row else "").center(stone.width, " "), style)
        return
    stone.fill(paper)
    if stone.height > 1:
        shade = theme.RIND if cracked else theme.DUST
        stone.draw(0, 2 * stone.height - 1, block(stone.width, 1, shade))
    digits = lettering(str(total), ink)
    if stone.height >= LETTER_ROWS and digits.width <= stone.width:
        stone.draw((stone.width - digits.width) // 2, 0, digits)
    else:
        stone.put((stone.width - len(label) + 1) // 2, row, label, Style(ink, cracked, paper))


class Boulder(NamedTuple):
    x: int
    rise: int  # how many pixels above the floor its top comes to rest
    starts: float  # how far into the cave-in it starts to fall
    picture: Sprite


@lru_cache(8)
def _rockfall(width: int, tall: int) -> list[Boulder]:
    """Return enough boulders to bury miners who are this tall, up to the chin."""
    scatter = random.Random(width)
    greys = (theme.SHADOW, theme.SHADOW, theme.MOON, LINE, theme.METAL)
    boulders = []
    for layer in (1, 0):  # the lower layer is drawn in front
        for x in range(-2, width, tall * 2 // 3):
            size = scatter.randint(tall // 2, tall * 3 // 4)
            picture = scenery.boulder(size, scatter.choice(greys))
            starts = scatter.uniform(0, 0.3) + 0.3 * layer
            rise = size - 1 + layer * scatter.randint(tall // 4, tall // 2 + 1)
            boulders.append(Boulder(x + scatter.randint(-1, 1), rise, starts, picture))
    return boulders


def draw_rockfall(canvas: Canvas, plan: Plan, scene: Scene) -> None:
    """Draw the roof coming down, or the rubble that it has left."""
    progress = scene.through(Phase.FALLING)
    rows = plan.floor - plan.roof
    chamber = canvas.part(plan.shaft, plan.roof, canvas.width, rows)
    for boulder in _rockfall(chamber.width, plan.build.height):
        fallen = min(max(progress - boulder.starts, 0) / 0.35, 1) ** 2
        start = -boulder.picture.height // 2
        y = start + fallen * (2 * rows - boulder.rise - start)
        chamber.draw(boulder.x + tremor(scene), y, boulder.picture)

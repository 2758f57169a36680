"""Puts the whole picture of the mine together, and draws the menu's cover and the highlight."""

import math

from dy73.games.cheese_mine import DIVES, MineEvent
from dy73_client.ui.games.cheese_mine import figures, mine, scenery
from dy73_client.ui.games.cheese_mine.figures import LARGE, MEDIUM, SMALL, Build
from dy73_client.ui.games.cheese_mine.layout import Plan
from dy73_client.ui.games.cheese_mine.miners import Crew
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene
from dy73_client.ui.games.cheese_mine.scores import draw_lane_scores
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.theme import (
    ALERT,
    CHEESE,
    DIM,
    FLAME,
    GOLD,
    INK,
    PLAYERS,
    SPACE,
    WHITE,
    Colour,
)
from dy73_client.ui.table.seats import Seats

FLASH_SHARE = 0.15  # of the cave-in
BANNER_SHARE = 0.65  # of the descent, before the miners reach the chamber
LARGE_COVER, MEDIUM_COVER_ROWS = (64, 20), 12
COVER_CREW = (theme.ROBOT, PLAYERS[0], PLAYERS[1], PLAYERS[3])


def draw_mine(canvas: Canvas, scene: Scene, seats: Seats, trickled: float) -> None:
    """Draw the mine and everyone in it. Dust falls until `trickled` reaches 1."""
    plan = Plan(canvas, len(scene.banked), scene.depth)
    crew = Crew(canvas, plan, scene, seats)
    mine.draw_ground(canvas, plan, scene)
    crew.draw_lights()
    if not scene.caved_in:
        mine.draw_timbers(canvas, plan, scene)
        mine.draw_dust(canvas, plan, scene, trickled)
    mine.draw_roof(canvas, plan, scene)
    draw_lane_scores(canvas, plan, scene, seats)
    crew.draw()
    if scene.caved_in:
        mine.draw_rockfall(canvas, plan, scene)
        crew.draw_buried()
    crew.draw_signs()
    if scene.phase is Phase.FALLING:
        flash = WHITE if scene.progress < FLASH_SHARE else FLAME
        _draw_banner(canvas.split_y(plan.surface)[0], "Cave in!", INK, flash)
    elif scene.phase is Phase.DESCENDING and scene.progress < BANNER_SHARE:
        chamber = canvas.part(plan.shaft, plan.ceiling, canvas.width, plan.chamber_rows)
        title = "Last dive" if scene.dive == DIVES else f"Dive {scene.dive}"
        _draw_banner(chamber, title, CHEESE, SPACE)


def _draw_banner(canvas: Canvas, text: str, ink: Colour, paper: Colour) -> None:
    if canvas.look.monochrome:
        ink, paper = WHITE, SPACE
    canvas.fill(paper)
    draw_lettering(canvas, text, ink)


def draw_cover(canvas: Canvas, progress: float) -> None:
    """Draw miners at the seam under a cracking roof, and one who is safe with a great cheese."""
    large = canvas.height >= LARGE_COVER[1] and canvas.width >= LARGE_COVER[0]
    build = LARGE if large else MEDIUM if canvas.height >= MEDIUM_COVER_ROWS else SMALL
    zoom, shaft = (2, LARGE.width) if large else (1, 7)
    width, height, tall = canvas.width, 2 * canvas.height, build.height
    floor = height - max(height // 10, 2)
    ceiling = floor - tall - 2 * zoom
    surface = min(ceiling - 2, max(tall + 1, height // 3))
    draw_stars(canvas)
    if not canvas.look.monochrome:
        canvas.draw(0, surface, scenery.rock(width, height - surface, zoom))
    canvas.draw(0, surface, block(width, 1, theme.MOON))
    canvas.draw(0, ceiling, scenery.back_wall(width, floor - ceiling, zoom))
    canvas.draw(0, surface, scenery.ladder(shaft, floor - surface))
    canvas.draw(0, ceiling, scenery.seam(width, floor - ceiling, zoom, 7 * zoom))
    canvas.draw(shaft, ceiling, block(width - shaft - 4 * zoom, 1, scenery.TIMBER))
    room = width - shaft - 5 * zoom
    crew = COVER_CREW[: max(room // (build.width + 7 * zoom), 1)]
    for place, colour in enumerate(crew):
        edge = shaft + place * room // len(crew)
        length = max(round((ceiling - surface - 1) * eased(progress)), 1)
        canvas.draw(edge + 2 * zoom, ceiling - length, scenery.crack(place, length, FLAME))
        if place:
            prop = scenery.prop(floor - ceiling, zoom, round(2 * zoom * progress), split=False)
            canvas.draw(edge - zoom, ceiling, prop)
        x, pick = edge + 3 * zoom, figures.pick(build, (int(progress * 6) + place) % 2 == 1)
        canvas.draw(x + build.width, floor - tall + build.lamp, scenery.lamplight(tall - 1))
        canvas.draw(x + build.width, floor - zoom - pick.height, pick)
        canvas.draw(x, floor - tall, figures.miner(colour, build, robot=colour == theme.ROBOT))
    if surface >= tall:
        _draw_surface(canvas, surface, shaft, build, progress)


def _draw_surface(canvas: Canvas, surface: int, shaft: int, build: Build, progress: float) -> None:
    pit_head, cheese = scenery.pit_head(shaft), scenery.wedge(surface * 3 // 2, surface - 1)
    canvas.draw(0, surface - pit_head.height, pit_head)
    x = canvas.width - cheese.width - canvas.width // 8
    canvas.draw(x, surface - cheese.height, cheese)
    figure = figures.miner(PLAYERS[2], build, "cheer" if progress == 1 else "stride")
    canvas.draw((x - build.width - 2) * eased(progress), surface - build.height, figure)


def takings(events: list[MineEvent], seat: int) -> dict[int, int]:
    """Return what the seat banked in each dive. What it lost in a cave-in is negative."""
    dive, carried, results = 0, 0, {}
    for event in events:
        if event["kind"] == "haul":
            carried = event["share"] + (carried if event["dive"] == dive else 0)
            dive = event["dive"]
        elif seat in event["seats"]:
            results[dive] = carried if event["kind"] == "climbed" else -carried
    return results


def draw_dives(canvas: Canvas, events: list[MineEvent], seats: Seats, seat: int) -> None:
    """Draw each of the seat's dives, as a wedge of its size or as a head in the rubble."""
    results = takings(events, seat)
    zoom = 2 if canvas.width >= 75 and canvas.height >= 16 else 1
    canvas = canvas.middle(min(canvas.width, 55 * zoom), min(canvas.height, 6 * zoom + 4))
    name = (seats.name(seat), seats.style(seat))
    canvas.centre_spans(canvas.height - 1, [name, (", dive by dive", DIM)])
    columns, best = canvas.width // DIVES, max([*results.values(), 1])
    for dive, cheese in results.items():
        picture, caption = canvas.part((dive - 1) * columns, 0, columns, canvas.height - 2).split_y(
            -1
        )
        bottom = 2 * picture.height
        if cheese >= 0:
            size = math.sqrt(cheese / best)
            height = max(round(size * min(bottom - 1, columns + 2)), 2)
            wedge = scenery.wedge(min(height * 3 // 2, columns - 1), height)
            picture.draw((columns - wedge.width) // 2, bottom - height, wedge)
            caption.centre(0, f"+{cheese}", GOLD)
        else:
            build = LARGE if zoom > 1 else SMALL
            head = figures.head(seats.colour(seat), build, seats.is_computer(seat))
            picture.draw((columns - head.width) // 2, bottom - 2 * zoom - head.height, head)
            for x, grey in ((-4, theme.SHADOW), (-1, theme.MOON)):
                rubble = scenery.boulder(3 * zoom, grey)
                picture.draw(columns // 2 + x * zoom, bottom - rubble.height, rubble)
            caption.centre(0, "buried", ALERT)

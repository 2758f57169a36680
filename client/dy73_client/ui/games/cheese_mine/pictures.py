"""Puts the whole picture of the mine together, from the back to the front."""

from dy73.games.cheese_mine import DIVES
from dy73_client.ui.games.cheese_mine import mine
from dy73_client.ui.games.cheese_mine.layout import Plan
from dy73_client.ui.games.cheese_mine.miners import Crew
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene
from dy73_client.ui.games.cheese_mine.scores import draw_lane_scores
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import (
    CHEESE,
    FLAME,
    INK,
    SPACE,
    WHITE,
    Colour,
)
from dy73_client.ui.table.seats import Seats

FLASH_SHARE = 0.15  # of the cave-in
BANNER_SHARE = 0.65  # of the descent, before the miners reach the chamber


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
    draw_lettering(canvas.inset(0, canvas.height // 6), text, ink)

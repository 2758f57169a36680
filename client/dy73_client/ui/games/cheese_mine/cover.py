"""Draws the picture of Cheese Mine for the menu."""

from dy73_client.ui.games.cheese_mine import figures, scenery
from dy73_client.ui.games.cheese_mine.figures import LARGE, MEDIUM, SMALL, Build, Miner
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.theme import (
    FLAME,
    PLAYERS,
)

LARGE_COVER, MEDIUM_COVER_ROWS = (64, 20), 12
COVER_CREW = (theme.ROBOT, PLAYERS[0], PLAYERS[1], PLAYERS[3])


def draw_cover(canvas: Canvas, progress: float) -> None:
    """Draw miners at the seam under a cracking roof, and one who is safe with a great cheese."""
    large = canvas.height >= LARGE_COVER[1] and canvas.width >= LARGE_COVER[0]
    medium = canvas.height >= MEDIUM_COVER_ROWS and not canvas.look.ascii_only
    build = LARGE if large else MEDIUM if medium else SMALL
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
    canvas.draw(shaft, ceiling, block(width - shaft - 4 * zoom, 1, theme.TIMBER))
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
        Miner(colour, build, colour == theme.ROBOT).draw(canvas, x, floor - tall, "stand")
    if surface >= tall:
        _draw_surface(canvas, surface, shaft, build, progress)


def _draw_surface(canvas: Canvas, surface: int, shaft: int, build: Build, progress: float) -> None:
    pit_head, cheese = scenery.pit_head(shaft), scenery.wedge(surface * 3 // 2, surface - 1)
    canvas.draw(0, surface - pit_head.height, pit_head)
    x = canvas.width - cheese.width - canvas.width // 8
    canvas.draw(x, surface - cheese.height, cheese)
    x, y = round((x - build.width - 2) * eased(progress)), surface - build.height
    Miner(PLAYERS[2], build).draw(canvas, x, y, "cheer" if progress == 1 else "stride")

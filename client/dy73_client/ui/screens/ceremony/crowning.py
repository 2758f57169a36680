"""The leg's winner on the podium, with the crown coming down and fireworks."""

import math
from functools import lru_cache

from dy73.party import PartyListing, PodiumStep
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.champion import GRAND_ROWS, PLAIN_ROWS, draw_champion, draw_fireworks
from dy73_client.ui.kit.art.lettering import can_letter, draw_lettering, lettering
from dy73_client.ui.kit.art.podium import MEDALS, draw_rocket
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite_from_function
from dy73_client.ui.kit.text import counted, ordinal, shorten
from dy73_client.ui.kit.theme import CHEESE, GOLD, METAL, Style
from dy73_client.ui.session import members

PEDESTAL_ROWS, LETTERING_ROWS = 3, 3
CROWN_FALLS, CROWN_LANDS = 0.08, 0.4  # as parts of the act
RAYS = 10
ZOOM_SIZE = 50, LETTERING_ROWS + GRAND_ROWS + PEDESTAL_ROWS  # columns and rows for each zoom


def winner_of(party: PartyListing) -> PodiumStep | None:
    """Return None if first place is shared, as it can be in a leg that version 1.0.0 stored."""
    first = [step for step in party["podium"] or [] if step["place"] == 1]
    return first[0] if len(first) == 1 else None


def draw_crowning(canvas: Canvas, party: PartyListing, progress: float) -> None:
    """Draw the first three on their pedestals, under a headline."""
    zoom = max(min(canvas.width // ZOOM_SIZE[0], canvas.height // ZOOM_SIZE[1]), 1)
    rocket_rows = GRAND_ROWS * zoom if canvas.height > GRAND_ROWS + PEDESTAL_ROWS else PLAIN_ROWS
    spare = canvas.height - rocket_rows - PEDESTAL_ROWS * zoom
    headline_rows = LETTERING_ROWS * zoom if spare >= LETTERING_ROWS * zoom else 1
    spare = max(spare - headline_rows, 0)
    pedestal_rows = PEDESTAL_ROWS * zoom + spare // 2
    headline, stage = canvas.split_y(headline_rows + spare // 3)
    sky = stage.split_y(-pedestal_rows)[0]
    first = (party["podium"] or [])[0]
    colour, is_crowned = members.colour_of(first["colour"]), progress >= CROWN_LANDS

    draw_stars(sky)
    if is_crowned:
        if canvas.look.shaded:
            behind_winner = 2 * (canvas.height - pedestal_rows) - rocket_rows
            canvas.draw(0, 0, _rays(canvas.width, 2 * canvas.height, behind_winner))
        draw_fireworks(sky, colour, (progress - CROWN_LANDS) / (1 - CROWN_LANDS))
        _draw_headline(headline, party)
    columns = min(stage.width * 2 // 5, 25 * zoom)
    left, rest = stage.split_x((stage.width - columns) // 2)
    middle, right = rest.split_x(columns)
    side_columns = min(left.width, 18 * zoom)
    sides = left.split_x(-side_columns)[1], right.split_x(side_columns)[0]
    for step, side in zip((party["podium"] or [])[1:], sides, strict=False):
        _draw_runner_up(side, step, pedestal_rows, zoom)
    above, pedestal = middle.split_y(-pedestal_rows)
    draw_champion(
        above, colour, eased(progress, CROWN_FALLS, CROWN_LANDS) if winner_of(party) else 0
    )
    _draw_pedestal(pedestal, first, "", _count_of_crowns(party) if is_crowned else "")


def _draw_runner_up(column: Canvas, step: PodiumStep, winners_rows: int, zoom: int) -> None:
    """Draw a rocket on a pedestal that is lower than the winner's."""
    rows = max(winners_rows * (4 - min(step["place"], 3)) // 3, 2)
    sky, pedestal = column.split_y(-rows)
    sky.zoom = zoom
    x, ground = (sky.width // zoom - 1) // 2, 2 * sky.height / zoom
    draw_rocket(sky, x, ground, members.colour_of(step["colour"]))
    _draw_pedestal(pedestal, step, f"{ordinal(step['place'])} ")


def _draw_headline(area: Canvas, party: PartyListing) -> None:
    """Say who won, in large letters if the font has them and they fit."""
    winner = winner_of(party)
    if winner is None:
        words = "A draw!"
    elif party["mine"] == [winner["name"]]:
        words = "You win!"
    else:
        words = f"{winner['name']} wins!"
    fits = can_letter(words) and lettering(words, CHEESE).width <= area.width
    if fits and area.height >= LETTERING_ROWS:
        draw_lettering(area, words, CHEESE)
    else:
        area.centre(area.height // 2, f"★ {words[:-1]}{' the leg' if winner else ''}! ★", GOLD)


def _count_of_crowns(party: PartyListing) -> str:
    """Return "" if the winner has left, as only members' crowns are listed."""
    crowns = [each["crowns"] for each in party["members"] if each["name"] == party["crowned"]]
    if not any(crowns):
        return ""
    return "first crown" if crowns[0] == 1 else counted(crowns[0], "crown")


def _draw_pedestal(pedestal: Canvas, step: PodiumStep, place: str, *notes: str) -> None:
    """Draw a block in the colour of the medal, with the name, the points and any notes on it."""
    medal = MEDALS.get(step["place"], METAL)
    pedestal.fill(medal)
    lines = [counted(step["points"], "point"), *notes]
    words = pedestal.middle(pedestal.width, 1 + len(lines))
    name = shorten(step["name"], words.width - len(place) - 1)
    words.centre(0, place + name, Style(medal, bold=True).inverse())
    for y, line in enumerate(lines, 1):
        words.centre(y, line, Style(medal).inverse())


@lru_cache(4)
def _rays(across: int, down: int, middle_y: int) -> Sprite:
    """Make beams of light that spread from behind the winner."""

    def pixel(x: int, y: int) -> Pixel:
        turn = math.atan2(x - (across - 1) / 2, middle_y - y) / math.tau
        return theme.STONE if (turn * RAYS + 0.25) % 1 < 0.5 else None

    return sprite_from_function(across, down, pixel)

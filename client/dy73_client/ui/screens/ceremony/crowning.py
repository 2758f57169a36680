"""The leg's winner on the podium, with the crown coming down and fireworks."""

import math
from functools import lru_cache

from dy73.party import PartyListing, PodiumStep
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.crown import draw_crown
from dy73_client.ui.kit.art.lettering import draw_lettering, lettering
from dy73_client.ui.kit.art.podium import MEDALS, ROCKET_SIZE, draw_rocket
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, sprite, sprite_from_function
from dy73_client.ui.kit.text import counted, ordinal, shorten
from dy73_client.ui.kit.theme import CHEESE, GOLD, METAL, Colour, Style
from dy73_client.ui.session import members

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
PEDESTAL_ROWS, LETTERING_ROWS = 3, 3
CROWN_FALLS, CROWN_LANDS = 0.08, 0.4  # as parts of the act
RAYS = 10
SPOKES = 8  # of a firework
# Where each firework bursts, as shares of the sky, and when, as a part of the act.
_FIREWORKS = (
    (0.22, 0.35, 0.40), (0.80, 0.30, 0.44), (0.08, 0.45, 0.50), (0.92, 0.50, 0.55),
    (0.30, 0.28, 0.61), (0.70, 0.35, 0.66), (0.17, 0.28, 0.79), (0.82, 0.28, 0.82),
)  # fmt: skip
FIREWORK_LASTS = 0.3  # so the last two stay open


def winner_of(party: PartyListing) -> PodiumStep | None:
    """Return None if first place is shared, as it can be in a leg that version 1.0.0 stored."""
    first = [step for step in party["podium"] or [] if step["place"] == 1]
    return first[0] if len(first) == 1 else None


def draw_crowning(canvas: Canvas, party: PartyListing, progress: float) -> None:
    """Draw the first three on their pedestals, under a headline."""
    first, *others = (party["podium"] or [])[:3]
    zoom = max(
        min(canvas.height // (LETTERING_ROWS + GRAND_ROWS + PEDESTAL_ROWS), canvas.width // 50), 1
    )
    is_grand = canvas.height > GRAND_ROWS + PEDESTAL_ROWS and not (
        canvas.look.ascii_only and zoom == 1
    )
    rocket_rows = GRAND_ROWS * zoom if is_grand else PLAIN_ROWS
    spare = canvas.height - rocket_rows - PEDESTAL_ROWS * zoom
    headline_rows = LETTERING_ROWS * zoom if spare >= LETTERING_ROWS * zoom else 1
    spare = max(spare - headline_rows, 0)
    pedestal_rows = PEDESTAL_ROWS * zoom + spare // 2
    sky = canvas.split_y(-pedestal_rows)[0]

    draw_stars(sky)
    if progress >= CROWN_LANDS and canvas.look.shaded:
        canvas.draw(0, 0, _rays(canvas.width, 2 * canvas.height, 2 * sky.height - rocket_rows))
    headline, sky = sky.split_y(headline_rows + spare // 3)
    _draw_fireworks(sky, members.colour_of(first["colour"]), progress)
    if progress >= CROWN_LANDS:
        _draw_headline(headline, party)
    middle_columns = min(canvas.width * 2 // 5 + 1, 25 * zoom)
    side_columns = min((canvas.width - middle_columns) // 2 - 1, 18 * zoom)
    left = (canvas.width - middle_columns) // 2
    for step, x in zip(others, (left - side_columns, left + middle_columns), strict=False):
        rows = max(pedestal_rows * (4 - min(step["place"], 3)) // 3, 2)
        above, pedestal = canvas.part(x, 0, side_columns, canvas.height).split_y(-rows)
        above.zoom = zoom
        middle = (side_columns // zoom - 1) // 2
        draw_rocket(above, middle, 2 * above.height / zoom, members.colour_of(step["colour"]))
        _draw_pedestal(pedestal, step, [f"{ordinal(step['place'])}, with {step['points']}"])
    above, pedestal = canvas.part(left, 0, middle_columns, canvas.height).split_y(-pedestal_rows)
    above.zoom = zoom
    fallen = eased(progress, CROWN_FALLS, CROWN_LANDS) if winner_of(party) else 0
    _draw_winner(above, members.colour_of(first["colour"]), is_grand, fallen)
    crowns = _count_of_crowns(party) if progress >= CROWN_LANDS else ""
    _draw_pedestal(pedestal, first, [counted(first["points"], "point"), crowns])


def _draw_headline(area: Canvas, party: PartyListing) -> None:
    """Say who won, in large letters if the font has them and they fit."""
    winner = winner_of(party)
    if winner is None:
        words = "A draw!"
    elif party["mine"] == [winner["name"]]:
        words = "You win!"
    else:
        words = f"{winner['name']} wins!"
    in_font = words.isascii() and words[:-1].replace(" ", "").replace("-", "").isalnum()
    if area.height >= LETTERING_ROWS and in_font and lettering(words, CHEESE).width <= area.width:
        draw_lettering(area, words, CHEESE)
    else:
        area.centre(area.height // 2, f"★ {words[:-1]}{' the leg' if winner else ''}! ★", GOLD)


def _count_of_crowns(party: PartyListing) -> str:
    """Return "" if the winner has left, as only members' crowns are listed."""
    crowns = [each["crowns"] for each in party["members"] if each["name"] == party["crowned"]]
    if not any(crowns):
        return ""
    return "first crown" if crowns[0] == 1 else counted(crowns[0], "crown")


def _draw_winner(sky: Canvas, colour: Colour, is_grand: bool, crown_fallen: float) -> None:
    x, ground = (sky.width // sky.zoom - 1) // 2, 2 * sky.height / sky.zoom
    across, tall = GRAND_ROCKET_SIZE if is_grand else ROCKET_SIZE
    if is_grand:
        sky.draw(x - across // 2, ground - tall, sprite(_GRAND_ROCKET, colour))
    else:
        draw_rocket(sky, x, ground, colour)
    if crown_fallen:
        head = ground - tall + 1
        draw_crown(sky, x, head * crown_fallen, GRAND_CROWN if is_grand else PLAIN_CROWN)


def _draw_pedestal(pedestal: Canvas, step: PodiumStep, notes: list[str]) -> None:
    """Draw a block in the colour of the medal, with the name and the notes on it."""
    medal = MEDALS.get(step["place"], METAL)
    pedestal.fill(medal)
    words = pedestal.middle(pedestal.width, 1 + len(notes))
    if not pedestal.look.colours:
        pedestal.draw(0, 0, block(pedestal.width, 2 * pedestal.height, medal))
        words.inset(1).fill(medal)
    words.centre(0, shorten(step["name"], words.width - 2), Style(medal, bold=True).inverse())
    for y, note in enumerate(notes, 1):
        words.centre(y, note, Style(medal).inverse())


@lru_cache(4)
def _rays(across: int, down: int, middle_y: int) -> Sprite:
    """Make beams of light that spread from behind the winner."""

    def pixel(x: int, y: int) -> Pixel:
        turn = math.atan2(x - (across - 1) / 2, middle_y - y) / math.tau
        return theme.STONE if (turn * RAYS + 0.25) % 1 < 0.5 else None

    return sprite_from_function(across, down, pixel)


def _draw_fireworks(sky: Canvas, colour: Colour, progress: float) -> None:
    reach = min(sky.width / 7, sky.height / 2)
    for index, (across, down, begins) in enumerate(_FIREWORKS):
        if 0 < (age := (progress - begins) / FIREWORK_LASTS) < 1:
            x, y = round(across * sky.width), round(down * 2 * sky.height)
            _draw_firework(sky, x, y, reach, age, CHEESE if index % 2 else colour)


def _draw_firework(sky: Canvas, x: int, y: int, reach: float, age: float, colour: Colour) -> None:
    """Draw streaks that fly out from this pixel. Their tails catch up with their white tips."""
    tip, tail = round(reach * eased(age)), round(reach * age**2)
    for spoke in range(SPOKES):
        angle = math.tau * spoke / SPOKES
        across, down = math.cos(angle), math.sin(angle)
        for far in range(tail, tip + 1):
            spark = theme.WHITE if far == tip else colour
            sky.dot(x + round(far * across), y + round(far * down), spark)

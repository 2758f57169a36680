"""The ceremony's first act. All the rockets climb together, and each stops at its pilot's score."""

from dy73.party import PartyListing, PodiumStep
from dy73_client.ui.kit.art.podium import ROCKET_SIZE, draw_flame, draw_rocket, draw_small_rocket
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.text import counted, ordinal, shorten, width
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, GROUND, METAL, MOON, SHADES, Colour
from dy73_client.ui.screens.ceremony.running_order import Moment
from dy73_client.ui.session import members

CLIMBING = 0.55  # the part of each score's time in which the rockets are on their way to it
LABEL_ROWS = 2  # under a rocket, for a name and a place
WIDEST_LANE = 30
NAMED_LANE = 4  # columns. A narrower lane has no labels
ROCKET_LANE = ROCKET_SIZE[0] + 1
ZOOM_ROWS = 14  # a lane needs this many for each doubling of its rocket


def draw_places(canvas: Canvas, party: PartyListing, moment: Moment) -> None:
    podium = party["podium"] or []
    scores = sorted({step["points"] for step in podium})
    climbed = 0.0  # how many of the scores the leaders have reached
    if moment.act == "place":
        climbed = moment.number + eased(moment.progress, 0, CLIMBING)
    draw_stars(canvas)
    caption, field = canvas.split_y(2)
    caption.centre(1, _caption(party, scores[: int(climbed)], caption.width - 2), GOLD)
    field.split_y(-LABEL_ROWS)[1].fill(GROUND)
    field.draw(0, 2 * (field.height - LABEL_ROWS) - 1, block(field.width, 1, MOON))
    columns = min(field.width // len(podium), WIDEST_LANE)
    field = field.middle(columns * len(podium), field.height)
    # In the order of their colours, which gives nothing away.
    lanes = sorted(podium, key=lambda step: (step["colour"] is None, step["colour"]))
    for index, step in enumerate(lanes):
        sky, label = field.part(index * columns, 0, columns, field.height).split_y(-LABEL_ROWS)
        goal = scores.index(step["points"]) + 1
        reached, stopped = min(climbed, goal), climbed >= goal
        points = _points_at(scores, reached)
        _draw_lane(sky, members.colour_of(step["colour"]), reached / len(scores), points, stopped)
        _draw_label(label, party, step, stopped)


def _points_at(scores: list[int], climbed: float) -> int:
    """Return the count that a rocket shows on its way from one score to the next."""
    passed = int(climbed)
    below, above = [0, *scores][passed], scores[min(passed, len(scores) - 1)]
    return int(below + (above - below) * (climbed - passed))


def _caption(party: PartyListing, scores_reached: list[int], columns: int) -> str:
    """Name those who stopped last."""
    if not scores_reached:
        return "Who goes furthest?"
    points = counted(scores_reached[-1], "point")
    stopped = [step for step in party["podium"] or [] if step["points"] == scores_reached[-1]]
    if any(_must_roll(party, step) for step in stopped):
        return f"Level at the top, with {points}!"
    place = stopped[0]["place"]
    names = [step["name"] for step in stopped if step["place"] == place]
    if len(party["mine"]) == 1 and party["mine"][0] in names:
        names = ["you", *(name for name in names if name not in party["mine"])]
    sentence = f"{ordinal(place)}: {{}}, with {points}"
    return sentence.format(members.names_within(names, columns - width(sentence.format(""))))


def _must_roll(party: PartyListing, step: PodiumStep) -> bool:
    return any(roll["name"] == step["name"] for rolls in party["decider"] for roll in rolls)


def _draw_lane(sky: Canvas, colour: Colour, height: float, points: int, stopped: bool) -> None:
    """Draw a rocket at `height`, from 0 to 1. It rides on a flame, or has stopped on a pillar."""
    sky.zoom = zoom = max(min(sky.width // ROCKET_LANE, sky.height // ZOOM_ROWS), 1)
    across, floor = sky.width // zoom, (2 * sky.height - 1) / zoom
    is_large = across >= ROCKET_LANE
    tall = ROCKET_SIZE[1] if is_large else 5
    x, lift = (across - 1) // 2, round(height * (floor - tall - 3))
    ground = floor - lift
    if stopped:
        half = max(min((across - 1) // 2, 4), 0)
        sky.draw(x - half, ground, block(2 * half + 1, lift, MOON))
        sky.draw(x - half, ground, block(2 * half + 1, 1, METAL))
    elif lift:
        for y in range(lift % 2, lift, 2):
            sky.dot(x, ground + y, SHADES[colour])
        draw_flame(sky, x, ground - 1, lift, is_large)
    if is_large:
        draw_rocket(sky, x, ground, colour)
    else:
        draw_small_rocket(sky, x, ground, colour, across)
    if sky.width > len(str(points)):
        middle = x * zoom + zoom // 2
        row = max(int((ground - tall) * zoom) // 2 - 1, 0)
        sky.put(max(middle - len(str(points)) // 2, 0), row, str(points), BOLD)


def _draw_label(label: Canvas, party: PartyListing, step: PodiumStep, stopped: bool) -> None:
    is_mine = step["name"] in party["mine"][:1]
    if label.width < NAMED_LANE:
        label.put((label.width - 1) // 2, 0, "▲" if is_mine else "", GOLD)
        return
    label.centre(0, shorten(step["name"], label.width - 1), members.style_of(step["colour"]))
    if stopped:
        label.centre(1, "?" if _must_roll(party, step) else ordinal(step["place"]), BOLD)
    elif is_mine:
        label.centre(1, "you", DIM)

"""Draws everyone's name, what they have banked and what they carry."""

from math import ceil

from dy73_client.ui.games.cheese_mine.layout import Plan
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width
from dy73_client.ui.kit.theme import BOLD, GOLD, PANEL, Span
from dy73_client.ui.table.seats import Seats

NOTED_NAME = 12  # the fewest columns for a name with a note such as "(you)"


def draw_lane_scores(canvas: Canvas, plan: Plan, scene: Scene, seats: Seats) -> None:
    """Draw the names and banks under the surface, and what is carried on the chamber's floor."""
    for seat in range(plan.seats if plan.name_rows else 0):
        lane, bank = plan.cell(canvas, seat, plan.surface, plan.name_rows), _bank(scene, seat)
        if plan.name_rows == 1:
            name = _name(scene, seats, seat, lane.width - line_width([bank]) - 2)
            lane.centre_spans(0, [*name, (" ", BOLD), bank])
        else:
            lane.centre_spans(0, _name(scene, seats, seat, lane.width - 1))
            lane.centre_spans(1, [bank])
    if scene.caved_in or not scene.load:
        return
    if not plan.name_rows:
        who = "Each miner" if len(scene.inside) > 1 else "The last miner"
        canvas.centre(plan.floor, f" {who} carries {scene.load} ", GOLD.inverse())
        return
    for seat in scene.diggers if scene.phase is Phase.CLIMBING else scene.inside:
        lane, load = plan.cell(canvas, seat, plan.floor), scene.carried[seat]
        wordings = (f" carrying {load} ", f" has {load} ", f" +{load} ", f"+{load}")
        text = next((each for each in wordings if len(each) < lane.width), wordings[-1])
        lane.centre(0, text, GOLD.inverse())


def draw_roster(canvas: Canvas, scene: Scene, seats: Seats) -> None:
    """List everyone in columns, for when the lanes are too narrow for names."""
    canvas.fill(PANEL)
    count = len(scene.banked)
    gap = 2 if 2 * canvas.height >= count else 1
    columns = (canvas.width + gap) // ceil(count / canvas.height)
    for seat in range(count):
        across, down = divmod(seat, canvas.height)
        line = canvas.part(across * columns, down, columns - gap, 1)
        load = scene.at_stake(seat)
        score = [_bank(scene, seat), (f"+{load}" if load else "", GOLD)]
        x = line.width - line_width(score)
        line.spans(0, 0, _name(scene, seats, seat, x - 1))
        line.spans(x, 0, score)


def _bank(scene: Scene, seat: int) -> Span:
    """Return what the seat has banked. It is highlighted just after it has grown."""
    star, style = ("★", GOLD) if scene.leads(seat) else ("", BOLD)
    grown = seat in scene.climbers and seat not in scene.inside
    return f"{star}{scene.banked[seat]}", style.inverse() if grown else style


def _name(scene: Scene, seats: Seats, seat: int, limit: int) -> list[Span]:
    """Return the seat's name. If there is no room for "(you)", it is highlighted instead."""
    if limit >= NOTED_NAME:
        return seats.label(seat, limit)
    style = seats.style(seat)
    return [(seats.name(seat, limit), style.inverse() if seat == scene.you else style)]

"""Draws the miners, the cheese that they carry and have banked, and the signs over their heads."""

import math
from typing import NamedTuple

from dy73_client.ui.games.cheese_mine import figures, scenery
from dy73_client.ui.games.cheese_mine.figures import Miner, Pose
from dy73_client.ui.games.cheese_mine.layout import Plan
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene, Sign
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_burst
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, CHEESE, DIM, GOLD, INK, SPACE, Style
from dy73_client.ui.table.seats import Seats

CLIMB_STYLE, DIG_STYLE = ACCENT.inverse(), GOLD.inverse()
CLIMB_LIGHT, DIG_LIGHT = theme.CHOSEN, theme.DUSK
TOOL_ROOM = 4  # the columns on one side of a miner for a pick, or on the other for a load
FULL_BANK, FULL_LOAD = 15, 14  # for each seat: the cheese that is drawn at the largest size
QUEUE_SHARE = 0.3  # how much of the time on the ladder goes on waiting for one's turn
IMPACT = 0.4  # how far into the cave-in the rocks land, and the cheese bursts
CRUMBS = (CHEESE, theme.RIND, theme.PAPER)
SWINGS = 2  # of the picks, while the dice roll


class Placard(NamedTuple):
    wordings: tuple[str, ...]  # the first that fits is used
    style: Style
    large: str = ""  # in pixel letters, where there is room


_PLACARDS = {
    Sign.AWAY: Placard(("away", "z"), DIM.on(SPACE)),
    Sign.READY: Placard((" √ ready ", "ready", " √ ", "√"), BOLD.inverse()),
    Sign.CLIMB: Placard((" ▲ CLIMB ", "▲ OUT", " ▲ ", "▲"), CLIMB_STYLE, "out"),
    Sign.LATE: Placard((" ▲ too late ", "▲late", " ▲ ", "▲"), CLIMB_STYLE, "late"),
    Sign.DIG: Placard((" ▼ DIG ", "▼ DIG", " ▼ ", "▼"), DIG_STYLE, "dig"),
}


class Crew:
    """Draws everyone, for one frame."""

    def __init__(self, canvas: Canvas, plan: Plan, scene: Scene, seats: Seats) -> None:
        self._canvas, self._plan, self._scene, self._seats = canvas, plan, scene, seats
        self._zoom = plan.zoom
        self._width, self._height = plan.build.width, plan.build.height
        room, tool = int(plan.lane) - self._width, TOOL_ROOM * plan.zoom
        legible = plan.zoom > 1 or not canvas.look.monochrome
        self._has_pick, self._has_load = legible and room > tool, legible and room >= 2 * tool
        self._aside = tool // 2 if self._has_pick and not self._has_load else 0
        self._travellers = {
            Phase.CLIMBING: scene.climbers,
            Phase.DESCENDING: scene.inside,
        }.get(scene.phase, [])
        self._below = [seat for seat in scene.inside if seat not in self._travellers]

    def draw_lights(self) -> None:
        """Draw each lamp's beam, or at the reveal a spotlight in the colour of the choice."""
        plan, scene = self._plan, self._scene
        if scene.caved_in or self._canvas.look.monochrome:
            return
        for seat in self._below:
            lane = plan.cell(self._canvas, seat, plan.ceiling, plan.chamber_rows)
            if scene.phase is Phase.REVEAL:
                spotlight = lane.inset(1 if self._has_pick else 0)
                spotlight.fill(CLIMB_LIGHT if seat in scene.climbers else DIG_LIGHT)
            elif (length := min(lane.width - self._width, self._height)) > 2:
                x, y = self._place_below(seat)
                self._canvas.draw(x + self._width, y + plan.build.lamp, scenery.lamplight(length))

    def draw(self) -> None:
        everyone = range(self._plan.seats)
        for seat in everyone:
            self._draw_bank(seat)
        for seat in everyone:
            if seat in self._below:
                self._draw_below(seat)
            elif seat not in self._travellers:
                self._draw_above(seat)
        for place, seat in enumerate(self._travellers):
            self._draw_on_the_way(seat, place)

    def draw_buried(self) -> None:
        """Draw the cheese bursting from those who are buried, and then their heads popping up."""
        scene = self._scene
        for seat in scene.inside:
            x, y = self._place_below(seat)
            if scene.phase is Phase.BURIED:
                hidden = 1 - eased(scene.progress, 0, 0.3)
                y += round(self._plan.build.chin * hidden / 2)
                self._miner(seat).draw_head(self._canvas, x, y)
            elif scene.progress > IMPACT:
                middle = self._plan.middle(seat), y + self._height // 2
                draw_burst(self._canvas, *middle, self._height, scene.progress, CRUMBS)

    def draw_signs(self) -> None:
        plan = self._plan
        rows = plan.chamber_rows - self._height // 2
        for seat in self._below:
            if placard := self._placard(seat):
                _draw_placard(plan.cell(self._canvas, seat, plan.ceiling, rows), placard)

    def _placard(self, seat: int) -> Placard | None:
        scene = self._scene
        if scene.phase is Phase.SHARING:
            gain = f"+{scene.share}"
            return Placard((gain, "+"), GOLD.on(SPACE), gain)
        if scene.phase is Phase.CREAKING:
            return Placard((" uh-oh ", "!"), ALERT.on(SPACE), "!")
        if scene.phase is Phase.BURIED:
            loss = f"-{scene.carried[seat]}"
            return Placard((f" {loss} ", loss, "×"), ALERT.inverse(), loss)
        if scene.phase is Phase.HUSH:
            marks = "?" * math.ceil(3 * scene.progress)
            return Placard((f"{marks:^7}", " ? ", "?"), BOLD.inverse())
        return _PLACARDS[scene.signs[seat]] if seat in scene.signs else None

    def _miner(self, seat: int) -> Miner:
        return figures.miner_of(self._seats, seat, self._plan.build)

    def _place_below(self, seat: int) -> tuple[int, int]:
        x = self._plan.middle(seat) - self._width // 2 - self._aside
        return x, 2 * self._plan.floor - self._height

    def _place_above(self, seat: int) -> tuple[int, int]:
        """Return where the miner stands on the surface, which is beside their cheese."""
        x = self._plan.middle(seat) - self._width // 2 + self._elbow_room()
        return x, 2 * self._plan.surface - 1 - self._height

    def _elbow_room(self) -> int:
        return min(max(int(self._plan.lane) - self._width - 1, 0) // 2, self._width)

    def _draw_bank(self, seat: int) -> None:
        plan, banked = self._plan, self._scene.banked
        if not banked[seat]:
            return
        size = math.sqrt(banked[seat] / max(*banked, FULL_BANK * plan.seats))
        height = max(round(size * (2 * plan.surface - 1)), 2)
        width = max(min(height * 3 // 2 + 1, int(plan.lane) - 1), 2)
        x = max(plan.middle(seat) - self._elbow_room() // 2 - width // 2, plan.edge(seat))
        self._canvas.draw(x, 2 * plan.surface - 1 - height, scenery.wedge(width, height))

    def _draw_above(self, seat: int) -> None:
        scene, (x, y) = self._scene, self._place_above(seat)
        hop = scene.caved_in and scene.progress < 1 and int(scene.progress * 8 + seat) % 2
        pose: Pose = "cheer" if scene.caved_in else "stand"
        self._miner(seat).draw(self._canvas, x, y - hop * self._zoom, pose, leftward=True)

    def _draw_below(self, seat: int) -> None:
        scene, zoom, (x, y) = self._scene, self._zoom, self._place_below(seat)
        if scene.phase is Phase.BURIED:
            return
        leaving = scene.phase is Phase.REVEAL and seat in scene.climbers
        alarmed = scene.phase in (Phase.CREAKING, Phase.FALLING)
        striking = scene.phase is Phase.ROLLING and int(scene.progress * 2 * SWINGS + seat) % 2 == 1
        self._draw_load(seat, x, y)
        if self._has_pick and not (leaving or alarmed):
            pick = figures.pick(self._plan.build, striking)
            self._canvas.draw(x + self._width, y + self._height - zoom - pick.height, pick)
        pose: Pose = "cheer" if leaving or alarmed else "stride" if striking else "stand"
        self._miner(seat).draw(self._canvas, x, y, pose)
        if scene.through(Phase.SHARING) < 1:
            self._draw_flying_cheese(seat)

    def _draw_load(self, seat: int, x: int, y: int) -> None:
        """Draw the cheese on the back of the miner who is at this pixel."""
        if self._has_load and (carried := self._scene.carried[seat]):
            size = min(carried / (FULL_LOAD * self._plan.seats), 1)
            height = round(self._height * (0.4 + 0.45 * size))
            load = scenery.wedge(height, height)
            bottom = y + self._height - self._zoom
            self._canvas.draw(x + self._zoom - load.width, bottom - height, load)

    def _draw_flying_cheese(self, seat: int) -> None:
        """Draw the miner's share, on its way from the far end of the seam."""
        plan, along = self._plan, eased(self._scene.progress, 0, 0.8)
        if along < 1:
            start, end = plan.shaft + plan.chamber, plan.middle(seat) - self._width // 2
            y = 2 * plan.floor - self._zoom * (3 + 5 * math.sin(math.pi * along))
            piece = scenery.wedge(5 * self._zoom, 4 * self._zoom)
            self._canvas.draw_centred(start + (end - start) * along, y, piece)

    def _draw_on_the_way(self, seat: int, place: int) -> None:
        """Draw a miner who is going along the chamber, up the ladder and along the surface."""
        scene = self._scene
        wait = QUEUE_SHARE * place / len(self._travellers)
        along = min(max((scene.progress - wait) / (1 - QUEUE_SHARE), 0), 1)
        below, above = self._place_below(seat), self._place_above(seat)
        ladder = (self._plan.shaft - self._width) // 2
        route = [below, (ladder, below[1]), (ladder, above[1]), above]
        if scene.phase is Phase.DESCENDING:
            route.reverse()
        leg = min(int(along * 3), 2)
        (x, y), (next_x, next_y), part = route[leg], route[leg + 1], along * 3 - leg
        x, y = round(x + (next_x - x) * part), round(y + (next_y - y) * part)
        step = int(along * 12) % 2
        pose: Pose = "stride" if step else "cheer" if leg == 1 else "stand"
        if leg == 2:
            self._draw_load(seat, x, y)
        self._miner(seat).draw(self._canvas, x, y, pose, leftward=leg == 0)


def _draw_placard(space: Canvas, placard: Placard) -> None:
    """Draw a sign in the space over a miner's head."""
    style = placard.style
    if placard.large and space.height >= 4 and not space.look.monochrome:
        letters = lettering(placard.large, style.colour)
        if letters.width + 2 <= space.width:
            x = (space.width - letters.width) // 2
            if style.colour == INK and style.background:
                space.draw(x - 1, 0, block(letters.width + 2, 7, style.background))
            space.draw(x, 1 if style.colour == INK else 2, letters)
            return
    if text := next((each for each in placard.wordings if len(each) < space.width), None):
        gap = 1 if space.height > 2 else 0  # between the sign and the helmet
        space.centre(space.height - 1 - gap, text, style)

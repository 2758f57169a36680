"""The set that every part of the show shares: the presenter, the clock and the players."""

import math
import time
from typing import NamedTuple

from dy73.speech import Mood
from dy73_client.ui.games.earthling import contestants, pictures
from dy73_client.ui.games.earthling.contestants import Contestant
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.earth import draw_earth
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, PORTRAIT_ROWS, PORTRAIT_SIZE
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.widgets import draw_bar
from dy73_client.ui.session.members import minutes_and_seconds
from dy73_client.ui.table.playback import COUNTDOWN_SECONDS

ENTRANCE_SECONDS = 1.6  # for which DY-73 talks and the lights chase, as each part begins
ENTRANCE_BEATS = 12
LARGE_PRESENTER_FROM = 110, 2 * PORTRAIT_ROWS  # the columns and rows of the stage
LONGEST_SHOWN = 99 * 60  # seconds, so that the clock fits its place
EARTH_ROWS = 6  # the fewest in which it is worth drawing beside DY-73's whole body


class Timer(NamedTuple):
    deadline: float  # by `time.perf_counter()`
    seconds: float  # that were left when this part of the round appeared

    @property
    def left(self) -> float:
        return max(self.deadline - time.perf_counter(), 0)

    def draw(self, line: Canvas) -> None:
        seconds = math.ceil(min(self.left, LONGEST_SHOWN))
        style = theme.ALERT if seconds <= COUNTDOWN_SECONDS else theme.ACCENT
        start = line.right(line.width, 0, f" {minutes_and_seconds(seconds)}", style)
        draw_bar(line.split_x(max(start, 0))[0], seconds / max(self.seconds, 1), style.colour)
        if seconds:
            line.clock.wake_at(line.clock.now + self.left % 1 + 0.001)


class Studio(NamedTuple):
    """What is on the set at one moment."""

    question: str
    round: int
    players: list[Contestant]
    mood: Mood
    began: float  # when this part of the show did, by `time.perf_counter()`
    timer: Timer | None = None
    blush: bool = False

    def entrance(self, canvas: Canvas) -> float:
        return canvas.clock.progress(self.began, ENTRANCE_SECONDS)

    def beat(self, canvas: Canvas) -> int:
        """Return a number that changes quickly during the entrance, and then once a second."""
        if (entrance := self.entrance(canvas)) < 1:
            return int(entrance * ENTRANCE_BEATS)
        return int(canvas.clock.pulse(2, 1))

    def draw_set(self, canvas: Canvas, player_rows: int) -> Canvas:
        """Draw the backdrop, with the players along its foot, and return the stage above them."""
        pictures.draw_backdrop(canvas)
        stage, floor = canvas.split_y(canvas.height - player_rows)
        if player_rows:
            contestants.draw_contestants(floor, self.players, self.beat(canvas))
        return stage

    def draw_presenter(self, wing: Canvas) -> bool:
        """Draw DY-73 at the foot of a column. Return whether the Earth fitted above it."""
        rows = PORTRAIT_ROWS * (wing.width // PORTRAIT_SIZE[0])
        sky, spot = wing.split_y(max(wing.height - rows, 0))
        self._draw_dy73(spot)
        if sky.height >= EARTH_ROWS:
            self.draw_earth(sky.inset(1, 1 if sky.height > EARTH_ROWS + 2 else 0))
        return sky.height >= EARTH_ROWS

    def draw_presenter_and_earth(self, strip: Canvas) -> None:
        """Draw the two side by side, if the strip has the rows for it."""
        if strip.height >= FACE_ROWS:
            whole = strip.height >= PORTRAIT_ROWS
            size = (PORTRAIT_SIZE[0], PORTRAIT_ROWS) if whole else (FACE_COLUMNS, FACE_ROWS)
            left, right = strip.inset(2).split_x(strip.width // 2 - 2)
            self._draw_dy73(left.middle(*size))
            self.draw_earth(right.middle(right.width, min(right.height, PORTRAIT_ROWS - 1)))

    def _draw_dy73(self, canvas: Canvas) -> None:
        talking = self.entrance(canvas) < 1 and self.beat(canvas) % 2 == 1
        pictures.draw_presenter(canvas, self.mood, talking and self.mood == "calm", self.blush)

    def draw_earth(self, canvas: Canvas) -> None:
        draw_earth(canvas, eased(self.entrance(canvas)))

    def draw_clock(self, line: Canvas, with_lamps: bool = False) -> None:
        """Draw the time left. `with_lamps` adds who has chosen, if the players are not in sight."""
        if with_lamps or self.timer:
            line.fill(theme.SPACE)
        line = line.inset(1)
        if with_lamps:
            line = line.split_x(contestants.draw_lamps(line, self.players), gap=1)[1]
        if self.timer:
            self.timer.draw(line)


def split_wing(stage: Canvas) -> tuple[Canvas, Canvas]:
    """Divide a wide stage into a column for DY-73, and the rest."""
    columns, rows = LARGE_PRESENTER_FROM
    zoom = 2 if stage.width >= columns and stage.height >= rows else 1
    return stage.split_x(zoom * (PORTRAIT_SIZE[0] + 1))

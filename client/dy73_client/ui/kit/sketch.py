"""A small moving picture, which is drawn once and looks the same at every size."""

from typing import NamedTuple

from dy73_client.ui.kit.art.dice import die_height, draw_die, largest_die
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_burst
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Sprite
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import ALERT, INK, WHITE, Colour, Style

ACROSS, DOWN = 22, 14  # in pixels, before zooming
MIDDLE = ACROSS // 2
DIE = 7  # the side of a die


class Figure(NamedTuple):
    """A sprite, and the text that takes its place in ASCII, where small sprites are only blots."""

    sprite: Sprite
    typed: tuple[str, ...]
    colour: Colour


class Sketch:
    """Every position is in the sketch's own pixels. `progress` runs from 0 to 1."""

    def __init__(self, canvas: Canvas, progress: float) -> None:
        self.stage = canvas.stage(ACROSS, DOWN)
        self.unzoomed = self.stage.inset(0)
        self.zoom = self.stage.zoom
        self.look = canvas.look
        self.is_typed = self.look.ascii_only and self.zoom == 1  # too small for pixels
        self.progress = progress

    def during(self, start: float, end: float) -> float:
        """Return how far, from 0 to 1, the part of the animation from `start` to `end` has got."""
        return min(max((self.progress - start) / (end - start), 0.0), 1.0)

    def draw(self, x: float, y: float, sprite: Sprite) -> None:
        self.stage.draw(x, y, sprite)

    def place(self, x: float, y: float, figure: Figure) -> None:
        if self.is_typed:
            self.stage.lines(round(x), round(y + 1) // 2, figure.typed, Style(figure.colour))
        else:
            self.draw(x, y, figure.sprite)

    def die(
        self, x: float, y: float, face: int | None, body: Colour = WHITE, flight: float = 1
    ) -> None:
        """Draw a die with its top left corner here. It tumbles until `flight` is 1."""
        side = DIE * self.zoom
        size = largest_die(side, side)
        left = round(x * self.zoom) + (side - size) // 2
        top = round((y + DIE) * self.zoom) - die_height(size)
        draw_die(self.unzoomed, left, top, size, face, INK, flight, body)

    def text(self, centre: float, y: int, text: str, style: Style) -> None:
        """Write ordinary text, which stays one row high. `y` is even."""
        left = round(centre * self.zoom) - width(text) // 2
        self.unzoomed.put(left, (y + 1) * self.zoom // 2, text, style)

    def shout(self, centre: float, y: int, text: str, colour: Colour) -> None:
        """Write in letters that are five pixels high, or as text where those would be illegible."""
        if self.is_typed:
            self.text(centre, y + 2 - y % 2, text.upper(), Style(colour, bold=True))
        else:
            letters = lettering(text, colour)
            self.draw(centre - letters.width // 2, y, letters)

    def burst(self, x: float, y: float, progress: float) -> None:
        """Draw an explosion. It stops short of its end, so that a still picture shows it."""
        if progress and self.is_typed:
            self.stage.lines(round(x) - 2, round(y) // 2 - 1, (r" \|/ ", "- * -", r" /|\ "), ALERT)
        elif progress:
            draw_burst(self.stage, x, y, 5, progress * 0.3)

"""Draws Classic Snake as the original was, and the screen that comes before it."""

from collections.abc import Iterable, Mapping, Sequence

from dy73.games.snake.classic import WIDTH
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import BACK, Hint, Hints
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import BOLD, CLASSIC_GREY, Colour, Style

ROWS = 24
STAR_COLOURS = {
    "up": theme.CLASSIC_RED, "down": theme.CLASSIC_CYAN, "left": theme.CLASSIC_GREEN,
    "right": theme.INK,
}  # fmt: skip
_TEXT = Style(theme.INK, background=CLASSIC_GREY)
_WIDE_SCREEN = """
    .mmmmmmmmmmmmmmmmmmmmmmmmmmmm.
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmmm
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmmm
    mmkkkkkkkkkkkkbkbkbkbkykkkkmmm
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmmm
    mmkkkkkkkkkkkkfkkkkkkkkkkkkmsm
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmsm
    mmkkkkgkgkgkgkfkkkkkkkkkkkkmmm
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmmm
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmmm
    mmkkkkkkkkkkkkkkkkkkkkkkkkkmmm
    .mmmmmmmmmmmmmmmmmmmmmmmmmmmm.
"""


def draw_classic(
    canvas: Canvas,
    stars: Iterable[Sequence[int]],
    colours: Mapping[tuple[int, ...], Colour],
    countdown: int,
) -> None:
    canvas.fill(CLASSIC_GREY)
    page = canvas.middle(WIDTH, ROWS)
    if canvas.look.touch:
        page.put(0, 0, "Swipe or use the pad to move. Tap leave to quit.", _TEXT)
    else:
        page.put(0, 0, "Use the arrow keys to move. Press Esc to quit.", _TEXT)
    for x, y in stars:
        page.put(x, y - 1, "*", _TEXT._replace(colour=colours.get((x, y), theme.INK)))
    if countdown:
        page.right(WIDTH, 0, f"Carrying on in {countdown}", _TEXT)


def ask_for_width(canvas: Canvas) -> None:
    """Say how to get the columns that Classic's rules need."""
    page = draw_header(canvas, "Snake", "Classic")
    draw_stars(page)
    picture, words = page.middle(page.width, 11).split_y(6, gap=2)
    screen = sprite(_WIDE_SCREEN)
    picture.draw((picture.width - screen.width) // 2, 0, screen)
    request = "Turn your phone sideways." if canvas.look.touch else "Widen this window."
    words.fill()
    words.centre(0, request, BOLD)
    words.centre(2, f"Classic is {WIDTH} columns wide.")


class ClassicPrompt(Screen[bool]):
    _touch = False  # of the latest drawing

    def draw(self, canvas: Canvas) -> None:
        self._touch = canvas.look.touch
        if canvas.narrow:
            ask_for_width(canvas)
            return
        canvas.fill(CLASSIC_GREY)
        request = "Tap continue" if self._touch else "Press any key to continue"
        canvas.middle(WIDTH, ROWS).put(0, 0, request, _TEXT)

    def hints(self) -> Hints:
        return [Hint("Any key", "continue", main=True), BACK] if self._touch else []

    def press(self, key: str) -> None:
        self.finish(key != "esc")

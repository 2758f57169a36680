"""Pictures for the main menu's entries that are not games."""

from functools import partial

from dy73.speech import Mood
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.earth import earth
from dy73_client.ui.kit.art.face import draw_face
from dy73_client.ui.kit.art.podium import TROPHY, draw_rocket
from dy73_client.ui.kit.art.space import draw_confetti, draw_moon, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.screens.voyage.pictures import SHIP, home_world, violet_sun
from dy73_client.ui.table.game_entry import Cover

COVER_SECONDS = 0.8
STAGE_WIDTH, NARROW_STAGE_WIDTH, STAGE_ROWS = 56, 44, 11

_SCREEN = """
    mmmmmmmmmmmmmmmmm
    mkkkkkkkkkkkkkkkm
    mkkkkkkgkkkkkkkkm
    mkkkkkkggkkkkkkkm
    mkkkkkkgggkkkkkkm
    mkkkkkkggkkkkkkkm
    mkkkkkkgkkkkkkkkm
    mkkkkkkkkkkkkkkkm
    mmmmmmmmmmmmmmmmm
    ...s.........s...
"""
_KEY = """
    .yyy.........
    yy.yy........
    y...yyyyyyyyy
    yy.yyooooyoyo
    .yyy.....y.y.
"""
_SLIDERS = """
    ...ww........
    sssbbssssssss
    .............
    .........ww..
    sssssssssggss
    .............
    .....ww......
    sssssyyssssss
"""
_OPEN_BOOK = """
    ...wwwwww.....wwwwww...
    .wwwwwwwwww.wwwwwwwwww.
    XwwsssssswwmwwsssssswwX
    XwwwwwwwwwwmwwwwwwwwwwX
    XwwssssswwwmwwsssswwwwX
    XwwwwwwwwwwmwwwwwwwwwwX
    yXXXXXXXXwwmwwXXXXXXXXy
    ........XXXXXXX........
"""
_QUESTION_MARK = ".yyy. y...y ....y ..yy. ..y.. ..... ..y.."


def draw_cover(card: Canvas, cover: Cover, since: float, caption: list[str], rows: int) -> None:
    """Draw a picture whose animation began at `since`, over a caption that is `rows` high."""
    picture, words = card.split_y(-rows)
    cover(picture, card.clock.progress(since, COVER_SECONDS))
    words.fill(theme.PANEL)
    for y, line in enumerate(caption):
        words.centre(y, line)


def _on_the_moon(canvas: Canvas) -> Canvas:
    """Draw the moon, and return a stage that stands on it."""
    ground = max(canvas.height // 4, 3)
    draw_moon(canvas, ground)
    sky = canvas.split_y(max(canvas.height + 1 - ground, min(STAGE_ROWS, canvas.height)))[0]
    across = _stage_width(canvas)
    zoom = max(min(sky.width // across, sky.height // STAGE_ROWS), 1)
    return sky.split_y(-STAGE_ROWS * zoom)[1].stage(across, 2 * STAGE_ROWS)


def _stage_width(canvas: Canvas) -> int:
    return STAGE_WIDTH if canvas.width >= STAGE_WIDTH else NARROW_STAGE_WIDTH


def _beside_dy73(canvas: Canvas, mood: Mood) -> tuple[Canvas, int]:
    """Draw DY-73 on the left of a stage. Return the stage, and the middle of what is left of it."""
    stage = _on_the_moon(canvas)
    left, middle = (6, 40) if _stage_width(canvas) == STAGE_WIDTH else (0, 31)
    draw_face(stage.part(left * stage.zoom, stage.zoom, 17 * stage.zoom, 10 * stage.zoom), mood)
    return stage, middle


def _dy73_with(picture: str, mood: Mood, canvas: Canvas, progress: float) -> None:
    stage, middle = _beside_dy73(canvas, mood)
    thing = sprite(picture)
    thing = thing.scaled(min(30 // thing.width, 22 // thing.height))
    stage.draw_centred(middle, 11 - 22 * (1 - eased(progress, 0, 0.5)), thing)


def _leaderboard(canvas: Canvas, progress: float) -> None:
    _dy73_with(TROPHY, "glad", canvas, progress)
    draw_confetti(canvas, progress)


def _guide(canvas: Canvas, progress: float) -> None:
    """The Earth rises out of an open book."""
    stage, middle = _beside_dy73(canvas, "glad")
    stage.draw_centred(middle, 12 - 6 * eased(progress), earth(12, canvas.look, eased(progress)))
    stage.draw_centred(middle, 17, sprite(_OPEN_BOOK, theme.LEATHER))


def _lobby(canvas: Canvas, progress: float) -> None:
    stage = _on_the_moon(canvas)
    across = _stage_width(canvas)
    stage.draw(across - 12, 0, planet(8, theme.CHEESE, theme.RIND))
    for index, colour in enumerate(theme.PLAYERS[: across // 10]):
        draw_rocket(stage, 7 + 10 * index, 21, colour, eased(progress, index / 8, 0.5 + index / 8))


def _exit(canvas: Canvas, progress: float) -> None:
    stage, middle = _beside_dy73(canvas, "sad")
    draw_rocket(stage, middle, 21, theme.PLAYERS[0], 0.99 - 0.45 * progress**2)


def _voyage(canvas: Canvas, progress: float) -> None:
    stage, middle = _beside_dy73(canvas, "glad")
    across = _stage_width(canvas)
    stage.draw(across - 6, 0, violet_sun(5))
    stage.draw(across - 15, 2, home_world(8, canvas.look.monochrome))
    stage.draw(max(middle - 18, 15) + 4 * eased(progress), 16 - 8 * eased(progress), SHIP)


COVERS: dict[str, Cover] = {
    "voyage": _voyage,
    "guide": _guide,
    "lobby": _lobby,
    "more": _leaderboard,
    "leaderboard": _leaderboard,
    "replays": partial(_dy73_with, _SCREEN, "calm"),
    "host": partial(_dy73_with, _KEY, "sly"),
    "settings": partial(_dy73_with, _SLIDERS, "calm"),
    "help": partial(_dy73_with, _QUESTION_MARK, "startled"),
    "back": _lobby,
    "exit": _exit,
}

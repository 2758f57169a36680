"""Ask an Earthling's entry in the menu, with its cover."""

from dy73.games.earthling import EARTHLING as OUTLINE
from dy73_client.ui.games.earthling import pictures, words
from dy73_client.ui.games.earthling.board import EarthlingBoard
from dy73_client.ui.games.earthling.headline import draw_headline
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.earth import draw_earth
from dy73_client.ui.kit.art.face import PORTRAIT_ROWS, PORTRAIT_SIZE
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.table.game_entry import GameEntry

COVER_COLUMNS, COVER_ROWS = 54, 12  # at a zoom of 1
SIGN_ROWS = 3


def draw_cover(canvas: Canvas, progress: float) -> None:
    """Draw DY-73 asking a question, over a spinning Earth."""
    pictures.draw_backdrop(canvas)
    zoom = max(min(canvas.width // COVER_COLUMNS, canvas.height // COVER_ROWS), 1)
    scene = canvas.middle(COVER_COLUMNS * zoom, (COVER_ROWS + 4) * zoom)
    wing, rest = scene.split_x((PORTRAIT_SIZE[0] + 1) * zoom)
    talking = progress < 1 and int(progress * 6) % 2 == 1
    pictures.draw_presenter(wing.middle(wing.width, PORTRAIT_ROWS * zoom), "calm", talking)
    sign, sky = rest.split_y(SIGN_ROWS if zoom == 1 else rest.height // 3)
    face = pictures.draw_sign(sign, "", theme.INK, int(progress * 9))
    draw_headline(face, "What is an uncle for?", theme.BOLD)
    draw_earth(sky, eased(progress))


EARTHLING = GameEntry(
    OUTLINE,
    EarthlingBoard,
    blurb=words.BLURB,
    cover=draw_cover,
    rules=words.RULES,
    touch_rules=words.TOUCH_RULES,
    opening=words.OPENING,
    length="5 min",
)

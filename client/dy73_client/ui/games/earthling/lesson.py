"""The card that teaches Ask an Earthling."""

from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, draw_face
from dy73_client.ui.kit.sketch import ACROSS, MIDDLE, Figure, Sketch
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.theme import CHEESE, GREEN, INK, PAPER, PLAIN, PLAYERS, Colour, Style
from dy73_client.ui.table.lesson import Control, Lesson, Panel

ANSWER = "A foot's pyjamas"
RIVAL_ANSWER = "Getting lost"
_SOCK = Figure(
    sprite("..ffff ..wwww ..XXXX ..wwww ..XXXX .XXXXX XXXXXf ffXXf.", PLAYERS[1]),
    ("  |==|", "  |  |", " /   |", "(___/"),
    PLAYERS[1],
)
_PENCIL = Figure(
    sprite(".....ff ....yyf ...yyo. ..yyo.. .wyo... .mw.... m......"),
    ("   //", "  //", " |/"),
    CHEESE,
)
_HEART = Figure(sprite("XX.XX XXXXX .XXX. ..X..", PLAYERS[3]), (" <3",), PLAYERS[3])


def _draw_slip(sketch: Sketch, y: int, text: str, paper: Colour) -> None:
    """Draw a line of writing on a slip of paper."""
    if sketch.look.monochrome:
        sketch.text(MIDDLE, y, text, PLAIN)
    else:
        sketch.draw(0, y - 1, block(ACROSS, 4, paper))
        sketch.text(MIDDLE, y, text, Style(INK, background=paper))


def _ask(sketch: Sketch) -> None:
    zoom, talking = sketch.zoom, int(sketch.progress * 8) % 2 == 1
    head = sketch.unzoomed.part(zoom, 3 * zoom, FACE_COLUMNS * zoom, FACE_ROWS * zoom)
    draw_face(head, "calm", talking)
    sketch.place(15, 6, _SOCK)
    sketch.text(MIDDLE, 2, "What is a sock for?", GREEN.strong())


def _write(sketch: Sketch) -> None:
    written = round(len(ANSWER) * sketch.progress)
    _draw_slip(sketch, 10, ANSWER[:written].ljust(len(ANSWER)), PAPER)
    sketch.place(15 * sketch.progress, 2, _PENCIL)


def _vote(sketch: Sketch) -> None:
    votes = round(3 * sketch.progress)
    for vote in range(votes):
        sketch.place(2 + 6 * vote, 0, _HEART)
    _draw_slip(sketch, 6, ANSWER, CHEESE if votes else PAPER)
    sketch.text(MIDDLE, 10, RIVAL_ANSWER, PLAIN)


EARTHLING = Lesson(
    "earthling",
    "Be funny",
    "Win the most votes.",
    (
        Panel("DY-73 asks about Earth.", _ask),
        Panel("Everyone answers in secret.", _write),
        Panel("Vote for the best, but not your own.", _vote),
    ),
    [Control("Enter", "send your answer"), Control("↑ ↓ Enter", "vote")],
    [Control("write", "yours"), Control("vote", "for one you tap")],
)

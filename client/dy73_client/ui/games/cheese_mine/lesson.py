"""The card that teaches Cheese Mine."""

from dy73_client.ui.games.cheese_mine import figures, scenery
from dy73_client.ui.games.cheese_mine.figures import MEDIUM, SMALL, Miner, Pose
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sketch import DOWN, Figure, Sketch
from dy73_client.ui.kit.theme import CHEESE, FLAME, METAL, PLAYERS, SHADOW, TIMBER
from dy73_client.ui.table.lesson import Control, Lesson, Panel

STANDING = DOWN - MEDIUM.height  # the top of a miner who is on the floor
BOULDERS = ((0, 9, TIMBER), (9, 9, TIMBER), (15, 9, SHADOW), (12, 6, SHADOW))


def _draw_miner(sketch: Sketch, x: int, y: float, pose: Pose) -> None:
    build = SMALL if sketch.is_typed else MEDIUM
    top = round(y) + MEDIUM.height - build.height
    Miner(PLAYERS[0], build).draw(sketch.stage, x, top, pose)


def _cheese(across: int, down: int) -> Figure:
    return Figure(scenery.wedge(across, down), ("    _.-|", " _.'o  |", "<o___._|"), CHEESE)


def _dig(sketch: Sketch) -> None:
    _draw_miner(sketch, 1, STANDING, "stand")
    sketch.draw(9, 8, figures.pick(MEDIUM, struck=int(sketch.progress * 7) % 2 == 1))
    sketch.place(13, 7, _cheese(9, 7))
    if sketch.progress > 0.5:
        sketch.shout(17, 1, "7", CHEESE)


def _cave_in(sketch: Sketch) -> None:
    fallen = sketch.during(0.3, 0.9) ** 2
    _draw_miner(sketch, 3, STANDING, "cheer" if fallen else "stand")
    for x, y, colour in BOULDERS:
        boulder = Figure(scenery.boulder(6, colour), (" .--.", "(____)"), METAL)
        sketch.place(x, y - DOWN * (1 - fallen), boulder)
    sketch.shout(3, 0, "7", CHEESE)
    if sketch.progress > 0.2:
        sketch.shout(9, 0, "7!", FLAME)


def _climb_out(sketch: Sketch) -> None:
    climbed = eased(sketch.during(0, 0.8))
    sketch.place(1, 0, Figure(scenery.ladder(8, DOWN), ("|---|",) * (DOWN // 2), METAL))
    _draw_miner(sketch, 1, STANDING * (1 - climbed), "cheer" if climbed == 1 else "stride")
    if climbed == 1:
        sketch.place(11, 6, _cheese(11, 8))
        sketch.shout(16, 0, "+7", CHEESE)


CHEESE_MINE = Lesson(
    "cheese-mine",
    "Dare you?",
    "Bank the most cheese in five dives.",
    (
        Panel("Each roll digs up cheese.", _dig),
        Panel("Same total twice? Cave-in! You lose it.", _cave_in),
        Panel("Climb out in time to bank it.", _climb_out),
    ),
    [Control("↑", "climb out"), Control("↓", "dig on")],
    [Control("climb out", "or"), Control("dig on", "")],
)

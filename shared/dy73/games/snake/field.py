"""The walled field of Arena and Trails, and where the snakes start on it.

Cells are numbered row by row, including a border of wall, so a step is one addition. A set of
cells is the bits of one integer, so DY-73's flood fill takes only a few shifts for each step.
"""

WIDTH = 39  # a cell is two columns wide, to look square; with the walls that makes 80
HEIGHT = 20
STRIDE = WIDTH + 2
STEPS = {"up": -STRIDE, "down": STRIDE, "left": -1, "right": 1}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}

Start = tuple[int, int, str]  # the head's x and y, and its heading

# By the number of seats. Each snake has its own row and the same distance to go, so if no key is
# pressed they all hit a wall on the same tick. The rows were chosen so that DY-73, playing itself,
# wins about as often from each: see `scripts/measure_opponent.py starts`.
FAIR_STARTS: dict[int, list[Start]] = {
    1: [(5, 7, "right")],
    2: [(5, 7, "right"), (33, 12, "left")],
    3: [(5, 5, "right"), (33, 11, "left"), (5, 14, "right")],
    4: [(26, 2, "left"), (12, 7, "right"), (26, 12, "left"), (12, 17, "right")],
    5: [(11, 2, "right"), (27, 5, "left"), (11, 10, "right"), (27, 15, "left"), (11, 18, "right")],
    6: [
        (11, 3, "right"), (27, 5, "left"), (11, 8, "right"), (27, 11, "left"), (11, 14, "right"),
        (27, 16, "left"),
    ],
}  # fmt: skip


def cell_at(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


def point_of(cell: int) -> list[int]:
    return [cell % STRIDE - 1, cell // STRIDE - 1]


def cells_in(left: int, top: int, width: int, height: int) -> int:
    """Return the set of cells in a rectangle."""
    return sum(((1 << width) - 1) << cell_at(left, y) for y in range(top, top + height))


WHOLE = (0, 0, WIDTH, HEIGHT)
CELLS = [cell_at(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
FLOOR = cells_in(*WHOLE)


def spread(cells: int) -> int:
    """Return the cells together with their neighbours."""
    return cells | cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE

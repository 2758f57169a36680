"""The walled field of Arena and Trails.

A cell is a number, row by row, with a border of wall all round: a step is an addition, and a
set of cells is the bits of one integer, which DY-73 can flood a whole ring at a time.
"""

WIDTH = 39  # two columns each, so that cells look square; with the walls they fill 80
HEIGHT = 20
STRIDE = WIDTH + 2
STEPS = {"up": -STRIDE, "down": STRIDE, "left": -1, "right": 1}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


def cell_at(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


def point_of(cell: int) -> list[int]:
    return [cell % STRIDE - 1, cell // STRIDE - 1]


def cells_in(left: int, top: int, width: int, height: int) -> int:
    return sum((1 << width) - 1 << cell_at(left, y) for y in range(top, top + height))


WHOLE = (0, 0, WIDTH, HEIGHT)
CELLS = [cell_at(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
FLOOR = cells_in(*WHOLE)


def spread(cells: int) -> int:
    """The cells, and those beside them."""
    return cells | cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE

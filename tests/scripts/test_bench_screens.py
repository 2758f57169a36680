"""How the benchmarks read a tape. Nothing here is timed."""

import pytest

from bench.keys import turn_waits
from bench.output import repaint, worst_second
from bench.steering import STEPS
from bench.tape import Tape

SIZE = (100, 40)
LAP = [heading for heading in ("right", "down", "left", "up") for _ in range(6)]


def pixel_art(body, scale, drop, score):
    """A snake with white eyes, and its score as a bar of the same colour."""
    pixels = {
        (scale * x + across, scale * y + down + drop): 45
        for x, y in body
        for across in range(scale)
        for down in range(scale)
    }
    x, y = body[0]
    pixels |= {(scale * x + across, scale * y + drop): 231 for across in (0, scale - 1)}
    pixels |= {(98, y): 45 for y in range(score)}
    text = "\x1b[m\x1b[2J"
    for x, row in {(x, y // 2) for x, y in pixels}:
        upper, lower = (pixels.get((x, 2 * row + half), 233) for half in (0, 1))
        text += f"\x1b[{row + 1};{x + 1}H\x1b[38;5;{upper};48;5;{lower}m{'▀ '[upper == lower]}"
    return text.encode()


@pytest.mark.parametrize(("scale", "drop"), [(2, 0), (2, 1), (4, 0)])
def test_a_turn_is_timed_to_the_frame_that_first_shows_it(scale, drop):
    """Each key comes 70 ms before its turn, so a frame that goes straight on lies between."""
    tape, presses, body = Tape(SIZE), [], [(5, 5), (4, 5), (3, 5)]
    course = LAP * 2
    for tick, heading in enumerate(course):
        (x, y), (across, down) = body[0], STEPS[heading]
        body = [(x + across, y + down), *body[:-1]]
        tape.chunks.append((tick * 0.05, pixel_art(body, scale, drop, 1 + tick // 4)))
        if tick and heading != course[tick - 1]:
            presses.append((tick * 0.05 - 0.07, heading))
    assert turn_waits(tape, presses) == pytest.approx([0.07] * 7)


def test_a_screen_without_the_snake_gives_no_figure():
    with pytest.raises(RuntimeError, match="colour"):
        turn_waits(Tape(SIZE, [(0, b"Ada")]), [(1, "up")])


def test_a_repaint_draws_the_same_screen():
    _, drawn = next(Tape(SIZE, [(0, pixel_art([(5, 5), (4, 5)], 2, 1, 3))]).frames())
    _, again = next(Tape(SIZE, [(0, repaint(drawn))]).frames())
    cells = [(x, y) for x in range(SIZE[0]) for y in range(SIZE[1])]
    assert all(drawn.buffer[y][x] == again.buffer[y][x] for x, y in cells)


def test_the_worst_second_may_begin_at_any_time():
    assert worst_second([(0.0, 1), (0.9, 10), (1.1, 10), (2.5, 15)]) == 20

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dy73.speech import Mood
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.dice import SIZES, draw_die
from dy73_client.ui.kit.art.face import BLINK_EVERY, draw_face
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.sprite import Sprite, mirrored, rotated, sprite
from dy73_client.ui.kit.theme import Look
from tests.client.ui.gallery import patches, pixels

INKS = st.sampled_from([None, theme.WHITE, theme.FLAME, theme.ROBOT])
SPRITES = st.integers(1, 5).flatmap(
    lambda width: st.lists(st.lists(INKS, min_size=width, max_size=width), min_size=1, max_size=5)
)


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(-6, 9), st.integers(-6, 9), SPRITES), max_size=4))
def test_sprites_land_pixel_for_pixel_and_stay_in_their_room(drawings):
    canvas, expected = Canvas(10, 5), [[theme.SPACE] * 10 for _ in range(10)]
    room = canvas.part(2, 1, 6, 3)
    for left, top, rows in drawings:
        room.draw(left, top, Sprite(rows))
        for y, row in enumerate(rows, top):
            for x, pixel in enumerate(row, left):
                if pixel is not None and 0 <= x < 6 and 0 <= y < 6:
                    expected[2 + y][2 + x] = pixel
    assert pixels(canvas) == expected


def test_one_colour_pair_serves_two_pixels_either_way_up():
    canvas = Canvas(2, 1)
    canvas.draw(0, 0, sprite("yf fy"))
    assert canvas.cells[0] == ["▀", "▄"] and canvas.styles[0][0] == canvas.styles[0][1]


@pytest.mark.parametrize(("look", "text"), [(Look(0), "█▀▄ ▒"), (Look(8, True), '#"m :')])
def test_with_one_ink_a_sprite_keeps_its_shape(look, text):
    canvas = Canvas(5, 1, look)
    canvas.draw(0, 0, sprite("wyk.d fky.d"))
    assert canvas.text() == text


def test_a_sprite_over_half_a_wide_letter_takes_all_of_it():
    canvas = Canvas(4, 1)
    canvas.put(0, 0, "李雷")
    canvas.draw(1, 0, sprite("ww .."))
    assert canvas.cells[0] == [" ", "▀", "▀", " "]


def test_turning_and_mirroring():
    corner = sprite("wyf ... ...")
    assert mirrored(corner).rows[0] == corner.rows[0][::-1]
    assert [row[3] for row in rotated(corner, 90).rows[1:4]] == corner.rows[0]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_of_any_size_shows_as_many_pips_as_its_face(size, face):
    canvas = Canvas(40, 20, Look(16))
    draw_die(canvas, 1, 1, size, face, theme.ROBOT)
    assert patches(pixels(canvas), theme.INK) == face
    typed = Canvas(40, 20, Look(16, ascii_only=True))
    draw_die(typed, 1, 2, size, face, theme.ROBOT)
    assert typed.text().count("O") == face


def test_no_two_letters_look_alike():
    letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-=!?"
    assert len({str(lettering(letter, theme.WHITE).rows) for letter in letters}) == len(letters)


@pytest.mark.parametrize("size", [(11, 4), (17, 10)])
@pytest.mark.parametrize("look", [Look(), Look(0), Look(8, True)])
def test_dy73_blinks_talks_and_has_moods(size, look):
    def face(mood, now=1, mouth_open=False):
        canvas = Canvas(*size, look, AnimationClock(now, pace=1))
        draw_face(canvas, mood, mouth_open)
        return str((canvas.cells, canvas.styles))

    faces = [*map(face, Mood.__args__), face("calm", BLINK_EVERY), face("calm", mouth_open=True)]
    assert len(set(faces)) == len(faces)


def test_motion_asks_for_frames_only_while_it_lasts_and_never_when_turned_off():
    moving, ended, off = (
        AnimationClock(10.5, pace=1),
        AnimationClock(12, pace=1),
        AnimationClock(10.5, pace=0),
    )
    assert moving.progress(10, 1) == 0.5 and 10.5 < moving.due < 10.6
    assert (ended.progress(10, 1), ended.due) == (1, None)
    assert (off.progress(10, 1), off.pulse(1, 1), off.due) == (1, False, None)

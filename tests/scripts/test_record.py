"""The pictures: how cells are painted, cut and encoded, and one scene from end to end."""

import io
import socket

import pytest
from PIL import Image, ImageFont, ImageSequence

import record
from bench.tape import Tape
from pictures import gif, playing, scenes, shots
from pictures.painter import FONT, Painter, load_fonts
from pictures.shapes import shape

CYAN, PINK, PAPER = (0, 215, 255), (255, 135, 215), (18, 18, 18)


@pytest.fixture
def painter():
    return Painter(*[ImageFont.load_default(15)] * 2)


def shot(*writes, size=(40, 3)):
    """A write every 0.2 seconds."""
    tape = Tape(size, [(0.2 * n - 0.01, text.encode()) for n, text in enumerate(writes)])
    return shots.Shot(tape, 0, 0.2 * len(writes), 0.2 * len(writes))


def test_half_blocks_are_exact_rectangles(painter):
    picture = painter.picture(shots.still(shot("\x1b[38;5;45;48;5;212m▀▄ ")))
    halves = [(x, y, x + 9, y + 9) for x in (0, 9, 18) for y in (0, 9)]
    assert [picture.crop(half).getcolors() for half in halves] == [
        [(81, colour)] for colour in (CYAN, PINK, PINK, CYAN, PINK, PINK)
    ]


def test_box_lines_join(painter):
    picture = painter.picture(shots.still(shot("╭─┬\r\n│\r\n┴")))
    assert picture.crop((4, 9, 27, 10)).getcolors() == [(23, (208, 208, 208))]
    assert picture.crop((4, 9, 5, 46)).getcolors() == [(37, (208, 208, 208))]
    assert picture.getpixel((3, 9)) == picture.getpixel((4, 8)) == PAPER


def test_every_block_and_plain_line_has_a_shape():
    shapes = {chr(code): shape(chr(code)) for code in range(0x2500, 0x25A0)}
    assert all(mask.getbbox() for mask in shapes.values() if mask)
    assert all(shapes[character] for character in "━┃┼╸▁▆▏▊▐▔▚▟░")
    assert shapes["▂"].getbbox() == (0, 13, 9, 18)


def test_the_gif_loops_at_true_speed_and_shows_what_was_painted(painter):
    frames = shots.clip(shot("Ada", "\x1b[38;5;45m ▀▄", "", "\x1b[H \x1b[3;30HBo"))
    assert [duration for _, duration in frames] == [200, 400, 200]
    with Image.open(io.BytesIO(gif.encode(frames, painter))) as movie:
        assert movie.info["loop"] == 0
        for shown, (grid, duration) in zip(ImageSequence.Iterator(movie), frames, strict=True):
            assert shown.info["duration"] == duration
            assert shown.convert("RGB").tobytes() == painter.picture(grid).tobytes()


def test_a_gif_of_more_colours_than_its_palette_keeps_the_flat_ones(painter):
    cells = "".join(f"\x1b[48;5;{number}mg" for number in range(16, 216))
    frames = shots.clip(shot(cells, size=(100, 3)))
    painted = painter.picture(frames[0][0])
    with Image.open(io.BytesIO(gif.encode(frames, painter))) as movie:
        top = (0, 0, 900, 1)
        assert movie.convert("RGB").crop(top).tobytes() == painted.crop(top).tobytes()


@pytest.mark.parametrize("private", ["127.0.0.1:7373", socket.gethostname(), str(record.ROOT)])
def test_a_frame_that_gives_the_machine_away_is_refused(private):
    with pytest.raises(shots.PrivacyLeak):
        shots.clip(shot("Ada", f" at {private}", "\x1b[2J", size=(400, 2)))


@pytest.mark.parametrize(
    ("words", "complaint"), [(["--font", "absent.ttf"], "--font"), (["chess"], "no picture")]
)
def test_a_mistake_is_explained(words, complaint, capsys):
    with pytest.raises(SystemExit):
        record.main(words)
    assert complaint in capsys.readouterr().err.splitlines()[-1]


def test_only_the_named_picture_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(scenes, "SETTLING_SECONDS", 0.2)
    monkeypatch.setattr(playing, "READING_SECONDS", 0.1)
    monkeypatch.setattr(playing, "THINKING_SECONDS", 0.1)
    try:
        load_fonts(FONT)
    except OSError:
        pytest.skip("needs DejaVu Sans Mono")
    assert record.main(["doubles", "--into", str(tmp_path / "pictures")]) == 0
    assert [path.name for path in (tmp_path / "pictures").iterdir()] == ["doubles.png"]
    with Image.open(tmp_path / "pictures" / "doubles.png") as picture:
        assert picture.size == (720, 432)
        assert len(picture.getcolors(10_000)) > 5

"""DY-73's face. It blinks, talks, and has moods."""

from dy73.speech import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import GREEN

FACE_COLUMNS, FACE_ROWS = 11, 4
BLINK_EVERY, BLINK_SECONDS = 5.0, 0.14

_EYES: dict[Mood, str] = {
    "calm": "kkkkkkkkk kkgkkkgkk kkkkkkkkk",
    "glad": "kkkkkkkkk kggkkkggk kkkkkkkkk",
    "sad": "kkkkkkkkk kggkkkggk kbkkkkkkk",
    "startled": "kggkkkggk kggkkkggk kkkkkkkkk",
    "sly": "kkkkkkgkk kggkkkgkk kkkkkkkkk",
}
_MOUTHS: dict[Mood, str] = {
    "calm": "kkgkkkgkk kkkgggkkk",
    "glad": "kkgggggkk kkkgggkkk",
    "sad": "kkkgggkkk kkgkkkgkk",
    "startled": "kkkkgkkkk kkkkgkkkk",
    "sly": "kkkkkkgkk kkkgggkkk",
}
_EYES_SHUT, _MOUTH_OPEN = "kkkkkkkkk kkkkkkkkk kggkkkggk", "kkkgggkkk kkkgggkkk"
_ASCII_FEATURES: dict[Mood, tuple[str, str]] = {
    "calm": ("o o", "___"), "glad": ("^ ^", "\\_/"), "sad": ("; ;", "/-\\"),
    "startled": ("O O", " o "), "sly": ("- o", "__/"),
}  # fmt: skip
_ASCII_HEAD = """
 .---*---.
[|  {}  |]
 |  {}  |
 '-------'
"""
_ASCII_BODY = r"""
       *
 .-----+-----.
[|    {}    |]
 |    {}    |
 '-----------'
   .---+---.
  /| [o o] |\
 ' '-------' '
    _|   |_
"""

# The portrait has larger features, and a body.
_LARGE_EYES: dict[Mood, str] = {
    "calm": "kkkggkkkggkkk kkkggkkkggkkk kkkggkkkggkkk",
    "glad": "kkkgkkkkkgkkk kkgkgkkkgkgkk kkkkkkkkkkkkk",
    "sad": "kkkkgkkkgkkkk kkggkkkkkggkk kkbkkkkkkkkkk",
    "startled": "kkgggkkkgggkk kkgkgkkkgkgkk kkgggkkkgggkk",
    "sly": "kkkkkkkkggkkk kkgggkkkggkkk kkkkkkkkggkkk",
}
_LARGE_MOUTHS: dict[Mood, str] = {
    "calm": "kkkgkkkkkgkkk kkkkgggggkkkk",
    "glad": "kkkgggggggkkk kkkkgggggkkkk",
    "sad": "kkkkgggggkkkk kkkgkkkkkgkkk",
    "startled": "kkkkkgggkkkkk kkkkkgggkkkkk",
    "sly": "kkkkkkkkkgkkk kkkkkggggkkkk",
}
_LARGE_EYES_SHUT = "kkkkkkkkkkkkk kkkkkkkkkkkkk kkgggkkkgggkk"
_LARGE_MOUTH_OPEN = "kkkkgggggkkkk kkkkgggggkkkk"
_ANTENNA = "........y........ ........s........ ..mmmmmmmmmmmmm.."
_BODY = """
    ..mmmmmmmmmmmmm..
    .......sss.......
    ..s.mmmmmmmmm.s..
    .ss.mmkkkkkmm.ss.
    .s..mmkgkfkmm..s.
    .m..mmmmmmmmm..m.
    .....ss...ss.....
    ....mmm...mmm....
"""
PORTRAIT_SIZE = 17, 19  # in pixels


def draw_face(canvas: Canvas, mood: Mood, mouth_open: bool = False) -> None:
    """Draw DY-73 as large as the canvas allows: only the head, or the whole body."""
    blinking = canvas.clock.pulse(BLINK_EVERY, BLINK_SECONDS)
    full_body = canvas.width >= PORTRAIT_SIZE[0] and 2 * canvas.height >= PORTRAIT_SIZE[1]
    if canvas.look.ascii_only and canvas.height < 20:
        eyes, mouth = _ASCII_FEATURES[mood]
        picture = (_ASCII_BODY if full_body else _ASCII_HEAD).format(
            "- -" if blinking else eyes, " O " if mouth_open else mouth
        )
        lines = picture.strip("\n").split("\n")
        canvas.middle(max(map(len, lines)), len(lines)).lines(0, 0, lines, GREEN)
    elif full_body:
        _draw_portrait(canvas, mood, blinking, mouth_open)
    else:
        eyes = _EYES_SHUT if blinking else _EYES[mood]
        display = f"{eyes} {_MOUTH_OPEN if mouth_open else _MOUTHS[mood]}"
        rows = [
            ".....y.....",
            ".mmmmmmmmm.",
            *(f"m{row}m" for row in display.split()),
            ".mmmmmmmmm.",
        ]
        canvas.stage(FACE_COLUMNS, 2 * FACE_ROWS).draw(0, 0, sprite(" ".join(rows)))


def _draw_portrait(canvas: Canvas, mood: Mood, blinking: bool, mouth_open: bool) -> None:
    eyes = _LARGE_EYES_SHUT if blinking else _LARGE_EYES[mood]
    mouth, dark = _LARGE_MOUTH_OPEN if mouth_open else _LARGE_MOUTHS[mood], "k" * 13
    display = [dark, *eyes.split(), dark, *mouth.split(), dark]
    head = [f"sm{row}ms" if 2 <= y <= 5 else f".m{row}m." for y, row in enumerate(display)]
    canvas.stage(*PORTRAIT_SIZE).draw(0, 0, sprite(" ".join([_ANTENNA, *head, _BODY])))

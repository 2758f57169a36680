"""DY-73's face. It blinks, talks, and has moods."""

from dy73.speech import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import GREEN

FACE_COLUMNS, FACE_ROWS = 11, 4
BLINK_EVERY, BLINK_SECONDS = 5.0, 0.14

# The eyes and the mouth for each mood. "moving" has the eyes blinking and the mouth open.
_FEATURES = {
    "calm": ("kkkkkkkkk kkgkkkgkk kkkkkkkkk", "kkgkkkgkk kkkgggkkk"),
    "glad": ("kkkkkkkkk kggkkkggk kkkkkkkkk", "kkgggggkk kkkgggkkk"),
    "sad": ("kkkkkkkkk kggkkkggk kbkkkkkkk", "kkkgggkkk kkgkkkgkk"),
    "startled": ("kggkkkggk kggkkkggk kkkkkkkkk", "kkkkgkkkk kkkkgkkkk"),
    "sly": ("kkkkkkgkk kggkkkgkk kkkkkkkkk", "kkkkkkgkk kkkgggkkk"),
    "moving": ("kkkkkkkkk kkkkkkkkk kggkkkggk", "kkkgggkkk kkkgggkkk"),
}
_PORTRAIT_FEATURES = {
    "calm": ("kkkggkkkggkkk kkkggkkkggkkk kkkggkkkggkkk", "kkkgkkkkkgkkk kkkkgggggkkkk"),
    "glad": ("kkkgkkkkkgkkk kkgkgkkkgkgkk kkkkkkkkkkkkk", "kkkgggggggkkk kkkkgggggkkkk"),
    "sad": ("kkkkgkkkgkkkk kkggkkkkkggkk kkbkkkkkkkkkk", "kkkkgggggkkkk kkkgkkkkkgkkk"),
    "startled": ("kkgggkkkgggkk kkgkgkkkgkgkk kkgggkkkgggkk", "kkkkkgggkkkkk kkkkkgggkkkkk"),
    "sly": ("kkkkkkkkggkkk kkgggkkkggkkk kkkkkkkkggkkk", "kkkkkkkkkgkkk kkkkkggggkkkk"),
    "moving": ("kkkkkkkkkkkkk kkkkkkkkkkkkk kkgggkkkgggkk", "kkkkgggggkkkk kkkkgggggkkkk"),
}
_ASCII_FEATURES = {
    "calm": ("o o", "___"), "glad": ("^ ^", "\\_/"), "sad": ("; ;", "/-\\"),
    "startled": ("O O", " o "), "sly": ("- o", "__/"), "moving": ("- -", " O "),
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
PORTRAIT_ROWS = 10


def draw_face(canvas: Canvas, mood: Mood, mouth_open: bool = False) -> None:
    """Draw DY-73 as large as the canvas allows: only the head, or the whole body."""
    blinking = canvas.clock.pulse(BLINK_EVERY, BLINK_SECONDS)
    full_body = canvas.width >= PORTRAIT_SIZE[0] and 2 * canvas.height >= PORTRAIT_SIZE[1]
    as_text = canvas.look.ascii_only and canvas.height < 20
    features = _ASCII_FEATURES if as_text else _PORTRAIT_FEATURES if full_body else _FEATURES
    eyes, _ = features["moving" if blinking else mood]
    _, mouth = features["moving" if mouth_open else mood]
    if as_text:
        picture = (_ASCII_BODY if full_body else _ASCII_HEAD).format(eyes, mouth)
        lines = picture.strip("\n").split("\n")
        canvas.middle(max(map(len, lines)), len(lines)).lines(0, 0, lines, GREEN)
    elif full_body:
        dark = "k" * 13
        display = [dark, *eyes.split(), dark, *mouth.split(), dark]
        head = [f"sm{row}ms" if 2 <= y <= 5 else f".m{row}m." for y, row in enumerate(display)]
        canvas.stage(*PORTRAIT_SIZE).draw(0, 0, sprite(" ".join([_ANTENNA, *head, _BODY])))
    else:
        display = [f"m{row}m" for row in f"{eyes} {mouth}".split()]
        head = [".....y.....", ".mmmmmmmmm.", *display, ".mmmmmmmmm."]
        canvas.stage(FACE_COLUMNS, 2 * FACE_ROWS).draw(0, 0, sprite(" ".join(head)))

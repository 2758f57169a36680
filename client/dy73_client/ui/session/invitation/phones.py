"""The screen that friends point their phones at: the QR code, its link, and who has arrived."""

from dy73.speech import Mood
from dy73_client.ui.kit.art.face import (
    FACE_COLUMNS,
    FACE_ROWS,
    PORTRAIT_ROWS,
    PORTRAIT_SIZE,
    draw_face,
)
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.space import draw_moon, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.frame import Size
from dy73_client.ui.kit.hints import BACK, Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.questions import draw_question
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import width, wrap
from dy73_client.ui.kit.theme import ACCENT, CHEESE, GREEN, GROUND, METAL
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation.arrivals import Arrival, draw_arrivals
from dy73_client.ui.session.invitation.qr_code import draw_qr_code, qr_code_size
from dy73_client.ui.session.invitation.routes import TITLE, is_refused_address, phones_can_reach

SCAN_ON_WIFI = "Join our Wi-Fi, point your phone's camera here, and tell me your name."
SCAN = "Point your phone's camera here, and tell me your name."
NO_ROOM = "My QR code does not fit in this window. Friends can open this link in any browser."
LOCAL_ONLY = "This link works only on the host's machine, so no phone can use it yet."
NOT_PRIVATE = "This is not a private network, so I turn phones away. The host needs --web-url."
DOOR_SHUT = "The door for phones is shut just now."
COPIED = "The link is on your clipboard, if this device lets me."
NOT_COPIED = "I cannot reach the clipboard. Select the link, and copy that."
SIDE_COLUMNS = 35  # the fewest for DY-73, its words and the arrivals, beside the code
WIDEST_SIDE, WIDEST_SPEECH = 120, 76  # columns
GAP = 2  # columns between the code and what is beside it
HEADER_AND_HINT_ROWS = 2
GROUND_ROWS = 3
NAME_ROWS = 2  # for the arrivals, where there is no room for their rockets


class PhonesScreen(Screen[bool]):
    """Finishes with True if the player asks for the other ways to invite friends."""

    takes_mouse = False  # so that the link can be selected

    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._app = session.app
        self._arrived_at = dict.fromkeys(self._names(), 0.0)
        # With no colour, the code is drawn in the terminal's own two, and either may be the dark.
        self._inverted = False

    def update(self, now: float) -> float | None:
        due = self._session.refresh_lobby(now)
        self._arrived_at = {name: self._arrived_at.get(name, now) for name in self._names()}
        return due

    def _names(self) -> list[str]:
        return [each["name"] for each in self._session.lobby["players"]]

    def _arrivals(self) -> list[Arrival]:
        party = self._session.player.party_news
        listed = party["members"] if party else []
        colours = {member["name"]: members.colour_of(member["colour"]) for member in listed}
        return [
            Arrival(name, colours.get(name, METAL), at) for name, at in self._arrived_at.items()
        ]

    def draw(self, canvas: Canvas) -> None:
        if not (link := self._session.player.browser_link):
            draw_question(canvas, TITLE, DOOR_SHUT, 0, "sad")
            return
        link_lines, look = _link_lines(link, canvas.width), canvas.look
        columns, rows = canvas.width, canvas.height - HEADER_AND_HINT_ROWS - len(link_lines)
        beside = qr_code_size(link, look, columns - SIDE_COLUMNS - GAP, rows)
        above = qr_code_size(link, look, columns, rows - FACE_ROWS)
        if above and (canvas.narrow or not beside or above > beside):
            code = self._draw_upright(self._draw_header(canvas), link, above)
        elif beside:
            code = self._draw_wide(self._draw_header(canvas), link, beside)
        else:
            self._draw_link_alone(canvas, link_lines)
            return
        draw_qr_code(code, link, self._inverted and not look.colours)

    def _draw_header(self, canvas: Canvas) -> Canvas:
        return draw_header(canvas, TITLE, f"{len(self._arrived_at)} here")

    def _draw_wide(self, page: Canvas, link: str, size: Size) -> Canvas:
        """Draw everything around the code, which is on the left. Return the area for the code."""
        link_lines = _link_lines(link, page.width)
        draw_moon(page, GROUND_ROWS + len(link_lines))
        above, foot = page.split_y(-len(link_lines))
        _draw_link(foot, link_lines)
        margin = min(above.width // 40, (above.width - size[0] - SIDE_COLUMNS - GAP) // 2)
        scene = above.middle(size[0] + WIDEST_SIDE, above.height).inset(margin)
        left, side = scene.split_x(size[0], gap=GAP)
        zoom = max(min(side.width // SIDE_COLUMNS, side.height // (2 * PORTRAIT_ROWS)), 1)
        sky, ground = side.split_y(-(PORTRAIT_ROWS * zoom + 1))
        words, mood = _speech(link)
        _draw_sign(sky, words, zoom)
        self._draw_dy73_and_arrivals(ground, mood, zoom)
        return left.middle(*size)

    def _draw_upright(self, page: Canvas, link: str, size: Size) -> Canvas:
        """Draw everything around the code, which is at the top. Return the area for the code."""
        link_lines, (words, mood) = _link_lines(link, page.width), _speech(link)
        lines = wrap(words, page.width - 4)
        spare = page.height - size[1] - len(link_lines)
        if spare >= len(lines) + PORTRAIT_ROWS + 4:
            draw_moon(page, GROUND_ROWS)
            top, ground = page.split_y(-(PORTRAIT_ROWS + 1))
            self._draw_dy73_and_arrivals(ground.inset(1), mood, zoom=1)
            top, speech = top.split_y(-(len(lines) + 3))
            speech.split_y(-1)[0].panel().lines(0, 0, lines, GREEN)
        else:
            top, foot = page.split_y(-min(spare, FACE_ROWS + NAME_ROWS))
            draw_stars(top)
            self._draw_head_and_names(foot.inset(1), words, mood)
        code, below = top.middle(top.width, size[1] + len(link_lines)).split_y(size[1])
        _draw_link(below, link_lines)
        return code.middle(*size)

    def _draw_head_and_names(self, foot: Canvas, words: str, mood: Mood) -> None:
        speech, names = foot.split_y(FACE_ROWS)
        face, speech = speech.split_x(FACE_COLUMNS, gap=1)
        draw_face(face, mood)
        lines = wrap(words, speech.width)
        speech.lines(0, (FACE_ROWS - len(lines)) // 2, lines, GREEN)
        draw_arrivals(names, self._arrivals())

    def _draw_dy73_and_arrivals(self, ground: Canvas, mood: Mood, zoom: int) -> None:
        face, pads = ground.split_x(PORTRAIT_SIZE[0] * zoom, gap=zoom)
        draw_face(face.split_y(PORTRAIT_ROWS * zoom)[0], mood)
        draw_arrivals(pads, self._arrivals())

    def _draw_link_alone(self, canvas: Canvas, link_lines: list[str]) -> None:
        page = canvas.split_y(-len(link_lines))[0]
        draw_arrivals(draw_question(page, TITLE, NO_ROOM, NAME_ROWS, "glad"), self._arrivals())
        _draw_link(canvas.part(0, page.height - 1, canvas.width, len(link_lines)), link_lines)

    def hints(self) -> Hints:
        look, hints = self._app.look, [Hint("Enter", "done", main=True)]
        if not look.touch:
            hints.append(Hint("C", "copy the link"))
        if not look.colours:
            hints.append(Hint("I", "invert"))
        if not self._session.by_browser:
            hints.append(Hint("M", "other ways"))
        return [*hints, BACK]

    def press(self, key: str) -> None:
        if key in ("enter", "esc"):
            self.finish(False)
        elif command(key) == "m" and not self._session.by_browser:
            self.finish(True)
        elif command(key) == "i":
            self._inverted = not self._inverted
        elif command(key) == "c" and (link := self._session.player.browser_link):
            self._app.notify(COPIED if self._app.device.copy(link) else NOT_COPIED)


def _speech(link: str) -> tuple[str, Mood]:
    if not phones_can_reach(link):
        return LOCAL_ONLY, "sad"
    if is_refused_address(link):
        return NOT_PRIVATE, "sad"
    return SCAN if link.startswith("https:") else SCAN_ON_WIFI, "glad"


def _draw_sign(sky: Canvas, words: str, zoom: int) -> None:
    """Draw a heading in large letters, over DY-73's words."""
    sky = sky.middle(WIDEST_SPEECH, sky.height).split_y(-zoom)[0]
    lines = wrap(words, sky.width - 4)
    heading, speech = sky.split_y(-(len(lines) + 2))
    draw_lettering(heading, "Scan me", CHEESE)
    speech.panel().lines(0, 0, lines, GREEN)


def _link_lines(link: str, columns: int) -> list[str]:
    """Break the link into rows. If it needs two, the second is its secret where that fits."""
    address, mark, secret = link.partition("#")
    if max(width(address), width(mark + secret)) <= columns < width(link):
        return [address, mark + secret]
    return wrap(link, columns)


def _draw_link(canvas: Canvas, lines: list[str]) -> None:
    canvas.fill(GROUND)
    for y, line in enumerate(lines):
        canvas.centre(y, line, ACCENT)

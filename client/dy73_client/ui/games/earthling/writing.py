"""The first half of a round: the question, and the line on which a player types an answer."""

import time

from dy73.games.earthling import ANSWER, MAX_ANSWER, PASS, checked_answer
from dy73.text import plain
from dy73_client.ui.games.earthling import contestants, pictures, words
from dy73_client.ui.games.earthling.headline import draw_headline
from dy73_client.ui.games.earthling.studio import Studio, split_wing
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.face import FACE_ROWS, PORTRAIT_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import PASTED
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, PLAIN, Style
from dy73_client.ui.kit.widgets import LineEditor

MAX_TYPED = 4 * MAX_ANSWER  # so that a long answer can be refused, and then edited
STRAY_ENTER_SECONDS = 1.5  # for this long, Enter on a new line was meant for what came before
DESK_ROWS, DESK_COLUMNS = 3, 80
EARTH_COLUMNS = 15
SIGN_MARGINS = 4, 2  # the columns and rows that its frame takes
MOST_SIGN_PADDING = 2  # rows, so that the line stays above a phone's keyboard


class Draft:
    """The answer that one player is typing."""

    def __init__(self, label: str) -> None:
        self.label = label  # different in each round, as a page restores unsent text by its label
        self.editor = LineEditor(MAX_TYPED)
        self.may_pass = False  # whether Enter has been pressed once on the empty line
        self.sent = False  # whether it is on its way, or has been accepted
        self.timed_out = False  # whether the clock has tried to send it
        self._stray_until = time.perf_counter() + STRAY_ENTER_SECONDS

    @property
    def length(self) -> int:
        return len(plain(self.editor.text))

    def press(self, key: str) -> str | None:
        """Return the action to send, if the key asks for one. Refuse an answer that is too long."""
        if key == "esc":
            self.editor.set("")
        elif key != "enter":
            self.editor.press(key)
        elif text := checked_answer(self.editor.text):
            return f"{ANSWER} {text}"
        elif self.may_pass:
            return PASS
        else:
            self.may_pass = time.perf_counter() >= self._stray_until
        self.may_pass = self.may_pass and not self.editor.text.strip()
        return None

    def what_fits(self) -> str:
        """Return as much of the answer as is allowed, without splitting a letter or an emoji."""
        editor = LineEditor(MAX_ANSWER)
        editor.press(PASTED + plain(self.editor.text))
        return checked_answer(editor.text)

    def hints(self, touch: bool) -> Hints:
        if self.length:
            return [Hint("Enter", "send", main=True)]
        passing = Hint("Enter", "really pass" if self.may_pass else "pass", main=not touch)
        # The arrow does nothing on an empty line. It is the tap that opens the phone's keyboard.
        return [Hint("→", "write", main=True, starts_typing=True), passing] if touch else [passing]

    def draw(self, desk: Canvas, owner: str, style: Style) -> None:
        inside = _draw_desk(desk, owner, style)
        self.editor.draw(inside, self.label, prose=True)
        over = self.length - MAX_ANSWER
        count = f" {self.length}/{MAX_ANSWER} "
        if over > 0:
            desk.right(desk.width - 2, 2, f" {over} too many:{count}", ALERT.inverse())
        else:
            desk.right(desk.width - 2, 2, count, DIM)
        if self.may_pass:
            again = "Pass again" if desk.look.touch else "Enter again"
            desk.put(2, 2, f" {again} if you mean it. ", GOLD)


def _draw_desk(desk: Canvas, title: str, style: Style) -> Canvas:
    desk.fill(theme.INK)
    inside = desk.box(style)
    if title:
        desk.put(2, 0, f" {title} ", style.inverse())
    return inside


def draw_notice(desk: Canvas, title: str, text: str, style: Style = PLAIN) -> None:
    """Draw a message where the line would be."""
    _draw_desk(desk, title, style).centre(0, text, BOLD)


def draw_question(canvas: Canvas, studio: Studio) -> Canvas:
    """Draw all but the desk, and return the place for that, which is just under the question."""
    stage = studio.draw_set(canvas, contestants.rows_for(canvas, len(studio.players)))
    if canvas.narrow:
        sign, desk, clock = _lay_out_upright(stage, studio)
    else:
        sign, desk, clock = _lay_out_wide(stage, studio)
    face = pictures.draw_sign(sign, words.round_title(studio.round), theme.INK, studio.beat(canvas))
    draw_headline(face, studio.question, BOLD)
    studio.draw_clock(clock)
    return desk


def _lay_out_upright(stage: Canvas, studio: Studio) -> tuple[Canvas, Canvas, Canvas]:
    """Put the question and the line at the top, and DY-73 where a phone's keyboard will be."""
    needed = _sign_rows(studio.question, stage.width)
    spare = stage.height - DESK_ROWS - 1 - needed
    if spare >= FACE_ROWS:
        spare -= PORTRAIT_ROWS if spare >= PORTRAIT_ROWS else FACE_ROWS
    sign, below = stage.split_y(needed + min(spare, MOST_SIGN_PADDING))
    desk, below = below.split_y(DESK_ROWS)
    clock, below = below.split_y(1)
    studio.draw_presenter_and_earth(below)
    return sign, desk, clock


def _lay_out_wide(stage: Canvas, studio: Studio) -> tuple[Canvas, Canvas, Canvas]:
    stage, clock = stage.split_y(-1)
    wing, rest = split_wing(stage)
    margin = 1 if rest.height > 2 * PORTRAIT_ROWS else 0
    sign, below = rest.inset(margin, margin).split_y(-DESK_ROWS, gap=margin)
    if not studio.draw_presenter(wing):
        sign, sky = sign.split_x(-EARTH_COLUMNS)
        studio.draw_earth(sky.split_x(1)[1])
    return sign, below.middle(DESK_COLUMNS, DESK_ROWS), clock


def _sign_rows(question: str, columns: int) -> int:
    return len(wrap(question, columns - SIGN_MARGINS[0])) + SIGN_MARGINS[1]

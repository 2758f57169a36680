"""Asks for a name, and whether a newcomer is the person who has used that name here before."""

from dy73.text import MAX_NAME, checked_name
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.lettering import LOGO_ROWS, draw_logo
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Ask, Choice
from dy73_client.ui.kit.hints import BACK, Hints
from dy73_client.ui.kit.questions import draw_dy73, draw_speech, speech_rows
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session import voice

# The server refuses with this code if another device has used the name. The text of the first such
# refusal is the question to pass to `ask_if_same`.
NAME_CLASH = "name"
HELLO, YOUR_NAME = "Hello", "Your name"
SAME_OR_NOT = [Item("Yes, that is me", True), Item("No, I am someone else", False)]


class Welcome(Ask):
    """Asks a newcomer's name. It is a phone's first screen, so there it has the logo too."""

    def __init__(self, app: App) -> None:
        super().__init__(app, HELLO, voice.ASKING_NAME, MAX_NAME, checked_name, YOUR_NAME)

    def draw(self, canvas: Canvas) -> None:
        if not (canvas.narrow or canvas.look.touch):
            super().draw(canvas)
            return
        page, rows = draw_header(canvas, HELLO), self._answer_rows(canvas)
        sky = draw_dy73(page, self._mood, rows=LOGO_ROWS + speech_rows(page, self.question, rows))
        spare = max(sky.height - LOGO_ROWS - speech_rows(sky, self.question, rows), 0)
        logo, below = sky.split_y(LOGO_ROWS + spare // 3)
        draw_logo(logo if canvas.narrow else logo.split_x(logo.width * 2 // 3)[0])
        self._draw_answer(draw_speech(below, self.question, rows))

    def hints(self) -> Hints:
        """Going back quits, which on a phone would leave nothing to look at."""
        return [hint for hint in super().hints() if hint != BACK or not self.app.look.touch]


def ask_name(app: App, title: str | None, question: str, label: str = YOUR_NAME) -> str | None:
    return app.show(Ask(app, title, question, MAX_NAME, checked_name, label))


def ask_if_same(app: App, title: str | None, question: str) -> bool | None:
    """Ask whether the player is the name's earlier user. Return None if they back out."""
    app.drop_keys()  # an extra Enter must not answer it
    return app.show(Choice(app, title, question, SAME_OR_NOT))


def ask_for_another_name(app: App, title: str | None, taken: str) -> str | None:
    return ask_name(app, title, f"Then {taken} is taken here. What shall I call you instead?")

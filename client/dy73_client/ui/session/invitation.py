"""How friends get in, as every screen that mentions it shows it."""

from dy73_client.ui.kit.art.face import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.pages import draw_question
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import ACCENT, DIM, PLAIN
from dy73_client.ui.session.visit import Visit

COPY_KEY, COPY_HINT = "c", ("C", "invite")


def _ways_in(visit: Visit) -> list[tuple[str, str]]:
    how = "In another terminal: " if visit.private else "Friends join with: "
    ssh = visit.plan.server and visit.plan.server.ssh
    return [
        (how, f"dy73 join {visit.invite}"),
        *([("With nothing installed: ", ssh)] if ssh else []),
    ]


def open_to_friends(visit: Visit) -> bool:
    """False for a server that was started only to play on."""
    server = visit.plan.server
    return not visit.private or bool(server and server.hosting)


def invitation_rows(visit: Visit) -> int:
    return len(_ways_in(visit)) if open_to_friends(visit) else 0


def draw_invitation(canvas: Canvas, visit: Visit) -> None:
    """Two rows. A command too long to share its row has the whole of it."""
    if not open_to_friends(visit):
        canvas.put(0, 1, "For friends on other machines, quit and run: dy73 host", DIM)
    for y, (how, command) in enumerate(_ways_in(visit)):
        fits = width(how + command) <= canvas.width
        canvas.spans(0, y, [(how if fits else "", PLAIN), (command, ACCENT)])
    canvas.on_click(lambda: COPY_KEY)


def draw_question_and_invitation(
    canvas: Canvas, visit: Visit, title: str, question: str, rows: int, mood: Mood
) -> Canvas:
    """As `draw_question`, with the invitation just above the hints."""
    room = draw_question(canvas.split_y(-2)[0], title, question, rows, mood)
    draw_invitation(canvas.part(1, canvas.height - 3, canvas.width - 2, 2), visit)
    return room


class Invitation(Screen[None]):
    """No terminal says whether it took the copy, so the mouse is left free to select."""

    takes_mouse = False

    def __init__(self, visit: Visit, sent: bool) -> None:
        self._visit = visit
        self._news = (
            "I have sent the invite to your clipboard. If it is not there, select it below."
            if sent
            else "I cannot reach this terminal's clipboard. You can select the invite below."
        )

    def draw(self, canvas: Canvas) -> None:
        draw_question_and_invitation(canvas, self._visit, "Invite friends", self._news, 0, "glad")

    def hints(self) -> Hints:
        return [("Any key", "back")]

    def press(self, key: str) -> None:
        self.finish(None)


def copy_invitation(visit: Visit) -> None:
    visit.app.show(Invitation(visit, sent=visit.app.terminal.copy(_ways_in(visit)[0][1])))

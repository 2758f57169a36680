"""How friends get in, as every screen that mentions it shows it."""

from dy73.notices import Route, best_route
from dy73_client.ui.kit.art.face import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.pages import draw_question
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM, PLAIN, Span
from dy73_client.ui.session.visit import Visit

INVITE_KEY, INVITE_HINT = "c", ("C", "invite")
HOW_TO_INVITE = "Press C to invite friends, on this network or over the internet."
ROWS = 2


def route_in(visit: Visit) -> Route:
    """Only the host is told of the ssh door."""
    ways = visit.player.ways_in
    return best_route(ways) if ways else Route(invite=visit.player.invite, ssh=None)


def line_to_copy(route: Route) -> tuple[str, str, str]:
    """A command, and in a comment another for a friend who lacks it."""
    join = f"join {route['invite']}"
    if route["ssh"]:
        return f"dy73 {join}", "# or, with nothing installed:", route["ssh"]
    return f"dy73 {join}", "# or, in a fresh copy of DY-73:", f"python3 scripts/play.py {join}"


def open_to_friends(visit: Visit) -> bool:
    """False for a server that was started only to play on, until friends are invited."""
    server = visit.plan.server
    return not visit.private or bool(server and server.hosting)


def _rows(visit: Visit) -> list[tuple[Span, str]]:
    """Some words, and a command."""
    ways, route = visit.player.ways_in, route_in(visit)
    how: Span = "In another terminal: " if visit.private else "Friends join with: ", PLAIN
    if ways and ways["moves"] and route != visit.copied:
        how = "Press C, and send anew: ", ALERT
    rows = [(how, line_to_copy(route)[0])]
    if not open_to_friends(visit):
        return [*rows, ((HOW_TO_INVITE, DIM), "")]
    if ways and ways["trouble"]:
        return [((ways["trouble"], ALERT), ""), *rows]
    return [*rows, (("With nothing installed: ", PLAIN), route["ssh"])] if route["ssh"] else rows


def invitation_rows(visit: Visit) -> int:
    return len(_rows(visit)) if open_to_friends(visit) else 0


def draw_invitation(canvas: Canvas, visit: Visit) -> None:
    """On `ROWS` rows. A command too long to share its row has the whole of it."""
    for y, ((words, style), command) in enumerate(_rows(visit)):
        fits = not command or width(words + command) <= canvas.width
        canvas.spans(0, y, [(shorten(words, canvas.width) * fits, style), (command, ACCENT)])
    canvas.on_click(lambda: INVITE_KEY)


def draw_question_and_invitation(
    canvas: Canvas, visit: Visit, title: str, question: str, rows: int, mood: Mood
) -> Canvas:
    """As `draw_question`, with the invitation just above the hints."""
    room = draw_question(canvas.split_y(-ROWS)[0], title, question, rows, mood)
    draw_invitation(canvas.part(1, canvas.height - 1 - ROWS, canvas.width - 2, ROWS), visit)
    return room

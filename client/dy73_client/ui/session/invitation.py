"""How friends get in, as every screen that mentions it shows it."""

from dy73.notices import Route, best_route
from dy73_client.ui.kit.art.face import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.pages import draw_question
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM, PLAIN, Span
from dy73_client.ui.session.client_session import ClientSession

INVITE_KEY, INVITE_HINT = "c", ("C", "invite")
HOW_TO_INVITE = "Press C to invite friends, on this network or over the internet."
BY_SSH = "With nothing installed: "
ROWS = 3  # at most


def best_way_in(session: ClientSession) -> Route:
    """Only the host is told of the ssh door."""
    ways = session.player.ways_in
    if ways:
        return best_route(ways)
    return Route(invite=session.player.invite, ssh=None, fingerprint=None)


def line_to_copy(route: Route) -> list[str]:
    """The parts of one line: a command, and in a comment another for a friend who lacks it."""
    join = f"join {route['invite']}"
    if route["ssh"]:
        return [f"dy73 {join}", "# or, with nothing installed:", *_ssh_and_fingerprint(route)]
    return [f"dy73 {join}", "# or, in a fresh copy of DY-73:", f"python3 scripts/play.py {join}"]


def _ssh_and_fingerprint(route: Route) -> tuple[str, str]:
    """The ssh command, and the comment that follows it.

    zsh and cmd.exe pass the comment on, and ssh sends it as a command, which the door ignores. With
    a command, ssh asks for a terminal only if it is given `-t`.
    """
    return f"{route['ssh']} -t", f"# fingerprint {route['fingerprint']}"


def open_to_friends(session: ClientSession) -> bool:
    """False for a server that was started only to play on, until friends are invited."""
    server = session.plan.server
    return not session.private or bool(server and server.hosting)


def _rows(session: ClientSession, columns: int, height: int) -> list[tuple[Span, str]]:
    """Each row's words and command. The ssh line is never shown without its fingerprint."""
    ways, route = session.player.ways_in, best_way_in(session)
    how: Span = "In another terminal: " if session.private else "Friends join with: ", PLAIN
    if ways and ways["moves"] and route != session.copied:
        how = "Press C, and send anew: ", ALERT
    rows = [(how, line_to_copy(route)[0])]
    if not open_to_friends(session):
        return [*rows, ((HOW_TO_INVITE, DIM), "")]
    if ways and ways["trouble"]:
        return [((ways["trouble"], ALERT), ""), *rows]
    if ways and ways["warning"]:  # the first sentence, as the rest would not fit
        what, _, why = ways["warning"].partition(". ")
        return [((f"{what}. Press C to see why." if why else what, ALERT), ""), *rows]
    if not route["ssh"]:
        return rows
    command, comment = _ssh_and_fingerprint(route)
    if height >= ROWS:
        return [*rows, ((BY_SSH, PLAIN), command), ((comment, PLAIN), "")]
    if width(whole := f"{command} {comment}") <= columns:
        return [*rows, ((BY_SSH, PLAIN), whole)]
    return [*rows, ((BY_SSH + "press C for the ssh line and its fingerprint.", PLAIN), "")]


def invitation_rows(session: ClientSession) -> int:
    return len(_rows(session, columns=0, height=ROWS)) if open_to_friends(session) else 0


def draw_invitation(canvas: Canvas, session: ClientSession) -> None:
    """On two rows, or on `ROWS`. A command too long to share its row has the whole of it."""
    for y, ((words, style), command) in enumerate(_rows(session, canvas.width, canvas.height)):
        fits = not command or width(words + command) <= canvas.width
        canvas.spans(0, y, [(shorten(words, canvas.width) * fits, style), (command, ACCENT)])
    canvas.on_click(lambda: INVITE_KEY)


def draw_question_and_invitation(
    canvas: Canvas, session: ClientSession, title: str, question: str, rows: int, mood: Mood
) -> Canvas:
    """As `draw_question`, with the invitation just above the hints."""
    height = max(invitation_rows(session), 2)
    room = draw_question(canvas.split_y(-height)[0], title, question, rows, mood)
    draw_invitation(canvas.part(1, canvas.height - 1 - height, canvas.width - 2, height), session)
    return room

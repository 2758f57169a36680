"""The lines at the foot of a screen that say how friends can join."""

from dy73.invite import parse_invite
from dy73.notices import Route, best_route
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM, PLAIN, Span
from dy73_client.ui.session.client_session import ClientSession

INVITE_KEY, INVITE_HINT = "c", ("C", "invite")
HOW_TO_INVITE = "Press C to invite friends, on this network or over the internet."
BY_SSH = "With nothing installed: "
MAX_ROWS = 3


def is_local(invite: str) -> bool:
    return parse_invite(invite).host in ("127.0.0.1", "::1", "localhost")


def _is_private(session: ClientSession) -> bool:
    """Return whether only this machine can reach the server."""
    ways_in = session.player.ways_in
    return (
        session.is_host and not (ways_in and ways_in["relayed"]) and is_local(session.player.invite)
    )


def route_for_friends(session: ClientSession) -> Route:
    """Return the best way to join. Only the host knows about the ssh door and the relay."""
    ways_in = session.player.ways_in
    if ways_in:
        return best_route(ways_in)
    return Route(invite=session.player.invite, ssh=None, fingerprint=None)


def line_to_copy(route: Route) -> list[str]:
    """Return the parts of the line to send: a command, and a comment for those without DY-73."""
    join = f"join {route['invite']}"
    if route["ssh"]:
        return [f"dy73 {join}", "# or, with nothing installed:", *_ssh_and_fingerprint(route)]
    return [f"dy73 {join}", "# or, in a fresh copy of DY-73:", f"python3 scripts/play.py {join}"]


def _ssh_and_fingerprint(route: Route) -> tuple[str, str]:
    """Return the ssh command, and the comment that follows it.

    zsh and cmd.exe pass the comment on, and ssh sends it as a command, which the door ignores. With
    a command, ssh asks for a terminal only if it is given `-t`.
    """
    return f"{route['ssh']} -t", f"# fingerprint {route['fingerprint']}"


def open_to_friends(session: ClientSession) -> bool:
    """Return False if the server was started for solo play and nobody has been invited yet."""
    server = session.plan.server
    return not _is_private(session) or bool(server and server.hosting)


def _rows(session: ClientSession, columns: int, height: int) -> list[tuple[Span, str]]:
    """Return each row's label and command. The ssh line is never shown without its fingerprint."""
    ways_in, route = session.player.ways_in, route_for_friends(session)
    how: Span = "In another terminal: " if _is_private(session) else "Friends join with: ", PLAIN
    if ways_in and ways_in["moves"] and route != session.copied_route:
        how = "Press C, and send anew: ", ALERT
    rows = [(how, line_to_copy(route)[0])]
    if not open_to_friends(session):
        return [*rows, ((HOW_TO_INVITE, DIM), "")]
    if ways_in and ways_in["trouble"]:
        return [((ways_in["trouble"], ALERT), ""), *rows]
    if ways_in and ways_in["warning"]:  # the first sentence, as the rest would not fit
        what, _, why = ways_in["warning"].partition(". ")
        return [((f"{what}. Press C to see why." if why else what, ALERT), ""), *rows]
    if not route["ssh"]:
        return rows
    command, comment = _ssh_and_fingerprint(route)
    if height >= MAX_ROWS:
        return [*rows, ((BY_SSH, PLAIN), command), ((comment, PLAIN), "")]
    if width(whole := f"{command} {comment}") <= columns:
        return [*rows, ((BY_SSH, PLAIN), whole)]
    return [*rows, ((BY_SSH + "press C for the ssh line and its fingerprint.", PLAIN), "")]


def invitation_rows(session: ClientSession) -> int:
    return len(_rows(session, columns=0, height=MAX_ROWS)) if open_to_friends(session) else 0


def draw_invitation(canvas: Canvas, session: ClientSession) -> None:
    """Draw on two or three rows. A label is dropped if its command needs the whole row."""
    for y, ((words, style), command) in enumerate(_rows(session, canvas.width, canvas.height)):
        fits = not command or width(words + command) <= canvas.width
        label = shorten(words, canvas.width) if fits else ""
        canvas.spans(0, y, [(label, style), (command, ACCENT)])
    canvas.on_click(lambda: INVITE_KEY)

"""The rows at the foot of a screen that say how friends can join."""

from typing import NamedTuple

from dy73.notices import Route
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM, PLAIN, Style
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation.routes import (
    line_to_copy,
    route_for_friends,
    route_is_stale,
    ssh_and_fingerprint,
)

INVITE_KEY, INVITE_HINT = "c", Hint("C", "invite")
HOW_TO_INVITE = "Press C to invite friends, on their phones or at their own terminals."
HOW_TO_INVITE_BRIEFLY = "Press C to invite friends."
BY_PHONE = "Friends with phones: press C for the QR code."
BY_PHONE_BRIEFLY = "Press C for the QR code that phones scan."
BY_SSH = "With nothing installed: "
MAX_ROWS = 3


class Row(NamedTuple):
    label: str
    command: str = ""  # for a friend to type. The label is dropped if this needs the whole row
    style: Style = PLAIN  # of the label


def invitation_rows(session: ClientSession, narrow: bool = False) -> int:
    """The rows that `draw_invitation` can use. A touch screen has a button for it instead."""
    if session.app.look.touch or not session.open_to_friends:
        return 0
    return 1 if narrow else len(_rows(session, columns=0, height=MAX_ROWS))


def draw_invitation(canvas: Canvas, session: ClientSession) -> None:
    if canvas.look.touch:
        return
    if canvas.narrow:
        canvas, rows = canvas.row(-1), [_narrow_row(session, canvas.width)]
    else:
        rows = _rows(session, canvas.width, canvas.height)
    for y, row in enumerate(rows[: canvas.height]):
        fits = not row.command or width(row.label + row.command) <= canvas.width
        label = shorten(row.label, canvas.width) if fits else ""
        canvas.spans(0, y, [(label, row.style), (row.command, ACCENT)])
    canvas.on_click(lambda: INVITE_KEY)


def _rows(session: ClientSession, columns: int, height: int) -> list[Row]:
    """Return the rows for a wide window, the most important first."""
    if session.by_browser:
        return [Row(BY_PHONE)]
    ways_in, route = session.player.ways_in, route_for_friends(session)
    label = "In another terminal: " if session.is_private else "Friends join with: "
    rows = [Row(label, line_to_copy(route)[0])]
    if route_is_stale(session):
        rows = [Row("Press C, and send anew: ", rows[0].command, ALERT)]
    if not session.open_to_friends:
        return [*rows, Row(HOW_TO_INVITE, style=DIM)]
    if session.player.browser_link:
        rows.append(Row(BY_PHONE))
    if ways_in and ways_in["trouble"]:
        return [Row(ways_in["trouble"], style=ALERT), *rows]
    if ways_in and ways_in["warning"]:  # the first sentence, as the rest would not fit
        what, _, why = ways_in["warning"].partition(". ")
        return [Row(f"{what}. Press C to see why." if why else what, style=ALERT), *rows]
    if route["ssh"]:
        keys = "C, then M," if session.player.browser_link else "C"
        rows += _ssh_rows(route, columns, height - len(rows), keys)
    return rows


def _ssh_rows(route: Route, columns: int, height: int, keys: str) -> list[Row]:
    """The ssh line is never shown without its fingerprint. `keys` lead to a screen with both."""
    command, comment = ssh_and_fingerprint(route)
    if height > 1:
        return [Row(BY_SSH, command), Row(comment)]
    if width(whole := f"{command} {comment}") <= columns:
        return [Row(BY_SSH, whole)]
    return [Row(f"{BY_SSH}press {keys} for the ssh line and its fingerprint.")]


def _narrow_row(session: ClientSession, columns: int) -> Row:
    ways_in = session.player.ways_in
    if ways_in and ways_in["trouble"]:
        return Row("Nobody can come through the relay now.", style=ALERT)
    if ways_in and ways_in["warning"]:
        return Row("The relay has a problem. Press C to see.", style=ALERT)
    if route_is_stale(session):
        return Row("The invite has changed. Press C to resend.", style=ALERT)
    if session.by_browser or session.player.browser_link:
        return Row(BY_PHONE_BRIEFLY)
    command = line_to_copy(route_for_friends(session))[0]
    if session.open_to_friends and width(command) <= columns:
        return Row("Friends join with: ", command)
    return Row(HOW_TO_INVITE_BRIEFLY, style=DIM)

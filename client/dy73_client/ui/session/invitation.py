"""How friends get in, as every screen that mentions it shows it."""

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import ACCENT, DIM, PLAIN
from dy73_client.ui.kit.text import width
from dy73_client.ui.session.visit import Visit


def draw_invitation(canvas: Canvas, visit: Visit) -> None:
    """Two rows. A command too long to share its row has the whole of it."""
    server = visit.plan.server
    rows = [
        (
            "In another terminal: " if visit.private else "Friends join with: ",
            f"dy73 join {visit.invite}",
        )
    ]
    if server and server.ssh:
        rows.append(("With nothing installed: ", server.ssh))
    elif visit.private and not (server and server.hosting):
        canvas.put(0, 1, "For friends on other machines, quit and run: dy73 host", DIM)
    for y, (how, command) in enumerate(rows):
        fits = width(how + command) <= canvas.width
        canvas.spans(0, y, [(how if fits else "", PLAIN), (command, ACCENT)])

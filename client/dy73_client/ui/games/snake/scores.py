"""Draws each snake's score and ping, after the number that it wears."""

from collections.abc import Mapping

from dy73.games.snake.types import SnakeBody
from dy73_client.api.view import View
from dy73_client.ui.games.snake.prediction import NEAR_SECONDS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width, width
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, SPACE, Span
from dy73_client.ui.session.members import ping, with_crown
from dy73_client.ui.table.seats import Seats

MOST_COLUMNS = 32  # for one score
LONGEST_SHORT_PING = 999


def draw_scores(canvas: Canvas, view: View, snakes: list[SnakeBody], across: int) -> None:
    """Draw the scores in rows of `across`."""
    seats, solo = Seats(view), len(snakes) == 1
    listed = canvas.narrow and across == 1  # then the points line up on the right
    columns = canvas.width - 1 if listed else min((canvas.width - 1) // across, MOST_COLUMNS)
    for seat, snake in enumerate(snakes):
        wins = f" {snake['wins']}★" if snake["wins"] and not solo else ""
        score = f" {snake['score']}" if view.options["mode"] == "arena" or solo else ""
        room = columns - width(score + wins) - 4
        badge, style = (str(seat + 1), seats.style(seat)) if snake["alive"] else ("X", DIM)
        row, column = divmod(seat, across)
        x = canvas.put(1 + column * columns, row, badge, style.inverse())
        stem = view.seats[seat].partition(" (")[0]  # the badge tells Ada (2) from Ada
        stem = "You" if view.mine == [seat] else stem
        short = with_crown(stem, stem if seats.wears_crown(seat) else None, room)
        label = seats.label(seat, room) if room > 12 else [(short, style)]
        points = [(score, BOLD), (wins, GOLD)]
        x = canvas.spans(x + 1, row, label)
        canvas.spans(columns - line_width(points) if listed else x, row, points)


def draw_pings(line: Canvas, view: View, pings: Mapping[str, int]) -> None:
    """Show everyone's ping, unless all are at this terminal and the server is near."""
    known = {seat: pings[name] for seat, name in enumerate(view.seats) if name in pings}
    if all(seat in view.mine and ms < 1000 * NEAR_SECONDS for seat, ms in known.items()):
        return
    seats, quiet = Seats(view), DIM.on(SPACE)
    full: list[Span] = [(" Ping ", quiet)]
    short: list[Span] = [(" Ping ", quiet)]
    for seat, ms in known.items():
        badge = str(seat + 1), seats.style(seat).inverse()
        full += [badge, (f" {ping(ms)} ", quiet)]
        short += [badge, (f"{min(ms, LONGEST_SHORT_PING):>3} ", quiet)]
    line.spans(0, 0, full if line_width(full) <= line.width else [*short, ("ms ", quiet)])

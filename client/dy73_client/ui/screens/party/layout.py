"""Where each part of the party's room goes: side by side in a wide window, or else stacked."""

import math
from typing import NamedTuple

from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.screens.party.vote import TILE_ROWS, TILES_ACROSS

GAMES_COLUMNS = 44
PANEL_EDGES = 2  # the rows of a panel's title and footnote
STATUS_ROWS = 2
FEWEST_POINTS_ROWS = 3  # enough for six members in two columns
COVER_ROWS = 11, 15  # the fewest and the most


class RoomLayout(NamedTuple):
    route: Canvas
    games: Canvas
    status: Canvas
    points: Canvas
    feed: Canvas
    invitation: Canvas
    cover: Canvas | None  # for the highlighted game's picture, if there is room


def lay_out(page: Canvas, games: int, members: int, invitation_rows: int) -> RoomLayout:
    if page.narrow:
        return _stacked(page, games, members, invitation_rows)
    return _side_by_side(page, games, invitation_rows)


def _side_by_side(page: Canvas, game_count: int, invitation_rows: int) -> RoomLayout:
    """To show every game, the panels take the gap under the route, and then rows from the feed."""
    route, page = page.split_y(min(max(page.height // 6, 3), 9))
    below_rows = max((page.height - 1) // 3, 8)
    spare = page.height - below_rows - PANEL_EDGES - game_count
    if spare > 0:
        page = page.split_y(1)[1]
    else:
        below_rows = max(below_rows + spare, 1 + FACE_ROWS + invitation_rows)
    panels, below = page.inset(1).split_y(-below_rows)
    games, points = panels.split_x(max(GAMES_COLUMNS, panels.width // 4), gap=1)
    cover = None
    if panels.width >= 118 and panels.height >= 14:
        cover, points = points.split_x(-max(panels.width // 4, 33), gap=1)
    status, below = below.split_y(1)
    feed, invitation = below.split_y(below.height - invitation_rows)
    feed = feed.split_y(1)[1] if feed.height > 5 else feed
    return RoomLayout(route, games, status, points, feed, invitation, cover)


def _stacked(page: Canvas, games: int, members: int, invitation_rows: int) -> RoomLayout:
    """Give each part the least that it can use, and share out the other rows in order of need."""
    tile_lines = math.ceil(games / TILES_ACROSS)
    rows = {  # from the top
        "route": 3,
        "cover": 0,
        "games": PANEL_EDGES + 2 * TILE_ROWS,
        "status": STATUS_ROWS,
        "points": PANEL_EDGES + min(members, FEWEST_POINTS_ROWS),
        "feed": FACE_ROWS,
        "invitation": invitation_rows,
    }

    def grow(part: str, wanted: int, step: int | None = None) -> None:
        """Give the part this many rows if there is room, or else as many whole steps as fit."""
        missing, spare = wanted - rows[part], page.height - sum(rows.values())
        if missing > 0:
            rows[part] += min(missing, spare - spare % (step or missing))

    grow("games", PANEL_EDGES + tile_lines * TILE_ROWS, step=TILE_ROWS)
    grow("feed", FACE_ROWS + 2, step=1)
    grow("points", PANEL_EDGES + math.ceil(members / 2), step=1)  # in two columns
    grow("points", PANEL_EDGES + members)
    grow("cover", COVER_ROWS[0])
    grow("games", PANEL_EDGES + tile_lines * (TILE_ROWS + 1))  # with gaps between the tiles
    grow("route", 5)
    grow("points", PANEL_EDGES + 2 * members)  # for the larger rockets
    grow("feed", FACE_ROWS + 3)
    grow("status", STATUS_ROWS + 2)  # with margins
    if rows["cover"]:
        grow("cover", COVER_ROWS[1], step=1)
    grow("points", PANEL_EDGES + 3 * members)
    grow("feed", page.height, step=1)

    parts, y = {}, 0
    for part, height in rows.items():
        parts[part] = page.inset(0 if part == "route" else 1).part(0, y, page.width, height)
        y += height
    parts["route"] = parts["route"].split_y(4)[0]  # any fifth row is a gap
    parts["status"] = parts["status"].middle(page.width, STATUS_ROWS)
    cover = parts.pop("cover")
    return RoomLayout(**parts, cover=cover.split_y(-1)[0] if cover.height else None)

"""Where each part of the party's room goes: side by side in a wide window, or else stacked.

Each part first gets the least that it can use. The other rows are shared out in order of need.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.screens.party.game_list import TILE_ROWS, TILES_ACROSS

GAMES_COLUMNS, POINTS_COLUMNS, COVER_COLUMNS = 37, 37, 44  # the fewest for each
MARGINS = 2  # the columns of a panel that its text leaves free
ROUTE_ROWS = 3, 9  # the fewest and the most
ROWS_FOR_EMBLEMS = 7  # of the route
COVER_ROWS = 9, 13
ROWS_FOR_A_COVER = 28  # of a wide page
FEWEST_GAME_ROWS = 4
FEWEST_POINTS_ROWS = 3  # enough for six members in two columns

RowsAtWidth = Callable[[int], int]


class Contents(NamedTuple):
    """How much the room has to show."""

    games: int
    members: int
    invitation_rows: int
    errand_rows: RowsAtWidth
    twist_rows: RowsAtWidth
    description_rows: RowsAtWidth


class RoomLayout(NamedTuple):
    """The parts of the room. The route, the cover and the invitation may have no rows."""

    route: Canvas
    errand: Canvas
    status: Canvas
    games: Canvas
    cover: Canvas  # for the highlighted game's picture
    description: Canvas
    points: Canvas
    feed: Canvas
    invitation: Canvas


class _Rows:
    """Shares out a page's rows among bands, which are given from the top."""

    def __init__(self, page: Canvas, **fewest: int) -> None:
        self._page = page
        self.of = fewest

    def grow(self, band: str, wanted: int, step: int | None = None) -> None:
        """Give the band this many rows if there is room, or else as many whole steps as fit."""
        missing, spare = wanted - self.of[band], self._page.height - sum(self.of.values())
        if missing > 0 and spare > 0:
            self.of[band] += min(missing, spare - spare % (step or missing))

    def bands(self) -> dict[str, Canvas]:
        bands, rest = {}, self._page
        for band, rows in self.of.items():
            bands[band], rest = rest.split_y(rows)
        return bands


def lay_out(page: Canvas, contents: Contents) -> RoomLayout:
    return _stacked(page, contents) if page.narrow else _side_by_side(page, contents)


def _side_by_side(page: Canvas, contents: Contents) -> RoomLayout:
    """Put the errand over the games, and the route over the points and any picture."""
    games_columns = max(GAMES_COLUMNS, page.width * 2 // 7)
    points_columns = max(POINTS_COLUMNS, page.width * 2 // 7)
    cover_columns = page.width - games_columns - points_columns - 2
    has_cover = cover_columns >= COVER_COLUMNS and page.height >= ROWS_FOR_A_COVER
    # The route shows the stops' emblems only if it is tall, and has the whole width.
    route_rows = min(page.height // 6, ROUTE_ROWS[1])
    route_is_apart = route_rows >= ROWS_FOR_EMBLEMS
    described = contents.description_rows(cover_columns if has_cover else page.width)
    rows = _Rows(
        page,
        top=max(ROUTE_ROWS[0], contents.errand_rows(games_columns - MARGINS)),
        gap=0,
        status=1,
        panels=COVER_ROWS[0] + described if has_cover else FEWEST_GAME_ROWS,
        description=0 if has_cover else described,
        second_gap=0,
        feed=FACE_ROWS,
        invitation=contents.invitation_rows,
    )
    rows.grow("panels", contents.games, step=1)
    rows.grow("feed", FACE_ROWS + 1)
    rows.grow("gap", 1)
    rows.grow("panels", contents.games + 2)  # with margins
    rows.grow("second_gap", 1)
    rows.grow("top", route_rows + (2 if route_is_apart else 0), step=1)
    rows.grow("feed", page.height // 5, step=1)
    rows.grow("panels", page.height, step=1)

    bands = rows.bands()
    errand, route = bands["top"].split_x(games_columns)
    if route_is_apart:
        route, errand = bands["top"].split_y(-2)
    games, points = bands["panels"].split_x(games_columns, gap=1)
    cover, description = page.part(0, 0, 0, 0), bands["description"]
    if has_cover:
        cover, points = points.split_x(cover_columns, gap=1)
        margins = 2 if cover.height >= COVER_ROWS[1] + described + 2 else 0
        cover, description = cover.split_y(-described - margins)
    status, feed, invitation = (bands[band].inset(1) for band in ("status", "feed", "invitation"))
    return RoomLayout(
        route, errand.inset(1), status, games, cover, description, points, feed, invitation
    )


def _stacked(page: Canvas, contents: Contents) -> RoomLayout:
    members, tile_lines = contents.members, math.ceil(contents.games / TILES_ACROSS)
    twist, errand = (
        rows(page.width - MARGINS) for rows in (contents.twist_rows, contents.errand_rows)
    )
    rows = _Rows(
        page,
        route=0,
        route_gap=0,
        errand=errand,
        gap=0,
        status=2,
        games=FEWEST_GAME_ROWS,
        cover=0,
        description=contents.description_rows(page.width),
        second_gap=0,
        points=twist + min(math.ceil(members / 2), FEWEST_POINTS_ROWS),
        feed=2,
        invitation=contents.invitation_rows,
    )
    rows.grow("games", tile_lines * TILE_ROWS, step=TILE_ROWS)
    rows.grow("feed", FACE_ROWS, step=1)
    rows.grow("points", twist + min(members, FEWEST_POINTS_ROWS))
    rows.grow("gap", 1)
    rows.grow("points", twist + min(math.ceil(members / 2), 2 * FEWEST_POINTS_ROWS), step=1)
    rows.grow("route", ROUTE_ROWS[0])
    rows.grow("points", twist + math.ceil(members / 2), step=1)  # in two columns
    rows.grow("points", twist + members)
    rows.grow("feed", FACE_ROWS + 1)
    rows.grow("second_gap", 1)
    rows.grow("cover", COVER_ROWS[0])
    rows.grow("points", twist + 2 * members)  # for the larger rockets
    rows.grow("feed", FACE_ROWS + 2)
    rows.grow("route_gap", 1)
    rows.grow("points", twist + 3 * members + 1)
    rows.grow("route", ROUTE_ROWS[0] + 1)
    rows.grow("games", tile_lines * (TILE_ROWS + 1))  # with gaps between the tiles
    if rows.of["cover"]:
        rows.grow("cover", COVER_ROWS[1], step=1)
    rows.grow("feed", page.height, step=1)

    bands = rows.bands()
    for band in ("errand", "status", "feed", "invitation"):
        bands[band] = bands[band].inset(1)
    return RoomLayout(*(bands[part] for part in RoomLayout._fields))

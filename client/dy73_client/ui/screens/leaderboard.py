"""The party's crowns, and each game's leaderboard beside the player's head-to-head records."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from dy73.notices import Rivalry, Standing
from dy73.party import CrownCount, MemberListing
from dy73.text import COMPUTER_NAME, MAX_NAME
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.art.crown import CROWN_MARK, crown
from dy73_client.ui.kit.art.podium import TROPHY, Finisher, draw_podium
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import BACK, Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.sprite import Sprite, sprite
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import (
    BOLD,
    CHEESE,
    CHOSEN,
    DIM,
    GOLD,
    METAL,
    PLAIN,
    ROBOT,
    SELECTED,
    Style,
)
from dy73_client.ui.kit.widgets import draw_bar
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession

T = TypeVar("T")
AROUND_LIST = 3  # rows: a panel's two edges, and its heading
PODIUM_ROWS = 12  # the fewest that show crowned rockets on their pedestals
CROWNS_TITLE = "Crowns"
CROWNS_TAB = 0  # the games' tabs follow it
NO_COLOUR = METAL  # for whoever is not in the party, and so has no colour of their own


class LeaderboardScreen(Screen[None]):
    def __init__(
        self,
        name: str,
        standings: list[Standing],
        rivalries: list[Rivalry],
        crowns: Sequence[CrownCount] = (),
        party: Sequence[MemberListing] = (),
    ) -> None:
        self._name = name
        self._standings = standings
        self._rivalries = sorted(rivalries, key=lambda r: -(r["wins"] + r["losses"] + r["draws"]))
        self._crowns = [
            (1 + sum(c["crowns"] > row["crowns"] for c in crowns), row) for row in crowns
        ]
        self._colours = {member["name"]: members.colour_of(member["colour"]) for member in party}
        self._colours[COMPUTER_NAME] = ROBOT
        self._games = [name for name, game in GAMES.items() if not game.outline.drop_in]
        self._titles = [CROWNS_TITLE, *(GAMES[game].title for game in self._games)]
        played = {standing["game"] for standing in standings}
        tabs = [tab for tab, game in enumerate(self._games, 1) if game in played]
        self._scroll = 0
        self._open_tab(CROWNS_TAB if crowns or not tabs else tabs[0])

    @property
    def _game(self) -> str:
        return self._games[self._tab - 1]

    def _ranked(self) -> list[tuple[int, Standing]]:
        """Return the chosen game's standings, each with its place. Ties share a place."""
        rows = sorted((row for row in self._standings if row["game"] == self._game), key=_sort_key)
        keys = list(map(_sort_key, rows))
        return [(bisect_left(keys, _sort_key(row)) + 1, row) for row in rows]

    def _rivals(self) -> list[Rivalry]:
        return [row for row in self._rivalries if row["game"] == self._game]

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, "Leaderboard")
        if canvas.narrow:
            tabs, page = page.split_y(1)
            self._draw_current_tab(tabs)
        else:
            page = page.split_y(self._draw_tabs(page))[1]
        if self._tab == CROWNS_TAB:
            self._draw_crowns(page)
        else:
            self._draw_game(page)

    def _draw_crowns(self, page: Canvas) -> None:
        if page.narrow:
            spare = page.height - max(len(self._crowns), 1) - AROUND_LIST
            podium, listing = page.split_y(max(spare, PODIUM_ROWS))
        else:
            podium, listing = page.split_x(-max(page.width * 2 // 5, 44))
        finishers = [
            self._finisher(row["name"], place, f"{row['crowns']} won")
            for place, row in self._crowns[:3]
        ]
        self._draw_podium(podium, finishers, crown(11).scaled(2))
        box = listing.panel("Legs of the party won")
        self._scroll = max(min(self._scroll, len(self._crowns) + 1 - box.height), 0)
        if not self._crowns:
            box.put(0, 1, "No crowns yet. Win a leg of five games.", DIM)
            return
        box.right(box.width, 0, "crowns", DIM)
        for y, (place, row) in enumerate(self._scrolled(self._crowns, box), 1):
            line = box.row(y)
            self._draw_name(line, place, row["name"], MAX_NAME)
            marks = line.part(MAX_NAME + 4, 0, line.width - MAX_NAME - 8, 1)
            marks.put(0, 0, f"{CROWN_MARK} " * min(row["crowns"], marks.width), GOLD)
            line.right(line.width, 0, str(row["crowns"]), BOLD)

    def _draw_game(self, page: Canvas) -> None:
        if page.narrow:
            rivals = min(max(len(self._rivals()), 1), page.height // 7) + AROUND_LIST
            spare = page.height - rivals - 1 - max(len(self._ranked()), 1) - AROUND_LIST
            podium, lists = page.split_y(max(spare, PODIUM_ROWS))
            standings, rivalries = lists.split_y(-rivals, gap=1)
        else:
            podium, lists = page.split_x(-max(page.width * 2 // 5, 44))
            standings, rivalries = lists.split_y(-max(lists.height // 3, 8), gap=1)
        leaders = [(place, row) for place, row in self._ranked()[:3] if row["wins"] or row["best"]]
        finishers = [self._finisher(row["name"], place) for place, row in leaders]
        self._draw_podium(podium, finishers, sprite(TROPHY))
        standings, rivalries = standings.panel("Standings"), rivalries.panel("You, head to head")
        hidden = len(self._ranked()) - standings.height, len(self._rivals()) - rivalries.height
        self._scroll = max(min(self._scroll, max(hidden) + 1), 0)
        self._draw_standings(standings)
        self._draw_rivalries(rivalries)

    def _draw_current_tab(self, line: Canvas) -> None:
        """Draw the page's title, between arrows that lead to the pages on either side."""
        line.fill(CHOSEN)
        title = f"{self._titles[self._tab]}, {self._tab + 1} of {len(self._titles)}"
        line.centre(0, title, SELECTED)
        line.point((line.width - len(title)) // 2, 0)
        line.put(1, 0, "◂", GOLD)
        line.right(line.width - 1, 0, "▸", GOLD)
        for half, step in zip(line.split_x(line.width // 2), (-1, 1), strict=True):
            half.on_click(partial(self._open_tab, self._tab + step))

    def _draw_tabs(self, tabs: Canvas) -> int:
        """Draw a tab for each page, on as many rows as they need. Return how many that is."""
        x, y = 1, 0
        for tab, title in enumerate(self._titles):
            chosen = tab == self._tab
            label = ("[{}]" if chosen else " {} ").format(title)
            if x + width(label) > tabs.width:
                x, y = 1, y + 1
            end = tabs.put(x, y, label, SELECTED if chosen else DIM)
            tabs.part(x, y, end - x, 1).on_click(partial(self._open_tab, tab))
            if chosen:
                tabs.point(x + 1, y)
            x = end + (1 if tabs.width >= 90 else 0)  # a gap between tabs, if there is room
        return y + 1

    def _style_of(self, name: str) -> Style:
        return Style(self._colours[name], bold=True) if name in self._colours else PLAIN

    def _draw_name(self, line: Canvas, place: int, name: str, columns: int) -> None:
        line.put(0, 0, f"{place:>2}", GOLD if name == self._name else PLAIN)
        line.put(3, 0, shorten(name, columns), self._style_of(name))

    def _finisher(self, name: str, place: int, note: str = "") -> Finisher:
        """Only winning a leg earns a crown, so no game's leader is drawn with one."""
        crowned = self._tab == CROWNS_TAB
        return Finisher(name, self._colours.get(name, NO_COLOUR), place, crowned, note)

    def _draw_podium(self, canvas: Canvas, finishers: list[Finisher], prize: Sprite) -> None:
        """Draw the leaders, or the prize if there are none yet."""
        draw_stars(canvas)
        if finishers:
            stage = canvas.split_y(1 if canvas.narrow else canvas.height // 5)[1]
            draw_podium(stage, finishers, canvas.clock.progress(self._tab_opened_at, 1.5))
        else:
            canvas.stage(prize.width + 4, prize.height + 4).draw(2, 2, prize)

    def _draw_standings(self, box: Canvas) -> None:
        rows = self._ranked()
        if not rows:
            box.put(0, 1, "No game finished yet. Be the first.", DIM)
            return
        has_scores = any(row["best"] is not None for _, row in rows)
        heading = "won drawn played  best" if has_scores else "won drawn played"
        name_width = min(box.width - len(heading) - 5, 24)
        box.right(box.width, 0, heading, DIM)
        most_wins = max(1, *(row["wins"] for _, row in rows))
        for y, (rank, row) in enumerate(self._scrolled(rows, box), 1):
            line, style = box.row(y), GOLD if row["name"] == self._name else PLAIN
            best = f"{row['best'] or '-':>6}" if has_scores else ""
            self._draw_name(line, rank, row["name"], name_width)
            figures = f"{row['wins']:>4}{row['draws']:>6}{row['played']:>7}{best}"
            figures_x = line.right(line.width, 0, figures, style)
            bar_x = name_width + 4
            bar = line.part(bar_x, 0, figures_x - bar_x - 1, 1)
            draw_bar(bar, row["wins"] / most_wins, CHEESE)

    def _draw_rivalries(self, box: Canvas) -> None:
        rows = self._rivals()
        if not rows:
            box.put(0, 1, "No rivals yet.", DIM)
            return
        box.right(box.width, 0, "won lost drawn", DIM)
        for y, row in enumerate(self._scrolled(rows, box), 1):
            box.put(0, y, shorten(row["rival"], box.width - 15), self._style_of(row["rival"]))
            box.right(box.width, y, f"{row['wins']:>3}{row['losses']:>5}{row['draws']:>6}")

    def _scrolled(self, rows: list[T], box: Canvas) -> list[T]:
        """Return the rows that fit under the box's heading, and mark it if there are more."""
        room = box.height - 1
        first = max(min(self._scroll, len(rows) - room), 0)
        if first + room < len(rows):
            box.put(0, 0, f"↓ {len(rows) - first - room} more", DIM)
        return rows[first : first + room]

    def _open_tab(self, tab: int) -> None:
        self._tab, self._scroll = tab % len(self._titles), 0
        self._tab_opened_at = time.perf_counter()

    def scroll(self, rows: int) -> None:
        self._scroll = max(self._scroll + rows, 0)

    def hints(self) -> Hints:
        return [Hint("←→", "page"), Hint("↑↓", "scroll"), BACK]

    def press(self, key: str) -> None:
        move = direction(key)
        step = 1 if move in ("right", "down") else -1
        if key in ("esc", "enter"):
            self.finish(None)
        elif move in ("left", "right"):
            self._open_tab(self._tab + step)
        elif move:
            self.scroll(step)


def _sort_key(row: Standing) -> tuple[int, int, int]:
    """Rank by most wins, then by best score, then by fewest games played."""
    return -row["wins"], -(row["best"] or 0), row["played"]


def show_leaderboard(session: ClientSession) -> None:
    player = session.player

    def fetch() -> LeaderboardScreen:
        lists = player.leaderboard(), player.head_to_head(), player.crowns()
        return LeaderboardScreen(player.name, *lists, player.party()["members"])

    if screen := session.fetch(fetch):
        session.app.show(screen)

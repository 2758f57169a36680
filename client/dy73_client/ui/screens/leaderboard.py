"""The leaderboard of each game, beside the player's own head-to-head records."""

from dy73.notices import Rivalry, Standing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.style import ACCENT, BOLD, DIM, PLAIN
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.session.visit import Visit


class Leaderboard(Screen[None]):
    def __init__(self, name: str, standings: list[Standing], rivalries: list[Rivalry]) -> None:
        self._name = name
        self._standings = standings
        self._rivalries = sorted(rivalries, key=lambda r: -(r["wins"] + r["losses"] + r["draws"]))
        self._games = [name for name, game in GAMES.items() if not game.outline.drop_in]
        played = {standing["game"] for standing in standings}
        self._tab = next((n for n, game in enumerate(self._games) if game in played), 0)
        self._scroll = 0

    def _of_this_game(self) -> list[Standing]:
        game = self._games[self._tab]
        rows = [standing for standing in self._standings if standing["game"] == game]
        return sorted(rows, key=lambda row: (-row["wins"], -(row["best"] or 0), row["played"]))

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, "Leaderboard")
        page = canvas.part(0, 2, canvas.width, canvas.height - 3).middle(78, canvas.height - 3)
        x = 0
        for tab, game in enumerate(self._games):
            chosen = tab == self._tab
            label = ("[{}]" if chosen else " {} ").format(GAMES[game].title)
            x = page.put(x, 0, label, ACCENT.inverse() if chosen else DIM) + 1
        self._draw_standings(page.part(0, 2, 46, page.height - 2).box(title="Standings"))
        self._draw_rivalries(page.part(46, 2, 32, page.height - 2).box(title="You, head to head"))

    def _draw_standings(self, box: Canvas) -> None:
        rows = self._of_this_game()
        if not rows:
            box.put(1, 0, "No game finished yet. Be the first.", DIM)
            return
        scored = any(row["best"] is not None for row in rows)
        box.right(43, 0, "won drawn played" + "  best" * scored, DIM)
        for rank, row in list(enumerate(rows, 1))[self._scroll : self._scroll + box.height]:
            y, style = rank - self._scroll, BOLD if row["name"] == self._name else PLAIN
            best = f"{row['best'] or '-':>6}" if scored else ""
            box.put(0, y, f"{rank:>3} {shorten(row['name'], 15 if scored else 21)}", style)
            box.right(43, y, f"{row['wins']:>4}{row['draws']:>6}{row['played']:>7}{best}", style)

    def _draw_rivalries(self, box: Canvas) -> None:
        rows = [row for row in self._rivalries if row["game"] == self._games[self._tab]]
        if not rows:
            box.put(1, 0, "No rivals yet.", DIM)
            return
        box.right(29, 0, "won lost drawn", DIM)
        for y, row in enumerate(rows, 1):
            box.put(1, y, shorten(row["rival"], 13))
            box.right(29, y, f"{row['wins']:>3}{row['losses']:>5}{row['draws']:>6}")

    def hints(self) -> Hints:
        return [("←→", "game"), ("↑↓", "scroll"), ("Esc", "back")]

    def press(self, key: str) -> None:
        way = direction(key)
        step = 1 if way in ("right", "down") else -1
        if key in ("esc", "enter"):
            self.finish(None)
        elif way in ("left", "right"):
            self._tab, self._scroll = (self._tab + step) % len(self._games), 0
        elif way:
            self._scroll = max(0, min(self._scroll + step, len(self._of_this_game()) - 10))


def show_leaderboard(visit: Visit) -> None:
    player = visit.player
    if lists := visit.fetch(lambda: (player.leaderboard(), player.head_to_head())):
        visit.app.show(Leaderboard(player.name, *lists))

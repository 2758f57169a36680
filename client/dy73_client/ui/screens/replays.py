"""Replays: choose a finished game, then step or play through it on its own board."""

import time
from collections.abc import Sequence
from functools import partial

from dy73.notices import FinishedListing
from dy73.wire.shapes import Malformed
from dy73_client.api.view import View
from dy73_client.ui.games.catalogue import GAMES, entry_for, title_of
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.hints import BACK, CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import format_time, shorten, width
from dy73_client.ui.kit.theme import ACCENT, SKY
from dy73_client.ui.kit.widgets import Item, draw_bar
from dy73_client.ui.screens.covers import COVER_SECONDS, COVERS
from dy73_client.ui.screens.lobby import title_columns
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.members import names_at_table
from dy73_client.ui.table.checking import NeedsUpgrade
from dy73_client.ui.table.playback import Playback

OLDER = -1  # in a list of table numbers: fetch the next page
FULL_PAGE = 50  # the most games that the server lists at once
STEP_SECONDS = 0.8  # including its animation
CHOOSING_SECONDS = 1.6  # for all the choices of a turn that everyone takes at once
BAR_MARGINS = 31, 27  # the fewest columns of the header that are left for the title and the status
SHORTEST_BAR = 8  # columns
NOTE_COLUMNS = 82  # for the names under a narrow list, which may take three rows
LEAPS = 10  # Up and Down cross a whole game in this many presses


class ReplayScreen(Screen[None]):
    def __init__(self, app: App, views: Sequence[View]) -> None:
        self._app = app
        self._views = views
        self._playback = Playback(entry_for(views[0]), views[0])
        self._index = 0
        self._playing = True
        self._due = time.perf_counter()

    def update(self, now: float) -> float | None:
        pace = self._app.settings.pace
        due = self._playback.update(now, pace)
        while self._playing and not self._playback.busy and now >= self._due:
            before = self._playback.view
            self._step()
            self._due = now + self._seconds_for(before, self._views[self._index])
            due = self._playback.update(now, pace)
        return soonest(due, self._due if self._playing and not self._playback.busy else None)

    def _seconds_for(self, before: View, after: View) -> float:
        """Return how long to show the step between these views."""
        if (tick := self._playback.tick_seconds) is not None:
            key_between_ticks = after.state == before.state and after.events != before.events
            return 0 if key_between_ticks else tick
        able_before, able = (sum(map(bool, view.seat_actions)) for view in (before, after))
        is_a_choice = able == able_before - 1 and after.events == before.events
        if self._playback.board.simultaneous and is_a_choice:
            return CHOOSING_SECONDS / len(after.seats)
        return STEP_SECONDS

    def _step(self) -> None:
        if self._index + 1 < len(self._views):
            self._index += 1
            self._playback.add(self._views[self._index])
        else:
            self._playing = False

    def _cut_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self._views) - 1))
        self._playback.cut_to(self._views[max(self._index - 1, 0)])
        self._playback.add(self._views[self._index])  # so that the feed describes this step
        self._playback.skip()

    def draw(self, canvas: Canvas) -> None:
        progress = self._index / max(len(self._views) - 1, 1)
        left = max(width(f" DY-73  Replay: {title_of(self._playback.view.game)}  "), BAR_MARGINS[0])
        room = canvas.width - left - SHORTEST_BAR - 3  # the gaps on either side of the status
        self._playback.status_columns = None if canvas.narrow else room
        # A narrow header has no room for the bar, so it takes the row that a menu would have.
        layout = self._playback.draw(canvas, "Replay: ", "menu" if canvas.narrow else None)
        if canvas.narrow:
            draw_bar(layout.choice, progress, SKY)
        elif self._playback.real_time:
            layout.prompt.right(layout.prompt.width - 3, 0, " Replay ", ACCENT.inverse())
        else:
            right = max(min(width(self._playback.board.status()), room) + 3, BAR_MARGINS[1])
            draw_bar(canvas.row(0).part(left, 0, canvas.width - left - right, 1), progress, SKY)

    def scroll(self, rows: int) -> None:
        self.press("right" if rows > 0 else "left")

    def hints(self) -> Hints:
        keys = [
            Hint("Space", "pause" if self._playing else "play", main=True),
            Hint("←→", "step"),
            Hint("↑↓", "leap"),
        ]
        position = f"{self._index + 1}/{len(self._views)}"
        return [*keys, Hint("?", "rules"), BACK, Hint("", position)]

    def press(self, key: str) -> None:
        move, count = direction(key), len(self._views)
        leap = max(count // LEAPS, 2)
        moves = {"left": -1, "up": -leap, "down": leap, "home": -count, "end": count}
        if key == "esc":
            self.finish(None)
        elif command(key) == "?":
            self._playing = False
            self._app.show(entry_for(self._playback.view).rules_page())
        elif command(key) in (" ", "enter", "p"):
            self._playing = not self._playing
            if self._playing and self._index == count - 1:
                self._cut_to(0)
        elif move == "right":
            self._playing = False
            self._playback.skip()
            self._step()
        elif (move or key) in moves:
            self._playing = False
            self._cut_to(self._index + moves[move or key])


class ReplayList(Choice[int]):
    """Lists finished games, under the picture of the highlighted one."""

    def __init__(self, app: App, games: list[FinishedListing]) -> None:
        self._listings = sorted(games, key=lambda game: -game["time"])
        self._games = {game["table"]: GAMES.get(game["game"]) for game in games}
        question = "I remember every game. Which shall I show?"
        super().__init__(app, "Replays", question, self._items(narrow=False))

    def _items(self, narrow: bool) -> list[Item[int]]:
        older = [Item("Older games…", OLDER)] if len(self._listings) >= FULL_PAGE else []
        columns = title_columns(game["game"] for game in self._listings)
        return [*(_item(game, columns, narrow) for game in self._listings), *older]

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, "Replays")
        self._picker.refill(self._items(canvas.narrow))
        question, rows = self._question, page.height * 3 // 5
        if canvas.narrow:  # a long list takes rows from the picture
            list_rows = self._picker.narrow_rows(page.width - 4, spaced=True) + 2
            question = "Which game shall I show?"
            rows = max(min(rows, page.height - list_rows), page.height * 4 // 9)
        picture, games = page.split_y(rows)
        game = self._games.get(self._picker.value)
        cover = game.cover if game else COVERS["replays"]
        cover(picture, canvas.clock.progress(self._picker.moved_at, COVER_SECONDS))
        self._picker.draw(games.panel(question))

    def hints(self) -> Hints:
        return [CHOOSE, Hint("Enter", "watch", main=True), BACK]


def browse_replays(session: ClientSession) -> None:
    app, before = session.app, None
    while (games := session.fetch(partial(session.player.finished, before))) is not None:
        if not games:
            app.notify("There are no older games." if before else "No game has finished yet.")
            return
        listing = ReplayList(app, games)
        while (table := app.show(listing)) and table != OLDER:
            _replay(session, table)
        if table is None:
            return
        before = games[-1]["table"]


def _replay(session: ClientSession, table: int) -> None:
    if views := session.fetch(partial(session.player.replay, table)):
        try:
            session.app.show(ReplayScreen(session.app, views))
        except NeedsUpgrade as problem:
            session.app.notify(str(problem))
        except Malformed:
            session.app.notify("This client cannot show that game.")


def _item(game: FinishedListing, columns: int, narrow: bool) -> Item[int]:
    """In a narrow window the names are a note, as they do not fit on the game's row."""
    seats = sorted(enumerate(game["seats"]), key=lambda pair: pair[0] not in game["credited"])
    names = [f"★{name}" if seat in game["credited"] else name for seat, name in seats]
    when, title = format_time(game["time"], "%d %b %H:%M"), title_of(game["game"])
    if narrow:
        note = names_at_table([shorten(name, 12) for name in names], NOTE_COLUMNS)
        return Item(f"{when}  {title}", game["table"], note)
    return Item(f"{when}  {title:<{columns}} {names_at_table(names, 30)}", game["table"])

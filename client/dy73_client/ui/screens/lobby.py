"""The lobby: who is here, which tables wait or play, and chat."""

from functools import partial

from dy73.notices import TableListing
from dy73_client.ui.games.catalogue import title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.style import BOLD, DIM, PLAIN
from dy73_client.ui.kit.text import counted, shorten
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.chat import Chat
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import draw_invitation
from dy73_client.ui.session.visit import Visit

PEOPLE_COLUMNS = 22
NEW_TABLE = 0


class Lobby(Screen[bool]):
    """Finishes with whether the player is now at a table."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._feed = Feed()
        self._chat = Chat(visit, self._feed, None)
        self._picker: Picker[int] = Picker([])
        self._tables: dict[int, TableListing] = {}
        self._steered = False  # until then, the highlight goes to the table most worth joining

    def update(self, now: float) -> float | None:
        due = self._visit.follow_lobby(now)
        self._chat.listen()
        tables = sorted(self._visit.lobby["tables"], key=lambda table: not table["open"])
        self._tables = {table["table"]: table for table in tables}
        self._picker.refill([*map(_item, tables), Item("Open a table of your own…", NEW_TABLE)])
        if not self._steered:
            self._picker.index = 0
        return due

    def draw(self, canvas: Canvas) -> None:
        visit = self._visit
        people = visit.lobby["players"]
        draw_header(canvas, "Lobby", f"{counted(len(people), 'player')} here")
        rows = 6 + (canvas.height - 12) // 2
        split = canvas.width - PEOPLE_COLUMNS - 1
        self._picker.draw(canvas.part(1, 1, split - 1, rows).box(title="Tables"))
        here = canvas.part(split, 1, PEOPLE_COLUMNS, rows).box(title="Here")
        for y, person in enumerate(people[: here.height]):
            note = " playing" if person["table"] else " host" if person["host"] else ""
            name = shorten(person["name"], here.width - 2 - len(note))
            here.spans(1, y, [(name, BOLD if name == visit.player.name else PLAIN), (note, DIM)])
        if len(people) > here.height:
            here.put(1, here.height - 1, f"and {len(people) - here.height + 1} more".ljust(20), DIM)
        draw_invitation(canvas.part(2, rows + 1, canvas.width - 2, 2), visit)
        chat = canvas.part(1, rows + 3, canvas.width - 2, canvas.height - rows - 4).box(
            title="Chat"
        )
        if not self._feed.entries:
            chat.put(1, 0, "Press T to say hello.", DIM)
        self._feed.draw(chat.part(1, 0, chat.width - 2, chat.height - self._chat.typing))
        self._chat.draw(chat.part(1, chat.height - 1, chat.width - 2, 1))

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        table = self._tables.get(self._picker.value)
        keys = [("Enter", "choose a game")]
        if table:
            keys = [("Enter", "join"), ("V", "watch")] if table["open"] else [("Enter", "watch")]
        return [("↑↓", "choose"), *keys, ("T", "talk"), ("Esc", "games")]

    def press(self, key: str) -> None:
        visit = self._visit
        table = self._tables.get(self._picker.value)
        if self._chat.press(key):
            return
        if key == "esc" or (key == "enter" and not table):
            self.finish(False)
        elif table and key.lower() in ("enter", "v"):
            visit.app.beep()
            enter = visit.player.join if key == "enter" and table["open"] else visit.player.watch
            visit.views.clear()
            if visit.attempt(partial(enter, table["table"])):
                self.finish(True)
        elif self._picker.press(key):
            self._steered = True


def _item(table: TableListing) -> Item[int]:
    stage = "playing" if table["stage"] != "waiting" else "waiting" if table["open"] else "full"
    return Item(
        f"{title_of(table['game']):<14} {stage:<8} {shorten(', '.join(table['seats']), 26)}",
        table["table"],
    )

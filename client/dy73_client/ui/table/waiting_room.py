"""A table before its game starts: who has sat down, and who could."""

from dy73.text import MAX_NAME, checked_name
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Ask
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.style import BOLD, DIM, seat_style
from dy73_client.ui.kit.text import listed, shorten
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.chat import Chat
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import draw_invitation
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.game_entry import GameEntry

_NOTES = {"computer": "", "away": "away", "free": "unclaimed"}


class WaitingRoom(Screen[bool]):
    """Finishes with False if the player gets up, and True if the table has moved on."""

    def __init__(self, visit: Visit, game: GameEntry, view: View) -> None:
        self._visit = visit
        self._game = game
        self._view = view
        self._feed = Feed()
        self._chat = Chat(visit, self._feed, view.table)
        self._picker = Picker(self._choices())

    @property
    def _leads(self) -> bool:
        view = self._view
        others_here = [
            name
            for seat, name in enumerate(view.seats)
            if view.presence[seat] == "here" and seat not in view.mine
        ]
        return bool(view.mine) and view.opener not in others_here

    def _choices(self) -> list[Item[str]]:
        view = self._view
        room = sum(p != "free" for p in view.presence) < view.seat_range[1]
        choices = [Item("Start the game", "start")] if self._leads else []
        if room and self._leads:
            choices.append(Item("Add DY-73", "computer"))
        if room and 0 < len(view.mine) < self._game.most_at_keyboard:
            choices.append(Item("Add a guest at this keyboard", "guest"))
        return choices if self._leads else [Item("Wait for the start", "wait"), *choices]

    def update(self, now: float) -> None:
        views = self._visit.views
        while views and not self.finished:
            view = views[0]
            if view is None or view.table != self._view.table or view.started or view.over:
                self.finish(True)
            else:
                if view.presence.count("here") > self._view.presence.count("here"):
                    self._visit.app.beep()
                self._view = view
                views.popleft()
        self._picker.refill(self._choices())
        self._chat.listen()

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        fewest, most = view.seat_range
        draw_header(canvas, self._game.title, f"Table {view.table}")
        page = canvas.part(0, 1, canvas.width, canvas.height - 2).middle(78, 22)
        if view.stage == "starting":
            heading = "Shaking the dice…"
        elif not self._leads:
            heading = f"Waiting for {view.opener} to start the game."
        elif len(view.seats) < fewest:
            heading = f"Waiting for friends. This game needs {fewest} players."
        else:
            heading = "Start when everyone is here."
        page.put(1, 1, heading, BOLD)
        for seat in range(min(most, 8)):
            x = page.put(2, 3 + seat, f"{seat + 1}  ", DIM)
            if seat >= len(view.seats):
                page.put(x, 3 + seat, "(free seat)", DIM)
                continue
            note = _NOTES.get(view.presence[seat], "")
            if seat in view.mine:
                note = "you" if len(view.mine) == 1 else "this keyboard"
            name = shorten(view.seats[seat], 22)
            page.spans(x, 3 + seat, [(name, seat_style(seat)), (f"  {note}", DIM)])
        self._picker.draw(page.part(45, 3, 33, 6))
        if "free" in view.presence:
            page.put(
                2, 9, "Cards still unclaimed at the start are played at the opener's keyboard.", DIM
            )
        elif view.watchers:
            page.put(2, 9, shorten(f"Watching: {listed(view.watchers)}", 74), DIM)
        draw_invitation(page.part(1, 11, 77, 3), self._visit)
        page.rule(15)
        self._feed.draw(page.part(1, 16, 76, 5))
        self._chat.draw(page.part(1, 21, 76, 1))

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        choosing = self._leads or len(self._picker.items) > 1
        return [
            *[("↑↓", "choose"), ("Enter", "select")] * choosing,
            ("T", "talk"),
            ("?", "rules"),
            ("Esc", "leave"),
        ]

    def press(self, key: str) -> None:
        visit, app = self._visit, self._visit.app
        if self._chat.press(key):
            return
        if key == "esc":
            self.finish(False)
        elif key == "?":
            app.show(self._game.rules_page())
        elif key != "enter":
            self._picker.press(key)
        elif self._picker.value != "wait":
            app.beep()
            if self._picker.value == "start":
                visit.attempt(visit.player.start)
            elif self._picker.value == "computer":
                visit.attempt(visit.player.add_computer)
            elif name := app.show(
                Ask(app, None, "What is your guest's name?", MAX_NAME, checked_name)
            ):
                visit.attempt(lambda: visit.player.add_guest(name))

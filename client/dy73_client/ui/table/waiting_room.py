"""The screen for a table whose game has not started: who is seated, and which seats are free."""

import time

from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Hints, draw_header
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import TALK_HINT
from dy73_client.ui.session.gathering import GatheringScreen, LandingPad, draw_landing_pads
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.opening import add_guest
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.seats import Seats

MAX_PADS = 6
_PRESENCE_NOTES = {"away": "away", "free": "unclaimed"}
_WAIT = Item("Wait for the start", "wait")


class WaitingRoom(GatheringScreen[bool]):
    """Finishes with False if the player leaves, and True when the game starts or the table ends."""

    def __init__(self, room: Room, game: GameEntry, view: View) -> None:
        super().__init__(room.session, room.chat_tables(view))
        self._game = game
        self._view = view
        self._seated_at = [time.perf_counter()] * len(view.seats)
        self._feed.remark(voice.WAITING)
        self._picker.refill(self._choices())

    def _choices(self) -> list[Item[str]]:
        view = self._view
        choices = [Item("Start the game", "start") if view.may_start else _WAIT]
        if sum(presence != "free" for presence in view.presence) < view.seat_range[1]:
            if view.may_start:
                choices.append(Item("Add DY-73", "computer"))
            if 0 < len(view.mine) < self._game.outline.seats_per_keyboard:
                choices.append(Item("Add a guest at this keyboard", "guest"))
        return choices

    def update(self, now: float) -> float | None:
        views = self._session.views
        while views and not self.finished:
            view = views[0]
            if view is None or view.table != self._view.table or view.started or view.over:
                self.finish(True)
            else:
                if view.presence.count("here") > self._view.presence.count("here"):
                    self._app.beep()
                self._view = view
                self._seated_at = (self._seated_at + [now] * len(view.seats))[: len(view.seats)]
                views.popleft()
        self._picker.refill(self._choices())
        self._feed.name_styles = Seats(self._view).name_styles()
        return super().update(now)

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        status = f"{self._game.options_summary(view.options)}   Table {view.table}".lstrip()
        page = draw_header(canvas, self._game.title_with(view.options), status)
        sky, below = page.split_y(-max(page.height * 2 // 5, 10))
        count = max(min(view.seat_range[1], MAX_PADS), 1)
        columns = sky.width // count
        draw_landing_pads(sky, [self._pad(seat, columns) for seat in range(count)], columns)
        heading, below = below.split_y(1)
        heading.fill(PANEL)
        heading.put(1, 0, self._heading(), BOLD)
        self._chat.draw(heading)
        rest, invitation = below.inset(1).split_y(-2)
        feed, choices = rest.inset(0, 1).split_x(-max(33, rest.width // 3), gap=1)
        self._feed.draw(feed.split_y(-2)[0] if "free" in view.presence else feed)
        self._picker.draw(choices)
        if "free" in view.presence:
            note = "Cards still unclaimed at the start are played at the opener's keyboard."
            rest.row(-2).put(0, 0, note, DIM)
        elif view.watchers:
            note = shorten(f"Watching: {join_names(view.watchers)}", rest.width)
            rest.row(-1).put(0, 0, note, DIM)
        draw_invitation(invitation, self._session)

    def _heading(self) -> str:
        view = self._view
        if view.stage == "starting":
            return "Shaking the dice…"
        if not view.may_start:
            return f"Waiting for {view.opener} to start the game."
        if len(view.seats) < (fewest := view.seat_range[0]):
            return f"Waiting for friends. This game needs at least {fewest} players."
        return "Start when everyone is here."

    def _pad(self, seat: int, columns: int) -> LandingPad:
        view, seats = self._view, Seats(self._view)
        if seat >= len(view.seats):
            return LandingPad(("(free seat)", DIM))
        note = _PRESENCE_NOTES.get(view.presence[seat], "")
        if seat in view.mine:
            note = "you" if len(view.mine) == 1 else "keyboard"
        name = seats.name(seat, columns - 1), seats.style(seat)
        return LandingPad(name, note, seats.colour(seat), self._seated_at[seat])

    def own_hints(self) -> Hints:
        hints = [TALK_HINT, INVITE_HINT, ("?", "rules"), ("Esc", "leave")]
        if self._view.may_start or len(self._picker.items) > 1:
            return [("↑↓", "choose"), ("Enter", "select"), *hints]
        return hints

    def own_press(self, key: str) -> None:
        session = self._session
        if key == "esc":
            self.finish(False)
        elif command(key) == "?":
            self._app.show(self._game.rules_page())
        elif key != "enter":
            self._picker.press(key)
        elif self._picker.value != "wait":
            self._app.beep()
            if self._picker.value == "start":
                session.attempt(session.player.start)
            elif self._picker.value == "computer":
                session.attempt(session.player.add_computer)
            else:
                add_guest(session)

"""A table before its game starts: who has sat down, and who could."""

import time
from collections.abc import Sequence

from dy73.text import listed
from dy73_client.api.view import View
from dy73_client.ui.kit.art.podium import LANDING_SECONDS, draw_parked
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import TALK_HINT, ChatBox
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import INVITE_HINT, INVITE_KEY, draw_invitation
from dy73_client.ui.session.invite_screen import invite_friends
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.opening import add_guest
from dy73_client.ui.table.seats import Seats

_NOTES = {"computer": "", "away": "away", "free": "unclaimed"}
MOST_PADS = 6


class WaitingRoom(Screen[bool]):
    """Finishes with False if the player gets up, and True if the table has moved on."""

    def __init__(
        self, session: ClientSession, game: GameEntry, view: View, earlier: Sequence[int] = ()
    ) -> None:
        self._session = session
        self._game = game
        self._view = view
        self._feed = Feed()
        self._feed.remark(voice.WAITING)
        self._chat = ChatBox(session, self._feed, view.table, *earlier)
        self._picker = Picker(self._choices())
        self._landings = [time.perf_counter()] * len(view.seats)  # when each seat was taken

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
        if room and 0 < len(view.mine) < self._game.outline.at_one_keyboard:
            choices.append(Item("Add a guest at this keyboard", "guest"))
        return choices if self._leads else [Item("Wait for the start", "wait"), *choices]

    def update(self, now: float) -> float | None:
        views = self._session.views
        while views and not self.finished:
            view = views[0]
            if view is None or view.table != self._view.table or view.started or view.over:
                self.finish(True)
            else:
                if view.presence.count("here") > self._view.presence.count("here"):
                    self._session.app.beep()
                self._view = view
                self._landings = [*self._landings, *[now] * len(view.seats)][: len(view.seats)]
                views.popleft()
        self._picker.refill(self._choices())
        self._feed.name_styles = Seats(self._view).name_styles()
        self._chat.listen()
        return self._feed.update(now, self._session.app.settings.pace)

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        status = "   ".join(filter(None, [self._game.terms(view.options), f"Table {view.table}"]))
        page = draw_header(canvas, self._game.title_with(view.options), status)
        sky, below = page.split_y(-max(page.height * 2 // 5, 10))
        self._draw_pads(sky)
        heading, below = below.split_y(1)
        heading.fill(PANEL)
        heading.put(1, 0, self._heading(), BOLD)
        self._chat.draw(heading)
        rest, invitation = below.inset(1).split_y(-2)
        talk, choices = rest.inset(0, 1).split_x(-max(33, rest.width // 3), gap=1)
        self._feed.draw(talk.split_y(-2)[0] if "free" in view.presence else talk)
        self._picker.draw(choices)
        if "free" in view.presence:
            note = "Cards still unclaimed at the start are played at the opener's keyboard."
            rest.row(-2).put(0, 0, note, DIM)
        elif view.watchers:
            rest.row(-1).put(0, 0, shorten(f"Watching: {listed(view.watchers)}", rest.width), DIM)
        draw_invitation(invitation, self._session)

    def _heading(self) -> str:
        view = self._view
        if view.stage == "starting":
            return "Shaking the dice…"
        if not self._leads:
            return f"Waiting for {view.opener} to start the game."
        if len(view.seats) < (fewest := view.seat_range[0]):
            return f"Waiting for friends. This game needs at least {fewest} players."
        return "Start when everyone is here."

    def _draw_pads(self, canvas: Canvas) -> None:
        """One for each seat. Whoever sits down lands on theirs."""
        view, seats = self._view, Seats(self._view)
        pads = max(min(view.seat_range[1], MOST_PADS), 1)
        columns = canvas.width // pads
        draw_moon(canvas, 4)
        for seat in range(pads):
            sky, words = canvas.part(seat * columns, 0, columns, canvas.height).split_y(-2)
            if seat >= len(view.seats):
                draw_parked(sky, None)
                words.centre(0, "(free seat)", DIM)
                continue
            landing = eased(canvas.clock.progress(self._landings[seat], LANDING_SECONDS))
            draw_parked(sky, seats.colour(seat), landing)
            note = _NOTES.get(view.presence[seat], "")
            if seat in view.mine:
                note = "you" if len(view.mine) == 1 else "keyboard"
            words.centre(0, seats.name(seat, columns - 1), seats.style(seat))
            words.centre(1, note, DIM)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        choosing = self._leads or len(self._picker.items) > 1
        return [
            *[("↑↓", "choose"), ("Enter", "select")] * choosing,
            TALK_HINT,
            INVITE_HINT,
            ("?", "rules"),
            ("Esc", "leave"),
        ]

    def press(self, key: str) -> None:
        session, app = self._session, self._session.app
        if self._chat.press(key):
            return
        if key == "esc":
            self.finish(False)
        elif command(key) == "?":
            app.show(self._game.rules_page())
        elif command(key) == INVITE_KEY:
            invite_friends(session)
        elif key != "enter":
            self._picker.press(key)
        elif self._picker.value != "wait":
            app.beep()
            if self._picker.value == "start":
                session.attempt(session.player.start)
            elif self._picker.value == "computer":
                session.attempt(session.player.add_computer)
            else:
                add_guest(session)

"""The screen on which players gather at a table until its game starts."""

import time
from collections.abc import Iterable
from math import ceil

from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.art.space import draw_planets
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.hints import CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL, SMALL_TABLE
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import TALK_HINT
from dy73_client.ui.session.gathering import (
    PAD_COLUMNS,
    PAD_ROWS,
    SMALL_PAD_ROWS,
    GatheringScreen,
    LandingPad,
    draw_landing_pads,
)
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation, invitation_rows
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.opening import add_guest, where_guests_sit
from dy73_client.ui.table.playback import turn_end
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.seats import Seats

NARROW_PADS = 3  # the most rockets of the usual size that stand side by side in a narrow window
PLANET_ROWS = 5
FREE_SEAT = "(free seat)"
_PRESENCE_NOTES = {"away": "away", "free": "unclaimed"}
_WAIT = Item("Wait for the start", "wait")
_BUTTONS = {
    "start": "start the game",
    "invite": "invite friends",
    "computer": "add DY-73",
    "guest": "add a guest",
}


class WaitingRoom(GatheringScreen[bool]):
    """Finishes with False if the player leaves, and True when the game starts or the table ends."""

    def __init__(self, room: Room, game: GameEntry, view: View) -> None:
        super().__init__(room.session, room.chat_tables(view))
        self._game = game
        self._view = view
        self._seated_at = [time.perf_counter()] * len(view.seats)
        self._feed.remark(voice.TAKING_NO_SEAT if self._needs_people else voice.WAITING)
        self._picker.refill(self._choices())

    @property
    def _needs_people(self) -> bool:
        """Whether there are too few to start, in a game where DY-73 cannot make up the number."""
        return not self._game.outline.playable_by(len(self._view.seats))

    def _choices(self) -> list[Item[str]]:
        view = self._view
        choices = [Item("Start the game", "start") if view.may_start else _WAIT]
        if self._needs_people:
            choices = [Item("Invite friends", "invite")]
        if sum(presence != "free" for presence in view.presence) < view.seat_range[1]:
            if view.may_start and not self._game.outline.people_only:
                choices.append(Item("Add DY-73", "computer"))
            if 0 < len(view.mine) < self._game.seats_per_device(self._app.look):
                choices.append(Item(f"Add a guest {where_guests_sit(self._app.look)}", "guest"))
        return choices

    def update(self, now: float) -> float | None:
        views = self._session.views
        while views and not self.finished:
            view = views[0]
            if view is None or view.table != self._view.table or view.started or view.over:
                self.finish(True)
            else:
                arrived = view.presence.count("here") > self._view.presence.count("here")
                if arrived or (view.may_start and not self._view.may_start):
                    self._app.beep()
                self._view = view
                self._seated_at = (self._seated_at + [now] * len(view.seats))[: len(view.seats)]
                views.popleft()
        self._picker.refill(self._choices())
        self._feed.name_styles = Seats(self._view).name_styles()
        left = turn_end(self._view) - now
        return soonest(super().update(now), now + left % 1 + 0.001 if left > 0 else None)

    def draw(self, canvas: Canvas) -> None:
        view, game = self._view, self._game
        title, options = game.title_with(view.options), game.options_summary(view.options)
        self._picker.refill(self._choices())  # their words depend on the look
        if canvas.narrow:
            self._draw_narrow(draw_header(canvas, title, f"Table {view.table}"), options)
        else:
            self._draw_wide(draw_header(canvas, title, f"{options}   Table {view.table}".lstrip()))

    def _draw_wide(self, page: Canvas) -> None:
        unclaimed = "free" in self._view.presence
        sky, below = page.split_y(-max(page.height * 2 // 5, 10))
        count = self._pad_count(at_least=SMALL_TABLE)
        tiers = min(ceil(count / (sky.width // PAD_COLUMNS)), sky.height // SMALL_PAD_ROWS)
        self._draw_pads(sky, count, across=ceil(count / tiers))
        heading, below = below.split_y(1)
        self._draw_heading(heading, [self._heading()])
        rest, invitation = below.inset(1).split_y(-2)
        feed, choices = rest.inset(0, 1).split_x(-max(33, rest.width // 3), gap=1)
        self._feed.draw(feed.split_y(-2)[0] if unclaimed else feed)
        self._picker.draw(choices)
        rest.row(-2 if unclaimed else -1).put(0, 0, self._note(rest), DIM)
        draw_invitation(invitation, self._session)

    def _draw_narrow(self, page: Canvas, options: str) -> None:
        text = page.inset(1)
        heading = wrap(self._heading(), text.width)
        notes = filter(None, [options, self._note(text)])
        note_lines = [line for note in notes for line in wrap(note, text.width)]
        panel_rows, menu_rows = len(heading) + len(note_lines), len(self._picker.items)
        foot_rows = invitation_rows(self._session, narrow=True)
        # Only one free seat is shown, so that the rockets can be larger.
        count = self._pad_count(at_least=1)
        crowd = count > SMALL_TABLE
        tiers = ceil(count / (page.width // PAD_COLUMNS if crowd else NARROW_PADS))
        pad_rows = tiers * (SMALL_PAD_ROWS if crowd else PAD_ROWS)
        spare_rows = page.height - pad_rows - panel_rows - menu_rows - FACE_ROWS - foot_rows
        blank_rows = menu_rows + 1 if spare_rows > menu_rows else 0  # on each side of every choice
        sky_rows = pad_rows + max((spare_rows - blank_rows) * 3 // 4, 0)
        sky, below = page.split_y(sky_rows)
        self._draw_pads(sky, count, across=ceil(count / tiers))
        rocket_rows = PAD_ROWS * (1 if count == NARROW_PADS else 2)  # fewer are twice the size
        if tiers == 1 and sky_rows >= rocket_rows + PLANET_ROWS:
            draw_planets(sky, 1)
        panel, below = below.split_y(panel_rows)
        self._draw_heading(panel, heading, note_lines)
        menu, below = below.inset(1).split_y(menu_rows + blank_rows)
        self._picker.draw(menu.inset(0, 1) if blank_rows else menu)
        feed, invitation = below.split_y(below.height - foot_rows)
        self._feed.draw(feed)
        draw_invitation(invitation, self._session)

    def _pad_count(self, at_least: int) -> int:
        """Return how many pads to show. A free one is added, unless all would have to shrink."""
        seated, most = len(self._view.seats), self._view.seat_range[1]
        wanted = seated if seated == SMALL_TABLE else max(seated + 1, at_least)
        return max(min(wanted, most), 1)

    def _draw_pads(self, sky: Canvas, count: int, across: int) -> None:
        columns = sky.width // across
        draw_landing_pads(sky, [self._pad(seat, columns) for seat in range(count)], columns)

    def _draw_heading(self, panel: Canvas, heading: list[str], notes: Iterable[str] = ()) -> None:
        panel.fill(PANEL)
        panel.lines(1, panel.lines(1, 0, heading, BOLD), notes, DIM)
        self._chat.draw(panel.row(-1))

    def _note(self, canvas: Canvas) -> str:
        view = self._view
        if "free" not in view.presence:
            watching = f"Watching: {join_names(view.watchers)}" if view.watchers else ""
            return shorten(watching, canvas.width)
        return "Whoever starts plays any unclaimed card."

    def _heading(self) -> str:
        view = self._view
        if view.stage == "starting":
            return "Shaking the dice…"
        if not view.may_start:
            seconds = ceil(turn_end(view) - time.perf_counter())
            then = f" In {seconds} s, anyone can." if seconds > 0 and view.mine else ""
            return f"Waiting for {view.opener} to start the game.{then}"
        if len(view.seats) < (fewest := view.seat_range[0]):
            return f"Waiting for friends. This game needs at least {fewest} players."
        if view.opener not in [view.seats[seat] for seat in view.mine]:
            return f"{view.opener} has not started the game, so anyone can."
        if (most := view.seat_range[1]) > self._pad_count(at_least=SMALL_TABLE):
            return f"Start when everyone is here. {most} can play."
        return "Start when everyone is here."

    def _pad(self, seat: int, columns: int) -> LandingPad:
        view, seats = self._view, Seats(self._view)
        if seat >= len(view.seats):
            return LandingPad((FREE_SEAT if width(FREE_SEAT) < columns else "(free)", DIM))
        note = _PRESENCE_NOTES.get(view.presence[seat], "")
        if seat in view.mine:
            shared = "this device" if self._app.look.touch else "keyboard"
            note = "you" if len(view.mine) == 1 else shared if width(shared) < columns else "here"
        name = seats.name(seat, columns - 1), seats.style(seat)
        return LandingPad(name, note, seats.colour(seat), self._seated_at[seat])

    def own_hints(self) -> Hints:
        hints = [TALK_HINT, INVITE_HINT, Hint("?", "rules"), Hint("Esc", "leave")]
        if not self._view.may_start and len(self._picker.items) == 1:
            return hints
        if not self._app.look.touch:
            return [CHOOSE, SELECT, *hints]
        if words := _BUTTONS.get(self._picker.value):  # the big button says what it will do
            hints.insert(0, SELECT._replace(words=words))
        return [CHOOSE, *hints] if len(self._picker.items) > 1 else hints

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
            elif self._picker.value == "invite":
                self.invite()
            elif self._picker.value == "computer":
                session.attempt(session.player.add_computer)
            else:
                add_guest(session)

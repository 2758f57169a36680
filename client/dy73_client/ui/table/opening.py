"""Opens a table and fills its seats, either by asking who will play or in the waiting room."""

import time
from collections.abc import Iterable
from functools import partial
from math import ceil

from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.art.space import draw_planets
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.hints import CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import shorten, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL, Look
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import TALK_HINT
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import (
    PAD_ROWS,
    GatheringScreen,
    LandingPad,
    draw_landing_pads,
)
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation, invitation_rows
from dy73_client.ui.session.names import NAME_CLASH, ask_for_another_name, ask_if_same, ask_name
from dy73_client.ui.table.game_entry import GameEntry, Others, Setup
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.seats import Seats

MAX_PADS = 6  # the most rockets that the waiting room shows
NARROW_PADS = 3  # the most that stand side by side in a narrow window
PLANET_ROWS = 5
_PRESENCE_NOTES = {"away": "away", "free": "unclaimed"}
_WAIT = Item("Wait for the start", "wait")
_BUTTONS = {"start": "start the game", "computer": "add DY-73", "guest": "add a guest"}


def open_table(session: ClientSession, game: GameEntry, setup: Setup) -> bool:
    """Open a table and fill its seats. Return whether the player is now at it."""
    must_ask = setup.others is None and not setup.to_waiting_room
    others = _ask_for_others(session.app, game, setup) if must_ask else setup.others or []
    player, seconds = session.player, session.app.settings.turn_seconds
    if others is None or not session.attempt(
        partial(player.open, game.outline.name, turn_seconds=seconds, **setup.options)
    ):
        return False
    seated = all(
        _seat_guest(session, guest) if guest else session.attempt(player.add_computer)
        for guest in others
    )
    session.skip_to_latest_view()
    if seated and not setup.to_waiting_room:
        session.attempt(player.start)
    return True


def where_guests_sit(look: Look) -> str:
    return "on this device" if look.touch else "at this keyboard"


def add_guest(session: ClientSession) -> None:
    """Ask for a guest's name, and add them to the player's table or party."""
    if name := ask_name(session.app, None, "What is your guest's name?", "Their name"):
        _seat_guest(session, name)


def _seat_guest(session: ClientSession, name: str) -> bool:
    """Add the guest, and return whether that worked.

    If someone who is absent has the name, the guest is asked whether they are that person.
    """

    def add_or_get_question() -> str:
        try:
            session.player.add_guest(name, "ask")
        except Refused as refusal:
            if refusal.code != NAME_CLASH:
                raise
            return str(refusal)
        return ""

    question = session.fetch(add_or_get_question)  # None if the request failed
    if not question:
        return question is not None
    if same := ask_if_same(session.app, None, question):
        return session.attempt(partial(session.player.add_guest, name, "yes"))
    other = None if same is None else ask_for_another_name(session.app, None, name)
    return other is not None and _seat_guest(session, other)


def needs_others(game: GameEntry, setup: Setup) -> bool:
    """Return whether the players must be chosen before the game starts."""
    return not game.outline.drop_in and game.outline.seat_range(setup.options)[1] > 1


def _ask_for_others(app: App, game: GameEntry, setup: Setup) -> Others | None:
    if not needs_others(game, setup):
        return []
    if setup.players:
        return _ask_who(app, game, setup.players)
    fewest, most = game.outline.seat_range(setup.options)
    numbers = [Item(f"{n} players" if n > 1 else "1 player", n) for n in range(fewest, most + 1)]
    question = "How many are playing, counting you?"
    while count := app.show(Choice(app, game.title, question, numbers)):
        if (others := _ask_who(app, game, count)) is not None:
            return others
    return None


def _ask_who(app: App, game: GameEntry, count: int) -> Others | None:
    """Ask who takes each seat. Esc goes back a seat, and from the first it returns None."""
    others: Others = []
    guest = Item(f"A guest {where_guests_sit(app.look)}", "guest")
    players = [Item(COMPUTER_NAME, "computer", "that is me"), guest]
    while (number := len(others) + 2) <= count:
        room_for_guest = 1 + sum(map(bool, others)) < game.seats_per_device(app.look)
        question = f"You are player 1. Who is player {number}?"
        who = app.show(Choice(app, game.title, question, players)) if room_for_guest else "computer"
        if who is None and not others:
            return None
        if who is None:
            others.pop()
        elif who == "computer":
            others.append(None)
        elif name := ask_name(app, game.title, f"What is player {number} called?", "Their name"):
            others.append(name)
    return others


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
                if view.presence.count("here") > self._view.presence.count("here"):
                    self._app.beep()
                self._view = view
                self._seated_at = (self._seated_at + [now] * len(view.seats))[: len(view.seats)]
                views.popleft()
        self._picker.refill(self._choices())
        self._feed.name_styles = Seats(self._view).name_styles()
        return super().update(now)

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
        count = max(min(self._view.seat_range[1], MAX_PADS), 1)
        self._draw_pads(sky, count, across=count)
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
        count = max(min(self._view.seat_range[1], len(self._view.seats) + 1, MAX_PADS), 1)
        tiers = ceil(count / NARROW_PADS)
        spare_rows = page.height - tiers * PAD_ROWS - panel_rows - menu_rows - FACE_ROWS - foot_rows
        blank_rows = menu_rows + 1 if spare_rows > menu_rows else 0  # on each side of every choice
        sky_rows = tiers * PAD_ROWS + max((spare_rows - blank_rows) * 3 // 4, 0)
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
        if canvas.narrow or canvas.look.touch:
            return "The opener plays any card still unclaimed."
        return "Cards still unclaimed at the start are played at the opener's keyboard."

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
            shared = "this device" if self._app.look.touch else "keyboard"
            note = "you" if len(view.mine) == 1 else shared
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
            elif self._picker.value == "computer":
                session.attempt(session.player.add_computer)
            else:
                add_guest(session)

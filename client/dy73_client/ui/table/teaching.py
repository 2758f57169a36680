"""Shows a game's card the first time that a player meets it, and has the game wait for them."""

import math
import time
from functools import partial

from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import BAR, GOLD, GREEN
from dy73_client.ui.session.chat import ChatBox
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.leaving import ask_to_leave
from dy73_client.ui.table.lesson import Lesson
from dy73_client.ui.table.lesson_card import FULL_RULES, LessonCard
from dy73_client.ui.table.pausing import played_alone
from dy73_client.ui.table.playback import turn_end
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.seats import Seats

REACTION_SECONDS = 0.6  # a key this soon after a card comes or goes was meant for what was there
READ_SECONDS = 10.0  # a card that is taken away sooner than this is shown again next time
READY_KEYS = ("enter", " ", "esc")
MOST_NAMED = 2  # readers. Any more are counted
NAME_COLUMNS = 14


def is_new(session: ClientSession, game: GameEntry) -> bool:
    """Whether the game has a card that this player has not read."""
    return game.lesson is not None and game.lesson.name not in session.cards_seen


def teach_once(session: ClientSession, game: GameEntry, lesson: Lesson) -> None:
    """Show a card before its table is opened, unless the player has read it."""
    if lesson.name not in session.cards_seen:
        _show(session, CardBeforeTable(game.title_with(lesson.options), lesson, game.full_rules()))
        session.cards_seen.add(lesson.name)


def teach_at_table(room: Room, game: GameEntry, view: View) -> bool:
    """Show the card while this player or another needs it. Return False if they want to leave."""
    if game.lesson is None:
        return True
    card = CardAtTable(room, game, game.lesson, view)
    return not card.is_wanted() or _show(room.session, card)


def _show(session: ClientSession, card: LessonCard[bool]) -> bool:
    """Show the card, so that no stray key dismisses it, or goes on to make a move."""

    def ignore_stray_keys() -> None:
        if session.chat_draft is None:  # a line of chat takes its keys on every screen
            session.app.ignore_keys(REACTION_SECONDS)

    ignore_stray_keys()
    result = session.app.show(card)
    ignore_stray_keys()
    return result


class CardBeforeTable(LessonCard[bool]):
    def own_hints(self) -> Hints:
        return [Hint("Enter", "ready", main=True), FULL_RULES]

    def own_press(self, key: str) -> None:
        if key in READY_KEYS:
            self.finish(True)


class CardAtTable(LessonCard[bool]):
    """Finishes with False if the player leaves. It takes no views from the session's queue."""

    def __init__(self, room: Room, game: GameEntry, lesson: Lesson, view: View) -> None:
        super().__init__(game.title_with(view.options), lesson, game.full_rules())
        self._room = room
        self._game = game
        self._session = room.session
        self._view = view
        self._chat = ChatBox(room.session, Feed(), room.chat_tables(view))
        self._reading = is_new(room.session, game)
        self._request: Job[None] | None = None

    @property
    def _has_a_game_to_play(self) -> bool:
        """False for a watcher, and at a table that people come to and go from as they like."""
        return bool(self._view.mine) and not self._game.outline.drop_in

    @property
    def _is_awaited(self) -> bool:
        return any(seat in self._view.readers for seat in self._view.mine)

    @property
    def _pauses_the_game(self) -> bool:
        """Whether the player may read for as long as they like, as nobody else is kept waiting."""
        view = self._view
        alone = played_alone(view) and not (view.party and view.watchers)
        return self._reading and self._has_a_game_to_play and alone

    def is_wanted(self) -> bool:
        """Catch up with the table, and return whether there is still a reason to show the card."""
        latest = self._session.player.view
        if latest is None or latest.table != self._view.table or latest.over:
            return False
        self._view = latest
        holds_nobody_up = self._reading and not self._has_a_game_to_play
        return bool(latest.readers) or holds_nobody_up or self._pauses_the_game

    def update(self, now: float) -> float | None:
        if not self.is_wanted():
            if self._reading and now - self._opened_at >= READ_SECONDS:
                self._finish_reading()
            self.finish(True)
            return None
        self._tell_the_server()
        left = turn_end(self._view) - now
        return now + left % 1 + 0.001 if self._view.readers and left > 0 else None

    def _tell_the_server(self) -> None:
        """Send whatever the table does not know yet. The live table ends a pause that is left."""
        player, app, view = self._session.player, self._session.app, self._view
        if (self._request and not self._request.done) or not player.connected:
            return
        if self._is_awaited and not self._reading:
            self._request = app.start(player.ready)
        elif view.paused != self._pauses_the_game and played_alone(view):
            self._request = app.start(partial(player.pause, self._pauses_the_game))

    def _finish_reading(self) -> None:
        self._reading = False
        self._session.cards_seen.add(self._lesson.name)

    def draw_footer(self, page: Canvas) -> Canvas:
        rest, footer = page.split_y(-2 if page.narrow else -1)
        footer.fill(BAR)
        if self._chat.typing:
            page.metadata.forget_controls()
            self._chat.draw(footer.row(-1))
            return rest
        words = footer.inset(1)
        if self._view.readers and not self._pauses_the_game:
            seconds = max(math.ceil(turn_end(self._view) - time.perf_counter()), 0)
            end = footer.put(0, 0, f" Starts in {seconds:2} ", GOLD.inverse())
            words = words.split_x(end)[1]
        words.lines(0, 0, wrap(self._status(page.look.touch), words.width), GREEN)
        return rest

    def _status(self, touch: bool) -> str:
        view, seats = self._view, Seats(self._view)
        if self._reading:
            how = "Tap ready when you are." if touch else "Press Enter when you are ready."
            if self._pauses_the_game or self._game.outline.drop_in:
                return f"No hurry. {how}"
            # Nothing waits for a watcher, whose time to back a winner is running out.
            return how if view.readers else f"The game has begun. {how}"
        others = [seats.name(seat, NAME_COLUMNS) for seat in view.readers if seat not in view.mine]
        if not others:
            return "Here we go!"
        if len(others) > MOST_NAMED:
            others = [others[0], f"{len(others) - 1} more"]
        return f"Waiting for {join_names(others)} to read."

    def own_hints(self) -> Hints:
        if self._reading:
            return [Hint("Enter", "ready", main=True), FULL_RULES]
        return [FULL_RULES, Hint("Esc", "leave")]

    def hints(self) -> Hints:
        return self._chat.hints() if self._chat.typing else super().hints()

    def press(self, key: str) -> None:
        if self._chat.typing:  # a line that was begun on the screen before
            self._chat.press(key)
        else:
            super().press(key)

    def own_press(self, key: str) -> None:
        room, game, view = self._room, self._game, self._view
        if self._reading and key in READY_KEYS:
            self._finish_reading()
            self._session.app.beep()
            self._session.app.ignore_keys(REACTION_SECONDS)
        elif key == "esc" and (
            room.may_leave_unasked(game, view)
            or ask_to_leave(room, game, view, played_alone(view), LeavePrompt())
        ):
            self.finish(False)

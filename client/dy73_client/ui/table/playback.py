"""Feeds a table's views to its board no faster than it animates, and draws the frame around it."""

import math
import time
from collections import deque

from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, shorten, width
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, PANEL
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, CheckedView
from dy73_client.ui.table.checking import Checker
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.layout import ChoiceShape, TableLayout, side_by_side, stacked, upright
from dy73_client.ui.table.result import Ceremony
from dy73_client.ui.table.scoreboard import Scoreboard

HURRY_AFTER = 5  # with this many views waiting, pauses are half as long
SKIP_AFTER = 40  # with more than this, there are no pauses
CATCH_UP_SHARE = 0.25  # how much of the player's timed turn may go on showing earlier moves
SIMULTANEOUS_SHARE = 0.7  # the same, where the server has lengthened the turn for that
COUNTDOWN_SECONDS = 10  # the last part of a timed turn, which is counted down on screen
SHORT_SHARE = 0.3  # the second bell rings with this much of a turn left, within the countdown
DEADLINE_SLACK = 1.0  # in seconds: views of one turn disagree by less, because of the network

_PRESENCE_NEWS = {
    "away": "{} is away. Their seat is kept.",
    "left": "{} has left the table.",
    "covered": "{} ran out of time.",
    "here": "{} is back.",
}


class Playback:
    """Shows a live table or a replay. It raises `Malformed` when it reaches an invalid view."""

    def __init__(self, game: GameEntry, first: View, dy73: voice.Voice = voice.USUAL_VOICE) -> None:
        self._game = game
        self._checker = Checker(game.outline, game.board.shapes)
        latest = self._checker.check(first)
        self.feed = Feed(dy73)
        self.board = game.board(latest, self.feed)
        self.tick_seconds = game.outline.tick_seconds(first.options)
        self._waiting: deque[View] = deque()
        self._animation: Animation | None = None
        self._showing = first.events  # of the view that is being animated
        self._resume_at = 0.0
        self._catch_up_by = math.inf
        self._turn_ends = self._turn_seconds = 0.0
        self._measure_turn()
        self._ceremony: Ceremony | None = None
        self.board_wanted = False  # the player asked to see the last board, not the ceremony
        self.scoreboard = Scoreboard()
        self.status_columns: int | None = None  # a limit, if more is to be drawn in the header
        if first.step == 1 and not first.over:
            if not dy73.server_announces:
                self.feed.remark(game.opening)
            self._animation = self._animate_to(latest._replace(new_events=latest.events))

    @property
    def view(self) -> View:
        return self.board.view

    @property
    def busy(self) -> bool:
        return self._animation is not None or bool(self._waiting)

    @property
    def real_time(self) -> bool:
        return self.tick_seconds is not None

    @property
    def holds_up_play(self) -> bool:
        """Whether a move must wait for an animation, so that any key skips it."""
        return not self.real_time and not self.board.captures("enter")

    @property
    def ends_with_ceremony(self) -> bool:
        return not (self.view.closed or self.board.fills_window or self._game.outline.drop_in)

    @property
    def seconds_left(self) -> int | None:
        """The seconds left in the turn, or None until the countdown starts."""
        left = math.ceil(turn_end(self.view) - time.perf_counter())
        return left if 0 < left <= COUNTDOWN_SECONDS else None

    @property
    def time_is_short(self) -> bool:
        left = turn_end(self.view) - time.perf_counter()
        return 0 < left <= min(math.ceil(SHORT_SHARE * self._turn_seconds), COUNTDOWN_SECONDS)

    def _measure_turn(self) -> None:
        """If a new turn is being shown, note how long the player has for it."""
        ends = turn_end(self.view)
        if abs(ends - self._turn_ends) > DEADLINE_SLACK:
            self._turn_ends, self._turn_seconds = ends, ends - time.perf_counter()

    def add(self, view: View) -> None:
        simultaneous, waiting = self.board.simultaneous, self._waiting
        if simultaneous and waiting and waiting[-1].events is view.events and not view.over:
            waiting.pop()  # a rival's choice has nothing to show, and is no reason to hurry
        waiting.append(view)
        self._catch_up_by = math.inf
        if view.actions and view.deadline is not None:
            now, share = time.perf_counter(), SIMULTANEOUS_SHARE if simultaneous else CATCH_UP_SHARE
            self._catch_up_by = now + share * (turn_end(view) - now)

    def cut_to(self, view: View) -> None:
        """Show this view at once, and forget those that were waiting."""
        self._waiting.clear()
        self._animation = self._ceremony = None
        self.feed.clear()
        self.board.jump(self._checker.check(view))

    def skip(self) -> None:
        self.update(time.perf_counter(), 0)

    def update(self, now: float, pace: float) -> float | None:
        while self.busy:
            backlog = len(self._waiting)
            if self.board.simultaneous and backlog and self._waiting[0].events is self._showing:
                backlog -= 1  # it has no events of its own to show
            too_late = backlog > SKIP_AFTER or now >= self._catch_up_by
            scale = 0 if too_late else pace / (1 + backlog / HURRY_AFTER)
            if self._animation is None:
                latest = self._checker.check(self._waiting.popleft(), before=self.view)
                self._animation = self._animate_to(latest)
            elif scale and now < self._resume_at:
                break
            hold = next(self._animation, None)
            if hold is None:
                self._animation = None
            self._resume_at = now + (hold or 0) * scale
        times = [self.feed.update(now, pace), self._resume_at if self.busy else None]
        if (left := turn_end(self.view) - now) > 0:
            next_tick = left - COUNTDOWN_SECONDS if left > COUNTDOWN_SECONDS else left % 1
            times.append(now + next_tick + 0.001)
        return soonest(*times)

    def _animate_to(self, latest: CheckedView) -> Animation:
        old, view = self.view, latest.view
        self._showing = view.events
        self.feed.voice.moment = f"{view.table} {view.step}"
        if latest.new_events:
            yield from self.board.animate(latest.new_events)
        self.board.jump(latest)
        self._measure_turn()
        self._report_presence(old, view)
        if view.over and not old.over:
            if not view.closed:
                yield from self.board.finale()
            elif not self.feed.voice.server_announces:
                self.feed.remark(voice.CLOSING)

    def _report_presence(self, old: View, new: View) -> None:
        outline = self._game.outline
        stands_in = not (new.over or outline.drop_in or outline.people_only)
        for seat, (name, now) in enumerate(zip(new.seats, new.presence, strict=True)):
            before = old.presence[seat] if seat < len(old.presence) else None
            if before is None:
                self.feed.tell(f"{name} sits down.", DIM)
            elif now != before and now in _PRESENCE_NEWS and not (new.over and now == "here"):
                self.feed.tell(_PRESENCE_NEWS[now].format(name), DIM)
                if now in ("left", "covered") and stands_in:
                    self.feed.remark(voice.STANDING_IN, name=name)
        for name in new.watchers:
            if name not in old.watchers and not self.feed.voice.server_announces:
                self.feed.tell(f"{name} is watching.", DIM)

    def draw(
        self, canvas: Canvas, prefix: str = "", choice: ChoiceShape | None = None
    ) -> TableLayout:
        """Draw the table, leaving space for a `choice`. Return the layout, to draw more on."""
        board, page, title = self.board, canvas.inset(0, 1), prefix + self._game.title
        board.look = canvas.look
        if self.view.over and not self.busy:
            self._ceremony = self._ceremony or Ceremony(board)
        ceremony = self._ceremony if self.ends_with_ceremony and not self.board_wanted else None
        layout = self._lay_out(page, choice, ceremony is not None)
        wide = layout.players is not None
        if self.real_time and not wide and not ceremony:
            canvas.metadata.title = title
            board.draw(canvas if board.fills_window else canvas.split_y(-1)[0])
            if not (canvas.narrow or board.fills_window):  # where the board draws no feed
                self.feed.draw_pinned(page.row(-1).inset(1))
            if not self._ceremony or self.board_wanted:
                return layout._replace(prompt=page.row(-1), choice=page.inset(1).row(-1))
            page.split_y(layout.board.height)[1].fill()
        else:
            watching = counted(len(self.view.watchers), "watcher") if self.view.watchers else ""
            news = shorten(board.status(), self.status_columns or canvas.width)
            status = ["" if ceremony else news, self.scoreboard.caption or watching]
            if canvas.narrow:  # its header drops parts from the left, and the board's matters most
                status.reverse()
            draw_header(canvas, title, "   ".join(filter(None, status)), self.scoreboard.totals)
            if ceremony:
                ceremony.draw(layout.board, self.scoreboard)
            else:
                board.draw(layout.board)
        if layout.players:
            layout.players.keep_clear()  # so that a reaction goes by the name on the board
            self._draw_players(layout.players.panel("At the table"))
        if choice == "row" and not wide and not canvas.narrow:
            layout = layout._replace(choice=self.feed.draw(layout.feed, spare_rows=1))
        else:
            self.feed.draw(layout.feed.panel() if wide else layout.feed)
        layout.prompt.fill(PANEL)
        self._draw_prompt(layout.prompt.inset(1))
        return layout

    def _lay_out(self, page: Canvas, choice: ChoiceShape | None, ceremony: bool) -> TableLayout:
        rows = len(self._ceremony.verdict_lines(page.inset(1))) if self._ceremony else 1
        if page.narrow:
            return upright(page, choice, rows if self._ceremony else 0, ceremony)
        wide = side_by_side(page, choice, len(self.view.seats), self.board.min_columns, rows)
        return wide if wide and not self.board.fills_window else stacked(page, choice, rows)

    def _draw_players(self, panel: Canvas) -> None:
        board = self.board
        to_move = [board.seats.turn] if self._game.outline.turn_based else []
        if board.simultaneous and not self.busy:
            to_move += board.seats.awaited
        for seat in range(min(len(self.view.seats), panel.height - 1)):
            score = board.score(seat)
            if seat in to_move:
                panel.put(0, seat + 1, "▸", board.seats.style(seat))
            panel.spans(2, seat + 1, board.seats.label(seat, panel.width - 3 - width(score)))
            panel.right(panel.width, seat + 1, score, BOLD)
        if watchers := self.view.watchers:
            panel.put(2, 0, shorten(f"Watching: {join_names(watchers)}", panel.width - 2), DIM)

    def _draw_prompt(self, line: Canvas) -> None:
        if self._ceremony:
            self._ceremony.draw_verdict(line)
        elif not self.busy or not self.holds_up_play:
            self.board.draw_prompt(line)
            if left := self.seconds_left:
                line.right(line.width, 0, f" {left}s left ", ALERT.inverse())


def turn_end(view: View) -> float:
    """Return when the turn ends, by the `perf_counter` that times frames, or 0 with no timer."""
    return 0 if view.deadline is None else view.deadline - time.monotonic() + time.perf_counter()

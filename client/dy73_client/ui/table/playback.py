"""Paces a table's views onto its board, and frames the board with the prompt and the feed."""

import math
import time
from collections import deque

from dy73.party import PartyListing
from dy73.text import listed
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, shorten, width
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, PANEL
from dy73_client.ui.session import members, voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Scene
from dy73_client.ui.table.ceremony import Ceremony
from dy73_client.ui.table.checking import Checker
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.layout import (
    BALLOT_COLUMNS,
    MENU_COLUMNS,
    TableLayout,
    is_wide,
    side_by_side,
    stacked,
)

HURRY_AFTER = 5  # with this many views waiting, pauses are half as long
SKIP_AFTER = 40
SHARE_OF_A_TURN = 0.25  # of our own timed turn, that showing earlier moves may take
LAST_SECONDS = 10  # of a turn, which are counted down

_COMINGS_AND_GOINGS = {
    "away": "{} is away. Their seat is kept.",
    "left": "{} has left the table.",
    "covered": "{} ran out of time.",
    "here": "{} is back.",
}


class Playback:
    """It raises `Malformed` on coming to a view that makes no sense."""

    def __init__(
        self, game: GameEntry, first: View, speech: voice.Voice = voice.USUAL_VOICE
    ) -> None:
        self._game = game
        self._checker = Checker(game.outline, game.board.shapes)
        scene = self._checker.scene(first)
        self.feed = Feed(speech)
        self.board = game.board(scene, self.feed)
        self.tick_seconds = game.outline.tick_seconds(first.options)
        self._waiting: deque[View] = deque()
        self._animation: Animation | None = None
        self._resume = 0.0
        self._ready_by = math.inf
        self._ceremony: Ceremony | None = None
        self.board_wanted = False  # in place of the ceremony
        self.party: PartyListing | None = None  # as far as the board has got
        if first.step == 1 and not first.over:
            if not speech.server_announces:
                self.feed.remark(game.opening)
            self._animation = self._lead_to(scene._replace(news=scene.events))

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
        return not self.real_time and not self.board.takes("enter")

    @property
    def ends_with_ceremony(self) -> bool:
        return not (self.view.closed or self.board.unframed or self._game.outline.drop_in)

    @property
    def seconds_left(self) -> int | None:
        """Of the turn, once they are being counted down."""
        left = math.ceil(_deadline(self.view) - time.perf_counter())
        return left if 0 < left <= LAST_SECONDS else None

    def add(self, view: View) -> None:
        self._waiting.append(view)
        self._ready_by = math.inf
        if view.actions and view.deadline is not None:
            now = time.perf_counter()
            self._ready_by = now + SHARE_OF_A_TURN * (_deadline(view) - now)

    def cut_to(self, view: View) -> None:
        self._waiting.clear()
        self._animation = self._ceremony = None
        self.feed.clear()
        self.board.jump(self._checker.scene(view))

    def skip(self) -> None:
        self.update(time.perf_counter(), 0)

    def update(self, now: float, pace: float) -> float | None:
        while self.busy:
            backlog = len(self._waiting)
            too_late = backlog > SKIP_AFTER or now >= self._ready_by
            scale = 0 if too_late else pace / (1 + backlog / HURRY_AFTER)
            if self._animation is None:
                scene = self._checker.scene(self._waiting.popleft(), before=self.view)
                self._animation = self._lead_to(scene)
            elif scale and now < self._resume:
                break
            hold = next(self._animation, None)
            if hold is None:
                self._animation = None
            self._resume = now + (hold or 0) * scale
        times = [self.feed.update(now, pace), self._resume if self.busy else None]
        if (left := _deadline(self.view) - now) > 0:
            times.append(now + (left - LAST_SECONDS if left > LAST_SECONDS else left % 1) + 0.001)
        return soonest(*times)

    def _lead_to(self, scene: Scene) -> Animation:
        old, view = self.view, scene.view
        self.feed.voice.move_to(view.table, view.step)
        if scene.news:
            yield from self.board.animate(scene.news)
        self.board.jump(scene)
        self._tell_of_company(old, view)
        if view.over and not old.over:
            if not view.closed:
                yield from self.board.finale()
            elif not self.feed.voice.server_announces:
                self.feed.remark(voice.CLOSING)

    def _tell_of_company(self, old: View, new: View) -> None:
        for seat, (name, now) in enumerate(zip(new.seats, new.presence, strict=True)):
            before = old.presence[seat] if seat < len(old.presence) else None
            if before is None:
                self.feed.tell(f"{name} sits down.", DIM)
            elif now != before and now in _COMINGS_AND_GOINGS and not (new.over and now == "here"):
                self.feed.tell(_COMINGS_AND_GOINGS[now].format(name), DIM)
                if now in ("left", "covered") and not new.over and not self._game.outline.drop_in:
                    self.feed.remark(voice.STANDING_IN, name=name)
        for name in new.watchers:
            if name not in old.watchers and not self.feed.voice.server_announces:
                self.feed.tell(f"{name} is watching.", DIM)

    def draw(
        self, canvas: Canvas, title: str = "", menu: bool = False, votes: bool = False
    ) -> TableLayout:
        """Returns the rooms, for whoever wants to draw over them.

        A `menu` has a column beside the talk, and a `ballot` one row.
        """
        board, page = self.board, canvas.inset(0, 1)
        if self.view.over and not self.busy:
            self._ceremony = self._ceremony or Ceremony(board)
        wide = is_wide(page, board.least_columns) and not board.unframed
        seats, columns = (
            len(self.view.seats),
            BALLOT_COLUMNS if votes else (MENU_COLUMNS + 8) * menu,
        )
        layout = side_by_side(page, columns, seats) if wide else stacked(page, menu)
        ceremony = self._ceremony if self.ends_with_ceremony and not self.board_wanted else None
        if self.real_time and not wide and not ceremony:
            canvas.asides.title = title + self._game.title
            board.draw(canvas if board.unframed else canvas.split_y(-1)[0])
            if not self._ceremony or self.board_wanted:
                return layout._replace(prompt=page.row(-1))
            page.split_y(layout.board.height)[1].fill()
        else:
            self._draw_header(canvas, title, "" if ceremony else board.status())
            if ceremony:
                everyone = self.party["members"] if self.party else []
                ceremony.draw(layout.board, {m["name"]: m["gained"] for m in everyone})
            else:
                board.draw(layout.board)
        if layout.players:
            self._draw_players(layout.players.panel("At the table"))
        spare = self.feed.draw(layout.talk.panel() if wide else layout.talk, votes and not wide)
        if votes:
            layout = layout._replace(menu=layout.menu.row(1) if wide else spare)
        layout.prompt.fill(PANEL)
        self._draw_prompt(layout.prompt.inset(1))
        return layout

    def _draw_header(self, canvas: Canvas, title: str, status: str) -> None:
        watchers, facts, party = len(self.view.watchers), self.view.party, self.party
        company, points = counted(watchers, "watcher") if watchers else "", []
        if facts and party and facts["game"]:
            company = members.game_of_leg(facts["game"])
            if party["legs"] < facts["leg"]:  # after that, they are the podium's to tell
                points = [(" ", DIM), *map(members.chip, members.headline_order(party))]
        draw_header(
            canvas, title + self._game.title, "   ".join(filter(None, [status, company])), points
        )

    def _draw_players(self, panel: Canvas) -> None:
        board = self.board
        turn = board.seats.turn if self._game.outline.turn_based else None
        for seat in range(min(len(self.view.seats), panel.height - 1)):
            score = board.score(seat)
            panel.put(0, seat + 1, "▸" * (seat == turn), board.seats.style(seat))
            panel.spans(2, seat + 1, board.seats.label(seat, panel.width - 3 - width(score)))
            panel.right(panel.width, seat + 1, score, BOLD)
        if watchers := self.view.watchers:
            panel.put(2, 0, shorten(f"Watching: {listed(watchers)}", panel.width - 2), DIM)

    def _draw_prompt(self, line: Canvas) -> None:
        if self._ceremony:
            verdict = shorten(self._ceremony.verdict, line.width - 8)
            line.put(0, 0, f" ★ {verdict} ★ ", GOLD.inverse())
        elif not self.busy or not self.holds_up_play:
            self.board.draw_prompt(line)
            if left := self.seconds_left:
                line.right(line.width, 0, f" {left}s left ", ALERT.inverse())


def _deadline(view: View) -> float:
    """The end of the turn by `perf_counter`, which times the frames, or 0 if it has no timer."""
    return 0 if view.deadline is None else view.deadline - time.monotonic() + time.perf_counter()

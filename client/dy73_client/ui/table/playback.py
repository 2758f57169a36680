"""Paces a table's views onto its board, and frames the board with the prompt and the talk."""

import math
import time
from collections import deque
from typing import Any

from dy73_client.api.view import View
from dy73_client.ui.kit.art import FACE_HEIGHT, FACE_WIDTH, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import draw_header, soonest
from dy73_client.ui.kit.style import ALERT, DIM, GOLD
from dy73_client.ui.kit.text import counted
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board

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
    def __init__(self, kind: type[Board], first: View) -> None:
        self.log = Feed()
        self.board = kind(first, self.log)
        self._waiting: deque[View] = deque()
        self._animation: Animation | None = None
        self._resume = 0.0
        self._ready_by = math.inf
        if first.step == 1 and not first.over:
            self.log.remark(kind.opening)
            self._animation = self._lead_to(first, first.events)

    @property
    def view(self) -> View:
        return self.board.view

    @property
    def busy(self) -> bool:
        return self._animation is not None or bool(self._waiting)

    def add(self, view: View) -> None:
        self._waiting.append(view)
        self._ready_by = math.inf
        if view.actions and view.deadline is not None:
            now = time.monotonic()
            self._ready_by = now + SHARE_OF_A_TURN * (view.deadline - now)

    def cut_to(self, view: View) -> None:
        self._waiting.clear()
        self._animation = None
        self.log.clear()
        self.board.jump(view)

    def skip(self) -> None:
        self.update(time.monotonic(), 0)

    def update(self, now: float, pace: float) -> float | None:
        while self.busy:
            backlog = len(self._waiting)
            too_late = backlog > SKIP_AFTER or now >= self._ready_by
            scale = 0 if too_late else pace / (1 + backlog / HURRY_AFTER)
            if self._animation is None:
                view = self._waiting.popleft()
                self._animation = self._lead_to(view, _news(self.view, view))
            elif scale and now < self._resume:
                break
            hold = next(self._animation, None)
            if hold is None:
                self._animation = None
            self._resume = now + (hold or 0) * scale
        times = [self.log.update(now, pace), self._resume if self.busy else None]
        if self.view.deadline is not None and (left := self.view.deadline - now) > 0:
            times.append(now + (left - LAST_SECONDS if left > LAST_SECONDS else left % 1) + 0.001)
        return soonest(*times)

    def _lead_to(self, view: View, events: list[Any]) -> Animation:
        old = self.view
        if events:
            yield from self.board.animate(events)
        self.board.jump(view)
        if view._facts is not old._facts:
            self._tell_of_company(old, view)
        if view.closed and not old.over:
            self.log.remark(voice.CLOSING)
        elif view.over and not old.over:
            yield from self.board.finale()
            self.board.remark_on_result()

    def _tell_of_company(self, old: View, new: View) -> None:
        for seat, (name, now) in enumerate(zip(new.seats, new.presence, strict=True)):
            before = old.presence[seat] if seat < len(old.presence) else None
            if before is None:
                self.log.tell(f"{name} sits down.", DIM)
            elif now != before and now in _COMINGS_AND_GOINGS and not (new.over and now == "here"):
                self.log.tell(_COMINGS_AND_GOINGS[now].format(name), DIM)
                if now in ("left", "covered") and not new.over and not self.board.open_house:
                    self.log.remark(voice.STANDING_IN, name=name)
        for name in new.watchers:
            if name not in old.watchers:
                self.log.tell(f"{name} is watching.", DIM)

    def draw(self, canvas: Canvas, title: str = "") -> tuple[Canvas, Canvas]:
        """Returns the prompt line and the room for talk, for whoever wants to draw over them."""
        board = self.board
        talk_rows = min(FACE_HEIGHT - 1 + (canvas.height - 24) // 3, 9)
        top = canvas.height - 3 - talk_rows
        prompt = canvas.part(1, top, canvas.width - 2, 1)
        talk = canvas.part(1, top + 2, canvas.width - FACE_WIDTH - 4, talk_rows)
        if board.real_time:
            board.draw(canvas)
            if not self.view.over or self.busy:
                return prompt, talk
            canvas.part(0, top, canvas.width, talk_rows + 2).fill()
        else:
            watchers = len(self.view.watchers)
            status = [board.status(), counted(watchers, "watcher") if watchers else ""]
            draw_header(canvas, title + board.title, "   ".join(filter(None, status)))
            board.draw(canvas.part(0, 1, canvas.width, top - 1))
        canvas.part(1, top + 1, talk.width + 1, 1).rule(0)
        draw_face(canvas, canvas.width - FACE_WIDTH - 1, top + 1, self.log.mood)
        self.log.draw(talk)
        if self.view.over and not self.busy:
            prompt.put(
                0,
                0,
                f" ★ {board.last_words() if self.view.closed else board.verdict()} ★ ",
                GOLD.inverse(),
            )
        elif not self.busy or board.types:
            board.draw_prompt(prompt)
            self._draw_timer(prompt)
        return prompt, talk

    def _draw_timer(self, prompt: Canvas) -> None:
        if self.view.deadline is not None:
            left = math.ceil(self.view.deadline - time.monotonic())
            if 0 < left <= LAST_SECONDS:
                prompt.right(prompt.width, 0, f" {left}s left ", ALERT.inverse())


def _news(old: View, new: View) -> list[Any]:
    """The events that came between two views. A view may keep only the latest."""
    if new.events is old.events or not old.events:
        return [] if old.events else new.events
    last = old.events[-1]
    for index in range(min(len(old.events), len(new.events)) - 1, -1, -1):
        if new.events[index] is last:
            return new.events[index + 1 :]
    # After a reconnection the events are copies. What was missed is worth seeing, if it is known.
    return new.events[len(old.events) :] if new.events[: len(old.events)] == old.events else []

"""The client's main loop. It runs a stack of screens, and slow work on other threads."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from dy73_client.local.settings import Settings
from dy73_client.ui.kit.canvas import Canvas, FrameMetadata
from dy73_client.ui.kit.clock import AnimationClock, soonest
from dy73_client.ui.kit.device.interface import Device
from dy73_client.ui.kit.frame import (
    SMALLEST_NARROW,
    SMALLEST_WIDE,
    SeenFrame,
    Tap,
    draw_screens,
    fits,
    hint_rows,
)
from dy73_client.ui.kit.hints import Hints
from dy73_client.ui.kit.keys import INTERRUPT, Click
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ALERT, BOLD, FLAME, WHITE, Look

T = TypeVar("T")
NOTICE_SECONDS = 5.0
QUICK_JOB_SECONDS = 0.04  # a job that ends this soon shows no waiting screen
BUFFERED_KEY_SECONDS = 0.0005  # a key read this soon after a frame was typed before it
MERGED_FRAME_SECONDS = 0.025  # news this soon before an animation's frame is drawn with that frame
HELD_KEY_SECONDS = 0.12  # a key that comes again this soon is being held down
WHEEL = {"wheelup": -1, "wheeldown": 1}


class Quit(BaseException):
    """The player is quitting. It is not an `Exception`, so no handler swallows it."""


class Job(Generic[T]):
    """A function that runs on another thread, and its result."""

    def __init__(self, work: Callable[[], T], wake: Callable[[], None]) -> None:
        self._work = work
        self._wake = wake
        self._error: Exception | None = None
        self.ended = threading.Event()

    @property
    def done(self) -> bool:
        return self.ended.is_set()

    def run(self) -> None:
        try:
            self._result = self._work()
        except Exception as error:
            self._error = error
        self.ended.set()
        self._wake()

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._result


class App:
    def __init__(self, device: Device, settings: Settings) -> None:
        self.settings = settings
        self.device = device
        self.too_small = False
        self.seen_frame_time = 0.0  # when the frame that the latest key answers was drawn
        self.banner = ""  # covers the top of the screen until it is cleared
        self.background: Callable[[float], float | None] = lambda now: None  # like `Screen.update`
        self.hotkeys: dict[str, Callable[[], object]] = {}  # these override any screen's keys
        self.hotkey_hints: Hints = []  # the buttons for them, in a browser
        self.may_quit: Callable[[], bool] = lambda: True
        self._stack: list[Screen[Any]] = []
        self._last_visible: list[Screen[Any]] = []  # drawn while the stack is empty
        self._keys: deque[str] = deque()
        self._drawn = SeenFrame(None, [], FrameMetadata(), 0.0)  # the latest frame
        self._next_frame: float | None = None  # when an animation wants it
        self._notice = ""
        self._notice_ends = 0.0
        self._ignoring_until = 0.0
        self._last_ignored = "", 0.0  # a key, and when it came
        self._asking_to_quit = False
        self._jobs: queue.SimpleQueue[Job[Any]] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def look(self) -> Look:
        look = self.device.look
        return look._replace(ascii_only=True) if self.settings.ascii else look

    def show(self, screen: Screen[T]) -> T:
        """Run a screen until it finishes, and return its result. It may be shown again later."""
        screen.finished = False
        self._stack.append(screen)
        try:
            while True:
                due = self._update()
                if screen.finished:
                    self._last_visible = self._visible()
                    return screen.result
                if self._keys:
                    self._press(screen, self._keys.popleft())
                else:
                    self._draw_and_read_keys(due)
        finally:
            self._stack.pop()

    def on_top(self, screen: Screen[Any]) -> bool:
        return self._stack[-1:] == [screen] and not self.too_small

    def start(self, work: Callable[[], T], *, in_order: bool = True) -> Job[T]:
        """Start a job. Those `in_order` share one thread, and any other gets its own."""
        job = Job(work, self.device.wake)
        if in_order:
            self._jobs.put(job)
        else:
            threading.Thread(target=job.run, daemon=True).start()
        return job

    def wait(self, job: Job[T], meanwhile: Screen[Any] | None = None) -> Job[T]:
        """Keep drawing until the job is done. Keys typed meanwhile are queued."""
        if not job.ended.wait(QUICK_JOB_SECONDS) and meanwhile:
            self._last_visible = [meanwhile]
        while not job.done:
            self._draw_and_read_keys(self._update())
        return job

    def drop_keys(self) -> None:
        """Forget what was typed ahead, so that a key pressed twice is not a second move."""
        self._read_keys(0)
        self._keys.clear()

    def ignore_keys(self, seconds: float) -> None:
        """Give the screens no keys for a moment, nor a key that is held down beyond it."""
        self._ignoring_until = time.perf_counter() + seconds

    def notify(self, text: str) -> None:
        self._notice, self._notice_ends = text, time.perf_counter() + NOTICE_SECONDS

    def beep(self) -> None:
        if self.settings.sound:
            self.device.beep()

    def quit(self) -> None:
        """Raise `Quit`, unless `may_quit` says no. A second call while it asks always quits."""
        if self._asking_to_quit:
            raise Quit
        self._asking_to_quit = True
        try:
            if self.may_quit():
                raise Quit
        finally:
            self._asking_to_quit = False

    def _work(self) -> None:
        while True:
            self._jobs.get().run()

    def _press(self, screen: Screen[Any], received: str) -> None:
        self._notice, self._next_frame = "", None  # a key is answered at once
        if received == "repaint":
            self.device.repaint()
        elif self.too_small or not (key := self._intended_key(screen, received)):
            return
        elif key in self.hotkeys:
            self.hotkeys[key]()
        elif self._is_ignored(key):
            self._last_ignored = key, time.perf_counter()
        elif key in WHEEL:
            screen.scroll(WHEEL[key])
        else:
            screen.press(key)

    def _is_ignored(self, key: str) -> bool:
        now, (last, came_at) = time.perf_counter(), self._last_ignored
        return now < self._ignoring_until or (key == last and now - came_at < HELD_KEY_SECONDS)

    def _intended_key(self, screen: Screen[Any], key: str) -> str | None:
        """Turn a click or a tap into a key. Return None if what it aimed at has gone."""
        if isinstance(key, Click):
            key = Tap(key, self._drawn, (key.x, key.y))
        if not isinstance(key, Tap):
            return key
        seen, self.seen_frame_time = key.seen, key.seen.drawn_at
        if key.typed:
            return str(key)
        if seen.screen is not screen:
            return None
        offered = self._hints(screen)  # before a click's handler changes the selection
        withdrawn = [hint.pressed for hint in seen.hints if hint not in offered]
        pressed: str | None = str(key)
        if key.cell:
            pressed = seen.metadata.key_at(*key.cell, key.lower_half, by_finger=self.look.touch)
        return None if pressed in withdrawn else pressed

    def _hints(self, screen: Screen[Any]) -> Hints:
        return [*self.hotkey_hints, *screen.hints()]

    def _update(self) -> float | None:
        """Update every screen, and return the time at which one next needs it."""
        self._size = self.device.size()
        self.too_small = not fits(self._size)
        now = time.perf_counter()
        if now >= self._notice_ends:
            self._notice = ""
        times = [self.background(now), *(screen.update(now) for screen in self._stack)]
        return soonest(*times, self._notice_ends if self._notice else None)

    def _draw_and_read_keys(self, due: float | None) -> None:
        now = time.perf_counter()
        if self._next_frame and 0 < (wait := self._next_frame - now) < MERGED_FRAME_SECONDS:
            self._read_keys(wait)
            self.seen_frame_time = self._drawn.drawn_at
            return
        clock = AnimationClock(now, self.settings.pace)
        screens = [] if self.too_small else self._visible() or self._last_visible
        canvas = draw_screens(screens, self._size, self.look, clock)
        if self.too_small:
            _draw_too_small(canvas)
        else:
            self._draw_notice_and_banner(canvas)
        top, before = screens[-1] if screens else None, self._drawn
        self._drawn = SeenFrame(top, self._hints(top) if top else [], canvas.metadata, clock.now)
        if top:
            self.device.report_mouse(top.takes_mouse)
        self.device.set_title(" - ".join(filter(None, [canvas.metadata.title, "DY-73"])))
        self.device.show(canvas, self._drawn)
        self._next_frame = clock.due
        due = soonest(due, clock.due)
        shown = time.perf_counter()
        self._read_keys(None if due is None else max(due - shown, 0))
        typed_ahead = time.perf_counter() - shown < BUFFERED_KEY_SECONDS
        self.seen_frame_time = before.drawn_at if typed_ahead else clock.now

    def _read_keys(self, wait: float | None) -> None:
        try:
            keys = self.device.keys(wait)
        except EOFError:
            raise Quit from None
        for key in keys:
            if key == INTERRUPT:
                self._keys.clear()
                self.quit()
            else:
                self._keys.append(key)

    def _visible(self) -> list[Screen[Any]]:
        opaque = [depth for depth, screen in enumerate(self._stack) if not screen.overlay]
        return self._stack[max(opaque, default=0) :]

    def _draw_notice_and_banner(self, canvas: Canvas) -> None:
        canvas.metadata.notice = self._notice or self.banner
        if self._notice:
            lines = wrap(self._notice, canvas.width - 2)[: 6 if canvas.narrow else 3]
            bottom = canvas.height - hint_rows(canvas.width, canvas.look)
            strip = canvas.part(0, bottom - len(lines), canvas.width, len(lines))
            strip.fill(WHITE)
            strip.lines(1, 0, lines, BOLD.inverse())
        if self.banner:
            lines = wrap(self.banner, canvas.width - 1)
            canvas.split_y(len(lines))[0].fill(FLAME)
            canvas.lines(1, 0, lines, ALERT.inverse())


def _draw_too_small(canvas: Canvas) -> None:
    needs = " or ".join(f"{x}x{y}" for x, y in (SMALLEST_WIDE, SMALLEST_NARROW))
    text = f"Needs {needs}. This window is too small, at {canvas.width}x{canvas.height}."
    lines = wrap(f"{text} Enlarge it to carry on.", canvas.width)
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.centre(y, line, BOLD)

"""A finished game as a sequence of views, which are made as they are asked for."""

import threading
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from operator import eq
from typing import Any, overload

from dy73.notices import ReplayPage, Step
from dy73.refusal import Refused
from dy73.wire.shapes import Malformed, checked
from dy73_client.api.step_log import StepLog
from dy73_client.api.view import AnyEvent, View, check_seats, next_state

KEYFRAME_STEPS = 256  # a whole state is stored this often, so that reading can start there
SHORT_STEPS, SHORT_BYTES = 2000, 2 * 1024 * 1024  # a replay within both is given as a list
FETCH_ATTEMPTS = 5

_STEPS = list[tuple[int, int, str, list[AnyEvent], dict[str, Any] | list[Any], list[list[str]]]]


class Replay(Sequence[View]):
    """A watcher's view after each step, and then of the result. Reading forwards is quickest."""

    def __init__(self, get_page: Callable[[bool], ReplayPage]) -> None:
        """Fetch every page. `get_page(False)` returns the first, and `get_page(True)` the next."""
        page = get_page(False)
        facts = page["facts"]
        idle: list[list[str]] = [[] for _ in facts["seats"]]
        playing = facts.copy()
        playing["presence"] = ["computer" if p == "computer" else "here" for p in facts["presence"]]
        playing["stage"] = "playing"
        playing.update({"winners": [], "closed": None, "placings": [], "outcomes": []})
        playing.pop("results", None)
        self._playing = self._ending = playing
        self._blank = View(0, 0, [], {}, [], idle, None, playing)  # the view before any step
        self._steps = StepLog()
        self._state: dict[str, Any] = {}
        self._event_count = 0
        self._events_before = array("q")  # for each keyframe, how many events came before it
        self._lock = threading.Lock()
        self._latest = self._blank  # the last view read by index; its `seq` is that index plus 1
        self._following: Iterator[View] = iter(())
        self._add(page)
        while page["more"]:
            self._add(page := get_page(True))

    def _add(self, page: ReplayPage) -> None:
        self._ending = page["facts"].copy()  # only the last page has the placings
        self._ending["presence"] = self._playing["presence"]
        check_seats(self._ending, [], self._blank.seat_actions)
        for number, seat, action, events, change, actions, *_ in checked(page["steps"], _STEPS):
            if number != self._steps.last + 1 or len(actions) != len(self._blank.seats):
                raise Malformed("A step from the server does not follow the one before.")
            self._state = next_state(self._state, change)
            if number % KEYFRAME_STEPS == 0:
                self._events_before.append(self._event_count)
                change = self._state
            self._event_count += len(events)
            self._steps.append((number, seat, action, events, change, actions))

    @property
    def short(self) -> bool:
        """Whether all the views would fit easily in memory."""
        return self._steps.last < SHORT_STEPS and self._steps.size <= SHORT_BYTES

    def steps(self) -> Iterator[Step]:
        return ((step[0], step[1], step[2], step[3]) for step in self._steps.since(0))

    def __len__(self) -> int:
        return self._steps.last + 2

    def __iter__(self) -> Iterator[View]:
        return self._views_from(0)

    def __reversed__(self) -> Iterator[View]:
        for start in reversed(range(0, len(self), KEYFRAME_STEPS)):
            yield from reversed(self[start : start + KEYFRAME_STEPS])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | Replay):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    @overload
    def __getitem__(self, index: int) -> View: ...
    @overload
    def __getitem__(self, index: slice) -> list[View]: ...
    def __getitem__(self, index: int | slice) -> View | list[View]:
        wanted = range(len(self))[index]
        if isinstance(wanted, range):
            views = [self[each] for each in sorted(wanted)]
            return views if wanted.step > 0 else views[::-1]
        with self._lock:
            if not 0 < self._latest.seq <= wanted + 1 <= self._latest.seq + KEYFRAME_STEPS:
                self._following = self._views_from(wanted)
                self._latest = next(self._following)
            while self._latest.seq <= wanted:
                self._latest = next(self._following)
            return self._latest

    def _views_from(self, index: int) -> Iterator[View]:
        recent: deque[dict[str, Any]] = deque(maxlen=self._blank.kept_events)
        state, events = self._blank.state, None
        start = self._keyframe_for(index)
        for number, _, _, new_events, change, actions in self._steps.since(start):
            state = next_state(state, change)
            recent += new_events
            if number >= index:
                if new_events or events is None:  # otherwise the views share one list
                    events = list(recent)
                yield View(number + 1, number + 1, [], state, events, actions, None, self._playing)
        idle = self._blank.seat_actions
        yield View(len(self), len(self) - 1, [], state, list(recent), idle, None, self._ending)

    def _keyframe_for(self, index: int) -> int:
        """Return the last keyframe that comes before all the events which this view keeps."""
        before = self._events_before[: index // KEYFRAME_STEPS + 1] or array("q", [0])
        oldest = before[-1] - self._blank.kept_events
        return max(bisect_right(before, oldest) - 1, 0) * KEYFRAME_STEPS


def fetch_replay(get_page: Callable[[bool], ReplayPage], attempts: int = FETCH_ATTEMPTS) -> Replay:
    try:
        return Replay(get_page)
    except (Malformed, ValueError):
        raise ConnectionError("The server sent a replay that makes no sense.") from None
    except Refused as refusal:
        if refusal.code != "stale" or attempts == 1:
            raise
    # After a reconnection the server has forgotten which page is next, so start again.
    return fetch_replay(get_page, attempts - 1)

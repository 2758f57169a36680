"""What a player can see of a table, and how each notice from the server changes it."""

import time
from dataclasses import dataclass, field
from typing import Any, TypedDict

from dy73.notices import Changed, Moved, Presence, ReplayPage, Snapshot, Stage, TableFacts
from dy73.seal import Pledge
from dy73.wire.patch import patched
from dy73.wire.shapes import Malformed, checked


class _Event(TypedDict):
    kind: str


_EVENTS, _ACTIONS = list[_Event], list[list[str]]


@dataclass(frozen=True, slots=True)
class View:
    """A table at one moment. It never changes: each change at the table makes a new one."""

    seq: int
    step: int  # how many steps the game has taken
    mine: list[int]
    state: dict[str, Any]
    events: list[dict[str, Any]]
    seat_actions: list[list[str]]  # what each seat may do, mine or not
    deadline: float | None = field(compare=False)  # of the turn, by `time.monotonic()`
    _facts: TableFacts

    @property
    def table(self) -> int:
        return self._facts["table"]

    @property
    def game(self) -> str:
        return self._facts["game"]

    @property
    def rules(self) -> int:
        """The version of the game's rules."""
        return self._facts["rules"]

    @property
    def options(self) -> dict[str, Any]:
        return self._facts["options"]

    @property
    def stage(self) -> Stage:
        return self._facts["stage"]

    @property
    def opener(self) -> str:
        return self._facts["opener"]

    @property
    def seat_range(self) -> list[int]:
        """The fewest and the most seats that the game can start with."""
        return self._facts["seat_range"]

    @property
    def seats(self) -> list[str]:
        return self._facts["seats"]

    @property
    def presence(self) -> list[Presence]:
        return self._facts["presence"]

    @property
    def watchers(self) -> list[str]:
        return self._facts["watchers"]

    @property
    def actions(self) -> list[str]:
        """What the first of my seats that can act may do."""
        for seat in self.mine:
            if self.seat_actions[seat]:
                return self.seat_actions[seat]
        return []

    @property
    def started(self) -> bool:
        return self.step > 0

    @property
    def over(self) -> bool:
        return self._facts["stage"] == "over"

    @property
    def winners(self) -> list[int]:
        return self._facts["winners"]

    @property
    def placings(self) -> list[int]:
        """Once over, each seat's place. A server of release 1.0 gives none."""
        return self._facts.get("placings", [])

    @property
    def closed(self) -> str | None:
        """Why the table ended before its game did, if it did."""
        return self._facts["closed"]

    @property
    def paused(self) -> bool:
        return self._facts["paused"]

    @property
    def best(self) -> list[Any] | None:
        """The name and score to beat."""
        return self._facts["best"]

    @property
    def rematch(self) -> list[str]:
        """Who has asked to play again."""
        return self._facts["rematch"]

    @property
    def secrets(self) -> bool:
        """Whether what a client is shown depends on its seats."""
        return self._facts.get("secrets", False)

    @property
    def repeatable(self) -> bool:
        """Whether the server was given a seed, so that its dice prove nothing."""
        return self._facts["repeatable"]

    @property
    def pledges(self) -> list[Pledge]:
        return self._facts["pledges"]


def first_view(snapshot: Snapshot) -> View:
    events = [event for *_, events in snapshot.steps for event in events]
    checked(events, _EVENTS)
    return _view(snapshot, snapshot.length, snapshot.state, events)


def changed_view(old: View, change: Changed) -> View:
    _check_follows(old, change.seq)
    return _view(change, old.step, old.state, old.events)


def moved_view(old: View, move: Moved) -> View:
    _check_follows(old, move.seq)
    if move.step != old.step or len(move.actions) != len(old.seat_actions):
        raise Malformed("A step from the server does not follow the one before.")
    events = old.events
    if checked(move.events, _EVENTS):
        events = (events + move.events)[-(old._facts["kept_events"] or 0) :]
    state = move.state if isinstance(move.state, dict) else patched(old.state, move.state)
    if type(state) is not dict:
        raise Malformed("A step from the server leaves the game without a state.")
    actions, deadline = checked(move.actions, _ACTIONS), _deadline(move.seconds)
    return View(move.seq, move.step + 1, old.mine, state, events, actions, deadline, old._facts)


def replay_views(page: ReplayPage, last: View | None) -> list[View]:
    """A watcher's view after each step of the page. `last` ends the page before."""
    if last is None:
        facts: TableFacts = {**page["facts"], "stage": "playing", "winners": [], "closed": None}
        facts["placings"] = []
        facts["presence"] = ["computer" if p == "computer" else "here" for p in facts["presence"]]
        last = View(0, 0, [], {}, [], [[] for _ in facts["seats"]], None, facts)
    views = []
    for step in page["steps"]:
        number, seat, action, events, state, actions = step[:6]
        move = Moved(last.seq + 1, number, seat, action, events, state, actions, None)
        views.append(last := moved_view(last, move))
    if not page["more"]:
        facts = {**page["facts"], "presence": last.presence}
        ending = Changed(last.seq + 1, facts, [], [[] for _ in facts["seats"]], None)
        views.append(changed_view(last, ending))
    return views


def _view(
    notice: Snapshot | Changed, step: int, state: dict[str, Any], events: list[dict[str, Any]]
) -> View:
    facts = checked(notice.facts, TableFacts)
    mine, actions = checked(notice.mine, list[int]), checked(notice.actions, _ACTIONS)
    seats = range(len(facts["seats"]))
    if not len(actions) == len(facts["presence"]) == len(seats) or not all(
        seat in seats for seat in (*mine, *facts["winners"])
    ):
        raise Malformed("The server sent a table whose seats do not add up.")
    return View(notice.seq, step, mine, state, events, actions, _deadline(notice.seconds), facts)


def _check_follows(old: View, seq: int) -> None:
    if seq != old.seq + 1:
        raise Malformed("A change from the server went missing.")


def _deadline(seconds: float | None) -> float | None:
    return None if seconds is None else time.monotonic() + seconds

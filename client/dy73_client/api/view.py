"""A client's picture of a table, and the functions that update it from the server's notices."""

import time
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypedDict, TypeVar, cast

from dy73.commit_reveal import CommittedSecret
from dy73.notices import Changed, Ended, Moved, Outcome, Presence, Snapshot, Stage, TableFacts
from dy73.party import PartyFacts
from dy73.wire.patch import patched
from dy73.wire.shapes import Malformed, checked

T = TypeVar("T")
MAX_EVENTS = 20_000  # as many steps as a snapshot can hold


class AnyEvent(TypedDict):
    kind: str


_EVENTS, _ACTIONS = list[AnyEvent], list[list[str]]


class _Fact(Generic[T]):
    """A read-only attribute of `View`, taken from the table's fact of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: Any, owner: type) -> T:
        return cast(T, self if view is None else view._facts.get(self._name))  # noqa: SLF001


@dataclass(frozen=True, slots=True)
class View:
    """A table at one moment. It never changes: each change at the table makes a new one."""

    seq: int  # goes up by one with each change at the table
    step: int  # how many steps the game has taken
    mine: list[int]  # the seats that this client plays
    state: dict[str, Any]
    events: list[dict[str, Any]]
    seat_actions: list[list[str]]  # what each seat may do, including other players' seats
    deadline: float | None = field(compare=False)  # of the turn or wait, by `time.monotonic()`
    _facts: TableFacts

    table = _Fact[int]()
    game = _Fact[str]()
    rules = _Fact[int]()  # the version of the game's rules
    options = _Fact[dict[str, Any]]()
    stage = _Fact[Stage]()
    opener = _Fact[str]()  # the name of the player in charge of the table
    seat_range = _Fact[list[int]]()  # the fewest and the most seats that the game can start with
    seats = _Fact[list[str]]()
    presence = _Fact[list[Presence]]()
    watchers = _Fact[list[str]]()
    winners = _Fact[list[int]]()
    placings = _Fact[list[int]]()  # each seat's place, once the game is over
    outcomes = _Fact[list[Outcome]]()  # each seat's result, once over; empty for a closed table
    closed = _Fact[str | None]()  # why the table ended before its game did, if it did
    paused = _Fact[bool]()
    best = _Fact[list[Any] | None]()  # the name and score to beat
    rematch = _Fact[list[str]]()  # the names of those who have asked to play again
    secrets = _Fact[bool]()  # whether what a client is shown depends on its seats
    party = _Fact[PartyFacts | None]()  # None at an ordinary table
    repeatable = _Fact[bool]()  # whether the server was given a seed, so its dice prove nothing
    pledges = _Fact[list[CommittedSecret]]()  # the commitments behind the seed of the dice

    @property
    def may_start(self) -> bool:
        """Whether this player may start the game and add DY-73."""
        return any(seat in self._facts["leaders"] for seat in self.mine)

    @property
    def results(self) -> list[list[int]]:
        """Once the game has ended by its rules, the figures that placed each seat."""
        return self._facts.get("results", [])

    @property
    def readers(self) -> list[int]:
        """The seats that the game is waiting for, while their players read how to play."""
        return self._facts.get("readers", [])

    @property
    def actions(self) -> list[str]:
        """What this player may do now, in the first of their seats that can act."""
        for seat in self.mine:
            if self.seat_actions[seat]:
                return self.seat_actions[seat]
        return []

    @property
    def kept_events(self) -> int:
        """The most events that `events` holds. Older ones are dropped."""
        kept = self._facts["kept_events"] or 0
        return kept if 0 < kept < MAX_EVENTS else MAX_EVENTS

    @property
    def started(self) -> bool:
        return self.step > 0

    @property
    def over(self) -> bool:
        return self._facts["stage"] == "over"


def first_view(snapshot: Snapshot) -> View:
    # A later server may add fields to a step, after its events.
    events = [event for _, _, _, step_events, *_ in snapshot.steps for event in step_events]
    checked(events, _EVENTS)
    view = _view(snapshot, snapshot.length, snapshot.state, [])
    return replace(view, events=events[-view.kept_events :])


def ended_view(ended: Ended) -> View:
    """Make the view of a watcher who arrives after the end, with no events."""
    no_actions: list[list[str]] = [[] for _ in ended.facts["seats"]]
    return first_view(Snapshot(0, ended.facts, [], no_actions, None, ended.length, [], ended.state))


def changed_view(old: View, change: Changed) -> View:
    _check_follows(old, change.seq)
    return _view(change, old.step, old.state, old.events)


def moved_view(old: View, move: Moved) -> View:
    _check_follows(old, move.seq)
    if move.step != old.step or len(move.actions) != len(old.seat_actions):
        raise Malformed("A step from the server does not follow the one before.")
    events = old.events
    if move.events:
        events = events + checked(move.events, _EVENTS)
        del events[: -old.kept_events]
    state, actions = next_state(old.state, move.state), checked(move.actions, _ACTIONS)
    deadline, facts = _deadline(move.seconds), old._facts  # noqa: SLF001
    return View(move.seq, move.step + 1, old.mine, state, events, actions, deadline, facts)


def next_state(old: dict[str, Any], change: dict[str, Any] | list[Any]) -> dict[str, Any]:
    """Return the state after a step, which has either the whole state or a list of changes."""
    try:
        state = change if isinstance(change, dict) else patched(old, change)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        state = None
    if type(state) is not dict:
        raise Malformed("A step from the server leaves the game without a state.")
    return state


def check_seats(facts: TableFacts, mine: list[int], actions: list[list[str]]) -> None:
    """Raise `Malformed` if a list of seats has the wrong length, or a seat does not exist."""
    seats = range(len(facts["seats"]))
    if (
        not len(actions) == len(facts["presence"]) == len(seats)
        or not {len(facts["placings"]), len(facts["outcomes"])} <= {0, len(seats)}
        or len(facts.get("results", [])) not in (0, len(seats))
        or not all(seat in seats for seat in (*mine, *facts["winners"], *facts.get("readers", [])))
    ):
        raise Malformed("The server sent a table whose seats do not add up.")


def _view(
    notice: Snapshot | Changed, step: int, state: dict[str, Any], events: list[dict[str, Any]]
) -> View:
    facts, mine, actions = notice.facts, notice.mine, checked(notice.actions, _ACTIONS)
    check_seats(facts, mine, actions)
    return View(notice.seq, step, mine, state, events, actions, _deadline(notice.seconds), facts)


def _check_follows(old: View, seq: int) -> None:
    if seq != old.seq + 1:
        raise Malformed("A change from the server went missing.")


def _deadline(seconds: float | None) -> float | None:
    return None if seconds is None else time.monotonic() + seconds

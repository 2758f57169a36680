"""Checks each view from the server before a board sees it, so that boards can trust their data."""

from collections.abc import Container, Mapping
from typing import Any

from dy73.games.catalogue import rules_of
from dy73.games.outline import Outline
from dy73.wire.shapes import Malformed, checked, declared_keys, event_kinds
from dy73_client.api.view import View
from dy73_client.ui.table.board import CheckedView, Shapes

TABLE_OPTIONS = ("turn_seconds", "load", "saved")  # a table may have these besides its game's own


class NeedsUpgrade(Malformed):
    """The table uses a game, a version of its rules or an option that this client lacks."""

    def __init__(self, lacking: str) -> None:
        super().__init__(f"Your DY-73 does not have {lacking}. Please upgrade DY-73.")


def check_supported(outline: Outline, view: View) -> None:
    """Raise `NeedsUpgrade` unless this client knows the table's rules and all of its options.

    An option may be missing, because a stored table can be older than the option.
    """
    try:
        rules_of(outline.name, view.rules)
    except LookupError:
        raise NeedsUpgrade(f"version {view.rules} of the rules of {outline.title}") from None
    for name, value in view.options.items():
        if name not in TABLE_OPTIONS and not outline.offers(name, value):
            option = f"{name}={value}"[:40]
            raise NeedsUpgrade(f"the {outline.title} option {option!a}")


class Checker:
    def __init__(self, outline: Outline, shapes: Shapes) -> None:
        self._outline = outline
        self._shapes = shapes
        self._kinds = event_kinds(shapes.event)
        self._declared = declared_keys(shapes.state) | declared_keys(shapes.event)

    def check(self, view: View, before: View | None = None) -> CheckedView:
        """Check the view, or raise `Malformed`. Events that `before` had are not checked again."""
        check_supported(self._outline, view)
        seats, (fewest, most) = range(len(view.seats)), self._outline.seats
        if not (self._outline.drop_in or fewest <= len(seats) <= most):
            raise Malformed("The server sent a game with too few or too many seats.")
        ranges = {**dict.fromkeys(self._shapes.seat_keys, seats), **self._shapes.ranges}
        new = _new_events(before, view) if before else None
        self._check_ranges(checked(view.state, self._shapes.state), ranges, seats)
        for event in self._known(view.events if new is None else new):
            self._check_ranges(checked(event, self._shapes.event), ranges, seats)
        return CheckedView(view, view.state, self._known(view.events), self._known(new or []))

    def _known(self, events: list[Any]) -> list[Any]:
        """Leave out events of unknown kinds, which a newer server may send."""
        return [event for event in events if event["kind"] in self._kinds]

    def _check_ranges(
        self, fields: dict[str, Any], ranges: Mapping[str, Container[object]], seats: range
    ) -> None:
        for key, value in fields.items():
            if key not in self._declared:
                continue  # no board reads this key, so it may hold anything
            items = value if isinstance(value, list) else [] if value is None else [value]
            if key in self._shapes.per_seat and len(items) != len(seats):
                raise Malformed(f"The server sent {key} for seats that do not add up.")
            if key in ranges and not all(item in ranges[key] for item in _flattened(value)):
                raise Malformed(f"The server sent {key} out of range.")
            for item in items:
                if isinstance(item, dict):
                    self._check_ranges(item, ranges, seats)


def _flattened(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [leaf for item in value for leaf in _flattened(item)]
    return [] if value is None else [value]


def _new_events(old: View, new: View) -> list[Any] | None:
    """Return the events since `old`, or None if `new` does not reach back that far."""
    if new.events is old.events:
        return []
    for index in reversed(range(min(len(old.events), len(new.events)))):
        if new.events[index] is old.events[-1]:
            return new.events[index + 1 :]
    # After a reconnection the events are copies, so compare them by value.
    return new.events[len(old.events) :] if new.events[: len(old.events)] == old.events else None

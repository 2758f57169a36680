"""The edge between a server and a board: only here is a game's state or event found wrong."""

from collections.abc import Container, Mapping
from typing import Any

from dy73.outlines import Outline
from dy73.wire.shapes import Malformed, checked, declared_keys, event_kinds
from dy73_client.api.view import View
from dy73_client.ui.table.board import Scene, Shapes

# In any game, these hold seats.
SEAT_KEYS = ("seat", "seats", "best", "other", "target", "turn", "caller", "bidder", "loser")


class Checker:
    def __init__(self, outline: Outline, shapes: Shapes) -> None:
        self._choices = outline.choices
        self._shapes = shapes
        self._kinds = event_kinds(shapes.event)
        self._declared = declared_keys(shapes.state) | declared_keys(shapes.event)

    def scene(self, view: View, before: View | None = None) -> Scene:
        """Raises `Malformed`. The events that `before` had are not checked again."""
        choices = self._choices.items()  # an older table lacks some
        if any(view.options.get(name, known[0]) not in known for name, known in choices):
            raise Malformed("The table has options that this client does not know.")
        seats = range(len(view.seats))
        ranges = {**dict.fromkeys(SEAT_KEYS, seats), **self._shapes.ranges}
        news = _news(before, view) if before else None
        self._check_ranges(checked(view.state, self._shapes.state), ranges, seats)
        for event in self._known(view.events if news is None else news):
            self._check_ranges(checked(event, self._shapes.event), ranges, seats)
        return Scene(view, view.state, self._known(view.events), self._known(news or []))

    def _known(self, events: list[Any]) -> list[Any]:
        return [event for event in events if event["kind"] in self._kinds]

    def _check_ranges(
        self, fields: dict[str, Any], ranges: Mapping[str, Container[object]], seats: range
    ) -> None:
        for key, value in fields.items():
            if key not in self._declared:
                continue  # no board reads it, and the words in it may mean anything
            items = value if isinstance(value, list) else [] if value is None else [value]
            if key in self._shapes.per_seat and len(items) != len(seats):
                raise Malformed(f"The server sent {key} for seats that do not add up.")
            if key in ranges and not all(item in ranges[key] for item in _leaves(value)):
                raise Malformed(f"The server sent {key} out of range.")
            for item in items:
                if isinstance(item, dict):
                    self._check_ranges(item, ranges, seats)


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [leaf for item in value for leaf in _leaves(item)]
    return [] if value is None else [value]


def _news(old: View, new: View) -> list[Any] | None:
    """The events between two views. None if that is lost, as a view may keep only the latest."""
    if new.events is old.events:
        return []
    for index in reversed(range(min(len(old.events), len(new.events)))):
        if new.events[index] is old.events[-1]:
            return new.events[index + 1 :]
    # After a reconnection the events are copies. What was missed is worth seeing, if it is known.
    return new.events[len(old.events) :] if new.events[: len(old.events)] == old.events else None

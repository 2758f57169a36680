"""Hidden information: a game wraps it in `Secret`, and `as_seen` filters it for each viewer."""

from collections.abc import Collection
from typing import Any

from dy73.notices import CLOCK


class Secret:
    """A value that only `seats` may see. Everyone else sees `instead`.

    A secret of the server's own has the seat CLOCK, and is shown only in a replay.

    No encoder accepts this class, so a secret that skips `as_seen` causes an error, not a leak.
    """

    __slots__ = ("instead", "seats", "value")

    def __init__(self, seats: Collection[int], value: Any, instead: Any = None) -> None:
        self.seats = frozenset(seats)
        self.value = value
        self.instead = instead


class NoSecrets(dict[str, Any]):
    """A dict with no `Secret` inside, which `as_seen` need not search or copy."""


# Most of a state is lists of these. A call for each would double the time that `as_seen` takes.
_PLAIN = {int, str, NoSecrets}


def every_seat(count: int) -> list[int]:
    """Return the seats of a viewer from whom nothing is hidden, as in a replay."""
    return [CLOCK, *range(count)]


def as_seen(value: Any, seats: Collection[int]) -> Any:
    """Return a copy of the value as the player of these seats sees it. A watcher has no seats."""
    if isinstance(value, Secret):
        return as_seen(value.instead if value.seats.isdisjoint(seats) else value.value, seats)
    if isinstance(value, dict) and not isinstance(value, NoSecrets):
        return {key: as_seen(part, seats) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [part if type(part) in _PLAIN else as_seen(part, seats) for part in value]
    return value

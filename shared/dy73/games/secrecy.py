"""Secrets: a game marks them where it makes them, and one function decides who sees what."""

from collections.abc import Collection
from typing import Any


class Secret:
    """`value` for these seats, and `instead` for everyone else.

    No encoder takes this class, so a secret that misses the filter is a fault and not a leak.
    """

    __slots__ = ("instead", "seats", "value")

    def __init__(self, seats: Collection[int], value: Any, instead: Any = None) -> None:
        self.seats = frozenset(seats)
        self.value = value
        self.instead = instead


class NoSecrets(dict[str, Any]):
    """Holds no secret within, so it need not be searched and copied for each who sees it."""


def as_seen(value: Any, seats: Collection[int]) -> Any:
    """A copy for whoever plays these seats. A watcher has none."""
    if isinstance(value, Secret):
        return as_seen(value.instead if value.seats.isdisjoint(seats) else value.value, seats)
    if isinstance(value, dict) and not isinstance(value, NoSecrets):
        return {key: as_seen(part, seats) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [as_seen(part, seats) for part in value]
    return value


from dy73.games.secrecy import NoSecrets as Whole  # MOVED  # noqa: E402, F401

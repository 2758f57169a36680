"""The players' names that this server knows, and the devices that have used each.

A `player` here is the id of a device. A guest is another person who plays on that device.
In the tables, `who` is a name's `name_key`, and `looks` is its `lookalike_key`.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from dy73.text import lookalike_key, name_key, numbered
from dy73_server.store.transaction import Transaction


class NameOwner(NamedTuple):
    name: str
    player: int | None  # the device that had the name last, for itself or for a guest


class DeviceName(NamedTuple):
    """The name that a device asked for, and the one that the server gave it."""

    asked: str
    given: str  # such as "Bo (2)", if "Bo" was taken


class Names:
    def __init__(self, transaction: Transaction) -> None:
        self._read, self._write = transaction.read, transaction.write

    def find(self, name: str) -> NameOwner | None:
        """Look up this name, or else one that looks the same on the screen."""
        query = "SELECT name, player FROM names WHERE who = ? OR looks = ? ORDER BY who != ?1"
        rows = self._read(query, name_key(name), lookalike_key(name))
        return NameOwner(*rows[0]) if rows else None

    def taken_by_another_device(self, name: str, player: int) -> bool:
        """Whether the name is known, and its latest user is not this device."""
        owner = self.find(name)
        return owner is not None and owner.player != player

    def numbered_names_used_by(self, name: str, player: int) -> list[str]:
        """The numbered forms of the name, such as "Bo (2)", that this device used last."""
        query = "SELECT name FROM names WHERE looks > ? AND looks < ? AND player = ?"
        return [found for (found,) in self._read(query, *_numbered_range(name), player)]

    def unused_numbered_names(self, name: str) -> Iterator[str]:
        """Numbered forms of the name that nobody has ever used, and so have no points attached."""
        query = "SELECT count(*) FROM names WHERE looks > ? AND looks < ?"
        [(used,)] = self._read(query, *_numbered_range(name))
        # Numbers start at 2, since the plain name counts as the first.
        candidates = (numbered(name, number) for number in itertools.count(used + 2))
        return (candidate for candidate in candidates if not self.find(candidate))

    def give(self, name: str, player: int) -> None:
        """Record this device as the latest to use the name."""
        if self.find(name) != (name, player):
            row = name_key(name), lookalike_key(name), name, player
            self._write("REPLACE INTO names VALUES (?, ?, ?, ?)", *row)

    def devices(self, name: str) -> list[int]:
        """The devices that have used the name for their own player, not a guest, earliest first."""
        query = "SELECT player FROM name_devices WHERE who = ? ORDER BY id"
        return [player for (player,) in self._read(query, name_key(name))]

    def device_name(self, player: int) -> DeviceName | None:
        rows = self._read("SELECT asked, given FROM devices WHERE player = ?", player)
        return DeviceName(*rows[0]) if rows else None

    def set_device_name(self, player: int, name: DeviceName) -> None:
        """Record a device's name. Only changes are written, so reconnecting costs no write."""
        self.give(name.given, player)
        if self.device_name(player) != name:
            self._write("REPLACE INTO devices VALUES (?, ?, ?)", player, *name)
        if player not in self.devices(name.given):
            query = "INSERT INTO name_devices (who, player) VALUES (?, ?)"
            self._write(query, name_key(name.given), player)

    def forget_device(self, player: int) -> None:
        """Forget a device's names, so that it cannot take one back from a later user."""
        self._write("DELETE FROM name_devices WHERE player = ?", player)
        self._write("DELETE FROM devices WHERE player = ?", player)


def _numbered_range(name: str) -> tuple[str, str]:
    """The two strings between which every numbered form of the name sorts."""
    stem = lookalike_key(numbered(name, 2)).removesuffix("(2)")
    return f"{stem}(", f"{stem})"

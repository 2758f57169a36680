"""The base class of every request and notice."""

import re
from typing import Any  # MOVED

import msgspec


def _kind(class_name: str) -> str:
    """Turn a name such as `AddGuest` into `add-guest`."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", class_name).lower()


class Message(msgspec.Struct, array_like=True, tag=_kind, frozen=True, gc=False):
    """A message is sent as an array: its kind, and then its fields in order.

    The kind comes from the class's name, unless the class gives a `tag`.
    """

    def __getitem__(self, index: Any) -> Any:  # MOVED
        return msgspec.structs.astuple(self)[index]  # MOVED

    def __eq__(self, other: Any) -> bool:  # MOVED
        return type(other) in (tuple, type(self)) and self[:] == other[:]  # MOVED

    @classmethod  # MOVED
    def _make(cls, fields: Any) -> Any:  # MOVED
        return cls(*fields)  # MOVED

    def _replace(self, **changes: Any) -> Any:  # MOVED
        return msgspec.structs.replace(self, **changes)  # MOVED

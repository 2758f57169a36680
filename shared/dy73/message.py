"""The base class of every request and notice."""

import re
from typing import dataclass_transform

import msgspec


def _kind(class_name: str) -> str:
    """Turn a name such as `AddGuest` into `add-guest`."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", class_name).lower()


@dataclass_transform(frozen_default=True)  # tells mypy that subclasses are frozen too
class Message(msgspec.Struct, array_like=True, tag=_kind, frozen=True, gc=False):
    """A message is sent as an array: its kind, and then its fields in order.

    The kind comes from the class's name, unless the class gives a `tag`.
    """

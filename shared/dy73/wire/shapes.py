"""Checks plain data from outside against the type that we declared for it."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, is_typeddict

_Check = Callable[[Any], str | None]


def misfit(value: Any, shape: Any) -> str | None:
    """The path to the first part that does not fit, such as `.steps[3].seat`; None if all does.

    What a later version may add is let through: extra keys, and other words for a Literal.
    """
    return _check_for(shape)(value)


@cache
def _check_for(shape: Any) -> _Check:
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda value: None
    if origin in (Union, UnionType):
        options = [_check_for(part) for part in parts]
        return lambda value: None if any(check(value) is None for check in options) else ""
    if is_typeddict(shape):
        return _fields({key: _check_for(part) for key, part in shape.__annotations__.items()})
    if origin is list:
        return _items(_check_for(parts[0]))
    kinds = (int, float) if shape is float else (str if origin is Literal else origin or shape,)
    return lambda value: None if type(value) in kinds else ""


def _fields(checks: dict[str, _Check]) -> _Check:
    def check_fields(value: Any) -> str | None:
        if type(value) is not dict:
            return ""
        for key, check in checks.items():
            if (path := check(value[key]) if key in value else "") is not None:
                return f".{key}{path}"
        return None

    return check_fields


def _items(check: _Check) -> _Check:
    def check_items(value: Any) -> str | None:
        if type(value) is not list:
            return ""
        for index, item in enumerate(value):
            if (path := check(item)) is not None:
                return f"[{index}]{path}"
        return None

    return check_items

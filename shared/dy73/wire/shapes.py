"""Checks lists and dicts from outside against their declared types, and leaves them unchanged.

msgspec does the checking, but against a lenient copy of each type, because a newer version of
DY-73 may send more than this one knows. The copy accepts any word for a `Literal`, extra keys in a
dict, and extra items at the end of a tuple.
"""

import typing
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import msgspec

from dy73.refusal import Code, Refused

T = typing.TypeVar("T")


class Malformed(Refused):
    """The data has the wrong shape. `request` is the id of the request that held it, or 0."""

    def __init__(self, text: str, request: int = 0, code: Code = "malformed") -> None:
        super().__init__(text, code)
        self.request = request


@typing.overload
def checked(value: object, shape: type[T]) -> T: ...
@typing.overload
def checked(value: object, shape: object) -> Any: ...  # mypy does not count a union as a `type`
def checked(value: object, shape: object) -> Any:
    """Return a value that a server sent, if it has this type. Otherwise raise `Malformed`."""
    if (path := find_mismatch(value, shape)) is not None:
        raise Malformed(f"The server sent nonsense{' at ' + path if path else ''}.")
    return value


def find_mismatch(value: object, shape: Any) -> str | None:
    """Return the path to the first part of the wrong type, such as `.steps[3].seat`, or None.

    The path is empty if the value as a whole is wrong.
    """
    try:
        msgspec.convert((value,), _wrapped(shape))
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$[0]")
        path = path.removesuffix("`")
        missing = problem.partition("missing required field `")[2].removesuffix("`")
        return f"{path}.{missing}" if missing else path
    return None


def event_kinds(event: Any) -> set[str]:
    """Return the `kind` of an event type, or of each type in a union."""
    return {_kind(shape) for shape in get_args(event) or (event,)}


@cache
def declared_keys(shape: Any) -> frozenset[str]:
    """Return the keys of every `TypedDict` in a type, at any depth."""
    fields = get_type_hints(shape) if is_typeddict(shape) else {}
    parts = () if get_origin(shape) is Literal else get_args(shape)
    return frozenset(fields).union(*map(declared_keys, (*fields.values(), *parts)))


def lenient_fields(struct: Any) -> list[Any]:
    """Return a struct's fields with lenient types, in the form that `msgspec.defstruct` takes."""
    return [(f.name, _lenient(f.type), f.default) for f in msgspec.structs.fields(struct)]


@cache
def _wrapped(shape: Any) -> Any:
    """Put the lenient type in a struct, which msgspec analyses once and not on every call."""
    struct = _lenient(tuple[shape])
    # Analyse it before other threads can see it. msgspec 0.19 crashes if two do that at once.
    msgspec.msgpack.Decoder(struct)
    return struct


def _lenient(shape: Any) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return type(parts[0])
    if is_typeddict(shape):
        return _struct_for(shape)
    if hasattr(shape, "__struct_fields__"):
        return msgspec.defstruct(shape.__name__, lenient_fields(shape), array_like=True)
    if origin is tuple and ... not in parts:
        items = [(f"item{index}", _lenient(part)) for index, part in enumerate(parts)]
        return msgspec.defstruct("Items", items, array_like=True)
    if origin in (Union, UnionType):
        if all(map(is_typeddict, parts)):  # a game's events, which are told apart by their kind
            return Union[*(_struct_for(event, tag_field="kind") for event in parts)]
        return Union[*map(_lenient, parts)]
    return origin[tuple(map(_lenient, parts))] if origin else shape


def _struct_for(shape: Any, tag_field: str | None = None) -> type:
    """Make a struct with the keys of a `TypedDict`."""
    fields = [
        (name, _lenient(part), msgspec.NODEFAULT if name in shape.__required_keys__ else None)
        for name, part in get_type_hints(shape).items()
        if name != tag_field
    ]
    tag = _kind(shape) if tag_field else None
    return msgspec.defstruct(shape.__name__, fields, kw_only=True, tag_field=tag_field, tag=tag)


def _kind(event: Any) -> str:
    return str(get_args(get_type_hints(event)["kind"])[0])

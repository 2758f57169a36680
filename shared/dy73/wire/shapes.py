"""Checks plain data from outside against the type that we declared for it.

A later version may say more than we know of, so other words for a `Literal`, other keys, further
items in a tuple and other kinds of event all pass.
"""

from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import (
    Any,
    Literal,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
    overload,
)

import msgspec

from dy73.refusal import Code, Refused

T = TypeVar("T")


class Malformed(Refused):
    """The data is not what it should be. `request` is the id that it carried, or 0."""

    def __init__(self, text: str, request: int = 0, code: Code = "malformed") -> None:
        super().__init__(text, code)
        self.request = request


@overload
def checked(value: object, shape: type[T]) -> T: ...
@overload
def checked(value: object, shape: object) -> Any: ...  # to mypy, a union is no `type`
def checked(value: object, shape: object) -> Any:
    """The very value that a server sent, or `Malformed`."""
    if (path := misfit(value, shape)) is not None:
        raise Malformed(f"The server sent nonsense{path and ' at ' + path}.")
    return value


def misfit(value: object, shape: Any) -> str | None:
    """The path to the first part that does not fit, such as `.steps[3].seat`; None if all does."""
    try:
        msgspec.convert((value,), _boxed(shape), dec_hook=_check_by_kind)
    except msgspec.ValidationError as error:
        # Each `_check_by_kind` on the way out has added where it was, so the innermost is first.
        problem, *places = str(error).split(" - at `")
        missing = problem.partition("missing required field `")[2].removesuffix("`")
        path = "".join(place.partition("$[0]")[2].removesuffix("`") for place in reversed(places))
        return path + (missing and "." + missing)
    return None


def event_kinds(event: Any) -> dict[str, list[Any]]:
    """The shapes that each kind may have, given one type of event or a union of them."""
    kinds: dict[str, list[Any]] = {}
    for shape in get_args(event) or (event,):
        for kind in get_args(get_type_hints(shape)["kind"]):
            kinds.setdefault(kind, []).append(shape)
    return kinds


@cache
def declared_keys(shape: Any) -> frozenset[str]:
    """The keys of every `TypedDict` in the shape, however deep."""
    fields = get_type_hints(shape) if is_typeddict(shape) or hasattr(shape, "_fields") else {}
    parts = () if get_origin(shape) is Literal else get_args(shape)
    return frozenset(fields).union(*map(declared_keys, (*fields.values(), *parts)))


def _tolerant(shape: Any) -> Any:
    """The type for msgspec to hold a value to."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return type(parts[0])
    if is_typeddict(shape):
        fields = [
            (name, _tolerant(part), msgspec.NODEFAULT if name in shape.__required_keys__ else None)
            for name, part in get_type_hints(shape).items()
        ]
        return msgspec.defstruct(shape.__name__, fields, kw_only=True)
    if hasattr(shape, "_fields"):  # a `NamedTuple`
        fields = [
            (name, _tolerant(part), shape._field_defaults.get(name, msgspec.NODEFAULT))
            for name, part in get_type_hints(shape).items()
        ]
        return msgspec.defstruct(shape.__name__, fields, array_like=True)
    if origin is tuple and ... not in parts:
        items = [(f"item{index}", _tolerant(part)) for index, part in enumerate(parts)]
        return msgspec.defstruct("Items", items, array_like=True)
    if origin in (Union, UnionType):
        if all(map(is_typeddict, parts)):
            return type("ByKind", (), {"kinds": event_kinds(shape)})
        return reduce(or_, map(_tolerant, parts))
    return origin[tuple(map(_tolerant, parts))] if origin else shape


@cache
def _boxed(shape: Any) -> type:
    # msgspec studies a struct once, and any other type on every call.
    return cast(type, _tolerant(tuple[shape]))


def _check_by_kind(union: Any, value: Any) -> Any:
    """msgspec has no unions of `TypedDict`s, and its tagged ones refuse a kind that is new."""
    if type(value) is not dict or type(value.get("kind")) is not str:
        raise ValueError("Expected an object with a kind")
    paths = [misfit(value, shape) for shape in union.kinds.get(value["kind"], ())]
    if paths and None not in paths:
        raise ValueError(f"Wrong for its kind - at `$[0]{paths[0]}`")
    return union()

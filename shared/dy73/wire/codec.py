"""Turns messages into msgpack and back. Shapes are checked here, once, and nowhere else."""

import re
from itertools import product
from types import UnionType
from typing import Any, get_args, get_origin, is_typeddict

import msgpack

from dy73.notices import Notice
from dy73.refusal import Refused
from dy73.requests import MAX_REQUEST, PROTOCOL, Request
from dy73.wire.shapes import Malformed as Malformed

MAX_ID = 2**62


def _wire_types(annotation: Any) -> tuple[type, ...]:
    if isinstance(annotation, UnionType):
        return tuple(kind for part in get_args(annotation) for kind in _wire_types(part))
    if annotation is Any:
        return (dict, list, str, int, float, bool, type(None))
    if annotation is float:
        return (float, int)
    return (dict if is_typeddict(annotation) else get_origin(annotation) or annotation,)


class _Shape:
    def __init__(self, message: Any) -> None:
        self.message = message
        self.kind = re.sub(r"(?<=.)([A-Z])", r"-\1", message.__name__).lower()
        self.size = len(message._fields)
        self.defaults = [message._field_defaults.get(name, ...) for name in message._fields]
        self.types = [_wire_types(message.__annotations__[name]) for name in message._fields]
        self.accepted = set(product(*self.types))

    def build(self, fields: list[Any]) -> Any:
        """None if the fields do not fit. Extra ones are ignored: later versions may add some."""
        if len(fields) != self.size:
            fields = [*fields, *self.defaults[len(fields) :]][: self.size]
        if tuple(map(type, fields)) in self.accepted:
            return tuple.__new__(self.message, fields)
        return None

    def complaint(self) -> str:
        wanted = ", ".join(
            f"{name} ({' or '.join(kind.__name__ for kind in kinds)})".replace("NoneType", "nil")
            for name, kinds in zip(self.message._fields, self.types, strict=True)
        )
        return f"'{self.kind}' takes {wanted}."


_REQUESTS = {shape.kind: shape for shape in map(_Shape, get_args(Request))}
_NOTICES = {shape.kind: shape for shape in map(_Shape, get_args(Notice))}
_KINDS = {shape.message: shape.kind for shape in (*_REQUESTS.values(), *_NOTICES.values())}


def encode_request(number: int, request: Request) -> bytes:
    try:
        data = msgpack.packb((_KINDS[type(request)], number, *request), unicode_errors="replace")
        # msgpack packs more than it unpacks, and a request that cannot be read gets no answer.
        msgpack.unpackb(data)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refused(f"That request cannot be sent: {error}.", "malformed") from None
    if len(data) > MAX_REQUEST:
        raise Refused(f"A request can be at most {MAX_REQUEST // 1024} kB.", "limit")
    return data


def decode_request(data: bytes) -> tuple[int, Request]:
    try:
        message = msgpack.unpackb(data)
        kind, number = message[0], message[1]
    except (ValueError, TypeError, LookupError):
        message = kind = number = None
    if type(message) is not list or type(kind) is not str or type(number) is not int:
        raise Malformed("A request is one msgpack array: [kind, id, fields...].")
    if not 0 <= number < MAX_ID:
        raise Malformed("A request's id is between 0 and 2**62.")
    shape = _REQUESTS.get(kind)
    if shape is None:
        raise Malformed(f"There is no request called {kind[:40]!a}.", number)
    fields = message[2:]
    if kind == "hello" and fields and type(fields[0]) is int and fields[0] != PROTOCOL:
        older = "this client" if fields[0] < PROTOCOL else "the server"
        raise Malformed(
            f"The server speaks protocol {PROTOCOL} and this client protocol {fields[0]}:"
            f" upgrade DY-73 on {older}.",
            number,
            "version",
        )
    request = shape.build(fields)
    if request is None:
        raise Malformed(shape.complaint(), number)
    return number, request


class NoticeEncoder:
    """Keeps its buffer between calls, so each thread needs its own."""

    def __init__(self) -> None:
        self._pack = msgpack.Packer().pack

    def encode(self, notice: Notice) -> bytes:
        return self._pack((_KINDS[type(notice)], *notice))


class NoticeDecoder:
    """Reads one connection. Frames are cut from a stream of notices, not at their edges."""

    def __init__(self) -> None:
        self._stream = msgpack.Unpacker(read_size=4096, max_buffer_size=64 * 1024 * 1024)

    def feed(self, frame: bytes) -> list[Notice]:
        notices = []
        try:
            self._stream.feed(frame)
            for kind, *fields in self._stream:
                if shape := _NOTICES.get(kind):  # a later server may know more kinds
                    notice = shape.build(fields)
                    if notice is None:
                        raise Malformed(shape.complaint())
                    notices.append(notice)
        except (ValueError, TypeError, msgpack.UnpackException):
            raise Malformed("A notice is one msgpack array: [kind, fields...].") from None
        return notices

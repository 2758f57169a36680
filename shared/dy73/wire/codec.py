"""Turns messages into msgpack and back. One that is decoded has the shape declared for it."""

import re
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin

import msgpack
import msgspec

from dy73.notices import Notice
from dy73.refusal import Refused
from dy73.requests import MAX_REQUEST, PROTOCOL, Act, Request
from dy73.wire.shapes import Malformed as Malformed
from dy73.wire.shapes import misfit

MAX_ID = 2**62


def _by_kind(messages: Any) -> dict[str, Any]:
    return {re.sub(r"(?<=.)([A-Z])", r"-\1", m.__name__).lower(): m for m in get_args(messages)}


REQUESTS, NOTICES = _by_kind(Request), _by_kind(Notice)
_KINDS = {message: kind for kind, message in (REQUESTS | NOTICES).items()}

# Nearly every request is an `act`, so it is read and checked in one pass. The others go through
# msgpack, which will not make room for a list that claims to be longer than its message.
_decode_act = msgspec.msgpack.Decoder(
    msgspec.defstruct(
        "NumberedAct",
        [("id", Annotated[int, msgspec.Meta(ge=0, lt=MAX_ID)]), *Act.__annotations__.items()],
        tag=_KINDS[Act],
        array_like=True,
        gc=False,
    )
).decode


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
        fields = msgspec.structs.astuple(_decode_act(data))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return _decode_any_request(data)
    return fields[0], tuple.__new__(Act, fields[1:])


def _decode_any_request(data: bytes) -> tuple[int, Request]:
    try:
        message = msgpack.unpackb(data)
        kind, number = message[0], message[1]
    except (ValueError, TypeError, LookupError):
        message = kind = number = None
    if type(message) is not list or type(kind) is not str or type(number) is not int:
        raise Malformed("A request is one msgpack array: [kind, id, fields...].")
    if not 0 <= number < MAX_ID:
        raise Malformed("A request's id is between 0 and 2**62.")
    if kind not in REQUESTS:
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
    return number, _built(REQUESTS[kind], fields, number)


def _built(message: Any, fields: list[Any], number: int = 0) -> Any:
    if misfit(fields, message) is not None:
        wanted = [f"{name} ({_named(shape)})" for name, shape in message.__annotations__.items()]
        raise Malformed(f"'{_KINDS[message]}' takes {', '.join(wanted)}.", number)
    return message(*fields[: len(message._fields)])  # a later version may add more


def _named(shape: Any) -> str:
    if get_origin(shape) is Literal:
        return " or ".join(get_args(shape))
    parts = get_args(shape) if isinstance(shape, UnionType) else [shape]
    return " or ".join(part.__name__ for part in parts).replace("NoneType", "nil")


class NoticeEncoder:
    """Raises `TypeError` for an instance of an ordinary class, and `OverflowError` past 64 bits."""

    def __init__(self) -> None:
        self._encode = msgspec.msgpack.Encoder().encode

    def encode(self, notice: Notice) -> bytes:
        return self._encode((_KINDS[type(notice)],) + notice)  # noqa: RUF005 - quicker than `*`


class NoticeDecoder:
    """Reads one connection. Frames are cut from a stream of notices, not at their edges."""

    def __init__(self) -> None:
        self._stream = msgpack.Unpacker(read_size=4096, max_buffer_size=64 * 1024 * 1024)

    def feed(self, frame: bytes) -> list[Notice]:
        try:
            self._stream.feed(frame)
            return [
                _built(NOTICES[kind], fields)
                for kind, *fields in self._stream
                if kind in NOTICES  # a later server may know more kinds
            ]
        except (ValueError, TypeError, msgpack.UnpackException):
            raise Malformed("A notice is one msgpack array: [kind, fields...].") from None

"""Encodes messages as msgpack, and decodes them and checks their types."""

from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgpack
import msgspec
from msgspec.structs import astuple

from dy73.notices import Notice
from dy73.refusal import Refused
from dy73.requests import MAX_REQUEST, PROTOCOL, Hello, Request
from dy73.wire.shapes import Malformed as Malformed
from dy73.wire.shapes import find_mismatch, lenient_fields

MAX_ID = 2**62

# The message classes, by kind.
REQUESTS = {request.__struct_config__.tag: request for request in get_args(Request)}
NOTICES = {notice.__struct_config__.tag: notice for notice in get_args(Notice)}

_DECODE_ERRORS = (msgspec.DecodeError, ValueError, TypeError, RecursionError)
_ID_FIELD = ("id", Annotated[int, msgspec.Meta(ge=0, lt=MAX_ID)])


def _wire_struct(kind: str, request: Any) -> type:
    """Make the struct for a request as it is sent, with an id in front of its fields."""
    fields = [_ID_FIELD, *lenient_fields(request)]
    return msgspec.defstruct(request.__name__, fields, tag=kind, array_like=True, gc=False)


_REQUEST_FOR = {_wire_struct(kind, request): request for kind, request in REQUESTS.items()}
_decode_wire_struct = msgspec.msgpack.Decoder(Union[*_REQUEST_FOR]).decode


class _Header(msgspec.Struct, array_like=True):
    """The start of any request, which may be readable when the rest is wrong."""

    kind: str
    id: int
    first_field: Any = None


_decode_header = msgspec.msgpack.Decoder(_Header).decode

# Raises `TypeError` for an ordinary object, and `OverflowError` for a number past 64 bits.
encode_notice = msgspec.msgpack.Encoder().encode


def encode_request(number: int, request: Request) -> bytes:
    """Encode a request with this id. Raises `Refused` if the server could not read it."""
    message = (request.__struct_config__.tag, number, *astuple(request))
    try:
        data = msgpack.packb(message, unicode_errors="replace")
        msgpack.unpackb(data)  # some values, such as very deep lists, pack but do not unpack
    except (TypeError, ValueError, OverflowError) as error:
        raise Refused(f"That request cannot be sent: {error}.", "malformed") from None
    if len(data) > MAX_REQUEST:
        raise Refused(f"A request can be at most {MAX_REQUEST // 1024} kB.", "limit")
    return data


def decode_request(data: bytes) -> tuple[int, Request]:
    """Return a request's id and the request. Raises `Malformed`."""
    try:
        sent = _decode_wire_struct(data)
    except _DECODE_ERRORS:
        raise _why_malformed(data) from None
    request = _REQUEST_FOR[type(sent)](*astuple(sent)[1:])
    if type(request) is Hello and request.protocol != PROTOCOL:
        raise _why_malformed(data)
    return sent.id, request


def _why_malformed(data: bytes) -> Malformed:
    try:
        kind, number, first_field = astuple(_decode_header(data))
    except _DECODE_ERRORS:
        return Malformed("A request is one msgpack array: [kind, id, fields...].")
    if not 0 <= number < MAX_ID:
        return Malformed("A request's id is between 0 and 2**62.")
    if kind not in REQUESTS:
        return Malformed(f"There is no request called {kind[:40]!a}.", number)
    if kind == "hello" and type(first_field) is int and first_field != PROTOCOL:
        older = "this client" if first_field < PROTOCOL else "the server"
        text = f"The server speaks protocol {PROTOCOL} and this client protocol {first_field}"
        return Malformed(f"{text}: upgrade DY-73 on {older}.", number, "version")
    fields = msgspec.structs.fields(REQUESTS[kind])
    wanted = ", ".join(f"{field.name} ({_type_name(field.type)})" for field in fields)
    return Malformed(f"'{kind}' takes {wanted}.", number)


def _type_name(shape: Any) -> str:
    if get_origin(shape) is Literal:
        return " or ".join(get_args(shape))
    parts = get_args(shape) if isinstance(shape, UnionType) else [shape]
    return " or ".join(part.__name__ for part in parts).replace("NoneType", "nil")


class NoticeDecoder:
    """Decodes one connection's notices. A frame may begin or end in the middle of a notice."""

    def __init__(self) -> None:
        self._stream = msgpack.Unpacker(read_size=4096, max_buffer_size=64 * 1024 * 1024)

    def feed(self, frame: bytes) -> list[Notice]:
        """Return the notices that this frame completes. Raises `Malformed`."""
        try:
            self._stream.feed(frame)
            # A newer server may send kinds that this client does not know.
            return [_notice(kind, fields) for kind, *fields in self._stream if kind in NOTICES]
        except (ValueError, TypeError, msgpack.UnpackException):
            raise Malformed("A notice is one msgpack array: [kind, fields...].") from None


def _notice(kind: str, fields: list[Any]) -> Any:
    notice = NOTICES[kind]
    if (path := find_mismatch(fields, notice)) is not None:
        raise Malformed(f"'{kind}' has a missing or wrong value{' at ' + path if path else ''}.")
    return notice(*fields[: len(notice.__struct_fields__)])  # a newer server may add fields

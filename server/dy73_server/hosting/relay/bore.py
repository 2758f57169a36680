"""The client's side of bore's protocol: JSON messages over TCP, each ended by a null byte."""

import asyncio
import contextlib
import hashlib
import hmac
import json
import socket
import struct
import sys
import uuid
from typing import Self

from dy73.text import plain

MAX_MESSAGE_BYTES = 256
ANSWER_SECONDS = 5.0  # to connect and be answered; and of silence, as it beats twice a second
CHALLENGE_SECONDS = 2.0  # a relay with a secret speaks first, and one without says nothing

BAD_PROTOCOL = "does not speak bore's protocol"
NO_ANSWER = "does not answer"
CLOSED = "has closed the connection"
Address = tuple[str, int]

_LINGER_NO_TIME = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class RelayError(Exception):
    """The text continues a sentence that begins with the relay's name."""


class RelayRefused(RelayError):
    """The relay has said no, in its own words."""


class RelayClosed(RelayError):
    """The relay has closed the connection in good order, and so has freed its port."""


class RelayConnection:
    """One connection to the relay's control port."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        # A name may stand for several relays, and a guest waits at only one.
        self.address: Address = (writer.get_extra_info("peername") or ("", 0))[:2]
        self.challenged = False
        self.lost = False  # it held a port, and has fallen silent or ended
        self._unsent = b""

    @classmethod
    async def connect(cls, host: str, port: int) -> Self:
        try:
            return cls(*await asyncio.open_connection(host, port, happy_eyeballs_delay=0.25))
        except (socket.gaierror, UnicodeError):
            raise RelayError("could not be found") from None
        except OSError:
            raise RelayError("cannot be reached") from None

    def close(self) -> None:
        hang_up(self.writer)

    def reset_on_close(self) -> None:
        """Make the connection end with a reset, however it comes to be closed.

        bore never reads from a connection that holds a port, so it does not notice an ordinary close. It
        frees the port when a heartbeat cannot be sent, which after a reset is the very next one.
        """
        with contextlib.suppress(OSError):  # it has ended already
            connection = self.writer.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _LINGER_NO_TIME)

    async def authenticate(self, secret: str) -> None:
        """Wait to be challenged. The answer goes with the next message."""
        challenge = parse_uuid((await self.receive("Challenge"))[1])
        key = hashlib.sha256(secret.encode(errors="surrogateescape")).digest()
        self._unsent = _encoded("Authenticate", hmac.digest(key, challenge.bytes, "sha256").hex())
        self.challenged = True

    def send(self, kind: str, value: object) -> None:
        self.writer.write(self._unsent + _encoded(kind, value))
        self._unsent = b""

    async def receive(self, *kinds: str) -> tuple[str, object]:
        """The next message, which must be of one of these kinds."""
        match await self._message():
            case str(kind) if kind in kinds:
                return kind, None
            case dict(fields) if len(fields) == 1 and (kind := next(iter(fields))) in kinds:
                return kind, fields[kind]
            case {"Challenge": _}:
                raise RelayError("wants a secret, which goes in BORE_SECRET")
            case {"Error": str(text)} if "secret" in text:
                raise RelayError("does not take the secret in BORE_SECRET")
            case {"Error": str(text)}:
                raise RelayRefused(f"says “{plain(text)[:80]}”")
        raise RelayError(BAD_PROTOCOL)

    async def _message(self) -> object:
        data = b""
        try:
            # A byte at a time, as nonsense need never come to a null.
            while (byte := await self.reader.readexactly(1)) != b"\0":
                data += byte
                if len(data) > MAX_MESSAGE_BYTES or data[0] not in b'{"':
                    raise RelayError(BAD_PROTOCOL)
            return json.loads(data)
        except EOFError:
            raise RelayClosed(CLOSED) from None
        except OSError:  # a router on the way may have done it, or this machine as it woke
            raise RelayError(CLOSED) from None
        except (ValueError, RecursionError):
            raise RelayError(BAD_PROTOCOL) from None


def hang_up(writer: asyncio.StreamWriter) -> None:
    """Without waiting for an end that has stopped reading."""
    if writer.transport.get_write_buffer_size():
        writer.transport.abort()
    else:
        writer.close()


def parse_uuid(value: object) -> uuid.UUID:
    """A challenge, or the name of a guest who is waiting."""
    try:
        return uuid.UUID(str(value))
    except ValueError:
        raise RelayError(BAD_PROTOCOL) from None


def _encoded(kind: str, value: object) -> bytes:
    return json.dumps({kind: value}).encode() + b"\0"

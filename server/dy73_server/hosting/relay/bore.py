"""The client's side of bore's protocol: JSON messages over TCP, each ended by a null byte."""

import asyncio
import contextlib
import hashlib
import hmac
import json
import os
import socket
import struct
import sys
import uuid
from typing import Self

from dy73.text import plain

SECRET = os.environ.get("BORE_SECRET", "")
MAX_MESSAGE_BYTES = 256
# The limit on connecting, and on silence. The relay sends a heartbeat twice a second.
ANSWER_SECONDS = 5.0
CHALLENGE_SECONDS = 2.0  # only a relay that has a secret sends a challenge

BAD_PROTOCOL = "does not speak bore's protocol"
NO_ANSWER = "does not answer"
CLOSED = "has closed the connection"
Address = tuple[str, int]

_LINGER_NO_TIME = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class RelayError(Exception):
    """A problem with the relay. The text completes a sentence that begins "The relay NAME"."""


class RelayRefused(RelayError):
    """The relay answered a request with an error message."""


class RelayClosed(RelayError):
    """The relay closed the connection cleanly, which means that it has freed the port."""


class RelayConnection:
    """One connection to the relay's control port."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        # A name may resolve to several relays, and a guest is waiting at only one of them.
        self.address: Address = (writer.get_extra_info("peername") or ("", 0))[:2]
        self.challenged = False
        self.lost = False  # true once a connection that held a port has gone silent or closed
        self._unsent = b""

    @classmethod
    async def connect(cls, hostname: str, port: int) -> Self:
        try:
            return cls(*await asyncio.open_connection(hostname, port, happy_eyeballs_delay=0.25))
        except (socket.gaierror, UnicodeError):
            raise RelayError("could not be found") from None
        except OSError:
            raise RelayError("cannot be reached") from None

    def close(self) -> None:
        hang_up(self.writer)

    def reset_on_close(self) -> None:
        """Make the connection end with a TCP reset, however it is closed.

        bore never reads from a connection that holds a port, so it does not notice a normal close.
        It frees the port when it fails to send a heartbeat, and after a reset the next one fails.
        """
        with contextlib.suppress(OSError):  # the connection has already closed
            sock = self.writer.get_extra_info("socket")
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _LINGER_NO_TIME)

    async def log_in(self) -> None:
        """Wait for the relay's challenge. The answer is sent with the next message."""
        challenge = parse_uuid((await self.receive("Challenge"))[1])
        key = hashlib.sha256(SECRET.encode(errors="surrogateescape")).digest()
        self._unsent = _encoded("Authenticate", hmac.digest(key, challenge.bytes, "sha256").hex())
        self.challenged = True

    def send(self, kind: str, value: object) -> None:
        self.writer.write(self._unsent + _encoded(kind, value))
        self._unsent = b""

    async def receive(self, *kinds: str) -> tuple[str, object]:
        """Return the next message's kind and value. Raises `RelayError` for any other kind."""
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
            # Check each byte, because a peer that is not a relay may never send a null.
            while (byte := await self.reader.readexactly(1)) != b"\0":
                data += byte
                if len(data) > MAX_MESSAGE_BYTES or data[0] not in b'{"':
                    raise RelayError(BAD_PROTOCOL)
            return json.loads(data)
        except EOFError:
            raise RelayClosed(CLOSED) from None
        except OSError:  # a reset may come from a router, so the port may still be held
            raise RelayError(CLOSED) from None
        except (ValueError, RecursionError):
            raise RelayError(BAD_PROTOCOL) from None


def hang_up(writer: asyncio.StreamWriter) -> None:
    """Close a connection without waiting for a peer that has stopped reading."""
    if writer.transport.get_write_buffer_size():
        writer.transport.abort()
    else:
        writer.close()


def parse_uuid(value: object) -> uuid.UUID:
    """Parse a challenge, or the id of a waiting guest."""
    try:
        return uuid.UUID(str(value))
    except ValueError:
        raise RelayError(BAD_PROTOCOL) from None


def _encoded(kind: str, value: object) -> bytes:
    return json.dumps({kind: value}).encode() + b"\0"

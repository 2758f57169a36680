"""Carrying each guest's bytes between the relay and one of this server's ports."""

import asyncio
import contextlib
import socket
import uuid

from dy73_server.hosting.relay.bore import ANSWER_SECONDS, Address, Line, Trouble, hang_up

ARRIVING = 64  # at once. The port that they are brought to bounds the handshakes
IDLE_SECONDS = 150.0  # longer than anyone who is still there keeps silent


class Guests:
    def __init__(self, destination: Address, secret: str) -> None:
        self.visits: set[asyncio.Task[None]] = set()
        self._destination = destination
        self._secret = secret
        self._arriving: set[uuid.UUID] = set()

    def fetch(self, guest: uuid.UUID, control: Line) -> None:
        """One who is not fetched is dropped by the relay, and dials again."""
        if len(self._arriving) < ARRIVING and guest not in self._arriving:
            self._arriving.add(guest)
            visit = asyncio.create_task(self._visit(guest, control))
            self.visits.add(visit)
            visit.add_done_callback(self.visits.discard)

    async def _visit(self, guest: uuid.UUID, control: Line) -> None:
        with contextlib.suppress(OSError, Trouble), contextlib.ExitStack() as ends:
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    far = await Line.dial(*control.address)
                    ends.callback(far.close)
                    if control.challenged:
                        await far.prove(self._secret)
                    far.say("Accept", str(guest))
                    near_reader, near_writer = await asyncio.open_connection(*self._destination)
                    ends.callback(hang_up, near_writer)
            finally:
                self._arriving.discard(guest)
            await asyncio.gather(
                _carry(far.reader, near_writer, far.writer), _carry(near_reader, far.writer)
            )


async def _carry(
    source: asyncio.StreamReader,
    sink: asyncio.StreamWriter,
    hasten: asyncio.StreamWriter | None = None,
) -> None:
    """Until either end closes. Closing `sink` then ends the other direction too."""
    with contextlib.suppress(OSError):
        while True:
            async with asyncio.timeout(IDLE_SECONDS):
                if not (data := await source.read(65536)):
                    break
                sink.write(data)
                if hasten:
                    _acknowledge_at_once(hasten)
                await sink.drain()
    sink.close()


def _acknowledge_at_once(connection: asyncio.StreamWriter) -> None:
    """bore keeps a small write back until its last is acknowledged, which Linux puts off."""
    if option := getattr(socket, "TCP_QUICKACK", None):
        with contextlib.suppress(OSError):
            connection.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, option, 1)

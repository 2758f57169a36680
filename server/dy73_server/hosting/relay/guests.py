"""Carrying each guest's bytes between the relay and one of this server's ports."""

import asyncio
import contextlib
import socket
import uuid
from collections.abc import Callable

from dy73_server.hosting.relay.bore import (
    ANSWER_SECONDS,
    Address,
    Line,
    Objection,
    Trouble,
    hang_up,
)

ARRIVING = 64  # at once. The port that they are brought to bounds the handshakes
IDLE_SECONDS = 150.0  # longer than anyone who is still there keeps silent
WARNING_SECONDS = 60.0  # for which the host is warned, after the last guest was turned away


class Guests:
    def __init__(self, destination: Address, secret: str, report: Callable[..., None]) -> None:
        """`report` is told when the relay has `turned_away` a guest, and when that is old news."""
        self.visits: set[asyncio.Task[None]] = set()
        self._destination = destination
        self._secret = secret
        self._report = report
        self._arriving: set[uuid.UUID] = set()
        self._testing = False  # whether the relay takes another line
        self._warning_ends: asyncio.TimerHandle | None = None

    def fetch(self, guest: uuid.UUID, control: Line, port: int) -> None:
        """Bring in a guest who is waiting at the port that `control` holds.

        One who is not fetched is dropped by the relay, and dials again.
        """
        if len(self._arriving) < ARRIVING and guest not in self._arriving:
            self._arriving.add(guest)
            visit = asyncio.create_task(self._visit(guest, control, port))
            self.visits.add(visit)
            visit.add_done_callback(self.visits.discard)

    async def _visit(self, guest: uuid.UUID, control: Line, port: int) -> None:
        with contextlib.suppress(OSError), contextlib.ExitStack() as ends:
            try:
                if not (far := await self._accept(guest, control, ends)):
                    return
                async with asyncio.timeout(ANSWER_SECONDS):
                    near_reader, near_writer = await asyncio.open_connection(*self._destination)
                ends.callback(hang_up, near_writer)
            finally:
                self._arriving.discard(guest)
            spoken = False

            def hear_guest() -> None:
                nonlocal spoken
                spoken = True
                _acknowledge_at_once(far.writer)

            inward = asyncio.create_task(_carry(far.reader, near_writer, hear_guest))
            outward = asyncio.create_task(_carry(near_reader, far.writer))
            await asyncio.wait([inward], timeout=ANSWER_SECONDS)
            if not spoken:
                await self._test_the_relay(control, port)
            await asyncio.gather(inward, outward)

    async def _accept(
        self, guest: uuid.UUID, control: Line, ends: contextlib.ExitStack
    ) -> Line | None:
        """The line that leads to the guest, or None if the relay will not take it."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                line = await self._dial(control, ends)
        except (TimeoutError, Trouble):
            self._warn(control)
            return None
        line.say("Accept", str(guest))
        return line

    async def _dial(self, control: Line, ends: contextlib.ExitStack) -> Line:
        """Open another line to the relay, which `ends` will close."""
        line = await Line.dial(*control.address)
        ends.callback(line.close)
        if control.challenged:
            await line.prove(self._secret)
        return line

    async def _test_the_relay(self, control: Line, port: int) -> None:
        """Find out why a line brought nothing, and warn the host if the relay is to blame.

        A stranger who tries the port and says nothing looks just like a line that was dropped. So
        ask on another line for the port that we hold, which a working relay refuses in words.
        """
        if self._testing:
            return
        self._testing = True
        try:
            with contextlib.suppress(Objection), contextlib.ExitStack() as ends:
                async with asyncio.timeout(ANSWER_SECONDS):
                    line = await self._dial(control, ends)
                    line.close_by_reset()
                    line.say("Hello", port)
                    await line.hear("Hello")
        except (TimeoutError, Trouble):
            self._warn(control)
        finally:
            self._testing = False

    def _warn(self, control: Line) -> None:
        if control.lost:  # the whole relay is out of reach, and the host hears of that instead
            return
        self._report(turned_away=True)
        if self._warning_ends:
            self._warning_ends.cancel()
        self._warning_ends = asyncio.get_running_loop().call_later(
            WARNING_SECONDS, lambda: self._report(turned_away=False)
        )


async def _carry(
    source: asyncio.StreamReader,
    sink: asyncio.StreamWriter,
    on_data: Callable[[], None] = lambda: None,
) -> None:
    """Until either end closes. Closing `sink` then ends the other direction too."""
    with contextlib.suppress(OSError):
        while True:
            async with asyncio.timeout(IDLE_SECONDS):
                if not (data := await source.read(65536)):
                    break
                sink.write(data)
                on_data()
                await sink.drain()
    sink.close()


def _acknowledge_at_once(connection: asyncio.StreamWriter) -> None:
    """bore keeps a small write back until its last is acknowledged, which Linux puts off."""
    if option := getattr(socket, "TCP_QUICKACK", None):
        with contextlib.suppress(OSError):
            connection.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, option, 1)

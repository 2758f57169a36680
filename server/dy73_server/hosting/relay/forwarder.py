"""Forwards each guest's traffic between the relay and one of this server's ports."""

import asyncio
import contextlib
import socket
import uuid
from collections.abc import Callable

from dy73_server.hosting.relay.bore import (
    ANSWER_SECONDS,
    Address,
    RelayConnection,
    RelayError,
    RelayRefused,
    hang_up,
)

MAX_CONNECTING = 64  # guests being connected at once. The destination limits their handshakes
IDLE_SECONDS = 150.0  # longer than any live connection stays silent
WARNING_SECONDS = 60.0  # how long the warning lasts after a guest was turned away


class GuestForwarder:
    def __init__(self, destination: Address, secret: str, report: Callable[..., None]) -> None:
        """`report` gets `turned_away=True` when the relay drops a guest, and False later."""
        self.tasks: set[asyncio.Task[None]] = set()
        self._destination = destination
        self._secret = secret
        self._report = report
        self._connecting: set[uuid.UUID] = set()
        self._probing = False  # whether `_probe_relay` is running
        self._warning_ends: asyncio.TimerHandle | None = None

    def start(self, guest: uuid.UUID, control: RelayConnection, port: int) -> None:
        """Start forwarding for a guest who is waiting at the port that `control` holds.

        If too many are connecting, the guest is ignored. The relay drops them, and they retry.
        """
        if len(self._connecting) < MAX_CONNECTING and guest not in self._connecting:
            self._connecting.add(guest)
            task = asyncio.create_task(self._forward(guest, control, port))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)

    async def _forward(self, guest: uuid.UUID, control: RelayConnection, port: int) -> None:
        with contextlib.suppress(OSError), contextlib.ExitStack() as cleanup:
            try:
                if not (relay_side := await self._accept(guest, control, cleanup)):
                    return
                async with asyncio.timeout(ANSWER_SECONDS):
                    local_reader, local_writer = await asyncio.open_connection(*self._destination)
                cleanup.callback(hang_up, local_writer)
            finally:
                self._connecting.discard(guest)
            has_sent_data = False

            def on_guest_data() -> None:
                nonlocal has_sent_data
                has_sent_data = True
                _acknowledge_at_once(relay_side.writer)

            inward = asyncio.create_task(_copy(relay_side.reader, local_writer, on_guest_data))
            outward = asyncio.create_task(_copy(local_reader, relay_side.writer))
            await asyncio.wait([inward], timeout=ANSWER_SECONDS)
            if not has_sent_data:
                await self._probe_relay(control, port)
            await asyncio.gather(inward, outward)

    async def _accept(
        self, guest: uuid.UUID, control: RelayConnection, cleanup: contextlib.ExitStack
    ) -> RelayConnection | None:
        """Open the connection that leads to the guest. Returns None if the relay refuses it."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                connection = await self._connect(control, cleanup)
        except (TimeoutError, RelayError):
            self._warn(control)
            return None
        connection.send("Accept", str(guest))
        return connection

    async def _connect(
        self, control: RelayConnection, cleanup: contextlib.ExitStack
    ) -> RelayConnection:
        """Open another connection to the relay, which `cleanup` will close."""
        connection = await RelayConnection.connect(*control.address)
        cleanup.callback(connection.close)
        if control.challenged:
            await connection.authenticate(self._secret)
        return connection

    async def _probe_relay(self, control: RelayConnection, port: int) -> None:
        """Find out why a guest sent nothing, and warn the host if the relay is the cause.

        A port scan looks the same as a connection that the relay dropped. So this asks, on a new
        connection, for the port that we already hold. A working relay answers with an error.
        """
        if self._probing:
            return
        self._probing = True
        try:
            with contextlib.suppress(RelayRefused), contextlib.ExitStack() as cleanup:
                async with asyncio.timeout(ANSWER_SECONDS):
                    connection = await self._connect(control, cleanup)
                    connection.reset_on_close()
                    connection.send("Hello", port)
                    await connection.receive("Hello")
        except (TimeoutError, RelayError):
            self._warn(control)
        finally:
            self._probing = False

    def _warn(self, control: RelayConnection) -> None:
        if control.lost:  # the whole relay is unreachable, which is reported instead
            return
        self._report(turned_away=True)
        if self._warning_ends:
            self._warning_ends.cancel()
        self._warning_ends = asyncio.get_running_loop().call_later(
            WARNING_SECONDS, lambda: self._report(turned_away=False)
        )


async def _copy(
    source: asyncio.StreamReader,
    sink: asyncio.StreamWriter,
    on_data: Callable[[], None] = lambda: None,
) -> None:
    """Copy data until either end closes. Closing `sink` then stops the other direction too."""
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
    """Turn off delayed ACKs, because bore holds each small write until the last is acknowledged."""
    if option := getattr(socket, "TCP_QUICKACK", None):
        with contextlib.suppress(OSError):
            connection.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, option, 1)

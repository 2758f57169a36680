"""Forwards each guest's traffic between the relay and one of this server's ports."""

import asyncio
import contextlib
import socket
import uuid
from collections.abc import Callable

from dy73_server.hosting.relay import bore
from dy73_server.hosting.relay.bore import RelayConnection, RelayError, RelayRefused

MAX_CONNECTING = 64  # guests being connected at once. The destination limits their handshakes
IDLE_SECONDS = 150.0  # longer than any live connection stays silent
WARNING_SECONDS = 60.0  # how long the warning lasts after a guest was turned away


class GuestForwarder:
    def __init__(self, destination: bore.Address, report: Callable[..., None]) -> None:
        """`report` gets `turned_away=True` when the relay drops a guest, and False later."""
        self.tasks: set[asyncio.Task[None]] = set()
        self._destination = destination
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
                relay_side = await _connect_again(control, cleanup)
                relay_side.send("Accept", str(guest))
                async with asyncio.timeout(bore.ANSWER_SECONDS):
                    local_reader, local_writer = await asyncio.open_connection(*self._destination)
                cleanup.callback(bore.hang_up, local_writer)
            except RelayError:
                self._warn(control)
                return
            finally:
                self._connecting.discard(guest)
            guest_spoke = asyncio.Event()

            def on_guest_data() -> None:
                guest_spoke.set()
                _acknowledge_at_once(relay_side.writer)

            inward = asyncio.create_task(_copy(relay_side.reader, local_writer, on_guest_data))
            outward = asyncio.create_task(_copy(local_reader, relay_side.writer))
            await asyncio.wait([inward], timeout=bore.ANSWER_SECONDS)
            if not guest_spoke.is_set() and not self._probing:
                await self._probe_relay(control, port)
            await asyncio.gather(inward, outward)

    async def _probe_relay(self, control: RelayConnection, port: int) -> None:
        """Find out why a guest sent nothing, and warn the host if the relay is the cause.

        A port scan looks the same as a connection that the relay dropped. So this asks, on a new
        connection, for the port that we already hold. A working relay answers with an error.
        """
        self._probing = True
        try:
            with contextlib.suppress(RelayRefused), contextlib.ExitStack() as cleanup:
                async with asyncio.timeout(bore.ANSWER_SECONDS):
                    connection = await _connect_again(control, cleanup)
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


async def _connect_again(control: RelayConnection, stack: contextlib.ExitStack) -> RelayConnection:
    """Open another connection to the same relay as `control`. `stack` will close it."""
    try:
        async with asyncio.timeout(bore.ANSWER_SECONDS):
            connection = await RelayConnection.connect(*control.address)
            stack.callback(connection.close)
            if control.challenged:
                await connection.log_in()
    except TimeoutError:
        raise RelayError(bore.NO_ANSWER) from None
    return connection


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

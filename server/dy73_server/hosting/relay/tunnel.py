"""Holds one port at the relay, and gets the same port back whenever it is lost.

bore keeps a port until it fails to send a heartbeat on the connection that was given the port. So
after this machine sleeps or is cut off, a port that is "in use" is probably still held for us.
There are three ways to get it back:

1. Keep the old connection open until the relay answers again, and then reset it. If the reset
   arrives, the port is freed at once.
2. Otherwise wait for up to two minutes, until this machine refuses the relay's next retransmission.
3. If this machine has a new address, nothing refuses the retransmissions, and the relay gives up
   only after 15 minutes. Take another port meanwhile, and serve the old one too once it is free.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence

from dy73_server.hosting.relay import bore
from dy73_server.hosting.relay.bore import RelayClosed, RelayConnection, RelayError, RelayRefused
from dy73_server.hosting.relay.forwarder import GuestForwarder

# The pauses between requests for a port that is in use. They are lists and not deadlines, so that
# a wait is not used up while the machine sleeps.
SHORT_WAIT = [0.25] * 12  # for a port that we released
LONG_WAIT = [3.0] * 44  # after that, for a port that we did not release: 135 seconds in all
LAST_WAIT = [15.0] * 64  # after taking another port: Linux retransmits for about 925 seconds
STABLE_SECONDS = 2.0  # losing a port sooner than this counts as a failure to connect
MIN_RETRY_SECONDS, MAX_RETRY_SECONDS = 0.1, 30.0

HeldPort = tuple[RelayConnection, int]  # a connection, and the port that it was given


class Tunnel:
    def __init__(
        self, relay: bore.Address, forwarder: GuestForwarder, report: Callable[..., None]
    ) -> None:
        """`report` gets each `port`, each `trouble` once in an outage, and `waiting=True`."""
        self._relay = relay
        self._forwarder = forwarder
        self._report = report
        self._port = 0
        self._unreleased = False  # the relay may still hold the port for an earlier connection
        self._connection: RelayConnection | None = None  # the latest that was given a port
        self._old_port_tasks = asyncio.TaskGroup()
        self._reported: set[str] = set()  # the errors already reported in this outage
        self._unstable = False  # the last connection lost its port almost at once

    async def run(self, port: int, unreleased: bool) -> None:
        """Hold the given port, or any port if it is 0, until cancelled."""
        self._port, self._unreleased = port, unreleased
        try:
            async with self._old_port_tasks:  # so that they are cancelled too
                await self._keep_connecting()
        finally:
            if self._connection:
                self._connection.close()

    async def _keep_connecting(self) -> None:
        lost = time.perf_counter()
        while True:
            try:
                self._connection, self._port = await self._get_port()
                await self._hold(self._connection)
                lost = time.perf_counter()
            except RelayError as error:
                if str(error) not in self._reported:
                    self._reported.add(str(error))
                    self._report(trouble=str(error))
                pause = (time.perf_counter() - lost) / 10
                await asyncio.sleep(min(max(pause, MIN_RETRY_SECONDS), MAX_RETRY_SECONDS))

    async def _get_port(self) -> HeldPort:
        """Get the previous port back if possible, or else a new one."""
        if not (wanted := self._port):
            return await self._ask_for(0)
        try:
            given = await self._wait_for(wanted, SHORT_WAIT)
            if not given and self._unreleased:
                self._reported.clear()
                self._report(waiting=True)
                given = await self._wait_for(wanted, LONG_WAIT)
        except RelayRefused:  # for example, the port is outside the relay's range
            return await self._ask_for(0)
        if not given:
            given = await self._ask_for(0)
            self._old_port_tasks.create_task(self._serve_once_free(wanted))
        return given

    async def _wait_for(self, port: int, pauses: Sequence[float]) -> HeldPort | None:
        """Ask for the port before each pause. Returns None if it is in use every time."""
        for pause in pauses:
            try:
                return await self._ask_for(port)
            except RelayRefused as refusal:
                if "in use" not in str(refusal):
                    raise
            await asyncio.sleep(pause)
        return None

    async def _ask_for(self, port: int) -> HeldPort:
        """Request a port, or any port if it is 0."""
        try:
            with contextlib.ExitStack() as on_failure:
                async with asyncio.timeout(bore.ANSWER_SECONDS):
                    connection = await RelayConnection.connect(*self._relay)
                    on_failure.callback(connection.close)
                    connection.reset_on_close()
                    if self._connection and self._connection.lost:
                        self._connection.close()  # its reset can reach the relay now
                    if bore.SECRET:
                        with contextlib.suppress(TimeoutError):
                            await asyncio.wait_for(connection.log_in(), bore.CHALLENGE_SECONDS)
                    connection.send("Hello", port)
                    _, given = await connection.receive("Hello")
                if type(given) is not int or not 0 < given < 65536:
                    raise RelayError(bore.BAD_PROTOCOL)
                on_failure.pop_all()
        except TimeoutError:
            self._unreleased = True  # the relay may have given the port, and its answer been lost
            raise RelayError(bore.NO_ANSWER) from None
        return connection, given

    async def _hold(self, connection: RelayConnection) -> None:
        """Serve the port until it is lost.

        Raises `RelayError` only if it is lost almost at once. A later loss is not reported unless
        reconnecting fails.
        """
        stable_at = time.perf_counter() + STABLE_SECONDS
        announced = False
        try:
            while True:
                if not announced and (not self._unstable or time.perf_counter() > stable_at):
                    announced = True
                    self._reported.clear()
                    self._report(port=self._port)
                await self._handle_message(connection, self._port)
        except TimeoutError:
            self._unreleased, self._unstable = True, False
        except RelayError as error:
            self._unreleased = not isinstance(error, RelayClosed)
            self._unstable = time.perf_counter() < stable_at
            if self._unstable:
                raise

    async def _serve_once_free(self, port: int) -> None:
        """Serve a replaced port when it becomes free, so that the old invite works again."""
        for pause in LAST_WAIT:
            await asyncio.sleep(pause)
            with contextlib.suppress(RelayError, TimeoutError):
                connection, given = await self._ask_for(port)
                with contextlib.closing(connection):
                    while True:
                        await self._handle_message(connection, given)

    async def _handle_message(self, connection: RelayConnection, port: int) -> None:
        """Handle the relay's next message. Raises `TimeoutError` or `RelayError` if none comes."""
        try:
            async with asyncio.timeout(bore.ANSWER_SECONDS):
                kind, guest = await connection.receive("Heartbeat", "Connection")
            if kind == "Connection":
                self._forwarder.start(bore.parse_uuid(guest), connection, port)
        except (TimeoutError, RelayError):
            connection.lost = True
            raise

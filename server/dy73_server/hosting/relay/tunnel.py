"""Holding one port at the relay, and getting the same one back whenever it is lost.

bore keeps a port until it fails to send a heartbeat on the line that was given it. So after a sleep
or a cut, the port that it calls "in use" is most likely still ours. Three things get it back:

1. The old line is left open until the relay answers again, and is then reset. That frees the port
   at once, provided that the reset arrives.
2. Failing that, the relay's next retransmission is refused, up to two minutes later. We wait.
3. If this machine has a new address, nothing refuses it, and the relay gives up only after a
   quarter of an hour. We take another port meanwhile, and serve the old one too once it is free.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence

from dy73_server.hosting.relay import bore
from dy73_server.hosting.relay.bore import Address, Closed, Line, Objection, Trouble
from dy73_server.hosting.relay.guests import Guests

# The pauses between requests for a port that is in use. They are counted off, rather than timed, so
# that a sleep in the middle of a wait does not use it up.
SHORT_WAIT = [0.25] * 12  # for a port that the relay was given back
LONG_WAIT = [3.0] * 44  # after that, for one that it was not: 135 seconds in all
LAST_WAIT = [15.0] * 64  # after taking another: Linux retransmits for about 925 seconds
STEADY_SECONDS = 2.0  # a port that is lost sooner was never really had
FIRST_REDIAL, LAST_REDIAL = 0.1, 30.0


class Tunnel:
    def __init__(
        self, relay: Address, secret: str, guests: Guests, report: Callable[..., None]
    ) -> None:
        """`report` gets each `port`, each `trouble` once an outage, and word of a long wait."""
        self._relay = relay
        self._secret = secret
        self._guests = guests
        self._report = report
        self._port = 0
        self._unreleased = False  # the relay may still be keeping the port for an earlier line
        self._line: Line | None = None  # the last to be given a port
        self._earlier_ports: set[asyncio.Task[None]] = set()
        self._told: set[str] = set()  # of this outage
        self._flickering = False

    async def run(self, port: int, unreleased: bool) -> None:
        """Hold that port, or any if it is 0, until cancelled."""
        self._port, self._unreleased = port, unreleased
        try:
            await self._keep_dialling()
        finally:
            if self._line:
                self._line.close()
            for task in self._earlier_ports:
                task.cancel()

    async def _keep_dialling(self) -> None:
        lost = time.perf_counter()
        while True:
            try:
                self._line, self._port = await self._get_port()
                await self._hold(self._line)
                lost = time.perf_counter()
            except Trouble as trouble:
                if str(trouble) not in self._told:
                    self._told.add(str(trouble))
                    self._report(trouble=str(trouble))
                pause = (time.perf_counter() - lost) / 10
                await asyncio.sleep(min(max(pause, FIRST_REDIAL), LAST_REDIAL))

    async def _get_port(self) -> tuple[Line, int]:
        if not (wanted := self._port):
            return await self._ask_for(0)
        try:
            given = await self._wait_for(wanted, SHORT_WAIT)
            if not given and self._unreleased:
                self._told.clear()
                self._report(waiting=True)
                given = await self._wait_for(wanted, LONG_WAIT)
        except Objection:  # such as that the port is outside the relay's range
            return await self._ask_for(0)
        if not given:
            given = await self._ask_for(0)
            task = asyncio.create_task(self._serve_once_free(wanted))
            self._earlier_ports.add(task)
            task.add_done_callback(self._earlier_ports.discard)
        return given

    async def _wait_for(self, port: int, pauses: Sequence[float]) -> tuple[Line, int] | None:
        """Ask for the port before each pause. Returns None if it is in use every time."""
        for pause in pauses:
            try:
                return await self._ask_for(port)
            except Objection as objection:
                if "in use" not in str(objection):
                    raise
            await asyncio.sleep(pause)
        return None

    async def _ask_for(self, port: int) -> tuple[Line, int]:
        """Returns the line and the port that it was given."""
        try:
            with contextlib.ExitStack() as unless_given:
                async with asyncio.timeout(bore.ANSWER_SECONDS):
                    line = await Line.dial(*self._relay)
                    unless_given.callback(line.close)
                    line.close_by_reset()
                    if self._line and self._line.lost:  # a reset can reach the relay now
                        self._line.close()
                    if self._secret:
                        with contextlib.suppress(TimeoutError):
                            await asyncio.wait_for(line.prove(self._secret), bore.CHALLENGE_SECONDS)
                    line.say("Hello", port)
                    _, given = await line.hear("Hello")
                if type(given) is not int or not 0 < given < 65536:
                    raise Trouble(bore.NONSENSE)
                unless_given.pop_all()
        except TimeoutError:
            self._unreleased = True  # it may have been given, and the answer lost
            raise Trouble(bore.SILENT) from None
        return line, given

    async def _hold(self, line: Line) -> None:
        """Until the port is lost. Unless that is at once, only a failed redial is worth a word."""
        steady = time.perf_counter() + STEADY_SECONDS
        announced = False
        try:
            while True:
                if not announced and (not self._flickering or time.perf_counter() > steady):
                    announced = True
                    self._told.clear()
                    self._report(port=self._port)
                await self._hear(line, self._port)
        except TimeoutError:
            self._unreleased, self._flickering = True, False
        except Trouble as trouble:
            self._unreleased = not isinstance(trouble, Closed)
            self._flickering = time.perf_counter() < steady
            if self._flickering:
                raise

    async def _serve_once_free(self, port: int) -> None:
        """Let in the friends whose invite names a port that has had to be replaced."""
        for pause in LAST_WAIT:
            await asyncio.sleep(pause)
            with contextlib.suppress(Trouble, TimeoutError):
                line, given = await self._ask_for(port)
                with contextlib.closing(line):
                    while True:
                        await self._hear(line, given)

    async def _hear(self, line: Line, port: int) -> None:
        """Act on the relay's next message. Raises `TimeoutError` or `Trouble` if there is none."""
        try:
            async with asyncio.timeout(bore.ANSWER_SECONDS):
                kind, guest = await line.hear("Heartbeat", "Connection")
            if kind == "Connection":
                self._guests.fetch(bore.ticket(guest), line, port)
        except (TimeoutError, Trouble):
            line.lost = True
            raise

"""Holding one port at the relay, and getting the same one back whenever it is lost."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from dy73_server.hosting.relay import bore
from dy73_server.hosting.relay.bore import Address, Line, Objection, Trouble
from dy73_server.hosting.relay.guests import Guests

# The relay keeps a port until it notices that its last holder has gone: soon if it was told.
PORT_SECONDS, PORT_SECONDS_AFTER_SILENCE = 3.0, 60.0
STEADY_SECONDS = 2.0  # a port that is lost sooner was never really had
FIRST_REDIAL, LAST_REDIAL = 0.1, 30.0


class Tunnel:
    def __init__(
        self, relay: Address, secret: str, port: int, guests: Guests, report: Callable[..., None]
    ) -> None:
        """`port` is 0 for any. `report` gets each `port`, and each `trouble` once an outage."""
        self._relay = relay
        self._secret = secret
        self._port = port
        self._guests = guests
        self._report = report
        self._patience = PORT_SECONDS
        self._told: set[str] = set()  # of this outage
        self._flickering = False

    async def run(self) -> None:
        lost = time.perf_counter()
        while True:
            try:
                with contextlib.closing(await self._get_port()) as line:
                    await self._hold(line)
                lost = time.perf_counter()
            except Trouble as trouble:
                if str(trouble) not in self._told:
                    self._told.add(str(trouble))
                    self._report(trouble=str(trouble))
                pause = (time.perf_counter() - lost) / 10
                await asyncio.sleep(min(max(pause, FIRST_REDIAL), LAST_REDIAL))

    async def _get_port(self) -> Line:
        give_up = time.perf_counter() + self._patience
        while self._port:
            try:
                return await self._ask_for(self._port)
            except Objection as objection:
                if "in use" not in str(objection) or time.perf_counter() > give_up:
                    break
            await asyncio.sleep(self._patience / 12)
        return await self._ask_for(0)

    async def _ask_for(self, port: int) -> Line:
        try:
            with contextlib.ExitStack() as unless_given:
                async with asyncio.timeout(bore.ANSWER_SECONDS):
                    line = await Line.dial(*self._relay)
                    unless_given.callback(line.close)
                    if self._secret:
                        with contextlib.suppress(TimeoutError):
                            await asyncio.wait_for(line.prove(self._secret), bore.CHALLENGE_SECONDS)
                    line.say("Hello", port)
                    _, given = await line.hear("Hello")
                if type(given) is not int or not 0 < given < 65536:
                    raise Trouble(bore.NONSENSE)
                unless_given.pop_all()
        except TimeoutError:
            raise Trouble(bore.SILENT) from None
        self._port = given
        return line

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
                async with asyncio.timeout(bore.ANSWER_SECONDS):
                    kind, guest = await line.hear("Heartbeat", "Connection")
                if kind == "Connection":
                    self._guests.fetch(bore.ticket(guest), line)
        except TimeoutError:
            self._patience, self._flickering = PORT_SECONDS_AFTER_SILENCE, False
        except Trouble:
            self._patience, self._flickering = PORT_SECONDS, time.perf_counter() < steady
            if self._flickering:
                raise

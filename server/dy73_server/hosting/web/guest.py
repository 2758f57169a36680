"""One guest's stay: their client, the page that shows it, and whether that page is still there."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from dy73_server.errors import cause
from dy73_server.hosting.web.allowance import Allowance
from dy73_server.hosting.web.endings import CRASHED, ELSEWHERE, MISBEHAVED, Ending
from dy73_server.hosting.web.guest_process import GuestProcess
from dy73_server.hosting.web.outbox import Outbox

log = logging.getLogger("dy73")

SILENT_SECONDS = 6.0  # three missed heartbeats
RETURN_SECONDS = 3.0  # how long a page has to come back after its WebSocket closes, as in a reload
MESSAGE_BYTES = 4096
MESSAGE_BURST, MESSAGES_PER_SECOND = 100, 40


class Guest:
    """A stay lasts as long as one client process, and may see several pages come and go."""

    def __init__(self) -> None:
        self.started = asyncio.Event()  # also set if the client could not start
        self.is_leaving = False
        self.outbox = Outbox()  # the newest page's
        self._process: GuestProcess | None = None
        self._messages = Allowance(MESSAGE_BURST, MESSAGES_PER_SECOND)
        self._timer: asyncio.TimerHandle | None = None

    async def stay(self, start: Callable[[], Awaitable[GuestProcess]]) -> None:
        """Start the client, and pass on its output until it exits."""
        try:
            self._process = await start()
        except OSError as error:
            log.error("browser: cannot start a guest's client: %s", cause(error))
            self.leave(CRASHED)
            return
        finally:
            self.started.set()
        if self.is_leaving:
            self._process.stop()
        self.expect_within(SILENT_SECONDS)
        # The outbox is looked up for each line, as a new page replaces it.
        failed = await self._process.run(lambda line: self.outbox.put(line))
        self.leave(CRASHED if failed else None)

    def new_visit(self) -> "Visit":
        """Show the client on a new page, and send away any older one."""
        self.outbox.discard()
        self.outbox.put(ELSEWHERE.line)
        self.outbox.close()
        self.outbox = Outbox()
        self.expect_within(SILENT_SECONDS)
        return Visit(self, self.outbox)

    def expect_within(self, seconds: float) -> None:
        """End the stay after this long, unless this is called again first."""
        if self._timer:
            self._timer.cancel()
        if self._process and not self.is_leaving:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.leave)

    def receive(self, message: object) -> None:
        """Pass a page's message to the client, or end the stay if it breaks the rules."""
        line = _as_line(message)
        if line is None or not self._messages.spend():
            self.leave(MISBEHAVED)
        elif self._process:
            self._process.send(line)

    def receive_heartbeat(self) -> None:
        if not self._messages.spend():
            self.leave(MISBEHAVED)

    def leave(self, ending: Ending | None = None) -> None:
        """Stop the client, so that the player counts as away, and tell the page why."""
        if self.is_leaving:
            return
        self.is_leaving = True
        if ending:
            self.outbox.put(ending.line)
        self.outbox.close()
        if self._timer:
            self._timer.cancel()
        if self._process:
            self._process.stop()


@dataclass
class Visit:
    """What a ticket stands for: one page's connection to a guest's client.

    Once its outbox has closed, the page has no more effect on the guest.
    """

    _guest: Guest
    outbox: Outbox
    is_polling: bool = False

    def heard(self) -> None:
        """Note that the page is still there."""
        if self.outbox.is_open:
            self._guest.expect_within(SILENT_SECONDS)

    def receive(self, messages: list[object]) -> None:
        """Take the page's messages. With none, this is its heartbeat."""
        self.heard()
        if self.outbox.is_open and not messages:
            self._guest.receive_heartbeat()
        for message in messages:
            if self.outbox.is_open:
                self._guest.receive(message)

    def misbehaved(self) -> None:
        if self.outbox.is_open:
            self._guest.leave(MISBEHAVED)

    def socket_closed(self) -> None:
        if self.outbox.is_open:
            self._guest.expect_within(RETURN_SECONDS)


def _as_line(message: object) -> str | None:
    """Write a message as one line of JSON, or return None if it is not a small JSON object."""
    try:
        line = json.dumps(message, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except (ValueError, RecursionError):
        return None
    data = line.encode(errors="replace")  # a phone may cut an emoji in half
    return data.decode() if isinstance(message, dict) and len(data) <= MESSAGE_BYTES else None

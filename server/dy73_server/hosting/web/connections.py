"""Accepts HTTP connections, and bounds how many there are and how long they may do nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from aiohttp import web

from dy73.networks import is_private
from dy73_server.hosting.doors.limits import INTERNET, PROXY, Strangers, origin_of

log = logging.getLogger("dy73")

# A browser opens up to six connections, and a whole party may share one address.
MAX_CONNECTIONS = 512
CONNECTIONS_FROM_ONE_ORIGIN = 128
IDLE_SECONDS = 15.0  # to send a request and read its answer, which for a poll includes the wait
MAX_HEADERS = 64
HEADER_BYTES = 8190  # other programs on the host's machine may have set large cookies
READ_BUFFER_BYTES = 16 * 1024


class Connection:
    """One connection, which is aborted if it is idle for too long."""

    def __init__(self, transport: asyncio.Transport, strangers: Strangers, origin: str) -> None:
        self._abort, self._strangers = transport.abort, strangers
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._abort)
        strangers.add(origin, self._abort)

    def keep_open(self) -> None:
        """Start its idle time again."""
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._abort)

    def trust(self) -> None:
        """Stop counting it among the strangers, so that a crowd of them cannot push it out."""
        self._strangers.drop(self._abort)

    def forget(self) -> None:
        self._strangers.drop(self._abort)
        self._timer.cancel()


Answer = Callable[[web.BaseRequest, Connection], Awaitable[web.StreamResponse]]


class Connections(web.Server):
    """The protocol factory for the door's port. It passes each request to `answer`."""

    def __init__(self, answer: Answer, proxied: bool) -> None:
        super().__init__(
            self._handle,
            handler_cancellation=True,  # or an abandoned poll would swallow the next lines
            access_log=None,
            auto_decompress=False,
            max_headers=MAX_HEADERS,
            max_line_size=HEADER_BYTES,
            max_field_size=HEADER_BYTES,
            read_bufsize=READ_BUFFER_BYTES,
        )
        self._answer, self._proxied = answer, proxied
        self._strangers = Strangers(MAX_CONNECTIONS, CONNECTIONS_FROM_ONE_ORIGIN, MAX_CONNECTIONS)
        self._open: dict[web.RequestHandler, Connection] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if peer := transport.get_extra_info("peername"):
            self._open[handler] = Connection(transport, self._strangers, self._origin(peer[0]))
        else:
            transport.abort()

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        if connection := self._open.pop(handler, None):
            connection.forget()

    def _origin(self, address: str) -> str:
        if self._proxied:
            return PROXY
        # Those who will only be refused are counted apart, so they cannot take friends' places.
        return origin_of(address) if is_private(address) else INTERNET

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if not (connection := self._open.get(request.protocol)):
            raise web.HTTPServiceUnavailable  # it has just been lost
        connection.keep_open()
        try:
            return await self._answer(request, connection)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            log.exception("browser: a fault in the door")  # aiohttp's own log is turned off
            raise

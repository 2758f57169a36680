"""A page's WebSocket. Its first message is its ticket, and the rest are for the guest's client."""

import asyncio
import contextlib
import json

from aiohttp import WSMsgType, web

from dy73_server.hosting.web.connections import Connection
from dy73_server.hosting.web.guest import MESSAGE_BYTES, Visit
from dy73_server.hosting.web.guests import Guests

PING = "ping"
PONG = json.dumps({"pong": True})
# aiohttp closes the socket over a longer message, before the page can be told why.
READABLE_BYTES = 16 * MESSAGE_BYTES
CLOSE_SECONDS = 1.0  # how long the page may take to agree to close


async def serve_socket(
    request: web.BaseRequest, connection: Connection, guests: Guests
) -> web.WebSocketResponse:
    # Safari has broken compressed WebSockets more than once.
    socket = web.WebSocketResponse(
        compress=False, max_msg_size=READABLE_BYTES, timeout=CLOSE_SECONDS
    )
    await socket.prepare(request)
    visit = guests.visit((await socket.receive()).data)
    # A page that polls has given up on its socket, which must not take its lines by opening late.
    if visit and not visit.is_polling and not visit.outbox.finished.is_set():
        connection.trust()
        with contextlib.suppress(ConnectionError):
            await _relay(socket, connection, visit)
    await socket.close()
    return socket


async def _relay(socket: web.WebSocketResponse, connection: Connection, visit: Visit) -> None:
    """Carry messages both ways, until the socket closes or the outbox has no more for it."""
    reader = visit.outbox.new_reader()
    visit.receive([])  # as a heartbeat, so that opening sockets without end is a flood too
    listening = asyncio.create_task(_listen(socket, connection, visit, reader))
    try:
        await socket.send_str(PONG)
        while lines := await visit.outbox.take(reader):
            for line in lines:
                await socket.send_str(line)
    finally:
        listening.cancel()
        _give_up(visit, reader)
    await asyncio.wait([listening])  # the socket cannot wait for the page's goodbye until then


async def _listen(
    socket: web.WebSocketResponse, connection: Connection, visit: Visit, reader: object
) -> None:
    with contextlib.suppress(ConnectionError):
        async for message in socket:
            if not (visit.outbox.is_open and visit.outbox.is_read_by(reader)):
                return
            connection.keep_open()
            if message.type is WSMsgType.TEXT:
                _receive(visit, message.data)
            else:
                visit.misbehaved()
    _give_up(visit, reader)


def _receive(visit: Visit, text: str) -> None:
    if text == PING:
        visit.receive([])
        visit.outbox.put(PONG)
    elif len(text) > MESSAGE_BYTES:
        visit.misbehaved()
    else:
        try:
            visit.receive([json.loads(text)])
        except (ValueError, RecursionError):
            visit.misbehaved()


def _give_up(visit: Visit, reader: object) -> None:
    """Stop reading for a socket that has closed, unless the page has moved on to another way."""
    if visit.outbox.is_read_by(reader):
        visit.outbox.new_reader()
        visit.socket_closed()

"""Answers the page's requests. Each address is relative to the page.

    GET             the page, and `GET NAME` for each of its other files
    POST enter      takes {"secret", "guest"}, and gives {"ticket"} or a refusal
    GET socket      a WebSocket, which carries messages both ways
    POST poll       takes {"ticket"}, waits for output, and gives it as lines
    POST send       takes {"ticket", "messages"}; with no messages it is the heartbeat

The last two are for a browser whose WebSocket does not open. They answer 410 if the page must
enter again.
"""

import asyncio
import contextlib
import json
import re
from http import HTTPStatus
from typing import Any

from aiohttp import web

from dy73_server.hosting.web.connections import Connection
from dy73_server.hosting.web.endings import MALFORMED
from dy73_server.hosting.web.guards import DATA_HEADERS, Guards, wants_socket
from dy73_server.hosting.web.guests import Guests, Refused
from dy73_server.hosting.web.page_files import read_page_files
from dy73_server.hosting.web.page_socket import serve_socket

POLL_SECONDS = 10.0
BODY_BYTES = 64 * 1024
NOT_FOUND = "There is nothing here. Open the link exactly as the host's screen shows it."

_IDENTITY = re.compile(r"[0-9a-fA-F]{32}")


class Routes:
    def __init__(self, guards: Guards, guests: Guests) -> None:
        self._guards, self._guests = guards, guests
        self._files = read_page_files()

    async def answer(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        if refusal := self._guards.refusal(request):
            headers = self._guards.headers(None)
            return web.Response(status=HTTPStatus.FORBIDDEN, text=refusal, headers=headers)
        path = self._guards.path(request)
        if (request.method, path) == ("GET", "socket") and wants_socket(request):
            return await serve_socket(request, connection, self._guests)
        try:
            response = await self._route(request, path)
        except Refused as refused:
            response = web.json_response(text=refused.ending.line, status=refused.status)
        # Snake polls twenty times a second, and no browser shows those answers as a document.
        is_poll = request.method == "POST" and path in ("poll", "send")
        response.headers.update(DATA_HEADERS if is_poll else self._guards.headers(request))
        return response

    async def _route(self, request: web.BaseRequest, path: str) -> web.Response:
        match request.method, path:
            case "GET" | "HEAD", name if name in self._files:
                return self._files[name].response(request)
            case "POST", "enter":
                return await self._enter(await _read_object(request), self._guards.visitor(request))
            case "POST", "poll":
                return await self._poll(await _read_object(request))
            case "POST", "send":
                return self._send(await _read_object(request))
        return web.Response(status=HTTPStatus.NOT_FOUND, text=NOT_FOUND)

    async def _enter(self, body: dict[str, Any], origin: str) -> web.Response:
        match body:
            case {"secret": str(secret), "guest": str(identity)} if _IDENTITY.fullmatch(identity):
                ticket = await self._guests.enter(origin, secret, identity.lower())
                return web.json_response({"ticket": ticket})
        raise Refused(HTTPStatus.BAD_REQUEST, MALFORMED)

    async def _poll(self, body: dict[str, Any]) -> web.Response:
        visit = self._guests.visit(body.get("ticket"))
        if not visit or visit.outbox.finished.is_set():
            return web.Response(status=HTTPStatus.GONE)
        visit.is_polling = True
        visit.heard()
        lines = []
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                lines = await visit.outbox.take(visit.outbox.new_reader())
        return web.Response(text="\n".join(lines))

    def _send(self, body: dict[str, Any]) -> web.Response:
        visit = self._guests.visit(body.get("ticket"))
        if not visit:  # the poll reports a visit's end, so that the reason cannot be overtaken
            return web.Response(status=HTTPStatus.GONE)
        messages = body.get("messages", [])
        if isinstance(messages, list):
            visit.receive(messages)
        else:
            visit.misbehaved()
        return web.Response(status=HTTPStatus.NO_CONTENT)


async def _read_object(request: web.BaseRequest) -> dict[str, Any]:
    """Read a body that is a small JSON object. Raises `Refused` for any other."""
    body = bytearray()
    with contextlib.suppress(ValueError, RecursionError, web.RequestPayloadError):
        while piece := await request.content.read(BODY_BYTES):
            body += piece
            if len(body) > BODY_BYTES:
                raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, MALFORMED)
        if isinstance(found := json.loads(body), dict):
            return found
    raise Refused(HTTPStatus.BAD_REQUEST, MALFORMED)

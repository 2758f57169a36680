"""The one ROUTER socket: requests in, and an outbox that is sent only after the commit."""

import contextlib
import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

import zmq

from dy73.invite import Invite, server_keys
from dy73.notices import Notice
from dy73.requests import MAX_REQUEST
from dy73.wire.codec import NoticeEncoder
from dy73_server import limits
from dy73_server.errors import ServerError

EVERYWHERE = ("*", "0.0.0.0", "::")

# pyzmq's enums and Python-level wrappers cost more than the calls themselves.
_NOW = int(zmq.DONTWAIT)
_NOW_AND_MORE = int(zmq.DONTWAIT | zmq.SNDMORE)
_MORE = zmq.RCVMORE
_send = zmq.backend.Socket.send
_FRAME_OVERHEAD = 64  # CURVE's, which counts against MAXMSGSIZE


@contextlib.contextmanager
def _new_threads_wait_their_turn() -> Iterator[None]:
    """On Linux, ZeroMQ's thread would otherwise interrupt the loop for every message sent.

    A thread inherits its maker's policy, and a batch thread does not preempt on waking.
    """
    with contextlib.ExitStack() as restore:
        if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER:
            with contextlib.suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
                restore.callback(os.sched_setscheduler, 0, os.SCHED_OTHER, os.sched_param(0))
        yield


class Router:
    def __init__(self, bind: str, port: int, code: str) -> None:
        self._context = zmq.Context()
        self._bind = bind
        self._encode = NoticeEncoder().encode
        self._outbox: dict[bytes, bytes] = {}
        # Peers whose stream stops inside a notice: anything more would be read as its rest.
        self._cut_short: dict[bytes, None] = {}  # oldest first
        self.backlog = False  # the last batch ran out of time
        self.port = port
        try:
            self._listen(code)
        except ServerError:
            self._context.term()
            raise

    def _listen(self, code: str) -> None:
        with _new_threads_wait_their_turn():  # a context's first socket starts ZeroMQ's threads
            socket = self._context.socket(zmq.ROUTER)
        socket.curve_server = True
        socket.curve_secretkey = server_keys(code)[1]
        socket.ipv6 = self._bind in ("*", "::") or ":" in self._bind
        socket.linger = 200
        socket.router_mandatory = True
        socket.maxmsgsize = MAX_REQUEST + _FRAME_OVERHEAD
        socket.sndhwm = limits.QUEUED_FRAMES
        socket.rcvhwm = 64
        socket.backlog = 1024
        socket.tcp_keepalive = 1
        address = Invite(self._bind, self.port, code).address
        try:
            socket.bind(f"tcp://{address}")
        except zmq.ZMQError as error:
            socket.close()
            if error.errno == zmq.EADDRINUSE:
                raise ServerError(
                    f"Port {self.port} is already in use. Stop whatever is using it,"
                    " or choose another with --port."
                ) from None
            raise ServerError(
                f"Cannot listen on {address}: {zmq.strerror(error.errno or 0)}."
            ) from None
        self.socket = socket
        self.port = int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])

    def change_code(self, code: str) -> None:
        """Drops every connection, once it has been sent what is queued for it."""
        self.close()
        self._context = zmq.Context()
        self._listen(code)

    def close(self) -> None:
        self.socket.close()
        self._context.term()

    def receive(self, until: float) -> Iterable[tuple[bytes, bytes | None]]:
        """What has arrived, until the clock passes `until`. None is a message of several frames."""
        socket: Any = self.socket
        self.backlog = False
        while True:
            try:
                peer = socket.recv(_NOW)
            except zmq.Again:
                return
            body: bytes | None = socket.recv(_NOW)
            while socket.get(_MORE):
                socket.recv(_NOW)
                body = None
            yield peer, body
            if time.monotonic() > until:
                self.backlog = True
                return

    def post(self, peer: bytes, notice: Notice) -> None:
        self._outbox[peer] = self._outbox.get(peer, b"") + self._encode(notice)

    def post_to_all(self, peers: Iterable[bytes], notice: Notice) -> None:
        data = self._encode(notice)
        outbox = self._outbox
        for peer in peers:
            outbox[peer] = outbox.get(peer, b"") + data

    def discard(self, peer: bytes) -> None:
        self._outbox.pop(peer, None)

    def addressees(self) -> set[bytes]:
        return set(self._outbox)

    def flush(self) -> list[bytes]:
        """Send the outbox without waiting. Returns the peers that are gone, or not reading."""
        lost = []
        socket, size = self.socket, limits.FRAME_BYTES
        for peer, data in self._outbox.items():
            if peer in self._cut_short:
                continue
            try:
                for start in range(0, len(data), size):
                    _send(socket, peer, _NOW_AND_MORE)
                    _send(socket, data[start : start + size], _NOW)
            except zmq.ZMQError:
                lost.append(peer)
                if start:
                    self._cut_short[peer] = None
                    if len(self._cut_short) > limits.PLAYERS:
                        del self._cut_short[next(iter(self._cut_short))]
        self._outbox.clear()
        return lost

"""The server's ROUTER socket. Notices wait in an outbox until the batch has been committed."""

from collections.abc import Iterable
from time import perf_counter, sleep
from typing import Any

import zmq

from dy73.invite import join_address
from dy73.notices import Notice
from dy73.proof import server_keys
from dy73.requests import MAX_REQUEST
from dy73.wire.codec import encode_notice
from dy73_server import limits
from dy73_server.errors import ServerError
from dy73_server.runtime.client_keys import report_client_keys, sender_key
from dy73_server.runtime.silent_connections import SilentConnections

EVERYWHERE = ("*", "0.0.0.0", "::")

# pyzmq's enums and Python-level wrappers cost more than the calls themselves.
_NOW = int(zmq.DONTWAIT)
_NOW_AND_MORE = int(zmq.DONTWAIT | zmq.SNDMORE)
_DESCRIPTOR = int(zmq.SRCFD)
_send, _recv = zmq.backend.Socket.send, zmq.backend.Socket.recv
_FRAME_OVERHEAD = 64  # CURVE's, which counts against MAXMSGSIZE


class Router:
    def __init__(self, bind: str, port: int, code: str) -> None:
        self._context = _new_context()
        self._outbox: dict[bytes, bytes] = {}
        # Peers that are sent nothing more, oldest first. Either they were sent only part of a
        # notice and would misread whatever came next, or they connected with the previous invite.
        self._muted: dict[bytes, None] = {}
        self._latest: zmq.Frame | None = None
        self._multipart_peer: bytes | None = None  # whose message of many frames is being skipped
        self._addresses = [(bind, port)]
        try:
            self._listen(code)
        except ServerError:
            self._context.term()
            raise

    @property
    def port(self) -> int:
        return self._addresses[0][1]

    def _listen(self, code: str) -> None:
        socket = self.socket = self._context.socket(zmq.ROUTER)
        socket.curve_server = True
        socket.curve_secretkey = server_keys(code)[1]
        socket.linger = 200
        socket.router_mandatory = True
        socket.maxmsgsize = MAX_REQUEST + _FRAME_OVERHEAD
        socket.sndhwm = limits.QUEUED_FRAMES
        socket.rcvhwm = 64
        socket.backlog = 1024
        socket.tcp_keepalive = 1
        socket.handshake_ivl = round(limits.HANDSHAKE_SECONDS * 1000)
        self._silent = SilentConnections(socket)
        try:
            self._addresses = [(bind, self._bind(bind, port)) for bind, port in self._addresses]
        except ServerError:
            self._stop_listening()
            raise

    def listen_also(self, bind: str, port: int) -> int:
        """Listen on another address too, and return its port. Raises `ServerError`."""
        port = self._bind(bind, port)
        self._addresses.append((bind, port))
        return port

    def _bind(self, bind: str, port: int) -> int:
        self.socket.ipv6 = bind in ("*", "::") or ":" in bind
        address = join_address(bind, port)
        try:
            self.socket.bind(f"tcp://{address}")
        except zmq.ZMQError as error:
            problem = f"Cannot listen on {address}: {zmq.strerror(error.errno or 0)}."
            if error.errno == zmq.EADDRINUSE:
                advice = "Stop whatever is using it, or choose another with --port."
                problem = f"Port {port} is already in use. {advice}"
            raise ServerError(problem) from None
        port = int(self.socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        self._silent.ports.add(port)
        return port

    def _stop_listening(self) -> None:
        if not self.socket.closed:
            self._silent.close()
            self.socket.close()

    def change_code(self, code: str, returning: Iterable[bytes]) -> None:
        """Listen with a new invite code. Every connection is dropped once its queue is sent.

        The `returning` peers will connect again at once, so they are not reported as lost.
        """
        self.close()
        self._muted = dict.fromkeys(returning)
        self._context, self._multipart_peer = _new_context(), None
        give_up = perf_counter() + limits.REBIND_SECONDS
        while True:  # some systems keep a port for a moment after it is closed
            try:
                return self._listen(code)
            except ServerError as error:
                if perf_counter() > give_up:
                    problem = "The invite was replaced, but the server cannot listen again."
                    raise ServerError(f"{problem} {error}") from None
                sleep(0.05)

    def close(self) -> None:
        self._stop_listening()
        self._context.term()

    def receive(self, until: float) -> Iterable[tuple[bytes, bytes | None]]:
        """Yield each peer and its message until the time is up. None means several frames."""
        socket: Any = self.socket
        silent = self._silent.silent
        while perf_counter() < until:
            if self._multipart_peer:
                # ZeroMQ gives nothing else until this message ends. Skip it a part at a time.
                if not all(_recv(socket, _NOW, False).more for _ in range(1000)):
                    peer, self._multipart_peer = self._multipart_peer, None
                    yield peer, None
                continue
            try:
                peer = _recv(socket, _NOW)
            except zmq.Again:
                return
            frame = self._latest = _recv(socket, _NOW, False)
            if silent:
                silent.pop(frame.get(_DESCRIPTOR), None)
            if frame.more:
                self._multipart_peer = peer
            else:
                yield peer, frame.bytes

    def sender_key(self) -> bytes:
        """Return the public CURVE key of the client whose message was received last."""
        assert self._latest is not None
        return sender_key(self._latest)

    def post(self, peer: bytes, notice: Notice) -> None:
        self._outbox[peer] = self._outbox.get(peer, b"") + encode_notice(notice)

    def post_to_all(self, peers: Iterable[bytes], notice: Notice) -> None:
        data = encode_notice(notice)
        outbox = self._outbox
        for peer in peers:
            outbox[peer] = outbox.get(peer, b"") + data

    def discard(self, peer: bytes) -> None:
        self._outbox.pop(peer, None)

    def peers_with_mail(self) -> set[bytes]:
        return set(self._outbox)

    def flush(self) -> list[bytes]:
        """Send the outbox without waiting. Return the peers that are gone, or not reading."""
        lost = []
        socket, size = self.socket, limits.FRAME_BYTES
        for peer, data in self._outbox.items():
            if peer in self._muted:
                continue
            try:
                for start in range(0, len(data), size):
                    _send(socket, peer, _NOW_AND_MORE)
                    _send(socket, data[start : start + size], _NOW)
            except zmq.ZMQError:
                lost.append(peer)
                if start:
                    self._muted[peer] = None
                    if len(self._muted) > limits.PLAYERS:
                        del self._muted[next(iter(self._muted))]
        self._outbox.clear()
        return lost


def _new_context() -> zmq.Context[zmq.Socket[bytes]]:
    context = zmq.Context()
    report_client_keys(context)
    return context

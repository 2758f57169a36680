"""One attempt to connect to a server: finding its address, and a ZeroMQ DEALER socket."""

import contextlib
import errno
import os
import re
import socket
import sys
import threading

import zmq
from zmq.utils import z85

from dy73.invite import DOOR_VERSION, Invite
from dy73.notices import Notice
from dy73.proof import server_keys
from dy73.wire.codec import NoticeDecoder

if sys.platform != "win32":
    import resource  # imported early, because an import needs a file too

FILES_PER_PLAYER = 6
_MAX_SOCKETS = 16_384  # ZeroMQ's default would stop one process at 341 players
_context_lock = threading.Lock()
_contexts: dict[int, zmq.Context[zmq.Socket[bytes]]] = {}

# ZeroMQ must not reconnect by itself, as it would send queued requests to a server that has given
# no proof. The interval is huge, and not off, because off also discards the last notices received.
_NEVER_MS = 1_000_000_000

_NOW = int(zmq.DONTWAIT)
_READABLE = int(zmq.POLLIN)
_ENDED = zmq.EVENT_DISCONNECTED | zmq.EVENT_CLOSED | zmq.EVENT_CONNECT_RETRIED


class Dropped(Exception):
    """The connection has ended, or must be ended."""


def _context() -> zmq.Context[zmq.Socket[bytes]]:
    with _context_lock:
        if os.getpid() not in _contexts:  # a forked child cannot use its parent's
            context = _contexts[os.getpid()] = zmq.Context()
            context.set(zmq.MAX_SOCKETS, min(_MAX_SOCKETS, int(context.get(zmq.SOCKET_LIMIT))))
        return _contexts[os.getpid()]


def file_shortage() -> str | None:
    """Return an error if too few files can be opened, which would look like an absent server."""
    need = f"open files, and each player needs about {FILES_PER_PLAYER}"
    try:
        with contextlib.ExitStack() as opened:
            # The first player also starts ZeroMQ, which aborts if it cannot open a file.
            for _ in range(2 * FILES_PER_PLAYER):
                opened.enter_context(socket.socket())
    except OSError as error:
        if sys.platform != "win32" and error.errno == errno.EMFILE:
            limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
            return f"This process is at its limit of {limit:,} {need}. Raise it with ulimit -n."
        if error.errno in (errno.EMFILE, errno.ENFILE):
            return f"This system is at its limit of {need}."
    return None


def addresses(invite: Invite) -> list[Invite]:
    """Return a copy of the invite for each IP address of its host name, IPv4 first."""
    found = socket.getaddrinfo(invite.host, invite.port, type=socket.SOCK_STREAM)
    hosts = dict.fromkeys(str(entry[4][0]) for entry in sorted(found, key=lambda entry: entry[0]))
    zone = "".join(invite.host.partition("%")[1:])
    return [invite._replace(host=host.partition("%")[0] + zone) for host in hosts]


def ask_door_for_port(invite: Invite, door: int, seconds: float) -> Invite:
    """Return the invite with the game's port, from the ssh door's greeting. Raises `OSError`."""
    with (
        socket.create_connection((invite.host, door), seconds) as door_socket,
        door_socket.makefile("rb") as stream,
    ):
        greeting = stream.readline(255).decode(errors="replace")
    port = re.search(rf"{DOOR_VERSION}([1-9][0-9]{{0,4}})\b", greeting)
    return invite._replace(port=int(port[1])) if port and int(port[1]) < 65536 else invite


class ServerSocket:
    def __init__(self, invite: Invite, wake: socket.socket) -> None:
        """Begin to connect. Another thread can interrupt `wait` by making `wake` readable."""
        self.reached = False  # something accepted the TCP connection
        self.secured = False  # the CURVE handshake succeeded, so the other side has the code
        self._ended = False
        self._decoder = NoticeDecoder()
        self._wake = wake
        self._socket = dealer = _context().socket(zmq.DEALER)
        dealer.linger = 0
        dealer.ipv6 = ":" in invite.host
        dealer.maxmsgsize = 1024 * 1024
        dealer.curve_serverkey = server_keys(invite.code)[0]
        dealer.curve_publickey, dealer.curve_secretkey = keys = zmq.curve_keypair()
        self.secret_key: bytes = z85.decode(keys[1])
        dealer.reconnect_ivl = _NEVER_MS
        self._monitor: zmq.Socket[bytes] | None = None
        try:
            self._monitor = dealer.get_monitor_socket(
                _ENDED | zmq.EVENT_CONNECTED | zmq.EVENT_HANDSHAKE_SUCCEEDED,
                f"inproc://monitor-{os.urandom(8).hex()}",
            )
            dealer.connect(f"tcp://{invite.address}")
        except zmq.ZMQError:
            self.close()
            raise
        self._watched = [(each, _READABLE) for each in (dealer, self._monitor, wake.fileno())]

    def send(self, data: bytes) -> bool:
        """Return False if the queue is full, because the server is slow or out of reach."""
        try:
            self._socket.send(data, _NOW)
        except zmq.Again:
            return False
        return True

    def wait(self, seconds: float) -> list[Notice] | None:
        """Return the notices of the next frame, or None after a timeout or a wake-up."""
        if self._ended and not self._socket.poll(0):  # read the last notices first
            raise Dropped
        milliseconds = max(0, int(seconds * 1000) + 1)
        ready: dict[object, int] = dict(zmq.zmq_poll(self._watched, milliseconds))
        if self._wake.fileno() in ready:
            self._wake.recv(4096)
        if self._socket in ready:
            self.reached = self.secured = True
            return self._decoder.feed(self._socket.recv(_NOW))
        if self._monitor and self._monitor in ready and not self._ended:
            event = int.from_bytes(self._monitor.recv_multipart()[0][:2], sys.byteorder)
            self.reached |= event == zmq.EVENT_CONNECTED
            self.secured |= event == zmq.EVENT_HANDSHAKE_SUCCEEDED
            self._ended = bool(event & _ENDED)
        return None

    def close(self) -> None:
        self._socket.disable_monitor()
        if self._monitor:
            self._monitor.close(linger=0)
        self._socket.close()

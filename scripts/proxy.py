"""A TCP proxy on loopback that adds latency, limits bandwidth, or cuts and stalls connections."""

import contextlib
import math
import queue
import random
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Self

from dy73.invite import parse_invite

LOOPBACK = "127.0.0.1"
CHUNK_BYTES = 8192  # small, so that a slow connection is never silent for long


class Network(NamedTuple):
    """How the network behaves. `cut`, `delay` and `stall` are chances for each chunk of data."""

    cut: float = 0.0
    delay: float = 0.0
    stall: float = 0.0
    delay_seconds: float = 0.03  # at most
    stall_seconds: float = 3.5  # long enough for a client to give up and reconnect
    round_trip: tuple[float, float] = (0.0, 0.0)  # the least and the most seconds that it adds
    bytes_a_second: float = math.inf


PERFECT = Network()
UNRELIABLE = Network(cut=0.005, delay=0.05, stall=0.0005)
FAR = Network(round_trip=(0.13, 0.17))


class PortProxy:
    """A proxy in front of a port of this machine. It listens on its own `port`."""

    def __init__(self, target: int, network: Network = PERFECT, seed: int = 0) -> None:
        self.network = network
        self.faults: Counter[str] = Counter()
        self.bytes_carried = 0  # in both directions
        # Clearing one of these pauses the traffic in that direction.
        self.upstream, self.downstream = threading.Event(), threading.Event()
        self.upstream.set()
        self.downstream.set()
        self._target = target
        self._random = random.Random(seed)
        self._sockets: set[socket.socket] = set()
        self._closed = threading.Event()
        self._listener = socket.create_server((LOOPBACK, 0), backlog=256)
        self._listener.settimeout(0.1)
        self.port: int = self._listener.getsockname()[1]
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def cut(self) -> None:
        """Close every connection, losing any data that is being held."""
        _hang_up(*list(self._sockets))

    def close(self) -> None:
        self._closed.set()
        self._acceptor.join()
        self.cut()
        self.upstream.set()
        self.downstream.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _accept(self) -> None:
        with self._listener:
            while not self._closed.is_set():
                with contextlib.suppress(OSError):
                    client, _ = self._listener.accept()
                    threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with (
            contextlib.suppress(OSError),
            client,
            socket.create_connection((LOOPBACK, self._target)) as server,
        ):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._sockets.update((client, server))
            up = (client, server, self.upstream, self._random.random())
            upstream = threading.Thread(target=self._forward, args=up, daemon=True)
            upstream.start()
            self._forward(server, client, self.downstream, self._random.random())
            upstream.join()
            self._sockets.difference_update((client, server))

    def _forward(
        self, source: socket.socket, sink: socket.socket, gate: threading.Event, seed: float
    ) -> None:
        rng = random.Random(seed)
        with contextlib.suppress(OSError):
            read = _chunks_read_ahead if self.network.round_trip[1] else _chunks
            for sent, data in read(source):
                gate.wait()
                network = self.network
                due = sent + rng.uniform(*network.round_trip) / 2 if network.round_trip[1] else 0
                if wait := max(due - time.monotonic(), len(data) / network.bytes_a_second):
                    time.sleep(wait)
                if rng.random() < network.cut:
                    self.faults["cuts"] += 1
                    sink.sendall(data[: rng.choice([0, len(data) // 2, len(data)])])
                    break
                if rng.random() < network.stall:
                    self.faults["stalls"] += 1
                    self._closed.wait(network.stall_seconds)
                elif rng.random() < network.delay:
                    self.faults["delays"] += 1
                    time.sleep(rng.uniform(0, network.delay_seconds))
                self.bytes_carried += len(data)
                sink.sendall(data)
        _hang_up(source, sink)


class Proxy(PortProxy):
    """A proxy in front of a server on this machine. Players connect with its `invite`."""

    def __init__(self, invite: str, network: Network = PERFECT, seed: int = 0) -> None:
        server = parse_invite(invite)
        super().__init__(server.port, network, seed)
        self.invite = str(server._replace(port=self.port))


def _chunks(source: socket.socket) -> Iterator[tuple[float, bytes]]:
    with contextlib.suppress(OSError):
        while data := source.recv(CHUNK_BYTES):
            yield time.monotonic(), data


def _chunks_read_ahead(source: socket.socket) -> Iterator[tuple[float, bytes]]:
    """Read chunks on another thread, so that the latency of one does not delay the next."""
    chunks: queue.SimpleQueue[tuple[float, bytes] | None] = queue.SimpleQueue()

    def read() -> None:
        for chunk in _chunks(source):
            chunks.put(chunk)
        chunks.put(None)

    threading.Thread(target=read, daemon=True).start()
    return iter(chunks.get, None)


def _hang_up(*ends: socket.socket) -> None:
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)

"""Keeping a port through sleeps and cuts, against a relay that does as each test tells it.

The tunnel runs in this process, on real sockets, with its pauses left out.
"""

import asyncio
import contextlib
import queue
import socket
import struct
import threading
import uuid

import pytest

from dy73_server.hosting.relay import bore, forwarder, tunnel
from tests.server.hosting.small_relay import hear, in_the_background, say

PORT, OTHER_PORT = 41234, 41235
IN_USE = {"Error": "port already in use"}


class Script:
    """The relay's end of a running tunnel, and the game's port that guests are brought to."""

    def __init__(self):
        self._sockets = contextlib.ExitStack()
        self.control, self.game = self.listen(), self.listen()
        self.news = queue.SimpleQueue()
        self.pauses = []
        self._started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run()])

    def listen(self):
        return self._own(socket.create_server(("127.0.0.1", 0)))

    def _own(self, connection):
        connection.settimeout(30)
        return self._sockets.enter_context(connection)

    def start(self):
        self._thread.start()
        self._started.wait()

    async def _run(self):
        def report(**news):
            self.news.put(news)

        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        guests = forwarder.GuestForwarder(self.game.getsockname(), report)
        held = tunnel.Tunnel(self.control.getsockname(), guests, report)
        running = asyncio.create_task(held.run(0, unreleased=False))
        self._started.set()
        await self._stop.wait()
        running.cancel()

    def close(self):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
        self._sockets.close()

    def call(self):
        """The next line that is dialled, and what is first said on it."""
        line = self._own(self.control.accept()[0])
        return line, hear(line)

    def give(self, asked, port):
        line, said = self.call()
        assert said == {"Hello": asked}
        say(line, {"Hello": port})
        return line

    def refuse_until_any_will_do(self):
        """Say that the port is in use, and at last give another. Returns that one's line."""
        while (call := self.call())[1] == {"Hello": PORT}:
            say(call[0], IN_USE)
        assert call[1] == {"Hello": 0}
        say(call[0], {"Hello": OTHER_PORT})
        return call[0]

    def hears(self, **news):
        """Wait for that news. Returns what came before it."""
        return list(iter(lambda: self.news.get(timeout=30), news))


def keep_beating(line):
    def beat():
        while True:
            say(line, "Heartbeat")
            threading.Event().wait(0.05)

    in_the_background(beat)


def reset(line):
    line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    line.close()


@pytest.fixture
def script(monkeypatch):
    script, sleep = Script(), asyncio.sleep

    async def note_the_pause(seconds):
        script.pauses.append(seconds)
        await sleep(0.001)

    monkeypatch.setattr(asyncio, "sleep", note_the_pause)
    monkeypatch.setattr(tunnel, "STABLE_SECONDS", 0)
    monkeypatch.setattr(forwarder, "WARNING_SECONDS", 0.01)
    monkeypatch.setattr(bore, "ANSWER_SECONDS", 1.0)
    monkeypatch.setattr(bore, "SECRET", "")
    script.start()
    with contextlib.closing(script):
        yield script


@pytest.fixture
def line(script):
    """The line that holds the port. It is silent unless the test speaks on it."""
    line = script.give(0, PORT)
    script.hears(port=PORT)
    return line


def test_a_silent_line_is_reset_but_not_until_the_relay_can_hear_that(script, line):
    address = script.control.getsockname()
    script.control.close()
    script.hears(trouble="cannot be reached")
    line.setblocking(False)
    with pytest.raises(BlockingIOError):  # it is still open
        line.recv(1)
    with socket.create_server(address) as script.control:
        script.give(PORT, PORT)
        line.settimeout(30)
        with pytest.raises(ConnectionResetError):
            line.recv(1)
        script.hears(port=PORT)


@pytest.mark.parametrize("lose", [lambda line: None, reset], ids=["silence", "a router's reset"])
def test_a_port_that_the_relay_frees_two_minutes_late_is_waited_for(script, line, lose):
    lose(line)
    while (call := script.call())[1] == {"Hello": PORT} and sum(script.pauses) < 130:
        say(call[0], IN_USE)
    assert call[1] == {"Hello": PORT}
    say(call[0], {"Hello": PORT})
    assert script.hears(port=PORT) == [{"waiting": True}]


def test_a_port_that_the_relay_let_go_and_another_took_is_soon_replaced(script, line):
    line.close()
    script.refuse_until_any_will_do()
    assert script.hears(port=OTHER_PORT) == []
    assert sum(pause for pause in script.pauses if pause not in tunnel.LAST_WAIT) == 3


def test_the_old_invite_works_again_once_a_port_that_was_replaced_is_free(script, line):
    reset(line)
    keep_beating(script.refuse_until_any_will_do())
    script.hears(port=OTHER_PORT)
    script.pauses.clear()
    while (call := script.call())[1] == {"Hello": PORT} and sum(script.pauses) < 925:
        say(call[0], IN_USE)
    say(call[0], {"Hello": PORT})
    say(call[0], {"Connection": (guest := str(uuid.uuid4()))})
    far, said = script.call()
    assert said == {"Accept": guest}
    far.sendall(b"!")
    with script.game.accept()[0] as near:
        assert near.recv(1) == b"!"
    assert script.news.empty()  # the host has sent the new invite, which stays


@pytest.mark.parametrize(
    "words",
    [
        b'"' + b"x" * 10_000,
        b'{"Hello":\xff}\0',
        b'{"Hello":70000}\0',
        b'{"Hello":true}\0',
        b'"Heartbeat"\0',
    ],
    ids=lambda words: repr(words)[:24],
)
def test_an_answer_that_is_not_bores_is_reported_once_and_the_relay_is_tried_again(script, words):
    for _ in range(3):
        script.call()[0].sendall(words)
    script.give(0, PORT)
    assert script.hears(port=PORT) == [{"trouble": "does not speak bore's protocol"}]


def announce_a_guest(line):
    say(line, {"Connection": str(uuid.uuid4())})
    keep_beating(line)


@pytest.mark.parametrize("how", ["refuses", "hangs up", "resets", "ignores"])
def test_a_guest_whose_line_the_relay_will_not_take_is_reported_for_a_while(script, line, how):
    if how == "refuses":
        script.control.close()
    announce_a_guest(line)
    if end := {"hangs up": socket.socket.close, "resets": reset}.get(how):
        end(script.call()[0])  # the guest's
        end(script.call()[0])  # the one that tests the relay
    assert script.hears(turned_away=True) == script.hears(turned_away=False) == []


def test_a_stranger_who_tries_the_port_and_leaves_is_not_blamed_on_the_relay(script, line):
    announce_a_guest(line)
    script.call()[0].close()
    test, said = script.call()
    assert said == {"Hello": PORT}
    say(test, IN_USE)
    with pytest.raises(ConnectionResetError):
        test.recv(1)
    line.shutdown(socket.SHUT_WR)
    script.give(PORT, PORT)
    assert script.hears(port=PORT) == []

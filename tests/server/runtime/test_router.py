"""The socket, when a peer or the system misbehaves."""

import contextlib
import os
import queue
import socket

import pytest
import zmq

from dy73_server import Server, ServerError
from dy73_server.runtime import router
from dy73_server.runtime.router import Router
from tests.harness import play_out, seat_together


def test_a_message_of_very_many_frames_is_thrown_away_a_part_at_a_time(wire, closing, monkeypatch):
    listening = closing(Router("127.0.0.1", 0, "test-test-test"))
    client = wire(f"127.0.0.1:{listening.port}/test-test-test")
    client.socket.send_multipart([b""] * 20_000)
    client.socket.send(b"next")
    assert listening.socket.poll(30_000)
    readings = iter(range(10**9))
    monkeypatch.setattr(router, "perf_counter", lambda: next(readings))
    batches = []
    while sum(map(len, batches)) < 2:
        batches.append([body for _, body in listening.receive(until=next(readings) + 3)])
    assert batches[:8] == [[]] * 8
    assert [body for batch in batches for body in batch] == [None, b"next"]


def test_a_port_that_is_slow_to_come_free_is_tried_again(server, host, ada, monkeypatch):
    bind, failures = zmq.Socket.bind, [zmq.ZMQError(zmq.EADDRINUSE)] * 3

    def reluctant(socket, address):
        if failures and address.startswith("tcp"):
            raise failures.pop()
        return bind(socket, address)

    monkeypatch.setattr(zmq.Socket, "bind", reluctant)
    seat_together("high-die", ada, host)
    host.replace_invite()
    assert play_out(ada, host).closed is None
    assert not failures


def test_a_server_that_cannot_listen_again_says_so_once_and_stops(
    tmp_path, connect, limit, monkeypatch, caplog
):
    def taken(*_):
        raise ServerError("Port 1 is already in use.")

    limit(REBIND_SECONDS=0)
    problems = queue.SimpleQueue()
    with Server(tmp_path / "data", _on_failure=problems.put) as server:
        host = connect(server, "Hal", host_key=server.host_key)
        monkeypatch.setattr(Router, "_listen", taken)
        host.replace_invite()
        assert problems.get(timeout=15).endswith("cannot listen again. Port 1 is already in use.")
        with pytest.raises(OSError):
            socket.create_connection(("127.0.0.1", server.port))
    assert problems.empty()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def hung_up(connection):
    with contextlib.suppress(ConnectionError):
        while connection.recv(1024):
            pass
    return True


def test_of_connections_that_say_nothing_the_oldest_make_way(server, ada, connect, limit, closing):
    limit(NEWCOMERS=4)
    loiterers = []
    for _ in range(10):
        loiterers.append(closing(socket.create_connection(("127.0.0.1", server.port), 5)))
        assert loiterers[-1].recv(1)
    assert os.name == "nt" or all(map(hung_up, loiterers[:6]))
    changes = ada.lobby_changes  # which a new connection would add to
    assert ada.tables() == [] and ada.lobby_changes == changes
    assert connect(server, "Bo").name == "Bo"
    loiterers[-1].settimeout(0.05)
    with pytest.raises(TimeoutError):
        hung_up(loiterers[-1])


def test_a_handshake_that_is_never_finished_is_ended(limit, closing):
    limit(HANDSHAKE_SECONDS=0.1)
    listening = closing(Router("127.0.0.1", 0, "test-test-test"))
    assert hung_up(closing(socket.create_connection(("127.0.0.1", listening.port), 15)))

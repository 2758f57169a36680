"""Fixtures for the tests of the server's core."""

import contextlib
import sqlite3

import pytest

from dy73_client import Refused
from dy73_server import Server, limits
from dy73_server.store.transaction import Transaction
from tests.harness import Time
from tests.server.wire import Wire


@pytest.fixture
def ada(server, connect):
    return connect(server, "Ada")


@pytest.fixture
def bo(server, connect):
    return connect(server, "Bo")


@pytest.fixture
def cy(server, connect):
    return connect(server, "Cy")


@pytest.fixture
def host(server, connect):
    return connect(server, "Hal", host_key=server.host_key)


@pytest.fixture
def still(tmp_path, connect):
    """A server whose time stands still, and a function that lets some seconds pass there."""
    time = Time()
    with Server(tmp_path / "still", _monotonic=time) as server:
        onlooker = connect(server, "Onlooker")

        def pass_time(seconds):
            time.now += seconds
            for _ in range(2):  # alarms ring after the requests of their batch
                onlooker.players()

        yield server, pass_time


@pytest.fixture
def wire(limit):
    """Makes bare clients. They never ping, so a slow test must not get them dropped as silent."""
    limit(SILENCE_SECONDS=3600)
    made = []

    def make(server, **socket_options):
        made.append(Wire(getattr(server, "invite", server), **socket_options))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def limit(monkeypatch):
    def change(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)

    return change


@pytest.fixture
def journal_fails(monkeypatch):
    """Within it, a server in this process can write nothing."""

    def fail(_):
        raise sqlite3.OperationalError("database or disk is full")

    @contextlib.contextmanager
    def failing():
        with monkeypatch.context() as patch:
            patch.setattr(Transaction, "_begin", fail)
            yield

    return failing


@pytest.fixture
def restart(tmp_path):
    """Stops the `server` fixture, and serves its directory again on the same port."""
    servers = []

    def again(server, meanwhile=lambda: None, seed=None):
        server.close()
        meanwhile()
        servers.append(Server(tmp_path / "data", seed, port=server.port))
        return servers[-1]

    yield again
    for server in servers:
        server.close()


@pytest.fixture
def refused():
    """Checks that a call is refused with a code, and with a reason that holds some words."""

    def check(code, words, call, *arguments, **options):
        with pytest.raises(Refused, match=words) as caught:
            call(*arguments, **options)
        assert caught.value.code == code

    return check

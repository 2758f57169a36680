import json

import pytest

from dy73_server import Server


@pytest.fixture
def dy73(home):
    """Starts real clients in ptys, with animation off unless the test turns it on."""
    from tests.terminal import Pty

    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))
    clients = []

    def start(*arguments, **more):
        clients.append(Pty(*arguments, **more))
        return clients[-1]

    yield start
    for client in clients:
        client.close()


@pytest.fixture
def play(dy73, home):
    """As `dy73`, for a test of the screens: clients share a server here, and so start none."""
    with Server(home / "server"):
        yield dy73


@pytest.fixture
def join(dy73):
    """A client that has joined the server, and has gone from the party's room to the lobby."""
    from tests.newcomer import go_to_the_lobby, pass_the_intro

    def arrive(server, name, **more):
        client = dy73("join", getattr(server, "invite", server), "--name", name, **more)
        pass_the_intro(client)
        go_to_the_lobby(client)
        return client

    return arrive

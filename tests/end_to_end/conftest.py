import json

import pytest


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
def join(dy73):
    """A client that has joined the server, and is looking at the lobby."""

    def arrive(server, name, **more):
        client = dy73("join", getattr(server, "invite", server), "--name", name, **more)
        client.see("Press any key")
        client.press(" ", "Lobby")
        return client

    return arrive

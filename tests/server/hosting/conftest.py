import json
import os
import shutil

import pytest

from dy73_server.hosting import child_process
from tests.server.hosting import echo_guest, quick_start
from tests.server.hosting.command import ON_LOOPBACK, Hosted
from tests.server.hosting.door_server import DoorServer, WebServer
from tests.server.hosting.lan import Machine
from tests.server.hosting.openssh import OpenSSH
from tests.server.hosting.web_page import Polling, WebSocket

# A warm client moves itself into a machine's namespace, and fails if it cannot.
ON_A_MACHINE = """
import ctypes, runpy
with open("/run/netns/{name}") as namespace:
    assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
runpy.run_module("dy73_client", run_name="__main__", alter_sys=True)
"""


@pytest.fixture(autouse=True, scope="module")
def quick_children():
    """A server in this process starts its children through quick_start.py."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(child_process, "RUN_MODULE", quick_start.RUN_MODULE)
        yield


@pytest.fixture
def shorten(monkeypatch):
    """Divides timeouts in the child processes that start afterwards: see quick_start.py."""
    return lambda divisors: monkeypatch.setenv("SHORTEN", json.dumps(divisors))


@pytest.fixture
def machine(closing):
    return lambda: closing(Machine())


def skip_without_openssh():
    if os.name != "posix" or not shutil.which("ssh"):
        pytest.skip("needs OpenSSH on Unix")


@pytest.fixture
def ssh(tmp_path):
    skip_without_openssh()
    return OpenSSH(tmp_path)


@pytest.fixture
def door(tmp_path, ssh, closing):
    """A `dy73-server` process on loopback, with its ssh door open."""
    return closing(Hosted(tmp_path / "data", *ON_LOOPBACK, "--ssh", 0))


@pytest.fixture
def own_door(tmp_path, ssh):
    """A server in this process, with its ssh door open."""
    with DoorServer(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="module")
def shared_door(tmp_path_factory, quick_children):
    """The same, for the tests of one file that do not disturb each other."""
    skip_without_openssh()
    with DoorServer(tmp_path_factory.mktemp("door") / "data") as server:
        yield server


@pytest.fixture
def open_web(tmp_path, closing, monkeypatch):
    """Starts a server in this process, whose browser door runs echo_guest.py for its guests."""
    monkeypatch.setenv("GUEST_PROGRAM", echo_guest.__file__)
    return lambda **how: closing(WebServer(tmp_path / "data", **how))


@pytest.fixture(scope="module")
def shared_web(tmp_path_factory, quick_children):
    """The same, for the tests of one file that do not disturb each other."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUEST_PROGRAM", echo_guest.__file__)
        server = WebServer(tmp_path_factory.mktemp("web") / "data")
    with server:
        yield server


@pytest.fixture(params=[WebSocket, Polling])
def attach(request, closing):
    """Connects a page that has entered to its client, in each of the two ways."""
    return lambda page: closing(request.param(page))


@pytest.fixture
def dy73(closing, tmp_path):
    """Starts a real client on a machine, with a home of its own."""
    from tests.terminal import Pty  # importing it skips the test where there is no pty

    def run(machine, *words):
        home = tmp_path / machine.name
        home.mkdir()
        (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))
        return closing(Pty(*words, program=ON_A_MACHINE.format(name=machine.name), DY73_HOME=home))

    return run

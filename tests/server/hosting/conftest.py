import json
import os
import shutil

import pytest

from tests.server.hosting.command import ON_LOOPBACK, Hosted
from tests.server.hosting.lan import Machine
from tests.server.hosting.openssh import OpenSSH


@pytest.fixture
def machine(closing):
    return lambda: closing(Machine())


@pytest.fixture
def ssh(tmp_path):
    if os.name != "posix" or not shutil.which("ssh"):
        pytest.skip("needs OpenSSH on Unix")
    return OpenSSH(tmp_path)


@pytest.fixture
def door(tmp_path, ssh, closing):
    """A server on loopback with its ssh door open."""
    return closing(Hosted(tmp_path / "data", *ON_LOOPBACK, "--ssh", 0))


@pytest.fixture
def dy73(closing, tmp_path):
    """Starts a real client on a machine, with a home of its own."""
    from tests.terminal import CLIENT, Pty

    def run(machine, *words):
        home = tmp_path / machine.name
        home.mkdir()
        (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))
        return closing(Pty(*words, command=(*machine.within, *CLIENT), DY73_HOME=home))

    return run

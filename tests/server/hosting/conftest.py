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

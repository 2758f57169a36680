import contextlib
import os
import shutil

import pytest

from tests.network.command import ON_LOOPBACK, Hosted
from tests.network.lan import Machine
from tests.network.openssh import OpenSSH


@pytest.fixture
def closing():
    """Closes what it is given when the test ends, the latest first."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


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

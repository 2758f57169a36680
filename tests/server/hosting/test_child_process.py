"""A child process loads only what it needs."""

import subprocess
import sys


def test_a_child_does_not_import_the_server():
    program = "import sys, dy73_server.hosting.relay.tunnel; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"dy73_server.server", "dy73.games", "zmq"}.isdisjoint(loaded)

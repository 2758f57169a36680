"""Starts clients quickly, by forking a Python process that has already imported their code.

Each is still its own process, and runs `python -m dy73_client` from start to exit. This file is
also the program that they are forked from.
"""

import atexit
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import time
from functools import cache

MAIN = "import runpy; runpy.run_module('dy73_client', run_name='__main__', alter_sys=True)"


class WarmClient:
    """A forked client, with the parts of `subprocess.Popen` that the tests use."""

    def __init__(self, program, arguments, terminal, cwd, environment):
        self.returncode = None
        words = [os.fspath(word) for word in arguments]
        folder = os.path.abspath(cwd or ".")
        self.pid = _ask("start", terminal, program or MAIN, words, folder, environment)

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def wait(self, timeout=20):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < deadline, "the client never ended"
            time.sleep(0.002)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _parent():
    """Start the parent process. Python fixes its encodings at start-up, so use `Pty`'s locale."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("LC_")}
    parent = subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=environment | {"LANG": "C.UTF-8"},
    )
    atexit.register(parent.communicate)  # it ends with its input
    return parent


def _ask(*request):
    print(json.dumps(request), file=_parent().stdin, flush=True)
    return json.loads(_parent().stdout.readline())


def _serve():
    importlib.import_module("dy73_client.arcade_command")
    importlib.import_module(
        "dy73_client.api.player"
    )  # the client loads this after its first screen
    gc.freeze()  # or each child's collector would copy every page
    for line in sys.stdin:
        match json.loads(line):
            case ["poll", pid]:
                ended, status = os.waitpid(pid, os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if ended else None
            case ["start", terminal, *details]:
                slave = os.open(terminal, os.O_RDWR | os.O_NOCTTY)
                if not (answer := os.fork()):
                    _become_a_client(slave, *details)
                os.close(slave)
        print(json.dumps(answer), flush=True)


def _become_a_client(slave, program, arguments, cwd, environment):
    os.login_tty(slave)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    exec(program, {"__name__": "__main__"})
    sys.exit()


if __name__ == "__main__":
    _serve()

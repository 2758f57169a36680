"""`dy73-server` as its host sees it: flags in, lines and an exit status out."""

import subprocess
import sys

import psutil
import pytest

from tests.server.hosting import quick_start

SERVER = (sys.executable, "-m", "dy73_server")
QUICK_SERVER = (*quick_start.RUN_MODULE, "dy73_server")
ON_LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")
counts_processes = pytest.mark.skipif(sys.platform == "win32", reason="consoles count as children")


class Hosted:
    """A running server. `within` is a command to run it under."""

    def __init__(self, data, *flags, within=(), env=None, program=SERVER):
        self.data = data
        self.log = data.with_suffix(".log")
        self._has_door = "--ssh" in flags
        self._has_web = "--web" in flags or "--web-url" in flags
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*within, *program, "--data", str(data), *map(str, flags)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=env,
            )
        try:
            self.read_announcement()
        except BaseException:
            self.close()
            raise

    def read_announcement(self):
        self.invite = self._line("Invite: ")
        self.code = self.invite.rpartition("/")[2]
        if self._has_web:
            self.link = self._line("Browser: ")
        if self._has_door:
            self.ssh_line = self._line("SSH: ")
            self.ssh_port = int(self.ssh_line.split()[2])
            self.fingerprint = self._line("Fingerprint: ")

    def _line(self, label):
        line = self.process.stdout.readline()
        assert line.startswith(label), line + self.log.read_text()
        return line.removeprefix(label).rstrip("\n")

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def close(self):
        self.process.terminate()
        self.process.wait(30)
        self.process.stdin.close()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def refusal(data, *flags, within=(), program=SERVER, status=1):
    """The one line of a server that cannot start."""
    result = subprocess.run(
        [*within, *program, *ON_LOOPBACK, "--data", str(data), *map(str, flags)],
        input="",
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (result.returncode, result.stdout) == (status, ""), result.stderr
    (line,) = result.stderr.splitlines()
    return line


def is_gone(process):
    """Where nothing reaps orphans, as in a container, a process ends as a zombie."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE or not process.is_running()
    except psutil.NoSuchProcess:
        return True

"""The server behind `dy73 play` and `dy73 host`: a child process that cannot outlive this one."""

import contextlib
import itertools
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable

from filelock import Timeout

from dy73.invite import parse_invite
from dy73.local.lock import file_lock
from dy73.local.running import LOCK_FILE, RunningServer, read_running

_INVITE_PREFIX = b"Invite: "
WAIT_SECONDS = 3.0  # to wait for a server that is just starting or stopping


class CannotStart(Exception):
    """The server did not start. The message is the reason that it gave."""


class LocalServer:
    """Starts a server on a data directory, with `hosting` as its command-line arguments.

    With no `hosting`, it starts a loopback server, or shares the one that has the directory.
    """

    def __init__(self, folder: str, hosting: list[str] | None, via: str | None = None) -> None:
        self.folder = folder
        self.hosting = hosting
        self.invite = ""  # for friends, once the child has printed it
        self.via = via
        self._child: subprocess.Popen[bytes] | None = None
        self._running: RunningServer | None = None
        self._closed = False

    @property
    def owned(self) -> bool:
        """Whether quitting this client stops the server."""
        return self._child is not None and self._child.poll() is None

    def start(self) -> RunningServer:
        deadline = time.perf_counter() + WAIT_SECONDS
        while True:
            try:
                if self.hosting or not self._locked():
                    self._spawn([f"--via={self.via}"] if self.via else [])
                if running := read_running(self.folder):
                    self._running = running
                    return running
            except CannotStart:
                if self.hosting or not self._locked():
                    raise
            if time.perf_counter() > deadline:
                raise CannotStart(
                    f"The data directory {self.folder} is locked or full. Stop the server that is"
                    " using it, or choose another directory with --data."
                )
            time.sleep(0.05)

    def restart_if_stopped(self) -> bool:
        """Start a new server if our child died, or if the shared server's own client has quit.

        Returns whether it did. The new server uses no relay, as the host may have turned that off.
        """
        running = self._running
        if running and running.attached and not self.owned and not self._locked():
            with contextlib.suppress(CannotStart):
                self._spawn(["--port", str(parse_invite(running.invite).port)])
                return True
        return False

    def close(self) -> None:
        self._closed = True
        if (child := self._child) and child.stdin:
            child.stdin.close()
            try:
                child.wait(3)
            except subprocess.TimeoutExpired:
                child.kill()

    def _locked(self) -> bool:
        """Whether a server holds the data directory's lock."""
        path = os.path.join(self.folder, LOCK_FILE)
        if not os.path.exists(path):  # locking would create the directory, open to other accounts
            return False
        try:
            with file_lock(path):
                return False
        except OSError as error:  # our own server will report any other problem when it starts
            return isinstance(error, Timeout)

    def _spawn(self, extra_arguments: list[str]) -> None:
        if self._closed:
            raise CannotStart("The client is closing.")
        arguments = self.hosting or ["--bind", "127.0.0.1", "--port", "0"]
        command = [sys.executable, "-P", "-m", "dy73_server", "--attached", "--data", self.folder]
        # In its own session, so that Ctrl-C and Ctrl-Z here do not stop friends' games.
        child = self._child = subprocess.Popen(
            [*command, *arguments, *extra_arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert child.stdout is not None
        first = child.stdout.readline()
        if not first.startswith(_INVITE_PREFIX):
            errors = child.communicate()[1].decode(errors="replace").strip().splitlines()
            raise CannotStart(errors[-1] if errors else "The server did not start.")
        lines = itertools.chain([first], child.stdout)
        threading.Thread(target=self._track_invite, args=(lines,), daemon=True).start()

    def _track_invite(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            if line.startswith(_INVITE_PREFIX):
                self.invite = line.removeprefix(_INVITE_PREFIX).decode(errors="replace").strip()

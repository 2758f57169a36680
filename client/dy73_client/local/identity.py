"""The token that lets a server recognise this client as the same player as last time.

Each name has its own token file, which is locked while in use. A second client under the same
account and name takes the next file, and so is a different player.
"""

import contextlib
import hashlib
import itertools
import os
import secrets
import weakref

from filelock import Timeout

from dy73.local.files import UnreadableFile, make_private_folder, read_document, write_document
from dy73.local.home import data_home
from dy73.local.lock import lock_beside
from dy73.text import name_key

VERSION = 1


class Identity:
    def __init__(self, name: str) -> None:
        self.token = _new_token()
        self.first = True  # no other running client has this name
        self._lock = contextlib.ExitStack()
        weakref.finalize(self, self._lock.close)  # also at exit, as a soft lock would stay behind
        with contextlib.suppress(OSError):  # on a read-only disk, a new token lasts for this run
            self._claim(name)

    def _claim(self, name: str) -> None:
        folder = os.path.join(data_home(), "players")
        make_private_folder(folder)
        stem = hashlib.sha256(name_key(name).encode()).hexdigest()[:16]
        for number in itertools.count(1):
            path = os.path.join(folder, f"{stem}-{number}")
            try:
                # Read first, so that a stored token is used even on a read-only disk.
                if stored := os.path.exists(path + ".json"):
                    self.token = str(read_document(path + ".json", VERSION)["token"])
                self._lock.enter_context(lock_beside(path, wait_seconds=0))
            except (UnreadableFile, KeyError):  # a newer version may have written it, so keep it
                continue
            except Timeout:
                self.token, self.first = _new_token(), False
                continue
            if not stored:
                write_document(path + ".json", VERSION, {"token": self.token})
            return

    def release(self) -> None:
        self._lock.close()


def _new_token() -> str:
    return secrets.token_urlsafe(24)

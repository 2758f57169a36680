"""The token that makes this client the same player as last time.

There is one for each name. It is locked while in use, so a second client under the same account
is a different player, even with the same name.
"""

import contextlib
import hashlib
import itertools
import os
import secrets

from dy73.local.files import (
    UnreadableFile,
    make_private_folder,
    read_document,
    try_lock,
    write_document,
)
from dy73.local.home import data_home
from dy73.text import likeness

VERSION = 1


class Identity:
    def __init__(self, name: str) -> None:
        self.token = secrets.token_urlsafe(24)
        self.first = True  # no other running client has this name
        self._lock: int | None = None
        with contextlib.suppress(OSError):  # with nowhere to keep it, it lasts for this run
            self._claim(name)

    def _claim(self, name: str) -> None:
        folder = os.path.join(data_home(), "players")
        make_private_folder(folder)
        stem = hashlib.sha256(likeness(name).encode()).hexdigest()[:16]
        for number in itertools.count(1):
            path = os.path.join(folder, f"{stem}-{number}")
            # Where nothing can be locked, keeping the seat matters more than a second client.
            with contextlib.suppress(OSError):
                self._lock = try_lock(path + ".lock")
                if self._lock is None:
                    self.first = False
                    continue
            try:
                self.token = str(read_document(path + ".json", VERSION)["token"])
            except FileNotFoundError:
                write_document(path + ".json", VERSION, {"token": self.token})
            except (UnreadableFile, KeyError):  # not ours to overwrite
                self.release()
                continue
            return

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

"""Each ssh user's own folder, where their client keeps its name, token and settings."""

import contextlib
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator

from dy73.local.files import make_private_folder

LASTING_HOMES = 1000  # keys are free to make, so the longest unused are forgotten


class Homes:
    def __init__(self, folder: str) -> None:
        self._lasting = os.path.join(folder, "guests")  # the name that data directories hold
        self._passing = os.path.join(folder, "passing")
        shutil.rmtree(self._passing, ignore_errors=True)  # what a killed door left
        make_private_folder(self._lasting)
        make_private_folder(self._passing)

    @contextlib.contextmanager
    def lend(self, public_key: bytes | None) -> Iterator[str]:
        """The same folder for the same key. Without a key, one that is removed afterwards."""
        if public_key is None:
            with tempfile.TemporaryDirectory(dir=self._passing, ignore_cleanup_errors=True) as home:
                yield home
        else:
            home = os.path.join(self._lasting, hashlib.sha256(public_key).hexdigest())
            make_private_folder(home)
            os.utime(home)
            self._forget_oldest()
            yield home

    def _forget_oldest(self) -> None:
        with os.scandir(self._lasting) as listing:
            homes = sorted(listing, key=lambda entry: entry.stat().st_mtime)
        for home in homes[:-LASTING_HOMES]:
            shutil.rmtree(home.path, ignore_errors=True)

"""A server's data directory: its lock, its invite code and the host's key."""

import contextlib
import os
import secrets

from dy73.invite import InviteError, new_code, parse_code
from dy73.local import running
from dy73.local.files import (
    Unreadable,
    make_private_folder,
    read_document,
    try_lock,
    write_document,
)
from dy73.local.privacy import SERVER_CONTENTS, keep_private
from dy73_server.errors import ServerError, cause

KEYS_VERSION = 1


class DataDir:
    def __init__(self, path: str) -> None:
        self.path = os.path.abspath(path)
        self.journal = os.path.join(self.path, "journal.sqlite3")
        self._keys = os.path.join(self.path, "keys.json")
        self._lock_path = os.path.join(self.path, running.LOCK)
        try:
            make_private_folder(self.path)
        except OSError as error:
            raise self._unwritable(error) from None
        keep_private(self.path, SERVER_CONTENTS, chosen=True)
        try:
            lock = try_lock(self._lock_path)
        except OSError as error:
            if not os.path.exists(self._lock_path):
                raise self._unwritable(error) from None
            raise ServerError(
                f"Cannot lock the data directory {self.path}: {cause(error)}."
                " Choose one on a local disk, that you can write to, with --data."
            ) from None
        if lock is None:
            raise ServerError(
                f"The data directory {self.path} is locked: another DY-73 server is using it."
                " Stop that one, or choose another directory with --data."
            )
        self._lock = lock
        try:
            self._read_keys()
        except OSError as error:
            self.close()
            raise error if isinstance(error, ServerError) else self._unwritable(error) from None

    def _unwritable(self, error: OSError) -> ServerError:
        return ServerError(
            f"Cannot write to the data directory {self.path}: {cause(error)}."
            " Choose a writable one with --data."
        )

    def _read_keys(self) -> None:
        try:
            keys = read_document(self._keys, KEYS_VERSION)
            self.code = parse_code(str(keys["code"]))
            self.host_key = str(keys["host_key"])
        except FileNotFoundError:
            self.host_key = secrets.token_urlsafe(24)
            self.set_code(new_code())
        except (Unreadable, InviteError, KeyError) as error:
            problem = error if isinstance(error, Unreadable) else "is damaged"
            raise ServerError(
                f"{self._keys} {problem}. Restore it, or move it away to get a new invite."
            ) from None

    def set_code(self, code: str) -> None:
        self._check_in_place()
        write_document(self._keys, KEYS_VERSION, {"code": code, "host_key": self.host_key})
        self.code = code

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._check_in_place()
            os.unlink(os.path.join(self.path, running.NOTE))
        os.close(self._lock)

    def _check_in_place(self) -> None:
        """Once it has been deleted, another server may own what is at its path."""
        if not os.path.samestat(os.fstat(self._lock), os.stat(self._lock_path)):
            raise FileNotFoundError("the data directory has been replaced")

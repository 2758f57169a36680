"""A server's data directory: its lock, and the file of keys that its invite is made from."""

import contextlib
import os
import secrets

from filelock import Timeout

from dy73.local.files import UnreadableFile, make_private_folder, read_document, write_document
from dy73.local.home import SERVER_CONTENTS, keep_private
from dy73.local.lock import file_lock
from dy73.local.running import LOCK_FILE, RUNNING_FILE
from dy73.proof import NONCE_BYTES, ServerKey
from dy73_server.errors import ServerError, cause

KEYS_VERSION = 2


class DataDir:
    def __init__(self, path: str) -> None:
        self.path = os.path.abspath(path)
        self.journal = os.path.join(self.path, "journal.sqlite3")
        self._keys_path = os.path.join(self.path, "keys.json")
        self._lock_path = os.path.join(self.path, LOCK_FILE)
        try:
            make_private_folder(self.path)
        except OSError as error:
            raise self._unwritable(error) from None
        keep_private(self.path, SERVER_CONTENTS, chosen=True)
        self._lock = file_lock(self._lock_path)
        try:
            self._lock.acquire()
            self._lock_status = os.stat(self._lock_path)
        except Timeout:
            raise ServerError(
                f"The data directory {self.path} is locked: another DY-73 server is using it."
                " Stop that one, or choose another directory with --data."
            ) from None
        except OSError as error:
            if not os.path.exists(self._lock_path):
                raise self._unwritable(error) from None
            raise ServerError(
                f"Cannot lock the data directory {self.path}: {cause(error)}."
                " Choose one on a local disk, that you can write to, with --data."
            ) from None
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
            keys = read_document(self._keys_path, KEYS_VERSION)
            self.host_key, self._stored_code = str(keys["host_key"]), keys["code"]
            # Version 1's code was not derived from the server's key, so a new one replaces it.
            self._nonce = None if keys["version"] == 1 else bytes.fromhex(keys["nonce"])
            if self._nonce is not None and len(self._nonce) != NONCE_BYTES:
                raise ValueError
        except FileNotFoundError:
            self.host_key, self._stored_code, self._nonce = secrets.token_urlsafe(24), None, None
        except (UnreadableFile, KeyError, TypeError, ValueError) as error:
            problem = error if isinstance(error, UnreadableFile) else "is damaged"
            raise ServerError(
                f"{self._keys_path} {problem}. Restore it, or move it away to get a new invite."
            ) from None

    def make_invite(self, secret: bytes) -> None:
        """Derive `key` and the invite's code from the server's secret, and store a new code."""
        self.key = ServerKey(secret, self._nonce or new_nonce())
        if self.code != self._stored_code:
            try:
                self.store_key(self.key)
            except OSError as error:
                raise self._unwritable(error) from None

    @property
    def code(self) -> str:
        return self.key.code

    def store_key(self, key: ServerKey) -> None:
        """Save the key for the next start. This does not change `self.key`."""
        self._check_not_replaced()
        keys = {"code": key.code, "nonce": key.nonce.hex(), "host_key": self.host_key}
        write_document(self._keys_path, KEYS_VERSION, keys)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._check_not_replaced()
            os.unlink(os.path.join(self.path, RUNNING_FILE))
        self._lock.release()

    def _check_not_replaced(self) -> None:
        """Raise `OSError` if the directory was deleted, as another server may own its path."""
        if not os.path.samestat(self._lock_status, os.stat(self._lock_path)):
            raise FileNotFoundError("the data directory has been replaced")


def new_nonce() -> bytes:
    return secrets.token_bytes(NONCE_BYTES)

"""A server's data directory: its lock, the nonce of its invite and the host's key."""

import contextlib
import os
import secrets

from dy73.local import running
from dy73.local.files import (
    UnreadableFile,
    make_private_folder,
    read_document,
    try_lock,
    write_document,
)
from dy73.local.privacy import SERVER_CONTENTS, keep_private
from dy73.proof import NONCE_BYTES, ServerKey
from dy73_server.errors import ServerError, cause

KEYS_VERSION = 2


class DataDir:
    def __init__(self, path: str) -> None:
        self.path = os.path.abspath(path)
        self.journal = os.path.join(self.path, "journal.sqlite3")
        self._keys_path = os.path.join(self.path, "keys.json")
        self._lock_path = os.path.join(self.path, running.LOCK_FILE)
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
            keys = read_document(self._keys_path, KEYS_VERSION)
            self.host_key, self._stored_code = str(keys["host_key"]), keys["code"]
            # A code of version 1 is no key's fingerprint, so a new one takes its place.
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
        """Set `key`, from the server's secret key, which the journal holds."""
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
        """For the next start. This run goes on using `key` until that is set."""
        self._check_not_replaced()
        keys = {"code": key.code, "nonce": key.nonce.hex(), "host_key": self.host_key}
        write_document(self._keys_path, KEYS_VERSION, keys)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._check_not_replaced()
            os.unlink(os.path.join(self.path, running.RUNNING_FILE))
        os.close(self._lock)

    def _check_not_replaced(self) -> None:
        """Once it has been deleted, another server may own what is at its path."""
        if not os.path.samestat(os.fstat(self._lock), os.stat(self._lock_path)):
            raise FileNotFoundError("the data directory has been replaced")


def new_nonce() -> bytes:
    return secrets.token_bytes(NONCE_BYTES)

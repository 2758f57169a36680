"""Opens the journal's SQLite file. It is checked before any write, and then migrated."""

import contextlib
import os
import sqlite3
import tempfile
from urllib.parse import quote

from dy73_server.errors import ServerError, cause
from dy73_server.store.migrations import APPLICATION_ID, VERSION, migrate

# Start-up must not slow down as games pile up, so past this size only running games are checked.
FULL_CHECK_BYTES = 16 * 1024 * 1024
SMALLEST_BYTES = 512  # one page
PROBE_BYTES = 256 * 1024


def open_database(path: str) -> sqlite3.Connection:
    try:
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))  # it holds the seeds
        version = _check_file(path)
        with contextlib.ExitStack() as on_failure:
            # The data directory's lock keeps other servers out, and one thread at a time uses this.
            db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=0.2)
            on_failure.callback(db.close)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
            if version < VERSION:
                migrate(db, version, VERSION)
            on_failure.pop_all()
    except ServerError:  # it is an `OSError` too
        raise
    except OSError as error:
        raise ServerError(f"Cannot write to the journal {path}: {cause(error)}.") from None
    except sqlite3.Error as error:
        raise startup_error(path, error) from None
    except UnicodeDecodeError:
        raise _damaged(path, "its schema is garbled") from None
    return db


def startup_error(path: str, error: BaseException) -> ServerError:
    """Turn an error from SQLite into the reason why the server cannot start."""
    # An error with no SQLite name comes from Python, and is about the file's contents.
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return _damaged(path, str(error))
    return ServerError(f"Cannot open the journal {path}: {describe_error(path, error)}.")


def describe_error(path: str, error: BaseException) -> str:
    """Describe an error from SQLite."""
    # It says only "disk I/O error" for a full disk, a quota and more. A trial write tells which.
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        try:
            with tempfile.TemporaryFile(dir=os.path.dirname(path)) as probe:
                probe.seek(max(_size(path), _size(f"{path}-wal")))
                probe.write(bytes(PROBE_BYTES))
        except OSError as refusal:
            return cause(refusal)
    return str(error)


def _damaged(path: str, how: str) -> ServerError:
    return ServerError(
        f"The journal {path} is damaged ({how}), and has been left untouched."
        " Restore a backup, or move it away to start afresh."
    )


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.exists(path) else 0


def _check_file(path: str) -> int:
    """Check the file, and return its version, or 0 if it is empty.

    It is opened read-only, so that a damaged file is left untouched.
    """
    size = _size(path)
    # SQLite would take these for a new file, and delete the log that holds the latest moves.
    if size < SMALLEST_BYTES and (size or _size(f"{path}-wal")):
        raise _damaged(path, "it has been cut short")
    # The URI has an empty authority, or a path that starts with // would be read as a host name.
    absolute = "/" + path.replace(os.sep, "/").removeprefix("/")  # even before a drive letter
    uri = f"file://{quote(os.fsencode(absolute), safe='/:')}?mode=ro"
    with contextlib.closing(sqlite3.connect(uri, uri=True)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise _damaged(path, "it is some other program's database")
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise ServerError(
                f"The journal {path} was written by a newer version of DY-73, and has been left"
                " untouched. Upgrade DY-73 to use it."
            )
        if version < 1 or not _columns_of_version(version) <= _columns(db):
            raise _damaged(path, "part of its schema is missing")
        for scope in ["1"] if size <= FULL_CHECK_BYTES else ["tables", "moves"]:
            (verdict,) = db.execute(f"PRAGMA quick_check({scope})").fetchone()
            if verdict != "ok":
                raise _damaged(path, verdict.splitlines()[-1])
        return version


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(db.execute(query))


def _columns_of_version(version: int) -> set[tuple[str, str]]:
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as blank:
        migrate(blank, 0, version)
        return _columns(blank)

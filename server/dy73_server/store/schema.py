"""Opening the journal's SQLite file: its schema, and the checks that come before any write."""

import contextlib
import os
import sqlite3

from dy73_server.errors import ServerError, cause

VERSION = 1
APPLICATION_ID = 0x44593733  # "DY73"
# Start-up must not grow with the archive, so past this size only the running games are checked.
FULL_CHECK_BYTES = 16 * 1024 * 1024
SMALLEST_BYTES = 512  # one page

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (id INTEGER PRIMARY KEY AUTOINCREMENT, record BLOB NOT NULL);
CREATE TABLE moves (
    table_id INTEGER, step INTEGER, seat INTEGER NOT NULL, action TEXT NOT NULL,
    seq INTEGER NOT NULL, player INTEGER NOT NULL, request INTEGER NOT NULL,
    PRIMARY KEY (table_id, step)
) WITHOUT ROWID;
CREATE TABLE finished (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, record BLOB NOT NULL, moves BLOB NOT NULL
);
CREATE TABLE players (id INTEGER PRIMARY KEY, table_id INTEGER, request INTEGER NOT NULL);
CREATE TABLE namesakes (player INTEGER PRIMARY KEY, asked TEXT NOT NULL, given TEXT NOT NULL);
CREATE TABLE removed (player INTEGER PRIMARY KEY);
CREATE TABLE standings (
    game TEXT, who TEXT, name TEXT NOT NULL,
    played INTEGER NOT NULL, wins INTEGER NOT NULL, draws INTEGER NOT NULL, best INTEGER,
    PRIMARY KEY (game, who)
) WITHOUT ROWID;
CREATE INDEX by_wins ON standings (game, wins DESC, played);
CREATE INDEX by_best ON standings (game, best DESC) WHERE best IS NOT NULL;
CREATE TABLE rivalries (
    who TEXT, against TEXT, game TEXT, rival TEXT NOT NULL,
    wins INTEGER NOT NULL, losses INTEGER NOT NULL, draws INTEGER NOT NULL,
    PRIMARY KEY (who, against, game)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


def open_database(path: str) -> sqlite3.Connection:
    try:
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))  # it holds the seeds
        empty = _inspect(path)
        # The data directory's lock keeps other servers out, and one thread at a time uses this.
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=0.2)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        if empty:
            db.executescript(_SCHEMA)
    except ServerError:
        raise
    except OSError as error:
        raise ServerError(f"Cannot write to the journal {path}: {cause(error)}.") from None
    except sqlite3.Error as error:
        # An error with no name is Python's own, about what it found in the file.
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise damaged(path, str(error)) from None
        raise ServerError(f"Cannot open the journal {path}: {error}.") from None
    except UnicodeDecodeError:
        raise damaged(path, "its schema is garbled") from None
    return db


def damaged(path: str, how: str) -> ServerError:
    return ServerError(
        f"The journal {path} is damaged ({how}), and has been left untouched."
        " Restore a backup, or move it away to start afresh."
    )


def _inspect(path: str) -> bool:
    """Whether the file is still empty. It is opened read-only, so a bad one stays as it was."""
    size, log = os.path.getsize(path), f"{path}-wal"
    # SQLite would take these for a new file, and delete the log that holds the latest moves.
    if size < SMALLEST_BYTES and (size or (os.path.exists(log) and os.path.getsize(log))):
        raise damaged(path, "it has been cut short")
    escaped = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    with contextlib.closing(sqlite3.connect(f"file:{escaped}?mode=ro", uri=True)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return True
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise damaged(path, "it is some other program's database")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise ServerError(
                f"The journal {path} was written by a newer version of DY-73, and has been left"
                " untouched. Upgrade DY-73 to use it."
            )
        if not _columns_wanted() <= _columns(db):
            raise damaged(path, "part of its schema is missing")
        small = size <= FULL_CHECK_BYTES
        for scope in ["1"] if small else ["tables", "moves"]:
            (verdict,) = db.execute(f"PRAGMA quick_check({scope})").fetchone()
            if verdict != "ok":
                raise damaged(path, verdict.splitlines()[-1])
        return False


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(db.execute(query))


def _columns_wanted() -> set[tuple[str, str]]:
    with contextlib.closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(_SCHEMA)
        return _columns(blank)

"""The journal's schema, as a list of migration steps. A new file runs them all.

A released step must never change, so it must not call code that might.
"""

import contextlib
import sqlite3
from collections.abc import Callable
from typing import Any

import msgpack

from dy73_server.store import migration_4

APPLICATION_ID = 0x44593733  # "DY73"

_SCHEMA_1 = f"""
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
PRAGMA application_id = {APPLICATION_ID}"""
_SCHEMA_2 = """
CREATE TABLE pages (
    table_id INTEGER, last_step INTEGER, moves BLOB NOT NULL, PRIMARY KEY (table_id, last_step)
);
CREATE TABLE new_saves (
    table_id INTEGER, player INTEGER, file TEXT NOT NULL, PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
ALTER TABLE players ADD COLUMN rematch INTEGER NOT NULL DEFAULT 0"""
_SCHEMA_3 = "CREATE TABLE party (id INTEGER PRIMARY KEY, record BLOB NOT NULL)"
_SCHEMA_5 = """
CREATE TABLE guide (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    question TEXT NOT NULL, answer TEXT NOT NULL, name TEXT NOT NULL, time REAL NOT NULL
);
CREATE INDEX by_time ON guide (time);
CREATE TABLE questions_asked (id INTEGER PRIMARY KEY, question TEXT NOT NULL UNIQUE)"""
_SCHEMA_6 = """
CREATE TABLE crowns (
    who TEXT PRIMARY KEY, name TEXT NOT NULL, crowns INTEGER NOT NULL
) WITHOUT ROWID;
ALTER TABLE guide ADD COLUMN votes INTEGER NOT NULL DEFAULT 0"""

# A damaged row stays as it is, and is reported when it is wanted.
_IGNORING_DAMAGE = contextlib.suppress(ValueError, LookupError, TypeError, AttributeError)


def migrate(db: sqlite3.Connection, since: int, until: int) -> None:
    """Run the steps in one transaction, so that a kill or a full disk leaves the old version."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for schema, convert in STEPS[since:until]:
            for statement in schema.split(";"):  # `executescript` would commit
                db.execute(statement)
            if convert:
                convert(db)
        db.execute(f"PRAGMA user_version = {until}")


def _convert_to_2(db: sqlite3.Connection) -> None:
    """Put long tables' moves into pages, and add the stage to each running table's record."""
    size = 500

    def page(table: int, moves: list[Any]) -> list[Any]:
        """Store full pages of the moves, and return the moves that are left over."""
        starts = range(0, len(moves) - size, size)
        pages = [moves[start : start + size] for start in starts]
        rows = [(table, each[-1][0], msgpack.packb(each)) for each in pages]
        db.executemany("INSERT INTO pages VALUES (?, ?, ?)", rows)
        return moves[len(pages) * size :]

    latest = db.execute("SELECT max(request), player FROM moves GROUP BY player").fetchall()
    db.executemany("UPDATE players SET request = max(request, ?) WHERE id = ?", latest)
    for table, packed in db.execute("SELECT id, record FROM tables").fetchall():
        query = "SELECT step, seat, action FROM moves WHERE table_id = ? ORDER BY step"
        if rest := page(table, db.execute(query, (table,)).fetchall()):
            db.execute("DELETE FROM moves WHERE table_id = ? AND step < ?", (table, rest[0][0]))
        with _IGNORING_DAMAGE:
            record = msgpack.unpackb(packed)
            unstarted = "starting" if record["sealing"] else "waiting"
            record["stage"] = "playing" if record["pledges"] else unstarted
            record["reserved"] = record["options"].get("saved", {}).get("names", [])
            db.execute("UPDATE tables SET record = ? WHERE id = ?", (msgpack.packb(record), table))
    long = "SELECT id FROM finished WHERE length(moves) > ?"
    for (table,) in db.execute(long, (4 * size,)).fetchall():
        (packed,) = db.execute("SELECT moves FROM finished WHERE id = ?", (table,)).fetchone()
        with _IGNORING_DAMAGE:
            packed = msgpack.packb(page(table, msgpack.unpackb(packed)))
            db.execute("UPDATE finished SET moves = ? WHERE id = ?", (packed, table))


def _convert_to_6(db: sqlite3.Connection) -> None:
    """Give the party a stop for each leg that it has finished, and places on its podium.

    A leg that has begun gets no twist, which could change or hide the points that it has.
    """
    stops = 12
    for row, packed in db.execute("SELECT id, record FROM party").fetchall():
        with _IGNORING_DAMAGE:
            party = msgpack.unpackb(packed)
            legs, podium = party["legs"], party["podium"] or []
            begun = bool(party["played"] or party["under_way"])
            party["steps"], party["moved_on"] = min(legs, stops), 0 < legs <= stops
            party["twist"] = 0 if begun else legs if legs < stops else 1 + legs % (stops - 1)
            party["chance_proposed"] = True
            for step in podium:
                step["place"] = 1 + sum(other["points"] > step["points"] for other in podium)
            db.execute("UPDATE party SET record = ? WHERE id = ?", (msgpack.packb(party), row))


# For each version: the SQL that changes the schema, and then any function that converts the rows.
STEPS: list[tuple[str, Callable[[sqlite3.Connection], None] | None]] = [
    (_SCHEMA_1, None),
    (_SCHEMA_2, _convert_to_2),
    (_SCHEMA_3, None),
    (migration_4.SCHEMA, migration_4.convert),
    (_SCHEMA_5, None),
    (_SCHEMA_6, _convert_to_6),
]
VERSION = len(STEPS)

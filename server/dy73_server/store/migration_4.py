"""Journal version 4: the server has a key, logins depend on it, and each name has one owner.

This step is released, so what it does must not change.
"""

import contextlib
import hashlib
import hmac
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

import msgpack
from nacl.bindings import crypto_scalarmult_base

from dy73.text import lookalike_key, name_key

NewId = Callable[[Any], Any]
Stored = dict[str, Any]

SCHEMA = """
CREATE TABLE server_key (secret BLOB NOT NULL);
CREATE TABLE names (
    who TEXT PRIMARY KEY, looks TEXT NOT NULL, name TEXT NOT NULL, player INTEGER
) WITHOUT ROWID;
CREATE INDEX by_looks ON names (looks);
CREATE TABLE name_devices (
    id INTEGER PRIMARY KEY, who TEXT NOT NULL, player INTEGER NOT NULL, UNIQUE (who, player)
);
ALTER TABLE namesakes RENAME TO devices"""
ID_COLUMNS = {
    "players": "id", "moves": "player", "devices": "player", "removed": "player",
    "new_saves": "player",
}  # fmt: skip

# A damaged row stays as it is, and is reported when it is wanted.
_damage = contextlib.suppress(ValueError, LookupError, TypeError, AttributeError, OverflowError)


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def convert(db: sqlite3.Connection) -> None:
    secret = new_secret()
    db.execute("INSERT INTO server_key VALUES (?)", (secret,))
    public = crypto_scalarmult_base(secret)

    def new_id(old: int | None) -> int | None:
        """The id that the same token now logs in as. None and 0 stand for nobody."""
        if not old:
            return old
        login = hmac.new(old.to_bytes(8), public, "sha256").hexdigest()
        return int.from_bytes(hashlib.sha256(login.encode()).digest()[:8]) >> 1

    db.create_function("new_id", 1, new_id)
    for table, column in ID_COLUMNS.items():
        db.execute(f"UPDATE {table} SET {column} = new_id({column})")
    _convert_records(db, new_id)
    for player, given in db.execute("SELECT player, given FROM devices").fetchall():
        _register(db, given, player, own=True, current=False)
    for (name,) in db.execute("SELECT name FROM standings WHERE who != 'dy-73'").fetchall():
        _register(db, name, None, own=False, current=False)


def _convert_records(db: sqlite3.Connection, new_id: NewId) -> None:
    """Convert the ids in every record, and register the names in them.

    A name goes to the first device found with it: in the party, or else at the latest table.
    """
    for table in ("party", "tables", "finished"):
        for (row,) in db.execute(f"SELECT id FROM {table} ORDER BY id DESC").fetchall():
            (packed,) = db.execute(f"SELECT record FROM {table} WHERE id = ?", (row,)).fetchone()
            with _damage:
                record = msgpack.unpackb(packed)
                if table == "party":
                    _convert_party(db, record, new_id)
                else:
                    _convert_table(db, row, record, new_id, running=table == "tables")
                change = f"UPDATE {table} SET record = ? WHERE id = ?"
                db.execute(change, (msgpack.packb(record), row))


def _convert_party(db: sqlite3.Connection, party: Stored, new_id: NewId) -> None:
    party["votes"] = [(new_id(player), ballot) for player, ballot in party["votes"]]
    for member in party["members"]:
        if player := new_id(member["player"]):
            member["player"], own = player, not member["guest"]
            _register(db, member["name"], player, own, current=own and member["aboard"])


def _convert_table(
    db: sqlite3.Connection, number: int, table: Stored, new_id: NewId, running: bool
) -> None:
    seats = table["seats"] = [(name, new_id(old), *rest) for name, old, *rest in table["seats"]]
    table["opener"] = new_id(table["opener"])
    if sealing := table.get("sealing"):
        sealing["pledges"] = [(new_id(player), pledge) for player, pledge in sealing["pledges"]]

    players = [seat[1] for seat in seats]
    left = table["leavers"] = [n for n, seat in enumerate(seats) if seat[3]]
    stayed = [n for n in range(len(seats)) if n not in left]
    table["credited"] = [n for n in table["winners"] if n in stayed]
    if left and len(stayed) == 1 and not running and not table["closed"]:
        table["credited"] = stayed
    if running:
        # Assume that a device's first seat is its own. A later seat with a name from the saved
        # game is a card that it plays for an absent owner.
        saved = table["reserved"] if table["stage"] != "waiting" else []
        table["borrowed"] = [
            n
            for n, name in enumerate(saved)
            if name == seats[n][0] and players[n] and players[n] in players[:n]
        ]
        moves = _moves(db, number) if table["game"] == "dice" else ()
        table["hiders"] = sorted({seat for _, seat, action in moves if action.startswith("gm")})

    for n, (name, player, _, has_left) in enumerate(seats):
        if player and n not in table.get("borrowed", ()):
            own = player not in players[:n]
            _register(db, name, player, own, current=own and running and not has_left)


def _moves(db: sqlite3.Connection, table: int) -> Iterator[Any]:
    for (page,) in db.execute("SELECT moves FROM pages WHERE table_id = ?", (table,)):
        yield from msgpack.unpackb(page)
    yield from db.execute("SELECT step, seat, action FROM moves WHERE table_id = ?", (table,))


def _register(
    db: sqlite3.Connection, name: str, player: int | None, own: bool, current: bool
) -> None:
    """Record a device's use of a name: its `own` or a guest's, and `current` or in the past."""
    who = name_key(name)
    row = who, lookalike_key(name), name, player
    db.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", row)
    query = "SELECT 1 FROM name_devices WHERE player = ?"
    if current and not db.execute(query, (player,)).fetchone():
        asked = re.sub(r"(?<=.) \(\d+\)$", "", name)
        db.execute("REPLACE INTO devices VALUES (?, ?, ?)", (player, asked, name))
    if own:
        db.execute("INSERT OR IGNORE INTO name_devices (who, player) VALUES (?, ?)", (who, player))

"""The journal: every table as a record and a list of moves, and where each player is.

Writes gather in one transaction until the loop commits. Any method may raise `sqlite3.Error`.
"""

import sqlite3
import time
from typing import Any, NamedTuple

import msgpack

from dy73_server.store.schema import open_database

Record = dict[str, Any]
Move = tuple[int, int, str]  # step, seat, action. Steps that are missing were uneventful ticks.


class Stored(NamedTuple):
    record: Record
    moves: list[Move]
    seq: int  # of the latest move


class Journal:
    def __init__(self, path: str) -> None:
        self._db = open_database(path)
        self._moves: list[tuple[int, int, int, str, int, int, int]] = []
        # The tables and players whose memory is wrong if the open transaction fails.
        self.touched: set[int] = set()
        self.touched_players: set[int] = set()

    def read(self, sql: str, *values: object) -> list[Any]:
        self._write_moves()
        return self._db.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object) -> sqlite3.Cursor:
        self._begin()
        return self._db.execute(sql, values)

    def commit(self) -> None:
        self._write_moves()
        if self._db.in_transaction:
            self._db.commit()
        self.touched.clear()
        self.touched_players.clear()

    def rollback(self) -> tuple[set[int], set[int]]:
        """Undo the open transaction. Returns the tables and players that it touched."""
        touched = self.touched, self.touched_players
        self.touched, self.touched_players = set(), set()
        self._moves.clear()
        self._db.rollback()
        return touched

    def close(self) -> None:
        self._db.close()

    def _begin(self) -> None:
        if not self._db.in_transaction:
            self._db.execute("BEGIN")

    def _write_moves(self) -> None:
        if self._moves:
            self._begin()
            self._db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", self._moves)
            self._moves.clear()

    # Tables

    def new_table(self) -> int:
        table = self.write("INSERT INTO tables (record) VALUES (x'')").lastrowid
        assert table is not None
        self.touched.add(table)
        return table

    def save_table(self, table: int, record: Record) -> None:
        self.touched.add(table)
        self.write("UPDATE tables SET record = ? WHERE id = ?", msgpack.packb(record), table)

    def add_move(
        self, table: int, step: int, seat: int, action: str, seq: int, player: int, request: int
    ) -> None:
        """The request's id is stored with its move, so a resend after a crash applies once."""
        self.touched.add(table)
        self._moves.append((table, step, seat, action, seq, player, request))

    def discard_table(self, table: int) -> None:
        self.touched.add(table)
        self.write("DELETE FROM tables WHERE id = ?", table)

    def archive_table(self, table: int, record: Record) -> None:
        """Fold a finished table into one row, so that start-up never reads it."""
        self.touched.add(table)
        rows = self.read(
            "SELECT step, seat, action, player, request FROM moves WHERE table_id = ?"
            " ORDER BY step",
            table,
        )
        self.discard_table(table)
        self.write("DELETE FROM moves WHERE table_id = ?", table)
        packed = msgpack.packb(record), msgpack.packb([row[:3] for row in rows])
        self.write("INSERT INTO finished VALUES (?, ?, ?, ?)", table, time.time(), *packed)
        for player, request in {row[3]: row[4] for row in rows if row[4]}.items():
            self.note_request(player, request)

    def running_tables(self) -> list[int]:
        return [table for (table,) in self.read("SELECT id FROM tables ORDER BY id")]

    def running_table(self, table: int) -> Stored | None:
        for (record,) in self.read("SELECT record FROM tables WHERE id = ?", table):
            rows = self.read(
                "SELECT step, seat, action, seq FROM moves WHERE table_id = ? ORDER BY step", table
            )
            moves = [row[:3] for row in rows]
            return Stored(msgpack.unpackb(record), moves, rows[-1][3] if rows else 0)
        return None

    def finished_table(self, table: int) -> Stored | None:
        for record, moves in self.read("SELECT record, moves FROM finished WHERE id = ?", table):
            return Stored(msgpack.unpackb(record), msgpack.unpackb(moves), 0)
        return None

    def finished_before(self, table: int, count: int) -> list[tuple[int, float, bytes]]:
        """Each one's id, when it ended, and its record, still packed."""
        query = "SELECT id, time, record FROM finished WHERE id < ? ORDER BY id DESC LIMIT ?"
        return self.read(query, table, count)

    # Players

    def whereabouts(self, player: int) -> tuple[int | None, int]:
        """The player's table, and the id of their last request that changed anything."""
        for table, request in self.read(
            "SELECT table_id, max(request, (SELECT ifnull(max(request), 0) FROM moves"
            " WHERE moves.table_id = players.table_id AND player = id)) FROM players WHERE id = ?",
            player,
        ):
            return table, request
        return None, 0

    def players_at(self, table: int) -> set[int]:
        rows = self.read("SELECT id FROM players WHERE table_id = ?", table)
        return {player for (player,) in rows}

    def note_request(self, player: int, request: int) -> None:
        self.write("UPDATE players SET request = max(request, ?) WHERE id = ?", request, player)

    def save_player(self, player: int, table: int | None, request: int) -> None:
        self.touched_players.add(player)
        self.write("INSERT OR REPLACE INTO players VALUES (?, ?, ?)", player, table, request)

    def numbered_name(self, player: int, asked: str) -> str | None:
        """What they were called when someone else had the name that they ask for."""
        query = "SELECT given FROM namesakes WHERE player = ? AND asked = ?"
        return next((given for (given,) in self.read(query, player, asked)), None)

    def save_numbered_name(self, player: int, asked: str, given: str) -> None:
        self.write("INSERT OR REPLACE INTO namesakes VALUES (?, ?, ?)", player, asked, given)

    def is_removed(self, player: int) -> bool:
        return bool(self.read("SELECT 1 FROM removed WHERE player = ?", player))

    def remove_player(self, player: int) -> None:
        self.write("INSERT OR IGNORE INTO removed VALUES (?)", player)

    def forgive_removed(self) -> None:
        self.write("DELETE FROM removed")

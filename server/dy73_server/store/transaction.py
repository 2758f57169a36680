"""The journal's open transaction, which also tracks the tables and players that it has changed.

A write never raises. Its failure is raised by the commit, so a batch of requests always runs to its
end. A rollback then says which tables and players must be reloaded from the journal.
"""

import os
import sqlite3
from collections.abc import Iterable
from typing import Any

from dy73.refusal import Refused
from dy73_server.store.database import describe_error, open_database

DIRECTORY_GONE = "its data directory has been deleted or moved"

# The table, step, seat, action, seq, player and request.
MoveRow = tuple[int, int, int, str, int, int, int]
Ids = Iterable[int | None]


class JournalError(Refused):
    def __init__(self, why: str) -> None:
        super().__init__(f"The server could not record that ({why}). Tell the host.", "storage")
        self.why = why


class Transaction:
    def __init__(self, path: str) -> None:
        self._path = path
        self._db = open_database(path)
        self._files: dict[str, os.stat_result] = {path: os.stat(path)}
        self._failure: sqlite3.Error | None = None
        self._moves: list[MoveRow] = []
        self._moves_may_lag = True
        self._syncing = True  # whether SQLite waits for the disk at a commit
        self._tables: set[int] = set()
        self._players: set[int] = set()

    def read(self, sql: str, *values: object) -> list[Any]:
        """Run a query. If that fails it raises `JournalError`, and the commit will fail too."""
        self._write_moves()
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            self._failure = self._failure or error
            raise JournalError(describe_error(self._path, error)) from error

    def write(self, sql: str, *values: object, tables: Ids = (), players: Ids = ()) -> None:
        """Run a statement. `tables` and `players` must be reloaded if it is rolled back."""
        self._tables.update(filter(None, tables))
        self._players.update(filter(None, players))
        self._execute(sql, [values])

    def write_move(self, row: MoveRow, may_lag: bool) -> None:
        """Queue a row for the `moves` table. Inserting a batch's moves together is faster."""
        self._moves_may_lag = may_lag and (self._moves_may_lag or not self._moves)
        self._tables.add(row[0])
        self._players.add(row[5])
        self._moves.append(row)

    def involve(self, player: int) -> None:
        """Have a rollback refuse this player's requests, as they have read what it would undo."""
        self._players.add(player)

    def touches(self, table: int) -> bool:
        return table in self._tables

    def commit(self) -> None:
        """Commit, and wait for the disk unless the batch holds only moves that may lag.

        Raises `JournalError`, after which `rollback` must be called.
        """
        self._write_moves(sync=not self._moves_may_lag)
        if (self._db.in_transaction or self._failure) and not self._files_in_place():
            raise JournalError(DIRECTORY_GONE) from self._failure
        if self._db.in_transaction and not self._failure:
            try:
                self._db.commit()
            except sqlite3.Error as error:
                self._failure = error
        if self._failure:
            raise JournalError(describe_error(self._path, self._failure)) from self._failure
        self._tables.clear()
        self._players.clear()

    def rollback(self) -> tuple[set[int], set[int]]:
        """Undo the batch. Returns the ids of the tables and the players that it had changed."""
        changed = self._tables, self._players - {0}  # the server's own moves have player 0
        self._tables, self._players, self._moves, self._failure = set(), set(), [], None
        try:
            self._db.rollback()
        except sqlite3.Error as error:
            self._failure = error
        return changed

    def close(self) -> None:
        self._db.close()

    def _write_moves(self, sync: bool = True) -> None:
        if self._moves:
            self._execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", self._moves, sync)
            self._moves.clear()

    def _execute(self, sql: str, rows: Iterable[tuple[object, ...]], sync: bool = True) -> None:
        """`sync` says whether a new transaction's commit will wait for the disk."""
        if self._failure:
            return
        try:
            if not self._db.in_transaction:
                # SQLite accepts this only between transactions. A sync covers earlier commits too.
                if sync != self._syncing:
                    self._db.execute(f"PRAGMA synchronous = {'FULL' if sync else 'NORMAL'}")
                    self._syncing = sync
                self._begin()
            self._db.executemany(sql, rows)
        except sqlite3.Error as error:
            self._failure = error

    def _begin(self) -> None:
        self._db.execute("BEGIN")

    def _files_in_place(self) -> bool:
        """Whether the journal's files still exist. SQLite would keep writing to deleted ones."""
        try:
            for path in (self._path, f"{self._path}-wal"):
                status = os.stat(path)
                if not os.path.samestat(status, self._files.setdefault(path, status)):
                    return False
        except OSError:
            return False
        return True

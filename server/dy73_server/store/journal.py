"""The journal: every table as a record and a list of moves, and each player's table.

A table's latest moves have a row each. Earlier moves are packed into pages, so a long table never
has to be read all at once. When a game ends, its remaining rows are packed beside its record.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec

from dy73.games.play import Move
from dy73_server.store.records import TableRecord
from dy73_server.store.transaction import JournalError, Transaction

PAGE_MOVES = 500
LAST_ID = 2**63 - 1

FinishedGame = tuple[int, float, TableRecord]  # with its table's id, and the time that it ended

_NEW_PLAYER_OR_UPDATE = "INSERT INTO players VALUES (?, ?, ?, 0) ON CONFLICT (id) DO UPDATE SET"
_encode = msgspec.msgpack.Encoder().encode
_decode_record = msgspec.msgpack.Decoder(TableRecord).decode
_decode_moves = msgspec.msgpack.Decoder(list[Move]).decode


class StoredTable(NamedTuple):
    record: TableRecord
    length: int  # in steps
    seq: int
    moves_from: Callable[[int], Iterator[Move]]  # from a given step, reading a page at a time


class PlayerState(NamedTuple):
    table: int | None = None
    request: int = 0  # the id of the player's last request that changed anything
    rematch: int = 0  # when the player asked for a rematch at that table, as a Unix time


class Journal:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._read, self._write = transaction.read, transaction.write
        self._row_counts: dict[int, int] = {}  # the move rows of each running table
        [(self._last_table,)] = self._read("SELECT ifnull(max(seq), 0) FROM sqlite_sequence")

    def server_secret(self) -> bytes:
        """The server's long-term key, which is kept here because stored logins depend on it."""
        for (secret,) in self._read("SELECT secret FROM server_key WHERE length(secret) = 32"):
            return bytes(secret)
        raise JournalError("the server's key is missing")

    # Tables

    def new_table_id(self) -> int:
        self._last_table += 1
        return int(self._last_table)

    def save_table(self, table: int, record: TableRecord) -> None:
        self._write("REPLACE INTO tables VALUES (?, ?)", table, _encode(record), tables=[table])

    def add_move(
        self, table: int, move: Move, seq: int, player: int, request: int, may_lag: bool
    ) -> None:
        """Append a move to a table.

        The request's id is stored with it, so a request that is resent after a crash applies only
        once. A move that `may_lag` is committed without waiting for the disk.
        """
        rows = self._row_counts.get(table, 0)
        if rows >= PAGE_MOVES and (moves := self._take_moves(table)):
            self._write("INSERT INTO pages VALUES (?, ?, ?)", table, moves[-1][0], _encode(moves))
            rows = 0
        self._row_counts[table] = rows + 1
        self._transaction.write_move((table, *move, seq, player, request), may_lag)

    def discard_table(self, table: int) -> None:
        self._row_counts.pop(table, None)
        self._write("DELETE FROM tables WHERE id = ?", table, tables=[table])

    def archive_table(self, table: int, record: TableRecord) -> None:
        """Move a table to the finished games, which start-up does not read."""
        self.discard_table(table)
        packed = _encode(record), _encode(self._take_moves(table))
        # Players who left are told the result, so a rollback must correct them too.
        gone = [player for _, player, _, left in record.seats if left and player]
        row = table, time.time(), *packed
        self._write("INSERT INTO finished VALUES (?, ?, ?, ?)", *row, players=gone)

    def _take_moves(self, table: int) -> list[Move]:
        """Delete and return a table's move rows, keeping each player's latest request id."""
        query = "SELECT step, seat, action, player, request FROM moves WHERE table_id = ?"
        rows = []
        with contextlib.suppress(JournalError):  # a write never raises; the commit will fail
            rows = self._read(f"{query} ORDER BY step", table)
        self._write("DELETE FROM moves WHERE table_id = ?", table)
        for player, request in {row[3]: row[4] for row in rows if row[4]}.items():
            query = "UPDATE players SET request = max(request, ?) WHERE id = ?"
            self._write(query, request, player)
        return [row[:3] for row in rows]

    def running_tables(self) -> list[int]:
        return [table for (table,) in self._read("SELECT id FROM tables ORDER BY id")]

    def running_table(self, table: int) -> StoredTable | None:
        for (record,) in self._read("SELECT record FROM tables WHERE id = ?", table):
            query = "SELECT step, seat, action, seq FROM moves WHERE table_id = ? ORDER BY step"
            rows = self._read(query, table)
            self._row_counts[table] = len(rows)
            seq = rows[-1][3] if rows else 0
            return self._stored(table, _decode_record(record), [row[:3] for row in rows], seq)
        return None

    def finished_table(self, table: int) -> StoredTable | None:
        query = "SELECT record, moves FROM finished WHERE id = ?"
        for record, moves in self._read(query, min(table, LAST_ID)):
            return self._stored(table, _decode_record(record), _decode_moves(moves), 0)
        return None

    def has_uncommitted_writes(self, table: int) -> bool:
        return self._transaction.touches(table)

    def finished_before(self, table: int | None, count: int) -> list[FinishedGame]:
        """The games before `table`, latest first. A damaged row is skipped."""
        query = "SELECT id, time, record FROM finished WHERE id < ? ORDER BY id DESC LIMIT ?"
        found = []
        for row in self._read(query, LAST_ID if table is None else min(table, LAST_ID), count):
            with contextlib.suppress(msgspec.DecodeError, ValueError, TypeError):
                found.append((row[0], row[1], _decode_record(row[2])))
        return found

    def _stored(self, table: int, record: TableRecord, latest: list[Move], seq: int) -> StoredTable:
        length = max(record.length, latest[-1][0] + 1 if latest else 0)
        moves_from = partial(self._moves, table, latest)
        return StoredTable(record, length, max(seq, record.seq), moves_from)

    def _moves(self, table: int, latest: list[Move], start: int) -> Iterator[Move]:
        query = (
            "SELECT last_step, moves FROM pages WHERE table_id = ? AND last_step >= ?"
            " ORDER BY last_step LIMIT 1"
        )
        while latest and start < latest[0][0] and (page := self._read(query, table, start)):
            yield from (move for move in _decode_moves(page[0][1]) if move[0] >= start)
            start = page[0][0] + 1
        yield from (move for move in latest if move[0] >= start)

    # Players

    def player_state(self, player: int) -> PlayerState:
        query = (
            "SELECT table_id, max(request, (SELECT ifnull(max(request), 0) FROM moves"
            " WHERE moves.table_id = players.table_id AND player = id)), rematch"
            " FROM players WHERE id = ?"
        )
        rows = self._read(query, player)
        return PlayerState(*rows[0]) if rows else PlayerState()

    def move_player(self, player: int, old: int | None, new: int | None) -> None:
        query = f"{_NEW_PLAYER_OR_UPDATE} table_id = excluded.table_id, rematch = 0"
        self._write(query, player, new, 0, tables=[old, new], players=[player])

    def record_request(self, player: int, request: int) -> None:
        query = f"{_NEW_PLAYER_OR_UPDATE} request = max(request, excluded.request)"
        self._write(query, player, None, request, players=[player])

    def record_rematch_request(self, player: int, table: int) -> None:
        query = "UPDATE players SET rematch = ? WHERE id = ?"
        self._write(query, int(time.time()), player, tables=[table], players=[player])

    def is_removed(self, player: int) -> bool:
        return bool(self._read("SELECT 1 FROM removed WHERE player = ?", player))

    def remove_player(self, player: int) -> None:
        self._write("INSERT OR IGNORE INTO removed VALUES (?)", player, players=[player])

    def clear_removed(self) -> None:
        self._write("DELETE FROM removed")

    # Save files that are about to be written

    def reserved_file_names(self) -> dict[tuple[int, int], str]:
        """The file names reserved for saves in progress, by table and player."""
        rows = self._read("SELECT table_id, player, file FROM new_saves")
        return {(table, player): file for table, player, file in rows}

    def reserve_file_name(self, table: int, player: int, file: str) -> None:
        query = "REPLACE INTO new_saves VALUES (?, ?, ?)"
        self._write(query, table, player, file, players=[player])

    def release_file_name(self, table: int, player: int) -> None:
        self._write("DELETE FROM new_saves WHERE table_id = ? AND player = ?", table, player)

"""A journal of an earlier version is brought up to date whole, or not at all."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys

import msgpack
import pytest

from dy73_server import Server
from dy73_server.store import migrations
from dy73_server.store.journal import Journal
from dy73_server.store.transaction import Transaction
from tests.harness import ROOT

DYING = """
import os, sqlite3, sys
from dy73_server import Server

left, connect = int(sys.argv[2]), sqlite3.connect

def count(statement):
    global left
    left -= statement.startswith(("CREATE", "ALTER", "UPDATE", "PRAGMA user_version =", "COMMIT"))
    if not left:
        os._exit(9)

def traced(path, **how):
    db = connect(path, **how)
    if path.endswith("sqlite3"):
        db.execute("PRAGMA cache_size = 0")  # so that the half-done work reaches the disk
        db.set_trace_callback(count)
    return db

sqlite3.connect = traced
Server(sys.argv[1]).close()
"""


@pytest.fixture
def journal(tmp_path):
    (tmp_path / "old").mkdir()
    fixture = ROOT / "tests" / "fixtures" / "journal-1.sqlite3"
    return shutil.copyfile(fixture, tmp_path / "old" / "journal.sqlite3")


@contextlib.contextmanager
def opened(journal):
    with contextlib.closing(sqlite3.connect(journal)) as db, db:
        yield db


def contents(journal):
    with opened(journal) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.mark.parametrize("statements", [2, 4, 12, 20])
def test_a_kill_half_way_leaves_the_old_version_whole(journal, tmp_path, connect, statements):
    before = contents(journal)
    unharmed = shutil.copytree(journal.parent, tmp_path / "unharmed")
    command = [sys.executable, "-c", DYING, journal.parent, str(statements)]
    assert subprocess.run(command).returncode == 9
    assert contents(journal) == before

    for folder in (journal.parent, unharmed):
        Server(folder).close()
    assert contents(journal) == contents(unharmed / journal.name)
    assert contents(journal)[0] == migrations.VERSION


def test_long_tables_are_put_into_pages_with_every_move_and_request_kept(journal):
    moves = [(step, 0, f"roll d6 # {step}") for step in range(1700)]
    with opened(journal) as db:
        (player,) = db.execute("SELECT id FROM players WHERE table_id = 15").fetchone()
        db.execute("DELETE FROM moves WHERE table_id = 15")
        rows = [(*move, player if move[0] == 7 else 0, 5000) for move in moves]
        db.executemany("INSERT INTO moves VALUES (15, ?, ?, ?, 1, ?, ?)", rows)
        db.execute("UPDATE finished SET moves = ? WHERE id = 6", (msgpack.packb(moves),))
    with contextlib.closing(Transaction(str(journal))) as database:
        kept = Journal(database)
        assert database.read("SELECT count(*) FROM pages") == [(6,)]
        [(player,)] = database.read("SELECT id FROM players WHERE table_id = 15")
        assert kept.player_state(player).request == 5000
        for stored in (kept.running_table(15), kept.finished_table(6)):
            assert (stored.record.game, stored.length) == ("dice", 1700)
            assert list(stored.moves_from(0)) == moves
            assert list(stored.moves_from(999)) == moves[999:]


def test_a_damaged_table_stays_as_it_is_and_stops_no_other(journal, connect):
    with opened(journal) as db:
        db.execute("UPDATE tables SET record = x'c1' WHERE id = 15")
        (running,) = db.execute("SELECT count(*) FROM tables").fetchone()
    with Server(journal.parent) as server, connect(server, "Ada") as ada:
        assert len(ada.tables()) == running - 1
    with opened(journal) as db:
        assert db.execute("SELECT record FROM tables WHERE id = 15").fetchone() == (b"\xc1",)

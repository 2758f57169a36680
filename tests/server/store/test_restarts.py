"""What a restart keeps, and how little a bad table or a bad journal can spoil."""

import contextlib
import os
import random
import sqlite3
import stat
import sys

import msgpack
import pytest

from dy73.games.chance import Doubles
from dy73_server import Server, ServerError
from dy73_server.games.catalogue import GAMES
from dy73_server.games.server_game import Opponent
from dy73_server.handlers.replays import Replays
from tests.harness import ServerProcess, play_out, seat_together


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "data" / "journal.sqlite3"


def execute(journal, sql, *values):
    with contextlib.closing(sqlite3.connect(journal)) as db, db:
        return db.execute(sql, values).fetchall()


def test_after_a_kill_a_token_finds_every_acknowledged_move(tmp_path, connect):
    with ServerProcess(tmp_path / "data") as server:
        ada, bo = connect(server, "Ada"), connect(server, "Bo", patience=30)
        seat_together("best-of-five", ada, bo)
        ada.act("roll")
        before = ada.view
        server.kill()
        ada.close()
        server.start()
        ada = connect(server, "Ada", ada.token)
        assert (ada.view.events, ada.view.state) == (before.events, before.state)
        assert ada.view.seq > before.seq
        assert play_out(ada, bo).events[:1] == before.events


@pytest.mark.parametrize("finish", [False, True])
def test_seq_never_goes_back_as_people_come_and_go(server, ada, bo, connect, restart, finish):
    seat_together("high-die", ada, bo)
    if finish:
        play_out(ada, bo)
    seqs = []
    for again in (False, False, True, True):
        seqs.append(bo.view.seq)
        ada.close()
        bo.close()
        server = restart(server) if again else server
        ada = connect(server, "Ada", ada.token)
        seqs.append(ada.view.seq)
        bo = connect(server, "Bo", bo.token)
    assert seqs == sorted(set(seqs))


def test_one_who_left_and_watched_the_end_is_still_a_watcher(server, ada, bo, connect, restart):
    table = seat_together("high-die", ada, bo)
    ada.leave()
    ada.watch(table)
    play_out(bo)
    ada.close()
    view = connect(restart(server), "Ada", ada.token).view
    assert (view.over, view.mine, view.watchers) == (True, [], ["Ada"])


def test_a_waiting_table_keeps_its_seats_and_watchers(server, ada, bo, restart):
    bo.watch(ada.open("bingo"))
    ada.add_guest("Di")
    restart(server)
    ada.start()
    assert bo.wait(lambda view: view.started).seats == ["Ada", "Di"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET record = x'c1' WHERE id = 1",
        "DELETE FROM moves WHERE table_id = 1 AND step = 1",
        "UPDATE moves SET seat = 9 WHERE table_id = 1 AND step = 1",
    ],
)
def test_a_table_that_cannot_be_replayed_stops_no_other(
    server, ada, bo, restart, journal, damage, caplog
):
    for player in (ada, bo):
        seat_together("best-of-five", player, computers=1)
        player.act("roll")
    restart(server, lambda: execute(journal, damage))
    assert [table["table"] for table in ada.tables()] == [2]
    assert ada.view is None
    assert play_out(bo).closed is None
    assert "Table 1 cannot be replayed" in caplog.text
    assert execute(journal, "SELECT id FROM tables") == [(1,)]


def test_a_damaged_finished_game_hides_no_other(server, ada, restart, journal, refused):
    for _ in range(3):
        seat_together("high-die", ada, computers=1)
        play_out(ada)
    record = msgpack.unpackb(execute(journal, "SELECT record FROM finished")[1][0])

    def damage():
        execute(journal, "UPDATE finished SET record = x'c1' WHERE id = 1")
        newer = msgpack.packb({**record, "rules": 99})
        execute(journal, "UPDATE finished SET record = ? WHERE id = 2", newer)

    restart(server, damage)
    assert [game["table"] for game in ada.finished()] == [3, 2]
    refused("storage", "cannot be replayed", ada.replay, 1)
    refused("storage", "version 99", ada.replay, 2)
    assert ada.replay(3)[-1].over


def explode(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("method", "bug"),
    [("apply", explode), ("state", explode), ("state", lambda _: {"x": 2**64})],
)
def test_a_game_that_raises_ends_its_own_table_only(
    server, ada, bo, connect, monkeypatch, refused, method, bug
):
    seat_together("doubles", ada, computers=1)
    seat_together("best-of-five", bo, computers=1)
    monkeypatch.setattr(Doubles, method, bug)
    refused("fault", "hit a fault", ada.act, "roll")
    assert "fault" in ada.wait(lambda view: view.over).closed
    ada.close()
    assert "fault" in connect(server, "Ada", ada.token).view.closed
    assert play_out(bo).closed is None


@pytest.mark.parametrize("bug", [explode, lambda *_: "cheat"])
def test_a_bug_in_the_stand_in_ends_the_table_rather_than_hanging_it(ada, bo, monkeypatch, bug):
    seat_together("doubles", ada, bo)
    monkeypatch.setitem(GAMES, "doubles", GAMES["doubles"]._replace(opponent=Opponent(bug)))
    ada.leave()
    assert "fault" in bo.wait(lambda view: view.over).closed


def test_a_bug_in_a_question_spares_the_askers_table(ada, monkeypatch, refused):
    seat_together("doubles", ada, computers=1)
    monkeypatch.setattr(Replays, "finished", explode)
    refused("fault", "hit a fault", ada.finished)
    assert play_out(ada).closed is None


def newer(journal):
    execute(journal, "PRAGMA user_version = 99")


def foreign(journal):
    journal.unlink()
    execute(journal, "CREATE TABLE recipes (name)")


def without_a_table(journal):
    execute(journal, "DROP TABLE moves")


def cut_to(size):
    return lambda journal: os.truncate(journal, size)


def overwritten_at(offset):
    def overwrite(journal):
        with journal.open("r+b") as file:
            file.seek(offset)
            file.write(b"\xff" * 64)

    return overwrite


def contents(journal):
    files = (journal, journal.with_name(journal.name + "-wal"))
    return [path.read_bytes() if path.exists() else b"" for path in files]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (newer, "newer version"),
        (foreign, "other program"),
        (without_a_table, "damaged"),
        *[(cut_to(size), "damaged") for size in (1, 600, 9000)],
        *[(overwritten_at(offset), "damaged") for offset in (0, 100, 4000, 4096, 12288)],
    ],
)
def test_a_bad_journal_is_reported_and_left_untouched(server, journal, damage, words):
    server.close()
    damage(journal)
    before = contents(journal)
    with pytest.raises(ServerError, match=f"{words}.*left untouched"):
        Server(journal.parent)
    assert contents(journal) == before


@pytest.mark.parametrize("damage", [cut_to(0), cut_to(100)])
def test_the_log_of_a_killed_server_is_left_untouched_too(journal, connect, damage):
    with ServerProcess(journal.parent) as server, connect(server, "Ada") as ada:
        seat_together("dice", ada)
    damage(journal)
    before = contents(journal)
    assert before[1]
    with pytest.raises(ServerError, match="damaged"):
        Server(journal.parent)
    assert contents(journal) == before


def test_random_damage_gives_a_server_or_a_report(server, ada, journal):
    seat_together("best-of-five", ada, computers=1)
    ada.close()
    server.close()
    sound, luck, reported = journal.read_bytes(), random.Random(1), 0
    used = [offset for offset, byte in enumerate(sound) if byte]
    for _ in range(60):
        bad = bytearray(sound)
        bad[luck.choice(used)] = luck.randrange(256)
        journal.write_bytes(bad)
        try:
            Server(journal.parent).close()
        except ServerError:
            reported += 1
            assert journal.read_bytes() == bad
    assert reported


@pytest.mark.skipif(sys.platform == "win32", reason="modes are for Unix")
def test_files_that_hold_secrets_are_private_even_in_an_open_directory(tmp_path, connect):
    folder = tmp_path / "open"
    folder.mkdir(mode=0o755)
    with Server(folder) as server:
        seat_together("dice", connect(server, "Ada"))
        files = {path.name: path.stat().st_mode for path in folder.iterdir() if path.is_file()}
    assert {"keys.json", "running.json", "journal.sqlite3", "journal.sqlite3-wal"} <= files.keys()
    assert {stat.S_IMODE(mode) for mode in files.values()} == {0o600}


def test_one_server_holds_a_directory(server, tmp_path, ada):
    with pytest.raises(ServerError, match="locked"):
        Server(tmp_path / "data")
    assert len(ada.players()) == 1

"""Data directories that go missing, are full, cannot be locked, or are oddly named."""

import errno
import os
import shutil
import sys

import pytest

from dy73_server import Server, ServerError
from tests.harness import ROOT, seat_together
from tests.server.hosting.command import refusal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs Unix files")


def move_away(data):
    data.rename(data.with_name("elsewhere"))


def delete_the_log(data):
    (data / "journal.sqlite3-wal").unlink()


@pytest.mark.parametrize("mishap", [shutil.rmtree, move_away, delete_the_log])
def test_with_the_journal_gone_a_move_is_refused_and_logged(
    server, ada, tmp_path, refused, caplog, mishap
):
    seat_together("bingo", ada, computers=1)
    mishap(tmp_path / "data")
    for action in ("draw", "save", "draw"):
        refused("storage", "deleted or moved", ada.act, action)
    assert ada.view.state["drawn"] == []
    assert "deleted or moved" in caplog.text
    assert (tmp_path / "data").exists() == (mishap is delete_the_log)


def test_a_server_whose_directory_was_deleted_leaves_its_successors_alone(
    server, host, connect, tmp_path, refused
):
    data = tmp_path / "data"
    seat_together("bingo", host, computers=1)
    shutil.rmtree(data)
    with Server(data) as second:
        seat_together("dice", connect(second, "Bo"))
        before = {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}
        refused("storage", "deleted or moved", host.act, "save")
        refused("storage", "has been replaced", host.replace_invite)
        host.close()
        server.close()
        assert {path: path.read_bytes() for path in data.rglob("*") if path.is_file()} == before


def test_a_lock_that_cannot_be_had_is_not_blamed_on_another_server(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr("fcntl.flock", no_locks)
    with pytest.raises(ServerError, match=r"Cannot lock the data directory .*: no locks available"):
        Server(tmp_path / "data")


@pytest.mark.parametrize("name", ["plain", "100%?#a b", "café"])
def test_any_spelling_of_a_path_works(tmp_path, connect, name):
    with Server(f"/{tmp_path}/{name}") as server, connect(server, "Ada") as ada:
        table = seat_together("dice", ada)
    with Server(f"/{tmp_path}/{name}") as server:
        assert connect(server, "Ada", ada.token).view.table == table


@pytest.mark.parametrize("version", [None, 1])
def test_a_start_with_no_room_to_write_names_the_cause(tmp_path, version):
    data = tmp_path / "data"
    if version:
        data.mkdir()
        shutil.copyfile(ROOT / "tests/fixtures/journal-1.sqlite3", data / "journal.sqlite3")
    # Run with -B, or the limit would cut short any bytecode file that Python writes.
    cramped = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000));"
        "import dy73_server.__main__"
    )
    assert "file too large" in refusal(data, program=(sys.executable, "-B", "-c", cramped))
    Server(data).close()

"""On a disk where `flock` fails, as on some network mounts."""

import errno

import pytest

from dy73.local.running import RunningServer
from dy73_client.local.identity import Identity
from dy73_client.local.server import LocalServer

fcntl = pytest.importorskip("fcntl")


def break_locks(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", fail)


def test_a_stored_token_is_still_used(home, monkeypatch):
    first = Identity("Ada")
    first.release()
    break_locks(monkeypatch)
    again = Identity("Ada")
    assert (again.token, again.first) == (first.token, True)
    assert sorted(file.suffix for file in (home / "players").iterdir()) == [".json", ".lock"]


def test_a_server_that_has_gone_is_not_taken_for_a_running_one(tmp_path, closing, monkeypatch):
    break_locks(monkeypatch)
    (tmp_path / "lock").touch()
    gone = RunningServer("127.0.0.1:1/test-test-test", "key", attached=True)
    gone.write_to(str(tmp_path))
    server = closing(LocalServer(str(tmp_path), None))
    assert server.start() != gone
    assert server.owned

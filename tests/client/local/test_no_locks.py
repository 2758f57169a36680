"""On a disk where `flock` fails, as on some network mounts."""

import errno
import os
import subprocess
import sys

import pytest

from dy73.local.running import RunningServer
from dy73_client.local.dice import history, saved
from dy73_client.local.identity import Identity
from dy73_client.local.server import LocalServer
from dy73_server import Server, ServerError

fcntl = pytest.importorskip("fcntl")
pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # it would spoil the screen
any_cause = pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])


def break_locks(monkeypatch, code=errno.ENOLCK):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", fail)


def test_a_stored_token_is_still_used(home, monkeypatch):
    first = Identity("Ada")
    first.release()
    break_locks(monkeypatch)
    again = Identity("Ada")
    assert (again.token, again.first) == (first.token, True)


@any_cause
def test_a_new_token_is_stored_and_a_second_client_gets_another(home, monkeypatch, code):
    break_locks(monkeypatch, code)
    first, second = Identity("Ada"), Identity("Ada")
    assert first.token != second.token and first.first and not second.first
    first.release()
    assert Identity("Ada").token == first.token


def token_of_another_process(ending):
    program = (
        "import errno, fcntl, os, threading, time\n"
        "def fail(*_): raise OSError(errno.ENOLCK, 'No locks available')\n"
        "fcntl.flock = fail\n"
        "from dy73_client.local.identity import Identity\n"
        f"ada = Identity('Ada'); print(ada.token, flush=True); {ending}"
    )
    return subprocess.check_output([sys.executable, "-c", program], text=True).strip()


def test_a_client_that_quits_leaves_no_lock_that_another_machine_would_respect(home):
    token_of_another_process(
        "threading.Thread(target=lambda kept=ada: time.sleep(60), daemon=True).start()"
    )
    assert sorted(file.suffix for file in (home / "players").iterdir()) == [".json", ".lock"]


def test_a_client_that_was_killed_gets_its_token_back(home, monkeypatch):
    token = token_of_another_process("os._exit(0)")
    break_locks(monkeypatch)
    again = Identity("Ada")
    assert (again.token, again.first) == (token, True)


@any_cause
def test_rolls_are_still_saved(home, monkeypatch, code):
    break_locks(monkeypatch, code)
    history.append([history.HistoryEntry("d4", "1", False)])
    saved.save("sword", "d8")
    assert [entry.expression for entry in history.load()] == ["d4"]
    assert saved.load()[0].listing() == [("sword", "d8")]


@any_cause
def test_a_server_says_that_it_cannot_lock_its_directory(tmp_path, monkeypatch, code):
    break_locks(monkeypatch, code)
    with pytest.raises(ServerError, match=f"(?i)Cannot lock the data .*: {os.strerror(code)}"):
        Server(tmp_path / "data")


def test_a_server_that_has_gone_is_not_taken_for_a_running_one(tmp_path, closing, monkeypatch):
    break_locks(monkeypatch)
    (tmp_path / "lock").touch()
    gone = RunningServer("127.0.0.1:1/test-test-test", "key", attached=True)
    gone.write_to(str(tmp_path))
    server = closing(LocalServer(str(tmp_path), None))
    assert server.start() != gone
    assert server.owned

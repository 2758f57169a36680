"""What `dy73` says when it cannot do as asked, and that it runs wherever it is installed."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from dy73 import __version__
from dy73_client.cli import main

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs `dy73` in this process, for the commands that end before they need a terminal."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["dy73", *arguments])
        with pytest.raises(SystemExit) as stopped:
            sys.exit(main())
        return subprocess.CompletedProcess(arguments, stopped.value.code, *capsys.readouterr())

    return run


@pytest.mark.parametrize("command", ["", "play", "host", "join", "roll", "odds"])
def test_every_command_has_help(run, command):
    done = run(*command.split(), "--help")
    assert done.returncode == 0 and f"dy73 {command}" in done.stdout


def test_the_version_is_printed(run):
    assert run("--version").stdout == f"dy73 {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "chess"], "chess"),
        (["dance"], "dance"),
        (["host", "--port", "99999"], "0 to 65535"),
        (["join", "127.0.0.1:7373/k7qm-2xwd"], "this one has 8"),
        (["join", "k7qm-2xwd-94fh"], "not an invite"),
        (["play", "--name", "x" * 99], "at most 24"),
    ],
)
def test_bad_usage_is_status_2_and_names_the_cause(run, arguments, cause):
    done = run(*arguments)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") <= 2


@pytest.mark.parametrize("flag", ["--ssh-user", "--guest"])
def test_an_ssh_user_has_their_invite_from_the_environment(dy73, server, flag):
    client = dy73("join", flag, "--name", "Ada", DY73_INVITE=server.invite)
    client.see("Press any key")
    client.press(" ", "What next?")


def complaint(client):
    assert client.exit_status() == 1
    assert "Traceback" not in client.text
    return "".join(client.lines)


def test_a_wrong_code_is_told_apart_from_a_missing_server(dy73, server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        absent = dy73("join", f"127.0.0.1:{unused.getsockname()[1]}/aaaa-aaaa-aaaa", "--name", "A")
        wrong = dy73("join", server.invite[:-14] + "aaaa-aaaa-aaaa", "--name", "B")
        assert "No DY-73 server answered" in complaint(absent)
        assert "not to this invite's code" in complaint(wrong)


def test_hosting_on_a_locked_directory_says_so(dy73, server, tmp_path):
    assert "is locked" in complaint(
        dy73("host", "--no-advertise", "--port", "0", "--data", tmp_path / "data")
    )


def test_playing_on_a_directory_that_cannot_be_written_says_so(dy73, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in complaint(dy73("play", "--data", tmp_path / "file" / "data"))


def test_it_plays_when_installed_outside_the_checkout(dy73, tmp_path):
    """pip builds a wheel in either case. From git, it also shows that no file is uncommitted."""
    from_git = shutil.which("git") and (ROOT / ".git").exists()
    package = f"git+{ROOT.as_uri()}" if from_git else ROOT
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", "install"]
    alone = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    subprocess.run([*pip, *alone, "--target", site, package], check=True)
    where = "import dy73, dy73_client, dy73_server as s; print(dy73, dy73_client, s)"
    environment = os.environ | {"PYTHONPATH": str(site)}
    found = subprocess.check_output([sys.executable, "-c", where], env=environment, cwd=tmp_path)
    assert found.count(bytes(site)) == 3
    command = (site / "bin" / "dy73",)
    client = dy73("play", "high-die", "--name", "A", command=command, cwd=tmp_path, PYTHONPATH=site)
    client.see("Your turn")
    client.press("\r", "Play again")

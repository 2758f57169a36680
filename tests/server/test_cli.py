import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from dy73 import __version__
from dy73.local.running import read_running
from dy73_server import Server, cli
from tests.harness import eventually, play_out, seat_together
from tests.server.hosting.command import ON_LOOPBACK, SERVER, Hosted, refusal

unix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals and permissions")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def usage(monkeypatch, capsys):
    """The exit status and output of a command line that starts no server."""

    def run(*flags):
        monkeypatch.setattr(sys, "argv", ["dy73-server", *ON_LOOPBACK, *flags])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def refuses(data, monkeypatch, capfd):
    """As `refusal`, but in this process, whose signals, limits and log are left alone."""
    monkeypatch.setattr(cli, "_tune_process", lambda: None)
    monkeypatch.setattr(cli, "log_to_stderr", lambda: None)

    def run(*flags, status=1):
        words = ["dy73-server", *ON_LOOPBACK, "--data", data, *flags]
        monkeypatch.setattr(sys, "argv", [str(word) for word in words])
        handler = signal.getsignal(signal.SIGTERM)
        try:
            assert cli.main() == status
        finally:
            signal.signal(signal.SIGTERM, handler)
        out, err = capfd.readouterr()
        (line,) = err.splitlines()
        assert out == ""
        return line

    return run


def test_the_printed_invite_lets_a_friend_play(data, connect):
    with Hosted(data, *ON_LOOPBACK) as server:
        assert re.fullmatch(r"127\.0\.0\.1:\d+/\w{4}-\w{4}-\w{4}", server.invite)
        ada = connect(server, "Ada")
        seat_together("high-die", ada, computers=1)
        assert play_out(ada).over
        ada.close()
    assert "Ada connected" in server.log.read_text()
    assert server.code not in server.log.read_text()


def test_the_code_lasts_and_a_seed_repeats_the_dice(data, tmp_path, connect):
    def game_on(server):
        with connect(server, "Ada") as ada:
            seat_together("best-of-five", ada, computers=1)
            return [event["faces"] for event in play_out(ada).events if event["kind"] == "roll"]

    with Hosted(data, *ON_LOOPBACK, "--seed", 7) as first:
        rolls = game_on(first)
    with Server(tmp_path / "other", seed=7) as other, Server(data) as again:
        assert game_on(other) == rolls
        assert again.invite.endswith(first.code)


def test_help_names_every_flag(usage):
    status, text, _ = usage("--help")
    assert status == 0
    for flag in ("--bind", "--port", "--data", "--seed", "--ssh", "--address", "--no-advertise"):
        assert flag in text
    assert usage("--version")[:2] == (0, f"dy73-server {__version__}\n")


@pytest.mark.parametrize(
    "flags",
    [
        ("--port", "65536"),
        ("--port", "seven"),
        ("--ssh", "-1"),
        ("--ssh",),
        ("--seed", "x"),
        ("--\x1b[2Jdance",),
    ],
    ids=ascii,
)
def test_bad_usage_exits_with_two_plain_lines(usage, flags):
    status, out, err = usage(*flags)
    assert (status, out) == (2, "")
    assert [line.isprintable() for line in err.splitlines()] == [True, True]


def test_an_address_that_is_none_gets_an_example(refuses):
    assert "games.example.org" in refuses("--address", "two words", status=2)


def test_a_port_in_use_is_named(refuses):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        assert f"Port {port} is already in use" in refuses("--port", port)


def test_a_bind_address_that_is_none_is_refused(refuses):
    assert "not an address" in refuses("--bind", "two..dots")


def test_a_locked_data_directory_is_refused_and_its_server_plays_on(server, data, connect):
    assert "is locked" in refusal(data, "--attached")
    assert read_running(str(data)).invite == server.invite
    assert connect(server, "Ada").tables() == []


def test_a_file_is_no_data_directory(data, refuses):
    data.write_text("notes")
    assert f"Cannot write to the data directory {data}" in refuses()
    assert data.read_text() == "notes"


@unix_only
@pytest.mark.parametrize("used_before", [False, True])
def test_a_read_only_data_directory_is_refused(data, used_before):
    within = ()
    if os.geteuid() == 0:  # root obeys permissions only without this capability
        within = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
        if not shutil.which("setpriv") or subprocess.call([*within, "true"]):
            pytest.skip("root cannot give up its powers here")
    data.mkdir()
    if used_before:
        Server(data).close()
    data.chmod(0o500)
    try:
        assert str(data) in refusal(data, within=within)
    finally:
        data.chmod(0o700)


@unix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_stops_it_cleanly_with_the_game_kept(data, connect, name):
    # A shell's background job inherits SIGINT ignored; a host's terminal does not.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        server = Hosted(data, *ON_LOOPBACK)
    finally:
        signal.signal(signal.SIGINT, before)
    with server, connect(server, "Ada") as ada:
        table = seat_together("cheese-galaxy", ada, computers=1)
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.log.read_text()
    assert read_running(str(data)) is None
    with Server(data) as again:
        assert connect(again, "Ada", ada.token).view.table == table


def test_an_attached_server_logs_to_a_file_and_ends_with_its_parent(data, connect):
    with Hosted(data, *ON_LOOPBACK, "--attached") as server:
        connect(server, "Ada").close()
        eventually(lambda: "Ada connected" in (data / "server.log").read_text())
        server.process.stdin.close()
        assert server.process.wait(30) == 0
    assert server.log.read_text() == ""


def test_a_public_address_is_for_friends_and_a_replaced_invite_is_printed(data, connect):
    with Hosted(data, *ON_LOOPBACK, "--address", "games.example.org:9000") as server:
        old = server.code
        assert server.invite == f"games.example.org:9000/{old}"
        note = read_running(str(data))
        assert note.invite.startswith("127.0.0.1:")
        with connect(note.invite, "Ada", host_key=note.host_key) as host:
            replaced = host.replace_invite()
        server.read_announcement()
        assert server.invite == replaced == f"games.example.org:9000/{server.code}"
        assert server.code != old


def test_a_loopback_server_loads_nothing_for_the_network(data):
    result = subprocess.run(
        [SERVER[0], "-X", "importtime", *SERVER[1:], *ON_LOOPBACK, "--data", data, "--attached"],
        input="",
        capture_output=True,
        text=True,
    )
    timings = result.stderr + (data / "server.log").read_text()
    loaded = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert result.stdout.startswith("Invite: ") and "zmq" in loaded
    assert not loaded & {"asyncio", "asyncssh", "ifaddr", "zeroconf"}


@unix_only
def test_without_the_extra_ssh_says_how_to_install_it(data):
    without = "import sys; sys.modules['asyncssh'] = None; import dy73_server.__main__"
    line = refusal(data, "--ssh", 0, program=(sys.executable, "-c", without))
    assert "dy73[ssh]" in line and "pip install" in line
    assert not data.exists()


@unix_only
def test_an_ssh_port_in_use_is_named(refuses):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        line = refuses("--ssh", port, "--attached")
    assert f"Port {port} is already in use" in line and "--ssh" in line


@unix_only
def test_a_damaged_ssh_host_key_is_reported_and_left_alone(data, refuses):
    key = data / "ssh" / "host_key"
    key.parent.mkdir(parents=True)
    key.write_text("not a key")
    assert f"{key} is damaged" in refuses("--ssh", 0, "--attached")
    assert key.read_text() == "not a key"


@pytest.mark.skipif(os.name == "posix", reason="the door opens on Unix")
def test_on_windows_ssh_says_that_it_needs_unix(data):
    assert "needs a Unix host" in refusal(data, "--ssh", 0)

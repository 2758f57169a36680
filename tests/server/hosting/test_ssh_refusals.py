"""The door gives the game and nothing else."""

import asyncio
import contextlib
import os
import socket
import stat
import warnings
from types import SimpleNamespace

import pytest

from dy73_server.hosting.doors import limits
from dy73_server.hosting.ssh import admission
from dy73_server.hosting.ssh.user_environment import Homes
from tests.harness import eventually
from tests.server.hosting.command import is_gone
from tests.server.hosting.door_server import DoorServer
from tests.server.hosting.openssh import OpenSSH

if os.name != "posix":
    pytest.skip("the door is for Unix hosts", allow_module_level=True)

with warnings.catch_warnings(action="ignore"):  # its own use of DSA is deprecated
    import asyncssh

    from dy73_server.hosting.ssh import service
    from dy73_server.hosting.ssh.remote_terminal import RunningClients


def log_in(door, agent=None):
    return asyncssh.connect(
        *("127.0.0.1", door.ssh_port),
        username=door.code,
        known_hosts=None,
        config=None,
        client_keys=None,
        agent_path=agent,
        agent_forwarding=agent is not None,
        gss_host=None,
        x509_trusted_certs=None,
        password="",
    )


def is_let_in(ssh: OpenSSH, line):
    return "needs a terminal" in ssh.run(line, "-T").stderr


def test_the_line_needs_no_password_with_a_key_or_without(shared_door, ssh):
    door = shared_door
    assert door.ssh_line == f"ssh -p {door.ssh_port} {door.code}@127.0.0.1"
    for key, method in [(None, "keyboard-interactive"), (ssh.new_key("ada"), "publickey")]:
        result = ssh.run(door.ssh_line, "-v", "-T", key=key)
        assert f'using "{method}"' in result.stderr or f"succeeded ({method})" in result.stderr
        assert "The game needs a terminal" in result.stderr
        assert (result.returncode, result.stdout) == (1, "")


@pytest.mark.parametrize("terminal", ["-T", "-tt"])
def test_a_command_is_not_run(shared_door, ssh, tmp_path, terminal):
    result = ssh.run(shared_door.ssh_line, terminal, then=["touch", tmp_path / "ran"])
    assert result.returncode == 1 and "runs no commands" in result.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("protocol", ["sftp", "scp"])
def test_no_file_is_transferred(shared_door, ssh, tmp_path, protocol):
    door = shared_door
    if protocol == "sftp":
        result = ssh.run(door.ssh_line, "-s", then=["sftp"])
        assert "subsystem request failed" in result.stderr
    else:
        result = ssh.run(door.ssh_line, then=["scp", "-f", door.data / "keys.json"])
        assert "runs no commands" in result.stderr
    assert result.returncode and result.stdout == ""


def test_nothing_is_forwarded_from_the_host(shared_door, ssh):
    with socket.create_server(("127.0.0.1", 0)) as private:
        result = ssh.run(shared_door.ssh_line, "-W", f"127.0.0.1:{private.getsockname()[1]}")
        assert "stdio forwarding failed" in result.stderr
        private.setblocking(False)
        with pytest.raises(BlockingIOError):
            private.accept()


def test_the_host_is_not_made_to_listen(shared_door, ssh):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        forward = f"127.0.0.1:0:127.0.0.1:{ours.getsockname()[1]}"
        result = ssh.run(shared_door.ssh_line, "-N", "-oExitOnForwardFailure=yes", "-R", forward)
    assert "remote port forwarding failed" in result.stderr


def test_unix_sockets_and_a_second_session_are_refused(shared_door, ssh, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's whole path can be too long to bind

    async def attempts():
        async with log_in(shared_door) as connection:
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_unix_connection(str(tmp_path / "s"))
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_path(str(tmp_path / "r"), "s")
            await connection.run("true")
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.run("true")

    with socket.socket(socket.AF_UNIX) as private:
        private.bind("s")
        private.listen()
        asyncio.run(attempts())
    assert not (tmp_path / "r").exists()


def test_an_agent_is_given_no_socket_on_the_host(shared_door, ssh, tmp_path):
    (child,) = shared_door.children()

    async def named_sockets():
        async with log_in(shared_door, agent=str(tmp_path / "agent")) as connection:
            await connection.run("true")
            return [each.laddr for each in child.net_connections("unix") if each.laddr]

    assert asyncio.run(named_sockets()) == []


def test_a_login_that_does_not_play_gives_up_its_slot(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "IDLE_SECONDS", 0.05)
    code = "k7qm-2xwd-94fh"
    rules = admission.Admission(f"127.0.0.1/{code}")

    async def loiter():
        async with asyncssh.listen(
            *("127.0.0.1", 0),
            server_factory=lambda: service.Login(rules, RunningClients(Homes(str(tmp_path)))),
            server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            gss_host=None,
        ) as door:
            connection = await log_in(SimpleNamespace(ssh_port=door.get_port(), code=code))
            await asyncio.wait_for(connection.wait_closed(), 15)

    asyncio.run(loiter())
    assert rules.ssh_users == 0


def test_wrong_codes_are_refused_and_then_locked_out(own_door, ssh):
    wrong = own_door.ssh_line.replace(own_door.code, "k7qm-2xwd-94fh")
    key = ssh.new_key("ada")
    for attempt in range(limits.WRONG_CODES):
        result = ssh.run(wrong, key=key if attempt % 2 else None)
        assert result.returncode == 255 and admission.WRONG_CODE in result.stderr
    assert limits.LOCKED_OUT in ssh.run(own_door.ssh_line).stderr
    log = own_door.log.read_text()
    assert "a wrong code came from 127.0.0.1" in log
    assert own_door.code not in log and "k7qm" not in log


def test_ssh_users_and_pending_logins_are_limited(shared_door, ssh):
    async def crowd():
        async with contextlib.AsyncExitStack() as users:
            for _ in range(limits.MAX_GUESTS):
                await users.enter_async_context(log_in(shared_door))
            return ssh.run(shared_door.ssh_line).stderr

    assert admission.FULL in asyncio.run(crowd())
    eventually(lambda: is_let_in(ssh, shared_door.ssh_line))
    with contextlib.ExitStack() as pending:
        greeted = 0
        for _ in range(admission.PENDING_FROM_ONE_ORIGIN + 3):
            connection = pending.enter_context(
                socket.create_connection(("127.0.0.1", shared_door.ssh_port))
            )
            with contextlib.suppress(ConnectionError):
                greeted += connection.recv(100).startswith(b"SSH-2.0")
        assert greeted == admission.PENDING_FROM_ONE_ORIGIN
    eventually(lambda: is_let_in(ssh, shared_door.ssh_line))


def test_a_replaced_code_stops_working_even_for_a_login_that_waited(shared_door, ssh, connect):
    door = shared_door
    old_line = door.ssh_line
    host = connect(door, "Ada", host_key=door.host_key)

    async def wait_out_the_change():
        async with log_in(door) as connection:
            host.replace_invite()
            assert door.ssh_line != old_line
            eventually(lambda: is_let_in(ssh, door.ssh_line))
            return await connection.run(term_type="xterm")

    assert admission.WRONG_CODE in asyncio.run(wait_out_the_change()).stderr
    assert admission.WRONG_CODE in ssh.run(old_line).stderr


def test_the_host_key_is_ed25519_private_and_lasts(door, ssh, closing):
    assert is_let_in(ssh, door.ssh_line)
    assert ssh.known_hosts.read_text().split()[1] == "ssh-ed25519"
    assert stat.S_IMODE((door.data / "ssh" / "host_key").stat().st_mode) == 0o600
    (child,) = door.children()
    door.process.kill()
    eventually(lambda: is_gone(child))
    again = closing(DoorServer(door.data, ssh_port=door.ssh_port))
    result = ssh.run(again.ssh_line, "-T", "-oStrictHostKeyChecking=yes")
    assert "needs a terminal" in result.stderr


def test_the_door_works_over_ipv6(tmp_path, ssh, closing):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    door = closing(DoorServer(tmp_path / "data", bind="::1"))
    assert door.invite.startswith("[::1]:") and door.ssh_line.endswith("@::1")
    assert is_let_in(ssh, door.ssh_line)


def test_the_ssh_line_of_a_server_on_any_port_joins_it(shared_door, connect):
    assert connect(f"Type `{shared_door.ssh_line}`!", "Bo").joined_with == shared_door.invite

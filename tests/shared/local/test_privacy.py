"""DY-73's folders are closed to other accounts, and no other folder is touched."""

import errno
import os
import stat
import sys

import pytest

from dy73.local.home import data_home, server_home, settings_home
from dy73_client.roller import roll_command
from dy73_server import Server
from tests.server.hosting.command import ON_LOOPBACK, Hosted

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def open_to_others(folder):
    """The names of what other accounts have any access to, with "." for the folder itself."""
    everything = [folder, *folder.rglob("*")]
    return {str(path.relative_to(folder)) for path in everything if mode(path) & 0o077}


def lay_out(folder, *names):
    """Make these, open to everyone. A name that ends with a slash is a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).mkdir() if name.endswith("/") else (folder / name).touch()
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


def roll(line):
    """Run `dy73 roll` with a umask that would leave new files open."""
    umask = os.umask(0o022)
    try:
        assert roll_command.main([line]) == 0
    finally:
        os.umask(umask)


@pytest.fixture
def account(tmp_path, monkeypatch):
    """The home directory of an account that has not set DY73_HOME."""
    if sys.platform != "linux":
        pytest.skip("names the folders of Linux")
    for name in ("DY73_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "ada"))
    lay_out(tmp_path / "ada", ".local/share/", ".config/")
    return tmp_path / "ada"


def test_the_first_roll_makes_private_folders_and_leaves_their_parents_alone(account):
    roll("ambush = d20+6")
    roll("ambush")
    data, settings = account / ".local/share/dy73", account / ".config/dy73"
    assert (data / "roll-history.jsonl").exists() and (settings / "saved-rolls.txt").exists()
    assert mode(data) == mode(settings) == 0o700
    assert mode(data.parent) == mode(settings.parent) == mode(account) == 0o755


def test_reading_closes_the_folders_that_an_earlier_release_left_open(account):
    data, settings = account / ".local/share/dy73", account / ".config/dy73"
    lay_out(data, "roll-history.jsonl", "players/", "records/", "server/bingo/", "notes.txt")
    lay_out(data, "server/ssh/guests/", "server/keys.json")
    lay_out(settings, "saved-rolls.txt", "settings.json.old")
    roll("history")
    roll("saved")
    assert (open_to_others(data), open_to_others(settings)) == ({"notes.txt"}, set())


@pytest.mark.parametrize("find", [data_home, settings_home, server_home])
def test_a_chosen_home_that_holds_only_our_things_is_closed(home, find):
    lay_out(home, "roll-history.jsonl", "roll-history.jsonl.lock", "server/bingo/")
    find()
    assert open_to_others(home) == set()


def test_in_a_chosen_home_with_other_uses_only_our_own_things_are_closed(home):
    lay_out(home, "roll-history.jsonl", "records/", "server.py", "server/app.py", "server/lock")
    data_home()
    assert open_to_others(home) == {".", "server.py", "server", "server/app.py"}


def test_the_first_roll_is_private_even_in_a_home_with_other_uses(home):
    lay_out(home, "README")
    roll("d20 # the butler did it")
    assert (home / "roll-history.jsonl").exists() and open_to_others(home) == {".", "README"}


def test_a_folder_that_is_meant_for_everyone_stays_so_even_when_it_is_empty(home):
    home.mkdir()
    home.chmod(0o1777)
    data_home()
    assert mode(home) == 0o1777


def test_a_link_does_not_lead_to_other_things_being_closed(account, tmp_path):
    lay_out(tmp_path / "dotfiles", "rolls", "vimrc")
    (tmp_path / "dotfiles/saved-rolls.txt").symlink_to("rolls")
    (account / ".config/dy73").symlink_to(tmp_path / "dotfiles")
    settings_home()
    assert open_to_others(tmp_path / "dotfiles") == {".", "rolls", "vimrc", "saved-rolls.txt"}


def test_what_another_account_owns_is_left_as_it_is(home):
    if os.geteuid() != 0:
        pytest.skip("needs root, to give a folder away")
    lay_out(home, "roll-history.jsonl", "settings.json")
    for path in (home, home / "settings.json"):
        os.chown(path, 12345, 12345)
    data_home()
    assert open_to_others(home) == {".", "settings.json"}


def test_a_folder_that_was_made_read_only_stays_read_only(home):
    home.mkdir()
    home.chmod(0o555)
    data_home()
    assert mode(home) == 0o500


def test_a_disk_that_refuses_to_change_modes_can_still_be_read(home, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    lay_out(home, "saved-rolls.txt")
    monkeypatch.setattr(os, "chmod", refuse)
    assert settings_home() == str(home)


def test_a_home_that_cannot_be_made_is_left_for_its_user_to_report(home):
    home.write_text("not a folder")
    home.chmod(0o644)
    assert (data_home(), mode(home)) == (str(home), 0o644)


def test_a_data_directory_that_was_restored_with_open_modes_is_closed_whole(tmp_path):
    """This fails if the server keeps something there that `SERVER_CONTENTS` does not name."""
    data = tmp_path / "data"
    with Hosted(data, *ON_LOOPBACK, "--ssh", 0, "--attached") as server:
        server.process.kill()  # so that its temporary files stay
    lay_out(data)
    with Server(data):
        assert open_to_others(data) == set()


def test_a_server_in_a_folder_with_other_uses_keeps_its_own_things_private(tmp_path):
    lay_out(data := tmp_path / "project", "README")
    with Hosted(data, *ON_LOOPBACK):
        assert (data / "bingo").is_dir() and open_to_others(data) == {".", "README"}

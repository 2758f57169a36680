"""Where this account's data and settings live, and how they are kept from other accounts.

Asking for a folder also makes it private. But `DY73_HOME` or `--data` may name a folder that has
other uses, such as `/tmp` or a project. We must not change that folder's mode, so each thing that
DY-73 keeps in a folder is made private too. The tables below list those things.
"""

import contextlib
import os
import stat
import sys

import platformdirs

from dy73.local.files import make_private_folder

# The names in a folder that are DY-73's. A subfolder may have a table of its own.
Contents = dict[str, "Contents | None"]

SERVER_CONTENTS: Contents = {
    "bingo": None,
    "journal.sqlite3": None,
    "journal.sqlite3-journal": None,
    "journal.sqlite3-shm": None,
    "journal.sqlite3-wal": None,
    "keys.json": None,
    "lock": None,
    "relays.json": None,
    "running.json": None,
    "server.log": None,
    "ssh": {"guests": None, "host_key": None, "passing": None},
    "web": {"guests": None, "port.json": None},
}
# Data and settings share one folder on macOS and Windows, and under `DY73_HOME`.
HOME_CONTENTS: Contents = {
    "cards-seen.json": None,
    "last-recap.json": None,
    "last-result.json": None,
    "players": None,
    "records": None,
    "roll-history.jsonl": None,
    "saved-rolls.txt": None,
    "server": SERVER_CONTENTS,
    "servers.json": None,
    "settings.json": None,
}
_SUFFIXES = (".lock", ".new", ".old", ".pid")  # added to the name of one of our files
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def data_home() -> str:
    return _private_home(platformdirs.user_data_dir("dy73", appauthor=False))


def settings_home() -> str:
    return _private_home(platformdirs.user_config_dir("dy73", appauthor=False))


def server_home() -> str:
    """The data directory of a server that was not given one."""
    return os.path.join(data_home(), "server")


def _private_home(default: str) -> str:
    chosen = os.environ.get("DY73_HOME")
    home = os.path.abspath(chosen or default)
    # Created here, because `os.makedirs` would leave it open if it made it as a parent.
    with contextlib.suppress(OSError):  # the first write to the folder will report the problem
        make_private_folder(home)
    keep_private(home, HOME_CONTENTS, chosen=bool(chosen))
    return home


def keep_private(folder: str, contents: Contents, *, chosen: bool) -> None:
    """Make `folder` and our `contents` in it private, as far as possible. Never raises.

    A folder that the user has `chosen` keeps its own mode if it holds anything else.
    """
    if sys.platform == "win32":  # Windows has no modes, and a folder takes its parent's access list
        return
    try:
        status, names = os.stat(folder), os.listdir(folder)
    except OSError:
        return  # the first use of the folder will report the problem
    ours = [name for name in names if _without_suffix(name) in contents]
    chosen = chosen or os.path.islink(folder)
    has_other_uses = chosen and (len(ours) < len(names) or bool(status.st_mode & stat.S_ISVTX))
    if not has_other_uses:
        _restrict(folder, status)
    for name in ours:
        path = os.path.join(folder, name)
        if inside := contents.get(name):
            keep_private(path, inside, chosen=has_other_uses)
        else:
            with contextlib.suppress(OSError):  # it has just been deleted
                _restrict(path, os.lstat(path))


def _without_suffix(name: str) -> str:
    stem, ending = os.path.splitext(name)
    return stem if ending in _SUFFIXES else name


def _restrict(path: str, status: os.stat_result) -> None:
    """Clear the group and other permissions, except on a link or another account's file."""
    mine = sys.platform != "win32" and status.st_uid == os.geteuid()
    if mine and status.st_mode & _GROUP_AND_OTHERS and not stat.S_ISLNK(status.st_mode):
        with contextlib.suppress(OSError):  # the disk is read-only, or has no modes
            os.chmod(path, stat.S_IMODE(status.st_mode) & ~_GROUP_AND_OTHERS)

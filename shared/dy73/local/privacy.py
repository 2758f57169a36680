"""Closing DY-73's folders to other accounts, however they came to be open.

`DY73_HOME` or `--data` may name a folder that has other uses, such as `/tmp` or a project. Its mode
is then not ours to change, so each thing that DY-73 keeps in a folder is made private too. The
tables below say which things those are.
"""

import contextlib
import os
import stat
import sys

# The names in a folder that are DY-73's. One that is a folder may have a table of its own.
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
}
# Data and settings share one folder on macOS and Windows, and under `DY73_HOME`.
HOME_CONTENTS: Contents = {
    "players": None,
    "records": None,
    "roll-history.jsonl": None,
    "saved-rolls.txt": None,
    "server": SERVER_CONTENTS,
    "servers.json": None,
    "settings.json": None,
}
_SUFFIXES = (".lock", ".new", ".old")  # added to the name of one of our files
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def keep_private(folder: str, contents: Contents, *, chosen: bool) -> None:
    """Take all access away from other accounts, as far as this account can. It never raises.

    A folder that the user has `chosen` keeps its own mode if it holds anything but `contents`.
    """
    if sys.platform == "win32":  # it has no modes, and a folder takes its parent's access list
        return
    try:
        status, names = os.stat(folder), os.listdir(folder)
    except OSError:
        return  # whoever goes on to use the folder says what is wrong with it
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
    """Even root leaves alone what another account owns, and whatever a link leads to."""
    mine = sys.platform != "win32" and status.st_uid == os.geteuid()
    if mine and status.st_mode & _GROUP_AND_OTHERS and not stat.S_ISLNK(status.st_mode):
        with contextlib.suppress(OSError):  # the disk is read-only, or has no modes
            os.chmod(path, stat.S_IMODE(status.st_mode) & ~_GROUP_AND_OTHERS)

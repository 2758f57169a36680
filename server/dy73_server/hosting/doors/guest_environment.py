"""The home folder and the environment variables that a guest's client is given."""

import hashlib
import os
import shutil
import site

from dy73.local.files import make_private_folder

MAX_KEPT_HOMES = 1000  # anyone can make identities, so the least recently used homes are deleted

# What this installation may need in order to find Python, its libraries and terminal descriptions.
_SEARCH_PATHS = (
    "PYTHONHOME",
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "TERMINFO",
    "TERMINFO_DIRS",
)
# Without these, a program on Windows cannot open a socket or find its libraries.
_WINDOWS_NEEDS = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "PATH")


class KeptHomes:
    """Each guest's own folder, where their client keeps its name, token and settings."""

    def __init__(self, door_folder: str) -> None:
        self._folder = os.path.join(door_folder, "guests")
        make_private_folder(self._folder)

    def home_for(self, identity: bytes) -> str:
        """Make or find a guest's folder. Its name is a hash, so it does not give them away."""
        home = os.path.join(self._folder, hashlib.sha256(identity).hexdigest())
        make_private_folder(home)
        os.utime(home)
        with os.scandir(self._folder) as listing:
            oldest_first = sorted(listing, key=lambda entry: entry.stat().st_mtime)
        for old in oldest_first[:-MAX_KEPT_HOMES]:
            shutil.rmtree(old.path, ignore_errors=True)
        return home


def clean_environment(invite: str, home: str) -> dict[str, str]:
    """Build a client's environment afresh, so that the host's does not leak in."""
    environment = {
        name: os.pathsep.join(
            os.path.abspath(part) if part else "" for part in value.split(os.pathsep)
        )
        for name in _SEARCH_PATHS
        if (value := os.environ.get(name))
    }
    if cards := os.environ.get("DY73_CARDS"):  # the host has chosen this for every guest
        environment["DY73_CARDS"] = cards
    if "SYSTEMROOT" in os.environ:  # only Windows sets it
        environment |= {name: os.environ[name] for name in _WINDOWS_NEEDS if name in os.environ}
        environment |= dict.fromkeys(("USERPROFILE", "TEMP", "TMP"), home)
    return environment | {
        "DY73_INVITE": invite,
        "DY73_HOME": home,
        "HOME": home,
        "PYTHONSAFEPATH": "1",
        "PYTHONUSERBASE": site.getuserbase(),
    }

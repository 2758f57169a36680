"""Where this account's data and settings live. Asking for a folder also makes it private."""

import contextlib
import os

import platformdirs

from dy73.local.files import make_private_folder
from dy73.local.privacy import HOME_CONTENTS, keep_private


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

"""Where this account's data and settings live. Asking for a folder makes it private.

Paths are plain strings here: `dy73 roll` imports this module, and pathlib is slow to load.
"""

import contextlib
import os

from dy73.local.files import make_private_folder
from dy73.local.privacy import HOME_CONTENTS, SERVER_CONTENTS, keep_private


def data_home() -> str:
    if home := os.environ.get("DY73_HOME"):
        return _private_home(home, chosen=True)
    import platformdirs

    return _private_home(platformdirs.user_data_dir("dy73", appauthor=False), chosen=False)


def settings_home() -> str:
    if home := os.environ.get("DY73_HOME"):
        return _private_home(home, chosen=True)
    import platformdirs

    return _private_home(platformdirs.user_config_dir("dy73", appauthor=False), chosen=False)


def server_home(chosen: str | None = None) -> str:
    """A server's data directory: the one that was chosen, or else the usual one.

    The server makes it if it is missing.
    """
    if not chosen:
        return os.path.join(data_home(), "server")
    folder = os.path.abspath(chosen)
    keep_private(folder, SERVER_CONTENTS, chosen=True)
    return folder


def _private_home(path: str, *, chosen: bool) -> str:
    """It is made here, so that it never comes about as the open parent of something else."""
    home = os.path.abspath(path)
    with contextlib.suppress(OSError):  # whoever goes on to write there says what is wrong
        make_private_folder(home)
    keep_private(home, HOME_CONTENTS, chosen=chosen)
    return home

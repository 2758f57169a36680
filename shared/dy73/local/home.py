"""Where this account's data and settings live. Asking for a folder makes it private.

Paths are plain strings here: `dy73 roll` imports this module, and pathlib is slow to load.
"""

import contextlib
import os

from dy73.local.files import make_private_folder
from dy73.local.privacy import HOME_CONTENTS, keep_private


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


def server_home() -> str:
    """The data directory of a server that was not given one."""
    return os.path.join(data_home(), "server")


def _private_home(path: str, *, chosen: bool) -> str:
    """Make the folder now. Left to be made as the parent of another, it would be open."""
    home = os.path.abspath(path)
    with contextlib.suppress(OSError):  # whoever goes on to write there says what is wrong
        make_private_folder(home)
    keep_private(home, HOME_CONTENTS, chosen=chosen)
    return home

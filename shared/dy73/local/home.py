"""Where this account's data and settings live.

Paths are plain strings here: `dy73 roll` imports this module, and pathlib is slow to load.
"""

import os


def data_home() -> str:
    if home := os.environ.get("DY73_HOME"):
        return os.path.abspath(home)
    import platformdirs

    return platformdirs.user_data_dir("dy73", appauthor=False)


def settings_home() -> str:
    if home := os.environ.get("DY73_HOME"):
        return os.path.abspath(home)
    import platformdirs

    return platformdirs.user_config_dir("dy73", appauthor=False)


def server_home() -> str:
    """The data directory of a server that was not given one."""
    return os.path.join(data_home(), "server")

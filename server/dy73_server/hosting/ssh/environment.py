"""A client's environment, built from nothing: neither the host's nor the ssh user's."""

import functools
import locale
import os
import re
import site
from collections.abc import Mapping

# What this installation may need in order to find Python, its libraries and terminal descriptions.
_SEARCH_PATHS = (
    "PYTHONHOME",
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "TERMINFO",
    "TERMINFO_DIRS",
)
_TERMINAL_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,63}")  # curses makes a path of it


def client_environment(
    invite: str, home: str, terminal: str, offered: Mapping[bytes, bytes]
) -> dict[str, str]:
    """`offered` is what the user's ssh sent. It only chooses between UTF-8 and ASCII."""
    environment = {
        name: os.pathsep.join(part and os.path.abspath(part) for part in value.split(os.pathsep))
        for name in _SEARCH_PATHS
        if (value := os.environ.get(name))
    }
    return environment | {
        "DY73_INVITE": invite,
        "DY73_HOME": home,
        "HOME": home,
        "PYTHONSAFEPATH": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "TERM": terminal if _TERMINAL_NAME.fullmatch(terminal) else "unknown",
        "LC_ALL": _utf8_locale() if _wants_utf8(offered) else "C",
    }


def _wants_utf8(offered: Mapping[bytes, bytes]) -> bool:
    for name in (b"LC_ALL", b"LC_CTYPE", b"LANG"):
        if value := offered.get(name):
            return b"utf8" in value.lower().replace(b"-", b"")
    return True  # Windows and phones say nothing, and speak UTF-8


@functools.cache
def _utf8_locale() -> str:
    before = locale.setlocale(locale.LC_CTYPE)
    for name in ("C.UTF-8", "en_US.UTF-8", before):
        try:
            locale.setlocale(locale.LC_CTYPE, name)
        except locale.Error:
            continue
        locale.setlocale(locale.LC_CTYPE, before)
        return name
    return "C"

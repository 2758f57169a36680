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
_LANGUAGE = re.compile(rb"(?:^|:)([a-z]{2})(?![a-z])")


def client_environment(
    invite: str, home: str, terminal: str, offered: Mapping[bytes, bytes]
) -> dict[str, str]:
    """`offered` is what the user's ssh sent. It chooses UTF-8 or ASCII, and keyboard layouts."""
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
        "LANGUAGE": _languages(offered),
    }


def _languages(offered: Mapping[bytes, bytes]) -> str:
    """The language codes in the user's locale, which tell the client where letters are."""
    locales = (value for name, value in offered.items() if name.startswith((b"LANG", b"LC_")))
    codes = {code.decode() for value in locales for code in _LANGUAGE.findall(value)}
    return ":".join(sorted(codes))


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

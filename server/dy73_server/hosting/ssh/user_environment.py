"""The home folder and the environment variables that an ssh user's client is given."""

import contextlib
import functools
import locale
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping

from dy73.local.files import make_private_folder
from dy73_server.hosting.doors.guest_environment import KeptHomes, clean_environment

_TERMINAL_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,63}")  # curses makes a path of it
_LANGUAGE = re.compile(rb"(?:^|:)([a-z]{2})(?![a-z])")


class Homes:
    """Each ssh user's own folder, where their client keeps its name, token and settings."""

    def __init__(self, folder: str) -> None:
        self._kept = KeptHomes(folder)
        self._temporary = os.path.join(folder, "passing")
        shutil.rmtree(self._temporary, ignore_errors=True)  # left behind if the door was killed
        make_private_folder(self._temporary)

    @contextlib.contextmanager
    def home_for(self, public_key: bytes | None) -> Iterator[str]:
        """Yield the key's permanent folder, or a temporary one for a user with no key."""
        if public_key is None:
            folder = tempfile.TemporaryDirectory(dir=self._temporary, ignore_cleanup_errors=True)
            with folder as home:
                yield home
        else:
            yield self._kept.home_for(public_key)


def client_environment(
    invite: str, home: str, terminal: str, offered: Mapping[bytes, bytes]
) -> dict[str, str]:
    """Build a client's environment afresh, so neither the host's nor the ssh user's leaks in.

    `offered` holds the variables that the user's ssh sent. They only choose between UTF-8 and
    ASCII, and select keyboard layouts.
    """
    return clean_environment(invite, home) | {
        "TERM": terminal if _TERMINAL_NAME.fullmatch(terminal) else "unknown",
        "LC_ALL": _utf8_locale() if _wants_utf8(offered) else "C",
        "LANGUAGE": _languages(offered),
    }


def _languages(offered: Mapping[bytes, bytes]) -> str:
    """The language codes in the user's locale, from which the client picks keyboard layouts."""
    locales = (value for name, value in offered.items() if name.startswith((b"LANG", b"LC_")))
    codes = {code.decode() for value in locales for code in _LANGUAGE.findall(value)}
    return ":".join(sorted(codes))


def _wants_utf8(offered: Mapping[bytes, bytes]) -> bool:
    for name in (b"LC_ALL", b"LC_CTYPE", b"LANG"):
        if value := offered.get(name):
            return b"utf8" in value.lower().replace(b"-", b"")
    return True  # Windows and phones send no locale, and use UTF-8


@functools.cache
def _utf8_locale() -> str:
    before = locale.setlocale(locale.LC_CTYPE)
    for name in ("C.UTF-8", "en_US.UTF-8", before):
        with contextlib.suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            locale.setlocale(locale.LC_CTYPE, before)
            return name
    return "C"

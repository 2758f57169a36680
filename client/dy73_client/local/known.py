"""The servers that this account has joined. The file is private, as it holds their invites."""

import contextlib
import os
import time
from typing import NamedTuple

from dy73.invite import Invite, parse_invite
from dy73.local.files import UnreadableFile, read_document, set_aside, write_document
from dy73.local.home import data_home
from dy73.refusal import Refused
from dy73.text import checked_name

VERSION = 1
KEPT = 6


class KnownServer(NamedTuple):
    invite: Invite
    host: str | None  # the host's name, if it was seen
    name: str | None  # this player's name on that server
    time: float  # of the last visit, in seconds since 1970


def known_servers() -> list[KnownServer]:
    """Return the servers, most recent first. Raises `UnreadableFile`."""
    try:
        return [_parse_entry(entry) for entry in read_document(_path(), VERSION)["servers"]]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError:
        raise UnreadableFile("cannot be read") from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, Refused):
        raise UnreadableFile("does not hold a list of servers") from None


def remember(invite: Invite, host: str | None, name: str | None) -> None:
    """Record a visit, replacing any entry with the same code or address."""
    with contextlib.suppress(OSError):  # on a read-only disk, the invite must be typed again
        try:
            others = known_servers()
        except UnreadableFile:
            set_aside(_path())
            others = []
        same = [each for each in others if each.invite.code == invite.code]
        host = host or next((each.host for each in same), None)
        others = [e for e in others if e not in same and e.invite.address != invite.address]
        _store([KnownServer(invite, host, name, int(time.time())), *others][:KEPT])


def forget_all() -> None:
    """Empty the list. Raises `OSError`."""
    _store([])


def _parse_entry(entry: dict[str, str]) -> KnownServer:
    host, name = (
        None if entry[key] is None else checked_name(entry[key]) for key in ("host", "name")
    )
    return KnownServer(parse_invite(entry["invite"]), host, name, int(entry["time"]))


def _store(servers: list[KnownServer]) -> None:
    entries = [{**server._asdict(), "invite": str(server.invite)} for server in servers]
    write_document(_path(), VERSION, {"servers": entries})


def _path() -> str:
    return os.path.join(data_home(), "servers.json")

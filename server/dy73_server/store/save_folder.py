"""A game's folder of saved files. Reading and writing block, so the worker thread does them."""

import contextlib
import hashlib
import os
import re
import time
from collections.abc import Collection, Container
from datetime import UTC, datetime
from typing import NamedTuple

from dy73.games.saving import NotOverwrittenReason, SaveFormat, SaveInfo
from dy73.local.files import UnreadableFile, make_private_folder, read_small, write_atomically
from dy73.notices import SaveListing
from dy73.refusal import Refused
from dy73.text import lookalike_key, unique_name
from dy73_server import limits
from dy73_server.errors import cause

_DATE_IN_NAME = re.compile(r"(?<![0-9])[0-9]{4}(?:_[0-9]{1,2}){4,5}(?![0-9])")


class Written(NamedTuple):
    name: str
    not_overwritten: NotOverwrittenReason | None = None  # why it is not the file that was asked for


def digest_of(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


class SaveFolder:
    def __init__(self, data_dir: str, layout: SaveFormat) -> None:
        self._folder = os.path.join(data_dir, layout.folder)
        self._format = layout
        self._cache: dict[tuple[int, int, int, str], SaveListing] = {}
        with contextlib.suppress(OSError):  # so that a host sees where files go
            make_private_folder(self._folder)

    def listing(self) -> list[SaveListing]:
        """List the saves, newest first. A file is read again only if it has changed."""
        known = {}
        for name, entry in self._scan().items():
            with contextlib.suppress(OSError):  # it has just been deleted
                status = entry.stat(follow_symlinks=False)
                key = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, name)
                known[key] = self._cache.get(key) or self._describe(name, entry, status.st_mtime)
        self._cache = known
        oldest_first = sorted(known, key=lambda key: (known[key]["time"], key))
        return [known[key] for key in reversed(oldest_first)]

    def load(self, name: str) -> SaveInfo:
        # The name is only ever looked up among the files found here: it never becomes a path.
        if (entry := self._scan().get(name)) is None:
            raise Refused(f"There is no saved game called {name[:60]!a}.", "missing")
        try:
            return self._read(entry)
        except Refused as problem:
            raise Refused(f"{name} cannot be loaded. {problem}", "storage") from None

    def save(self, data: bytes, over: str | None, new: str, own: Collection[str]) -> Written:
        """Overwrite the file called `over` if its digest is in `own`, or else write a new file.

        The server has one worker thread, so no other table saves between the check and the write.
        """
        try:
            make_private_folder(self._folder)
            files = self._scan()
            reason = _why_not_overwrite(files.get(over), own) if over else None
            if over and not reason:
                name, path = over, files[over].path
            else:
                # `new` exists if this save was cut short by a kill. It may have changed since.
                taken = new in files and _why_not_overwrite(files[new], own) is not None
                name = self.new_name(()) if taken else new
                path = os.path.join(self._folder, name)
            write_atomically(path, data, mode=0o644)
        except OSError as error:
            raise Refused(f"Could not save: {cause(error)}. The game goes on.", "storage") from None
        return Written(name, reason)

    def new_name(self, reserved: Container[str]) -> str:
        """A file name made from the time, moved on a second at a time until the name is free."""
        second = int(time.time())
        while True:
            date = time.strftime("%Y_%m_%d_%H_%M_%S", time.gmtime(second))
            name = self._format.prefix + date + self._format.suffix
            if name not in reserved and not os.path.lexists(os.path.join(self._folder, name)):
                return name
            second += 1

    def _scan(self) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(self._folder) as entries:
                return {
                    _printable(entry.name): entry
                    for entry in entries
                    if entry.name.lower().endswith(self._format.suffix)
                }
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise Refused(f"Cannot read the save directory: {cause(error)}.", "storage") from None

    def _describe(self, name: str, entry: os.DirEntry[str], changed: float) -> SaveListing:
        """Summarise a file. A copy gets a new time, so a date in it or its name is preferred."""
        in_name = _DATE_IN_NAME.search(name)
        when = _timestamp(in_name[0] if in_name else None) or changed
        listing = SaveListing(file=name, time=when, names=[], drawn=0, finished=False, problem=None)
        try:
            game = self._read(entry)
        except Refused as problem:
            listing["problem"] = str(problem)
        else:
            listing["time"] = _timestamp(game["written"]) or when
            listing["names"] = game["names"]
            listing["drawn"], listing["finished"] = self._format.progress(game)
        return listing

    def _read(self, entry: os.DirEntry[str]) -> SaveInfo:
        data = _contents(entry)
        game = self._format.read(data)
        game["digest"] = digest_of(data)
        names = game["names"]
        for seat, name in enumerate(names):
            names[seat] = unique_name(name, set(map(lookalike_key, names[:seat])))
        return game


def _contents(entry: os.DirEntry[str]) -> bytes:
    if entry.is_symlink():
        raise Refused("It is a link, which could lead out of the save directory.", "storage")
    try:
        return read_small(entry.path, limits.SAVE_BYTES)
    except UnreadableFile as problem:
        raise Refused(f"It {problem}.", "storage") from None
    except OSError as error:
        raise Refused(f"It cannot be read: {cause(error)}.", "storage") from None


def _why_not_overwrite(
    entry: os.DirEntry[str] | None, own: Collection[str]
) -> NotOverwrittenReason | None:
    """The reason not to overwrite a file, or None if its digest is one of the table's own."""
    if entry is None:
        return "missing"
    if not own:
        return "unchecked"
    try:
        return None if digest_of(_contents(entry)) in own else "changed"
    except Refused:
        return "changed"


def _printable(name: str) -> str:
    """Escape a file name, which may hold terminal codes or bytes that are not text."""
    if name.isprintable():
        return name
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)


def _timestamp(date: str | None) -> float | None:
    """Parse a UTC year, month, day, hour, minute and optional second into a Unix time."""
    try:
        numbers = [int(digits) for digits in re.findall("[0-9]+", date or "")]
        year, month, day, hour, minute, second, *_ = [*numbers, 0]
        moment = datetime(year, month, day, hour, minute, second, tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    return moment.timestamp() if 1970 < year < 3000 else None  # every system can show these

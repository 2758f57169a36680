"""The history that `dy73 roll` and the dice table share.

The file has one line of JSON for its version, and then one for each roll.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from dy73.dice.parsing.text import printable_text
from dy73.local.files import write_atomically
from dy73.local.home import data_home
from dy73.local.lock import lock_beside, why_not_written
from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.lines import split_lines

VERSION = 1
# Past this the oldest rolls are forgotten, down to half of it. Numbers are never reused.
MAX_BYTES = 256_000
_VERSION_KEY = "dy73_roll_history"
_HEADER = f'{{"{_VERSION_KEY}": {VERSION}}}\n'.encode()
_MAX_RESULT = 200


class HistoryError(Exception):
    """The history cannot be used; the message says why."""


@dataclass
class HistoryEntry:
    expression: str
    result: str
    any_dice: bool
    number: int = 0

    def __post_init__(self) -> None:
        if len(self.result) > _MAX_RESULT:  # cut at a space, so never inside a number
            self.result = self.result[: _MAX_RESULT - 3].rpartition(" ")[0] + " ..."

    def to_json(self) -> dict[str, object]:
        return {"number": self.number, **vars(self)}  # the number comes first


def history_path() -> str:
    return os.path.join(data_home(), "roll-history.jsonl")


def load(warn: Callable[[str], None] | None = None) -> list[HistoryEntry]:
    """Return the entries, oldest first. Damaged lines are skipped and reported to `warn`."""
    path = history_path()
    try:
        lines = _entry_lines(_read(path), path)
    except OSError as error:
        raise HistoryError(f"Cannot read {path}: {error.strerror}.") from None
    entries = [entry for line in lines if (entry := _parse(line))]
    if warn and len(entries) < len(lines):
        warn(f"Skipped {len(lines) - len(entries)} damaged line(s) in {path}.")
    return entries


def find_entry(entries: list[HistoryEntry], number: int | None) -> HistoryEntry:
    """Return the entry with this number, or the latest if `number` is None."""
    if not entries:
        raise LineError("There is no earlier roll to repeat.")
    for entry in reversed(entries):
        if number in (None, entry.number):
            return entry
    first, last = entries[0].number, entries[-1].number
    raise LineError(f"There is no such roll; the history has {first} to {last}.")


def append(entries: list[HistoryEntry]) -> None:
    """Number the entries and add them to the file. Several processes may do so at once."""
    path = history_path()
    try:
        with lock_beside(path):
            _append(path, entries)
    except OSError as error:
        raise HistoryError(f"Cannot write {path}: {why_not_written(error)}.") from None


def _append(path: str, entries: list[HistoryEntry]) -> None:
    data = _read(path)
    lines = _entry_lines(data, path)
    last = next((entry.number for line in reversed(lines) if (entry := _parse(line))), 0)
    for number, entry in enumerate(entries, last + 1):
        entry.number = number
    added = "".join(f"{json.dumps(entry.to_json())}\n" for entry in entries).encode()
    if data.startswith(_HEADER) and data.endswith(b"\n") and len(data + added) <= MAX_BYTES:
        with open(path, "ab") as file:
            file.write(added)
        return
    # The file is new, full, cut short or re-encoded by an editor, so write it afresh.
    body = "".join(f"{line}\n" for line in lines).encode() + added
    if len(_HEADER + body) > MAX_BYTES:
        body = body[-MAX_BYTES // 2 :].partition(b"\n")[2]
    write_atomically(path, _HEADER + body)


def _read(path: str) -> bytes:
    with suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return b""


def _entry_lines(data: bytes, path: str) -> list[str]:
    lines = [line for line in split_lines(data) if line]
    if not lines:
        return []
    version = _json_object(lines[0]).get(_VERSION_KEY)
    if not isinstance(version, int):
        raise HistoryError(f"{path} is not a roll history; move it away to start a new one.")
    if version > VERSION:
        raise HistoryError(f"{path} is from a newer DY-73; upgrade to use it.")
    return lines[1:]


def _json_object(line: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(line), dict):
            return value
    return {}


def _parse(line: str) -> HistoryEntry | None:
    match _json_object(line):
        case {"number": int(number), "expression": str(text), "result": str(result), **rest}:
            if 0 < number < 2**63:
                any_dice = rest.get("any_dice") is True
                return HistoryEntry(printable_text(text), printable_text(result), any_dice, number)
    return None

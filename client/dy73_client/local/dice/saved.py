"""The file of saved rolls. It has one `name = roll` on each line, and people may edit it."""

import os
import re

from dy73.dice.parsing.text import printable_text
from dy73.local.files import UnreadableFile, read_small, write_atomically
from dy73.local.home import settings_home
from dy73.local.lock import lock_beside, why_not_written
from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.lines import MAX_LINE, split_lines
from dy73_client.local.dice.names import RollNames, check_name, lookup_key

VERSION = 1
MAX_BYTES = 256 * 1024
NONE_YET = "No saved rolls yet. Save one with: sword = d20+7 / d8+4"
_MAX_REPORTED = 5
_HEADER = "# DY-73 saved rolls, version "


def saved_path() -> str:
    return os.path.join(settings_home(), "saved-rolls.txt")


def load() -> tuple[RollNames, str]:
    """Return the rolls that can be read, and a message about any problem with the file."""
    try:
        lines = _read_file()
    except LineError as error:
        return RollNames(), str(error)
    rolls, damaged = _parse_lines(lines)
    problems = _repeated_names(rolls)
    if damaged:
        more = f" and {len(damaged) - 1} more" if len(damaged) > 1 else ""
        problems.append(f"Skipped line {damaged[0] + 1}{more} of {saved_path()}: not name = roll.")
    return RollNames(rolls.values()), " ".join(problems)


def _repeated_names(rolls: dict[int, tuple[str, str]]) -> list[str]:
    """Return a warning for each of the first few names that are on more than one line."""
    numbers: dict[str, list[int]] = {}
    for index, (name, _) in rolls.items():
        numbers.setdefault(lookup_key(name), []).append(index + 1)
    repeated = [lines for lines in numbers.values() if len(lines) > 1]
    problems = []
    for *earlier, last in repeated[:_MAX_REPORTED]:
        listed = ", ".join(map(str, earlier[:_MAX_REPORTED]))
        if more := len(earlier[_MAX_REPORTED:]):
            listed += f", {more} more"
        problems.append(
            f"{rolls[last - 1][0]} is on lines {listed} and {last} of {saved_path()}; "
            f"line {last} is used."
        )
    if more := len(repeated[_MAX_REPORTED:]):
        problems.append(f"There are other repeated names ({more} more).")
    return problems


def save(name: str, text: str, any_dice: bool = False) -> str:
    """Save a roll and return the confirmation to show. Raises `LineError`."""
    check_name(name)
    before = _update_file(name, text, any_dice)
    was = f" (it was {before})" if before not in ("", text) else ""
    return printable_text(f"Saved {name} = {text}{was}")


def forget(name: str) -> str:
    if not name:
        raise LineError("Say which saved roll to forget, as in: forget sword")
    return printable_text(f"Forgot {name} = {_update_file(name, None, False)}")


def _update_file(name: str, text: str | None, any_dice: bool) -> str:
    """Save `text` under the name, or delete the name if it is None. Return the previous roll.

    Comments and damaged lines are kept. A file that is over the size limit may still be changed
    in a way that does not make it longer.
    """
    path, key = saved_path(), lookup_key(name)
    try:
        with lock_beside(path):
            lines = _read_file(any_size=text is None)
            rolls, _ = _parse_lines(lines)
            names = RollNames(rolls.values())
            if text is None:
                names.check_forgetting(name)
            else:
                names.check_saving(name, text, any_dice)
            indexes = [index for index, (other, _) in rolls.items() if lookup_key(other) == key]
            previous = [rolls[index][1] for index in indexes]
            at = indexes[0] if indexes else len(lines)
            lines = [line for index, line in enumerate(lines) if index not in indexes]
            lines[at:at] = [] if text is None else [f"{name} = {text}"]
            if not any(line.startswith(_HEADER) for line in lines):
                lines.insert(0, f"{_HEADER}{VERSION}")
            data = ("\n".join(lines).rstrip() + "\n").encode()
            if len(data) > MAX_BYTES and len(text or "") > sum(map(len, previous)):
                raise LineError(f"Saved rolls can take {MAX_BYTES // 1024} kB; forget some first.")
            write_atomically(os.path.realpath(path), data)
    except OSError as error:
        raise LineError(f"Cannot write {path}: {why_not_written(error)}.") from None
    return " and ".join(list(dict.fromkeys(previous))[-_MAX_REPORTED:])


def _read_file(any_size: bool = False) -> list[str]:
    path = saved_path()
    try:
        # An editor may have saved the file as UTF-32, at four bytes to a character.
        limit = os.path.getsize(path) if any_size else 4 * MAX_BYTES
        lines = split_lines(read_small(path, limit))
        for line in lines:
            if len(line) >= MAX_LINE or re.search(r"[\x00-\x08\ufffd]", line):
                raise UnreadableFile("is not a text file of rolls")
            if (header := re.match(rf"{_HEADER}(\d{{1,9}})", line)) and int(header[1]) > VERSION:
                raise UnreadableFile("was written by a newer version of DY-73")
    except FileNotFoundError:
        return []
    except OSError as error:
        raise LineError(f"Cannot read {path}: {error.strerror}.") from None
    except UnreadableFile as problem:
        raise LineError(f"{path} {problem}, so it is left as it is.") from None
    return lines


def _parse_lines(lines: list[str]) -> tuple[dict[int, tuple[str, str]], list[int]]:
    """Return the name and roll on each good line, by index, and the indexes of damaged lines."""
    rolls, damaged = {}, []
    for index, line in enumerate(lines):
        if not line or line.startswith("#"):
            continue
        name, _, text = map(str.strip, line.partition("="))
        try:
            check_name(name)
        except LineError:
            text = ""
        if text:
            rolls[index] = name, text
        else:
            damaged.append(index)
    return rolls, damaged

"""Reads and writes Bingo saves, as docs/bingo-saves.md describes them.

A save has the original game's layout, followed by DY-73's trailer with the names and marks.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any, NotRequired

from dy73.encoding import decode
from dy73.games.bingo.cards import COLUMNS, PER_ROW, ROWS, prizes_won
from dy73.games.bingo.marks import damaged, marks_before_the_house, read_marks, write_marks
from dy73.games.bingo.types import BALLS, BINGO, Card, SavedMarks
from dy73.games.outline import Options
from dy73.games.saving import SaveFormat, SaveInfo
from dy73.refusal import Refused
from dy73.text import MAX_NAME, human_name, name_key, plain
from dy73.wire.shapes import find_mismatch

# The trailer's versions. A plain game is written as version 1, as it has no marks to store.
PLAIN_VERSION, EYES_DOWN_VERSION = 1, 2
MIN_CARDS, MAX_CARDS = BINGO.seats
_HEADING = re.compile(r"DY-73\s+save\s+([0-9]{1,9})\b\s*(.*)", re.IGNORECASE)
_WRITTEN = re.compile(r"(?:at\s+([0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8})\s+UTC)?", re.IGNORECASE)
_SEAT = re.compile(r'(player|computer)\s+(".*")', re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]{1,9}(?:,[0-9]{1,9})*")
_PADDING = " \t,;\x1a\0\xa0\ufeff"  # a spreadsheet pads short rows; DOS ends a file with Ctrl-Z

NumberedLines = Iterator[tuple[int, str]]


class SavedGame(SaveInfo):
    drawn: list[int]
    cards: list[Card]
    eyes_down: NotRequired[SavedMarks]


class BingoFile(SaveFormat):
    folder = "bingo"
    prefix = "Bingo_save_"
    suffix = ".bng"

    def read(self, data: bytes) -> SavedGame:
        return read_save(data)

    def progress(self, saved: SavedGame) -> tuple[int, bool]:
        # An eyes-down game goes on past a full house, and cannot be saved once it has ended.
        return len(saved["drawn"]), "eyes_down" not in saved and _has_full_house(saved)

    def required_options(self, saved: SavedGame) -> Options:
        return {"marking": "daub"} if "eyes_down" in saved else {}


def _has_full_house(game: SavedGame) -> bool:
    return bool(prizes_won(game["cards"], game["drawn"])["full_house"])


def is_saved_game(value: Any) -> bool:
    """Whether `value` is a game that a save file could hold."""
    if find_mismatch(value, SavedGame) is not None:
        return False
    try:
        again = read_save(write_save(value))
    except (Refused, UnicodeError):
        return False
    return all(again.get(k) == value[k] for k in ("drawn", "cards", "eyes_down") if k in value)


def write_save(game: SavedGame) -> bytes:
    lines = [_joined(game["drawn"] + [0] * (BALLS - len(game["drawn"]))), str(len(game["cards"]))]
    for card in game["cards"]:
        lines += [*map(_joined, card), ""]
    when = f" at {game['written']} UTC" if game["written"] else ""
    version = EYES_DOWN_VERSION if "eyes_down" in game else PLAIN_VERSION
    lines += ["", f"DY-73 save {version}{when}"]
    for seat, name in enumerate(game["names"]):
        kind = "computer" if seat in game["computers"] else "player"
        lines.append(f"{kind} {_quoted(name)}")
    if "eyes_down" in game:
        lines += write_marks(game["eyes_down"])
    return "".join(line + "\n" for line in lines).encode()


def _quoted(name: str) -> str:
    """Write the name as a JSON string, escaping the characters that a spreadsheet splits at."""
    return '"' + re.sub(r'[",;\\]', lambda match: f"\\u{ord(match[0]):04x}", name) + '"'


def _joined(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def read_save(data: bytes) -> SavedGame:
    """Parse a save. Raises `Refused` with a message that names the damaged line."""
    raw = re.split(r"\r*\n|\r", decode(data))
    non_empty = [(number, text) for number, line in enumerate(raw, 1) if (text := _trimmed(line))]
    end = non_empty[-1][0] + 1 if non_empty else 1
    lines = iter(non_empty)

    def numbers(what: str, count: int) -> tuple[int, list[int]]:
        line, text = next(lines, (end, ""))
        if not text:
            raise damaged(line, f"the file ends where {what} should be")
        found = _parse_numbers(line, text, what)
        if len(found) != count:
            raise damaged(line, f"{what} has {len(found)} numbers instead of {count}")
        return line, found

    drawn = _parse_draws(*numbers("the list of draws", BALLS))
    line, (count,) = numbers("the card count", 1)
    if not MIN_CARDS <= count <= MAX_CARDS:
        raise damaged(line, f"a game has {MIN_CARDS} to {MAX_CARDS} cards, not {count}")
    cards: list[Card] = [[] for _ in range(count)]
    for index, card in enumerate(cards, 1):
        for row in range(1, ROWS + 1):
            what = f"card {index}, row {row}"
            line, cells = numbers(what, COLUMNS)
            if (held := COLUMNS - cells.count(0)) != PER_ROW:
                raise damaged(line, f"{what} holds {held} numbers instead of {PER_ROW}")
            card.append(cells)
    # With no line break after it, one digit in the last column (80 to 90) was cut short.
    if line == len(raw) and 0 < cards[-1][-1][-1] < 10:
        raise damaged(line, "the file stops in the middle of a number")
    names = [f"Player {number}" for number in range(1, count + 1)]
    game = SavedGame(drawn=drawn, cards=cards, names=names, computers=[], written=None)
    _read_trailer(lines, game, end)
    return game


def _trimmed(line: str) -> str:
    """Strip the padding and empty cells that a spreadsheet adds to a line."""
    line = line.strip(_PADDING)
    end = len(line)
    while line.endswith('""', 0, end) and (end == 2 or line[end - 3] in _PADDING):
        end -= 2  # an empty cell, in quotes
        while end and line[end - 1] in _PADDING:
            end -= 1
    return line[:end]


def _parse_numbers(line: int, text: str, what: str) -> list[int]:
    if not _NUMBERS.fullmatch(text):
        words = [w.strip('"').removesuffix(".0") for w in re.split(r"\s*[,;]\s*|\s+", text)]
        for word in words:
            if not re.fullmatch("[0-9]{1,9}", word):
                raise damaged(line, f"{what} has {word[:12]!a} where a number should be")
        text = ",".join(words)
    found = list(map(int, text.split(",")))
    if max(found) > BALLS:
        raise damaged(line, f"{what} has {max(found)}, but no number is above {BALLS}")
    return found


def _parse_draws(line: int, padded: list[int]) -> list[int]:
    drawn = [number for number in padded if number]
    if padded[: len(drawn)] != drawn:
        raise damaged(line, "the draws go on after a 0")
    if len(set(drawn)) < len(drawn):
        twice = next(number for number in drawn if drawn.count(number) > 1)
        raise damaged(line, f"ball {twice} is drawn twice")
    return drawn


def _read_trailer(lines: NumberedLines, game: SavedGame, end: int) -> None:
    """Fill in the game's date, names and marks, if the file has a trailer."""

    def next_line() -> tuple[int, str]:
        line, text = next(lines, (end, ""))
        return line, _unquoted(text)

    count = len(game["cards"])
    line, text = next(lines, (end, ""))
    if not text:
        return
    heading = _HEADING.fullmatch(_unquoted(text))
    if not heading:
        raise damaged(line, f"there is more after the {count} cards that the file announces")
    if (version := int(heading[1])) > EYES_DOWN_VERSION:
        raise damaged(line, "it was saved by a newer version of DY-73")
    if not (written := _WRITTEN.fullmatch(heading[2])):
        raise damaged(line, "the date should be written like: at 2031-03-09 19:45:00 UTC")
    game["written"] = written[1]
    for seat in range(count):
        line, text = next_line()
        match = _SEAT.fullmatch(text)
        if not match or not (name := _parse_name(match[2])):
            raise damaged(line, f'card {seat + 1} needs a name, written like: player "Ada"')
        if match[1].lower() == "computer":
            game["computers"].append(seat)
        else:
            with contextlib.suppress(Refused):  # a name that breaks the rules still loads
                name = human_name(name)
        game["names"][seat] = name
    last = "the last name"
    if version == EYES_DOWN_VERSION:
        game["eyes_down"] = read_marks(next_line, game["cards"], game["drawn"])
        last = "the caller"
    elif game["written"] and _has_full_house(game):
        # DY-73 dates every save, and saves only running games. A plain game ends at its full house,
        # so this one was played eyes down, and saved by a release that kept no daubs or claims.
        game["eyes_down"] = marks_before_the_house(game["cards"], game["drawn"])
    for line, _ in lines:
        raise damaged(line, f"there is more after {last}")


def _unquoted(text: str) -> str:
    """Undo a spreadsheet's quoting of a cell."""
    text = " ".join(text.split())
    return text[1:-1].replace('""', '"') if text[:1] == text[-1:] == '"' else text


def _parse_name(quoted: str) -> str | None:
    try:
        name = plain(json.loads(quoted))
    except ValueError:
        return None
    # A suffix such as " (2)" can make a stored name longer than a typed one.
    return name if name_key(name) and len(name) <= 2 * MAX_NAME else None

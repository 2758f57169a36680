"""The text of a Bingo save: the original program's layout, then our trailer. See docs/bingo.md."""

import json
import re
from collections.abc import Iterator
from typing import TypedDict

from dy73.refusal import Refused
from dy73.states import BALLS, Card
from dy73.text import MAX_NAME, likeness, plain
from dy73_server.games.bingo_cards import COLUMNS, PER_ROW, ROWS, STRIP

VERSION = 1
FEWEST_CARDS = 2
_TRAILER = re.compile(r"DY-73\s+save\s+([0-9]{1,9})[\s,;]*", re.IGNORECASE)
_SEAT = re.compile(r'(player|computer)\s+(".*")[\s,;]*')
_NUMBERS = re.compile(r"[0-9]{1,9}(?:,[0-9]{1,9})*")
_PADDING = " \t,;\x1a\0\xa0\ufeff"  # a spreadsheet pads short rows; DOS ends a file with Ctrl-Z

Lines = Iterator[tuple[int, str]]


class SavedGame(TypedDict):
    drawn: list[int]
    cards: list[Card]
    names: list[str]
    computers: list[int]  # the seats that DY-73 held


def write_save(game: SavedGame) -> bytes:
    lines = [_joined(game["drawn"] + [0] * (BALLS - len(game["drawn"]))), str(len(game["cards"]))]
    for card in game["cards"]:
        lines += [*map(_joined, card), ""]
    lines += ["", f"DY-73 save {VERSION}"]
    for seat, name in enumerate(game["names"]):
        kind = "computer" if seat in game["computers"] else "player"
        lines.append(f"{kind} {json.dumps(name, ensure_ascii=False)}")
    return "".join(line + "\n" for line in lines).encode()


def _joined(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def read_save(data: bytes) -> SavedGame:
    """Raises `Refused` with a sentence that names the line."""
    raw = re.split(r"\r*\n|\r", _decoded(data))
    filled = [
        (number, text) for number, line in enumerate(raw, 1) if (text := line.strip(_PADDING))
    ]
    end = filled[-1][0] + 1 if filled else 1
    lines = iter(filled)

    def numbers(what: str, count: int) -> tuple[int, list[int]]:
        line, text = next(lines, (end, ""))
        if not text:
            raise _damaged(line, f"the file ends where {what} should be")
        found = _numbers(line, text, what)
        if len(found) != count:
            raise _damaged(line, f"{what} has {len(found)} numbers instead of {count}")
        return line, found

    drawn = _draws(*numbers("the list of draws", BALLS))
    line, (count,) = numbers("the card count", 1)
    if not FEWEST_CARDS <= count <= STRIP:
        raise _damaged(line, f"a game has {FEWEST_CARDS} to {STRIP} cards, not {count}")
    cards: list[Card] = [[] for _ in range(count)]
    for index, card in enumerate(cards, 1):
        for row in range(1, ROWS + 1):
            what = f"card {index}, row {row}"
            line, cells = numbers(what, COLUMNS)
            if (held := COLUMNS - cells.count(0)) != PER_ROW:
                raise _damaged(line, f"{what} holds {held} numbers instead of {PER_ROW}")
            card.append(cells)
    names, computers = _trailer(lines, count, end)
    return {"drawn": drawn, "cards": cards, "names": names, "computers": computers}


def _decoded(data: bytes) -> str:
    try:
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            return data.decode("utf-16")
        if data[1:2] == b"\0" != data[:1]:
            return data.decode("utf-16-le")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # what an old Windows editor writes


def _numbers(line: int, text: str, what: str) -> list[int]:
    if not _NUMBERS.fullmatch(text):
        words = [word.strip('"') for word in re.split(r"\s*[,;]\s*|\s+", text)]
        for word in words:
            if not re.fullmatch("[0-9]{1,9}", word):
                raise _damaged(line, f"{what} has {word[:12]!a} where a number should be")
        text = ",".join(words)
    found = list(map(int, text.split(",")))
    if max(found) > BALLS:
        raise _damaged(line, f"{what} has {max(found)}, but no number is above {BALLS}")
    return found


def _draws(line: int, padded: list[int]) -> list[int]:
    drawn = [number for number in padded if number]
    if padded[: len(drawn)] != drawn:
        raise _damaged(line, "the draws go on after a 0")
    if len(set(drawn)) < len(drawn):
        twice = next(number for number in drawn if drawn.count(number) > 1)
        raise _damaged(line, f"ball {twice} is drawn twice")
    return drawn


def _trailer(lines: Lines, count: int, end: int) -> tuple[list[str], list[int]]:
    line, text = next(lines, (end, ""))
    if not text:
        return [f"Player {number}" for number in range(1, count + 1)], []
    heading = _TRAILER.fullmatch(text)
    if not heading:
        raise _damaged(line, f"there is more after the {count} cards that the file announces")
    if int(heading[1]) > VERSION:
        raise _damaged(line, "it was saved by a newer version of DY-73")
    names, computers = [], []
    for seat in range(count):
        line, text = next(lines, (end, ""))
        try:
            match = _SEAT.fullmatch(text)
            name = plain(json.loads(match[2])) if match else ""
        except ValueError:
            name = ""
        if not likeness(name) or len(name) > 2 * MAX_NAME:
            raise _damaged(line, f'card {seat + 1} needs a name, written like: player "Ada"')
        names.append(name)
        if text.startswith("computer"):
            computers.append(seat)
    for line, _ in lines:
        raise _damaged(line, "there is more after the last name")
    return names, computers


def _damaged(line: int, problem: str) -> Refused:
    return Refused(f"Line {line}: {problem}.", "storage")

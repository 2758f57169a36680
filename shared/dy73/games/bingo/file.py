"""Reads and writes Bingo saves, as docs/bingo-saves.md describes them.

A save has the original game's layout, followed by DY-73's trailer with the names and marks.
"""

import contextlib
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NotRequired, TypeVar

from dy73.encoding import decode
from dy73.games.bingo.cards import COLUMNS, PER_ROW, ROWS, needed, prizes_won
from dy73.games.bingo.types import (
    BALLS,
    BINGO,
    PACES,
    PENALTY_BALLS,
    PRIZES,
    USUAL_PACE,
    Card,
    Prize,
    SavedMarks,
)
from dy73.games.outline import Options
from dy73.games.saving import SaveFormat, SaveInfo
from dy73.refusal import Refused
from dy73.text import MAX_NAME, human_name, name_key, plain
from dy73.wire.shapes import find_mismatch

# The trailer's versions. A plain game is written as version 1, as it has no marks to store.
# Version 2 adds the marks, and version 3 what each player's false calls have cost.
PLAIN_VERSION, MARKS_VERSION, PENALTIES_VERSION = 1, 2, 3
MIN_CARDS, MAX_CARDS = BINGO.seats
_HEADING = re.compile(r"DY-73\s+save\s+([0-9]{1,9})\b\s*(.*)", re.IGNORECASE)
_WRITTEN = re.compile(r"(?:at\s+([0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8})\s+UTC)?", re.IGNORECASE)
_SEAT = re.compile(r'(player|computer)\s+(".*")', re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]{1,9}(?:,[0-9]{1,9})*")
_PADDING = " \t,;\x1a\0\xa0\ufeff"  # a spreadsheet pads short rows; DOS ends a file with Ctrl-Z

# The lines that an eyes-down game adds to the trailer are each a label, a colon and a list.
_DAUBED, _WON = "card {} daubed", "{} won by"
_SHAREABLE, _FALSE_CALLS = "won on this ball", "false call on this ball by"
_CALLS_MADE, _SITTING_OUT = "false calls made", "balls to sit out"
_CALLERS: dict[str, int | None] = {"paused": None} | {f"every {n} seconds": n for n in PACES}

T = TypeVar("T")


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
    lines += ["", f"DY-73 save {_version_for(game)}{when}"]
    for seat, name in enumerate(game["names"]):
        kind = "computer" if seat in game["computers"] else "player"
        lines.append(f"{kind} {_quoted(name)}")
    if "eyes_down" in game:
        for label, values in _labelled(game["eyes_down"]).items():
            lines.append(f"{label}: {' '.join(map(str, values)) or 'none'}")
    return "".join(line + "\n" for line in lines).encode()


def _version_for(game: SavedGame) -> int:
    if "eyes_down" not in game:
        return PLAIN_VERSION
    return PENALTIES_VERSION if "sitting_out" in game["eyes_down"] else MARKS_VERSION


def _labelled(marks: SavedMarks) -> dict[str, Iterable[object]]:
    """Return the list for each label. The file numbers cards from 1, and the game seats from 0."""
    false_calls = {_FALSE_CALLS: [seat + 1 for seat in marks["false_calls"]]}
    if "sitting_out" in marks:
        made = marks.get("false_call_counts", [])
        false_calls = {_CALLS_MADE: made, _SITTING_OUT: marks["sitting_out"]}
    return {
        **{_DAUBED.format(card): daubs for card, daubs in enumerate(marks["daubed"], 1)},
        **{_WON.format(p): [seat + 1 for seat in marks["prizes"].get(p, [])] for p in PRIZES},
        _SHAREABLE: marks["shareable"],
        **false_calls,
        "caller": [words for words, pace in _CALLERS.items() if pace == marks["pace"]],
    }


def _quoted(name: str) -> str:
    """Write the name as a JSON string, escaping the characters that a spreadsheet splits at."""
    return '"' + re.sub(r'[",;\\]', lambda match: f"\\u{ord(match[0]):04x}", name) + '"'


def _joined(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


class _Damaged(Exception):
    """Says what is wrong with the line that was read last."""


class _Lines:
    """A save's lines, without the empty ones."""

    def __init__(self, text: str) -> None:
        raw = re.split(r"\r*\n|\r", text)
        lines = [(number, kept) for number, line in enumerate(raw, 1) if (kept := _trimmed(line))]
        self._unread = iter(lines)
        self._end = lines[-1][0] + 1 if lines else 1
        self.total = len(raw)
        self.number = 0  # of the line that was read last

    def read(self) -> str:
        """Return the next line, or "" at the end of the file."""
        self.number, text = next(self._unread, (self._end, ""))
        return text


def read_save(data: bytes) -> SavedGame:
    """Parse a save. Raises `Refused` with a message that names the damaged line."""
    lines = _Lines(decode(data))
    try:
        drawn, cards = _read_draws(lines), _read_cards(lines)
        names = [f"Player {seat + 1}" for seat in range(len(cards))]
        game = SavedGame(drawn=drawn, cards=cards, names=names, computers=[], written=None)
        _read_trailer(lines, game)
    except _Damaged as problem:
        raise Refused(f"Line {lines.number}: {problem}.", "storage") from None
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


def _read_numbers(lines: _Lines, what: str, count: int) -> list[int]:
    if not (text := lines.read()):
        raise _Damaged(f"the file ends where {what} should be")
    words = text.split(",")
    if not _NUMBERS.fullmatch(text):
        words = [w.strip('"').removesuffix(".0") for w in re.split(r"\s*[,;]\s*|\s+", text)]
        for word in words:
            if not re.fullmatch("[0-9]{1,9}", word):
                raise _Damaged(f"{what} has {word[:12]!a} where a number should be")
    found = list(map(int, words))
    if max(found) > BALLS:
        raise _Damaged(f"{what} has {max(found)}, but no number is above {BALLS}")
    if len(found) != count:
        raise _Damaged(f"{what} has {len(found)} numbers instead of {count}")
    return found


def _read_draws(lines: _Lines) -> list[int]:
    padded = _read_numbers(lines, "the list of draws", BALLS)
    drawn = [number for number in padded if number]
    if padded[: len(drawn)] != drawn:
        raise _Damaged("the draws go on after a 0")
    if len(set(drawn)) < len(drawn):
        twice = next(number for number in drawn if drawn.count(number) > 1)
        raise _Damaged(f"ball {twice} is drawn twice")
    return drawn


def _read_cards(lines: _Lines) -> list[Card]:
    [count] = _read_numbers(lines, "the card count", 1)
    if not MIN_CARDS <= count <= MAX_CARDS:
        raise _Damaged(f"a game has {MIN_CARDS} to {MAX_CARDS} cards, not {count}")
    cards: list[Card] = [[] for _ in range(count)]
    for index, card in enumerate(cards, 1):
        for row in range(1, ROWS + 1):
            what = f"card {index}, row {row}"
            card.append(_read_numbers(lines, what, COLUMNS))
            if (held := COLUMNS - card[-1].count(0)) != PER_ROW:
                raise _Damaged(f"{what} holds {held} numbers instead of {PER_ROW}")
    # With no line break after it, one digit in the last column (80 to 90) was cut short.
    if lines.number == lines.total and 0 < cards[-1][-1][-1] < 10:
        raise _Damaged("the file stops in the middle of a number")
    return cards


def _read_trailer(lines: _Lines, game: SavedGame) -> None:
    """Fill in the game's date, names and marks, if the file has a trailer."""
    cards, drawn = game["cards"], game["drawn"]
    if not (text := lines.read()):
        return
    if not (heading := _HEADING.fullmatch(_unquoted(text))):
        raise _Damaged(f"there is more after the {len(cards)} cards that the file announces")
    if (version := int(heading[1])) > PENALTIES_VERSION:
        raise _Damaged("it was saved by a newer version of DY-73")
    if not (written := _WRITTEN.fullmatch(heading[2])):
        raise _Damaged("the date should be written like: at 2031-03-09 19:45:00 UTC")
    game["written"] = written[1]
    for seat in range(len(cards)):
        match = _SEAT.fullmatch(_unquoted(lines.read()))
        if not match or not (name := _parse_name(match[2])):
            raise _Damaged(f'card {seat + 1} needs a name, written like: player "Ada"')
        if match[1].lower() == "computer":
            game["computers"].append(seat)
        else:
            with contextlib.suppress(Refused):  # a name that breaks the rules still loads
                name = human_name(name)
        game["names"][seat] = name
    if version >= MARKS_VERSION:
        game["eyes_down"] = _read_marks(lines, cards, drawn, version)
    elif game["written"] and _has_full_house(game):
        # DY-73 dates every save, and saves only running games. A plain game ends at its full house,
        # so this one was played eyes down, and saved by a release that kept no daubs or claims.
        daubed = [_called_on(card, drawn) for card in cards]
        prizes = prizes_won(cards, drawn)
        prizes["full_house"] = []
        game["eyes_down"] = SavedMarks(
            daubed=daubed, prizes=prizes, shareable=[], false_calls=[], pace=USUAL_PACE
        )
    if lines.read():
        last = "the caller" if version >= MARKS_VERSION else "the last name"
        raise _Damaged(f"there is more after {last}")


def _read_marks(lines: _Lines, cards: list[Card], drawn: list[int], version: int) -> SavedMarks:
    seats = range(len(cards))
    daubed = [
        _read_list(lines, _DAUBED.format(n), _called_on(card, drawn), f"a drawn number on card {n}")
        for n, card in enumerate(cards, 1)
    ]
    won: dict[Prize, list[int]] = {}
    for prize in PRIZES:
        able = [seat for seat in seats if needed(cards[seat], set(daubed[seat]))[prize] == 0]
        what = "a card whose daubs win that prize"
        won[prize] = _read_seats(lines, _WON.format(prize), able, what)
    shared = _read_list(lines, _SHAREABLE, [p for p in won if won[p]], "a prize that has been won")
    marks = SavedMarks(daubed=daubed, prizes=won, shareable=shared, false_calls=[], pace=None)
    if version == MARKS_VERSION:
        marks["false_calls"] = _read_seats(lines, _FALSE_CALLS, seats, "the number of a card")
    else:
        made = marks["false_call_counts"] = _read_counts(
            lines, _CALLS_MADE, [BALLS + 1] * len(cards)
        )
        left = _read_counts(lines, _SITTING_OUT, [PENALTY_BALLS * count for count in made])
        marks["sitting_out"], marks["false_calls"] = left, [seat for seat in seats if left[seat]]
    if (caller := _read_value(lines, "caller")) not in _CALLERS:
        raise _Damaged(f"the caller should be one of: {', '.join(_CALLERS)}")
    marks["pace"] = _CALLERS[caller]
    return marks


def _read_counts(lines: _Lines, label: str, limits: list[int]) -> list[int]:
    """Read a line that has a number for each card, from 0 up to that card's limit."""
    words = re.split(r"[\s,;]+", _read_value(lines, label))
    if len(words) != len(limits):
        raise _Damaged(f"it should have a number for each of the {len(limits)} cards")
    for card, (word, limit) in enumerate(zip(words, limits, strict=True), 1):
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) > limit:
            raise _Damaged(f"card {card} has {word[:12]!a} instead of a number from 0 to {limit}")
    return list(map(int, words))


def _read_value(lines: _Lines, label: str) -> str:
    found, _, value = _unquoted(lines.read()).lower().partition(":")
    if found.strip() != label:
        raise _Damaged(f"it should begin with '{label}:'")
    if not value.strip():
        raise _Damaged(f"nothing follows '{label}:'")
    return value.strip()


def _read_list(lines: _Lines, label: str, allowed: Sequence[T], what: str) -> list[T]:
    """Read a line that lists some of the `allowed` values. `what` describes them, for an error."""
    value = _read_value(lines, label)
    words = [] if value == "none" else re.split(r"[\s,;]+", value)
    by_word = {str(each): each for each in allowed}
    for word in words:
        if word not in by_word:
            raise _Damaged(f"{word[:12]!a} is not {what}")
        if words.count(word) > 1:
            raise _Damaged(f"{word} is listed twice")
    return [by_word[word] for word in words]


def _read_seats(lines: _Lines, label: str, seats: Iterable[int], what: str) -> list[int]:
    return sorted(card - 1 for card in _read_list(lines, label, [n + 1 for n in seats], what))


def _called_on(card: Card, drawn: list[int]) -> list[int]:
    return [number for number in drawn if any(number in row for row in card)]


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

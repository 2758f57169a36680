"""Reads and writes Bingo saves, as docs/bingo-saves.md describes them.

A save has the original game's layout, followed by DY-73's trailer with the names and marks.
"""

import contextlib
import json
import re
from typing import Any, NotRequired

from dy73.encoding import decode
from dy73.games.bingo.cards import COLUMNS, PER_ROW, ROWS, prizes_won
from dy73.games.bingo.save_lines import Damaged, SaveLines, unquoted
from dy73.games.bingo.saved_marks import called_on, labelled, read_marks
from dy73.games.bingo.types import BALLS, BINGO, USUAL_PACE, Card, SavedMarks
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
        for label, values in labelled(game["eyes_down"]).items():
            lines.append(f"{label}: {' '.join(map(str, values)) or 'none'}")
    return "".join(line + "\n" for line in lines).encode()


def _version_for(game: SavedGame) -> int:
    if "eyes_down" not in game:
        return PLAIN_VERSION
    return PENALTIES_VERSION if "sitting_out" in game["eyes_down"] else MARKS_VERSION


def _quoted(name: str) -> str:
    """Write the name as a JSON string, escaping the characters that a spreadsheet splits at."""
    return '"' + re.sub(r'[",;\\]', lambda match: f"\\u{ord(match[0]):04x}", name) + '"'


def _joined(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def read_save(data: bytes) -> SavedGame:
    """Parse a save. Raises `Refused` with a message that names the damaged line."""
    lines = SaveLines(decode(data))
    try:
        drawn, cards = _read_draws(lines), _read_cards(lines)
        names = [f"Player {seat + 1}" for seat in range(len(cards))]
        game = SavedGame(drawn=drawn, cards=cards, names=names, computers=[], written=None)
        _read_trailer(lines, game)
    except Damaged as problem:
        raise Refused(f"Line {lines.number}: {problem}.", "storage") from None
    return game


def _read_numbers(lines: SaveLines, what: str, count: int) -> list[int]:
    if not (text := lines.read()):
        raise Damaged(f"the file ends where {what} should be")
    words = text.split(",")
    if not _NUMBERS.fullmatch(text):
        words = [w.strip('"').removesuffix(".0") for w in re.split(r"\s*[,;]\s*|\s+", text)]
        for word in words:
            if not re.fullmatch("[0-9]{1,9}", word):
                raise Damaged(f"{what} has {word[:12]!a} where a number should be")
    found = list(map(int, words))
    if max(found) > BALLS:
        raise Damaged(f"{what} has {max(found)}, but no number is above {BALLS}")
    if len(found) != count:
        raise Damaged(f"{what} has {len(found)} numbers instead of {count}")
    return found


def _read_draws(lines: SaveLines) -> list[int]:
    padded = _read_numbers(lines, "the list of draws", BALLS)
    drawn = [number for number in padded if number]
    if padded[: len(drawn)] != drawn:
        raise Damaged("the draws go on after a 0")
    if len(set(drawn)) < len(drawn):
        twice = next(number for number in drawn if drawn.count(number) > 1)
        raise Damaged(f"ball {twice} is drawn twice")
    return drawn


def _read_cards(lines: SaveLines) -> list[Card]:
    [count] = _read_numbers(lines, "the card count", 1)
    if not MIN_CARDS <= count <= MAX_CARDS:
        raise Damaged(f"a game has {MIN_CARDS} to {MAX_CARDS} cards, not {count}")
    cards: list[Card] = [[] for _ in range(count)]
    for index, card in enumerate(cards, 1):
        for row in range(1, ROWS + 1):
            what = f"card {index}, row {row}"
            card.append(_read_numbers(lines, what, COLUMNS))
            if (held := COLUMNS - card[-1].count(0)) != PER_ROW:
                raise Damaged(f"{what} holds {held} numbers instead of {PER_ROW}")
    # With no line break after it, one digit in the last column (80 to 90) was cut short.
    if lines.number == lines.total and 0 < cards[-1][-1][-1] < 10:
        raise Damaged("the file stops in the middle of a number")
    return cards


def _read_trailer(lines: SaveLines, game: SavedGame) -> None:
    """Fill in the game's date, names and marks, if the file has a trailer."""
    cards, drawn = game["cards"], game["drawn"]
    if not (text := lines.read()):
        return
    if not (heading := _HEADING.fullmatch(unquoted(text))):
        raise Damaged(f"there is more after the {len(cards)} cards that the file announces")
    if (version := int(heading[1])) > PENALTIES_VERSION:
        raise Damaged("it was saved by a newer version of DY-73")
    if not (written := _WRITTEN.fullmatch(heading[2])):
        raise Damaged("the date should be written like: at 2031-03-09 19:45:00 UTC")
    game["written"] = written[1]
    for seat in range(len(cards)):
        match = _SEAT.fullmatch(unquoted(lines.read()))
        if not match or not (name := _parse_name(match[2])):
            raise Damaged(f'card {seat + 1} needs a name, written like: player "Ada"')
        if match[1].lower() == "computer":
            game["computers"].append(seat)
        else:
            with contextlib.suppress(Refused):  # a name that breaks the rules still loads
                name = human_name(name)
        game["names"][seat] = name
    if version >= MARKS_VERSION:
        game["eyes_down"] = read_marks(lines, cards, drawn, version >= PENALTIES_VERSION)
    elif game["written"] and _has_full_house(game):
        # DY-73 dates every save, and saves only running games. A plain game ends at its full house,
        # so this one was played eyes down, and saved by a release that kept no daubs or claims.
        daubed = [called_on(card, drawn) for card in cards]
        prizes = prizes_won(cards, drawn)
        prizes["full_house"] = []
        game["eyes_down"] = SavedMarks(
            daubed=daubed, prizes=prizes, shareable=[], false_calls=[], pace=USUAL_PACE
        )
    if lines.read():
        last = "the caller" if version >= MARKS_VERSION else "the last name"
        raise Damaged(f"there is more after {last}")


def _parse_name(quoted: str) -> str | None:
    try:
        name = plain(json.loads(quoted))
    except ValueError:
        return None
    # A suffix such as " (2)" can make a stored name longer than a typed one.
    return name if name_key(name) and len(name) <= 2 * MAX_NAME else None

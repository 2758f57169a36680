"""Reads and writes the lines of a save's trailer that hold an eyes-down game's marks."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from dy73.games.bingo.cards import needed
from dy73.games.bingo.save_lines import Damaged, SaveLines, unquoted
from dy73.games.bingo.types import PACES, PRIZES, Card, Prize, SavedMarks, balls_to_sit_out

# The lines that an eyes-down game adds to the trailer are each a label, a colon and a list.
_DAUBED, _WON = "card {} daubed", "{} won by"
_SHAREABLE, _FALSE_CALLS = "won on this ball", "false call on this ball by"
_CALLS_MADE, _SITTING_OUT = "false calls made", "balls to sit out"
_MOST_FALSE_CALLS = 999
_CALLERS: dict[str, int | None] = {"paused": None} | {f"every {n} seconds": n for n in PACES}

T = TypeVar("T")


def labelled(marks: SavedMarks) -> dict[str, Iterable[object]]:
    """Return the list for each label. The file numbers cards from 1, and the game seats from 0."""
    false_calls: dict[str, Iterable[object]]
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


def read_marks(
    lines: SaveLines, cards: list[Card], drawn: list[int], has_penalties: bool
) -> SavedMarks:
    seats = range(len(cards))
    daubed = [
        _read_list(lines, _DAUBED.format(n), called_on(card, drawn), f"a drawn number on card {n}")
        for n, card in enumerate(cards, 1)
    ]
    won: dict[Prize, list[int]] = {}
    for prize in PRIZES:
        able = [seat for seat in seats if needed(cards[seat], set(daubed[seat]))[prize] == 0]
        what = "a card whose daubs win that prize"
        won[prize] = _read_seats(lines, _WON.format(prize), able, what)
    shared = _read_list(lines, _SHAREABLE, [p for p in won if won[p]], "a prize that has been won")
    marks = SavedMarks(daubed=daubed, prizes=won, shareable=shared, false_calls=[], pace=None)
    if not has_penalties:
        marks["false_calls"] = _read_seats(lines, _FALSE_CALLS, seats, "the number of a card")
    else:
        made = _read_counts(lines, _CALLS_MADE, [_MOST_FALSE_CALLS] * len(cards))
        left = _read_counts(lines, _SITTING_OUT, list(map(balls_to_sit_out, made)))
        marks["false_call_counts"] = made
        marks["sitting_out"], marks["false_calls"] = left, [seat for seat in seats if left[seat]]
    if (caller := _read_value(lines, "caller")) not in _CALLERS:
        raise Damaged(f"the caller should be one of: {', '.join(_CALLERS)}")
    marks["pace"] = _CALLERS[caller]
    return marks


def _read_counts(lines: SaveLines, label: str, limits: list[int]) -> list[int]:
    """Read a line that has a number for each card, from 0 up to that card's limit."""
    words = re.split(r"[\s,;]+", _read_value(lines, label))
    if len(words) != len(limits):
        raise Damaged(f"it should have a number for each of the {len(limits)} cards")
    for card, (word, limit) in enumerate(zip(words, limits, strict=True), 1):
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) > limit:
            raise Damaged(f"card {card} has {word[:12]!a} instead of a number from 0 to {limit}")
    return list(map(int, words))


def _read_value(lines: SaveLines, label: str) -> str:
    found, _, value = unquoted(lines.read()).lower().partition(":")
    if found.strip() != label:
        raise Damaged(f"it should begin with '{label}:'")
    if not value.strip():
        raise Damaged(f"nothing follows '{label}:'")
    return value.strip()


def _read_list(lines: SaveLines, label: str, allowed: Sequence[T], what: str) -> list[T]:
    """Read a line that lists some of the `allowed` values. `what` describes them, for an error."""
    value = _read_value(lines, label)
    words = [] if value == "none" else re.split(r"[\s,;]+", value)
    by_word = {str(each): each for each in allowed}
    for word in words:
        if word not in by_word:
            raise Damaged(f"{word[:12]!a} is not {what}")
        if words.count(word) > 1:
            raise Damaged(f"{word} is listed twice")
    return [by_word[word] for word in words]


def _read_seats(lines: SaveLines, label: str, seats: Iterable[int], what: str) -> list[int]:
    return sorted(card - 1 for card in _read_list(lines, label, [n + 1 for n in seats], what))


def called_on(card: Card, drawn: list[int]) -> list[int]:
    return [number for number in drawn if any(number in row for row in card)]

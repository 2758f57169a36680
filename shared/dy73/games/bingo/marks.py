"""The lines that an eyes-down game adds to a save. See docs/bingo-saves.md."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from dy73.games.bingo.cards import needed, prizes_won
from dy73.games.bingo.types import PACES, PRIZES, USUAL_PACE, Card, Prize, SavedMarks
from dy73.refusal import Refused

T = TypeVar("T")

NONE = "none"
DAUBED = "card {} daubed"
WON = "{} won by"
SHAREABLE = "won on this ball"
FALSE_CALLS = "false call on this ball by"
CALLER = "caller"
CALLERS: dict[str, int | None] = {"paused": None} | {f"every {n} seconds": n for n in PACES}


def damaged(line: int, problem: str) -> Refused:
    """Return the error for a bad line in a save."""
    return Refused(f"Line {line}: {problem}.", "storage")


def write_marks(marks: SavedMarks) -> list[str]:
    def line(label: str, values: Iterable[object]) -> str:
        return f"{label}: {' '.join(map(str, values)) or NONE}"

    def card_numbers(seats: list[int]) -> list[int]:
        return [seat + 1 for seat in seats]

    return [
        *(line(DAUBED.format(card), daubs) for card, daubs in enumerate(marks["daubed"], 1)),
        *(line(WON.format(p), card_numbers(marks["prizes"].get(p, []))) for p in PRIZES),
        line(SHAREABLE, marks["shareable"]),
        line(FALSE_CALLS, card_numbers(marks["false_calls"])),
        line(CALLER, (words for words, pace in CALLERS.items() if pace == marks["pace"])),
    ]


def read_marks(
    next_line: Callable[[], tuple[int, str]], cards: list[Card], drawn: list[int]
) -> SavedMarks:
    """Parse the eyes-down lines, or raise `Refused`. `next_line` gives a line's number and text."""

    def value_of(label: str) -> tuple[int, str]:
        line, text = next_line()
        found, _, value = text.lower().partition(":")
        if found.strip() != label:
            raise damaged(line, f"it should begin with '{label}:'")
        if not value.strip():
            raise damaged(line, f"nothing follows '{label}:'")
        return line, value.strip()

    def some_of(label: str, allowed: Sequence[T], what: str) -> list[T]:
        line, value = value_of(label)
        words = [] if value == NONE else re.split(r"[\s,;]+", value)
        by_word = {str(each): each for each in allowed}
        for word in words:
            if word not in by_word:
                raise damaged(line, f"{word[:12]!a} is not {what}")
            if words.count(word) > 1:
                raise damaged(line, f"{word} is listed twice")
        return [by_word[word] for word in words]

    def seats_among(label: str, allowed: Iterable[int], what: str) -> list[int]:
        return sorted(card - 1 for card in some_of(label, [seat + 1 for seat in allowed], what))

    seats = range(len(cards))
    daubed = [
        some_of(DAUBED.format(n), _called_on(card, drawn), f"a drawn number on card {n}")
        for n, card in enumerate(cards, 1)
    ]
    prizes: dict[Prize, list[int]] = {}
    for prize in PRIZES:
        able = [seat for seat in seats if needed(cards[seat], set(daubed[seat]))[prize] == 0]
        prizes[prize] = seats_among(WON.format(prize), able, "a card whose daubs win that prize")
    shareable = some_of(SHAREABLE, [p for p in PRIZES if prizes[p]], "a prize that has been won")
    false_calls = seats_among(FALSE_CALLS, seats, "the number of a card")
    line, caller = value_of(CALLER)
    if caller not in CALLERS:
        raise damaged(line, f"the caller should be one of: {', '.join(CALLERS)}")
    return SavedMarks(
        daubed=daubed,
        prizes=prizes,
        shareable=shareable,
        false_calls=false_calls,
        pace=CALLERS[caller],
    )


def marks_before_the_house(cards: list[Card], drawn: list[int]) -> SavedMarks:
    """Return marks in which everything is daubed and won, except that the house is unclaimed."""
    return SavedMarks(
        daubed=[_called_on(card, drawn) for card in cards],
        prizes=prizes_won(cards, drawn) | {"full_house": []},
        shareable=[],
        false_calls=[],
        pace=USUAL_PACE,
    )


def _called_on(card: Card, drawn: list[int]) -> list[int]:
    return [number for number in drawn if any(number in row for row in card)]

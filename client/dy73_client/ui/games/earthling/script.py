"""The order and timing of the reveal, and what DY-73 says during it. Nothing here draws."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dy73.games.earthling import EARTHLING, MAX_ANSWER, Verdict, points_a_vote
from dy73.speech import Lines
from dy73_client.ui.games.earthling import words

MOST_ANSWERS = EARTHLING.seats[1] + 1
# How long each thing is held, in seconds. Everyone has read the answers already, as they voted.
OPENING, DRUM_ROLL = 1.0, 1.5
ANSWER, A_CHARACTER, VOTERS, AUTHOR = 0.9, 0.01, 0.8, 1.4
HANDS = 0.3  # in which the voters put theirs up, one by one
QUICK_ANSWER, QUICK_AUTHOR = 0.8, 0.8
ENCORE = 1.1  # more for the winner's author, and for DY-73's guess
WRITING, READING, COUNTING = 1.3, 1.6, 1.0
QUICK_FROM = 3  # answers with no votes

Part = Literal["announcement", "answer", "voters", "author", "guide"]


class Entry(NamedTuple):
    """An answer, and all that the verdict says about it."""

    text: str
    authors: list[int]
    voters: list[int]
    is_guess: bool
    won: bool


class Moment(NamedTuple):
    """One frame of the reveal."""

    part: Part
    seconds: float
    entry: Entry | None = None
    announcement: str = ""
    voters_shown: int = 0
    points_counted: int = 0  # the most of each player's gain that has moved into their score
    remark: Lines | None = None


def entries_of(verdict: Verdict) -> list[Entry]:
    """Return the answers from the fewest votes to the most, with the winner last.

    The verdict's indexes are only compared, so one that is out of range marks nothing.
    """
    entries = [
        Entry(
            answer["text"],
            sorted(set(answer["authors"])),
            sorted(set(answer["voters"])),
            is_guess=number == verdict["guess"] or not answer["authors"],
            won=number == verdict["winner"],
        )
        for number, answer in enumerate(verdict["answers"][:MOST_ANSWERS])
    ]
    return sorted(entries, key=lambda entry: (entry.won, len(entry.voters)))


def points_for(entry: Entry, round_number: int) -> int:
    return len(entry.voters) * points_a_vote(round_number)


def moments_of(verdict: Verdict) -> Iterator[Moment]:
    entries = entries_of(verdict)
    hurry = sum(not entry.voters for entry in entries) >= QUICK_FROM
    yield Moment("announcement", OPENING, announcement=words.VOTES_ARE_IN)
    for entry in entries:
        if entry.won:
            yield Moment("announcement", DRUM_ROLL, announcement=_drum_roll(entry, entries))
        if hurry and not (entry.voters or entry.is_guess):
            yield Moment("voters", QUICK_ANSWER, entry)
            yield Moment("author", QUICK_AUTHOR, entry)
        else:
            yield from _unmasking(entry)
    if not entries or not (winner := entries[-1]).won:
        yield Moment("guide", WRITING + READING, remark=words.NO_VOTES)
        return
    yield Moment("guide", WRITING + READING, winner, remark=_lesson(winner, entries))
    most = max(points_for(entry, verdict["round"]) for entry in entries)
    for counted in range(1, most + 1):
        yield Moment("guide", COUNTING / most, winner, points_counted=counted)


def _unmasking(entry: Entry) -> Iterator[Moment]:
    count = len(entry.voters)
    yield Moment("answer", ANSWER + A_CHARACTER * min(len(entry.text), MAX_ANSWER), entry)
    for shown in range(1, count):
        yield Moment("voters", HANDS / (count - 1), entry, voters_shown=shown)
    yield Moment("voters", VOTERS, entry, voters_shown=count)
    seconds = AUTHOR + ENCORE * (entry.won or entry.is_guess)
    yield Moment("author", seconds, entry, voters_shown=count, remark=_on_unmasking(entry))


def _level_with(winner: Entry, entries: list[Entry]) -> list[Entry]:
    return [each for each in entries if not each.won and len(each.voters) == len(winner.voters)]


def _drum_roll(winner: Entry, entries: list[Entry]) -> str:
    if not (rivals := _level_with(winner, entries)):
        return words.WINNER_IS
    among_people = any(rival.authors for rival in rivals)
    return words.TIE_FOR_THE_DICE if among_people else words.TIE_WITH_GUESS


def _on_unmasking(entry: Entry) -> Lines | None:
    if not entry.is_guess:
        return words.SHARED if len(entry.authors) > 1 else None
    if entry.authors:
        return words.SAME_AS_MINE
    return (
        words.MINE_WINS if entry.won else words.MINE_LIKED if entry.voters else words.MINE_IGNORED
    )


def _lesson(winner: Entry, entries: list[Entry]) -> Lines | None:
    if not winner.authors:
        return None  # DY-73 is still celebrating
    if _level_with(winner, entries):
        return words.TIED
    doubters = {seat for each in entries if not each.won for seat in each.voters}
    unanimous = len(winner.voters) > 2 and doubters <= set(winner.authors)
    return words.LANDSLIDE if unanimous else words.LEARNED

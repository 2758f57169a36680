"""Chooses what DY-73 quotes from its Guide to Earth, and when. The words are in `lines`.

Unasked, it quotes only what it learned on an earlier night. It owes the party a quotation when the
night begins, when an author arrives, and after every few games. A screen shows only a few rows of
chat, so each quotation waits until DY-73's last line has been read.
"""

import random
import re
import unicodedata
from collections import deque
from collections.abc import Iterable
from math import inf
from typing import NamedTuple, Protocol

from dy73.guide import GuideEntry
from dy73.party import LEG_GAMES
from dy73.speech import Lines, hash_of
from dy73.text import COMPUTER_NAME, name_key
from dy73_server.party import lines
from dy73_server.party.messages import Situation
from dy73_server.store.records import PartyRecord

NIGHT_SECONDS = 6 * 3600  # anything longer ago than this happened on an earlier night
READING_SECONDS = 10.0  # how long a line of DY-73's is left to be read
RESULT_SECONDS = 60.0  # a screen holds back the comment on a result while it shows the ending
REST_SECONDS = 45.0  # the least between two quotations that nobody asked for
GAMES_BETWEEN = 2
# The columns and rows for DY-73's lines in the smallest upright window, and the smallest wide one.
FEEDS = (42, 4), (66, 3)
ENTRIES_TRIED = 20  # in search of one that is short enough
REMEMBERED = 200  # quotations


class Teachings(Protocol):
    """The entries of the Guide to Earth."""

    def learned_before(self, date: float, /) -> list[GuideEntry]:
        """Return the latest entries that were made before this date."""

    def has(self, entry: int, /) -> bool:
        """Return whether the entry with this id is still in the Guide."""

    def latest_id(self) -> int:
        """Return the id of the newest entry, or 0."""


class Quotation(NamedTuple):
    entry: int
    wordings: Lines  # only those that are short enough
    facts: dict[str, str]


class _Quoted(NamedTuple):
    entry: int
    sentence: str
    date: float


class Quotations:
    def __init__(self, guide: Teachings, rng: random.Random, situation: Situation) -> None:
        self._guide = guide
        self._rng = rng
        self._started = situation.date  # when this run of the server began
        self._situation = situation
        self._present: list[str] = []
        self._last_seen: dict[str, float] = {}  # the date, for each name that has come tonight
        self._arrivals: list[str] = []  # who are owed an entry of their own, if they have one
        self._owes_any = False
        self._games = 0  # since the last quotation
        self._result_is_fresh = False
        self._spoke_at = self._quoted_at = -inf
        self._quoted: deque[_Quoted] = deque(maxlen=REMEMBERED)

    # When to quote

    def observe(self, situation: Situation, present: list[str], spoke: bool, voting: bool) -> None:
        """Take note of who is present, whether DY-73 has just spoken, and whether any has voted."""
        self._situation, self._present = situation, present
        since = situation.date - NIGHT_SECONDS
        seen = {name: date for name, date in self._last_seen.items() if date > since}
        self._owes_any |= bool(present) and not seen
        self._arrivals = [name for name in present if name in self._arrivals or name not in seen]
        self._last_seen = seen | dict.fromkeys(present, situation.date)
        if spoke or not seen.keys() >= set(present):  # a newcomer is shown DY-73's last line
            self._spoke_at = situation.now
        if voting:  # someone who votes has seen the result
            self._result_is_fresh = False

    def note_result(self, played: int) -> None:
        """Count a game. `played` is how many of the leg's are over, and 0 once all are."""
        self._games += 1
        self._result_is_fresh = True
        has_more_to_say = played in (0, LEG_GAMES - 1)  # about the podium, or the final
        self._owes_any |= self._games >= GAMES_BETWEEN and not has_more_to_say

    @property
    def due(self) -> float:
        """The time at which to call `unasked`, which is never during a game."""
        if self._situation.game or not self._is_owed:
            return inf
        pause = RESULT_SECONDS if self._result_is_fresh else READING_SECONDS
        return max(self._spoke_at + pause, self._quoted_at + REST_SECONDS)

    @property
    def _is_owed(self) -> bool:
        return bool(self._present and (self._owes_any or self._arrivals))

    # What to quote

    def unasked(self, record: PartyRecord) -> Quotation | None:
        """Return a quotation if one is owed. An entry is offered like this only once a night."""
        now, date = self._situation.now, self._situation.date
        if not self._is_owed or now < self._quoted_at + REST_SECONDS:
            return None
        owes_any, arrivals = self._owes_any, self._arrivals
        self._owes_any, self._arrivals = False, []
        tonight = {each.entry for each in self._quoted if each.date > date - NIGHT_SECONDS}
        entries = self._guide.learned_before(max(self._started, date - NIGHT_SECONDS))
        entries = [entry for entry in _unquoted(entries, record) if entry["id"] not in tonight]
        authored = [(_names_in(entry["name"]), entry) for entry in entries]
        for place, name in enumerate(arrivals):
            author = _names_in(name)
            own = [entry for authors, entry in authored if author <= authors]
            if quotation := self._choose(own, lines.QUOTING_AN_ARRIVAL):
                self._arrivals = arrivals[place + 1 :]
                return quotation
        return self._choose(entries, lines.QUOTING) if owes_any else None

    def asked_for(self, record: PartyRecord) -> Quotation | None:
        """Return a quotation from any night. If it can, it leaves a row for the line that asked."""
        entries = _unquoted(self._guide.learned_before(inf), record)
        return self._choose(entries, lines.QUOTING, spare_rows=1) or self._choose(
            entries, lines.QUOTING
        )

    def note_quoted(self, quotation: Quotation, sentence: str, record: PartyRecord) -> None:
        record.said = sorted([*record.said, _mark(quotation.entry)])
        self._quoted.append(_Quoted(quotation.entry, sentence, self._situation.date))
        self._quoted_at, self._games, self._owes_any = self._situation.now, 0, False

    def guide_is_empty(self) -> bool:
        return not self._guide.learned_before(inf)

    def is_struck(self, sentence: str) -> bool:
        """Return whether this line of DY-73's quotes an entry that has since been struck out."""
        entries = (each.entry for each in self._quoted if each.sentence == sentence)
        return not all(map(self._guide.has, entries))

    def _choose(
        self, entries: list[GuideEntry], wordings: Lines, spare_rows: int = 0
    ) -> Quotation | None:
        """Pick an entry that is short enough to quote, if possible by someone who is present."""
        present = set[str]().union(*map(_names_in, self._present))
        letters = min(columns * (rows - spare_rows) for columns, rows in FEEDS)
        entries = [each for each in entries if len(_briefly(each)) <= letters]
        self._rng.shuffle(entries)
        entries.sort(key=lambda entry: present.isdisjoint(_names_in(entry["name"])))
        quotations = (_worded(entry, wordings, spare_rows) for entry in entries[:ENTRIES_TRIED])
        return next(filter(None, quotations), None)


def _briefly(entry: GuideEntry) -> str:
    """Return the entry in a wording that is as short as any."""
    return f"{entry['question']} “{entry['answer']}” Source: {entry['name']}."


def _worded(entry: GuideEntry, wordings: Lines, spare_rows: int) -> Quotation | None:
    """Return the entry with those of the wordings that fit, if any does."""
    if not _fits(_briefly(entry), spare_rows):
        return None
    answer = entry["answer"]
    full_stop = "" if answer.endswith(tuple(".!?…。！？")) else "."
    facts = {"name": entry["name"], "question": entry["question"]}
    facts["answer"] = f"“{answer}”{full_stop}"
    is_own = entry["name"] == COMPUTER_NAME
    for option in (lines.QUOTING_MYSELF,) if is_own else (wordings, lines.QUOTING):
        if short := [each for each in option.templates if _fits(each.format(**facts), spare_rows)]:
            return Quotation(entry["id"], Lines(option.mood, *short), facts)
    return None


def _fits(sentence: str, spare_rows: int) -> bool:
    """Return whether every screen has room for this line of DY-73's, with rows to spare."""
    words = [_width(word) for word in f"{COMPUTER_NAME}: {sentence}".split()]
    return all(_rows(words, columns) + spare_rows <= rows for columns, rows in FEEDS)


def _rows(words: list[int], columns: int) -> int:
    """Return the most rows that words of these widths take, when wrapped as a screen does it."""
    rows, used = 0, columns
    for word in words:
        if used + 1 + word <= columns:
            used += 1 + word
        else:
            rows, used = rows + 1, word
        while used > columns:  # the word is split, a column early if that would halve a character
            rows, used = rows + 1, used - (columns - 1)
    return rows


def _width(word: str) -> int:
    """Return the most columns that the word takes. An emoji or a CJK character has two."""
    if word.isascii():
        return len(word)
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in word)


def _names_in(joined: str) -> set[str]:
    """Split names that were joined as in a sentence."""
    return set(re.split(", | and ", name_key(joined)))


def _unquoted(entries: Iterable[GuideEntry], record: PartyRecord) -> list[GuideEntry]:
    said = set(record.said)
    return [entry for entry in entries if _mark(entry["id"]) not in said]


def _mark(entry: int) -> int:
    """Return what stands for the entry among the hashes of all that has been said in the leg."""
    return hash_of(f"Guide entry {entry}")

"""DY-73's Guide to Earth: the answers that it has been taught, and the questions it has asked."""

import time

from dy73.guide import GuideEntry, GuidePage
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.store.journal import LAST_ID
from dy73_server.store.transaction import Transaction

PAGE_ENTRIES = 100
QUOTABLE_ENTRIES = 200  # DY-73 quotes from only this many, so that a large Guide is no slower

_ENTRIES = "SELECT id, question, answer, name, time FROM guide"


class Guide:
    def __init__(self, transaction: Transaction) -> None:
        self._read, self._write = transaction.read, transaction.write

    def add(self, question: str, answer: str, name: str, votes: int) -> None:
        """Add an entry, unless the Guide is full."""
        if self._total() < limits.GUIDE_ENTRIES:
            query = "INSERT INTO guide (question, answer, name, time, votes) VALUES (?, ?, ?, ?, ?)"
            self._write(query, question, answer, name, time.time(), votes)

    def has(self, entry: int) -> bool:
        return 0 < entry <= LAST_ID and bool(self._entries("WHERE id = ?", entry))

    def strike(self, entry: int) -> None:
        if not self.has(entry):
            raise Refused(f"The Guide has no entry {entry}.", "missing")
        self._write("DELETE FROM guide WHERE id = ?", entry)

    def page(self, before: int | None) -> GuidePage:
        """Return the newest entries, or the newest of those with ids below `before`."""
        below = LAST_ID if before is None else min(max(before, 0), LAST_ID)
        found = self._entries("WHERE id < ? ORDER BY id DESC LIMIT ?", below, PAGE_ENTRIES + 1)
        more, total = len(found) > PAGE_ENTRIES, self._total()
        full = total >= limits.GUIDE_ENTRIES
        return GuidePage(entries=found[:PAGE_ENTRIES], more=more, total=total, full=full)

    def learned_before(self, date: float) -> list[GuideEntry]:
        """Return the latest entries that were made before this date, newest first."""
        return self._entries("WHERE time < ? ORDER BY time DESC LIMIT ?", date, QUOTABLE_ENTRIES)

    def latest_id(self) -> int:
        [(latest,)] = self._read("SELECT coalesce(max(id), 0) FROM guide")
        return int(latest)

    def most_voted(self, after: int, until: int) -> GuideEntry | None:
        """Return the entry with the most votes, of those with ids in this range."""
        best = "WHERE id > ? AND id <= ? ORDER BY votes DESC, id DESC LIMIT 1"
        return next(iter(self._entries(best, after, until)), None)

    def _entries(self, condition: str, *values: object) -> list[GuideEntry]:
        return [
            GuideEntry(id=number, question=question, answer=answer, name=name, time=made)
            for number, question, answer, name, made in self._read(
                f"{_ENTRIES} {condition}", *values
            )
        ]

    def _total(self) -> int:
        [(total,)] = self._read("SELECT count(*) FROM guide")
        return int(total)

    def questions_asked(self) -> dict[str, int]:
        """Return the questions that have been asked, each with its place in the order of asking."""
        return dict(self._read("SELECT question, id FROM questions_asked"))

    def note_asked(self, question: str) -> None:
        self._write("REPLACE INTO questions_asked (question) VALUES (?)", question)

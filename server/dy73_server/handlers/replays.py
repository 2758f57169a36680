"""Finished games: the list of them, and their replays."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from dy73.notices import FinishedListing, ReplayPage
from dy73.refusal import Refused
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.slices import next_slice
from dy73_server.runtime.timers import Timers
from dy73_server.store.journal import Journal, Stored
from dy73_server.tables.clock import Clock
from dy73_server.tables.facts import facts
from dy73_server.tables.table import Table

LISTED = 50


class Replays:
    def __init__(self, journal: Journal, timers: Timers) -> None:
        self._journal = journal
        self._timers = timers
        self._under_way: WeakKeyDictionary[Session, tuple[int, Iterator[ReplayPage]]]
        self._under_way = WeakKeyDictionary()

    def finished(self, before: int | None) -> list[FinishedListing]:
        return [
            FinishedListing(
                table=number,
                game=record.game,
                seats=[seat[0] for seat in record.seats],
                winners=record.winners,
                closed=record.closed is not None,
                time=ended,
            )
            for number, ended, record in self._journal.finished_before(before, LISTED)
        ]

    def page(self, session: Session, number: int, resume: bool) -> ReplayPage:
        table, pages = self._under_way.pop(session, (None, None))
        if not resume:
            pages = self._pages(number)
        elif pages is None or table != number:
            raise Refused("That replay was interrupted. Start it again.", "stale")
        try:
            page = next(pages)
        except Exception as error:
            if isinstance(error, Refused) and error.code != "illegal":
                raise
            raise Refused(f"That game cannot be replayed: {error}.", "storage") from None
        if page["more"]:
            self._under_way[session] = number, pages
        return page

    def _pages(self, number: int) -> Iterator[ReplayPage]:
        stored = self._journal.finished_table(number)
        if stored is None:
            raise Refused(f"There is no finished game {number}.", "missing")
        table = Table(number, stored.record, Clock(self._timers))
        work, more = _steps(table, stored), True
        while more:
            steps, more = next_slice(work)
            yield {"facts": facts(table, {}), "steps": steps, "more": more}


def _steps(table: Table, stored: Stored) -> Iterator[list[object]]:
    """As every seat together saw them: the seed is public by now, so no secret is left."""
    seats = range(len(table.seating.seats))
    for step in table.replay(stored, skipping=False):
        play = table.play
        assert play is not None
        yield play.seen_by(seats, [*step, play.game.changes(), play.shown_actions(len(seats))])

"""Lists finished games, and replays them a page at a time."""

from collections.abc import Iterator
from functools import partial
from weakref import WeakKeyDictionary

from dy73.games.game import GameWithSecrets
from dy73.games.secrecy import every_seat
from dy73.notices import FinishedListing, ReplayPage
from dy73.refusal import Refused
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.slices import next_slice
from dy73_server.runtime.timers import Timers
from dy73_server.store.journal import Journal, StoredTable
from dy73_server.store.transaction import JournalError
from dy73_server.tables.broadcast import facts
from dy73_server.tables.clock import Clock
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.table import Table

LISTED = 50


class Replays:
    def __init__(self, journal: Journal, timers: Timers) -> None:
        self._journal, self._timers = journal, timers
        self._under_way = WeakKeyDictionary[Session, tuple[int, Iterator[ReplayPage]]]()

    def finished(self, before: int | None) -> list[FinishedListing]:
        return [
            FinishedListing(
                table=number,
                game=record.game,
                seats=[seat[0] for seat in record.seats],
                winners=record.winners,
                credited=record.credited,
                closed=record.closed is not None,
                time=ended,
            )
            for number, ended, record in self._journal.finished_before(before, LISTED)
        ]

    def page(self, session: Session, number: int, resume: bool) -> ReplayPage:
        """Return the first page of a table's replay, or with `resume` the next."""
        table, pages = self._under_way.pop(session, (None, None))
        if resume and table != number:
            raise Refused("That replay was interrupted. Start it again.", "stale")
        # A replay reveals the seed, which must stay secret if the game's end is rolled back.
        if not resume and self._journal.has_uncommitted_writes(number):
            raise Refused("That table is being recorded. Try again in a moment.", "too-fast")
        try:
            pages = pages if resume and pages else self._pages(number, session)
            page = next(pages, None)
        except JournalError:
            raise
        except Exception as error:
            raise Refused(f"That game cannot be replayed: {error}.", "storage") from None
        if page is None:
            raise Refused(f"There is no finished game {number}.", "missing")
        if page["more"]:
            self._under_way[session] = number, pages
        return page

    def _pages(self, number: int, session: Session) -> Iterator[ReplayPage]:
        stored = self._journal.finished_table(number)
        if stored is None:
            return
        table = Table(number, stored.record, Clock(self._timers), HouseRules(), lambda _: None)
        work, more = _steps(table, stored, session), True
        while more:
            steps, more = next_slice(work)
            yield {"facts": facts(table, {}), "steps": steps, "more": more}


def _steps(table: Table, stored: StoredTable, viewer: Session) -> Iterator[list[object]]:
    """Yield the steps with their secrets revealed, except those that stay private for good."""
    rules, count = table.rules, len(table.seating.seats)
    own = table.seating.where(lambda seat: viewer.player in (seat.player, *seat.former_players))
    seats = every_seat(count)
    if issubclass(rules, GameWithSecrets):
        if not rules.replay_shows_secrets:
            seats = own
        moves = stored.moves_from
        disclosed = partial(rules.action_in_replay, table.options, viewer=own)
        stored = stored._replace(
            moves_from=lambda start: ((n, seat, disclosed(seat, a)) for n, seat, a in moves(start))
        )
    for step in table.replay(stored, skipping=False):
        play = table.play
        assert play is not None
        yield play.seen_by(seats, [*step, play.game.changes(), play.shown_actions(count)])

"""Finished games: the list of them, and their replays."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from typing import Any

import msgpack

from dy73.notices import FinishedListing, ReplayPage
from dy73.refusal import Refused
from dy73_server.runtime.sessions import Session
from dy73_server.store.journal import Journal
from dy73_server.tables.table import Table

PAGE = 50
PAGE_SECONDS = 0.002  # a replay is sent in slices, so that a long one never holds up a tick


def finished_games(journal: Journal, before: int | None) -> list[FinishedListing]:
    limit = 2**63 - 1 if before is None else min(before, 2**63 - 1)
    listings = []
    for number, ended, packed in journal.finished_before(limit, PAGE):
        with contextlib.suppress(ValueError, LookupError, TypeError):  # one bad row hides no other
            record = msgpack.unpackb(packed)
            listings.append(
                FinishedListing(
                    table=number,
                    game=record["game"],
                    seats=[seat[0] for seat in record["seats"]],
                    winners=record["winners"],
                    closed=record["closed"] is not None,
                    time=ended,
                )
            )
    return listings


def replay_page(journal: Journal, session: Session, number: int, resume: bool) -> ReplayPage:
    if not resume:
        session.replay = _pages(journal, number)
    try:
        page: ReplayPage | None = next(session.replay or iter(()), None)
    except (Refused, sqlite3.Error):
        raise
    except Exception as error:
        raise Refused(f"That game cannot be replayed: {error}.", "storage") from None
    if page is None or page["facts"]["table"] != number:
        raise Refused("That replay was interrupted. Start it again.", "stale")
    if not page["more"]:
        session.replay = None
    return page


def _pages(journal: Journal, number: int) -> Iterator[ReplayPage]:
    stored = journal.finished_table(number) if number < 2**63 else None
    if stored is None:
        raise Refused(f"There is no finished game {number}.", "missing")
    table = Table.from_record(number, stored.record)
    facts, play = table.facts(), table.new_play()
    steps: list[Any] = []
    began = time.monotonic()
    for step in play.replay(stored.moves, stored.record["length"]):
        actions = [play.game.actions(seat) for seat in range(len(table.seats))]
        steps.append((*step, play.game.changes(), actions))
        if time.monotonic() - began > PAGE_SECONDS:
            yield {"facts": facts, "steps": steps, "more": True}
            steps, began = [], time.monotonic()
    yield {"facts": facts, "steps": steps, "more": False}

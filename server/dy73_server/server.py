"""`Server`: a whole DY-73 server, on a thread of this process."""

import contextlib
import logging
import os
import random
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import Self

from dy73.invite import parse_address
from dy73.local.running import Running
from dy73.notices import best_route
from dy73_server.errors import ServerError
from dy73_server.handlers.arrivals import Arrivals
from dy73_server.handlers.chat import Chat
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.dispatch import Dispatch
from dy73_server.handlers.handovers import Handovers
from dy73_server.handlers.host_controls import HostControls
from dy73_server.handlers.invitations import Invitations
from dy73_server.handlers.people import People
from dy73_server.handlers.pings import Pings
from dy73_server.handlers.replays import Replays
from dy73_server.handlers.replies import Replies
from dy73_server.handlers.rollback import Rollback
from dy73_server.handlers.saves import Saves
from dy73_server.handlers.starts import Starts
from dy73_server.hosting.addresses import LOOPBACK, listening_address
from dy73_server.hosting.entrances import Entrances
from dy73_server.loop import Loop
from dy73_server.party.announcer import Host
from dy73_server.party.party import Party
from dy73_server.party.party_tables import PartyTables
from dy73_server.party.presence import Presence
from dy73_server.party.progress import Progress
from dy73_server.party.talk import Talk
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.data_dir import DataDir
from dy73_server.store.journal import Journal
from dy73_server.store.names import Names
from dy73_server.store.party_store import PartyStore
from dy73_server.store.schema import unusable
from dy73_server.store.standings import Standings
from dy73_server.store.transaction import JournalError, Transaction
from dy73_server.tables.abandoned import AbandonedTables
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.reconnections import Reconnections
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.rematches import Rematches
from dy73_server.tables.starter import Starter

log = logging.getLogger("dy73")


class Server:
    """Serves from the moment it is made until `close()`, or the end of a `with` block.

    By default it listens on loopback, on a free port. `seed` makes the dice repeatable.
    `address` is the `HOST[:PORT]` that the invite names; without it, the invite names the one
    among those listened on that friends are likeliest to reach.
    Raises `ServerError` if the directory, its journal or the port cannot be used, and
    `InviteError` for an `address` that is not one.
    """

    def __init__(
        self,
        data_dir: str | os.PathLike[str],
        seed: int | None = None,
        *,
        bind: str = LOOPBACK,
        port: int = 0,
        address: str | None = None,
        _attached: bool = False,
        _on_new_invite: Callable[[], None] = lambda: None,
        _on_failure: Callable[[str], None] = log.error,
        _monotonic: Callable[[], float] = time.perf_counter,
        _calendar: Callable[[], float] = time.time,
    ) -> None:
        bind = listening_address(bind)
        if address is not None:
            parse_address(address)  # before anything is made
        self._attached = _attached
        self._on_new_invite = _on_new_invite
        with contextlib.ExitStack() as parts:
            self._data = data = parts.enter_context(closing(DataDir(os.fspath(data_dir))))
            transaction = parts.enter_context(closing(Transaction(data.journal)))
            try:
                journal = Journal(transaction)
                data.make_invite(journal.server_secret())
            except JournalError as error:
                raise unusable(data.journal, error.__cause__ or error) from None
            last = parts.enter_context(contextlib.ExitStack())  # a relay carries the goodbyes
            self._router = parts.enter_context(closing(Router(bind, port, data.code)))
            self.entrances = Entrances(data, bind, self.port, address, self._ways_changed)
            last.callback(self.entrances.close)
            self._worker = worker = parts.enter_context(closing(Worker()))
            try:
                loop = self._wire(transaction, journal, worker, Timers(_monotonic, _calendar), seed)
            except JournalError as error:
                raise unusable(data.journal, error.__cause__ or error) from None
            self._leave_note()
            thread = threading.Thread(
                target=_serve, args=(loop, _on_failure), name="dy73-server", daemon=True
            )
            thread.start()
            parts.callback(thread.join)
            parts.callback(loop.stop)
            parts.callback(self.entrances.close_door)  # while the server can hear ssh users go
            self._parts = parts.pop_all()

    @property
    def port(self) -> int:
        return self._router.port

    @property
    def invite(self) -> str:
        return best_route(self.entrances.ways)["invite"]

    @property
    def local_invite(self) -> str:
        """The invite that works from this machine, as a public address may not."""
        return self.entrances.local_invite

    @property
    def host_key(self) -> str:
        """Given to a `Player`, it unlocks the host's controls."""
        return self._data.host_key

    def close(self) -> None:
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wire(
        self,
        transaction: Transaction,
        journal: Journal,
        worker: Worker,
        timers: Timers,
        seed: int | None,
    ) -> Loop:
        """Every part, from the bottom up. Each is handed the ones that it uses."""
        data, router = self._data, self._router
        standings, names = Standings(transaction), Names(transaction)
        sessions = Sessions(router)

        attendance = Attendance(journal)
        broadcast = Broadcast(router, sessions, attendance)
        registry = Registry(journal, standings, timers, attendance, seed is not None)
        referee = Referee(journal, standings, attendance, broadcast, registry)
        starter = Starter(timers, attendance, broadcast, registry, referee, seed)
        rematches = Rematches(journal, timers, attendance, broadcast, registry, referee, starter)
        reconnections = Reconnections(attendance, broadcast, registry, referee, starter, rematches)
        abandoned = AbandonedTables(timers, registry, referee)
        lobby = Lobby(
            sessions, attendance, broadcast, registry, referee, rematches, reconnections, abandoned
        )
        for number in journal.running_tables():
            reconnections.restore(number)

        talk, presence = Talk(router, sessions, attendance), Presence(timers, sessions, attendance)
        tables = PartyTables(
            attendance, registry, referee, rematches, reconnections, abandoned, lobby
        )
        voice, store = Host(standings, timers, random.Random(seed)), PartyStore(transaction)
        progress = Progress(store, router, timers, sessions, presence, tables, voice, talk)
        party = Party(
            names, router, worker, timers, sessions, presence, tables, voice, talk, progress
        )
        chat = Chat(timers, attendance, broadcast, talk, party)
        people = People(names, standings, sessions, attendance, party)
        handovers = Handovers(router, sessions, attendance, lobby, party, chat)
        arrivals = Arrivals(sessions, attendance, lobby, party, people, handovers)

        replies = Replies(journal, router, sessions, worker)
        self._invitations = invitations = Invitations(router, sessions, replies, self.entrances)
        connections = Connections(
            *(journal, router, timers, sessions, reconnections, progress, replies),
            *(people, arrivals, data.host_key, invitations),
        )
        host = HostControls(
            *(data, journal, router, worker, sessions, attendance, lobby, party, people),
            *(replies, connections, invitations, self._invite_replaced),
        )
        dispatch = Dispatch(
            *(router, sessions, standings, attendance, referee, starter, lobby, party, replies),
            connections,
            chat,
            Starts(journal, attendance, starter, lobby, replies),
            Saves(data.path, journal, attendance, registry, referee, lobby, replies),
            Replays(journal, timers),
            host,
            invitations,
            Pings(router, sessions, attendance, party),
            *(people, handovers, data),
        )
        rollback = Rollback(
            *(transaction, journal, router, sessions, reconnections, progress, replies),
            *(connections, chat, people),
        )
        return Loop(
            *(transaction, router, worker, timers, progress, arrivals, replies),
            *(connections, dispatch, rollback),
        )

    def _invite_replaced(self) -> None:
        self._leave_note()
        self.entrances.refresh()

    def _ways_changed(self) -> None:
        self._worker.call_in_loop(self._invitations.announce)
        self._on_new_invite()

    def _leave_note(self) -> None:
        with contextlib.suppress(OSError):  # a full disk should not stop friends finishing a game
            Running(self.local_invite, self.host_key, self._attached).leave_in(self._data.path)


def _serve(loop: Loop, on_failure: Callable[[str], None]) -> None:
    try:
        loop.run()
    except ServerError as error:
        on_failure(str(error))
    except Exception:
        log.exception("A fault in the loop")
        on_failure("The server stopped after a fault; its log says which.")

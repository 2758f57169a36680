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

from dy73.invite import Invite, parse_address
from dy73.local.running import Running
from dy73_server.errors import ServerError
from dy73_server.handlers.chat import Chat
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.dispatch import Dispatch
from dy73_server.handlers.host_controls import HostControls
from dy73_server.handlers.replays import Replays
from dy73_server.handlers.replies import Replies
from dy73_server.handlers.rollback import Rollback
from dy73_server.handlers.saves import Saves
from dy73_server.handlers.starts import Starts
from dy73_server.hosting.addresses import LOOPBACK, listening_address, reachable
from dy73_server.loop import Loop
from dy73_server.party.host import Host
from dy73_server.party.party import Party
from dy73_server.party.party_tables import PartyTables
from dy73_server.party.presence import Presence
from dy73_server.party.progress import Progress
from dy73_server.party.talk import Talk
from dy73_server.runtime.router import EVERYWHERE, Router
from dy73_server.runtime.sessions import Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.data_dir import DataDir
from dy73_server.store.journal import Journal
from dy73_server.store.party_store import PartyStore
from dy73_server.store.schema import unusable
from dy73_server.store.standings import Standings
from dy73_server.store.transaction import JournalError, Transaction
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.desertion import Desertion
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.rematches import Rematches
from dy73_server.tables.returns import Returns
from dy73_server.tables.seeding import Seeding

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
        _monotonic: Callable[[], float] = time.monotonic,
        _calendar: Callable[[], float] = time.time,
    ) -> None:
        bind = listening_address(bind)
        self._local_host = LOOPBACK if bind in EVERYWHERE else bind
        if address is not None:
            self._public_host, self._public_port = parse_address(address)
        else:
            self._public_host = next(iter(reachable(bind)), self._local_host)
            self._public_port = None
        self._attached = _attached
        self._on_new_invite = _on_new_invite
        with contextlib.ExitStack() as parts:
            self._data = data = parts.enter_context(closing(DataDir(os.fspath(data_dir))))
            self._router = parts.enter_context(closing(Router(bind, port, data.code)))
            transaction = parts.enter_context(closing(Transaction(data.journal)))
            worker = parts.enter_context(closing(Worker()))
            try:
                loop = self._wire(transaction, worker, Timers(_monotonic, _calendar), seed)
            except JournalError as error:
                raise unusable(data.journal, error.__cause__ or error) from None
            self._leave_note()
            thread = threading.Thread(
                target=_serve, args=(loop, _on_failure), name="dy73-server", daemon=True
            )
            thread.start()
            parts.callback(thread.join)
            parts.callback(loop.stop)
            self._parts = parts.pop_all()

    @property
    def port(self) -> int:
        return self._router.port

    @property
    def invite(self) -> str:
        return str(Invite(self._public_host, self._public_port or self.port, self._data.code))

    @property
    def local_invite(self) -> str:
        """The invite that works from this machine, as a public address may not."""
        return str(Invite(self._local_host, self.port, self._data.code))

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
        self, transaction: Transaction, worker: Worker, timers: Timers, seed: int | None
    ) -> Loop:
        """Every part, from the bottom up. Each is handed the ones that it uses."""
        data, router = self._data, self._router
        journal, standings = Journal(transaction), Standings(transaction)
        sessions = Sessions(router)

        attendance = Attendance(journal)
        broadcast = Broadcast(router, sessions, attendance)
        registry = Registry(journal, standings, timers, attendance, seed is not None)
        referee = Referee(journal, standings, attendance, broadcast, registry)
        seeding = Seeding(timers, attendance, broadcast, registry, referee, seed)
        rematches = Rematches(journal, timers, attendance, broadcast, registry, referee, seeding)
        returns = Returns(attendance, broadcast, registry, referee, seeding, rematches)
        desertion = Desertion(timers, registry, referee)
        lobby = Lobby(sessions, attendance, broadcast, registry, referee, rematches, desertion)
        for number in journal.running_tables():
            returns.restore(number)

        talk, presence = Talk(router, sessions, attendance), Presence(timers, sessions, attendance)
        tables = PartyTables(attendance, registry, referee, rematches, returns, desertion, lobby)
        voice, store = Host(standings, timers, random.Random(seed)), PartyStore(transaction)
        progress = Progress(store, router, timers, sessions, presence, tables, voice, talk)
        party = Party(router, worker, timers, sessions, presence, tables, voice, talk, progress)
        chat = Chat(timers, attendance, broadcast, talk, party)

        def invite() -> str:
            return self.invite

        replies = Replies(journal, router, sessions, worker)
        connections = Connections(
            journal, router, timers, sessions, returns, progress, replies, data.host_key, invite
        )
        host = HostControls(
            *(data, journal, router, worker, sessions, attendance, lobby, party, replies),
            *(connections, invite, self._invite_replaced),
        )
        dispatch = Dispatch(
            *(router, sessions, standings, attendance, referee, seeding, lobby, party, replies),
            connections,
            chat,
            Starts(journal, attendance, seeding, lobby, replies),
            Saves(data.path, journal, attendance, registry, referee, lobby, replies),
            Replays(journal, timers),
            host,
        )
        rollback = Rollback(
            transaction, journal, router, sessions, returns, progress, replies, connections, chat
        )
        return Loop(
            transaction, router, worker, timers, progress, replies, connections, dispatch, rollback
        )

    def _invite_replaced(self) -> None:
        self._leave_note()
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

"""Requests whose answer comes in a later batch: they wait on a disk, or on other players."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from dy73.invite import new_code, server_keys
from dy73.notices import NewInvite, SaveListing
from dy73.refusal import Refused
from dy73.requests import Act
from dy73_server.errors import cause
from dy73_server.games.game import SAVE, SAVED, Game, Options
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.replies import FAULT, Replies
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.store.data_dir import DataDir
from dy73_server.store.saves import Saves, saved_game
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.table import Table

log = logging.getLogger("dy73")
T = TypeVar("T")


class SlowDesk:
    def __init__(
        self,
        services: Services,
        replies: Replies,
        greeter: Connections,
        lobby: Lobby,
        data: DataDir,
        invite_replaced: Callable[[], None],
    ) -> None:
        self._services = services
        self._replies = replies
        self._greeter = greeter
        self._lobby = lobby
        self._data = data
        self._invite_replaced = invite_replaced
        self._saves = Saves(data.bingo)

    def start(self, session: Session, number: int) -> None:
        player, table = session.player, self._lobby.ready_table(session)
        self._replies.defer(session, number)
        for seat in table.seats:
            if seat.free:
                seat.player = player
        starter = [player, number]
        self._lobby.sealer.start(table, partial(self._started, table, starter), starter)

    def resume_starts(self) -> None:
        """Take up the starts that a restart interrupted. Their players will send them again."""
        for table in self._lobby.floor.open.values():
            if stored := table.stored_sealing:
                starter = stored["starter"]
                self._replies.pending.update([starter] if starter else [])
                self._lobby.sealer.resume(table, stored, partial(self._started, table, starter))

    def _started(self, table: Table, starter: list[int]) -> None:
        if starter:
            player, number = starter
            if table.pledges:
                self._replies.settle(player, number)
            else:
                self._replies.refuse_deferred(player, number, Refused("The table was closed."))

    def list_saves(self, session: Session, number: int) -> None:
        def answer(saves: list[SaveListing]) -> None:
            if current := self._replies.resume(session.player, number):
                self._replies.done(current, number, saves)

        self._after_errand(session, number, self._saves.listing, answer)

    def load(self, session: Session, number: int, rules: type[Game], options: Options) -> None:
        def open_table(saved: object) -> None:
            if current := self._replies.resume(session.player, number):
                try:
                    self._lobby.open(current, rules, {**options, "saved": saved})
                except Refused as refusal:
                    self._replies.refuse(current.peer, number, refusal)
                else:
                    self._replies.changed(current, number)

        self._after_errand(session, number, partial(self._saves.load, options["load"]), open_table)

    def save(self, session: Session, number: int, request: Act) -> None:
        floor = self._lobby.floor
        table, play, _ = floor.referee.check(session, request)
        over = play.game.state()["file"] if request.action == SAVE else None

        def report(name: str) -> None:
            self._services.journal.touched_players.add(session.player)
            if current := floor.open.get(table.id):
                floor.referee.report(current, SAVED + name)
            self._replies.settle(session.player, number)

        self._after_errand(
            session, number, partial(self._saves.save, saved_game(table), over), report
        )

    def replace_invite(self, session: Session, number: int) -> None:
        services = self._services

        def make_code() -> None:
            code = new_code()
            server_keys(code)  # slow, and cached for the socket
            try:
                self._data.set_code(code)
            except OSError as error:
                raise Refused(f"Could not store a new invite: {cause(error)}.", "storage") from None

        def tell_everyone(_: None) -> None:
            # This batch writes nothing, so no failed commit can keep the new code from anyone.
            services.errands.call_in_loop(change_locks)
            invite = NewInvite(self._greeter.invite())
            services.router.post_to_all(services.roster.by_peer, invite)
            if current := self._replies.resume(session.player, number):
                self._replies.applied(current, number)

        def change_locks() -> None:
            services.router.change_code(self._data.code)
            self._invite_replaced()
            for each in list(services.roster.by_peer.values()):
                self._greeter.drop(each)
            services.journal.forgive_removed()

        self._after_errand(session, number, make_code, tell_everyone)

    def _after_errand(
        self, session: Session, number: int, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Run `work` off the loop. `then` runs back on it, and must answer."""

        def failed(error: Exception) -> None:
            if not isinstance(error, Refused):
                log.error("A fault in an errand", exc_info=error)
            refusal = error if isinstance(error, Refused) else FAULT
            self._replies.refuse_deferred(session.player, number, refusal)

        self._replies.defer(session, number)
        self._services.errands.run(work, then, failed)

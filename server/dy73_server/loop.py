"""The server's one thread: poll, drain a batch, apply, commit once, send."""

import logging
import math
import sqlite3
import time
from collections.abc import Callable

import zmq

from dy73.invite import new_code, server_keys
from dy73.notices import Goodbye, NewInvite
from dy73.refusal import Refused
from dy73_server.announcer import Announcer
from dy73_server.chat import ChatRooms
from dy73_server.data_dir import DataDir
from dy73_server.desk import Desk
from dy73_server.errands import Errands
from dy73_server.errors import cause
from dy73_server.floor import Floor
from dy73_server.greeter import Greeter
from dy73_server.journal import Journal
from dy73_server.lobby import Lobby
from dy73_server.referee import Referee
from dy73_server.replies import Replies
from dy73_server.roster import Roster, Session
from dy73_server.saves import Saves
from dy73_server.sealing import Sealer
from dy73_server.standings import Standings
from dy73_server.switchboard import Switchboard
from dy73_server.timers import Timers

log = logging.getLogger("dy73")

BATCH_SECONDS = 0.002  # so that a busy table never makes a tick, or another's answer, late


class Loop:
    def __init__(
        self,
        data: DataDir,
        journal: Journal,
        switchboard: Switchboard,
        errands: Errands,
        seed: int | None,
        invite: Callable[[], str],
        invite_replaced: Callable[[], None],
    ) -> None:
        self._data = data
        self._journal = journal
        self._switchboard = switchboard
        self._errands = errands
        self._invite = invite
        self._invite_replaced = invite_replaced
        self._timers = timers = Timers()
        self._roster = roster = Roster(switchboard)
        self._replies = replies = Replies(journal, switchboard, roster, errands)
        standings = Standings(journal)
        announcer = Announcer(journal, switchboard, roster)
        referee = Referee(journal, switchboard, timers, announcer, standings)
        sealer = Sealer(switchboard, timers, announcer, referee, seed)
        self._floor = floor = Floor(journal, switchboard, timers, announcer, referee)
        self._lobby = lobby = Lobby(journal, switchboard, timers, announcer, referee, sealer, floor)
        self._greeter = greeter = Greeter(
            journal, switchboard, timers, roster, lobby, data.host_key, invite
        )
        self._desk = Desk(
            *(journal, switchboard, roster, replies, greeter, floor, lobby, sealer, referee),
            *(ChatRooms(switchboard, roster), standings, Saves(data.bingo), self._replace_invite),
        )
        self._lost: list[bytes] = []
        self._stopping = False
        floor.restore()

    def stop(self) -> None:
        """Safe from any thread."""
        self._errands.call_in_loop(lambda: setattr(self, "_stopping", True))

    def run(self) -> None:
        self._batch(self._floor.save_all)
        bell = self._errands.bell.fileno()
        while not self._stopping:
            due = 0 if self._lost else self._timers.next_due() - time.monotonic()
            # ZeroMQ waits in whole milliseconds; rounding up never wakes early to spin.
            ready = zmq.zmq_poll(
                [(self._switchboard.socket, zmq.POLLIN), (bell, zmq.POLLIN)],
                max(0, math.ceil(due * 1000)),
            )
            if any(source == bell for source, _ in ready):
                self._batch(self._errands.take_callback())
            self._batch(self._work)

    def _work(self) -> None:
        while self._lost:
            if session := self._roster.by_peer.get(self._lost.pop()):
                self._greeter.drop(session)
        now = time.monotonic()
        for peer, body in self._switchboard.receive(until=now + BATCH_SECONDS):
            self._desk.receive(peer, body, now)
        for ring in self._timers.ringing(now):
            ring()
            if time.monotonic() > now + 2 * BATCH_SECONDS:
                break

    def _batch(self, work: Callable[[], None]) -> None:
        """Nobody hears of the work until the journal holds it."""
        try:
            try:
                work()
            except sqlite3.Error:
                raise
            except Exception:
                log.exception("A fault outside any table")
            self._journal.commit()
        except sqlite3.Error as error:
            self._recover(error)
        self._replies.in_batch.clear()
        self._lost += self._switchboard.flush()

    def _recover(self, error: sqlite3.Error) -> None:
        """The batch never happened: put memory back as the journal has it, and refuse."""
        log.error("The journal cannot be written: %s", error)
        refusal = Refused(f"The server could not record that ({error}). Tell the host.", "storage")
        self._switchboard.discard()
        roster, replies = self._roster, self._replies
        askers = {roster.by_peer[peer] for peer, _ in replies.in_batch if peer in roster.by_peer}
        try:
            for number in self._journal.rollback():
                table = self._floor.open.get(number)
                for player in table.terminals if table and table.sealing else ():
                    replies.resume(player)
                askers.update(self._floor.forget(number))
                if table and (restored := self._floor.find(number)):
                    restored.saved_seq = restored.seq = table.seq
                    restored.chat = table.chat
            for session in askers:
                where, session.last_request = self._journal.whereabouts(session.player)
                if session.table and session.table.id != where:
                    self._lobby.disconnect(session)
                self._lobby.reconnect(session, where)
            self._journal.commit()
        except sqlite3.Error:
            # Even that failed. Clients that are dropped come back, and are shown the journal.
            self._switchboard.discard()
            for number in self._journal.rollback():
                askers.update(self._floor.forget(number))
            for session in askers:
                self._switchboard.post(session.peer, Goodbye(str(refusal), False))
                self._lost.append(session.peer)
        for peer, request in replies.in_batch:
            if request:
                replies.refuse(peer, request, refusal)

    def _replace_invite(self, session: Session, number: int) -> None:
        def make_code() -> None:
            code = new_code()
            server_keys(code)  # slow, and cached for the socket
            try:
                self._data.set_code(code)
            except OSError as error:
                raise Refused(f"Could not store a new invite: {cause(error)}.", "storage") from None

        def tell_everyone(_: None) -> None:
            self._errands.call_in_loop(self._answer_to_new_code)
            self._journal.forgive_removed()
            self._switchboard.post_to_all(self._roster.by_peer, NewInvite(self._invite()))

        self._replies.after_errand(
            session,
            number,
            make_code,
            lambda current, _: self._replies.changed(current, number),
            tell_everyone,
        )

    def _answer_to_new_code(self) -> None:
        self._switchboard.change_code(self._data.code)
        self._lost += self._roster.by_peer
        self._invite_replaced()

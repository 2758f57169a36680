"""Takes each request, and hands it to whichever part of the server owns the matter."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dy73 import requests as ask
from dy73.codec import Malformed, decode_request
from dy73.notices import Goodbye, LobbyListing, PlayerListing, Pong
from dy73.refusal import Refused
from dy73_server import archive, limits
from dy73_server.chat import ChatRooms
from dy73_server.floor import Floor
from dy73_server.games.game import SAVE, SAVE_NEW, SAVED
from dy73_server.greeter import Greeter
from dy73_server.journal import Journal
from dy73_server.lobby import Lobby
from dy73_server.options import checked_options, rules_named
from dy73_server.referee import Referee
from dy73_server.replies import FAULT, Replies
from dy73_server.roster import Roster, Session
from dy73_server.saves import Saves, saved_game
from dy73_server.sealing import Sealer
from dy73_server.standings import Standings
from dy73_server.switchboard import Switchboard


@dataclass
class Desk:
    journal: Journal
    switchboard: Switchboard
    roster: Roster
    replies: Replies
    greeter: Greeter
    floor: Floor
    lobby: Lobby
    sealer: Sealer
    referee: Referee
    chat: ChatRooms
    standings: Standings
    saves: Saves
    replace_invite: Callable[[Session, int], None]

    def receive(self, peer: bytes, body: bytes | None, now: float) -> None:
        session = self.roster.by_peer.get(peer)
        if body is None:
            self.replies.refuse(peer, 0, Malformed("A request is a single frame."))
            if session:
                self.greeter.drop(session, Goodbye("You sent a request of several frames.", True))
            return
        number = 0
        try:
            number, request = decode_request(body)
            self.replies.in_batch.append((peer, number))
            if type(request) is ask.Hello:
                self.chat.catch_up(self.greeter.greet(peer, request, self.replies.pending))
            elif session is None:
                self.switchboard.post(peer, Goodbye("Say hello first.", False))
            elif not session.may_request(now):
                limit = limits.REQUESTS_A_SECOND
                raise Refused(f"The limit is {limit:,} requests a second.", "too-fast")
            elif number and number <= session.last_request:
                self.replies.done(session, number)  # a resend of a change that was made
            elif type(request) is ask.Act and request.action not in (SAVE, SAVE_NEW):
                self.referee.act(session, request, number)
                session.last_request = number or session.last_request
                self.replies.done(session, number)
            elif not number or number != self.replies.pending.get(session.player):
                self._serve(session, number, request)
        except Malformed as refusal:
            self.replies.refuse(peer, refusal.request, refusal)
        except Refused as refusal:
            self.replies.refuse(peer, number, refusal)
        except sqlite3.Error:
            raise
        except Exception:
            self.referee.fault(session.table if session else None)
            self.replies.refuse(peer, number, FAULT)

    def _serve(self, session: Session, number: int, request: ask.Request) -> None:
        answer = partial(self.replies.done, session, number)
        match request:
            case ask.Ping():
                self.switchboard.post(session.peer, Pong())
            case ask.Bye():
                answer()
                self.greeter.drop(session)
            case ask.Commit():
                self.sealer.commit(session, request)
                answer()
            case ask.Reveal():
                self.sealer.reveal(session, request)
                answer()
            case ask.Pause(paused):
                self.lobby.pause(session, paused)
                answer()
            case ask.Say(text):
                self.chat.say(session, text)
                session.last_request = number or session.last_request
                answer()
            case ask.Lobby():
                answer(self._lobby_listing(session))
            case ask.Leaderboard():
                answer(self.standings.leaderboard())
            case ask.HeadToHead(name):
                answer(self.standings.head_to_head(name))
            case ask.Finished(before):
                answer(archive.finished_games(self.journal, before))
            case ask.Replay(table, resume):
                answer(archive.replay_page(self.journal, session, table, resume))
            case ask.Saves():
                self.replies.after_errand(
                    session,
                    number,
                    self.saves.listing,
                    lambda current, saves: self.replies.done(current, number, saves),
                )
            case ask.Open():
                self._open(session, number, request)
            case ask.Start():
                self._start(session, number)
            case ask.Act():
                self._save(session, number, request)
            case ask.ReplaceInvite():
                _check_host(session)
                self.replace_invite(session, number)
            case _:
                self._change(session, request)
                self.replies.changed(session, number)

    def _change(self, session: Session, request: ask.Request) -> None:
        match request:
            case ask.Join(table):
                self.lobby.join(session, table)
            case ask.Watch(table):
                self.lobby.watch(session, table)
            case ask.Leave():
                self.lobby.leave(session)
                self.chat.catch_up(session)
            case ask.AddComputer():
                self.lobby.add_computer(session)
            case ask.AddGuest(name):
                self.lobby.add_guest(session, name)
            case ask.Rematch():
                self.lobby.rematch(session)
            case ask.CloseTable(table):
                self.lobby.close_table(session, table)
            case ask.RemovePlayer(name):
                _check_host(session)
                self.greeter.remove(name)

    def _lobby_listing(self, session: Session) -> LobbyListing:
        self.roster.curious.add(session.peer)
        return {
            "tables": [table.listing(session.player) for table in self.floor.open.values()],
            "players": [
                PlayerListing(name=each.name, table=each.table_id, host=each.host)
                for each in self.roster.by_peer.values()
            ],
        }

    def _open(self, session: Session, number: int, request: ask.Open) -> None:
        rules = rules_named(request.game)
        options = checked_options(rules, request.options)

        def open_table(current: Session, saved: object) -> None:
            self.lobby.open(current, rules, {**options, "saved": saved} if saved else options)
            self.replies.changed(current, number)

        if "load" in options:
            load = partial(self.saves.load, options["load"])
            self.replies.after_errand(session, number, load, open_table)
        else:
            open_table(session, None)

    def _start(self, session: Session, number: int) -> None:
        table, player = session.table, session.player

        def sealed() -> None:
            current, _ = self.replies.resume(player)
            if current and table and table.pledges:
                self.replies.changed(current, number)
            elif current:
                self.replies.refuse(current.peer, number, Refused("The table was closed."))
            elif table and table.pledges and self.journal.whereabouts(player)[0] == table.id:
                self.journal.save_player(player, table.id, number)

        self.replies.defer(session, number)
        try:
            self.lobby.start(session, sealed)
        except Refused:
            del self.replies.pending[player]
            raise

    def _save(self, session: Session, number: int, request: ask.Act) -> None:
        table, play, _ = self.referee.check(session, request)
        over = play.game.state()["file"] if request.action == SAVE else None

        def report(name: str) -> None:
            if self.floor.open.get(table.id) is table:
                self.referee.report(table, SAVED + name)

        self.replies.after_errand(
            session,
            number,
            partial(self.saves.save, saved_game(table), over),
            lambda current, _: self.replies.changed(current, number),
            report,
        )


def _check_host(session: Session) -> None:
    if not session.host:
        raise Refused("Only the host can do that.", "forbidden")

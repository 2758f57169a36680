"""Takes each request, and hands it to whichever part of the server owns the matter."""

import sqlite3

from dy73 import requests as ask
from dy73.notices import Goodbye, Pong
from dy73.refusal import Refused
from dy73.wire.codec import Malformed, decode_request
from dy73_server import limits
from dy73_server.games.game import SAVE, SAVE_NEW
from dy73_server.games.options import checked_options, rules_named
from dy73_server.handlers import replays as archive
from dy73_server.handlers.chat import ChatRooms
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.replies import FAULT, Replies
from dy73_server.handlers.slow_desk import SlowDesk
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.store.standings import Standings
from dy73_server.tables.lobby import Lobby


class Dispatch:
    def __init__(
        self,
        services: Services,
        replies: Replies,
        greeter: Connections,
        lobby: Lobby,
        slow: SlowDesk,
    ) -> None:
        self._journal = services.journal
        self._router = services.router
        self._roster = services.roster
        self._replies = replies
        self._greeter = greeter
        self._lobby = lobby
        self._referee = lobby.floor.referee
        self._slow = slow
        self._chat = ChatRooms(services)
        self._standings = Standings(services.journal)

    def receive(self, peer: bytes, body: bytes | None, now: float) -> None:
        session = self._roster.by_peer.get(peer)
        if body is None:
            self._replies.refuse(peer, 0, Malformed("A request is a single frame."))
            if session:
                self._greeter.drop(session, Goodbye("You sent a request of several frames.", True))
            return
        number, request = 0, None
        try:
            number, request = decode_request(body)
            if type(request) is ask.Hello:
                self._chat.catch_up(self._greeter.greet(peer, request))
            elif session is None:
                self._router.post(peer, Goodbye("Say hello first.", False))
            else:
                self._admit(session, number, request, now)
        except Malformed as refusal:
            self._replies.refuse(peer, refusal.request, refusal)
        except Refused as refusal:
            self._replies.refuse(peer, number, refusal)
        except sqlite3.Error:
            if session:
                self._journal.touched_players.add(session.player)
            raise
        except Exception:
            # Only a move can leave a game half changed. Any other bug spares the asker's table.
            self._referee.fault(session.table if session and type(request) is ask.Act else None)
            self._replies.refuse(peer, number, FAULT)

    def _admit(self, session: Session, number: int, request: ask.Request, now: float) -> None:
        replies = self._replies
        replies.in_batch.append((session, number))
        if not session.may_request(now):
            limit = limits.REQUESTS_A_SECOND
            raise Refused(f"The limit is {limit:,} requests a second.", "too-fast")
        if 0 < number <= session.last_request:
            if number < session.last_request:
                raise Refused("A later request of yours has overtaken that one.", "stale")
            replies.done(session, number)  # a resend of a change that was made
        elif type(request) is ask.Act and request.action not in (SAVE, SAVE_NEW):
            self._referee.act(session, request, number)
            replies.applied(session, number)
        elif not number or number != replies.pending.get(session.player):
            self._serve(session, number, request)

    def _serve(self, session: Session, number: int, request: ask.Request) -> None:
        replies, lobby = self._replies, self._lobby
        match request:
            case ask.Ping():
                self._router.post(session.peer, Pong())
                replies.done(session, number)
            case ask.Bye():
                replies.done(session, number)
                self._greeter.drop(session)

            # Changes that the journal does not keep.
            case ask.Commit():
                lobby.sealer.commit(session, request)
                replies.applied(session, number)
            case ask.Reveal():
                lobby.sealer.reveal(session, request)
                replies.applied(session, number)
            case ask.Pause(paused):
                lobby.pause(session, paused)
                replies.applied(session, number)
            case ask.Hurry():
                lobby.hurry(session)
                replies.applied(session, number)
            case ask.Say(text):
                self._chat.say(session, text)
                replies.applied(session, number)

            # Questions.
            case ask.Lobby():
                replies.done(session, number, lobby.listing(session))
            case ask.Leaderboard():
                replies.done(session, number, self._standings.leaderboard())
            case ask.HeadToHead(name):
                replies.done(session, number, self._standings.head_to_head(name))
            case ask.Finished(before):
                replies.done(session, number, archive.finished_games(self._journal, before))
            case ask.Replay(table, resume):
                page = archive.replay_page(self._journal, session, table, resume)
                replies.done(session, number, page)

            # Those that may be answered later.
            case ask.Open():
                self._open(session, number, request)
            case ask.Start():
                self._slow.start(session, number)
            case ask.Saves():
                self._slow.list_saves(session, number)
            case ask.Act():
                self._slow.save(session, number, request)
            case ask.ReplaceInvite():
                _check_host(session)
                self._slow.replace_invite(session, number)

            case _:
                self._change(session, request)
                replies.changed(session, number)

    def _change(self, session: Session, request: ask.Request) -> None:
        lobby = self._lobby
        match request:
            case ask.Join(table):
                lobby.join(session, table)
            case ask.Watch(table):
                lobby.watch(session, table)
            case ask.Leave():
                lobby.leave(session)
                self._chat.catch_up(session)
            case ask.AddComputer():
                lobby.add_computer(session)
            case ask.AddGuest(name):
                lobby.add_guest(session, name)
            case ask.Rematch():
                lobby.rematch(session)
            case ask.CloseTable(table):
                lobby.close_table(session, table)
            case ask.RemovePlayer(name):
                _check_host(session)
                self._greeter.remove(name)

    def _open(self, session: Session, number: int, request: ask.Open) -> None:
        rules = rules_named(request.game)
        options = checked_options(rules, request.options)
        if "load" in options:
            self._slow.load(session, number, rules, options)
        else:
            self._lobby.open(session, rules, options)
            self._replies.changed(session, number)


def _check_host(session: Session) -> None:
    if not session.host:
        raise Refused("Only the host can do that.", "forbidden")

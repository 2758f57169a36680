"""Takes each request, and hands it to whichever part of the server owns the matter."""

from dataclasses import dataclass

from dy73 import requests as ask
from dy73.notices import Done, Goodbye
from dy73.refusal import Refused
from dy73.text import human_name
from dy73.wire.codec import Malformed, decode_request
from dy73_server import limits
from dy73_server.handlers.chat import Chat
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.handovers import Handovers
from dy73_server.handlers.host_controls import HostControls
from dy73_server.handlers.invitations import Invitations
from dy73_server.handlers.people import People
from dy73_server.handlers.pings import Pings
from dy73_server.handlers.replays import Replays
from dy73_server.handlers.replies import FAULT, Replies
from dy73_server.handlers.saves import Saves
from dy73_server.handlers.starts import Starts
from dy73_server.party.party import Party
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.store.data_dir import DataDir
from dy73_server.store.standings import Standings
from dy73_server.store.transaction import JournalError
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.options import checked_options, rules_named
from dy73_server.tables.referee import Referee
from dy73_server.tables.starter import Starter


@dataclass
class Dispatch:
    _router: Router
    _sessions: Sessions
    _standings: Standings
    _attendance: Attendance
    _referee: Referee
    _starter: Starter
    _lobby: Lobby
    _party: Party
    _replies: Replies
    _connections: Connections
    _chat: Chat
    _starts: Starts
    _saves: Saves
    _replays: Replays
    _host: HostControls
    _invitations: Invitations
    _pings: Pings
    _people: People
    _handovers: Handovers
    _data: DataDir

    def receive(self, peer: bytes, body: bytes | None, now: float) -> None:
        session = self._sessions.by_peer.get(peer)
        if body is None:
            self._replies.refuse(peer, 0, Malformed("A request is a single frame."))
            if session:
                goodbye = Goodbye("You sent a request of several frames.", True)
                self._connections.drop(session, goodbye)
            return
        number, request = 0, None
        try:
            number, request = decode_request(body)
            if type(request) is ask.Hello:
                self._greet(peer, request)
            elif type(request) is ask.Prove:
                self._router.post(peer, self._data.key.proof_for(self._router.sender_key()))
                if number:
                    self._router.post(peer, Done(number, None))
            elif session is None:
                self._router.post(peer, Goodbye("Say hello first.", False))
            else:
                self._admit(session, number, request, now)
        except Malformed as refusal:
            self._replies.refuse(peer, refusal.request, refusal)
        except Refused as refusal:
            self._replies.refuse(peer, number, refusal)
        except Exception:
            # Only a move can leave a game half changed. Any other bug spares the asker's table.
            table = self._attendance.table_of(session.player) if session else None
            self._referee.fault(table if type(request) in (ask.Act, ask.Steer) else None)
            self._replies.refuse(peer, number, FAULT)

    def _greet(self, peer: bytes, hello: ask.Hello) -> None:
        try:
            if session := self._connections.greet(peer, hello):
                self._chat.catch_up(session)
        except JournalError as error:  # a refusal would be final, and this may pass
            self._router.post(peer, Goodbye(str(error), False))

    def _admit(self, session: Session, number: int, request: ask.Request, now: float) -> None:
        replies = self._replies
        replies.received(session, number)
        if not session.may_request(now):
            limit = limits.REQUESTS_A_SECOND
            raise Refused(f"The limit is {limit:,} requests a second.", "too-fast")
        if type(request) is ask.Ping:
            self._pings.answer(session, request)
            replies.done(session, number)
        elif type(request) is ask.Bye:
            replies.done(session, number)
            self._connections.drop(session, quit=True)
            self._party.excuse(session.player)
        elif not number or number != replies.deferred(session.player):
            self._attendance.check_arrived(session.player)
            if 0 < number <= session.last_request:
                self._resent(session, number, request)
            elif type(request) is not ask.Act:
                self._serve(session, number, request)
            elif not self._saves.save(session, number, request):
                self._referee.act(session, request, number)
                replies.applied(session, number)

    def _resent(self, session: Session, number: int, request: ask.Request) -> None:
        """The change was made, and is not made again."""
        if number < session.last_request:
            raise Refused("A later request of yours has overtaken that one.", "stale")
        if type(request) is ask.Start:
            self._starts.resent(session, number)
        else:
            self._replies.done(session, number)

    def _serve(self, session: Session, number: int, request: ask.Request) -> None:
        replies, lobby = self._replies, self._lobby
        match request:
            # Changes that the journal does not keep, or not yet.
            case ask.Steer():
                self._referee.steer(session, request, number)
                replies.applied(session, number)
            case ask.Commit() | ask.Reveal():
                self._starter.answer(session, request)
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
                away = {"away": self._host.away()} if session.host else {}
                replies.done(session, number, {**lobby.listing(session), **away})
            case ask.Party():
                replies.done(session, number, self._party.listing(session))
            case ask.Leaderboard():
                replies.done(session, number, self._standings.leaderboard())
            case ask.HeadToHead(name):
                replies.done(session, number, self._standings.head_to_head(name))
            case ask.Finished(before):
                replies.done(session, number, self._replays.finished(before))
            case ask.Replay(table, resume):
                replies.done(session, number, self._replays.page(session, table, resume))

            # Those that may be answered later.
            case ask.Open(game, given):
                rules = rules_named(game)
                options = checked_options(rules, given)
                if not self._saves.load(session, number, rules, options):
                    lobby.open(session, rules, options)
                    replies.changed(session, number)
            case ask.Start():
                self._starts.start(session, number)
            case ask.Saves():
                self._saves.list_files(session, number)
            case ask.ReplaceInvite():
                self._host.replace_invite(session, number)
            case ask.RemovePlayer(name):
                self._host.remove(session, number, name)
            case ask.OpenNetwork() | ask.OpenDoor() | ask.UseRelay():
                self._invitations.open(session, number, request)

            case _:
                self._change(session, request)
                replies.changed(session, number)

    def _change(self, session: Session, request: ask.Request) -> None:
        lobby, party = self._lobby, self._party
        match request:
            case ask.Join(table):
                lobby.join(session, table)
            case ask.Watch(table):
                lobby.watch(session, table)
            case ask.Leave():
                lobby.leave(session)
                self._chat.catch_up(session)
            case ask.AddComputer() if party.includes(session):
                party.keep_computer()
            case ask.AddComputer():
                lobby.add_computer(session)
            case ask.AddGuest():
                self._add_guest(session, request)
            case ask.Rematch():
                lobby.rematch(session)
            case ask.CloseTable(table):
                lobby.close_table(session, table)
            case ask.GiveSeat(name, agreed):
                self._handovers.answer(session, name, agreed)
            case ask.StandIn():
                lobby.stand_in(session, request)
            case ask.JoinParty():
                party.join(session)
            case ask.LeaveParty():
                party.leave(session)
            case ask.Vote(game, options):
                party.vote(session, game, options)
            case ask.SitOut(out):
                party.sit_out(session, out)
            case ask.Dismiss(name):
                party.dismiss(session, name)

    def _add_guest(self, session: Session, request: ask.AddGuest) -> None:
        if self._party.includes(session):
            taken = [member.name for member in self._party.members_at(session.player)]
            add = self._party.add_guest
        else:
            taken, add = self._lobby.seated_with(session), self._lobby.add_guest
        name = self._people.guest_name(session, human_name(request.name), request.claim, taken)
        add(session, name)
        self._people.register_guest(session, name)
        self._attendance.note_arrival(session, wants_seat=False)  # the guest may have a seat

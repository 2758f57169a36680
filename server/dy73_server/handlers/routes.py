"""The table of requests: which part of the server handles each, and how it is answered."""

from collections.abc import Callable
from typing import Any, TypeVar

from dy73 import requests
from dy73.notices import LobbyListing
from dy73.party import PartyListing
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.host_controls import HostControls
from dy73_server.handlers.replays import Replays
from dy73_server.handlers.replies import Replies
from dy73_server.handlers.table_requests import TableRequests
from dy73_server.party.party import Party
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.store import Store
from dy73_server.tables.tables import Tables

R = TypeVar("R", bound=requests.Request)
Handler = Callable[[Session, int, Any], None]  # given the session, the request's id and the request


class Routes:
    """Maps each kind of request to its handler. The four methods are four ways to answer."""

    def __init__(self, replies: Replies, rooms: Rooms) -> None:
        self.handlers: dict[type, Handler] = {}
        self._replies = replies
        self._rooms = rooms

    def question(self, kind: type[R], answer: Callable[[Session, R], object]) -> None:
        """The request changes nothing, and is answered with what `answer` returns."""
        self.custom(kind, lambda s, number, r: self._replies.done(s, number, answer(s, r)))

    def change(self, kind: type[R], make: Callable[[Session, R], None]) -> None:
        """The request's id is journalled with its change, so a resend is never applied twice."""

        def handle(session: Session, number: int, request: R) -> None:
            make(session, request)
            self._rooms.handle_reports()  # so that the reply follows what the request led to
            self._replies.changed(session, number)

        self.custom(kind, handle)

    def transient(self, kind: type[R], make: Callable[[Session, R], None]) -> None:
        """The request changes something that a restart would lose anyway."""

        def handle(session: Session, number: int, request: R) -> None:
            make(session, request)
            self._replies.applied(session, number)

        self.custom(kind, handle)

    def custom(self, kind: type[R], handle: Callable[[Session, int, R], None]) -> None:
        """The handler sends the reply itself, perhaps in a later batch."""
        self.handlers[kind] = handle


def request_handlers(
    runtime: Runtime,
    store: Store,
    tables: Tables,
    rooms: Rooms,
    connections: Connections,
    host: HostControls,
) -> dict[type, Handler]:
    """Return a handler for every request but those about the connection itself."""
    routes, lobby, party = Routes(connections.replies, rooms), tables.lobby, rooms.party
    at_table = TableRequests(store, tables, connections.replies)
    replays, people = Replays(store.journal, runtime.timers), connections.people

    def list_lobby(session: Session, _: object) -> LobbyListing:
        listing = lobby.listing(session)
        return {**listing, "away": host.away()} if session.host else listing

    def list_party(session: Session, _: object) -> PartyListing:
        party.update()  # a game may have ended earlier in this batch
        return party.listing_for(session)

    def leave_table(session: Session, _: object) -> None:
        lobby.leave(session)
        party.send_history(session)  # they are back in the lobby, which has the party's chat

    def party_change(kind: type[R], make: Callable[[Party, int, R], None]) -> None:
        def change(session: Session, request: R) -> None:
            with party.changing() as machine:
                make(machine, session.player, request)

        routes.change(kind, change)

    # Tables
    routes.custom(requests.Open, at_table.open)
    routes.change(requests.Join, lambda s, r: lobby.join(s, r.table))
    routes.change(requests.Watch, lambda s, r: lobby.watch(s, r.table))
    routes.change(requests.Leave, leave_table)
    routes.change(requests.CloseTable, lambda s, r: lobby.close_table(s, r.table))
    routes.change(requests.GiveSeat, lambda s, r: connections.handovers.answer(s, r.name, r.agreed))
    routes.custom(requests.Start, at_table.start)
    routes.transient(requests.CommitSecret, tables.starter.receive)
    routes.transient(requests.RevealSecret, tables.starter.receive)

    # Games
    routes.custom(requests.Act, at_table.act)
    routes.custom(requests.Steer, at_table.steer)
    routes.transient(requests.Pause, lambda s, r: lobby.pause(s, r.paused))
    routes.transient(requests.Hurry, lambda s, _: lobby.hurry(s))

    # Either kind of room
    routes.transient(requests.Say, lambda s, r: rooms.say(s, r.text))
    routes.change(requests.AddGuest, people.add_guest)
    routes.change(requests.AddComputer, lambda s, _: rooms.of(s).add_computer(s))
    routes.change(requests.Rematch, lambda s, _: rooms.of(s).ask_for_rematch(s))

    # The party
    routes.change(requests.JoinParty, lambda s, _: party.join(s))
    routes.change(requests.LeaveParty, lambda s, _: party.leave(s))
    routes.change(requests.StandIn, party.stand_in)
    party_change(requests.Vote, lambda p, player, r: p.vote(player, r.game, r.options))
    party_change(requests.SitOut, lambda p, player, r: p.sit_out(player, r.out))
    party_change(requests.Dismiss, lambda p, player, r: p.dismiss(player, r.name))

    # Questions
    routes.question(requests.GetLobby, list_lobby)
    routes.question(requests.GetParty, list_party)
    routes.question(requests.GetLeaderboard, lambda s, _: store.standings.leaderboard())
    routes.question(requests.GetHeadToHead, lambda s, r: store.standings.head_to_head(r.name))
    routes.question(requests.GetFinished, lambda s, r: replays.finished(r.before))
    routes.question(requests.GetReplay, lambda s, r: replays.page(s, r.table, r.resume))
    routes.custom(requests.GetSaves, lambda s, number, _: at_table.saves.list_files(s, number))

    # The host's controls
    routes.custom(requests.ReplaceInvite, lambda s, number, _: host.replace_invite(s, number))
    routes.custom(requests.RemovePlayer, lambda s, number, r: host.remove(s, number, r.name))
    routes.custom(requests.OpenNetwork, connections.invitations.open)
    routes.custom(requests.OpenDoor, connections.invitations.open)
    routes.custom(requests.UseRelay, connections.invitations.open)
    return routes.handlers

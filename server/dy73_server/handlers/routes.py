"""The table of requests: which part of the server handles each, and how it is answered."""

from collections.abc import Callable

from dy73 import requests
from dy73.guide import GuidePage
from dy73.notices import LobbyListing
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.dispatch import Dispatch, R
from dy73_server.handlers.host_controls import HostControls
from dy73_server.handlers.replays import Replays
from dy73_server.handlers.table_requests import TableRequests
from dy73_server.party.party import Party
from dy73_server.rooms.party_table import stand_in
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.store import Store
from dy73_server.tables.tables import Tables


def make_dispatch(
    runtime: Runtime,
    store: Store,
    tables: Tables,
    rooms: Rooms,
    connections: Connections,
    on_invite_replaced: Callable[[], None],
) -> Dispatch:
    """Give a handler to every request but those about the connection itself."""
    routes, lobby, party = Dispatch(runtime, tables, rooms, connections), tables.lobby, rooms.party
    host = HostControls(runtime, store, tables, rooms, connections, on_invite_replaced)
    at_table = TableRequests(store, tables, connections.replies)
    replays = Replays(store.journal, runtime.timers)

    def list_lobby(session: Session, _: object) -> LobbyListing:
        listing = lobby.listing(session)
        return {**listing, "away": host.away()} if session.host else listing

    def read_guide(session: Session, request: requests.GetGuide) -> GuidePage:
        # An entry that is sent, and then undone by a failed write, would give away its author.
        store.transaction.involve(session.player)
        return store.guide.page(request.before)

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
    routes.transient(requests.Reading, lambda s, r: lobby.set_reading(s, r.table, r.reading))
    routes.transient(requests.Pause, lambda s, r: lobby.pause(s, r.paused))
    routes.transient(requests.Hurry, lambda s, _: lobby.hurry(s))

    # Either kind of room
    routes.transient(requests.Say, lambda s, r: rooms.say(s, r.text))
    routes.change(requests.AddGuest, connections.people.add_guest)
    routes.change(requests.AddComputer, lambda s, _: rooms.of(s).add_computer(s))
    routes.change(requests.Rematch, lambda s, _: rooms.of(s).ask_for_rematch(s))

    # The party
    routes.change(requests.JoinParty, lambda s, _: party.join(s))
    routes.change(requests.LeaveParty, lambda s, _: party.leave(s))
    routes.change(requests.StandIn, lambda s, r: stand_in(tables, s, r))
    party_change(requests.Vote, lambda p, player, r: p.vote(player, r.game, r.options))
    party_change(requests.SitOut, lambda p, player, r: p.sit_out(player, r.out))
    party_change(requests.Dismiss, lambda p, player, r: p.dismiss(player, r.name))
    party_change(requests.Back, lambda p, player, r: p.back(player, r.name, r.table))

    # Questions
    routes.question(requests.GetLobby, list_lobby)
    routes.question(requests.GetParty, lambda s, _: party.listing_for(s))
    routes.question(requests.GetRecap, lambda s, _: party.recap_for(s))
    routes.question(requests.GetCrowns, lambda s, _: store.standings.most_crowned())
    routes.question(requests.GetLeaderboard, lambda s, _: store.standings.leaderboard())
    routes.question(requests.GetHeadToHead, lambda s, r: store.standings.head_to_head(r.name))
    routes.question(requests.GetFinished, lambda s, r: replays.finished(r.before))
    routes.question(requests.GetReplay, lambda s, r: replays.page(s, r.table, r.resume))
    routes.question(requests.GetGuide, read_guide)
    routes.custom(requests.GetSaves, at_table.list_saves)

    # The host's controls
    routes.custom(requests.ReplaceInvite, host.replace_invite)
    routes.custom(requests.RemovePlayer, lambda s, number, r: host.remove(s, number, r.name))
    routes.change(requests.StrikeEntry, lambda s, r: host.strike_entry(s, r.entry))
    routes.custom(requests.OpenNetwork, connections.invitations.open)
    routes.custom(requests.OpenDoor, connections.invitations.open)
    routes.custom(requests.OpenBrowserDoor, connections.invitations.open)
    routes.custom(requests.UseRelay, connections.invitations.open)
    return routes

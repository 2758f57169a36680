"""The party's table: its house rules, who is brought to it, and what the party is told of it."""

from collections.abc import Sequence
from contextlib import suppress

from dy73.games.game import Game
from dy73.refusal import Refused
from dy73.requests import StandIn
from dy73_server.party.messages import GameStatus, SeatResult, StartGame
from dy73_server.runtime.sessions import Session
from dy73_server.store.records import Member
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.options import carried_options, rules_named
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables

Standing = tuple[frozenset[int], bool]  # the seats that are out, and whether the game is half over


class PartyHouseRules(HouseRules):
    """In the party, nobody may run a game faster than the others can follow."""

    stays_open_for_secrets = False

    def __init__(self) -> None:
        self._standing: Standing = frozenset(), False

    def check(self, game: Game, action: str) -> None:
        if action == game.outline.manual_tick and game.tick_seconds is not None:
            raise Refused(f"In the party, nobody can {action} while the caller runs.")
        game.check_secrecy(action, in_party=True)

    def has_news(self, game: Game) -> bool:
        """The party needs to know who can be backed, and by whom."""
        before, self._standing = self._standing, _standing_in(game)
        return self._standing != before

    def offered(self, game: Game, actions: list[Sequence[str]]) -> list[Sequence[str]]:
        manual_tick = game.outline.manual_tick
        if manual_tick is None or game.tick_seconds is None:
            return actions
        # A simple bot sends the first action again and again, so that one must change nothing.
        same_pace = game.outline.set_pace.format(game.tick_seconds)
        allowed = ([each for each in own if each != manual_tick] for own in actions)
        return [sorted(own, key=lambda each: each != same_pace) for own in allowed]


def open_table(tables: Tables, start: StartGame, sessions: list[Session]) -> Table:
    """Take the players away from any tables of their own, and seat the members at a new one."""
    for session in sessions:
        # A table of the party's can still be running here, if the party's record was damaged.
        if (old := tables.attendance.table_of(session.player)) and not (old.party and old.over):
            tables.lobby.leave(session)
    tables.lobby.make_room(for_host=True)
    rules, opener = rules_named(start.ballot.game), start.seated[0].player or 0
    options = carried_options(rules, start.ballot.options)
    table = tables.registry.new_table(rules, options, opener, party=start.facts)
    for member in start.seated:
        table.seating.add(Seat(member.name, member.player, computer=member.player is None))
    return table


def bring(tables: Tables, table: Table, session: Session, member: Member, wants_seat: bool) -> None:
    """Have a member watch the game under way, or with `wants_seat` sit in it if they can."""
    seating, player = table.seating, session.player
    had_seat = seating.name_of(player) is not None
    if seating.of(player) or (had_seat and not wants_seat):
        return
    show_colours(tables, table, [member])
    if on_other_device := seating.namesake(player, session.name):
        can_sit = seating.has_room_for(on_other_device)
    else:
        may_sit = had_seat or (table.takes_new_players and not member.out)
        can_sit = may_sit and seating.fits(player)
    with suppress(Refused):  # with no room, they wait for the next game
        if wants_seat and can_sit:
            tables.lobby.join(session, table.id)
        elif tables.attendance.table_of(player) is not table:
            tables.lobby.watch(session, table.id)


def show_colours(tables: Tables, table: Table | None, arrivals: list[Member]) -> None:
    """Add the colours of members who have arrived since the game began."""
    if table and table.party and not table.over and tables.registry.is_ready(table):
        new = {member.name: member.colour for member in arrivals if member.colour is not None}
        if (colours := table.party["colours"] | new) != table.party["colours"]:
            table.party = {**table.party, "colours": colours}
            tables.referee.seats_changed(table)


def stand_in(tables: Tables, session: Session, request: StandIn) -> None:
    """Have DY-73 take the turn of a player who is away."""
    table = tables.lobby.seated_table(session)
    if not table.party:
        raise Refused("Only at the party's tables can a turn be handed to DY-73.")
    if not table.play or (table.id, table.play.length) != (request.table, request.step):
        raise Refused("The game has moved on since you asked for that.", "stale")
    awaited = [table.seating.seats[number].player for number in table.seats_to_act()]
    anyone_here = any(player in tables.attendance.at(table) for player in awaited)
    if anyone_here or not (awaited and table.rules.outline.turn_based):
        raise Refused("The game is not waiting for anyone who is away.")
    tables.referee.end_turn(table, table.play)


def status_of(table: Table) -> GameStatus:
    # A game in real time goes on ticking with nobody steering, so only people's moves count there.
    real_time = table.rules.outline.tick_seconds(table.options) is not None
    begun = table.play and table.play.length
    out, half_over = _standing_in(table.play.game) if table.play and begun else (frozenset(), False)
    return GameStatus(
        table.id,
        table.rules.outline,
        progress=table.last_move if real_time or not table.play else table.play.length,
        turn_seconds=table.turn_seconds,
        running=table.clock.running,
        deserted_since=table.clock.deserted_since,
        has_free_seat=table.takes_new_players and table.seating.fits(),
        names=table.seating.names,
        out=out,
        left=frozenset(table.seating.where(lambda seat: seat.left)),
        half_over=half_over,
    )


def _standing_in(game: Game) -> Standing:
    return frozenset(filter(game.is_out, range(game.seats))), game.is_half_over()


def results_of(table: Table) -> list[SeatResult]:
    """Return each seat's result. A player who left gets no feats, as DY-73 played for them."""
    if table.closed:
        return []
    feats = table.play.game.feats if table.play else {}
    return [
        SeatResult(
            seat.name,
            table.placings[number],
            won=table.outcomes[number] == "won",
            left=seat.leaver,
            feats={feat: n for (by, feat), n in feats.items() if by == number and not seat.leaver},
        )
        for number, seat in enumerate(table.seating.seats)
    ]

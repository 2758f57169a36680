"""Describes a table to players: everything but the state of its game."""

from dy73.commit_reveal import without_secrets
from dy73.games.game import GameWithSecrets
from dy73.notices import Presence, TableFacts, TableListing
from dy73_server.runtime.sessions import Session
from dy73_server.tables.attendance import Present
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table


def facts(table: Table, present: Present) -> TableFacts:
    seating, players = table.seating, table.seating.players
    shown: TableFacts = {
        "table": table.id,
        "game": table.rules.outline.name,
        "rules": table.rules.version,
        "options": table.options,
        "stage": table.stage,
        "seats": seating.names,
        "presence": [_presence(seat, present) for seat in seating.seats],
        "watchers": [each.name for key, each in present.items() if key not in players],
        "opener": seating.name_of(seating.opener) or "",
        "leaders": seating.where(lambda seat: seating.leads(seat.player, present)),
        "seat_range": [seating.fewest, seating.most],
        "kept_events": table.rules.kept_steps,
        "paused": table.clock.paused_by is not None,
        "best": table.best,
        "winners": table.winners,
        "closed": table.closed,
        "rematch": [
            present[player].name if player in present else name
            for player in table.rematch
            if (name := seating.name_of(player) or "") or player in present
        ],
        "repeatable": table.repeatable,
        # Together the secrets are the seed, so none is shown while the game runs.
        "pledges": table.pledges if table.over else without_secrets(table.pledges),
        "placings": table.placings,
        "outcomes": table.outcomes,
        "secrets": issubclass(table.rules, GameWithSecrets),
    }
    if table.party:
        shown["party"] = table.party
    return shown


def listing(table: Table, present: Present, asker: Session, held: bool) -> TableListing:
    """Return the table's row in the lobby. `held` says that its free seats are kept for others."""
    seating, player = table.seating, asker.player
    welcome = (table.takes_new_players and not held) or seating.name_of(player) is not None
    namesake = seating.namesake(player, asker.name)
    return {
        "table": table.id,
        "game": table.rules.outline.name,
        "stage": table.stage,
        "seats": [seat.name for seat in seating.taken],
        "watchers": len(present.keys() - seating.players),
        "open": seating.has_room_for(namesake) if namesake else welcome and seating.fits(player),
    }


def _presence(seat: Seat, present: Present) -> Presence:
    if seat.player is None:
        return "computer" if seat.computer else "free"
    if seat.left:
        return "left"
    if seat.player not in present:
        return "away"
    return "covered" if seat.covered else "here"

"""Sends a table to the people at it. Each is shown only what their own seats may see."""

from typing import Any

import msgspec

from dy73.commit_reveal import without_secrets
from dy73.games.game import GameWithSecrets
from dy73.games.play import Play
from dy73.notices import Changed, Ended, Moved, Notice, Presence, Snapshot, TableFacts
from dy73_server import limits
from dy73_server.runtime.chat_lines import as_sent_now
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.tables.attendance import Attendance, Present
from dy73_server.tables.reports import GameProgressed, Report, TableChanged, TableFinished
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table


class Broadcast:
    def __init__(self, runtime: Runtime, attendance: Attendance, reports: list[Report]) -> None:
        self._router, self._sessions = runtime.router, runtime.sessions
        self._attendance = attendance
        self._reports = reports

    def moved(self, table: Table, play: Play, seconds: float | None) -> None:
        """Send the latest step. If it cannot be encoded, this raises before `seq` goes up."""
        present = self._attendance.at(table).values()
        parts: Any = (table.seq + 1, *play.latest, play.game.changes(), _actions(table), seconds)
        if play.has_secrets:
            for session in present:
                seen = play.seen_by(table.seating.of(session.player), parts)
                self._router.post(session.peer, Moved(*seen))
        else:
            self._router.post_to_all([session.peer for session in present], Moved(*parts))
        table.seq += 1
        table.packed_steps = None

    def changed(self, table: Table, newcomer: Session | None = None) -> None:
        """Send the table's new facts to those who were there, and a snapshot to a newcomer."""
        table.seq += 1
        present = self._attendance.at(table)
        shown, actions, seconds = facts(table, present), _actions(table), table.seconds_left()
        for session in present.values():
            if session is not newcomer:
                mine = table.seating.of(session.player)
                seen = table.play.seen_by(mine, actions) if table.play else actions
                self._router.post(session.peer, Changed(table.seq, shown, mine, seen, seconds))
        if newcomer:
            self.show(table, newcomer)
        self._sessions.lobby_changed()
        self._reports.append(TableChanged(table))

    def show(self, table: Table, session: Session) -> None:
        """Send a snapshot of the whole table, and its recent chat."""
        mine, play = table.seating.of(session.player), table.play
        actions, state = _actions(table), {}
        if play and play.length:
            actions, state = play.seen_by(mine, (actions, dict(play.game.state())))
        steps = _latest_steps(table, play, mine) if play else []
        session.download_seconds = len(steps) / limits.SLOWEST_LINE  # it may not ping meanwhile
        shown, seconds = facts(table, self._attendance.at(table)), table.seconds_left()
        length = play.length if play else 0
        snapshot = Snapshot(table.seq, shown, mine, actions, seconds, length, steps, state)
        self.tell(session, snapshot, *(as_sent_now(line, line.table) for line in table.chat))

    def progressed(self, table: Table) -> None:
        self._reports.append(GameProgressed(table))

    def ended(self, table: Table) -> None:
        """Send the result to players who left their seats, for their records of the game."""
        self._reports.append(TableFinished(table))
        play, present, connected = table.play, self._attendance.at(table), self._sessions.by_player
        gone = {seat.player or 0 for seat in table.seating.seats if seat.left} - present.keys()
        peers = [connected[player].peer for player in gone if player in connected]
        if peers and play and play.length:
            state = play.seen_by((), dict(play.game.state()))
            self._router.post_to_all(peers, Ended(facts(table, present), play.length, state))

    def tell(self, session: Session, *notices: Notice) -> None:
        for notice in notices:
            self._router.post(session.peer, notice)


def facts(table: Table, present: Present) -> TableFacts:
    """Describe everything about the table but the state of its game."""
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
        "leaders": seating.where(lambda seat: table.is_led_by(seat.player, present)),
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
    if table.results:
        shown["results"] = table.results
    if table.readers:
        shown["readers"] = seating.where(lambda seat: seat.player in table.readers)
    if table.party:
        shown["party"] = table.party
    return shown


def _presence(seat: Seat, present: Present) -> Presence:
    if seat.player is None:
        return "computer" if seat.computer else "free"
    if seat.left:
        return "left"
    if seat.player not in present:
        return "away"
    return "covered" if seat.covered else "here"


def _latest_steps(table: Table, play: Play, mine: list[int]) -> Any:
    """Encode as many of the latest steps as fit. A larger snapshot would overflow its queue."""
    history = play.seen_by(mine, play.history())
    if table.packed_steps and table.packed_steps[0] == history:
        return table.packed_steps[1]
    steps, room = [], limits.SNAPSHOT_BYTES
    for step in reversed(history):
        packed = msgspec.msgpack.encode(step)
        if (room := room - len(packed)) < 0:
            break
        steps.append(msgspec.Raw(packed))
    whole = msgspec.Raw(msgspec.msgpack.encode(steps[::-1]))
    table.packed_steps = (history, whole)
    return whole


def _actions(table: Table) -> list[Any]:
    play, seats = table.play, len(table.seating.seats)
    if play is None or table.stage != "playing" or table.readers or play.game.winners is not None:
        return [()] * seats
    return table.house_rules.offered(play.game, play.shown_actions(seats))

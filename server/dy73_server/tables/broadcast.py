"""Everything that a table tells those at it. Each is shown only what their seats may see."""

from dataclasses import dataclass
from typing import Any

import msgspec

from dy73.games.play import Play
from dy73.notices import Changed, Chat, Ended, Moved, Notice, Snapshot
from dy73_server import limits
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.facts import facts
from dy73_server.tables.pace import offered_in_the_party
from dy73_server.tables.table import Table


@dataclass
class Broadcast:
    _router: Router
    _sessions: Sessions
    _attendance: Attendance

    def moved(self, table: Table, play: Play, seconds: float | None) -> None:
        """Tell of the latest step. One that cannot be encoded raises before it is counted."""
        present = self._attendance.at(table).values()
        parts: Any = (table.seq + 1, *play.latest, play.game.changes(), _actions(table), seconds)
        if play.has_secrets:
            for session in present:
                seen = play.seen_by(table.seating.of(session.player), parts)
                self._router.post(session.peer, Moved(*seen))
        else:
            self._router.post_to_all([session.peer for session in present], Moved(*parts))
        table.count_change()
        table.keep_packed(None)

    def changed(self, table: Table, newcomer: Session | None = None) -> None:
        """A newcomer gets the whole table, and the others only its facts."""
        table.count_change()
        present = self._attendance.at(table)
        shown, actions, seconds = facts(table, present), _actions(table), table.clock.seconds_left()
        for session in present.values():
            if session is not newcomer:
                mine = table.seating.of(session.player)
                seen = table.play.seen_by(mine, actions) if table.play else actions
                self._router.post(session.peer, Changed(table.seq, shown, mine, seen, seconds))
        if newcomer:
            self.show(table, newcomer)
        self._sessions.lobby_changed()

    def show(self, table: Table, session: Session) -> None:
        mine, play = table.seating.of(session.player), table.play
        actions, state = _actions(table), {}
        if play and play.length:
            actions, state = play.seen_by(mine, (actions, dict(play.game.state())))
        steps = _latest_steps(table, play, mine) if play else []
        session.download_seconds = (
            len(steps) / limits.SLOWEST_LINE
        )  # not every client pings meanwhile
        snapshot = Snapshot(
            table.seq,
            facts(table, self._attendance.at(table)),
            mine,
            actions,
            table.clock.seconds_left(),
            play.length if play else 0,
            steps,
            state,
        )
        self.tell(session, snapshot, *table.chat)

    def ended(self, table: Table) -> None:
        """To those who left their seats, and are elsewhere on the server."""
        play, present, connected = table.play, self._attendance.at(table), self._sessions.by_player
        gone = {seat.player or 0 for seat in table.seating.seats if seat.left} - present.keys()
        peers = [connected[player].peer for player in gone if player in connected]
        if peers and play and play.length:
            state = play.seen_by((), dict(play.game.state()))
            self._router.post_to_all(peers, Ended(facts(table, present), play.length, state))

    def say(self, table: Table, line: Chat) -> None:
        table.hear(line)
        self._router.post_to_all([each.peer for each in self._attendance.at(table).values()], line)

    def tell(self, session: Session, *notices: Notice) -> None:
        for notice in notices:
            self._router.post(session.peer, notice)


def _latest_steps(table: Table, play: Play, mine: list[int]) -> Any:
    """Huge rolls could make a snapshot too large for its peer's queue: it would never come."""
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
    table.keep_packed((history, whole))
    return whole


def _actions(table: Table) -> list[Any]:
    play, seats = table.play, len(table.seating.seats)
    if play is None or table.stage != "playing" or play.game.winners is not None:
        return [()] * seats
    if table.party and table.rules.outline.by_hand:
        return [offered_in_the_party(table, play, each) for each in play.shown_actions(seats)]
    return play.shown_actions(seats)

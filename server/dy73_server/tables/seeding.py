"""Making a table's seed: everyone commits to a secret, and only then does anyone reveal one."""

import hashlib
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from dy73.notices import AskCommit, AskReveal
from dy73.refusal import Refused
from dy73.requests import Commit, Reveal
from dy73.seal import Pledge, commitment_to, new_secret
from dy73_server import limits
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.store.journal import Record
from dy73_server.tables.referee import Referee
from dy73_server.tables.table import Table


@dataclass
class Sealing:
    server: Pledge
    awaited: set[int]  # the players whose answer to the current question is still to come
    done: Callable[[], None]
    starter: list[int]  # the player and the id of their request; empty for a rematch
    pledges: dict[int, Pledge] = field(default_factory=dict)
    revealing: bool = False

    def record(self) -> Record | None:
        """Once secrets are asked for, starting afresh would look like choosing the dice."""
        if not self.revealing:
            return None
        hidden = [[player, {**each, "secret": None}] for player, each in self.pledges.items()]
        return {"server": self.server, "starter": self.starter, "pledges": hidden}


class Seeding:
    def __init__(self, services: Services, referee: Referee, seed: int | None) -> None:
        self._router = services.router
        self._timers = services.timers
        self._announcer = referee.announcer
        self._referee = referee
        self.seed = seed

    def start(self, table: Table, done: Callable[[], None], starter: list[int]) -> None:
        """Ask for commitments. The game begins, and `done` is called, once the secrets are in."""
        if self.seed is None:
            secret = new_secret()
        else:
            secret = hashlib.sha256(f"{self.seed} {table.id}".encode()).hexdigest()
        server = Pledge(by="the server", commitment=commitment_to(secret), secret=secret)
        table.repeatable = self.seed is not None
        awaited = table.present.keys() & table.terminals
        sealing = table.sealing = Sealing(server, awaited, done, starter)
        self._announcer.changed(table)
        self._ask_all(table, sealing)

    def resume(self, table: Table, stored: Record, done: Callable[[], None]) -> None:
        """After a restart, ask for the same secrets again as their players come back."""
        pledges = dict(stored["pledges"])
        table.sealing = Sealing(
            stored["server"], set(pledges), done, stored["starter"], pledges, revealing=True
        )

    def commit(self, session: Session, request: Commit) -> None:
        table, sealing = self._awaiting(session, revealing=False)
        if request.server_commitment != sealing.server["commitment"]:
            raise Refused("That commitment is for another game.", "stale")
        if not re.fullmatch("[0-9a-f]{64}", request.commitment):
            raise Refused("A commitment is 64 hex digits.", "malformed")
        name = table.name_of(session.player)
        sealing.pledges[session.player] = Pledge(
            by=name, commitment=request.commitment, secret=None
        )
        self._answered(table, sealing, session.player)

    def reveal(self, session: Session, request: Reveal) -> None:
        table, sealing = self._awaiting(session, revealing=True)
        pledge = sealing.pledges[session.player]
        if len(request.secret) != 64 or commitment_to(request.secret) != pledge["commitment"]:
            raise Refused("That secret does not match your commitment.", "malformed")
        pledge["secret"] = request.secret
        self._answered(table, sealing, session.player)

    def ask(self, table: Table, player: int) -> None:
        """Put the current question to a player, as again to one who has just reconnected."""
        sealing, session = table.sealing, table.present.get(player)
        if sealing and table.alarm.ring is None:
            self._set_time_limit(table, sealing)
        if not sealing or not session or player not in sealing.awaited:
            return
        if sealing.revealing:
            hidden: list[Pledge] = [{**each, "secret": None} for each in _in_order(sealing)]
            self._router.post(session.peer, AskReveal(hidden))
        else:
            self._router.post(session.peer, AskCommit(sealing.server["commitment"]))

    def _awaiting(self, session: Session, revealing: bool) -> tuple[Table, Sealing]:
        table = session.table
        sealing = table.sealing if table else None
        if not table or not sealing or sealing.revealing != revealing:
            raise Refused("The table is not waiting for that.", "stale")
        if session.player not in sealing.awaited:
            raise Refused("The table is not waiting for you.", "stale")
        return table, sealing

    def _answered(self, table: Table, sealing: Sealing, player: int) -> None:
        sealing.awaited.remove(player)
        if not sealing.awaited:
            self._advance(table, sealing)

    def _ask_all(self, table: Table, sealing: Sealing) -> None:
        for player in sealing.awaited:
            self.ask(table, player)
        self._set_time_limit(table, sealing)

    def _set_time_limit(self, table: Table, sealing: Sealing) -> None:
        # A silent client is left out rather than waited for, and the record shows that it was.
        give_up = partial(self._referee.guarded, table, partial(self._advance, table, sealing))
        self._timers.set(table.alarm, time.monotonic() + limits.SEALING_SECONDS, give_up)

    def _advance(self, table: Table, sealing: Sealing) -> None:
        if sealing.pledges and not sealing.revealing:
            sealing.revealing = True
            sealing.awaited = set(sealing.pledges)
            self._announcer.save(table)
            self._ask_all(table, sealing)
            return
        table.pledges = _in_order(sealing)
        table.sealing = None
        self._referee.guarded(table, partial(self._referee.begin, table))
        sealing.done()


def _in_order(sealing: Sealing) -> list[Pledge]:
    # Not the order of arrival, which the last to answer could choose.
    return [sealing.server, *sorted(sealing.pledges.values(), key=lambda each: each["commitment"])]

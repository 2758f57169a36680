"""One table's seed in the making: everyone commits to a secret, and only then is any revealed."""

import re
from collections.abc import Callable

from dy73.notices import AskCommit, AskReveal
from dy73.refusal import Refused
from dy73.requests import Commit, Reveal
from dy73.seal import Pledge, commitment_to, hidden
from dy73_server.runtime.timers import Alarm
from dy73_server.store.records import SealingRecord


class Sealing:
    def __init__(self, record: SealingRecord, players: list[int]) -> None:
        """Once secrets have been asked for, starting afresh would look like choosing the dice."""
        self._server = record.server
        self._pledges = dict(record.pledges)
        self._revealing = bool(record.pledges)
        self._listeners: list[Callable[[], None]] = []
        self.asked = record.asked
        self.awaited = set(self._pledges or players)  # for an answer to the current question
        self.alarm = Alarm()  # set while the question is out

    def record(self) -> SealingRecord:
        pledges = zip(self._pledges, hidden(self._pledges.values()), strict=True)
        return SealingRecord(self._server, list(pledges) if self._revealing else [], self.asked)

    def question(self) -> AskCommit | AskReveal:
        if self._revealing:
            return AskReveal(hidden(self.pledges()))
        return AskCommit(self._server["commitment"])

    def commit(self, player: int, name: str, request: Commit) -> None:
        self._check_awaited(player, revealing=False)
        if request.server_commitment != self._server["commitment"]:
            raise Refused("That commitment is for another game.", "stale")
        if not re.fullmatch("[0-9a-f]{64}", request.commitment):
            raise Refused("A commitment is 64 hex digits.", "malformed")
        self._pledges[player] = Pledge(by=name, commitment=request.commitment, secret=None)
        self.awaited.remove(player)

    def reveal(self, player: int, request: Reveal) -> None:
        self._check_awaited(player, revealing=True)
        pledge = self._pledges[player]
        if len(request.secret) != 64 or commitment_to(request.secret) != pledge["commitment"]:
            raise Refused("That secret does not match your commitment.", "malformed")
        pledge["secret"] = request.secret
        self.awaited.remove(player)

    def next_question(self) -> bool:
        """Leave out whoever has not answered. False if there is nothing more to ask."""
        if self._revealing or not self._pledges:
            return False
        self._revealing, self.awaited = True, set(self._pledges)
        return True

    def pledges(self) -> list[Pledge]:
        # Not the order of arrival, which the last to answer could choose.
        return [self._server, *sorted(self._pledges.values(), key=lambda each: each["commitment"])]

    def when_settled(self, listener: Callable[[], None]) -> None:
        """Once the game has begun, or the table has been closed."""
        self._listeners.append(listener)

    def settle(self) -> None:
        self.alarm.cancel()
        while self._listeners:
            self._listeners.pop()()

    def _check_awaited(self, player: int, revealing: bool) -> None:
        if self._revealing != revealing:
            raise Refused("The table is not waiting for that.", "stale")
        if player not in self.awaited:
            raise Refused("The table is not waiting for you.", "stale")

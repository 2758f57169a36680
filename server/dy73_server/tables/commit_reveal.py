"""Makes one table's seed, so that nobody can choose it.

First every player sends the hash of a secret, which is their commitment. Only when all are in do
they reveal the secrets, which are mixed with the server's own to make the seed.
"""

import re
from collections.abc import Callable, Container

from dy73.commit_reveal import CommittedSecret, commitment_to, without_secrets
from dy73.notices import AskCommit, AskReveal
from dy73.refusal import Refused
from dy73.requests import CommitSecret, RevealSecret
from dy73_server.runtime.timers import Alarm
from dy73_server.store.records import CommitRevealRecord


class CommitReveal:
    def __init__(self, record: CommitRevealRecord, players: list[int]) -> None:
        """Start, or resume from the record. Starting again would let the server pick the dice."""
        self._server = record.server
        self._pledges = dict(record.pledges)
        self._revealing = bool(record.pledges)
        self.listeners: list[Callable[[], None]] = []  # called when the game begins or is closed
        self.asked = record.asked
        self.awaited = self._unrevealed() if self._revealing else set(players)  # by player
        self.alarm = Alarm()  # set while answers are awaited

    def record(self) -> CommitRevealRecord:
        pledges = list(self._pledges.items()) if self._revealing else []
        return CommitRevealRecord(self._server, pledges, self.asked)

    def recover_secrets(self, known: list[CommittedSecret]) -> None:
        """Put back secrets that a failed write has lost, as their players may have gone since."""
        secrets = {pledge["commitment"]: pledge["secret"] for pledge in known}
        for pledge in self._pledges.values():
            pledge["secret"] = pledge["secret"] or secrets.get(pledge["commitment"])
        if self._revealing:
            self.awaited = self._unrevealed()

    @property
    def complete(self) -> bool:
        return self._revealing and not self.awaited

    def awaits_secret_of(self, player: int) -> bool:
        return self._revealing and player in self.awaited

    def question(self) -> AskCommit | AskReveal:
        if self._revealing:
            return AskReveal(without_secrets(self.pledges()))
        return AskCommit(self._server["commitment"])

    def commit(self, player: int, name: str, request: CommitSecret) -> None:
        self._check_awaited(player, revealing=False)
        if request.server_commitment != self._server["commitment"]:
            raise Refused("That commitment is for another game.", "stale")
        if not re.fullmatch("[0-9a-f]{64}", request.commitment):
            raise Refused("A commitment is 64 hex digits.", "malformed")
        self._pledges[player] = CommittedSecret(by=name, commitment=request.commitment, secret=None)
        self.awaited.remove(player)

    def reveal(self, player: int, request: RevealSecret) -> None:
        pledge = self._pledges.get(player)
        if pledge and pledge["secret"] == request.secret:  # sent again, after a lost connection
            return
        self._check_awaited(player, revealing=True)
        pledge = self._pledges[player]
        if len(request.secret) != 64 or commitment_to(request.secret) != pledge["commitment"]:
            raise Refused("That secret does not match your commitment.", "malformed")
        pledge["secret"] = request.secret
        self.awaited.remove(player)

    def next_question(self, staying: Container[int]) -> bool:
        """Go on to the reveal, with those who committed and stayed. Return False if it is done."""
        if self._revealing:
            return False
        self._pledges = {each: pledge for each, pledge in self._pledges.items() if each in staying}
        self._revealing, self.awaited = bool(self._pledges), set(self._pledges)
        return self._revealing

    def pledges(self) -> list[CommittedSecret]:
        # They are sorted, as the last player to answer could influence their order of arrival.
        return [self._server, *sorted(self._pledges.values(), key=lambda each: each["commitment"])]

    def finish(self) -> None:
        self.alarm.cancel()
        while self.listeners:
            self.listeners.pop()()

    def _unrevealed(self) -> set[int]:
        return {player for player, pledge in self._pledges.items() if not pledge["secret"]}

    def _check_awaited(self, player: int, revealing: bool) -> None:
        if self._revealing != revealing:
            raise Refused("The table is not waiting for that.", "stale")
        if player not in self.awaited:
            raise Refused("The table is not waiting for you.", "stale")

"""What a `Player` has heard from its server, kept up to date notice by notice."""

from collections.abc import Callable
from dataclasses import dataclass

from dy73 import notices
from dy73.party import PartyListing
from dy73.requests import Request
from dy73.text import plain
from dy73_client.api.commit_reveal import CommitRevealClient
from dy73_client.api.finished_game import FinishedGame
from dy73_client.api.replay import Replay
from dy73_client.api.view import View, changed_view, ended_view, first_view, moved_view

KEPT_CHAT = 200
KEPT_WITNESSES = 8  # of games that it has left, and that may still end


@dataclass
class ClientState:
    """Only the connection's thread changes it."""

    _new_witness: Callable[[], CommitRevealClient]
    _tell: Callable[[Request], None]
    _fetch_replay: Callable[[int], Replay]
    _on_view: Callable[[View | None], object]

    def __post_init__(self) -> None:
        self.view: View | None = None
        self.chat: list[notices.ChatLine] = []
        self.party: PartyListing | None = None
        self.seat_requests: list[notices.SeatRequest] = []
        self.ways: notices.Reachability | None = None
        self.lobby_changes = 0
        self.last_game: FinishedGame | None = None
        self.witness = self._new_witness()
        self._left: dict[int, CommitRevealClient] = {}  # by table, the oldest first

    def hear(self, notice: notices.Notice) -> None:
        view = self.view
        match notice:
            case notices.Moved() if view:
                fresh = moved_view(view, notice)
                self.witness.saw((notice.step, notice.seat, notice.action, notice.events), fresh)
                self._show(fresh)
            case notices.Changed() if view:
                fresh = changed_view(view, notice)
                self.witness.saw_facts(fresh)
                self._show(fresh)
            case notices.Snapshot():
                fresh = first_view(notice)
                if view is None or view.table != fresh.table:
                    self._leave_witness()
                    self.witness = self._witness_of(fresh.table)
                self.witness.saw_snapshot(notice.steps, fresh)
                self._show(fresh)
            case notices.NoTable():
                self._leave_witness()
                self._show(None)
            case notices.Ended():
                end = ended_view(notice)
                witness = self._witness_of(end.table)
                witness.saw_snapshot([], end)
                self.last_game = FinishedGame(end, witness, self._fetch_replay)
            case notices.AskCommit(server_commitment):
                self._tell(self.witness.commit(server_commitment))
            case notices.AskReveal(pledges) if view:
                if reveal := self.witness.reveal(pledges, view):
                    self._tell(reveal)
            case notices.ChatLine() if all(line.line != notice.line for line in self.chat):
                said = notice._replace(name=plain(notice.name), text=plain(notice.text))
                self.chat = sorted([*self.chat, said], key=lambda line: line.line)[-KEPT_CHAT:]
            case notices.PartyChanged(party):
                self.party = party
            case notices.SeatRequests(requests):
                self.seat_requests = requests
            case notices.WaysIn(ways):
                self.ways = ways
            case notices.LobbyChanged():
                self.lobby_changes += 1
            case notices.Welcome():  # a new connection has missed some news
                self.lobby_changes += 1
                self.party, self.seat_requests = None, []

    def _witness_of(self, table: int) -> CommitRevealClient:
        return self._left.pop(table) if table in self._left else self._new_witness()

    def _leave_witness(self) -> None:
        """Keep what was seen of an unfinished game, for its record."""
        if self.view and self.view.started and not self.view.over:
            self._left[self.view.table] = self.witness
            self._left = dict(list(self._left.items())[-KEPT_WITNESSES:])

    def _show(self, view: View | None) -> None:
        before, self.view = self.view, view
        known = view and before and before.over and before.table == view.table
        if view and view.over and view.started and not known:
            self.last_game = FinishedGame(view, self.witness, self._fetch_replay)
        self._on_view(view)

"""Follows a `Player`'s table: its latest view, and what is needed to check its dice."""

from collections.abc import Callable
from dataclasses import dataclass

from dy73 import notices
from dy73.requests import Reading, Request
from dy73_client.api.commit_reveal import CommitRevealClient
from dy73_client.api.finished_game import FinishedGame
from dy73_client.api.view import View, changed_view, ended_view, first_view, moved_view

KEPT_LEFT_GAMES = 8  # unfinished games that the player has left, but may want a record of


@dataclass
class TableTracker:
    """Only the connection's thread changes a tracker."""

    _new_commit_reveal: Callable[[], CommitRevealClient]
    _send: Callable[[Request], None]
    _on_view: Callable[[View | None], object]
    _needs_to_read: Callable[[View], bool]

    def __post_init__(self) -> None:
        self.view: View | None = None
        self.last_game: FinishedGame | None = None
        self.commit_reveal = self._new_commit_reveal()
        self._left_games: dict[int, CommitRevealClient] = {}  # by table, oldest first

    def apply(self, notice: notices.Notice) -> None:
        view = self.view
        match notice:
            case notices.Moved() if view:
                new = moved_view(view, notice)
                step = (notice.step, notice.seat, notice.action, notice.events)
                self.commit_reveal.on_step(step, new)
                self._set_view(new)
            case notices.Changed() if view:
                new = changed_view(view, notice)
                self.commit_reveal.on_change(new)
                self._set_view(new)
            case notices.Snapshot():
                new = first_view(notice)
                if view is None or view.table != new.table:
                    self._remember_unfinished_game()
                    self.commit_reveal = self._commit_reveal_for(new.table)
                self.commit_reveal.on_snapshot(notice.steps, new)
                self._set_view(new)
            case notices.NoTable():
                self._remember_unfinished_game()
                self._set_view(None)
            case notices.Ended():
                end = ended_view(notice)
                commit_reveal = self._commit_reveal_for(end.table)
                commit_reveal.on_snapshot([], end)
                self.last_game = FinishedGame(end, commit_reveal)
            case notices.AskCommit(server_commitment):
                if view and self._needs_to_read(view):  # first, as the commitment may start it
                    self._send(Reading(view.table, True))
                self._send(self.commit_reveal.commit(server_commitment))
            case notices.AskReveal(pledges) if view:
                if reveal := self.commit_reveal.reveal(pledges, view):
                    self._send(reveal)

    def _commit_reveal_for(self, table: int) -> CommitRevealClient:
        return self._left_games.pop(table, None) or self._new_commit_reveal()

    def _remember_unfinished_game(self) -> None:
        if self.view and self.view.started and not self.view.over:
            self._left_games[self.view.table] = self.commit_reveal
            self._left_games = dict(list(self._left_games.items())[-KEPT_LEFT_GAMES:])

    def _set_view(self, view: View | None) -> None:
        before, self.view = self.view, view
        if view and view.over and view.started:
            already_over = before is not None and before.over and before.table == view.table
            if not already_over:
                self.last_game = FinishedGame(view, self.commit_reveal)
        self._on_view(view)

"""Pauses a game that only one terminal plays."""

from functools import partial

from dy73_client.api.view import View
from dy73_client.ui.kit.app import Job
from dy73_client.ui.session.client_session import ClientSession


class Pause:
    """Keeps a lone player's game paused after P, or while a real-time board is covered."""

    def __init__(self, session: ClientSession, drop_in: bool) -> None:
        self._session = session
        self._drop_in = drop_in
        self._request: Job[None] | None = None
        self.by_key = False

    def allowed(self, view: View) -> bool:
        return played_alone(view) and not view.over and not self._drop_in

    def update(self, view: View, covered: bool) -> None:
        player = self._session.player
        self.by_key = self.by_key and self.allowed(view)
        wanted = self.by_key or covered
        idle = self._request is None or self._request.done
        may_ask = played_alone(view) and not view.over and idle and player.connected
        if wanted != view.paused and may_ask:
            self._request = self._session.app.start(partial(player.pause, wanted))


def played_alone(view: View) -> bool:
    """Return whether this terminal is the only one with a seat, so that nobody waits for it."""
    return bool(view.mine) and all(
        seat in view.mine or presence in ("computer", "left")
        for seat, presence in enumerate(view.presence)
    )

"""A member's evening: the room, the party's table whenever it calls, and the end of each leg."""

import contextlib

from dy73.party import VOYAGE_LEGS, PartyListing
from dy73.refusal import Refused
from dy73_client.api.view import View
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.more import crew
from dy73_client.ui.screens.party.next_game import NextGame
from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.screens.party.vote_picker import VotePicker
from dy73_client.ui.screens.play import show_table
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession

WARNING_SECONDS = 15  # of a countdown, that are shown over any screen
MISSED = "The party has moved on. The podium and the story wait in the room, under M."


class NextGameStarted(Exception):
    """The party's next game has begun, whatever this member was looking at."""


def run_party(session: ClientSession, way_back: bool) -> str | None:
    """Until the player leaves, which quits if there is no `way_back`. Returns any refusal."""
    app, room = session.app, PartyRoom(session, way_back)
    before, app.background = app.background, room.keep_up
    try:
        return room.run()
    finally:
        app.background = before


class PartyRoom:
    def __init__(self, session: ClientSession, way_back: bool) -> None:
        self._session = session
        self._player = session.player
        self._way_back = way_back
        self._votes = VotePicker(session)
        self._legs = (
            party["legs"] if (party := session.player.party_news) else 0
        )  # whose end has been seen
        self._room: PartyScreen | None = None
        self._table: int | None = None  # the party's, while it is being shown

    def run(self) -> str | None:
        self._session.catch_up()
        view = self._player.view
        if self._player.party_news and view and view.party and view.over:  # it was never shown
            with contextlib.suppress(NextGameStarted):
                self._attend(view)
        while True:
            with contextlib.suppress(NextGameStarted):
                if view := self._calling():
                    self._attend(view)
                elif party := self._player.party_news:
                    if not self._between_games(party):
                        return None
                elif refusal := self._join():  # at first, and if an evening ends without them
                    return refusal

    def keep_up(self, now: float) -> float | None:
        """Runs behind every screen."""
        session, view = self._session, self._player.view
        due, seconds = session.keep_up(now), session.seconds_to_start(now)
        if (calling := self._calling()) and calling.table != self._table:
            raise NextGameStarted
        if not seconds:
            return due
        at_result = self._table and view and view.over
        in_sight = at_result or (self._room and session.app.on_top(self._room))
        if seconds <= WARNING_SECONDS and not in_sight and (view is None or view.party):
            session.app.banner = f"The party's next game starts in {members.clock_face(seconds)}."
        return soonest(due, now + seconds % 1 + 0.001)

    def _join(self) -> str | None:
        """A server that is out of reach is waited for."""
        app = self._session.app
        while True:
            try:
                app.wait(app.start(self._player.join_party)).result()
            except Refused as refusal:
                return str(refusal)
            except ConnectionError:
                continue
            party = self._player.party_news
            self._legs = party["legs"] if party else 0
            return None if party else "The server did not let you into its party."

    def _calling(self) -> View | None:
        view = self._player.view
        return view if view and view.party and view.started and not view.over else None

    def _leg_has_ended(self) -> bool:
        party = self._player.party_news
        return bool(party and party["legs"] > self._legs)

    def _attend(self, latest: View) -> None:
        """From the table's first step, if that is still waiting to be shown."""
        session, views, first = self._session, self._session.views, latest
        while views:
            if (view := views.popleft()) and view.table == latest.table and view.started:
                first = view
                break
        if self._leg_has_ended() and not latest.over:
            session.app.notify(MISSED)
        if latest.party:
            self._legs = latest.party["leg"] - 1
        self._votes.reopen()
        sequel = NextGame(session, self._votes, self._leg_has_ended)
        self._table = latest.table
        try:
            staying = show_table(session, first, [], sequel)
            if not staying and (view := self._calling()) and view.table == latest.table:
                session.attempt(self._player.leave)
        finally:
            self._table = None

    def _between_games(self, party: PartyListing) -> bool:
        """Returns False if the player has left the party."""
        session, app = self._session, self._session.app
        if self._leg_has_ended():
            self._end_leg(party)
            return True
        self._room = PartyScreen(session, party, self._votes, self._way_back)
        return app.show(self._room)

    def _end_leg(self, party: PartyListing) -> None:
        app = self._session.app
        app.show(LegEndScreen(self._session, party))
        if party["legs"] <= VOYAGE_LEGS:
            app.show(Chapter(app, party["legs"], crew(party)))
        self._legs = party["legs"]

"""The party as a `Room`: its members vote for each game, and every fifth game ends a leg."""

import contextlib
import time

from dy73.party import VOYAGE_STEPS
from dy73.refusal import Refused
from dy73_client.api.view import View
from dy73_client.local import last_result
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.theme import DIM
from dy73_client.ui.kit.widgets import draw_choice
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.party_screen import PartyScreen, crew
from dy73_client.ui.screens.party.vote import (
    COUNTDOWN_COLUMNS,
    OPTIONS_HINT,
    VotePicker,
    draw_countdown,
    draw_voters,
)
from dy73_client.ui.screens.play import follow
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation import greet_host_with_qr_code
from dy73_client.ui.session.voice import Voice
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.playback import Scoreboard
from dy73_client.ui.table.room import NextStep, Room

WARNING_SECONDS = 15  # the last part of a countdown is shown over any screen
CHOICE_COLUMNS = 27
MISSED = "The party has moved on. The podium and the story wait in the room, under 'more'."
LEAVING_ALONE = "Leave now, and this game is closed. It scores nothing."
LEAVING = "If DY-73 has to play for you, you come last, unless you are back before the end."
LEAVING_EMPTY_SEAT = "If you miss a turn, you come last, unless you are back before the end."


class NextGameStarted(Exception):
    """Closes whatever screens the member had open, so that the party's new game can be shown."""


def run_party(session: ClientSession, has_menu: bool) -> str | None:
    """Take part until the player leaves. Return the reason if the party refuses them.

    Leaving goes back to the main menu if `has_menu`, and otherwise quits.
    """
    app, room, monitor = session.app, PartyRoom(session, has_menu), session.app.background
    app.background = lambda now: soonest(monitor(now), room.watch_for_next_game(now))
    try:
        while True:
            with contextlib.suppress(NextGameStarted):
                follow(room)
                return room.refusal
    finally:
        app.background = monitor


class PartyRoom(Room):
    choice_shape, choice_delay = "row", 0.7  # longer than for a rematch: a vote may carry at once
    leave_hint, back_hint, check_hint = "room", "room", "check"

    def __init__(self, session: ClientSession, has_menu: bool = False) -> None:
        super().__init__(session)
        self.refusal: str | None = None
        self.votes = self.picker = VotePicker(session)
        self._player = session.player
        self._has_menu = has_menu
        self._party_screen: PartyScreen | None = None
        self._table_on_screen: int | None = None
        session.skip_to_latest_view()
        party, view = self._player.party_news, self._player.view
        self._legs_seen = party["legs"] if party else 0  # legs whose podium has been shown
        self._unseen_result = view if party and view and view.party and view.over else None
        if view and session.by_browser and last_result.was_seen(view.table):
            self._unseen_result = None

    def watch_for_next_game(self, now: float) -> float | None:
        """Run behind every screen: warn of the next game, and raise when it starts."""
        app, view = self.session.app, self._player.view
        seconds = self.session.seconds_to_start(now)
        if (game := self._game_in_progress()) and game.table != self._table_on_screen:
            raise NextGameStarted
        if not seconds:
            return None
        at_result = self._table_on_screen and view and view.over
        countdown_shown = at_result or (self._party_screen and app.on_top(self._party_screen))
        if seconds <= WARNING_SECONDS and not countdown_shown and (view is None or view.party):
            app.banner = f"The party's next game starts in {members.minutes_and_seconds(seconds)}."
        return now + seconds % 1 + 0.001

    def next_table(self) -> View | None:
        """Show the screens between games until there is a table to go to."""
        app, self._table_on_screen = self.session.app, None
        view, self._unseen_result = self._unseen_result, None
        while not (view := view or self._game_in_progress()):
            if not (party := self._player.party_news):  # at first, or if the party has lapsed
                self.refusal = self._join()
                if self.refusal:
                    return None
                greet_host_with_qr_code(self.session)
            elif self._leg_has_ended():
                app.show(LegEndScreen(self.session, party))
                if party["legs"] <= VOYAGE_STEPS:
                    app.show(Chapter(app, party["legs"], crew(party)))
                self._legs_seen = party["legs"]
            else:
                if self.session.by_browser and (last := self._player.view) and last.over:
                    last_result.mark_seen(last.table)
                self._party_screen = PartyScreen(self.session, party, self.votes, self._has_menu)
                if not app.show(self._party_screen):
                    return None
        return self._go_to_table(view)

    def _go_to_table(self, latest: View) -> View:
        """Return the earliest view of this game that is still waiting to be shown."""
        if self._leg_has_ended() and not latest.over:
            self.session.app.notify(MISSED)
        if latest.party:
            self._legs_seen = latest.party["leg"] - 1
        self.votes.reset()
        self._table_on_screen = latest.table
        while self.session.views:
            view = self.session.views.popleft()
            if view and view.table == latest.table and view.started:
                return view
        return latest

    def leave_table(self, view: View) -> None:
        if (game := self._game_in_progress()) and game.table == view.table:
            self.session.attempt(self._player.leave)

    def _join(self) -> str | None:
        """Join the party, waiting for the server if need be. Return the reason for a refusal."""
        app = self.session.app
        while True:
            try:
                app.wait(app.start(self._player.join_party)).result()
            except Refused as refusal:
                return str(refusal)
            except ConnectionError:
                continue
            if not (party := self._player.party_news):
                return "The server did not let you into its party."
            self._legs_seen = party["legs"]
            return None

    def _game_in_progress(self) -> View | None:
        view = self._player.view
        return view if view and view.party and view.started and not view.over else None

    def _leg_has_ended(self) -> bool:
        party = self._player.party_news
        return bool(party and party["legs"] > self._legs_seen)

    def voice(self, view: View) -> Voice:
        return self.session.party_voices[view.party["leg"] if view.party else 0]

    def scoreboard(self, view: View) -> Scoreboard:
        if not (party := self._player.party_news):
            return Scoreboard()
        gains = {member["name"]: member["gained"] for member in party["members"]}
        if not (view.party and view.party["game"]):  # the dice table scores nothing
            return Scoreboard(gains=gains)
        caption = members.game_of_leg(view.party["game"])
        if party["legs"] >= view.party["leg"]:  # the leg is over, so leave the points to its podium
            return Scoreboard(caption, gains=gains)
        return Scoreboard(caption, [(" ", DIM), *members.points_for_header(party)], gains)

    def watcher_hints(self) -> Hints:
        party = self._player.party_news
        sitting_out = party and members.is_sitting_out(party)
        return [Hint("", "Sitting out." if sitting_out else "Watching until the next game.")]

    def may_leave_unasked(self, game: GameEntry, view: View) -> bool:
        return not view.mine or game.outline.drop_in  # the dice table is only a break between games

    def leave_prompt(self, game: GameEntry, alone: bool, usual: LeavePrompt) -> LeavePrompt:
        warning = LEAVING_EMPTY_SEAT if game.outline.people_only else LEAVING
        return LeavePrompt(LEAVING_ALONE if alone else warning, "Go to the room")

    def open_choice(self, view: View) -> None:
        """Do nothing: the vote is always open."""

    def draw_choice(self, canvas: Canvas) -> None:
        choice, rest = canvas.split_y(1) if canvas.narrow else canvas.split_x(CHOICE_COLUMNS, gap=2)
        choice.on_click(lambda: "enter")
        if not (party := self._player.party_news):
            draw_choice(choice, "Back to the room", True)
            return
        self.votes.follow_proposal(party)
        if (seconds := self.session.seconds_to_start(time.perf_counter())) is not None:
            rest, countdown = rest.split_x(-COUNTDOWN_COLUMNS, gap=1)
            draw_countdown(countdown, seconds)
        if self._leg_has_ended():
            draw_choice(choice, "Who won the leg?", True)
        else:
            draw_choice(choice, f"Next: {self.votes.label(party, self.votes.value)}", True)
            indent = 3 if canvas.narrow else 0  # to start under the choice's words
            draw_voters(rest.split_x(indent)[1], party, self.votes.value)

    def choice_hints(self) -> Hints:
        if not (party := self._player.party_news):
            return [Hint("Enter", "the room", main=True)]
        if self._leg_has_ended():
            return [Hint("Enter", "the podium", main=True)]
        options = [OPTIONS_HINT] if self.session.app.look.touch and self.votes.fields else []
        return [Hint("↑↓", "another"), self.votes.cast_hint(party), *options]

    def press_choice(self, key: str) -> NextStep | None:
        votes, party = self.votes, self._player.party_news
        if not party or self._leg_has_ended():
            return "back" if key == "enter" else None
        votes.follow_proposal(party)
        if key == "enter":
            return "back" if votes.cast(party) else None
        if direction(key) == "right" and votes.fields:
            return "back" if votes.cast_with_options(party) else None
        votes.press(key)
        return None

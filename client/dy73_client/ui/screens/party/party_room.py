"""The party as a `Room`: its members vote for each game, and every fifth game ends a leg."""

import contextlib
import time

from dy73.party import PartyListing
from dy73.refusal import Refused
from dy73_client.api.view import View
from dy73_client.local.last_seen import LAST_RESULT
from dy73_client.ui.kit.app import Quit
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.theme import GOLD
from dy73_client.ui.kit.widgets import LABEL_INDENT, draw_choice
from dy73_client.ui.screens.party import occasions
from dy73_client.ui.screens.party.ballots import ballot_title, who_picks
from dy73_client.ui.screens.party.game_list import draw_voters
from dy73_client.ui.screens.party.party_screen import Outcome, PartyScreen
from dy73_client.ui.screens.party.status import countdown_words, draw_countdown, whose_pick
from dy73_client.ui.screens.party.vote import OPTIONS_HINT, VotePicker
from dy73_client.ui.screens.play import follow
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation import greet_host_with_qr_code
from dy73_client.ui.session.voice import Voice
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.room import NextStep, Room
from dy73_client.ui.table.scoreboard import Scoreboard, party_scoreboard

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
                break
    finally:
        app.background = monitor
    if not room.refusal:
        room.see_off()
    return room.refusal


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
        self._outcome: Outcome = "ended"  # of the party's screen, when it was last shown
        self._briefed: tuple[int, str] | None = None  # the last briefing given, and in which leg
        self._table_on_screen: int | None = None
        session.skip_to_latest_view()
        party, view = self._player.party_news, self._player.view
        self._legs_seen = party["legs"] if party else 0  # legs whose podium has been shown
        self._unseen_result = view if party and view and view.party and view.over else None
        if view and session.by_browser and LAST_RESULT.was_seen(view.table):
            self._unseen_result = None

    def watch_for_next_game(self, now: float) -> float | None:
        """Run behind every screen: warn of the next game, and raise when it starts."""
        app, view, party = self.session.app, self._player.view, self._player.party_news
        seconds = self.session.seconds_to_start(now)
        if (game := self._game_in_progress()) and game.table != self._table_on_screen:
            raise NextGameStarted
        if not (seconds and party):
            return None
        at_result = self._table_on_screen and view and view.over
        countdown_shown = at_result or (self._party_screen and app.on_top(self._party_screen))
        if seconds <= WARNING_SECONDS and not countdown_shown and (view is None or view.party):
            app.banner = f"The party: {countdown_words(party, seconds)}."
        return now + seconds % 1 + 0.001

    def next_table(self) -> View | None:
        """Show the screens between games until there is a table to go to."""
        view, self._unseen_result = self._unseen_result, None
        if not (view or self._table_on_screen):  # a member who restarts does not join again
            self._recall_last_time()
        self._table_on_screen = None
        while not (view := view or self._game_in_progress()):
            if not (party := self._player.party_news):  # at first, or if the party has lapsed
                self.refusal = self._join()
                if self.refusal:
                    return None
                self._recall_last_time()
                greet_host_with_qr_code(self.session)
            elif self._leg_has_ended():
                occasions.show_leg_end(self.session, party)
                self._legs_seen, self._briefed = party["legs"], _briefing_of(party)
            elif not self._show_party_screen(party):
                return None
        return self._go_to_table(view)

    def _recall_last_time(self) -> None:
        party = self._player.party_news
        if party and occasions.show_last_time(self.session):
            self._briefed = _briefing_of(party)

    def _show_party_screen(self, party: PartyListing) -> bool:
        """Show the room until a leg or the party ends. Return False if the player leaves it."""
        if self.session.by_browser and (last := self._player.view) and last.over:
            LAST_RESULT.mark_seen(last.table)
        self._party_screen = PartyScreen(self.session, party, self.votes, self._has_menu)
        if self._briefed != _briefing_of(party):
            self._briefed = _briefing_of(party)
            self._party_screen.say_briefing()
        self._outcome = self.session.app.show(self._party_screen)
        return self._outcome == "ended"

    def see_off(self) -> None:
        """Show the night to the player who has left the room, and then quit if they asked to."""
        if self._outcome == "quit" and self._player.connected:
            self.session.attempt(self.session.say_goodbye_to_party)
        occasions.show_night(self.session, self._party_screen.party if self._party_screen else None)
        if self._outcome == "quit":
            raise Quit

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
        return party_scoreboard(self._player.party_news, view)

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
        self._follow_the_vote(party)
        rest = rest.split_x(LABEL_INDENT if canvas.narrow else 0)[1]  # under the choice's words
        leg_has_ended = self._leg_has_ended()
        draw_choice(choice, "Who won the leg?" if leg_has_ended else self._next(party), True)
        if (seconds := self.session.seconds_to_start(time.perf_counter())) is not None:
            draw_countdown(rest, party, seconds)
        elif leg_has_ended:
            return
        elif picker := who_picks(party):
            rest.put(0, 0, whose_pick(party, picker), GOLD)
        else:
            draw_voters(rest, party, self.votes.value)

    def _follow_the_vote(self, party: PartyListing) -> None:
        """Highlight DY-73's proposal when it is new, and any pick that the player cannot change."""
        self.votes.follow_proposal(party)
        if picked := self.votes.overruled_by(party):
            self.votes.highlight(picked["game"])

    def _next(self, party: PartyListing) -> str:
        """Name the highlighted game. It is only called the next if nothing says otherwise."""
        if picked := self.votes.overruled_by(party):
            return f"Next: {ballot_title(picked)}"
        label, leading, picker = (
            self.votes.label(party, self.votes.value),
            party["leading"],
            who_picks(party),
        )
        if picker:
            return f"{'Next' if picker['name'] in party['mine'] else 'Vote'}: {label}"
        return f"{'Vote' if leading and ballot_title(leading) != label else 'Next'}: {label}"

    def choice_hints(self) -> Hints:
        if not (party := self._player.party_news):
            return [Hint("Enter", "the room", main=True)]
        if self._leg_has_ended():
            return [Hint("Enter", "the podium", main=True)]
        if self.votes.overruled_by(party):
            return [self.votes.cast_hint(party)]
        options = [OPTIONS_HINT] if self.session.app.look.touch and self.votes.fields else []
        return [Hint("↑↓", "another"), self.votes.cast_hint(party), *options]

    def press_choice(self, key: str) -> NextStep | None:
        votes, party = self.votes, self._player.party_news
        if not party or self._leg_has_ended():
            return "back" if key == "enter" else None
        self._follow_the_vote(party)
        if key == "enter":
            return "back" if votes.cast(party) else None
        if votes.overruled_by(party):
            return None
        if direction(key) == "right" and votes.fields:
            return "back" if votes.cast_with_options(party) else None
        votes.press(key)
        return None


def _briefing_of(party: PartyListing) -> tuple[int, str]:
    return party["legs"], party["briefing"]

"""The party's screen between games: the errand, the vote, the twist, the points and the chat."""

import time
from functools import partial
from typing import Literal

from dy73.party import VOYAGE_STEPS, PartyListing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import confirm
from dy73_client.ui.kit.hints import CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import STATUS_GAP, draw_header
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL, RULED
from dy73_client.ui.screens.covers import COVER_SECONDS
from dy73_client.ui.screens.lobby import free_seat, take_free_seat
from dy73_client.ui.screens.party.ballots import vote_terms, vote_title
from dy73_client.ui.screens.party.description import describe, description_rows, draw_description
from dy73_client.ui.screens.party.errand import distance_flown, draw_errand, errand_rows
from dy73_client.ui.screens.party.game_list import GameList
from dy73_client.ui.screens.party.layout import Contents, lay_out
from dy73_client.ui.screens.party.more import more_menu
from dy73_client.ui.screens.party.points import draw_points, twist_lines
from dy73_client.ui.screens.party.status import draw_status, has_company, is_starting
from dy73_client.ui.screens.party.vote import OPTIONS_HINT, VotePicker
from dy73_client.ui.screens.voyage.maps import draw_route
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT, draw_reactions
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation, invitation_rows
from dy73_client.ui.table.checking import NeedsUpgrade

# The leg or the party has ended, or the player has left it for the main menu, or wants to quit.
Outcome = Literal["ended", "left", "quit"]
GROWING_SECONDS = 1.5  # how long the rockets and the errand take to grow by the last game
GOING = "Going already? I shall keep your points."


class PartyScreen(GatheringScreen[Outcome]):
    def __init__(
        self, session: ClientSession, party: PartyListing, votes: VotePicker, has_menu: bool
    ) -> None:
        super().__init__(session)
        self._has_menu = has_menu
        self._party = party
        self._legs = party["legs"]
        self._votes = self._picker = votes
        self._games = GameList(votes)
        self._unknown_games: set[str] = set()  # those that the player has been told about
        self._growing_since = time.perf_counter()
        self._countdown: float | None = None

    def say_briefing(self) -> None:
        """Have DY-73 say the briefing, after whatever it said last."""
        if briefing := self._party["briefing"]:
            self._chat.update()
            self._feed.say(briefing, "calm")

    def update(self, now: float) -> float | None:
        session, before = self._session, self._party
        party = session.player.party_news
        ended = session.player.connected and (not party or party["legs"] != self._legs)
        if ended and not self.finished:
            self.finish("ended")
        self._party = party = party or before
        if party["played"] != before["played"]:  # a game has ended while the player was here
            self._growing_since = now
        self._votes.follow_proposal(party)
        self._feed.name_styles = members.name_styles(party["members"])
        due = super().update(now)
        self._report_changes(before, party)
        self._countdown = session.seconds_to_start(now)
        return soonest(session.refresh_lobby(now), due)

    def _report_changes(self, before: PartyListing, party: PartyListing) -> None:
        """Ring for a newcomer, log new votes with options, and warn of a game that we lack."""
        known = [member["name"] for member in before["members"]]
        if any(member["name"] not in known for member in members.people(party)):
            self._app.beep()
        earlier_votes = [(member["vote"], member["options"]) for member in before["members"]]
        for member in party["members"]:
            game, options = member["vote"] or "", member["options"] or {}
            if (game, options) not in earlier_votes and (words := vote_terms(game, options)):
                earlier_votes.append((game, options))
                title = vote_title(game, options)
                self._feed.tell(f"{member['name']} votes for {title}, {words}.", DIM)
        game = (party["leading"] or party["proposal"])["game"]
        if game not in GAMES and game not in self._unknown_games:
            self._unknown_games.add(game)
            self._feed.tell(str(NeedsUpgrade(f"the game {game[:40]!a}")), BOLD)

    def draw(self, canvas: Canvas) -> None:
        session, party, votes = self._session, self._party, self._votes
        page = draw_header(canvas, "The party", _where_we_are(party))
        descriptions = {name: describe(party, name, votes.as_played(party, name)) for name in GAMES}
        contents = Contents(
            games=len(GAMES),
            members=len(party["members"]),
            invitation_rows=invitation_rows(session, narrow=canvas.narrow),
            errand_rows=partial(errand_rows, party),
            twist_rows=lambda columns: len(twist_lines(party, columns)),
            # The longest, so that nothing shifts as the highlight moves.
            description_rows=lambda columns: max(
                description_rows(parts, columns) for parts in descriptions.values()
            ),
        )
        room = lay_out(page, contents)
        growth = canvas.clock.progress(self._growing_since, GROWING_SECONDS)
        if room.route.height:
            draw_route(room.route, distance_flown(party, growth))
        draw_errand(room.errand, party, growth)
        draw_status(room.status, session, party, votes.value, self._countdown)
        self._games.draw(room.games, party)
        if room.cover.height:
            votes.game.cover(room.cover, canvas.clock.progress(votes.moved_at, COVER_SECONDS))
        draw_description(room.description, descriptions[votes.value])
        self._draw_points(room.points, growth)
        self._draw_feed(room.feed)
        if room.invitation.height:
            draw_invitation(room.invitation, session)

    def _draw_points(self, area: Canvas, growth: float) -> None:
        """Draw the points, and under them anyone on the server who is not in the party."""
        session, party = self._session, self._party
        area.fill(PANEL)
        if not area.look.shaded:
            area.lines(0, 0, "│" * area.height, RULED)
        has_margins = not area.narrow and area.height > len(GAMES) + 1
        area = area.inset(1, 1 if has_margins else 0)
        known = [session.player.name, *(member["name"] for member in party["members"])]
        others = [each["name"] for each in session.lobby["players"] if each["name"] not in known]
        if others and area.height > len(twist_lines(party, area.width)) + len(party["members"]):
            area, line = area.split_y(-1)
            names = members.names_within(others, line.width - width("Also here: "))
            line.centre(0, f"Also here: {names}", DIM)
        draw_points(area, party, growth, session.player.pings if has_company(party) else {})

    def _draw_feed(self, area: Canvas) -> None:
        """Draw DY-73 and the chat, and under them how to join in, if there is a row to spare."""
        touch, company = area.look.touch, has_company(self._party)
        has_room = area.height > FACE_ROWS or (company and not area.narrow)
        has_tip = has_room and not (touch and company)  # there, reactions are buttons
        tip = self._feed.draw(area, spare_rows=1 if has_tip or self._chat.typing else 0)
        if has_tip and company:
            draw_reactions(tip)
        elif has_tip:
            how = "tap talk" if touch else "press T"
            offer = "To talk to me," if area.narrow else "Talk to me, if you like:"
            tip.put(0, 0, f"{offer} {how}, and say my name.", DIM)
        self._chat.draw(area.row(-1))

    @property
    def _voted(self) -> bool:
        me = members.me(self._party)
        return bool(me and me["vote"])

    def own_hints(self) -> Hints:
        options = [OPTIONS_HINT] if self._votes.fields else []
        game = [Hint("F", "the game")] if self._party["under_way"] else []
        rules, more = Hint("?", "rules"), Hint("M", "more")
        back = Hint("Esc", "unvote" if self._voted else "leave")
        vote = self._votes.cast_hint(self._party)
        if not self._app.look.touch:  # the line has room for only one of these three
            aside = [*game, *options, rules][0]
            return [CHOOSE, vote, aside, TALK_HINT, INVITE_HINT, more, back]
        seat = [Hint("F", "free seat")] if free_seat(self._session) else []
        chat = [TALK_HINT, REACT_HINT]
        return [CHOOSE, vote, more, *options, *(game or seat), rules, *chat, INVITE_HINT, back]

    def own_press(self, key: str) -> None:
        session, votes = self._session, self._votes
        if self._picker.press(key):
            return
        if key == "enter" and not is_starting(session):
            self._app.beep()
            votes.cast(self._party)
        elif direction(key) == "right" and votes.fields:
            votes.cast_with_options(self._party)
        elif key == "esc" and self._voted:
            session.attempt(partial(session.player.vote, None))
        elif key == "esc" and self._has_menu:
            if session.attempt(session.player.leave_party):
                self.finish("left")
        elif key == "esc":
            if confirm(self._app, GOING, "No, stay", "Yes, leave the party and quit"):
                self._quit()
        elif command(key) == "?":
            options = votes.as_played(self._party, votes.value)
            self._app.show(GAMES[votes.value].played_with(options).rules_page())
        elif command(key) == "m":
            if action := self._app.show(more_menu(session, self._party, exit=self._quit)):
                action()
        elif command(key) == "f" and self._party["under_way"]:
            session.attempt(session.player.join_party)
        elif command(key) == "f":
            take_free_seat(session)

    def _quit(self) -> None:
        if self._app.may_quit():
            self.finish("quit")

    @property
    def party(self) -> PartyListing:
        """The last listing that the screen had, which outlives the player's membership."""
        return self._party


def _where_we_are(party: PartyListing) -> str:
    stop = party["steps"] + 1
    voyage = f"stop {stop} of {VOYAGE_STEPS}" if stop <= VOYAGE_STEPS else "home"
    return voyage + STATUS_GAP + members.game_of_leg(party["played"] + 1, party["worth"])

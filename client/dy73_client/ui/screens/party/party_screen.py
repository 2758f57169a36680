"""The party's room: who is here, tonight's points, the vote, the chat, and how to invite more."""

import time
from functools import partial

from dy73.party import LEG_GAMES, VOYAGE_LEGS, PartyListing
from dy73.text import listed
from dy73_client.ui.games.catalogue import title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import confirm
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, PANEL, PLAIN
from dy73_client.ui.screens.covers import COVER_SECONDS
from dy73_client.ui.screens.lobby import draw_free_seat, free_seat, take_free_seat
from dy73_client.ui.screens.party.more import more
from dy73_client.ui.screens.party.panels import draw_countdown, draw_games, draw_points
from dy73_client.ui.screens.party.vote_picker import VotePicker, named, terms
from dy73_client.ui.screens.voyage.route import draw_route
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import TALK_HINT, ChatBox, draw_reactions
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import (
    INVITE_HINT,
    INVITE_KEY,
    draw_invitation,
    invitation_rows,
    open_to_friends,
)
from dy73_client.ui.session.invite_screen import invite_friends

GROWING_SECONDS = 1.2
GAMES_COLUMNS = 44
FUEL = " Five games earn the fuel for a step of the way home."


class PartyScreen(Screen[bool]):
    """Finishes with False if the player leaves, and True when a leg or the evening has ended."""

    def __init__(
        self, session: ClientSession, party: PartyListing, votes: VotePicker, way_back: bool
    ) -> None:
        self._way_back = way_back
        self._session = session
        self._party = party
        self._legs = party["legs"]
        self._votes = votes
        self._feed = Feed()
        self._chat = ChatBox(session, self._feed)
        self._entered = time.perf_counter()
        self._seconds: float | None = None

    def update(self, now: float) -> float | None:
        session, before = self._session, self._party
        party = session.player.party_news
        ended = session.player.connected and (not party or party["legs"] != self._legs)
        if ended and not self.finished:
            self.finish(True)
        self._party = party = party or before
        self._votes.follow(party)
        self._feed.name_styles = members.name_styles(party)
        self._chat.listen()
        self._tell_of_changes(before, party)
        self._seconds = session.seconds_to_start(now)
        return soonest(session.follow_lobby(now), self._feed.update(now, session.app.settings.pace))

    def _tell_of_changes(self, before: PartyListing, party: PartyListing) -> None:
        known = [member["name"] for member in before["members"]]
        if any(member["name"] not in known for member in members.people(party)):
            self._session.app.beep()
        cast = [(member["vote"], member["options"]) for member in before["members"]]
        for member in party["members"]:
            game, options = member["vote"] or "", member["options"] or {}
            if (game, options) not in cast and (words := terms(game, options)):
                cast.append((game, options))
                self._feed.tell(f"{member['name']} votes for {named(game, options)}, {words}.", DIM)

    def draw(self, canvas: Canvas) -> None:
        party = self._party
        where = f"leg {party['legs'] + 1} of {VOYAGE_LEGS}"
        where = where if party["legs"] < VOYAGE_LEGS else f"home, leg {party['legs'] + 1}"
        status = f"{where}   {members.game_of_leg(party['played'] + 1)}"
        page = draw_header(canvas, "The party", status)
        route, page = page.split_y(min(max(page.height // 6, 3), 9), gap=1)
        draw_route(route, party["legs"] + party["played"] / LEG_GAMES)
        panels, below = page.split_y(-max(page.height // 3, 8))
        self._draw_panels(panels.inset(1))
        status_line, below = below.split_y(1)
        self._draw_status(status_line.inset(1))
        talk, invitation = below.inset(1).split_y(below.height - invitation_rows(self._session))
        spare = self._feed.draw(talk.split_y(1)[1] if talk.height > 5 else talk, spare_rows=1)
        if self._has_company:
            draw_reactions(spare)
        else:
            spare.put(0, 0, "Talk to me, if you like: press T, and say my name.", DIM)
        self._chat.draw(talk.row(-1))
        if invitation.height:
            draw_invitation(invitation, self._session)

    def _draw_panels(self, canvas: Canvas) -> None:
        games, points = canvas.split_x(max(GAMES_COLUMNS, canvas.width // 4), gap=1)
        if canvas.width >= 118 and canvas.height >= 14:
            cover, points = points.split_x(-max(canvas.width // 4, 33), gap=1)
            self._draw_cover(cover)
        inside = games.panel("What next?")
        draw_games(games.part(1, 1, games.width - 2, inside.height + 1), self._party, self._votes)
        progress = canvas.clock.progress(self._entered, GROWING_SECONDS)
        pings = self._session.player.pings if self._has_company else {}
        draw_points(points.panel("Tonight"), self._party, progress, pings)
        if note := self._footnote():
            points.row(-1).inset(1).centre(0, f" {note} ", DIM)

    def _footnote(self) -> str:
        known = [self._session.player.name, *(member["name"] for member in self._party["members"])]
        if others := [p["name"] for p in self._session.lobby["players"] if p["name"] not in known]:
            return f"Also here: {listed(others)}"
        return "" if self._party["played"] else "A point for everyone you beat"

    def _draw_cover(self, card: Canvas) -> None:
        game = self._votes.game
        blurb = wrap(game.blurb, card.width - 4)
        picture, words = card.split_y(-len(blurb))
        game.cover(picture, card.clock.progress(self._votes.picker.moved_at, COVER_SECONDS))
        words.fill(PANEL)
        for y, line in enumerate(blurb):
            words.centre(y, line)

    def _draw_status(self, line: Canvas) -> None:
        """What is being waited for, and so what to press."""
        party, me, x = self._party, members.me(self._party), 0
        if self._seconds is not None:
            x = draw_countdown(line, self._seconds) + 1
        awaited, leading = members.awaited(party), party["leading"]
        if self._starting:
            words, style = "Shaking the dice…", BOLD
        elif party["under_way"] and self._seconds is None:
            line.on_click(lambda: "f")
            words, style = f"★ {title_of(party['under_way'])} is under way. F goes there.", GOLD
        elif me and me["presence"] == "out":
            words, style = "You are sitting out, and will watch. Enter votes you back in.", PLAIN
        elif leading:
            lead = f"{named(leading['game'], leading['options'])} leads. "
            waiting = f"Waiting for {listed(awaited)}." * bool(awaited)
            words = lead + waiting if width(lead + waiting) <= line.width - x else waiting
            style = BOLD if "you" in awaited else PLAIN
        elif free_seat(self._session):
            draw_free_seat(line, self._session)
            return
        elif awaited[1:]:
            words, style = "Press Enter to vote. The game starts when everyone has.", BOLD
        elif open_to_friends(self._session) and not self._has_company:
            words, style = "Wait here for your friends, or press Enter to play with me.", BOLD
        else:
            words, style = "Press Enter to play." + FUEL * (party["legs"] < VOYAGE_LEGS), BOLD
        line.put(x, 0, shorten(words, line.width - x), style)

    @property
    def _has_company(self) -> bool:
        return len(members.people(self._party)) > len(self._party["mine"])

    @property
    def _starting(self) -> bool:
        view = self._session.player.view
        return bool(view and view.party and not view.started and not view.over)

    @property
    def _voted(self) -> bool:
        me = members.me(self._party)
        return bool(me and me["vote"])

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        aside = ("→", "options") if self._votes.fields else ("?", "rules")
        return [
            ("↑↓", "choose"),
            ("Enter", "vote"),
            ("F", "the game") if self._party["under_way"] else aside,
            TALK_HINT,
            INVITE_HINT,
            ("M", "more"),
            ("Esc", "unvote" if self._voted else "leave"),
        ]

    def scroll(self, rows: int) -> None:
        self._votes.picker.scroll(rows)

    def press(self, key: str) -> None:
        session, votes = self._session, self._votes
        if self._chat.press(key) or votes.picker.press(key):
            return
        if key == "enter" and not self._starting:
            session.app.beep()
            votes.cast(self._party)
        elif direction(key) == "right" and votes.fields:
            votes.cast_with_options(self._party)
        elif key == "esc" and self._voted:
            session.attempt(partial(session.player.vote, None))
        elif key == "esc":
            self._leave()
        elif command(key) == "?":
            session.app.show(votes.game.rules_page())
        elif command(key) == INVITE_KEY:
            invite_friends(session)
        elif command(key) == "m" and (action := session.app.show(more(session, self._party))):
            action()
        elif command(key) == "f" and self._party["under_way"]:
            session.attempt(session.player.join_party)
        elif command(key) == "f":
            take_free_seat(session)

    def _leave(self) -> None:
        session, question = self._session, "Going already? I shall keep your points."
        if self._way_back:
            if session.attempt(session.player.leave_party):
                self.finish(False)
        elif confirm(session.app, question, "No, stay", "Yes, leave the party and quit"):
            session.app.quit()

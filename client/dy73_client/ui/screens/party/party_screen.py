"""The party's screen between games: the vote, tonight's points, the chat and the menu."""

import time
from collections.abc import Callable
from functools import partial

from dy73.party import LEG_GAMES, VOYAGE_STEPS, PartyListing
from dy73.text import COMPUTER_NAME
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice, confirm
from dy73_client.ui.kit.hints import CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, PLAIN
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.covers import draw_cover
from dy73_client.ui.screens.extras import OPEN_EXTRA, extra_items
from dy73_client.ui.screens.lobby import draw_free_seat, free_seat, show_lobby, take_free_seat
from dy73_client.ui.screens.party.layout import lay_out
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.points import draw_points
from dy73_client.ui.screens.party.vote import (
    COUNTDOWN_COLUMNS,
    OPTIONS_HINT,
    VotePicker,
    draw_countdown,
    needs_more_people,
    vote_terms,
    vote_title,
)
from dy73_client.ui.screens.voyage.chapter import Crew
from dy73_client.ui.screens.voyage.maps import StarMap, draw_route
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT, draw_reactions
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation, invitation_rows
from dy73_client.ui.table.checking import NeedsUpgrade
from dy73_client.ui.table.opening import add_guest

MenuAction = Callable[[], object]
GROWING_SECONDS = 1.2  # how long the rockets take to grow by the last game's points
GOING = "Going already? I shall keep your points."
FUEL = "Five games earn the fuel for a step of the way home."


class PartyScreen(GatheringScreen[bool]):
    """Finishes with False if the player leaves, and True when a leg or the party ends."""

    def __init__(
        self, session: ClientSession, party: PartyListing, votes: VotePicker, has_menu: bool
    ) -> None:
        super().__init__(session)
        self._has_menu = has_menu
        self._party = party
        self._legs = party["legs"]
        self._votes = self._picker = votes
        self._unknown_games: set[str] = set()  # those that the player has been told about
        self._entered = time.perf_counter()
        self._countdown: float | None = None

    def update(self, now: float) -> float | None:
        session, before = self._session, self._party
        party = session.player.party_news
        ended = session.player.connected and (not party or party["legs"] != self._legs)
        if ended and not self.finished:
            self.finish(True)
        self._party = party = party or before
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
        party = self._party
        where = f"leg {party['legs'] + 1} of {VOYAGE_STEPS}"
        where = where if party["legs"] < VOYAGE_STEPS else f"home, leg {party['legs'] + 1}"
        game_number = members.game_of_leg(party["played"] + 1)
        page = draw_header(canvas, "The party", f"{where}   {game_number}")
        session = self._session
        foot = invitation_rows(session, narrow=canvas.narrow)
        room = lay_out(page, len(GAMES), len(party["members"]), foot)
        draw_route(room.route, party["legs"] + party["played"] / LEG_GAMES)
        if room.cover:
            game = self._votes.game
            blurb = wrap(game.blurb, room.cover.width - 4)
            draw_cover(room.cover, game.cover, self._picker.moved_at, blurb, rows=len(blurb))
        room.games.panel("What next?")
        self._votes.draw_games(room.games.inset(1).split_y(1)[1], party)
        status = room.status
        if self._countdown is not None and canvas.narrow:
            draw_countdown(room.games.split_x(-COUNTDOWN_COLUMNS)[1], self._countdown)
        elif self._countdown is not None:
            status = status.split_x(draw_countdown(status, self._countdown), gap=1)[1]
        self._draw_status(status)
        self._draw_points(room.points)
        self._draw_feed(room.feed)
        if room.invitation.height:
            draw_invitation(room.invitation, session)

    def _draw_points(self, area: Canvas) -> None:
        progress = area.clock.progress(self._entered, GROWING_SECONDS)
        pings = self._session.player.pings if self._has_company else {}
        draw_points(area.panel("Tonight"), self._party, progress, pings)
        line = area.row(-1).inset(1)
        known = [self._session.player.name, *(member["name"] for member in self._party["members"])]
        if others := [p["name"] for p in self._session.lobby["players"] if p["name"] not in known]:
            names = members.names_within(others, line.width - width(" Also here:  "))
            line.centre(0, f" Also here: {names} ", DIM)
        elif not self._party["played"]:
            line.centre(0, " A point for everyone you beat ", DIM)

    def _draw_feed(self, area: Canvas) -> None:
        """Draw DY-73 and the chat, and under them how to join in, if there is a row to spare."""
        touch, has_room = area.look.touch, area.height > FACE_ROWS or not area.narrow
        has_tip = has_room and not (touch and self._has_company)  # there, reactions are buttons
        tip = self._feed.draw(area, spare_rows=1 if has_tip or self._chat.typing else 0)
        if has_tip and self._has_company:
            draw_reactions(tip)
        elif has_tip:
            how = "tap talk" if touch else "press T"
            offer = "To talk to me," if area.narrow else "Talk to me, if you like:"
            tip.put(0, 0, f"{offer} {how}, and say my name.", DIM)
        self._chat.draw(area.row(-1))

    def _draw_status(self, area: Canvas) -> None:
        """Say what the party is waiting for, and what to do about it."""
        party, touch = self._party, area.look.touch
        names = [m["name"] for m in party["members"] if m["presence"] == "here" and not m["vote"]]
        others = [name for name in names if name not in party["mine"]]
        awaited = others if others == names else ["you", *others]  # those yet to vote
        style = BOLD
        if self._starting:
            sentences = ["Shaking the dice…"]
        elif party["under_way"] and self._countdown is None:
            area.on_click(lambda: "f")
            how = "Tap 'the game' to go there." if touch else "F goes there."
            sentences, style = [f"★ {title_of(party['under_way'])} is under way.", how], GOLD
        elif members.is_sitting_out(party):
            how = "Vote to come back in." if touch else "Enter votes you back in."
            sentences, style = ["You are sitting out, and will watch.", how], PLAIN
        elif leading := party["leading"]:
            sentences = [f"{vote_title(leading['game'], leading['options'])} leads."]
            if awaited:
                names_room = area.width - width("Waiting for .")
                sentences.append(f"Waiting for {members.names_within(awaited, names_room)}.")
            if area.height == 1 and width(" ".join(sentences)) > area.width:
                del sentences[0]
            style = BOLD if "you" in awaited else PLAIN
        elif free_seat(self._session):
            draw_free_seat(area.row(0), self._session)  # one row, so a stray tap takes no seat
            return
        elif needs_more_people(party, self._votes.value):
            sentences = ["I take no seat in that game.", "Invite a friend, or add a guest."]
        elif len(awaited) > 1:
            how = "Tap a game, and vote." if touch else "Press Enter to vote."
            sentences = [how, "The game starts when everyone has."]
        elif self._session.open_to_friends and not self._has_company:
            how = "pick a game" if touch else "press Enter"
            sentences = ["Wait here for your friends,", f"or {how} to play with me."]
        else:
            how = "Pick a game." if touch else "Press Enter to play."
            sentences = [how, FUEL] if party["legs"] < VOYAGE_STEPS else [how]
        if len(sentences) > area.height or max(map(width, sentences)) > area.width:
            sentences = wrap(" ".join(sentences), area.width)
        area.lines(0, 0, sentences, style)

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
        if key == "enter" and not self._starting:
            self._app.beep()
            votes.cast(self._party)
        elif direction(key) == "right" and votes.fields:
            votes.cast_with_options(self._party)
        elif key == "esc" and self._voted:
            session.attempt(partial(session.player.vote, None))
        elif key == "esc" and self._has_menu:
            if session.attempt(session.player.leave_party):
                self.finish(False)
        elif key == "esc":
            if confirm(self._app, GOING, "No, stay", "Yes, leave the party and quit"):
                self._app.quit()
        elif command(key) == "?":
            self._app.show(votes.game.rules_page())
        elif command(key) == "m" and (action := self._app.show(more_menu(session, self._party))):
            action()
        elif command(key) == "f" and self._party["under_way"]:
            session.attempt(session.player.join_party)
        elif command(key) == "f":
            take_free_seat(session)


def more_menu(session: ClientSession, party: PartyListing) -> Choice[MenuAction]:
    app, player = session.app, session.player

    def request(label: str, call: MenuAction, note: str = "") -> Item[MenuAction]:
        return Item(label, partial(session.attempt, call), note)

    items: list[Item[MenuAction]] = [
        request("Play again", partial(player.sit_out, False))
        if members.is_sitting_out(party)
        else request("Sit out and watch", player.sit_out, "you keep your points"),
        Item("Add a guest", partial(add_guest, session), "to share your screen"),
        *(
            request(f"See {shorten(guest, 12)} off", partial(player.dismiss, guest))
            for guest in party["mine"][1:]
        ),
        request("Give DY-73 a rest", partial(player.dismiss, COMPUTER_NAME), "unless you are short")
        if party["keeps_computer"]
        else request("Deal DY-73 in", player.add_computer, "to every game that it can join"),
        Item("Star map", lambda: app.show(StarMap(app, party["legs"], crew(party))), "the story"),
    ]
    if party["podium"]:
        items.append(Item("The last podium", lambda: app.show(LegEndScreen(session, party))))
    items.append(Item("Other tables", partial(show_lobby, session), "or one of your own"))
    for extra in extra_items(session):
        items.append(Item(extra.label, partial(OPEN_EXTRA[extra.value], session)))
    return Choice(app, None, "What else can I do for you?", items)


def crew(party: PartyListing) -> Crew:
    """Return the people present, for the voyage's pictures, in the last podium's order."""
    order = [step["name"] for step in party["podium"] or ()]
    aboard = [member for member in members.people(party) if member["presence"] != "away"]
    aboard.sort(key=lambda m: order.index(m["name"]) if m["name"] in order else len(order))
    return list(members.name_styles(aboard).items()) or [("friend", members.style_of(0))]

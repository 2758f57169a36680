"""The party's screen between games: the vote, tonight's points, the chat and the M menu."""

import time
from collections.abc import Callable
from functools import partial

from dy73.party import LEG_GAMES, VOYAGE_LEGS, MemberListing, PartyListing
from dy73.text import COMPUTER_NAME, join_names
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased, soonest
from dy73_client.ui.kit.dialogs import Choice, confirm
from dy73_client.ui.kit.hints import CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, GREEN, PLAIN, Colour, Style
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.covers import draw_cover
from dy73_client.ui.screens.extras import OPEN_EXTRA, extra_items
from dy73_client.ui.screens.lobby import draw_free_seat, free_seat, show_lobby, take_free_seat
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.vote import VotePicker, draw_countdown, vote_terms, vote_title
from dy73_client.ui.screens.voyage.chapter import Crew
from dy73_client.ui.screens.voyage.maps import StarMap, draw_route
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import TALK_HINT, draw_reactions
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen
from dy73_client.ui.session.invitation import INVITE_HINT, draw_invitation, invitation_rows
from dy73_client.ui.table.checking import NeedsUpgrade
from dy73_client.ui.table.opening import add_guest

MenuAction = Callable[[], object]
GROWING_SECONDS = 1.2  # how long the rockets take to grow by the last game's points
GAMES_COLUMNS = 44
GOING = "Going already? I shall keep your points."
FUEL = " Five games earn the fuel for a step of the way home."
_ABSENCES = {"away": "away", "out": "resting", "elsewhere": "busy"}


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
        feed, invitation = below.inset(1).split_y(below.height - invitation_rows(self._session))
        spare = self._feed.draw(feed.split_y(1)[1] if feed.height > 5 else feed, spare_rows=1)
        if self._has_company:
            draw_reactions(spare)
        else:
            spare.put(0, 0, "Talk to me, if you like: press T, and say my name.", DIM)
        self._chat.draw(feed.row(-1))
        if invitation.height:
            draw_invitation(invitation, self._session)

    def _draw_panels(self, canvas: Canvas) -> None:
        games, points = canvas.split_x(max(GAMES_COLUMNS, canvas.width // 4), gap=1)
        if canvas.width >= 118 and canvas.height >= 14:
            cover, points = points.split_x(-max(canvas.width // 4, 33), gap=1)
            game = self._votes.game
            blurb = wrap(game.blurb, cover.width - 4)
            draw_cover(cover, game.cover, self._picker.moved_at, blurb, rows=len(blurb))
        inside = games.panel("What next?")
        self._votes.draw_games(games.part(1, 1, games.width - 2, inside.height + 1), self._party)
        progress = canvas.clock.progress(self._entered, GROWING_SECONDS)
        pings = self._session.player.pings if self._has_company else {}
        draw_points(points.panel("Tonight"), self._party, progress, pings)
        if note := self._footnote():
            points.row(-1).inset(1).centre(0, f" {note} ", DIM)

    def _footnote(self) -> str:
        known = [self._session.player.name, *(member["name"] for member in self._party["members"])]
        if others := [p["name"] for p in self._session.lobby["players"] if p["name"] not in known]:
            return f"Also here: {join_names(others)}"
        return "" if self._party["played"] else "A point for everyone you beat"

    def _draw_status(self, line: Canvas) -> None:
        """Say what the party is waiting for, and what to press."""
        party, x = self._party, 0
        if self._countdown is not None:
            x = draw_countdown(line, self._countdown) + 1
        names = [m["name"] for m in party["members"] if m["presence"] == "here" and not m["vote"]]
        others = [name for name in names if name not in party["mine"]]
        awaited = others if others == names else ["you", *others]  # those yet to vote
        if self._starting:
            words, style = "Shaking the dice…", BOLD
        elif party["under_way"] and self._countdown is None:
            line.on_click(lambda: "f")
            words, style = f"★ {title_of(party['under_way'])} is under way. F goes there.", GOLD
        elif members.is_sitting_out(party):
            words, style = "You are sitting out, and will watch. Enter votes you back in.", PLAIN
        elif leading := party["leading"]:
            lead = f"{vote_title(leading['game'], leading['options'])} leads. "
            waiting = f"Waiting for {join_names(awaited)}." if awaited else ""
            words = lead + waiting if width(lead + waiting) <= line.width - x else waiting
            style = BOLD if "you" in awaited else PLAIN
        elif free_seat(self._session):
            draw_free_seat(line, self._session)
            return
        elif len(awaited) > 1:
            words, style = "Press Enter to vote. The game starts when everyone has.", BOLD
        elif self._session.open_to_friends and not self._has_company:
            words, style = "Wait here for your friends, or press Enter to play with me.", BOLD
        else:
            fuel = FUEL if party["legs"] < VOYAGE_LEGS else ""
            words, style = f"Press Enter to play.{fuel}", BOLD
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

    def own_hints(self) -> Hints:
        aside = Hint("→", "options") if self._votes.fields else Hint("?", "rules")
        return [
            CHOOSE,
            Hint("Enter", "vote", main=True),
            Hint("F", "the game") if self._party["under_way"] else aside,
            TALK_HINT,
            INVITE_HINT,
            Hint("M", "more"),
            Hint("Esc", "unvote" if self._voted else "leave"),
        ]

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


def draw_points(panel: Canvas, party: PartyListing, progress: float, pings: dict[str, int]) -> None:
    """Draw each member's points as a rocket, which grows by what they won in the last game."""
    ranked = members.ranked(party)
    if len(ranked) > panel.height:
        _draw_crowd(panel, party, ranked)
        return
    spacing = max(min(panel.height // max(len(ranked), 1), 4), 1)
    names = min(max((width(m["name"]) for m in ranked), default=0), panel.width // 3)
    most = max([8, *(member["points"] for member in ranked)])
    for index, member in enumerate(ranked):
        place = panel.part(0, index * spacing + (spacing > 2), panel.width, min(spacing, 2))
        line, points = place.row(-1), member["points"]
        line.put(0, 0, shorten(member["name"], names), members.style_of(member["colour"]))
        usual = "voted" if member["vote"] else "you" if member is members.me(party) else ""
        status = _ABSENCES.get(member["presence"], usual)
        line.right(line.width, 0, status, GREEN if status == "voted" else DIM)
        if member["name"] in pings and (place.height > 1 or not status):
            place.right(place.width, 0, members.ping(pings[member["name"]]), DIM)
        shown = max(points - min(member["gained"], points) * (1 - eased(progress)), 0)
        track = place.part(names + 1, 0, place.width - names - 12, place.height)
        length = _draw_rocket(track, shown / most, members.colour_of(member["colour"]))
        line.put(names + 2 + length, 0, str(round(shown)), BOLD)


def _draw_rocket(track: Canvas, share: float, colour: Colour) -> int:
    """Draw a rocket lying along this share of the track, and return its length."""
    body = round((track.width - 7) * share)
    if track.height < 2 or track.look.monochrome:
        return track.put(0, track.height - 1, "█" * (body + 1) + "►", Style(colour))
    hull = "X" * body
    track.draw(0, 1, sprite(f".xx{hull}XX.. fyX{hull}XbXw .xx{hull}XX..", colour))
    return body + 7


def _draw_crowd(panel: Canvas, party: PartyListing, ranked: list[MemberListing]) -> None:
    """List the members in two columns, when there are too many for a rocket each."""
    capacity = 2 * panel.height
    shown = ranked if len(ranked) <= capacity else ranked[: capacity - 1]
    columns = panel.split_x(panel.width // 2 - 1, gap=2)
    for index, member in enumerate(shown):
        line = columns[index // panel.height].row(index % panel.height)
        mark = "√" if member["vote"] else "·" if member["presence"] == "here" else " "
        line.put(0, 0, mark, GREEN if member["vote"] else DIM)
        line.put(2, 0, shorten(member["name"], line.width - 5), members.style_of(member["colour"]))
        line.right(line.width, 0, str(member["points"]), BOLD)
    if len(shown) < len(ranked):
        columns[1].row(-1).put(2, 0, f"and {len(ranked) - len(shown)} more", DIM)


def more_menu(session: ClientSession, party: PartyListing) -> Choice[MenuAction]:
    app, player = session.app, session.player

    def request(label: str, call: MenuAction, note: str = "") -> Item[MenuAction]:
        return Item(label, partial(session.attempt, call), note)

    items: list[Item[MenuAction]] = [
        request("Play again", partial(player.sit_out, False))
        if members.is_sitting_out(party)
        else request("Sit out and watch", player.sit_out, "you keep your points"),
        Item("Add a guest", partial(add_guest, session), "at this keyboard"),
        *(
            request(f"See {shorten(guest, 12)} off", partial(player.dismiss, guest))
            for guest in party["mine"][1:]
        ),
        request("Give DY-73 a rest", partial(player.dismiss, COMPUTER_NAME), "unless you are short")
        if party["keeps_computer"]
        else request("Deal DY-73 in", player.add_computer, "to every game with room"),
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

"""Says what the party is waiting for: the countdown, whose pick it is, and who has yet to vote."""

from typing import NamedTuple

from dy73.party import MemberListing, PartyListing
from dy73_client.ui.games.catalogue import title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import BOLD, GOLD, PLAIN, Style
from dy73_client.ui.screens.lobby import draw_free_seat, free_seat
from dy73_client.ui.screens.party.ballots import (
    ballot_title,
    needs_more_people,
    picked_game,
    who_picks,
)
from dy73_client.ui.screens.party.errand import is_complete
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.scoreboard import ERRAND_MARK

QUESTION = "What next?"
SITTING_OUT = "You are sitting out."
PICKER_COLUMNS = 9  # for the name of the member who picks


class Status(NamedTuple):
    news: str  # left out if there is no room for it
    advice: str
    style: Style = BOLD


def countdown_words(party: PartyListing, seconds: float, verb: str = "starts in") -> str:
    """Name the game that will start, and say when."""
    game = ballot_title(party["leading"]) if party["leading"] else "The next game"
    return f"{game} {verb} {members.minutes_and_seconds(seconds)}"


def draw_countdown(line: Canvas, party: PartyListing, seconds: float) -> int:
    """Draw the countdown, and return the column after it."""
    words = f" {countdown_words(party, seconds)} "
    if width(words) > line.width:
        words = f" {countdown_words(party, seconds, 'in')} "
    return line.put(0, 0, words, GOLD.inverse())


def whose_pick(party: PartyListing, picker: MemberListing) -> str:
    if picker["name"] in party["mine"][:1]:
        return "You pick the next game."
    return f"{shorten(picker['name'], PICKER_COLUMNS)} picks the next game."


def is_starting(session: ClientSession) -> bool:
    """Return whether the vote is over, and the table is only waiting for its dice."""
    view = session.player.view
    return bool(view and view.party and not view.started and not view.over)


def has_company(party: PartyListing) -> bool:
    return len(members.people(party)) > len(party["mine"])


def draw_status(
    area: Canvas, session: ClientSession, party: PartyListing, game: str, seconds: float | None
) -> None:
    """Draw the question, any countdown, and what to do, on one row or two.

    `game` is the one that the player has highlighted.
    """
    first = area.row(0).split_x(area.put(0, 0, QUESTION, PLAIN.strong()), gap=2)[1]
    if seconds is not None:
        first = first.split_x(draw_countdown(first, party, seconds), gap=1)[1]
    last = area.row(1) if area.height > 1 else first
    if party["under_way"] and seconds is None:
        area.on_click(lambda: "f")
    status = _pressing_status(session, party, seconds, last.width)
    if not status and free_seat(session):
        draw_free_seat(last, session)  # one row, so a stray tap takes no seat
        return
    news, advice, style = status or _invitation_to_vote(session, party, game)
    if last is first and width(both := f"{news} {advice}".strip()) <= first.width:
        advice = both
    elif last is not first and width(news) <= first.width:
        first.put(0, 0, news, style)
        style = PLAIN if news and style is BOLD else style
    last.put(0, 0, advice, style)


def _pressing_status(
    session: ClientSession, party: PartyListing, seconds: float | None, columns: int
) -> Status | None:
    """Return the status if a game or a vote has begun, or if the player is sitting out."""
    touch = session.app.look.touch
    if is_starting(session):
        return Status("", "Shaking the dice…")
    if party["under_way"] and seconds is None:
        how = "Tap 'the game' to go there." if touch else "F goes there."
        return Status(f"{title_of(party['under_way'])} is under way.", how, GOLD)
    if members.is_sitting_out(party):
        how = "Vote to come back in." if touch else "Enter votes you back in."
        both = f"{SITTING_OUT} {how}"
        if seconds is not None:  # the countdown takes the place of any news
            return Status("", both if width(both) <= columns else SITTING_OUT, PLAIN)
        return Status(SITTING_OUT, how, PLAIN)
    return _during_the_vote(party, columns) if party["leading"] else None


def _during_the_vote(party: PartyListing, columns: int) -> Status:
    picker = who_picks(party)
    if picker and not picked_game(party):
        if picker["name"] in party["mine"]:
            return Status("", "Your pick beats every vote.")
        name = shorten(picker["name"], PICKER_COLUMNS)
        return Status("", f"Waiting for {name} to pick.", PLAIN)
    names = [m["name"] for m in party["members"] if m["presence"] == "here" and not m["vote"]]
    others = [name for name in names if name not in party["mine"]]
    awaited = others if others == names else ["you", *others]
    listed = members.names_within(awaited, columns - width("Waiting for ."))
    news = f"{shorten(picker['name'], PICKER_COLUMNS)} picked it." if picker else ""
    advice = f"Waiting for {listed}." if awaited else ""
    return Status(news, advice, PLAIN if others == names else BOLD)


def _invitation_to_vote(session: ClientSession, party: PartyListing, game: str) -> Status:
    touch, picker = session.app.look.touch, who_picks(party)
    if needs_more_people(party, game):
        return Status("I take no seat in that game.", "Invite a friend, or add a guest.")
    if picked := picked_game(party):
        how = "Start when you are ready." if touch else "Press Enter when you are ready."
        return Status(f"I pick {ballot_title(picked)}.", how)
    if picker and picker["name"] in party["mine"]:
        how = "Tap one, and vote." if touch else "Choose one, and press Enter."
        return Status(whose_pick(party, picker), how, GOLD)
    if picker:
        return Status(whose_pick(party, picker), "Vote to show that you are ready.")
    if any(m["presence"] == "here" and m["name"] not in party["mine"] for m in party["members"]):
        how = "Tap a game, and vote." if touch else "Press Enter to vote."
        return Status(how, "The game starts when everyone has.")
    if session.open_to_friends and not has_company(party):
        how = "pick a game" if touch else "press Enter"
        return Status("Wait here for your friends,", f"or {how} to play with me.")
    how = "Pick a game." if touch else "Press Enter to play."
    if not (errand := party["errand"]):
        return Status("", how)
    if is_complete(errand):
        return Status(how, "We fly on when the leg ends.")
    return Status(how, f"Games with {ERRAND_MARK} help with my errand.")

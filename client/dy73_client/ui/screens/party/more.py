"""The room's menu of everything besides the vote."""

from collections.abc import Callable
from functools import partial

from dy73.party import PartyListing
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.extras import OPEN_EXTRA, extra_items
from dy73_client.ui.screens.lobby import show_lobby
from dy73_client.ui.screens.party import occasions
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.opening import add_guest

MenuAction = Callable[[], object]


def more_menu(session: ClientSession, party: PartyListing, exit: MenuAction) -> Choice[MenuAction]:
    items = [
        *_seat_items(session, party),
        *_story_items(session, party),
        Item[MenuAction]("Other tables", partial(show_lobby, session), "or one of your own"),
    ]
    for extra in extra_items(session):
        items.append(Item(extra.label, partial(OPEN_EXTRA[extra.value], session)))
    items.append(Item("Exit", exit))
    return Choice(session.app, None, "What else can I do for you?", items)


def _seat_items(session: ClientSession, party: PartyListing) -> list[Item[MenuAction]]:
    """Return the entries that change who plays."""
    player = session.player

    def request(label: str, call: MenuAction, note: str = "") -> Item[MenuAction]:
        return Item(label, partial(session.attempt, call), note)

    return [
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
    ]


def _story_items(session: ClientSession, party: PartyListing) -> list[Item[MenuAction]]:
    """Return the entries that show the voyage so far, leaving out any that would be empty."""
    has_played = party["played"] or party["legs"]
    entries = [
        ("The briefing", occasions.show_briefing, "this leg's twist and errand", True),
        ("Star map", occasions.show_star_map, "the story", True),
        ("The last podium", occasions.show_podium, "", party["podium"]),
        ("The recap", occasions.show_recap, "the night on one screen", has_played),
    ]
    return [
        Item(label, partial(show, session, party), note)
        for label, show, note, offered in entries
        if offered
    ]

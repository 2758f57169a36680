"""The party screen's M menu: who plays, the star map, and the rest of the arcade."""

from collections.abc import Callable
from functools import partial

from dy73.party import PartyListing
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.extras import extra_items, open_extra
from dy73_client.ui.screens.lobby import show_lobby
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.voyage.chapter import Crew
from dy73_client.ui.screens.voyage.star_map import StarMap
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.opening import add_guest

MenuAction = Callable[[], object]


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
        items.append(Item(extra.label, partial(open_extra, session, extra.value)))
    return Choice(app, None, "What else can I do for you?", items)


def crew(party: PartyListing) -> Crew:
    """Return the people present, for the voyage's pictures, in the last podium's order."""
    order = [step["name"] for step in party["podium"] or ()]
    aboard = [member for member in members.people(party) if member["presence"] != "away"]
    aboard.sort(key=lambda m: order.index(m["name"]) if m["name"] in order else len(order))
    names, colours = [m["name"] for m in aboard], [members.colour_of(m["colour"]) for m in aboard]
    return Crew(names or ["friend"], colours or [members.colour_of(0)])

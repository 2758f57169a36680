"""From choosing a game to getting up from it: set-up, the table, and playing again."""

from functools import partial

from dy73.notices import TableListing
from dy73.text import listed
from dy73.wire.shapes import Malformed
from dy73_client.api.view import View
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation import open_to_friends
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.opening import needs_others, open_table
from dy73_client.ui.table.result import Sequel
from dy73_client.ui.table.waiting_room import WaitingRoom

OWN_TABLE = 0


def play(session: ClientSession, game: GameEntry, with_company: bool = False) -> None:
    """Where friends can come, the waiting room takes the place of any question about them."""
    lobby = session.fetch(session.player.lobby) or session.lobby
    wish = _own_table_or_theirs(session, game, lobby["tables"])
    if wish != OWN_TABLE:
        if wish:
            join(session, wish)
        return
    among_friends = open_to_friends(session) or len(lobby["players"]) > 1
    for setup in game.set_up(session):
        if game.one_enter and not with_company:
            setup = setup._replace(others=[None])
        elif among_friends and needs_others(game, setup):
            setup = setup._replace(waits=True)
        if open_table(session, game, setup):
            stay_at_table(session)
            return


def _own_table_or_theirs(
    session: ClientSession, game: GameEntry, tables: list[TableListing]
) -> int | None:
    theirs = [
        Item(f"Join {shorten(listed(table['seats']), 40)}", table["table"])
        for table in tables
        if table["open"] and table["game"] == game.outline.name
    ]
    if not theirs:
        return OWN_TABLE
    question = "A friend already has a table with a seat free."
    choices = [*theirs, Item("Open a table of my own", OWN_TABLE)]
    return session.app.show(Choice(session.app, game.title, question, choices))


def join(session: ClientSession, table: int) -> None:
    session.views.clear()
    if session.attempt(partial(session.player.join, table)):
        stay_at_table(session)


def game_at(view: View) -> GameEntry:
    if view.game not in GAMES:
        raise Malformed("The table has a game that this client does not know.")
    return GAMES[view.game].played_with(view.options)


def stay_at_table(session: ClientSession) -> None:
    """Show whatever table the player is at, until they get up."""
    earlier: list[int] = []
    while True:
        if not session.views:
            session.catch_up()
        view = session.views.popleft()
        if view is None:
            if session.player.view:
                continue
            session.app.notify("The table has been closed.")
            return
        if not show_table(session, view, earlier):
            if session.player.view:
                session.attempt(session.player.leave)
            return
        earlier.append(view.table)


def show_table(
    session: ClientSession, view: View, earlier: list[int], sequel: Sequel | None = None
) -> bool:
    """Returns False if the player wants to get up."""
    try:
        return _show(session, view, earlier, sequel)
    except Malformed:
        return _after_nonsense(session)


def _show(session: ClientSession, view: View, earlier: list[int], sequel: Sequel | None) -> bool:
    game = game_at(view)
    if not view.started:
        return not view.over and session.app.show(WaitingRoom(session, game, view, earlier))
    table = LiveTable(session, game, view, earlier, sequel)
    while (outcome := session.app.show(table)) == "again":
        if game.play_again and game.play_again(session, len(table.view.seats)):
            return True
    return outcome == "moved"


def _after_nonsense(session: ClientSession) -> bool:
    """The seat is kept unless the player gives it up: the fault may be this client's."""
    question = "I cannot make sense of this table. The server may have a newer version of DY-73."
    choices = [Item("Leave the table", "leave"), Item("Try again", "again"), Item("Quit", "quit")]
    choice = session.app.show(Choice(session.app, "Oh dear", question, choices))
    if choice == "quit":
        session.app.quit()
    session.catch_up()
    return choice != "leave"

"""Opens or joins a table, then shows its game and any rematches until the player leaves."""

from functools import partial

from dy73.text import join_names
from dy73.wire.shapes import Malformed
from dy73_client.api.view import View
from dy73_client.ui.games.catalogue import GAMES, entry_for
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.members import names_at_table
from dy73_client.ui.table.checking import NeedsUpgrade
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.opening import needs_others, open_table
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.teaching import is_new, teach_at_table
from dy73_client.ui.table.waiting_room import WaitingRoom

OWN_TABLE = 0  # the value of the menu item that opens a new table; the others are table ids
MALFORMED = "I cannot make sense of this table. The server may have a newer version of DY-73."


def play(session: ClientSession, game: GameEntry, with_company: bool = False) -> None:
    """Play the game at a friend's table or a new one, until the player leaves.

    With `with_company`, even a game that usually starts at once against DY-73 lets others play.
    """
    _ask_for_time_to_read(session)
    lobby = session.fetch(session.player.lobby) or session.lobby
    choices = [
        Item(f"Join {names_at_table(table['seats'], 40, join_names)}", table["table"])
        for table in lobby["tables"]
        if table["open"] and table["game"] == game.outline.name
    ]
    if choices:
        choices.append(Item("Open a table of my own", OWN_TABLE))
        question = "A friend already has a table with a seat free."
        if choice := session.app.show(Choice(session.app, game.title, question, choices)):
            join(session, choice)
        if choice != OWN_TABLE:
            return
    among_friends = session.open_to_friends or len(lobby["players"]) > 1
    for setup in game.set_up(session):
        if game.starts_at_once and not with_company:
            setup = setup._replace(others=[None])  # one opponent, and None stands for DY-73
        elif game.outline.people_only or (among_friends and needs_others(game, setup)):
            setup = setup._replace(to_waiting_room=True)
        if open_table(session, game, setup):
            follow(Room(session))
            return


def join(session: ClientSession, table: int) -> None:
    session.views.clear()
    if session.attempt(partial(session.player.join, table)):
        follow(Room(session))


def follow(room: Room) -> None:
    """Show each of the room's tables in turn, until the player leaves the room."""
    _ask_for_time_to_read(room.session)
    while view := room.next_table():
        try:
            staying = _show_table(room, view)
        except Malformed as problem:
            staying = _offer_retry(room.session, problem)
        if not staying:
            room.leave_table(view)


def _ask_for_time_to_read(session: ClientSession) -> None:
    """From here on, have each game that is new to the player wait while they read its card."""

    def needs_to_read(view: View) -> bool:
        game = GAMES.get(view.game)
        if game is None or game.outline.drop_in:  # such a table has no turns to miss
            return False
        return is_new(session, game.played_with(view.options))

    session.player.needs_to_read = needs_to_read


def _show_table(room: Room, view: View) -> bool:
    """Show the waiting room or the game. Return False if the player wants to leave the table."""
    app, game = room.session.app, entry_for(view)
    if not view.started:
        return not view.over and app.show(WaitingRoom(room, game, view))
    if not teach_at_table(room, game, view):
        return False
    table = LiveTable(room, game, view)
    while (outcome := app.show(table)) == "again":
        if game.play_again and game.play_again(room.session, len(table.view.seats)):
            return True
    return outcome == "moved"


def _offer_retry(session: ClientSession, problem: Malformed) -> bool:
    """Say why the table cannot be shown. Return False only if the player gives up their seat."""
    question = str(problem) if isinstance(problem, NeedsUpgrade) else MALFORMED
    choices = [Item("Leave the table", "leave"), Item("Try again", "again"), Item("Quit", "quit")]
    choice = session.app.show(Choice(session.app, "Oh dear", question, choices))
    if choice == "quit":
        session.app.quit()
    session.skip_to_latest_view()
    return choice != "leave"

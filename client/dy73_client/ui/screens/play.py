"""From choosing a game to getting up from it: set-up, the table, and playing again."""

from dy73.wire.shapes import Malformed
from dy73_client.api.view import View
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.company import open_table
from dy73_client.ui.table.game_entry import GameEntry, Other
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.waiting_room import WaitingRoom


def play(visit: Visit, game: GameEntry, with_company: bool = False) -> None:
    for setup in game.set_up(visit):
        if game.one_enter and not with_company:
            setup = setup._replace(company=[Other.COMPUTER])
        if open_table(visit, game, setup):
            sit(visit)
            return


def game_at(view: View) -> GameEntry:
    if view.game not in GAMES:
        raise Malformed("The table has a game that this client does not know.")
    return GAMES[view.game]


def sit(visit: Visit) -> None:
    """Show whatever table the player is at, until they get up."""
    while True:
        if not visit.views:
            visit.catch_up()
        view = visit.views.popleft()
        if view is None:
            if visit.player.view:
                continue
            visit.app.notify("The table has been closed.")
            return
        try:
            staying = _show(visit, view)
        except Malformed:
            staying = _after_nonsense(visit)
        if not staying:
            if visit.player.view:
                visit.attempt(visit.player.leave)
            return


def _show(visit: Visit, view: View) -> bool:
    game = game_at(view)
    if not view.started:
        return not view.over and visit.app.show(WaitingRoom(visit, game, view))
    table = LiveTable(visit, game, view)
    while (outcome := visit.app.show(table)) == "again":
        if game.play_again and game.play_again(visit, len(table.view.seats)):
            return True
    return outcome == "moved"


def _after_nonsense(visit: Visit) -> bool:
    """The seat is kept unless the player gives it up: the fault may be this client's."""
    question = "I cannot make sense of this table. The server may have a newer version of DY-73."
    choices = [Item("Leave the table", "leave"), Item("Try again", "again"), Item("Quit", "quit")]
    choice = visit.app.show(Choice(visit.app, "Oh dear", question, choices))
    if choice == "quit":
        visit.app.quit()
    visit.catch_up()
    return choice != "leave"

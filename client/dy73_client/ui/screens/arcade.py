"""Where a player goes on arrival, and where the main menu's entries lead."""

from functools import partial

from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.extras import OPEN_EXTRA
from dy73_client.ui.screens.lobby import show_lobby, take_free_seat
from dy73_client.ui.screens.main_menu import MainMenu
from dy73_client.ui.screens.party.party_room import run_party
from dy73_client.ui.screens.play import follow, play
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.pausing import played_alone
from dy73_client.ui.table.room import Room


def run_menu(session: ClientSession) -> None:
    """Run the arcade until `Quit` or `NameChanged` is raised, or the server is lost."""
    _arrive(session)
    menu = MainMenu(session)
    while True:
        menu.greet()
        entry, with_company = session.app.show(menu)
        if entry in GAMES:
            play(session, GAMES[entry], with_company)
        elif entry == "voyage":
            if refusal := run_party(session, has_menu=True):
                session.app.notify(refusal)
        elif entry == "lobby":
            show_lobby(session)
        elif entry == "join":
            take_free_seat(session)
        elif entry == "exit":
            session.app.quit()
        else:
            OPEN_EXTRA[entry](session)


def _arrive(session: ClientSession) -> None:
    """Resume an unfinished game, or play the one asked for. Among friends, then join the party."""
    plan, player = session.plan, session.player
    among_friends = not plan.server or bool(plan.server.hosting)
    if session.changed_device:
        _reclaim_seat(session)
    at_the_party = bool(player.party_news and player.view and player.view.party)
    if player.party_news and not (among_friends or at_the_party):
        session.attempt(player.leave_party)
    if not at_the_party and not _resume(session) and plan.game:
        play(session, GAMES[plan.game])
    to_the_party = among_friends or at_the_party
    if to_the_party and (refusal := run_party(session, has_menu=not among_friends)):
        show_lobby(session, f"{refusal} Here are the ordinary tables.")


def _reclaim_seat(session: ClientSession) -> None:
    """Ask for the seat that the player had on their other device."""
    player, tables = session.player, session.fetch(session.player.tables) or []
    own = [table["table"] for table in tables if table["open"] and player.name in table["seats"]]
    if own and session.attempt(partial(player.join, own[-1])) and player.view and player.view.party:
        session.attempt(player.join_party)


def _resume(session: ClientSession) -> bool:
    """Go back to the table that the player was at, asking first if nobody else is playing there.

    Return False if there is no such table, or if they abandon it.
    """
    app, player, view = session.app, session.player, session.player.view
    if view is None:
        return False
    if view.started and not view.over and played_alone(view):
        session.attempt(player.pause)
        game = title_of(view.game)
        question = f"Welcome back, {player.name}. I kept your game of {game} as it was."
        choices = [Item("Resume it", True), Item("Abandon it", False)]
        answer = app.show(Choice(app, "Hello again", question, choices))
        if answer is None:
            app.quit()
        elif not answer:
            return not session.attempt(player.leave)
    session.skip_to_latest_view()
    follow(Room(session))
    return True

"""Cheese Galaxy's menu entry, and its questions about playing again."""

from dy73.games.cheese_galaxy import rules
from dy73_client.ui.games.cheese_galaxy import words
from dy73_client.ui.games.cheese_galaxy.board import GalaxyBoard
from dy73_client.ui.games.cheese_galaxy.pictures import draw_cover
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry, Setup
from dy73_client.ui.table.opening import open_table


def _play_again(session: ClientSession, players: int) -> bool:
    def ask(question: str) -> bool | None:
        answers = [Item("Yes", True), Item("No", False)]
        return session.app.show(Choice(session.app, CHEESE_GALAXY.title, question, answers))

    same_number = ask("Again! With the same number of players?")
    same_names = same_number and ask("And with the same names?")
    if same_names is None:
        return False
    if same_names:
        return session.attempt(session.player.rematch)
    return open_table(session, CHEESE_GALAXY, Setup({}, players=players if same_number else None))


CHEESE_GALAXY = GameEntry(
    rules.CHEESE_GALAXY,
    GalaxyBoard,
    blurb="Race rockets to square 64, and gamble on the tactics die. Two to four players.",
    cover=draw_cover,
    rules=words.RULES,
    length="5 min",
    play_again=_play_again,
)

"""Asks a newcomer whether they are the person who has used their name on this server before."""

from dy73.refusal import Refused
from dy73.text import MAX_NAME, checked_name
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Ask, Choice
from dy73_client.ui.kit.widgets import Item


def is_about_the_name(problem: BaseException) -> bool:
    return isinstance(problem, Refused) and problem.code == "name"


def same_person(app: App, title: str | None, question: str) -> Choice[bool]:
    items = [Item("Yes, that is me", True), Item("No, I am someone else", False)]
    return Choice(app, title, question, items)


def ask_if_same(app: App, title: str | None, question: str) -> bool | None:
    """Ask the server's question. Return None if the player backs out."""
    app.drop_keys()  # an extra Enter must not answer it
    return app.show(same_person(app, title, question))


def ask_for_another_name(app: App, title: str | None, taken: str) -> str | None:
    question = f"Then {taken} is taken here. What shall I call you instead?"
    return app.show(Ask(app, title, question, MAX_NAME, checked_name))

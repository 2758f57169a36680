"""Asks for a name, and whether a newcomer is the person who has used that name here before."""

from dy73.text import MAX_NAME, checked_name
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Ask, Choice
from dy73_client.ui.kit.widgets import Item

# The server refuses with this code if another device has used the name. The text of the first such
# refusal is the question to pass to `ask_if_same`.
NAME_CLASH = "name"
SAME_OR_NOT = [Item("Yes, that is me", True), Item("No, I am someone else", False)]


def ask_name(app: App, title: str | None, question: str) -> str | None:
    return app.show(Ask(app, title, question, MAX_NAME, checked_name, "Your name"))


def ask_if_same(app: App, title: str | None, question: str) -> bool | None:
    """Ask whether the player is the name's earlier user. Return None if they back out."""
    app.drop_keys()  # an extra Enter must not answer it
    return app.show(Choice(app, title, question, SAME_OR_NOT))


def ask_for_another_name(app: App, title: str | None, taken: str) -> str | None:
    return ask_name(app, title, f"Then {taken} is taken here. What shall I call you instead?")

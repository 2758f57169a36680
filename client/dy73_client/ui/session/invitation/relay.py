"""Asks the host which relay to use, and words the news of it."""

from dy73.invite import checked_relay
from dy73.notices import Reachability
from dy73_client.local.settings import PUBLIC_RELAY
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Ask, Choice
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.invitation.routes import TITLE

MAX_RELAY_LENGTH = 260  # the longest host name, with a port
STILL_TRYING = "Play goes on, and I keep trying."
NEW_PORT = "The relay gave a new port, so what you sent is out of date. Press C for the new line."
WHAT_A_RELAY_SEES = (
    "It can see your address and your friends', and when and how much you all send."
    " It cannot read the games or the chat."
)
SSH_RISK = "could pose as the ssh door to a friend who ignores the fingerprint."


def relay_news(old: Reachability | None, new: Reachability) -> str | None:
    """Return what the host must be told about a change in the relay, if anything."""
    was_down = old and old["trouble"]
    if new["trouble"]:
        return None if was_down else f"{new['trouble']} {STILL_TRYING}"
    if new["moves"] > (old["moves"] if old else 0):
        return NEW_PORT
    if new["warning"] and new["warning"] != (old["warning"] if old else None):
        return new["warning"]
    return "The relay is answering. Friends can come in." if was_down and new["relayed"] else None


def relay_question(app: App, ways_in: Reachability) -> Choice[str]:
    relay = app.settings.relay
    whose = ", a public relay that somebody else runs." if relay == PUBLIC_RELAY else ", a relay."
    question = f"Your friends would come through {relay}{whose}\n{WHAT_A_RELAY_SEES}"
    if ways_in["direct"]["ssh"]:
        question += f" It {SSH_RISK}"
    answers = [
        Item(f"Yes, use {shorten(relay, 36)}", "yes"),
        Item("Name another relay", "another"),
        Item("No, go back", ""),
    ]
    return Choice(app, TITLE, question, answers)


def ask_for_relay(app: App, title: str) -> None:
    question = f"Which bore relay? Give HOST or HOST:PORT, or nothing for {PUBLIC_RELAY}."
    if relay := app.show(Ask(app, title, question, MAX_RELAY_LENGTH, _checked_or_public)):
        app.settings.change("relay", relay)


def _checked_or_public(text: str) -> str:
    return checked_relay(text.strip() or PUBLIC_RELAY)


def agreed_relay(app: App, ways_in: Reachability) -> str | None:
    """Ask whether to use the relay in the settings, or another. Return the one agreed to."""
    while (answer := app.show(relay_question(app, ways_in))) == "another":
        ask_for_relay(app, TITLE)
    return app.settings.relay if answer else None

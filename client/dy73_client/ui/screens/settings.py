"""The settings screen."""

from typing import Any

from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.invitation import ask_for_relay
from dy73_client.ui.session.names import ask_name

TITLE = "Settings"
_TIMED = "At your own tables, in games where you take turns, DY-73 moves for anyone slower."
_RELAY = "Offered when you invite friends over the internet."
_SPEEDS = [
    Item("slow", "slow"),
    Item("normal", "normal", "You can always skip ahead."),
    Item("fast", "fast"),
    Item("none", "none", "Everything appears at once."),
]
_DRAWING = [
    Item("automatic", False, "Pixel pictures, if this terminal has them."),
    Item("ASCII", True, "Plain characters only. Try it if the screen looks broken."),
]
_TURN_TIMES: list[Item[int | None]] = [
    Item("automatic", None, "With several devices: 45 seconds a turn, or the game's own time."),
    Item("15 s", 15, _TIMED),
    Item("90 s", 90, _TIMED),
    Item("off", 0, "At tables that you open, a turn can take all night."),
]
_FIELDS = [
    Field("sound", "Sound", [Item("on", True, "A beep for each selection."), Item("off", False)]),
    Field("animation", "Animation", _SPEEDS),
    Field("ascii", "Drawing", _DRAWING),
    Field("turn_seconds", "Turn timer", _TURN_TIMES),
]


class NameChanged(Exception):
    """Ends the session: each name has its own token, so a new name needs a new connection."""


def settings_form(app: App, name: str, in_browser: bool = False) -> tuple[Form, dict[str, Any]]:
    """Return the form, and the dict that it edits. A browser has no use for ASCII or a relay."""
    change = Item("change…", True, "Tap done." if app.look.touch else "Press Enter.")
    naming = Field("new_name", "Name", [Item(name, False), change])
    relay = Field("new_relay", "Relay", [Item(app.settings.relay, False, _RELAY), change])
    fields = [naming, *_FIELDS, relay]
    if in_browser:
        fields = [field for field in fields if field.key not in ("ascii", "new_relay")]
    chosen = {field.key: getattr(app.settings, field.key) for field in _FIELDS}
    chosen |= {"new_name": False, "new_relay": False}
    return Form(app, TITLE, "How do you like things?", fields, chosen), chosen


def edit_settings(app: App, name: str, in_browser: bool = False) -> None:
    """Show the settings and save any changes. Raise `NameChanged` after a change of name."""
    form, chosen = settings_form(app, name, in_browser)
    try:
        accepted = app.show(form)
    finally:  # the party's next game may cut this short
        for field in _FIELDS:
            if chosen[field.key] != getattr(app.settings, field.key):
                app.settings.change(field.key, chosen[field.key])
    if accepted and chosen["new_relay"]:
        ask_for_relay(app, TITLE)
    question = "What shall I call you from now on?\nPoints and wins stay with the old name."
    if accepted and chosen["new_name"] and (new := ask_name(app, TITLE, question)):
        app.settings.change("name", new)
        raise NameChanged(new)

"""The host's controls: the invite, removing a player, and closing a table."""

from functools import partial

from dy73_client.ui.games.catalogue import title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice, confirm
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.invitation import draw_invitation
from dy73_client.ui.session.visit import Visit


class HostControls(Screen[None]):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._app = visit.app
        self._picker = Picker(
            [
                Item("Remove a player", self._remove, "they stay out until the invite is replaced"),
                Item("Close a table", self._close, "its game ends with no winner"),
                Item("Replace the invite", self._replace, "the old one stops working"),
            ]
        )

    def update(self, now: float) -> float | None:
        return self._visit.follow_lobby(now)

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, "Host controls")
        page = canvas.middle(76, 16)
        draw_invitation(page.part(0, 0, 76, 2), self._visit)
        self._picker.draw(page.part(0, 4, 76, 4))

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "select"), ("Esc", "back")]

    def press(self, key: str) -> None:
        if key == "enter":
            self._app.beep()
            self._picker.value()
        elif key == "esc":
            self.finish(None)
        else:
            self._picker.press(key)

    def _remove(self) -> None:
        visit, app = self._visit, self._app
        others = [Item(p["name"], p["name"]) for p in visit.lobby["players"] if not p["host"]]
        others += [Item(name, name, "away") for name in visit.lobby.get("away", [])]
        if not others:
            app.notify("Nobody else is here.")
        elif (name := app.show(Choice(app, None, "Remove whom?", others))) and visit.attempt(
            partial(visit.player.remove_player, name)
        ):
            app.notify(
                f"{name} has been removed. To keep them out for certain, replace the invite."
            )

    def _close(self) -> None:
        visit, app = self._visit, self._app
        tables = [
            Item(title_of(table["game"]), table["table"], ", ".join(table["seats"]))
            for table in visit.lobby["tables"]
        ]
        if not tables:
            app.notify("No table is open.")
        elif (table := app.show(Choice(app, None, "Close which table?", tables))) and visit.attempt(
            partial(visit.player.close_table, table)
        ):
            app.notify("The table is closed.")

    def _replace(self) -> None:
        question = "Those who are connected stay. Everyone else will need the new invite."
        if confirm(self._app, question, "No, keep it", "Yes, replace it") and self._visit.attempt(
            self._visit.player.replace_invite
        ):
            self._app.notify("The invite has been replaced.")

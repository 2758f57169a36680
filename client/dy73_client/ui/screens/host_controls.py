"""The host's controls: the invite, removing a player, and closing a table."""

from collections.abc import Callable
from functools import partial

from dy73_client.ui.games.catalogue import title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice, confirm
from dy73_client.ui.kit.hints import BACK, CHOOSE, SELECT, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.questions import draw_question
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.theme import DIM
from dy73_client.ui.kit.widgets import LABEL_INDENT, Item, Picker
from dy73_client.ui.session import invitation
from dy73_client.ui.session.client_session import ClientSession

FOOT_ROWS = 2  # the fewest for the invitation, in a wide window
_OFFER = "Shall I replace it? Anyone else who is away would need the new one."
_REPLACING = "Those who are connected stay. Everyone else will need the new invite."


class HostControlsScreen(Screen[None]):
    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._app = session.app
        choices: list[Item[Callable[[], None]]] = [
            Item("Remove a player", self._remove, "If they are here, the invite is replaced too."),
            Item("Close a table", self._close, "Its game ends with no winner."),
            Item("Replace the invite", self._replace, "The old one stops working."),
        ]
        self._notes = [choice.note for choice in choices]  # too long to go beside the labels
        self._picker = Picker([choice._replace(note="") for choice in choices])

    def update(self, now: float) -> float | None:
        return self._session.refresh_lobby(now)

    def draw(self, canvas: Canvas) -> None:
        question = "It is your arcade. What shall I do?"
        rows = invitation.invitation_rows(self._session, canvas.narrow)
        rows = rows if canvas.narrow or canvas.look.touch else max(rows, FOOT_ROWS)
        page = canvas.split_y(canvas.height - rows)[0]
        foot = canvas.part(1, canvas.height - 1 - rows, canvas.width - 2, rows)
        # When narrow, the list is spaced out, and the note takes a second row.
        list_rows, note_rows = (5, 2) if canvas.narrow else (3, 1)
        answers = draw_question(page, "Host controls", question, list_rows + 1 + note_rows, "sly")
        self._picker.draw(answers.split_y(list_rows)[0])
        answers.paragraph(LABEL_INDENT, list_rows + 1, self._notes[self._picker.index], DIM)
        if rows:
            invitation.draw_invitation(foot, self._session)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def hints(self) -> Hints:
        return [CHOOSE, SELECT, invitation.INVITE_HINT, BACK]

    def press(self, key: str) -> None:
        if key == "enter":
            self._app.beep()
            self._picker.value()
        elif command(key) == invitation.INVITE_KEY:
            invitation.invite_friends(self._session)
        elif key == "esc":
            self.finish(None)
        else:
            self._picker.press(key)

    def _remove(self) -> None:
        session, app = self._session, self._app
        others = [Item(p["name"], p["name"]) for p in session.lobby["players"] if not p["host"]]
        others += [Item(name, name, "away") for name in session.lobby.get("away", [])]
        if not others:
            app.notify("Nobody else is here.")
            return
        name, invite = app.show(Choice(app, None, "Remove whom?", others)), session.player.invite
        if not (name and session.attempt(partial(session.player.remove_player, name))):
            return
        if session.player.invite != invite:
            app.notify(f"{name} has been removed, and the invite replaced. Everyone else stays.")
        else:
            self._replace(f"{name} has been removed, but still has the invite. {_OFFER}")

    def _close(self) -> None:
        session, app = self._session, self._app
        tables = [
            Item(title_of(table["game"]), table["table"], ", ".join(table["seats"]))
            for table in session.lobby["tables"]
        ]
        if not tables:
            app.notify("No table is open.")
            return
        table = app.show(Choice(app, None, "Close which table?", tables))
        if table and session.attempt(partial(session.player.close_table, table)):
            app.notify("The table is closed.")

    def _replace(self, question: str = _REPLACING) -> None:
        sure = confirm(self._app, question, "No, keep it", "Yes, replace it")
        if sure and self._session.attempt(self._session.player.replace_invite):
            self._app.notify("The invite has been replaced.")

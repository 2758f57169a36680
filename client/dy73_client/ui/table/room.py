"""A room is a group of people who play one game after another.

The server holds its members and its current table. A `Room` gives the table's screen the rest, so
that the screen need not know whether a rematch or the party's vote comes next.
"""

from typing import Any, Literal

from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ALERT, PANEL
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.chat import LOBBY
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.voice import USUAL_VOICE, Voice
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.layout import ChoiceShape
from dy73_client.ui.table.scoreboard import Scoreboard

NextStep = Literal["again", "back", "exit"]
LEAVING = "DY-73 plays your seat until you join again. Still gone at the end, you lose."
LEAVING_EMPTY_SEAT = "The game goes on without you. Still gone at the end, you lose."
LEAVING_DROP_IN = "Leave the table? It goes on without you."
ITEM_MARGINS = 4  # the columns around a label in a row, which hold the arrow that marks the choice
SHORT_LABELS = {"Sit in the rematch": "Sit in"}  # so that the menu fits on one narrow row


class Room:
    """The people at an ordinary table, who may ask for a rematch. `PartyRoom` is the other kind."""

    choice_shape: ChoiceShape = "menu"
    choice_delay = 0.35  # in seconds, so that keys meant for the last move choose nothing
    # The words for the hints: Esc during a game that costs nothing to leave, Esc and V after it.
    leave_hint, back_hint, check_hint = "leave", "back", "dice check"

    def __init__(self, session: ClientSession) -> None:
        self.session = session
        self._tables: list[int] = []  # those shown so far, whose chat carries over to the next
        self.picker: Picker[Any] = Picker([])  # the choice of what comes after a game
        self._left = False
        self._menu_in_a_row = False  # as it was last drawn

    def next_table(self) -> View | None:
        """Return the first view of the next table, or None if the player has left the room."""
        session = self.session
        while not self._left:
            if not session.views:
                session.skip_to_latest_view()
            if view := session.views.popleft():
                self._tables.append(view.table)
                return view
            if not session.player.view:
                session.app.notify("The table has been closed.")
                break
        return None

    def leave_table(self, view: View) -> None:
        self._left = True
        if self.session.player.view:
            self.session.attempt(self.session.player.leave)

    def chat_tables(self, view: View) -> list[int | None]:
        return [view.table, LOBBY] if view.party else [view.table, *self._tables]

    def voice(self, view: View) -> Voice:
        return USUAL_VOICE

    def scoreboard(self, view: View) -> Scoreboard:
        return Scoreboard()

    def watcher_hints(self) -> Hints:
        """Return what to show a player who has no seat, in place of the board's hints."""
        return []

    def may_leave_unasked(self, game: GameEntry, view: View) -> bool:
        return not view.mine

    def leave_prompt(self, game: GameEntry, alone: bool, usual: LeavePrompt) -> LeavePrompt:
        """Return what to ask a player who wants to leave, given what the board would ask."""
        warning = LEAVING_EMPTY_SEAT if game.outline.people_only else LEAVING
        warning = LEAVING_DROP_IN if game.outline.drop_in else warning
        return usual if alone else LeavePrompt(warning, usual.label)

    def open_choice(self, view: View) -> None:
        """Prepare the choice of what comes next, as the result appears."""
        items: list[Item[NextStep]] = [Item("Back to the games", "back"), Item("Exit", "exit")]
        seats_taken = sum(presence != "left" for presence in view.presence)
        if not view.party and (view.mine or seats_taken < view.seat_range[1]):
            items.insert(0, Item("Play again" if view.mine else "Sit in the rematch", "again"))
        self.picker = Picker(items)

    def draw_choice(self, canvas: Canvas) -> None:
        """Draw the choice. In a narrow window it has the whole width, and a menu has one row."""
        self._menu_in_a_row = canvas.narrow
        if not canvas.narrow:
            self.picker.draw(canvas)
            return
        for index, (label, *_) in enumerate(self.picker.items):
            label = SHORT_LABELS.get(label, label)
            item, canvas = canvas.split_x(width(label) + ITEM_MARGINS)
            self.picker.draw_item(item, index, label)

    def draw_rematch_requests(self, prompt: Canvas, view: View) -> None:
        if not (names := view.rematch):
            return
        if any(view.seats[seat] in names for seat in view.mine):
            text = "Starting soon"
        elif not view.mine and self.session.player.name in names:
            text = "You are in, if they play on"
        else:
            verb = "wants" if len(names) == 1 else "want"
            who, columns = join_names(names), 12 if prompt.narrow else 16
            if len(names) > 1 and width(who) > columns:
                who = f"{len(names)} players"
            text = f"{shorten(who, columns)} {verb} a rematch"
        if prompt.narrow:
            prompt.put(1, 0, f"{text}…", ALERT.on(PANEL))
        else:
            prompt.right(prompt.width - 2, 0, f" {text}… ", ALERT.on(PANEL))

    def choice_hints(self) -> Hints:
        choose = Hint("←→", "choose") if self._menu_in_a_row else CHOOSE
        if self.session.app.look.touch:  # the big button says what it will do
            return [
                choose,
                SELECT._replace(words=self.picker.items[self.picker.index].label.lower()),
            ]
        return [choose, SELECT]

    def press_choice(self, key: str) -> NextStep | None:
        if self._menu_in_a_row:
            key = {"left": "up", "right": "down"}.get(direction(key) or "", key)
        self.picker.press(key)
        return self.picker.value if key == "enter" else None

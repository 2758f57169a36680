"""A room is a group of people who play one game after another.

It has members, a chat, a current table, and a rule for what comes next. The server holds the
members and the table. A `Room` gives the table's screen the rest, so that the screen need not
know which rule applies: a rematch (`RematchRoom`, below) or the party's vote (`PartyRoom`).
"""

from abc import ABC, abstractmethod
from typing import Literal

from dy73.party import LEG_GAMES
from dy73.text import join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import ALERT, PANEL
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.chat import LOBBY
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.voice import USUAL_VOICE, Voice
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.playback import ChoiceShape, Scoreboard

NextStep = Literal["again", "back", "exit"]


class Room(ABC):
    choice_shape: ChoiceShape
    choice_delay: float  # in seconds, so that keys meant for the last move choose nothing
    # The words for the hints: Esc during a game that costs nothing to leave, Esc and V after it.
    leave_hint: str
    back_hint: str
    check_hint: str
    max_board_hints: int  # after the game, when the choice's own hints take most of the line

    def __init__(self, session: ClientSession) -> None:
        self.session = session
        self._tables: list[int] = []  # whose chat carries over to the next table

    # From table to table

    @abstractmethod
    def next_table(self) -> View | None:
        """Return the first view of the next table, or None if the player has left the room."""

    @abstractmethod
    def leave_table(self, view: View) -> None: ...

    def report_move(self, old: View, new: View) -> None:  # noqa: B027
        """Called when the server moves the player on to a new table."""

    # During a game

    def chat_tables(self, view: View) -> list[int | None]:
        return [view.table, LOBBY] if view.party else [view.table, *self._tables]

    def voice(self, view: View) -> Voice:
        return USUAL_VOICE

    def scoreboard(self, view: View) -> Scoreboard:
        return Scoreboard()

    def watcher_hints(self) -> Hints:
        """Return what to show a player who has no seat, in place of the board's hints."""
        return []

    def ends_with_podium(self, view: View) -> bool:
        return bool(view.party and view.party["game"] == LEG_GAMES and not view.closed)

    def may_skip_absent(self, view: View) -> bool:
        """Return whether this player may have DY-73 take the turn of someone who is away."""
        return bool(view.party and view.mine)

    def may_leave_unasked(self, game: GameEntry, view: View) -> bool:
        return not view.mine

    @abstractmethod
    def leave_prompt(self, game: GameEntry, alone: bool, usual: LeavePrompt) -> LeavePrompt:
        """Return what to ask a player who wants to leave, in place of the board's `usual` one."""

    # After a game: the choice of what comes next

    def open_choice(self, view: View) -> None:  # noqa: B027
        """Called when the result first appears."""

    def draw_requests(self, prompt: Canvas, view: View) -> None:  # noqa: B027
        """Show on the prompt line what the other players have asked for."""

    @abstractmethod
    def draw_choice(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def choice_hints(self) -> Hints: ...

    @abstractmethod
    def scroll_choice(self, rows: int) -> None: ...

    @abstractmethod
    def press_choice(self, key: str) -> NextStep | None: ...


class RematchRoom(Room):
    """The people at an ordinary table. They play the same game again if they ask for a rematch."""

    choice_shape, choice_delay = "menu", 0.35
    leave_hint, back_hint, check_hint, max_board_hints = "leave", "back", "dice check", 1

    def __init__(self, session: ClientSession) -> None:
        super().__init__(session)
        self._menu: Picker[NextStep] = Picker([])
        self._left = False

    def next_table(self) -> View | None:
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

    def report_move(self, old: View, new: View) -> None:
        if not old.party and (gone := [name for name in old.seats if name not in new.seats]):
            self.session.app.notify(f"{join_names(gone)} will not be playing this time.")

    def leave_prompt(self, game: GameEntry, alone: bool, usual: LeavePrompt) -> LeavePrompt:
        if alone:
            return usual
        if game.outline.drop_in:
            return usual._replace(warning="Leave the table? It goes on without you.")
        warning = "DY-73 plays your seat until you join again. Still gone at the end, you lose."
        return usual._replace(warning=warning)

    def open_choice(self, view: View) -> None:
        items: list[Item[NextStep]] = [Item("Back to the games", "back"), Item("Exit", "exit")]
        seats_taken = sum(presence != "left" for presence in view.presence)
        if not view.party and (view.mine or seats_taken < view.seat_range[1]):
            items.insert(0, Item("Play again" if view.mine else "Sit in the rematch", "again"))
        self._menu = Picker(items)

    def draw_requests(self, prompt: Canvas, view: View) -> None:
        if not (names := view.rematch):
            return
        if any(view.seats[seat] in names for seat in view.mine):
            text = "Starting soon"
        elif not view.mine and self.session.player.name in names:
            text = "You are in, if they play on"
        else:
            verb = "wants" if len(names) == 1 else "want"
            text = f"{shorten(join_names(names), 16)} {verb} a rematch"
        prompt.right(prompt.width - 2, 0, f" {text}… ", ALERT.on(PANEL))

    def draw_choice(self, canvas: Canvas) -> None:
        self._menu.draw(canvas)

    def choice_hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "select")]

    def scroll_choice(self, rows: int) -> None:
        self._menu.scroll(rows)

    def press_choice(self, key: str) -> NextStep | None:
        self._menu.press(key)
        return self._menu.value if key == "enter" else None

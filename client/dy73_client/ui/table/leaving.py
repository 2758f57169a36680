"""The question that a player is asked before they leave a game in progress."""

from functools import partial

from dy73_client.api.view import View
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.room import Room


def ask_to_leave(room: Room, game: GameEntry, view: View, alone: bool, usual: LeavePrompt) -> bool:
    """Return whether the player leaves. They may instead stay, close the table or quit."""
    session, app = room.session, room.session.app
    drop_in = game.outline.drop_in
    close = partial(session.player.close_table, view.table)
    if alone and not usual.warning:
        session.attempt(close)
        return False
    prompt = room.leave_prompt(game, alone, usual)
    # A table with no end of its own is closed, which leads to its result and dice check.
    leave = "close" if alone and drop_in else "leave"
    items = [Item("Keep playing", "stay"), Item(prompt.label, leave)]
    if drop_in and not alone and view.opener == view.seats[view.mine[0]]:
        items.append(Item("Close the table for everyone", "close"))
    stop = (
        "Stop for now, and come back later"
        if app.look.touch
        else "Quit DY-73, and resume next time"
    )
    choice = app.show(Choice(app, None, prompt.warning or "", [*items, Item(stop, "exit")]))
    if choice == "exit":
        app.quit()
    if choice == "close":
        # Closing is refused if someone else has hidden rolls here. Then just leave.
        return not session.attempt(close) and alone and session.player.connected
    return choice == "leave"

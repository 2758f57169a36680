"""The base class of a board on which everyone chooses at the same time, in secret."""

from dy73.text import join_names
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import counted, width
from dy73_client.ui.kit.theme import BOLD, PLAIN
from dy73_client.ui.table.board import Board, Controls, Event, State
from dy73_client.ui.table.seats import COUNTDOWN_COLUMNS


class SimultaneousBoard(Board[State, Event]):
    """Those who share a device choose one after another, so the board must not show a choice."""

    simultaneous = True

    @property
    def chooser(self) -> int | None:
        """The seat at this device that is to choose next, if any."""
        return next((seat for seat in self.view.mine if self.view.seat_actions[seat]), None)

    @property
    def shared(self) -> bool:
        """Whether several people are playing at this device."""
        return len(self.view.mine) > 1

    def choose(self, action: str, controls: Controls) -> bool:
        """Send the chooser's action, and return whether it was accepted."""
        return self.chooser is not None and controls.act(action, self.chooser)

    def draw_request(self, line: Canvas, request: str) -> None:
        """Draw the prompt: the request to the chooser, or else who is being waited for."""
        if (seat := self.chooser) is not None:
            label = f" {self.seats.name(seat, 12)} " if self.shared else " Your turn "
            x = line.put(0, 0, "▸ ", self.seats.style(seat))
            x = line.put(x, 0, label, self.seats.style(seat).inverse())
            line.point(2, 0)
            if line.height > 1:
                line.put(0, 1, request, BOLD)
            else:
                line.put(x + 1, 0, request, BOLD)
        elif awaited := self.seats.awaited:
            waiting = f"Waiting for {join_names([self.seats.name(each, 12) for each in awaited])}"
            if width(waiting) > line.width - COUNTDOWN_COLUMNS:
                waiting = f"Waiting for {counted(len(awaited), 'player')}"
            line.put(0, 0, waiting, PLAIN)

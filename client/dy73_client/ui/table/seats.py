"""Who sits where, in the words that every board uses."""

from typing import TYPE_CHECKING

from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import BOLD, DIM, PLAIN, Span, seat_style
from dy73_client.ui.kit.text import listed, shorten
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed

if TYPE_CHECKING:
    from dy73_client.api.view import View

_ABSENCES = {"away": "away", "left": "left", "covered": "idle"}


class Seats:
    def __init__(self, view: "View") -> None:
        self._view = view

    def name(self, seat: int, limit: int = 16) -> str:
        """Shortened in the middle if need be, so that Ada (2) stays distinct from Ada."""
        name = self._view.seats[seat]
        stem, bracket, number = name.rpartition(" (")
        if bracket and len(number) <= 3:
            return shorten(stem, limit - len(number) - 2) + bracket + number
        return shorten(name, limit)

    def label(self, seat: int, limit: int) -> list[Span]:
        """The seat's name in its colour, and whether it is ours or its player is missing."""
        note = _ABSENCES.get(self._view.presence[seat], "you" if self._view.mine == [seat] else "")
        note = note and f" ({note})"
        return [(self.name(seat, limit - len(note)), seat_style(seat)), (note, DIM)]

    def is_computer(self, seat: int) -> bool:
        return self._view.presence[seat] == "computer"

    def draw_turn(self, line: Canvas, request: str) -> None:
        """Whose turn it is, and if it is ours, the request."""
        view = self._view
        turn = next((seat for seat, can in enumerate(view.seat_actions) if can), None)
        if turn is None:
            return
        x = line.put(0, 0, "▸ ", seat_style(turn))
        if turn in view.mine:
            x = line.put(x, 0, f" Your turn, {self.name(turn)} ", seat_style(turn).inverse())
            covered = view.presence[turn] == "covered"
            line.put(x + 1, 0, "Move, to take over from DY-73." if covered else request, BOLD)
        else:
            line.spans(x, 0, [("Waiting for ", PLAIN), *self.label(turn, 24)])

    def winners(self) -> str:
        names = [
            f"{COMPUTER_NAME} (in {self.name(seat, 10)}'s seat)"
            if self._left_early(seat)
            else self._view.seats[seat]
            for seat in self._view.winners
        ]
        return listed(names)

    def who_wins(self) -> str:
        count = len(self._view.winners)
        return f"{self.winners()} win{'s' * (count == 1)}!" if count else "It is a draw."

    def remark_on_result(self, feed: Feed) -> None:
        view = self._view
        stayed = [seat for seat in view.winners if not self._left_early(seat)]
        if people := [view.seats[seat] for seat in stayed if not self.is_computer(seat)]:
            remarks = voice.I_LOSE if "computer" in view.presence else voice.FRIEND_WINS
            feed.remark(remarks, name=listed(people))
        else:
            feed.remark(voice.I_WIN if view.winners else voice.NOBODY_WINS)

    def _left_early(self, winner: int) -> bool:
        """Such a seat is placed last. But so may be the lesser of two that share a full house."""
        view = self._view
        place = view.placings[winner] if winner < len(view.placings) else 1
        left = view.presence[winner] == "left"
        return place > len(view.winners) or (left and place > 1 and place == max(view.placings))

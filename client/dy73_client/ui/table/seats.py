"""Who sits where, in the words that every board uses."""

from typing import TYPE_CHECKING

from dy73.notices import Outcome
from dy73.party import LEG_GAMES
from dy73.text import COMPUTER_NAME, listed
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import BOLD, DIM, MEMBERS, PLAIN, ROBOT, Colour, Span, Style
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.members import colour_of, style_of

if TYPE_CHECKING:
    from dy73_client.api.view import View

_ABSENCES = {"away": "away", "left": "left", "covered": "idle"}
_OUTCOMES = {"left": "left", "unowned": "absent"}


class Seats:
    def __init__(self, view: "View") -> None:
        self._view = view

    def colour(self, seat: int) -> Colour:
        """DY-73's own green is for the first of its seats."""
        presence, party = self._view.presence, self._view.party
        if party and (own := party["colours"].get(self._view.seats[seat])) is not None:
            return colour_of(own)
        first = presence[seat] == "computer" and presence.index("computer") == seat
        return ROBOT if first else MEMBERS[seat % len(MEMBERS)]

    def style(self, seat: int) -> Style:
        return Style(self.colour(seat), bold=True)

    def name_styles(self) -> dict[str, Style]:
        colours = party["colours"] if (party := self._view.party) else {}
        members = {name: style_of(colour) for name, colour in colours.items()}
        return members | {name: self.style(seat) for seat, name in enumerate(self._view.seats)}

    def name(self, seat: int, limit: int = 16) -> str:
        """Shortened in the middle if need be, so that Ada (2) stays distinct from Ada."""
        name = self._view.seats[seat]
        stem, bracket, number = name.rpartition(" (")
        if bracket and len(number) <= 3:
            return shorten(stem, limit - len(number) - 2) + bracket + number
        return shorten(name, limit)

    def label(self, seat: int, limit: int) -> list[Span]:
        """The seat's name in its colour, and whether it is ours or its player is missing."""
        view = self._view
        note = _ABSENCES.get(view.presence[seat], "you" if view.mine == [seat] else "")
        if view.outcomes:  # by now, only what the game counts as matters
            note = _OUTCOMES.get(view.outcomes[seat], "you" if view.mine == [seat] else "")
        note = note and f" ({note})"
        return [(self.name(seat, limit - len(note)), self.style(seat)), (note, DIM)]

    def is_computer(self, seat: int) -> bool:
        return self._view.presence[seat] == "computer"

    @property
    def turn(self) -> int | None:
        """The seat that may act, if only one may."""
        able = [seat for seat, can in enumerate(self._view.seat_actions) if can]
        return able[0] if len(able) == 1 else None

    @property
    def absent(self) -> int | None:
        """The seat that the game waits for, if its player is away."""
        turn = self.turn
        return turn if turn is not None and self._view.presence[turn] == "away" else None

    def place(self, seat: int) -> int:
        """0 with nobody to beat."""
        placings = self._view.placings
        return placings[seat] if len(placings) > 1 else 0

    def has_won(self, seat: int) -> bool:
        return self._outcome(seat) == "won"

    @property
    def winner_by_default(self) -> int | None:
        """The seat that wins only because a better one, or an equal, was a leaver's."""
        view = self._view
        credited = filter(self.has_won, range(len(view.seats)))
        return next((seat for seat in credited if seat not in view.winners), None)

    @property
    def mine(self) -> list[int]:
        """In the party they keep their order all evening, whoever goes first."""
        view = self._view
        colours = view.party["colours"] if view.party else {}
        return sorted(view.mine, key=lambda seat: colours.get(view.seats[seat], 0))

    def draw_turn(self, line: Canvas, request: str) -> int:
        """Whose turn it is, and if it is ours, the request. Returns the column after."""
        view, turn = self._view, self.turn
        if turn is None:
            return 0
        x = line.put(0, 0, "▸ ", self.style(turn))
        if turn not in view.mine:
            return line.spans(x, 0, [("Waiting for ", PLAIN), *self.label(turn, 24)])
        x = line.put(x, 0, f" Your turn, {self.name(turn, 12)} ", self.style(turn).inverse())
        line.point(2, 0)
        covered = view.presence[turn] == "covered"
        return line.put(x + 1, 0, "Move, to take over from DY-73." if covered else request, BOLD)

    def winner_names(self) -> str:
        """By the rules, and so with any whose win counts for nobody."""
        return listed(list(map(self._winner, self._view.winners)))

    def result_sentence(self) -> str:
        count = len(self._view.winners)
        if count:
            return f"{self.winner_names()} win{'s' * (count == 1)}!"
        level = [self.name(seat) for seat, place in enumerate(self._view.placings) if place == 1]
        if len(level) == len(self._view.seats) > 3:
            return "It is a draw between all of them."
        return f"It is a draw between {listed(level)}." if len(level) > 1 else "It is a draw."

    def remark_on_result(self, feed: Feed) -> None:
        view = self._view
        if feed.script and view.party and view.party["game"] < LEG_GAMES:  # the server has one
            return
        stayed = list(filter(self.has_won, range(len(view.seats))))
        if people := [view.seats[seat] for seat in stayed if not self.is_computer(seat)]:
            lines = voice.I_LOSE if "computer" in view.presence else voice.FRIEND_WINS
            feed.remark(lines, name=listed(people))
        elif "unowned" not in map(self._outcome, view.winners):
            feed.remark(voice.I_WIN if view.winners or stayed else voice.NOBODY_WINS)

    def _winner(self, seat: int) -> str:
        if self._outcome(seat) == "left":
            return f"{COMPUTER_NAME} (in {self.name(seat, 10)}'s seat)"
        unowned = self._outcome(seat) == "unowned"
        return f"{self.name(seat)}'s card" if unowned else self._view.seats[seat]

    def _outcome(self, seat: int) -> Outcome | None:
        return self._view.outcomes[seat] if self._view.outcomes else None

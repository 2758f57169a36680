"""Names, colours and outcomes of a table's seats, as every board shows them."""

from functools import cached_property

from dy73.games.catalogue import newest
from dy73.notices import Outcome
from dy73.party import LEG_GAMES
from dy73.text import COMPUTER_NAME, join_names
from dy73_client.api.view import View
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import (
    BOLD,
    DIM,
    GOLD,
    MEMBERS,
    PLAIN,
    ROBOT,
    SMALL_TABLE,
    Colour,
    Span,
    Style,
)
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.members import (
    SHORTEST_NAME,
    colour_of,
    crown_mark,
    names_within,
    style_of,
    with_crown,
)

# The note in brackets after a name. The key is the seat's `Presence`, or its `Outcome` once over.
_NOTES = {"away": "away", "left": "left", "covered": "idle", "unowned": "absent"}
COUNTDOWN_COLUMNS = 10  # at the end of the prompt
DRAWN_COLUMNS = 48  # for the names of those who drew, so that the sentence fits on one row


class Seats:
    def __init__(self, view: View) -> None:
        self._view = view
        self._party_colours = view.party["colours"] if view.party else {}
        self.crowned = view.party.get("crowned") if view.party else None

    def colour(self, seat: int) -> Colour:
        return self._colours[seat]

    @cached_property
    def _colours(self) -> list[Colour]:
        """Each seat's colour. If an earlier seat has its usual one, it gets any that is spare."""
        usual = [self._usual_colour(seat) for seat in range(len(self._view.seats))]
        spare = (colour for colour in MEMBERS if colour not in usual)
        return [
            next(spare, colour) if colour in usual[:seat] else colour
            for seat, colour in enumerate(usual)
        ]

    def _usual_colour(self, seat: int) -> Colour:
        """If DY-73 has several seats, only the first is robot green."""
        presence = self._view.presence
        if (own := self._party_colours.get(self._view.seats[seat])) is not None:
            return colour_of(own)
        first = presence[seat] == "computer" and presence.index("computer") == seat
        return ROBOT if first else MEMBERS[seat % len(MEMBERS)]

    def style(self, seat: int) -> Style:
        return Style(self.colour(seat), bold=True)

    def name_styles(self) -> dict[str, Style]:
        """Return the style for the name of each seated player and each member of the party."""
        members = {name: style_of(colour) for name, colour in self._party_colours.items()}
        return members | {name: self.style(seat) for seat, name in enumerate(self._view.seats)}

    def wears_crown(self, seat: int) -> bool:
        """Return whether the seat's player won the party's last leg."""
        return self._view.seats[seat] == self.crowned

    def name(self, seat: int, limit: int = 16) -> str:
        """Return the seat's name within `limit` columns, after its crown if it wears one."""
        mark = crown_mark(self._view.seats[seat], self.crowned, limit)
        return mark + self.bare_name(seat, limit - len(mark))

    def bare_name(self, seat: int, limit: int = 16) -> str:
        """Return the seat's name, shortened to `limit`. A number such as " (2)" is always kept."""
        name = self._view.seats[seat]
        stem, bracket, number = name.rpartition(" (")
        if not bracket or len(number) > 3 or width(name) <= limit:
            return shorten(name, limit)
        suffix = bracket + number
        if limit - len(suffix) < SHORTEST_NAME:  # the brackets make way for some of the name
            suffix = number.removesuffix(")")
        return shorten(stem, limit - len(suffix)) + suffix

    def label(self, seat: int, limit: int) -> list[Span]:
        """Return the seat's name in its colour, with a note such as "(you)" or "(away)"."""
        view = self._view
        note = _NOTES.get(self._outcome(seat) or view.presence[seat])
        if not note and view.mine == [seat]:
            note = "you"
        suffix = f" ({note})" if note else ""
        limit -= len(suffix)
        mark = crown_mark(view.seats[seat], self.crowned, limit)
        name = self.bare_name(seat, limit - len(mark))
        return [(mark, GOLD), (name, self.style(seat)), (suffix, DIM)]

    def marked_label(self, seat: int, limit: int, to_move: bool) -> list[Span]:
        """Return the seat's label, after a star if it has won or an arrow if it is to move."""
        mark = "★ " if self.has_won(seat) else "▸ " if to_move else ""
        return [(mark, GOLD), *self.label(seat, limit - len(mark))]

    def is_computer(self, seat: int) -> bool:
        return self._view.presence[seat] == "computer"

    @property
    def turn(self) -> int | None:
        """The seat that may act, if only one may."""
        return able[0] if len(able := self._able_to_act()) == 1 else None

    @property
    def awaited(self) -> list[int]:
        """The people who are here, and have yet to act."""
        return [seat for seat in self._able_to_act() if self._view.presence[seat] == "here"]

    def _able_to_act(self) -> list[int]:
        return [seat for seat, can in enumerate(self._view.seat_actions) if can]

    @property
    def waiting_for_absentee(self) -> bool:
        return self.turn is not None and self._view.presence[self.turn] == "away"

    def place(self, seat: int) -> int:
        """Return the seat's final place, or 0 if it played alone."""
        placings = self._view.placings
        return placings[seat] if len(placings) > 1 else 0

    def has_won(self, seat: int) -> bool:
        """Return whether the server credits this seat with the win."""
        return self._outcome(seat) == "won"

    def has_left(self, seat: int) -> bool:
        """Return whether the seat's player left before the end, which puts them last."""
        return self._outcome(seat) == "left"

    @property
    def winner_by_default(self) -> int | None:
        """The seat credited with the win because a player who did as well or better had left."""
        credited = filter(self.has_won, range(len(self._view.seats)))
        return next((seat for seat in credited if seat not in self._view.winners), None)

    @property
    def mine(self) -> list[int]:
        """This terminal's seats. In the party their order stays the same from game to game."""
        view = self._view
        return sorted(view.mine, key=lambda seat: self._party_colours.get(view.seats[seat], 0))

    def draw_turn(self, line: Canvas, request: str) -> int:
        """Draw whose turn it is, and `request` if it is ours. Return the column after that.

        If the prompt has two rows, the request has the second to itself.
        """
        view, turn = self._view, self.turn
        if turn is None:
            return 0
        x = line.put(0, 0, "▸ ", self.style(turn))
        if turn not in view.mine:
            x = line.put(x, 0, "Waiting for ", PLAIN)
            return line.spans(x, 0, self.label(turn, min(line.width - x - COUNTDOWN_COLUMNS, 24)))
        x = line.put(x, 0, f" Your turn, {self.name(turn, 12)} ", self.style(turn).inverse())
        line.point(2, 0)
        if view.presence[turn] == "covered":
            request = "Move, to take over from DY-73."
        if line.height > 1:
            return line.put(0, 1, request, BOLD)
        return line.put(x + 1, 0, request, BOLD)

    def winner_names(self, piece: str = "seat") -> str:
        """Name the seats that won by the rules, even if their players get no credit for it.

        A seat that won with nobody in it, as in a saved game, is called "Ada's seat". `piece`
        replaces the word "seat" there.
        """
        return join_names([self._winner_name(seat, piece) for seat in self._view.winners])

    def result_sentence(self, piece: str = "seat") -> str:
        view = self._view
        if view.winners:
            return f"{self.winner_names(piece)} {'wins' if len(view.winners) == 1 else 'win'}!"
        # A draw is every seat's outcome, so only the placings say who tied for first.
        tied = [self.name(seat) for seat, place in enumerate(view.placings) if place == 1]
        if len(tied) == len(view.seats) > 3:
            return "It is a draw between all of them."
        crowd = len(view.seats) > SMALL_TABLE
        names = names_within(tied, DRAWN_COLUMNS) if crowd else join_names(tied)
        return f"It is a draw between {names}." if len(tied) > 1 else "It is a draw."

    def remark_on_result(self, feed: Feed) -> None:
        """Have DY-73 comment on who won, unless the party's announcer will."""
        view = self._view
        if feed.voice.server_announces and view.party and view.party["game"] < LEG_GAMES:
            return
        credited = list(filter(self.has_won, range(len(view.seats))))
        if people := [view.seats[seat] for seat in credited if not self.is_computer(seat)]:
            lines = voice.I_LOSE if "computer" in view.presence else voice.FRIEND_WINS
            feed.remark(lines, name=join_names(people))
        elif not any(map(self._has_no_player, view.winners)):
            feed.remark(voice.I_WIN if view.winners or credited else voice.NOBODY_WINS)

    def _winner_name(self, seat: int, piece: str) -> str:
        if self._has_no_player(seat):
            return f"{self.name(seat)}'s {piece}"
        if self._outcome(seat) == "left":
            return f"{COMPUTER_NAME} (in {self.name(seat, 10)}'s seat)"
        return with_crown(self._view.seats[seat], self.crowned)

    def _has_no_player(self, seat: int) -> bool:
        """Return whether the seat ended without its owner, and without DY-73 in their place."""
        if self._outcome(seat) == "left":
            return newest()[self._view.game].outline.people_only
        return self._outcome(seat) == "unowned"

    def _outcome(self, seat: int) -> Outcome | None:
        return self._view.outcomes[seat] if self._view.outcomes else None

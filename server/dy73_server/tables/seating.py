"""A table's seats: who gets which, and how each is placed when the game is over."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from math import inf

from dy73.games.game import Game
from dy73.games.outline import Outline
from dy73.notices import Outcome
from dy73.refusal import Refused
from dy73.text import lookalike_key, name_key, unique_name
from dy73_server import limits
from dy73_server.store.records import TableRecord

ON_PURPOSE = -inf  # the `Absence.since` of a player who chose to go, and so gets no grace period


@dataclass(slots=True)
class Absence:
    """The time from when a seat's player goes until they come back."""

    since: float
    played_for: bool = False  # whether DY-73 has moved for the seat in that time
    forfeits: bool = False  # whether the seat is placed last if the game ends now

    def review(self, now: float) -> None:
        if self.played_for and now - self.since >= limits.GRACE_SECONDS:
            self.forfeits = True


@dataclass(slots=True, eq=False)
class Seat:
    name: str
    player: int | None = None  # the device that plays it, which a guest shares
    computer: bool = False
    left: bool = False
    covered: bool = False  # its last turn ran out, and DY-73 took it
    borrowed: bool = False  # `player` plays it for an owner who is not there
    has_hidden_moves: bool = False  # it has made a move that the others were not shown
    former_players: list[int] = field(default_factory=list)  # its earlier devices, in order
    absence: Absence | None = None

    @property
    def leaver(self) -> bool:
        """Whether the player has forfeited the game by leaving."""
        return self.absence is not None and self.absence.forfeits

    @property
    def free(self) -> bool:
        return self.player is None and not self.computer


class Seating:
    def __init__(self, record: TableRecord, outline: Outline) -> None:
        self.seats = [Seat(*seat) for seat in record.seats]
        for number, seat in enumerate(self.seats):
            seat.borrowed = number in record.borrowed
            seat.has_hidden_moves = number in record.hiders
            seat.former_players = [player for n, player in record.former_players if n == number]
            if number in record.leavers:
                seat.absence = Absence(ON_PURPOSE, played_for=True, forfeits=True)
        self.opener = record.opener
        self.reserved = record.reserved
        self.fewest, self.most = outline.seat_range(record.options)
        self._drop_in = outline.drop_in

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def players(self) -> list[int]:
        """The players who hold a seat, connected or not, in seat order."""
        held = [seat.player for seat in self.seats if seat.player is not None and not seat.left]
        return list(dict.fromkeys(held))

    @property
    def taken(self) -> list[Seat]:
        """The seats that count towards the limit. At a drop-in table, leaving frees one."""
        return [s for s in self.seats if not s.free and not (s.left and self._drop_in)]

    @property
    def unclaimed(self) -> list[str]:
        """The reserved names that nobody at the table goes by."""
        if not self.reserved:
            return []
        sitters = {name_key(seat.name) for seat in self.taken}
        return [name for name in self.reserved if name_key(name) not in sitters]

    @property
    def has_hidden_moves(self) -> bool:
        return any(seat.has_hidden_moves for seat in self.seats)

    def of(self, player: int) -> list[int]:
        """Return the numbers of the seats that the player holds."""
        return [n for n, seat in enumerate(self.seats) if seat.player == player and not seat.left]

    def where(self, holds: Callable[[Seat], bool]) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if holds(seat)]

    def name_of(self, player: int) -> str | None:
        """Return the name of the player's first seat, even if they have left it."""
        own = (seat for seat in self.seats if seat.player == player and not seat.borrowed)
        return next((seat.name for seat in own), None)

    def namesake(self, player: int, name: str) -> Seat | None:
        """Return the seat that has this name but is played from another device, if any."""
        looks = lookalike_key(name)
        others = (seat for seat in self.seats if seat.player not in (None, player))
        return next((seat for seat in others if lookalike_key(seat.name) == looks), None)

    def has_room_for(self, seat: Seat) -> bool:
        """Whether the seat can be taken again. At a drop-in table, another may have replaced it."""
        return seat in self.taken or self.fits()

    def hand_over(self, seat: Seat, player: int) -> None:
        if seat.player is not None and not seat.borrowed:
            # An earlier device that takes the seat back leaves the later ones no right to it.
            players = [*seat.former_players, seat.player, player]
            seat.former_players = players[: players.index(player)]
            if self.opener == seat.player and self.name_of(seat.player) == seat.name:
                self.opener = player
        seat.player = player
        seat.left = seat.covered = seat.borrowed = False
        self.ensure_opener()

    def fits(self, player: int | None = None) -> bool:
        """Whether there is room for all of this player's seats, or else for one more."""
        own = sum(seat.player == player for seat in self.seats) if player is not None else 0
        others = [seat for seat in self.taken if not own or seat.player != player]
        return len(others) + (own or 1) <= self.most

    def full(self) -> Refused:
        return Refused(f"The table is full: it seats {self.most}.", "limit")

    def add(self, seat: Seat, held: Container[str] = ()) -> None:
        """Seat someone. They get a seat reserved for a `held` name only if there is no other."""
        sitters = [other for other in self.seats if not other.free]
        seat.name = unique_name(seat.name, {lookalike_key(other.name) for other in sitters})
        self._arrange([*sitters, seat], held)
        if self._drop_in:
            self.ensure_opener()

    def lend_free_seats(self, player: int) -> None:
        for seat in self.seats:
            if seat.free:
                seat.player, seat.borrowed = player, True

    def note_absences(self, present: Container[int], now: float) -> bool:
        """Mark everyone who is not `present` as absent. Return whether a leaver has come back."""
        came_back = False
        for seat in self.seats:
            if seat.left or (seat.player is not None and seat.player not in present):
                absence = seat.absence = seat.absence or Absence(now)
                absence.since = ON_PURPOSE if seat.left else absence.since
            else:
                came_back |= seat.leaver
                seat.absence = None
        return came_back

    def note_gone(self, player: int, since: float) -> None:
        for seat in self.seats:
            if seat.player == player and seat.absence is None:
                seat.absence = Absence(since)

    def take_back(self, player: int) -> None:
        for seat in self.seats:
            if seat.player == player:
                seat.left = seat.covered = False
        if self._drop_in:
            self.ensure_opener()

    def give_up(self, player: int) -> None:
        for number in self.of(player):
            self.seats[number].left = True

    def remove_left_seats(self) -> None:
        """Before the game starts, a seat that its player leaves is removed."""
        self._arrange([seat for seat in self.seats if not seat.left and not seat.free])

    def ensure_opener(self) -> None:
        """Choose a new opener if need be. At a drop-in table it is always the first player."""
        if self.players and (self._drop_in or self.opener not in self.players):
            self.opener = self.players[0]

    def _arrange(self, sitters: list[Seat], held: Container[str] = ()) -> None:
        """Put the seats in the order in which they were taken, but with a person first.

        Where seats are reserved, each player gets the one with their name instead.
        """
        if not self.reserved:
            first = next((seat for seat in sitters if not seat.computer), None)
            self.seats = sorted(sitters, key=lambda seat: seat is not first)
            return
        by_name = {name_key(seat.name): seat for seat in sitters}
        claimed = [by_name.pop(name_key(name), None) for name in self.reserved]
        strangers = list(by_name.values())
        for number, seat in enumerate(self.seats):  # one who has a seat keeps it if they can
            if claimed[number] is None and seat in strangers:
                claimed[number] = strangers.pop(strangers.index(seat))
        vacant = [number for number, seat in enumerate(claimed) if seat is None]
        vacant.sort(key=lambda number: self.reserved[number] in held)
        for number, seat in zip(vacant, strangers, strict=False):
            claimed[number] = seat
        self.seats = [seat or Seat(name) for seat, name in zip(claimed, self.reserved, strict=True)]


def placings(seats: list[Seat], game: Game | None) -> list[int]:
    """A place is 1 plus the number of seats that did better. `game` is None at a closed table."""
    stayed = [not (seat.leaver if game else seat.left) for seat in seats]
    ranks = [(ok, game.result(number) if game and ok else 0) for number, ok in enumerate(stayed)]
    return [1 + sum(other > rank for other in ranks) for rank in ranks]


def results(game: Game) -> list[list[int]]:
    """Return the figures that placed each seat in a finished game, the weightiest first."""
    by_seat = map(game.result, range(game.seats))
    return [[int(each) for each in own] if isinstance(own, tuple) else [own] for own in by_seat]


def outcomes(seats: list[Seat], winners: list[int], places: list[int]) -> list[Outcome]:
    """If DY-73 won in the seat of a player who left, the best of those who stayed is the winner."""
    best = [number for number in winners if not seats[number].leaver]
    if not best and any(seat.leaver for seat in seats) and places.count(1) == 1:
        best = [places.index(1)]

    def outcome(number: int, seat: Seat) -> Outcome:
        if seat.borrowed:
            return "unowned"
        if seat.leaver:
            return "left"
        return "won" if number in best else "lost" if best or len(seats) == 1 else "drew"

    return [outcome(number, seat) for number, seat in enumerate(seats)]

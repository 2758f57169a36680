"""A table's seats, and who gets which."""

from collections.abc import Container
from dataclasses import dataclass

from dy73.outlines import Outline
from dy73.text import appearance, distinct, likeness
from dy73_server.store.records import TableRecord


@dataclass(slots=True)
class Seat:
    name: str
    player: int | None = None  # whose terminal plays it; a guest's is their friend's
    computer: bool = False
    left: bool = False
    covered: bool = False  # its last turn ran out

    @property
    def free(self) -> bool:
        return self.player is None and not self.computer


class Seating:
    def __init__(self, record: TableRecord, outline: Outline) -> None:
        self.seats = [Seat(*seat) for seat in record.seats]
        self.opener = record.opener
        self.reserved = record.reserved
        self.fewest, self.most = outline.seat_range(record.options)
        self._drop_in = outline.drop_in

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def terminals(self) -> list[int]:
        """The players who hold a seat, connected or not, in seat order."""
        held = [seat.player for seat in self.seats if seat.player is not None and not seat.left]
        return list(dict.fromkeys(held))

    @property
    def taken(self) -> list[Seat]:
        """The seats that fill the table. Where players drop in, leaving makes room for another."""
        return [s for s in self.seats if not s.free and not (s.left and self._drop_in)]

    @property
    def unclaimed(self) -> list[str]:
        """The reserved names that nobody at the table goes by."""
        if not self.reserved:
            return []
        sitters = {likeness(seat.name) for seat in self.taken}
        return [name for name in self.reserved if likeness(name) not in sitters]

    def of(self, player: int) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.player == player and not seat.left]

    def name_of(self, player: int) -> str | None:
        """That of the first seat that is theirs, or was."""
        for seat in self.seats:
            if seat.player == player:
                return seat.name
        return None

    def fits(self, player: int | None = None) -> bool:
        """Whether there is room for all of this player's seats, or else for one more."""
        own = sum(seat.player == player for seat in self.seats) if player is not None else 0
        others = [seat for seat in self.taken if not own or seat.player != player]
        return len(others) + (own or 1) <= self.most

    def add(self, seat: Seat, held: Container[str] = ()) -> None:
        """A stranger gets a seat reserved for one of the `held` names only if there is no other."""
        sitters = [other for other in self.seats if not other.free]
        seat.name = distinct(seat.name, {appearance(other.name) for other in sitters})
        self._arrange([*sitters, seat], held)
        if self._drop_in:
            self.keep_an_opener()

    def give_free_to(self, player: int) -> None:
        for seat in self.seats:
            if seat.free:
                seat.player = player

    def take_back(self, player: int) -> None:
        for seat in self.seats:
            if seat.player == player:
                seat.left = seat.covered = False
        if self._drop_in:
            self.keep_an_opener()

    def give_up(self, player: int) -> None:
        for number in self.of(player):
            self.seats[number].left = True

    def close_up(self) -> None:
        """Before the start, a seat that has been given up is no seat."""
        self._arrange([seat for seat in self.seats if not seat.left and not seat.free])

    def keep_an_opener(self) -> None:
        """Where players drop in, the first seat is the opener's whenever it is held."""
        if self.terminals and (self._drop_in or self.opener not in self.terminals):
            self.opener = self.terminals[0]

    def cover(self, seats: list[int], covered: bool) -> None:
        for number in seats:
            self.seats[number].covered = covered

    def _arrange(self, sitters: list[Seat], held: Container[str] = ()) -> None:
        """In the order taken; or, where seats are reserved, each sitter to their namesake's.

        If those ahead of DY-73 have gone, a person still has the first seat.
        """
        if not self.reserved:
            first = next((seat for seat in sitters if not seat.computer), None)
            self.seats = sorted(sitters, key=lambda seat: seat is not first)
            return
        by_name = {likeness(seat.name): seat for seat in sitters}
        claimed = [by_name.pop(likeness(name), None) for name in self.reserved]
        strangers = list(by_name.values())
        for number, seat in enumerate(self.seats):  # one who has a seat keeps it if they can
            if claimed[number] is None and seat in strangers:
                claimed[number] = strangers.pop(strangers.index(seat))
        vacant = [number for number, seat in enumerate(claimed) if seat is None]
        vacant.sort(key=lambda number: self.reserved[number] in held)
        for number, seat in zip(vacant, strangers, strict=False):
            claimed[number] = seat
        self.seats = [seat or Seat(name) for seat, name in zip(claimed, self.reserved, strict=True)]

"""Seats, and who gets which."""

from dataclasses import dataclass

from dy73.text import likeness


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


def arranged(sitters: list[Seat], reserved: list[str]) -> list[Seat]:
    """Seats in the order taken; or, where a saved game has names on them, each to its namesake.

    If those ahead of DY-73 have gone, a person still has the first seat.
    """
    if not reserved:
        first = next((seat for seat in sitters if not seat.computer), None)
        return sorted(sitters, key=lambda seat: seat is not first)
    by_name = {likeness(seat.name): seat for seat in sitters}
    claimed = [by_name.pop(likeness(name), None) for name in reserved]
    others = iter(by_name.values())
    return [
        seat or next(others, None) or Seat(name)
        for seat, name in zip(claimed, reserved, strict=True)
    ]

"""Who came where, and what that counts for."""

from dy73.games.game import Game
from dy73_server.store.standings import Outcome
from dy73_server.tables.seating import Seat


def placings(seats: list[Seat], game: Game | None) -> list[int]:
    """1 plus the number of seats that did better. `game` is None if it did not reach its end."""
    results = [
        (False, 0) if seat.left else (True, game.result(number) if game else 0)
        for number, seat in enumerate(seats)
    ]
    return [1 + sum(other > result for other in results) for result in results]


def outcomes(seats: list[Seat], winners: list[int], places: list[int]) -> list[Outcome]:
    """What DY-73 won in the seat of someone who had left goes to the best of those who stayed."""
    credited = [number for number in winners if not seats[number].left]
    if not credited and any(seat.left for seat in seats) and places.count(1) == 1:
        credited = [places.index(1)]
    return [
        "won" if number in credited else "lost" if credited or seat.left else "drew"
        for number, seat in enumerate(seats)
    ]

"""Works out each seat's place in a finished game, and whether it counts as a win."""

from dy73.games.game import Game
from dy73.notices import Outcome
from dy73_server.tables.seating import Seat


def placings(seats: list[Seat], game: Game | None) -> list[int]:
    """A place is 1 plus the number of seats that did better. `game` is None at a closed table."""
    stayed = [not (seat.leaver if game else seat.left) for seat in seats]
    results = [(ok, game.result(number) if game and ok else 0) for number, ok in enumerate(stayed)]
    return [1 + sum(other > result for other in results) for result in results]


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

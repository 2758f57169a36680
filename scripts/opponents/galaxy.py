"""Measures DY-73 at Cheese Galaxy. A rival's habit decides whether it takes the optional roll."""

from collections.abc import Callable
from itertools import product
from typing import cast

from dy73.games.cheese_galaxy.odds import should_roll
from dy73.games.cheese_galaxy.rules import CHEESE, FACES, GOAL, CheeseGalaxy, after_tactics
from dy73_server.games.catalogue import choose
from opponents.seeded import begun, share_of

SWEEPS = 10  # of value iteration, between extrapolations
Habit = Callable[[list[int], int], bool]
HABITS: dict[str, Habit] = {
    "never rolls": lambda positions, seat: False,
    "always rolls": lambda positions, seat: True,
    "rolls when ten behind": lambda positions, seat: max(positions) - positions[seat] >= 10,
}


def duel_odds(habit: Habit, tolerance: float = 1e-8) -> tuple[float, float]:
    """Solve for DY-73's chance against the habit, when it moves first and when it moves second."""
    duel = _Duel(habit)
    while True:
        for _ in range(SWEEPS):
            before = duel.mover[:]
            duel.sweep()
        last = duel.mover[:]
        duel.sweep()
        changes = [new - old for old, new in zip(last, duel.mover, strict=True)]
        change = sum(map(abs, changes))
        if change < tolerance * len(changes):
            return duel.mover[_place(0, 0, 0)], 1 - duel.mover[_place(1, 0, 0)]
        # The changes now shrink by a fixed ratio, so skip ahead by their geometric sum.
        share = change / sum(abs(new - old) for old, new in zip(before, last, strict=True))
        for place, step in enumerate(changes):
            duel.mover[place] += step * share / (1 - share)


class _Duel:
    """The chance that the side about to move wins, for both sides and all pairs of squares."""

    def __init__(self, habit: Habit) -> None:
        self.mover = [0.5] * (2 * GOAL * GOAL)
        # For each place: how many ways the turn can end, and where those that do not win lead.
        self.turns: list[tuple[int, int, list[int]]] = []
        for mine, theirs in product(reversed(range(GOAL)), repeat=2):
            for side, each in enumerate((should_roll, habit)):
                ends = _turn_ends([mine, theirs], each)
                onward = [_place(1 - side, b, a) for a, b in ends if a < GOAL]
                self.turns.append((_place(side, mine, theirs), len(ends), onward))

    def sweep(self) -> None:
        mover = self.mover
        faces, chance_at = len(FACES), mover.__getitem__
        # By side and rival's square: the chance after landing on each square, from the goal back.
        landed = [[1.0] * faces for _ in range(2 * GOAL)]
        for place, ways, onward in self.turns:
            ahead = landed[place // GOAL]
            mover[place] = sum(ahead[-faces:]) / faces
            ahead.append(1 - sum(map(chance_at, onward)) / ways)


def _place(side: int, mine: int, theirs: int) -> int:
    """Return a position's index in `_Duel.mover`. Side 0 is DY-73."""
    return (side * GOAL + theirs) * GOAL + mine


def _turn_ends(positions: list[int], habit: Habit) -> list[list[int]]:
    if positions[0] in CHEESE or habit(positions, 0):
        return [after_tactics(positions, 0, face, 1) for face in FACES]
    return [positions]


def wins_race(habit: Habit, seats: int, number: int) -> bool:
    """Play game `number`, which also picks DY-73's seat. Rivals aim at the furthest rocket."""
    play = begun(CheeseGalaxy, seats, {}, number)
    game, computer = cast(CheeseGalaxy, play.game), number % seats
    while game.winners is None:
        seat, positions = game.turn, game.positions
        if seat == computer:
            action = choose(game, seat)
        elif game.face_to_aim:
            rivals = (other for other in range(seats) if other != seat)
            action = f"choose {max(rivals, key=positions.__getitem__)}"
        else:
            action = "tactics" if positions[seat] in CHEESE or habit(positions, seat) else "pass"
        play.take(seat, action)
    return game.winners == [computer]


def measure_galaxy(games: int) -> None:
    print(f"Cheese Galaxy: DY-73's wins. Two seats are solved; the rest are {games:,} games each.")
    for name, habit in HABITS.items():
        first, second = duel_odds(habit)
        shares = [
            f"{seats} seats {share_of([wins_race(habit, seats, n) for n in range(games)])}"
            for seats in (3, 4)
        ]
        print(f"  {name:22} first {first:.2%}, second {second:.2%}; {'; '.join(shares)}")

"""Solve two-player Cheese Galaxy by value iteration, and write DY-73's table of odds."""

import textwrap
from pathlib import Path

from dy73.games.cheese_galaxy.rules import CHEESE, FACES, GOAL, after_tactics

TARGET = Path(__file__).resolve().parent.parent / "shared/dy73/games/cheese_galaxy/duel_table.py"
SQUARES = [(mine, theirs) for mine in reversed(range(GOAL)) for theirs in reversed(range(GOAL))]
HEADING = """Written by scripts/solve_galaxy.py.

In a two-player game with best play, the chance in millionths that the player about to move wins.
There is a paragraph for each square of the mover's, with a number for each square of the rival's.
"""

Odds = dict[tuple[int, int], float]


def solve(tolerance: float = 1e-10) -> Odds:
    """Return the chance that the player about to move wins, by (own square, opponent's square)."""
    outcomes = {at: [after_tactics(list(at), 0, face, 1) for face in FACES] for at in SQUARES}
    mover = dict.fromkeys(SQUARES, 0.5)
    landed = dict(mover)  # the same, after the fairies' roll
    change = 1.0
    while change > tolerance:
        change = 0.0
        for mine, theirs in SQUARES:
            ends = outcomes[mine, theirs]
            rolling = sum(1 if a >= GOAL else 1 - mover[b, a] for a, b in ends) / len(FACES)
            passing = 0 if mine in CHEESE else 1 - mover[theirs, mine]
            landed[mine, theirs] = max(rolling, passing)
            chance = sum(landed.get((mine + face, theirs), 1) for face in FACES) / len(FACES)
            change = max(change, abs(chance - mover[mine, theirs]))
            mover[mine, theirs] = chance
    return mover


def main() -> None:
    odds = solve()
    rows = (
        textwrap.fill(" ".join(f"{odds[mine, theirs] * 1e6:.0f}" for theirs in range(GOAL)), 100)
        for mine in range(GOAL)
    )
    TARGET.write_text(f'"""{HEADING}"""\n\nMOVER_WINS = """\n' + "\n\n".join(rows) + '\n"""\n')


if __name__ == "__main__":
    main()

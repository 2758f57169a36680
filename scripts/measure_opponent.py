"""Measure how well DY-73 plays, and how fair Snake's starts are. Seeded, so runs repeat."""

import argparse

from opponents.galaxy import measure_galaxy
from opponents.liars import measure_liars
from opponents.mine import measure_mine
from opponents.snake import measure_snake, measure_starts

# Each report's function, and its default number of games.
REPORTS = {
    "cheese-galaxy": (measure_galaxy, 4000),
    "liars-dice": (measure_liars, 2000),
    "mine": (measure_mine, 2000),
    "snake": (measure_snake, 200),
    "starts": (measure_starts, 1200),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", choices=list(REPORTS))
    parser.add_argument("--games", type=int, metavar="N", help="for each line of the report")
    arguments = parser.parse_args()
    measure, games = REPORTS[arguments.report]
    measure(arguments.games or games)


if __name__ == "__main__":
    main()

"""Seeded games with no server, and their results."""

import math
import statistics

from dy73.games.game import BEGIN, Game
from dy73.games.outline import Options
from dy73.games.play import Play
from dy73.notices import CLOCK
from dy73_server.tables.options import checked_options


def begun(rules: type[Game], seats: int, options: Options, number: int) -> Play:
    play = Play(rules, seats, checked_options(rules, options), str(number).encode())
    play.take(CLOCK, BEGIN)
    return play


def share_of(results: list[bool]) -> str:
    """Format the share of true results, with its 95% margin of error."""
    share = statistics.fmean(results)
    return f"{share:.1%} +-{196 * math.sqrt(share * (1 - share) / len(results)):.1f}"

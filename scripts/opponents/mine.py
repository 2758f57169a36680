"""Measures DY-73 at Cheese Mine, against rivals with fixed habits and rivals who waver."""

import random
from collections.abc import Callable
from typing import cast

from dy73.games.cheese_mine import CLIMB, DIG, DIVES, OUTCOMES, CheeseMine, risk_of
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import choose
from opponents.seeded import begun, share_of

Digs = Callable[[CheeseMine, int], bool]  # whether the player in this seat digs on
Player = Callable[[random.Random], Digs]  # makes a player for one game


def dy73(_: random.Random) -> Digs:
    return lambda game, seat: choose(game, seat) == DIG


def steady(chance: float) -> Player:
    """Make a player who climbs out as soon as the chance of a cave-in reaches this."""
    return lambda _: lambda game, seat: risk_of(game.totals) / OUTCOMES < chance


def nervous(luck: random.Random) -> Digs:
    """Make a player who watches the risk, with a limit of their own that wavers on each turn."""
    limit = luck.uniform(1 / 6, 1 / 2)
    return lambda game, seat: (
        _is_desperate(game, seat) or risk_of(game.totals) / OUTCOMES < luck.gauss(limit, 1 / 12)
    )


def hungry(luck: random.Random) -> Digs:
    """Make a player who ignores the risk, and digs until they carry roughly enough."""
    enough = luck.uniform(15, 40)
    return lambda game, seat: (
        _is_desperate(game, seat) or game.carried[seat] < luck.gauss(enough, 5)
    )


def wavering(luck: random.Random) -> Digs:
    return luck.choice([nervous, hungry])(luck)


def _is_desperate(game: CheeseMine, seat: int) -> bool:
    """Whether climbing out would be a certain defeat."""
    return game.dive == DIVES and game.banked[seat] + game.carried[seat] < max(game.banked)


THIRD = steady(1 / 3)
LINE_UPS: dict[str, list[Player]] = {
    "three at a third": [THIRD] * 3,
    "a fifth, a third and a half": [steady(1 / 5), THIRD, steady(1 / 2)],
    "one at a third": [THIRD],
    "one who wavers": [wavering],
    "three who waver": [wavering] * 3,
    "eleven who waver": [wavering] * 11,
}


def winners(players: list[Player], number: int) -> list[int]:
    play, luck = begun(CheeseMine, len(players), {}, number), random.Random(number)
    game = cast(CheeseMine, play.game)
    digs = [player(luck) for player in players]
    while game.winners is None:
        for seat in game.inside:
            play.take(seat, DIG if digs[seat](game, seat) else CLIMB)
        play.take(CLOCK, TICK)
    return game.winners


def wins(player: Player, rivals: list[Player], number: int) -> bool:
    """Play game `number`, which also picks the player's seat. A shared best score is no win."""
    seat = number % (len(rivals) + 1)
    return winners([*rivals[:seat], player, *rivals[seat:]], number) == [seat]


def measure_mine(games: int) -> None:
    print(f"Cheese Mine: sole wins in {games:,} games each, by DY-73 and by a wavering player.")
    for label, rivals in LINE_UPS.items():
        shares = [
            share_of([wins(player, rivals, number) for number in range(games)])
            for player in (dy73, wavering)
        ]
        print(f"  v {label:28} {'; '.join(shares)}", flush=True)
    print("Draws, with DY-73 in every seat and with wavering players in every seat.")
    for seats in (2, 4, 12):
        numbers = range(max(games // seats, 1))
        shares = [
            share_of([not winners([player] * seats, number) for number in numbers])
            for player in (dy73, wavering)
        ]
        print(f"  {seats:2} seats, {len(numbers):,} games: {'; '.join(shares)}", flush=True)

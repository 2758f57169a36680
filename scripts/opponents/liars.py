"""Measures DY-73 at Liar's Dice, against rivals who see only their own cup and the bids."""

import random
from collections.abc import Callable
from functools import partial
from typing import cast

from dy73.games.liars_dice import CALL, LiarsDice, chance_of, matching
from dy73_server.games.catalogue import choose
from opponents.seeded import begun, share_of

Player = Callable[[LiarsDice, random.Random], str]


def _by_the_odds(game: LiarsDice, luck: random.Random, trusting: bool, bluffs: float) -> str:
    """Call a bid that is probably false, or else make the lowest of the likeliest bids."""
    seat, cup = game.turn, game.cups[game.turn]
    pretence = [luck.randint(1, 6) for _ in cup] if luck.random() < bluffs else cup

    def chance(dice: list[int], quantity: int, face: int) -> float:
        bidders = {by for by, _, named in game.bids if by != seat and named == face}
        believed = len(bidders) if trusting else 0
        unseen = sum(game.counts) - len(dice) - believed
        return chance_of(quantity - matching(dice, face) - believed, unseen)

    raises = [action for action in game.actions(seat) if action != CALL]
    if not raises or (game.bid and chance(cup, *game.bid) < 0.5):
        return CALL
    return max(raises, key=lambda action: chance(pretence, *map(int, action.split()[1:])))


PLAYERS: dict[str, Player] = {
    "DY-73": lambda game, luck: choose(game, game.turn) or "",
    "plain": partial(_by_the_odds, trusting=False, bluffs=0),
    "reader": partial(_by_the_odds, trusting=True, bluffs=0),
    "bluffer": partial(_by_the_odds, trusting=True, bluffs=0.5),
}


def wins(player: str, rival: str, seats: int, number: int) -> bool:
    """Play game `number`, which also picks the player's seat. The rival has the other seats."""
    play, luck = begun(LiarsDice, seats, {}, number), random.Random(number)
    game = cast(LiarsDice, play.game)
    while game.winners is None:
        play.take(game.turn, PLAYERS[player if game.turn == number % seats else rival](game, luck))
    return game.winners == [number % seats]


def measure_liars(games: int) -> None:
    print(f"Liar's Dice: wins in {games:,} games each.")
    pairs = [("DY-73", "plain"), ("DY-73", "reader"), ("DY-73", "bluffer"), ("reader", "plain")]
    for player, rival in pairs:
        shares = [
            f"{seats} seats {share_of([wins(player, rival, seats, n) for n in range(games)])}"
            for seats in (2, 4)
        ]
        print(f"  {player:6} v {rival:7} {'; '.join(shares)}", flush=True)

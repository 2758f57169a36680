"""How the simulated people play each game. All of it is assumed: no real people were recorded.

They try to win, and pay no attention to the errand. Each draws their habits afresh for every game.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from dy73.games.bingo.eyes_down import CLAIM, EyesDown
from dy73.games.bingo.types import BINGO
from dy73.games.chance import BEST_OF_FIVE, DOUBLES, HIGH_DIE
from dy73.games.cheese_galaxy.rules import CHEESE_GALAXY, CheeseGalaxy
from dy73.games.cheese_mine import CHEESE_MINE, CLIMB, DIG, CheeseMine
from dy73.games.earthling import ANSWER, EARTHLING, PASS, Earthling
from dy73.games.liars_dice import CALL, LIARS_DICE, LiarsDice, chance_of, matching
from dy73.games.snake.field import CELLS
from dy73.games.snake.match import Match
from dy73.games.snake.rules import Snake
from dy73.games.snake.types import SNAKE, SNAKE_SPEEDS
from dy73_server.games.server_game import Choose
from dy73_server.games.snake import Skill, steer
from opponents.mine import wavering


class Kind(NamedTuple):
    """A kind of person."""

    loyalty: float  # how often they vote for DY-73's proposal, rather than for any game
    slips: float  # how often their attention fails. Each has from half to 1.5 times this


KINDS = {
    "ordinary": Kind(loyalty=0.8, slips=0.1),
    "sloppy": Kind(loyalty=0.6, slips=0.2),
    "keen": Kind(loyalty=0.95, slips=0.05),
}
BLUFFS = 0.2  # the share of bids that are made as if the cup held other dice
STEERING = Skill(sight=4, aggression=0, lead=len(CELLS), wary=False, lapses=40)


def roller(slips: float, luck: random.Random) -> Choose:
    return lambda game, seat: "roll"


def racer(slips: float, luck: random.Random) -> Choose:
    """Risk the tactics die when 5 to 15 squares behind, and aim it at the leader.

    A slip is a move at random.
    """
    patience = luck.uniform(5, 15)

    def choose(game: CheeseGalaxy, seat: int) -> str:
        actions, squares = game.actions(seat), game.positions
        if len(actions) == 1 or luck.random() < slips:
            return luck.choice(actions)
        if game.face_to_aim:
            rivals = (other for other in range(game.seats) if other != seat)
            return f"choose {max(rivals, key=squares.__getitem__)}"
        return "tactics" if max(squares) - squares[seat] >= patience else "pass"

    return choose


def dauber(slips: float, luck: random.Random) -> Choose:
    """Daub and claim at once, except after a slip, which lasts for three balls on average."""
    ball, attentive = 0, True

    def choose(game: EyesDown, seat: int) -> str | None:
        nonlocal ball, attentive
        if ball != len(game.drawn):
            ball = len(game.drawn)
            attentive = luck.random() >= (slips if attentive else 2 / 3)
        if not attentive:
            return None
        if called := set(game.unmarked(seat)).intersection(game.drawn):
            return f"daub {min(called)}"
        return CLAIM if game.claimable(seat) else None

    return choose


def steerer(slips: float, luck: random.Random) -> Choose:
    """Head for the food, looking four cells ahead and often turning late.

    A slip is a tick with no turn, even at a wall. Slips are twice as common at twice the speed.
    """

    def choose(game: Snake, seat: int) -> str | None:
        assert isinstance(game.board, Match)
        haste = SNAKE_SPEEDS["normal"] / SNAKE_SPEEDS[game.options["speed"]]
        if game.countdown or game.break_left or game.turns[seat] or luck.random() < slips * haste:
            return None
        return steer(game.board.arena, seat, STEERING, game.tick)

    return choose


def bidder(slips: float, luck: random.Random) -> Choose:
    """Call a bid that seems false. Otherwise make any bid that seems safe, or else the safest.

    Slips blur their sense of the odds.
    """
    doubt, safe = luck.uniform(0.3, 0.5), luck.uniform(0.6, 0.9)

    def choose(game: LiarsDice, seat: int) -> str:
        cup = game.cups[seat]
        unseen = sum(game.counts) - len(cup)

        def chance(dice: list[int], quantity: int, face: int) -> float:
            return chance_of(quantity - matching(dice, face), unseen)

        raises = [action for action in game.actions(seat) if action != CALL]
        if not raises or (game.bid and luck.gauss(chance(cup, *game.bid), slips) < doubt):
            return CALL
        pretence = [luck.randint(1, 6) for _ in cup] if luck.random() < BLUFFS else cup
        chances = {bid: chance(pretence, *map(int, bid.split()[1:])) for bid in raises}
        safe_bids = [bid for bid in raises if chances[bid] >= safe]
        return luck.choice(safe_bids) if safe_bids else max(raises, key=chances.__getitem__)

    return choose


def miner(slips: float, luck: random.Random) -> Choose:
    """Dig until the risk or the load is roughly at a limit of their own.

    A slip is a choice at random.
    """
    digs = wavering(luck)

    def choose(game: CheeseMine, seat: int) -> str:
        if luck.random() < slips:
            return luck.choice(game.actions(seat))
        return DIG if digs(game, seat) else CLIMB

    return choose


def writer(slips: float, luck: random.Random) -> Choose:
    """Write an answer of their own, and vote for any other. A slip is a pass."""

    def choose(game: Earthling, seat: int) -> str:
        if game.answers:
            return luck.choice(game.actions(seat))
        return PASS if luck.random() < slips else f"{ANSWER} it keeps {seat} small feet warm"

    return choose


HABITS: dict[str, Callable[[float, random.Random], Choose]] = {
    HIGH_DIE.name: roller,
    DOUBLES.name: roller,
    BEST_OF_FIVE.name: roller,
    CHEESE_GALAXY.name: racer,
    BINGO.name: dauber,
    SNAKE.name: steerer,
    LIARS_DICE.name: bidder,
    CHEESE_MINE.name: miner,
    EARTHLING.name: writer,
}


def person(game: str, kind: Kind, luck: random.Random) -> Choose:
    """Return the function that chooses one person's moves in one game."""
    return HABITS[game](kind.slips * luck.uniform(0.5, 1.5), luck)

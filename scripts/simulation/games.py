"""Plays games by their real rules with no server, and keeps a pool of them to draw from."""

import math
import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from dy73.games.catalogue import rules_for
from dy73.games.chance import BEST_OF_FIVE, DOUBLES, HIGH_DIE
from dy73.games.cheese_galaxy.rules import CHEESE_GALAXY
from dy73.games.cheese_mine import CHEESE_MINE
from dy73.games.earthling import EARTHLING, Earthling, Question, asking
from dy73.games.game import Game
from dy73.games.liars_dice import LIARS_DICE
from dy73.games.snake.types import SNAKE
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import choose
from dy73_server.party.messages import SeatResult, StartGame
from dy73_server.tables.seating import Seat, placings
from opponents.seeded import begun
from simulation.people import Kind, person

# How long games take, in seconds. One that runs in real time takes what its own clock says.
SECONDS_A_GAME = {CHEESE_MINE.name: 117, EARTHLING.name: 331}  # from docs/performance.md
SECONDS_A_MOVE = {  # assumed, with the animation
    HIGH_DIE.name: 2.5,
    DOUBLES.name: 2.5,
    BEST_OF_FIVE.name: 2.5,
    CHEESE_GALAXY.name: 3.5,
    LIARS_DICE.name: 6.0,
}
SNAKE_SHARE = 0.25  # Snake is slow to compute, so its pools are this much of the usual size
QUESTION = Question("What is a sock for?", "storing one foot")


class Setting(NamedTuple):
    """All that a game's course depends on, besides luck and the kind of people."""

    game: str
    options: tuple[tuple[str, Any], ...]
    people: tuple[bool, ...]  # for each seat: True for a person, and False for DY-73


class Played(NamedTuple):
    results: list[SeatResult]
    seconds: float


class Pool:
    """Up to `size` games for each setting. Each is played the first time that it is drawn."""

    def __init__(self, kind: Kind, size: int, seed: int) -> None:
        self.kind, self.size, self.seed = kind, size, seed
        self.games: dict[tuple[Setting, int], Played] = {}

    def draw(self, start: StartGame, luck: random.Random) -> Played:
        """Return a game such as the party has asked for, with its members' names in the seats."""
        options = start.ballot.options | {"turn_seconds": None}  # nobody runs out of time
        people = tuple(member.player is not None for member in start.seated)
        setting = Setting(start.ballot.game, tuple(sorted(options.items())), people)
        size = math.ceil(self.size * SNAKE_SHARE) if setting.game == SNAKE.name else self.size
        key = setting, luck.randrange(size)
        if key not in self.games:
            self.games[key] = play_game(setting, self.kind, random.Random(f"{self.seed} {key}"))
        results, seconds = self.games[key]
        seats = zip(start.seated, results, strict=True)
        return Played([result._replace(name=member.name) for member, result in seats], seconds)


def play_game(setting: Setting, kind: Kind, luck: random.Random) -> Played:
    name, options = setting.game, dict(setting.options)
    play = begun(rules_for(name, options), len(setting.people), options, luck.getrandbits(64))
    game, seconds = play.game, float(SECONDS_A_GAME.get(name, 0))
    players = [person(name, kind, luck) if is_person else choose for is_person in setting.people]
    while game.winners is None:
        if isinstance(game, Earthling) and game.awaits_question:
            play.take(CLOCK, asking(QUESTION))
        for seat, player in enumerate(players):
            while game.winners is None and game.actions(seat):
                action = player(game, seat)
                if action is None or not game.check(seat, action):
                    break
                play.take(seat, action)
                seconds += SECONDS_A_MOVE.get(name, 0)
        if game.winners is None and game.expects(TICK):
            seconds += game.tick_seconds or 0
            play.take(CLOCK, TICK)
    places = placings([Seat("") for _ in players], game)
    results = [
        SeatResult("", place, won=seat in game.winners, feats=_feats_of(game, seat))
        for seat, place in enumerate(places)
    ]
    return Played(results, seconds)


def _feats_of(game: Game, seat: int) -> Mapping[str, int]:
    return {feat: count for (by, feat), count in game.feats.items() if by == seat}

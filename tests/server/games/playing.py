"""Games played with no server: with real dice, with given faces, or at random."""

import json
import random

from dy73.games.catalogue import newest, rules_for
from dy73.games.game import BEGIN, RESUME
from dy73.games.play import Play
from dy73.games.rng import Rng
from dy73.games.saving import SAVE, SAVE_NEW, SAVED
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import GAMES, choose

EXPRESSIONS = [
    "2d6+3", "d20adv vs DY-73", "3x 4d6kh3", "3d4*1.5", "d20cs>10+5 / 1d8!", "6d10>=8",
    "{d8!, d6!}kh1 dc 4", "d20+5 / d8+3 ac 12 adv", "(d4)d6min2sd; 6d10 t7", "d8 plus 3 fire",
    "d4 + d20+5 adv", "d20 / d4-3 ac 2", "d20[sly] gm # the butler",
]  # fmt: skip
ANSWERS = [
    "soup",
    "Soup",
    "s o u p",
    "A small hat.",
    "NOTHING!",
    "李雷 🧀",
    "<b>no</b>",
    "my uncle",
]


class GivenDice(Rng):
    def __init__(self, faces):
        super().__init__(b"unused")
        self.faces = list(faces)

    def roll(self, sides):
        if sides > 2**16:  # a seed for DY-73, and no die that a player sees
            return 1
        assert 1 <= self.faces[0] <= sides
        return self.faces.pop(0)


class ShortMemory:
    """Stands in for the Guide, where a game is played with no journal."""

    def __init__(self):
        self.entries, self.asked = [], {}

    def add(self, question, answer, name, votes):
        self.entries.append((question, answer, name))

    def questions_asked(self):
        return self.asked

    def note_asked(self, question):
        self.asked[question] = max(self.asked.values(), default=0) + 1


def follow_up(play, guide):
    """The action that a server would take straight after its latest step, if any."""
    game, (_, seat, _, events) = play.game, play.latest
    after_step = GAMES[game.outline.name].after_server_step
    names = [f"Player {number}" for number in range(game.seats)]
    return after_step(game, events, names, guide) if after_step and seat == CLOCK else None


def with_defaults(name, options):
    return {
        option: values[0] for option, values in newest()[name].outline.choices.items()
    } | options


def begun(name, seats, seed=0, **options):
    options = with_defaults(name, options)
    play = Play(rules_for(name, options), seats, options, str(seed).encode())
    play.take(CLOCK, BEGIN)
    return play


def with_faces(name, seats, faces):
    game = newest()[name](seats, {}, GivenDice(faces))
    game.apply_server_action(BEGIN)
    return game


def as_sent(value):
    """A copy that shares nothing with the game, with lists where it had tuples."""
    return json.loads(json.dumps(value))


def random_moves(play, seed, limit):
    """Yields a legal (seat, action) for each step until the end. The caller takes it."""
    chance, game, guide = random.Random(seed), play.game, ShortMemory()
    yield CLOCK, BEGIN
    while game.winners is None and play.length < limit:
        if action := follow_up(play, guide):
            yield CLOCK, action
        if game.expects(TICK) and chance.random() < (0.05 if game.choice_seconds else 0.7):
            yield CLOCK, RESUME if game.expects(RESUME) and chance.random() < 0.002 else TICK
            continue
        seat = chance.randrange(game.seats)
        if not (actions := game.actions(seat)):
            continue
        action = choose(game, seat) if chance.random() < 0.2 else chance.choice(actions)
        if game.saves and action in (SAVE, SAVE_NEW):
            yield CLOCK, f"{SAVED}game {play.length}.bng"
        elif action:
            if game.outline.name == "dice":
                action += f" {chance.choice(EXPRESSIONS)}"
            elif action == "answer":
                action += f" {chance.choice(ANSWERS)}"
            if game.check(seat, action):
                yield seat, action

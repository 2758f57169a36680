"""Ways of playing eyes-down Bingo without looking for the ball, against a careful rival."""

from dy73.games.bingo.cards import numbers_on
from dy73.games.bingo.eyes_down import CLAIM
from dy73.games.bingo.file import read_save
from dy73.notices import CLOCK, TICK
from tests.server.games.playing import begun

BLIND, CAREFUL = 0, 1
NAMES = {"names": ["Ada", "Bo"], "computers": [], "written": None}


def do(play, seat, *actions):
    """Take each action that the referee would pass on, and return the events."""
    game, events = play.game, []
    for action in actions:
        if game.actions(seat) and game.check(seat, action):
            events += play.take(seat, action)
    return events


def daubs(numbers):
    return [f"daub {number}" for number in numbers]


def safe_claim(game, seat=BLIND):
    """Claim only when the card's own marks show a prize."""
    if game.claimable(seat):
        yield CLAIM


def daub_and_claim(game):
    yield from (*daubs(game.drawn[-1:]), CLAIM)


def only_daub(game):
    yield from daubs(game.drawn[-1:])
    yield from safe_claim(game)


def claim_late(game):
    yield from daubs(game.drawn[-1:])
    if len(game.drawn) > game.balls * 2 // 3:
        yield CLAIM


def start_late(game):
    if len(game.drawn) > game.balls // 2:
        yield from only_daub(game)


def hold_space(game):
    """A key that comes just after a ball daubs the one before, if only that is on the card."""
    ours = [number for number in game.drawn[-2:] if number in numbers_on(game.cards[BLIND])]
    yield from daubs(ours[-1:] + game.drawn[-1:])
    yield from safe_claim(game)


def hold_arrow_and_enter(game):
    yield from daubs(game.unmarked(BLIND))
    yield from safe_claim(game)


def hold_them_from_any_moment(game):
    if len(game.drawn) >= sum(numbers_on(game.cards[BLIND])) % game.balls:
        yield from hold_arrow_and_enter(game)


def change_pace(game):
    yield ("auto 2", "manual", "auto 12")[len(game.drawn) % 3]
    yield from only_daub(game)


def sweep_near_the_end(game):
    """Do nothing until the card is probably full, and then daub all of it."""
    if len(game.drawn) >= {45: 44, 90: 83}[game.balls]:
        yield from hold_arrow_and_enter(game)


ON_EVERY_BALL = (
    daub_and_claim, only_daub, claim_late, start_late, hold_space, hold_arrow_and_enter,
    hold_them_from_any_moment, change_pace,
)  # fmt: skip


def share_of_prizes(strategy, length, games, reloads=False):
    """Return the blind player's share, where a shared prize is half. It may save and load."""
    shares = []
    for seed in range(games):
        play = begun("bingo", 2, seed, marking="daub", length=length)
        while play.game.winners is None:
            false_calls = play.game.false_calls[BLIND]
            _play_a_ball(play, strategy)
            if reloads and play.game.false_calls[BLIND] > false_calls:
                saved = read_save(play.game.file_contents(NAMES))
                play = begun("bingo", 2, f"{seed} {false_calls}", marking="daub", saved=saved)
            play.take(*((CLOCK, TICK) if play.game.expects(TICK) else (CAREFUL, "draw")))
        shares += [(BLIND in seats) / len(seats) for seats in play.game.prizes.values() if seats]
    return sum(shares) / len(shares)


def _play_a_ball(play, strategy):
    game = play.game
    do(play, CAREFUL, *daubs(set(game.drawn[-1:]) & numbers_on(game.cards[CAREFUL])))
    do(play, CAREFUL, *safe_claim(game, CAREFUL))
    for action in strategy(game) if game.actions(BLIND) else ():
        do(play, BLIND, action)

"""What the screens say of chances: a roll's needs, and a sensible bid."""

import random
import time
from fractions import Fraction
from itertools import product

import pytest

from dy73.games.liars_dice import FACES
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.chance import needs
from dy73_client.ui.games.liars_dice.panel import BidPicker
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.table.playback import Playback
from tests.harness import play_out, seat_together
from tests.server.games.playing import begun, with_faces

THROWS = list(product(range(1, 7), repeat=2))


def said(need):
    return f"{need.roll} {need.goal}".strip() + f": {need.odds}" + "!" * need.deciding


@pytest.mark.parametrize(
    ("need", "words"),
    [
        (needs.high_die([], 2), "5 or more to be favourite: 33.3% (1 in 3)"),
        (needs.high_die([3], 2), "4 or more to win: 50% (1 in 2)!"),
        (needs.high_die([5, 2], 4), "a 6 to lead: 16.7% (1 in 6)"),
        (needs.high_die([6], 2), "a 6 to tie: 16.7% (1 in 6)!"),
        (needs.high_die([6, 6], 3), "a 6 to tie: 16.7% (1 in 6)"),
        (needs.doubles(4, [], 2), "a double: 16.7% (1 in 6)"),
        (needs.doubles(0, [4], 2), "a double within 3 attempts to win: 42.1% (91 in 216)!"),
        (needs.doubles(2, [4], 3), "a double now to lead: 16.7% (1 in 6)"),
        (needs.doubles(3, [4], 2), "a double now to tie: 16.7% (1 in 6)!"),
        (needs.doubles(4, [4], 2), "a double just to finish: 16.7% (1 in 6)"),
        (needs.doubles(0, [70], 2), "a double within 69 attempts to win: 99.9%!"),
        (
            needs.best_of_five([], [3, 1], 4),
            "8 or more to be favourite this round: 41.7% (5 in 12)",
        ),
        (needs.best_of_five([9], [0, 0], 0), "10 or more to take the round: 16.7% (1 in 6)"),
        (needs.best_of_five([7], [2, 2], 4), "8 or more to win the game: 41.7% (5 in 12)!"),
        (needs.best_of_five([7], [2, 0], 2), "7 or more to stay in the game: 58.3% (7 in 12)!"),
        (needs.best_of_five([7], [2, 1], 4), "8 or more to draw the game: 41.7% (5 in 12)!"),
        (needs.best_of_five([7], [4, 0], 4), "8 or more to take the round: 41.7% (5 in 12)"),
        (
            needs.best_of_five([2, 7], [1, 0, 2], 4),
            "anything but 7 to win the game: 83.3% (5 in 6)!",
        ),
    ],
)
def test_a_roll_is_told_what_it_needs_and_its_exact_chance(need, words):
    assert said(need) == words


def test_the_last_roll_of_best_of_five_needs_what_the_rules_would_reward():
    chance, promised = random.Random(1), 0
    for _ in range(150):
        seats = chance.randint(2, 4)
        faces = [chance.randint(1, 6) for _ in range(10 * seats - 2)]
        results = {}
        for throw in {sum(throw): throw for throw in THROWS}.values():  # one for each total
            game = with_faces("best-of-five", seats, [*faces, *throw])
            for _ in range(5 * seats - 1):
                game.apply(game.turn, "roll")
            totals, scores = game.results[:-1], game.scores_so_far[:]
            game.apply(game.turn, "roll")
            results[sum(throw)] = tuple(game.winners)
        need = needs.best_of_five(totals, scores, 4)
        assert need.deciding or len(set(results.values())) == 1
        wins = {throw for throw in THROWS if results[sum(throw)] == (seats - 1,)}
        if 0 < len(wins) < 36:
            promised += 1
            assert (need.goal, need.throws) == ("to win the game", wins)
            assert need.chance == Fraction(len(wins), 36)
    assert promised > 15


def test_the_second_die_needs_what_the_first_left():
    need = needs.best_of_five([9], [2, 2], 4)
    assert said(need.for_second_die(6)) == "4 or more to win the game: 50% (1 in 2)!"
    assert need.for_second_die(3) is None
    assert said(needs.doubles(0, [4], 2).for_second_die(5)) == "a 5 to do it now: 16.7% (1 in 6)!"
    assert said(needs.doubles(2, [4], 2).for_second_die(5)) == "a 5 to win: 16.7% (1 in 6)!"


def test_the_deciding_die_takes_its_time_with_its_odds_on_show(server, connect):
    ada = connect(server, "Ada")
    table = seat_together("high-die", ada, computers=1)
    play_out(ada)
    views = ada.replay(table)
    playback, now, lasted = Playback(GAMES["high-die"], views[0]), time.perf_counter(), []
    for view in views[1:3]:
        playback.add(view)
        began, shown = now, ""
        while playback.busy:
            playback.draw(canvas := Canvas(80, 24))
            shown = canvas.text() if playback.board.in_air else shown
            playback.update(now := now + 0.05, 1)
        lasted.append(now - began)
    assert lasted[1] > lasted[0] + 1
    assert "DY-73 needs" in shown and " in " in shown


# Liar's Dice


def choice(cup, bid=None, counts=(3, 3)):
    return BidPicker(cup, sum(counts), bid and {"quantity": bid[0], "face": bid[1]})


@pytest.mark.parametrize(
    ("start", "action"),
    [
        (choice([2, 5, 5]), "bid 2 5"),
        (choice([1, 3, 3], [2, 4]), "bid 3 3"),
        (choice([2, 3, 6], [2, 4]), "bid 2 6"),
        (choice([4, 4, 6], counts=[3] * 6), "bid 5 4"),
        (choice([2, 2, 2], [6, 6]), "call"),
        (choice([2, 3, 3], [4, 6]), "call"),
    ],
)
def test_bidding_starts_on_the_likeliest_raise(start, action):
    assert start.action == action


def test_whatever_the_arrows_do_the_choice_is_legal():
    chance = random.Random(1)
    for seed in range(20):
        play = begun("liars-dice", 2, seed)
        while (game := play.game).winners is None:
            own = choice(game.cups[game.turn], game.bid, game.counts)
            for _ in range(8):
                chance.choice([own.move, own.add])(chance.choice([-1, 1]))
                own.pick(chance.choice([own.face, own.face, *FACES]))
                assert own.action in game.actions(game.turn)
            play.take(game.turn, own.action)

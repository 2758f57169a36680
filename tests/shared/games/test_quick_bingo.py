"""The party's Bingo, and what eyes down does to those who play it blind."""

from collections import Counter
from itertools import pairwise

import pytest

from dy73.games.bingo.cards import COLUMN_BALLS, numbers_on
from dy73.games.bingo.file import read_save
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import choose
from tests.server.games.playing import begun
from tests.shared.games import blind_bingo
from tests.shared.games.blind_bingo import NAMES, daubs, do, share_of_prizes


def quick(seats=2, seed=0):
    return begun("bingo", seats, seed, marking="daub", length="quick")


def tick(play, times):
    for _ in range(times):
        play.take(CLOCK, TICK)


@pytest.mark.parametrize("seed", range(5))
def test_six_proper_tickets_hold_forty_five_numbers_twice_each(seed):
    game = quick(6, seed).game
    held = Counter(number for card in game.cards for number in numbers_on(card))
    assert held == dict.fromkeys(game.bag, 2) and len(game.bag) == 45
    for card in game.cards:
        assert [row.count(0) for row in card] == [4, 4, 4]
        for cells, balls in zip(zip(*card, strict=True), COLUMN_BALLS, strict=True):
            column = [number for number in cells if number]
            assert column and column == sorted(column) and set(column) <= set(balls)


@pytest.mark.parametrize("seats", range(2, 7))
def test_nobody_waits_thirty_seconds_for_a_number_and_an_idle_game_ends_in_150(seats):
    for seed in range(6):
        play, seconds, called_at = quick(seats, seed), 0, {}
        while play.game.winners is None:
            do(play, 0, "manual", "auto 12")
            seconds += play.game.tick_seconds
            called_at |= {e["number"]: seconds for e in play.take(CLOCK, TICK) if "number" in e}
        assert seconds == 150
        for card in play.game.cards:
            times = sorted(called_at[number] for number in numbers_on(card))
            assert max(later - earlier for earlier, later in pairwise([0, *times])) < 30


def test_a_slip_on_the_last_ball_leaves_time_to_catch_up_and_claim():
    play = quick()
    tick(play, 45)
    do(play, 0, "claim")
    tick(play, 3)
    do(play, 0, *daubs(play.game.unmarked(0)), "claim")
    tick(play, 1)
    assert play.game.winners == [0]


def test_dy_73_finds_every_number_that_it_missed_once_the_last_ball_is_called():
    for seed in range(5):
        play = quick(seed=seed)
        tick(play, 45)
        while action := choose(play.game, 1):
            do(play, 1, action)
        assert play.game.prizes["full_house"] == [1]


def test_only_a_seats_own_right_daubs_and_claims_are_feats():
    play = quick()
    tick(play, 45)
    line = [number for number in play.game.cards[0][0] if number]
    do(play, 0, *daubs(line * 2), "claim", "daub 1", "daub 2", "daub 3", "daub 4", "daub 5")
    right = len(play.game.daubed[0])
    tick(play, 5)  # the cards mark themselves
    feats = play.game.feats
    assert [feats[seat, "daubs"] for seat in (0, 1)] == [right, 0] and 5 <= right < 15
    assert [feats[seat, "prizes"] for seat in (0, 1)] == [1, 0]


def test_it_is_half_over_from_the_middle_ball():
    play = quick()
    tick(play, 22)
    assert not play.game.is_half_over()
    tick(play, 1)
    assert play.game.is_half_over()


def test_its_save_goes_on_as_a_full_game():
    play = quick()
    tick(play, 10)
    saved = read_save(play.game.file_contents(NAMES))
    game = begun("bingo", 2, marking="daub", length="quick", saved=saved).game
    assert (game.cards, len(game.bag)) == (play.game.cards, 80) and "manual" in game.actions(0)


@pytest.mark.parametrize("length", ["full", "quick"])
@pytest.mark.parametrize("strategy", blind_bingo.ON_EVERY_BALL)
def test_playing_blind_takes_under_a_tenth_of_the_prizes(strategy, length):
    assert share_of_prizes(strategy, length, games=12) < 0.1


def test_saving_and_loading_does_not_help_someone_who_plays_blind():
    assert share_of_prizes(blind_bingo.only_daub, "full", games=12, reloads=True) < 0.1

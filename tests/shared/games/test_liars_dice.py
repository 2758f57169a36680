"""The rules of Liar's Dice."""

import pytest

from dy73.refusal import Refused
from tests.server.games.playing import begun


def holding(*cups, seed=0):
    play = begun("liars-dice", len(cups), seed)
    play.game.cups, play.game.counts = [list(cup) for cup in cups], list(map(len, cups))
    return play


def move(play, *actions):
    for action in actions:
        assert play.game.check(play.game.turn, action)
        events = play.take(play.game.turn, action)
    return events


@pytest.mark.parametrize("dice", [1, 3, 5])
def test_everyone_has_a_cup_and_sees_only_their_own(dice):
    play = begun("liars-dice", 3, dice=dice)
    state = play.seen_by([1], play.game.state())
    assert [cup and len(cup) for cup in state["cups"]] == [None, dice, None]
    assert (state["counts"], state["bid"], state["turn"]) == ([dice] * 3, None, 0)


def test_a_raise_is_more_dice_or_a_higher_face_up_to_the_dice_in_play():
    play = holding([2], [3], [4])
    assert "call" not in play.game.actions(0)
    move(play, "bid 2 5")
    assert play.game.actions(1) == ["bid 2 6", *(f"bid 3 {face}" for face in range(2, 7)), "call"]
    assert play.game.actions(0) == play.game.actions(2) == ()


@pytest.mark.parametrize(
    "bid", ["bid 2 5", "bid 2 4", "bid 1 6", "bid 3 1", "bid 3 7", "bid 5 2", "bid 3", "bid -1 x"]
)
def test_an_illegal_bid_is_refused_with_the_least_legal_one(bid):
    play = holding([2, 2], [3, 3])
    move(play, "bid 2 5")
    with pytest.raises(Refused, match="The least bid is 'bid 2 6'"):
        move(play, bid)


def test_there_is_nothing_to_call_at_first_and_nothing_else_to_do_at_last():
    play = holding([2], [3])
    with pytest.raises(Refused, match="The least bid is 'bid 1 2'"):
        move(play, "call")
    move(play, "bid 2 6")
    with pytest.raises(Refused, match="only 'call'"):
        move(play, "bid 3 2")


@pytest.mark.parametrize(("bid", "loser"), [("bid 3 5", 1), ("bid 4 5", 0), ("bid 2 2", 0)])
def test_ones_are_wild_and_whoever_was_wrong_loses_a_die_and_opens(bid, loser):
    cups = [[1, 5], [3, 4], [5, 6]]
    play = holding(*cups)
    (reveal,) = move(play, bid, "call")
    assert (reveal["cups"], reveal["caller"], reveal["loser"]) == (cups, 1, loser)
    game = play.game
    assert game.counts == list(map(len, game.cups)) == [2 - (n == loser) for n in range(3)]
    assert (game.turn, game.bid) == (loser, None)


def test_the_next_seat_opens_for_one_who_is_out_and_the_last_out_is_placed_best():
    play = holding([2], [2], [2], [2])
    move(play, "bid 1 2", "bid 4 6", "call")
    assert (play.game.turn, play.game.actions(1)) == (2, ())
    for out in (2, 3):
        assert play.game.winners is None
        play.game.cups = [[2] * count for count in play.game.counts]
        (reveal,) = move(play, "bid 1 6", "call")
        assert reveal["loser"] == out
    assert play.game.winners == [0]
    assert sorted(range(4), key=play.game.result) == [1, 2, 3, 0]


def test_a_bluff_counts_for_an_award_only_if_it_was_raised():
    play = holding([2, 2], [3, 3], [4, 4])
    move(play, "bid 1 6", "bid 2 3", "bid 3 4", "call")
    bids = {(0, "bids"): 1, (1, "bids"): 1, (2, "bids"): 1, (1, "true bids"): 1}
    assert +play.game.feats == {(0, "bluffs"): 1, (0, "catches"): 1, (2, "dice lost"): 1, **bids}

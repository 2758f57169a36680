"""The variant of Bingo in which players daub and claim."""

import random

import pytest

from dy73.games.bingo.cards import prizes_won
from dy73.games.bingo.file import BingoFile, read_save
from dy73.games.catalogue import rules_of
from dy73.games.game import BEGIN
from dy73.games.play import Play
from dy73.games.saving import SAVE, SAVE_NEW
from dy73.notices import CLOCK, TICK
from dy73.refusal import Refused
from dy73_server.games.catalogue import choose
from tests.harness import ROOT
from tests.server.games.playing import begun
from tests.shared.games.blind_bingo import do


def numbers(card):
    return [number for row in card for number in row if number]


def rows(play, seat):
    return [numbers([row]) for row in play.game.cards[seat]]


def eyes_down(seats=2, seed=0):
    return begun("bingo", seats, seed, marking="daub")


def call(play, *balls):
    """Have the caller draw these balls next, in this order."""
    for ball in balls:
        play.game.bag.append(play.game.bag.pop(play.game.bag.index(ball)))
        play.take(CLOCK, TICK)


def daub(play, seat, balls):
    assert do(play, seat, *(f"daub {ball}" for ball in balls)) == []


def test_the_caller_runs_by_itself_and_nothing_is_marked_or_hinted():
    play = eyes_down()
    before, offered = play.game.state(), play.game.actions(0)
    assert (before["pace"], play.game.tick_seconds) == (3, 3)
    call(play, *numbers(play.game.cards[0]))
    assert play.game.state() | {"drawn": []} == before
    assert (play.game.actions(0), play.game.winners) == (offered, None)


def test_the_auto_marked_variant_has_its_own_number_and_no_daubs():
    play = begun("bingo", 2)
    assert (play.game.version, eyes_down().game.version) == (1, 3)
    assert "daubed" not in play.game.state()
    with pytest.raises(Refused):
        do(play, 0, "claim")


def test_a_claim_takes_every_open_prize_that_the_daubs_win_however_late():
    play = eyes_down()
    first, second, _ = rows(play, 0)
    call(play, *first, *second, *rows(play, 1)[0])
    daub(play, 0, [*second, *first])
    assert [(e["prize"], e["seats"]) for e in do(play, 0, "claim")] == [
        ("line", [0]),
        ("two_lines", [0]),
    ]
    assert play.game.state()["daubed"] == [[*second, *first], []]


@pytest.mark.parametrize(("balls_between", "holders"), [(0, [0, 1]), (1, [1])])
def test_claims_share_a_prize_until_the_next_ball(balls_between, holders):
    play = eyes_down()
    for seat in (0, 1):
        call(play, *rows(play, seat)[0])
        daub(play, seat, rows(play, seat)[0])
    do(play, 1, "claim")
    call(play, *play.game.bag[:balls_between])
    (event,) = do(play, 0, "claim")
    assert event["kind"] == ("false-call" if balls_between else "prize")
    assert play.game.prizes["line"] == holders


@pytest.mark.parametrize("blunder", ["not called", "not theirs", "neither", "claim"])
def test_a_false_call_is_told_to_all_and_stops_that_seat_for_three_balls(blunder):
    play = eyes_down()
    own, other = rows(play, 0)[0], rows(play, 1)[0]
    call(play, own[0], other[0])
    number = {"not called": own[1], "not theirs": other[0], "neither": other[1]}.get(blunder)
    events = do(play, 0, f"daub {number}" if number else "claim")
    assert events == [{"kind": "false-call", "seat": 0, "number": number}]
    for left in (3, 2, 1):
        assert not play.game.actions(0) and play.game.actions(1)
        assert play.game.state()["sitting_out"] == [left, 0]
        play.take(CLOCK, TICK)
    daub(play, 0, own[:1])
    assert play.game.daubed[0] == own[:1]


def balls_sat_out_after_a_false_claim(play):
    do(play, 0, "claim")
    before = len(play.game.drawn)
    while not play.game.actions(0):
        play.take(CLOCK, TICK)
    return len(play.game.drawn) - before


def test_each_false_call_costs_more_and_a_save_remembers_them():
    play = eyes_down()
    assert [balls_sat_out_after_a_false_claim(play) for _ in range(2)] == [3, 6]
    assert balls_sat_out_after_a_false_claim(loaded(saved(play))) == 12


def test_in_a_game_of_version_2_every_false_call_costs_one_ball():
    play = Play(rules_of("bingo", 2), 2, {"marking": "daub"}, b"seed")
    play.take(CLOCK, BEGIN)
    assert [balls_sat_out_after_a_false_claim(play) for _ in range(2)] == [1, 1]
    do(play, 0, "claim")
    assert loaded(saved(play)).game.sitting_out == [1, 0]


def test_one_slip_seldom_changes_who_has_the_full_house():
    def winners(seed, slip_at):
        play = begun("bingo", 2, seed, marking="daub", length="quick")
        game = play.game
        while game.winners is None:
            for seat in (0, 1):
                do(play, seat, *(f"daub {n}" for n in game.unmarked(seat) if n in game.drawn))
                if game.claimable(seat) or (seat, len(game.drawn)) == (0, slip_at):
                    do(play, seat, "claim")
            play.take(CLOCK, TICK)
        return game.winners

    assert sum(winners(ball, ball) != winners(ball, None) for ball in range(1, 46, 2)) <= 2


def test_a_claimant_cannot_draw_to_cut_short_the_time_for_sharing():
    play = eyes_down()
    call(play, *(line := rows(play, 0)[0]))
    daub(play, 0, line)
    assert [event["kind"] for event in do(play, 0, "claim", "draw")] == ["prize"]


def test_a_second_press_is_no_move_and_no_false_call():
    play = eyes_down()
    call(play, *(line := rows(play, 0)[0]))
    daub(play, 0, line * 2)
    assert len(do(play, 0, "claim", "claim", "claim")) == 1
    assert play.length == 1 + 5 + 5 + 1


@pytest.mark.parametrize("action", ["daub", "daub 0", "daub 91", "daub 07", "daub x", "daub 1 2"])
def test_a_daub_of_what_is_no_ball_is_refused_and_costs_nothing(action):
    with pytest.raises(Refused, match="from 1 to 90"):
        do(eyes_down(), 0, action)


def test_the_game_ends_when_the_ball_after_a_full_house_is_due_and_places_by_daubs():
    play = eyes_down(4)
    for seat, count in enumerate((15, 15, 3, 4)):
        call(play, *(card := numbers(play.game.cards[seat])))
        daub(play, seat, card[:count])
    do(play, 1, "claim")
    assert play.game.winners is None
    do(play, 0, "claim")
    assert play.take(CLOCK, TICK) == []
    assert (play.game.winners, len(play.game.drawn)) == ([0, 1], 60)
    assert play.game.result(3) > play.game.result(2)


def test_if_all_ninety_go_unclaimed_the_cards_mark_themselves():
    play = eyes_down(3)
    game = play.game
    call(play, *game.bag[::-1])
    daub(play, 2, rows(play, 2)[0])
    do(play, 2, "claim")
    assert game.winners is None
    events = play.take(CLOCK, TICK)
    assert game.prizes == prizes_won(game.cards, game.drawn) | {"line": [2]}
    assert events[0] == {"kind": "unclaimed"}
    assert game.winners == events[-1]["seats"] and list(map(len, game.daubed)) == [15] * 3


def test_a_paused_caller_goes_on_for_whoever_is_waiting_on_it():
    play = eyes_down()
    do(play, 0, "manual")
    assert not play.game.expects(TICK)
    for seat in (0, 1):
        do(play, seat, "claim")
    for _ in range(3):
        assert play.game.expects(TICK)
        play.take(CLOCK, TICK)
    assert play.game.actions(0) and not play.game.expects(TICK)


# Saving


def saved(play):
    names = [f"Player {seat}" for seat in range(play.game.seats)]
    company = {"names": names, "computers": [], "written": "2031-03-09 19:45:00"}
    return read_save(play.game.file_contents(company))


def loaded(save):
    return begun("bingo", len(save["cards"]), saved=save, **BingoFile().required_options(save))


def test_a_line_stays_with_whoever_claimed_it():
    play = eyes_down()
    call(play, *rows(play, 0)[0], *(line := rows(play, 1)[0]))
    daub(play, 1, line)
    do(play, 1, "claim")
    assert prizes_won(play.game.cards, play.game.drawn)["line"] == [0]
    state = loaded(saved(play)).game.state()
    assert (state["prizes"]["line"], state["daubed"]) == ([1], [[], line])


def test_a_save_with_no_marks_starts_with_its_drawn_numbers_daubed():
    save = read_save((ROOT / "tests/fixtures/bingo/version-1-eyes-down.bng").read_bytes())
    marks = [[n for n in save["drawn"] if n in numbers(card)] for card in save["cards"]]
    assert begun("bingo", 2, saved=save, marking="daub").game.daubed == marks


def test_a_game_with_an_unclaimed_house_is_not_finished_and_another_card_can_win_it():
    play = eyes_down()
    call(play, *numbers(play.game.cards[0]), *(card := numbers(play.game.cards[1])))
    assert BingoFile().progress(saved(play)) == (30, False)
    play = loaded(saved(play))
    assert (play.game.winners, any(play.game.prizes.values())) == (None, False)
    daub(play, 1, card)
    do(play, 1, "claim")
    play.take(CLOCK, TICK)
    assert play.game.winners == [1]


def test_an_unclaimed_house_that_was_saved_with_no_marks_is_still_there_to_claim():
    save = read_save((ROOT / "tests/fixtures/bingo/version-1-unclaimed-house.bng").read_bytes())
    assert BingoFile().progress(save) == (83, False)
    play = loaded(save)
    assert (play.game.winners, play.game.prizes["full_house"]) == (None, [])
    assert [event["prize"] for event in do(play, 1, "claim")] == ["full_house"]


@pytest.mark.parametrize("seed", range(8))
def test_saved_and_loaded_before_every_step_a_game_goes_exactly_as_it_would_have(seed):
    play, chance = eyes_down(2 + seed % 5, seed), random.Random(seed)
    game = play.game

    def seen(game):
        seats = range(game.seats)
        moves = [(game.actions(seat), game.claimable(seat), choose(game, seat)) for seat in seats]
        return game.state(), game.winners, game.tick_seconds, moves

    while game.winners is None:
        twin = loaded(saved(play))
        twin.game.bag = game.bag[:]  # a save holds nothing about the balls to come
        assert seen(twin.game) == seen(game)
        seat, luck = chance.randrange(game.seats), chance.random()
        if luck < 0.3 and game.expects(TICK):
            assert twin.take(CLOCK, TICK) == play.take(CLOCK, TICK)
        else:
            careful = choose(game, seat) or "draw" if seed else "draw"  # at seed 0 nobody claims
            action = careful if luck < 0.9 else chance.choice(game.actions(seat) or ["draw"])
            if action not in (SAVE, SAVE_NEW):
                assert do(twin, seat, action) == do(play, seat, action)
        assert seen(twin.game) == seen(game)

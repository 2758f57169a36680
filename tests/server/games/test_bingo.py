from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dy73.games.bingo.cards import deal_strip, needed, prizes_won
from dy73.games.rng import Rng
from dy73.notices import CLOCK, TICK
from tests.server.games.playing import begun

CORNERED = [
    [1, 0, 21, 0, 41, 0, 61, 0, 81],
    [0, 12, 22, 32, 0, 52, 0, 72, 0],
    [3, 0, 0, 33, 43, 0, 63, 0, 83],
]
OPEN = [
    [0, 14, 24, 34, 44, 0, 0, 0, 81],
    [5, 15, 0, 0, 45, 55, 65, 0, 0],
    [6, 0, 26, 0, 0, 56, 0, 76, 86],
]

# Few different balls, so that cards repeat them as the original program's do.
BALLS = st.integers(1, 12)
ROWS = st.lists(BALLS, min_size=5, max_size=5).flatmap(lambda row: st.permutations(row + [0] * 4))
CARDS = st.lists(ROWS, min_size=3, max_size=3)


def prizes_held(card, drawn):
    lines = sum(all(number in drawn for number in row if number) for row in card)
    corners = all(card[row][column] in drawn for row in (0, 2) for column in (0, 8))
    return {"corners": corners, "line": lines > 0, "two_lines": lines > 1, "full_house": lines > 2}


@given(st.binary(max_size=32))
def test_a_strip_is_six_proper_tickets_that_hold_every_number_once(seed):
    dice = Rng(seed)
    for strip in (deal_strip(dice) for _ in range(5)):
        numbers = sorted(number for card in strip for row in card for number in row if number)
        assert (len(strip), numbers) == (6, list(range(1, 91)))
        for card in strip:
            assert [(len(row), row.count(0)) for row in card] == [(9, 4)] * 3
            for index, cells in enumerate(zip(*card, strict=True)):
                column = [number for number in cells if number]
                assert column
                assert column == sorted(column)
                assert all(min(number // 10, 8) == index for number in column)


@given(CARDS, st.sets(BALLS))
def test_needed_is_the_fewest_further_balls_that_would_win(card, drawn):
    left = sorted(set(range(1, 13)) - drawn)
    fewest = dict.fromkeys(["corners", "line", "two_lines", "full_house"])
    for count in reversed(range(len(left) + 1)):
        for more in combinations(left, count):
            held = prizes_held(card, drawn.union(more))
            fewest |= {prize: count for prize in held if held[prize]}
    assert needed(card, drawn) == fewest


@given(st.lists(CARDS, min_size=2, max_size=4), st.permutations(range(1, 13)), st.integers(0, 12))
def test_prizes_go_to_whoever_got_there_first(cards, order, count):
    first = {prize: [] for prize in ("corners", "line", "two_lines", "full_house")}
    for balls in range(count + 1):
        held = [prizes_held(card, order[:balls]) for card in cards]
        for prize, seats in first.items():
            first[prize] = seats or [seat for seat, has in enumerate(held) if has[prize]]
    assert prizes_won(cards, list(order[:count])) == first


def test_a_ball_that_completes_two_cards_shares_the_prize():
    drawn = [1, 21, 41, 61, 14, 24, 34, 44, 3, 83]
    play = begun("bingo", 2, saved={"cards": [CORNERED, OPEN], "drawn": drawn})
    play.game.bag.append(81)
    assert play.take(1, "draw") == [
        {"kind": "call", "number": 81},
        {"kind": "prize", "prize": "corners", "seats": [0]},
        {"kind": "prize", "prize": "line", "seats": [0, 1]},
    ]
    assert [card["corners"] for card in play.game.state()["needed"]] == [0, None]


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_first_full_house_ends_the_game_and_each_prize_is_announced_once(seats):
    play, events = begun("bingo", seats, seed=seats), []
    while play.game.winners is None:
        assert all(card["full_house"] for card in play.game.state()["needed"])
        events += play.take(play.length % seats, "draw")
    state = play.game.state()
    full = [seat for seat, card in enumerate(state["needed"]) if not card["full_house"]]
    assert play.game.winners == state["prizes"]["full_house"] == full
    assert len(set(state["drawn"])) == len(state["drawn"])
    announced = [(event["prize"], event["seats"]) for event in events if event["kind"] == "prize"]
    assert sorted(announced) == sorted(item for item in state["prizes"].items() if item[1])


def test_no_save_or_change_of_pace_alters_the_order_of_the_balls():
    plain, fiddled = begun("bingo", 2), begun("bingo", 2)
    for _ in range(20):
        plain.take(0, "draw")
        for seat, action in [(CLOCK, "saved a.bng"), (1, "auto 2"), (CLOCK, TICK), (0, "manual")]:
            fiddled.take(seat, action)
    assert fiddled.game.state()["drawn"] == plain.game.state()["drawn"]


def test_cards_dealt_in_the_same_second_differ(server, connect):
    ada, deals = connect(server, "Ada"), set()
    for _ in range(5):
        ada.open("bingo")
        ada.add_computer()
        ada.start()
        deals.add(str(ada.view.state["cards"]))
        ada.leave()
    assert len(deals) == 5


def test_no_ball_comes_after_the_caller_is_switched_to_manual(server, connect):
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    for player in (ada, bo):
        player.open("bingo")
        player.add_computer()
        player.start()
        player.act("auto 2")
    ada.act("manual")
    drawn = ada.view.state["drawn"]
    # Bo's caller was started later, so Ada's next ball would have come before his.
    bo.wait(lambda view: len(view.state["drawn"]) > len(drawn))
    ada.tables()
    assert (ada.view.state["drawn"], ada.view.state["pace"]) == (drawn, None)

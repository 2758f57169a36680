"""Bingo's cards and prizes, and the variant that marks itself."""

import random
from itertools import combinations

import pytest

from dy73.games.bingo.cards import deal_strip, needed, prizes_won
from dy73.games.bingo.types import PRIZES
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

BALLS = range(1, 11)  # so few that cards repeat them, as the original program's do


def random_card(luck):
    return [luck.sample([*luck.choices(BALLS, k=5), 0, 0, 0, 0], 9) for _ in range(3)]


def prizes_held(card, drawn):
    lines = sum(all(number in drawn for number in row if number) for row in card)
    corners = all(card[row][column] in drawn for row in (0, 2) for column in (0, 8))
    return {"corners": corners, "line": lines > 0, "two_lines": lines > 1, "full_house": lines > 2}


def test_a_strip_is_six_proper_tickets_that_hold_every_number_once():
    dice = Rng(b"strips")
    for strip in (deal_strip(dice) for _ in range(200)):
        numbers = sorted(number for card in strip for row in card for number in row if number)
        assert (len(strip), numbers) == (6, list(range(1, 91)))
        for card in strip:
            assert [(len(row), row.count(0)) for row in card] == [(9, 4)] * 3
            for index, cells in enumerate(zip(*card, strict=True)):
                column = [number for number in cells if number]
                assert column
                assert column == sorted(column)
                assert all(min(number // 10, 8) == index for number in column)


def test_needed_is_the_fewest_further_balls_that_would_win():
    luck = random.Random(0)
    for _ in range(100):
        card, drawn = random_card(luck), set(luck.sample(BALLS, luck.randint(0, len(BALLS))))
        left = sorted(set(BALLS) - drawn)
        fewest = dict.fromkeys(PRIZES)
        for count in reversed(range(len(left) + 1)):
            for more in combinations(left, count):
                held = prizes_held(card, drawn.union(more))
                fewest |= {prize: count for prize in held if held[prize]}
        assert needed(card, drawn) == fewest


def test_prizes_go_to_whoever_got_there_first():
    luck = random.Random(0)
    for _ in range(200):
        cards = [random_card(luck) for _ in range(luck.randint(2, 4))]
        drawn = luck.sample(BALLS, luck.randint(0, len(BALLS)))
        first = {prize: [] for prize in PRIZES}
        for count in range(len(drawn) + 1):
            held = [prizes_held(card, drawn[:count]) for card in cards]
            for prize, seats in first.items():
                first[prize] = seats or [seat for seat, has in enumerate(held) if has[prize]]
        assert prizes_won(cards, drawn) == first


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

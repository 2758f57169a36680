"""Who sits, who watches, and who goes first."""

from collections import Counter

import pytest

from dy73.games.cheese_galaxy import rules
from tests.harness import arrival, begin
from tests.server.party.evening import column, earned, finish, play


@pytest.fixture
def short_race(monkeypatch):
    monkeypatch.setattr(rules, "GOAL", 7)


def test_six_share_four_seats_fairly_and_those_who_watch_get_the_mean(evening, short_race):
    everyone = evening.gather(6)
    ada, totals = everyone[0], Counter()
    sat_out = dict.fromkeys(column(ada, "points"), 0)
    before = []
    for number in range(1, 7):
        view = play(everyone, "cheese-galaxy")
        assert len(view.seats) == 4 and not set(view.watchers) & set(before)
        before = view.watchers
        for name in view.watchers:
            sat_out[name] += 1
        assert max(sat_out.values()) - min(sat_out.values()) <= 1
        gained = {name: points * (2 if number == 5 else 1) for name, points in earned(view).items()}
        gained |= dict.fromkeys(view.watchers, sum(gained.values()) // 4)
        assert column(ada, "gained") == gained
        totals.update(gained)
        if number == 5:
            assert {step["name"]: step["points"] for step in ada.party()["podium"]} == totals
            totals.clear()
        else:
            assert column(ada, "points") == totals
    assert set(sat_out.values()) == {2}


def test_who_goes_first_rotates(evening):
    everyone = evening.gather(3)
    assert [play(everyone).seats[0] for _ in range(4)] == ["Ada", "Bo", "Cy", "Ada"]


@pytest.mark.parametrize("company", [4, 8])
def test_a_latecomer_watches_and_is_dealt_in_though_seats_are_short(evening, short_race, company):
    everyone = evening.gather(company)
    table = begin(everyone, "cheese-galaxy").table
    zoe = evening.arrive("Zoe")
    assert (zoe.view.table, zoe.view.mine) == (table, [])
    finish(everyone)
    assert column(zoe, "points")["Zoe"] == 0
    assert "Zoe" in begin([*everyone, zoe], "cheese-galaxy").seats


def test_a_latecomer_sits_down_at_the_dice_table(evening):
    begin(evening.gather(1), "dice")
    assert evening.arrive("Bo").view.seats == ["Ada", "Bo"]


def test_dy73_fills_a_short_game_and_when_kept_takes_only_a_seat_that_is_spare(evening, short_race):
    [ada] = everyone = evening.gather(1)
    assert play(everyone).seats == ["Ada", "DY-73"]
    assert column(ada, "presence")["DY-73"] == "computer"
    everyone += [evening.arrive(name) for name in ("Bo", "Cy", "Di")]
    assert "DY-73" not in play(everyone).seats
    ada.add_computer()
    assert ada.party()["keeps_computer"]
    assert play(everyone).seats[4] == "DY-73"
    assert "DY-73" not in play(everyone, "cheese-galaxy").seats
    everyone[1].dismiss("dy-73")
    assert "DY-73" not in play(everyone).seats


def test_guests_vote_and_score_with_their_keyboard_and_only_two_steer_at_it(evening, refused):
    ada, bo = both = evening.gather(2)
    ada.add_guest("Gil")
    ada.add_guest("Bo")
    assert ada.party()["mine"] == ["Ada", "Gil", "Bo (2)"]
    bo.vote("doubles")
    ada.vote("high-die")
    assert arrival(ada).game == "high-die"
    arrival(bo)
    result = finish(both)
    assert (len(result.mine), column(bo, "points")) == (3, earned(result))
    snake = begin(both, "snake")
    assert (len(snake.seats), len(snake.mine)) == (3, 2)
    refused("missing", "no guest called 'Gil'", bo.dismiss, "Gil")
    ada.dismiss("Gil")
    assert list(column(bo, "points")) == ["Ada", "Bo", "Bo (2)"]


def test_one_who_leaves_the_table_is_still_a_member_and_can_take_the_seat_back(evening):
    ada, bo = both = evening.gather(2)
    begin(both, "best-of-five")
    bo.leave()
    assert (bo.view, column(ada, "presence")["Bo"]) == (None, "here")
    bo.join_party()
    assert bo.view.mine == [1]


def test_one_request_has_dy73_take_the_turn_of_someone_who_is_away(evening, refused):
    ada, bo, cy = everyone = evening.gather(3)
    begin(everyone)
    ada.act("roll")
    refused("illegal", "not waiting for anyone who is away", ada.stand_in)
    bo.close()
    refused("forbidden", "only watching", evening.arrive("Di").stand_in)
    seen = cy.wait(lambda view: view.presence[1] == "away")
    ada.stand_in()
    refused("stale", "moved on", cy.stand_in, seen)  # two who press at once skip one turn
    assert [roll is not None for roll in cy.view.state["rolls"]] == [True, True, False]


def test_only_the_partys_tables_have_stand_ins_and_only_the_others_have_rematches(evening, refused):
    [ada] = alone = evening.gather(1)
    play(alone)
    refused("illegal", "votes on what it plays next", ada.rematch)
    ada.open("doubles")
    ada.add_computer()
    ada.start()
    refused("illegal", "Only at the party's tables", ada.stand_in)
    assert (ada.view.party, ada.party()["keeps_computer"]) == (None, False)

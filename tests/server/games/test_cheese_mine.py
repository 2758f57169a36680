"""How DY-73 plays Cheese Mine. The matches are short runs of scripts/measure_opponent.py."""

import pytest

from dy73.games.cheese_mine import CLIMB, DIG, DIVES, TOTALS
from dy73_server.games.cheese_mine import decide
from opponents.mine import LINE_UPS, dy73, winners, wins

SEEDS = range(100)


def mine(totals, banked, inside, carried, dive=DIVES, history=()):
    return {
        "dive": dive,
        "totals": totals,
        "inside": inside,
        "carried": [carried if seat in inside else 0 for seat in range(len(banked))],
        "banked": banked,
        "history": list(history),
    }


def choices(state, seat=0):
    return [decide(seat, state, (DIG, CLIMB), seed) for seed in SEEDS]


def past_dive(rivals, nerve):
    """A dive in which these rivals dug until the risk reached `nerve`."""
    return [
        {"dive": 1, "risk": nerve - 1, "dug": rivals, "climbed": []},
        {"dive": 1, "risk": nerve, "dug": [], "climbed": rivals},
    ]


@pytest.mark.parametrize("banked", [[50, 51], [90, 51]])
def test_dy73_takes_a_sure_win_however_safe_the_roof_is(banked):
    assert set(choices(mine([2], banked, inside=[0], carried=2))) == {CLIMB}


@pytest.mark.parametrize("to_beat", [60, 61, 150])
def test_dy73_gambles_when_that_is_its_only_hope_of_winning(to_beat):
    state = mine([5, 6, 7, 8, 9], [20, to_beat], inside=[0], carried=40)
    assert set(choices(state)) == {DIG}


def test_dy73_climbs_out_once_a_cave_in_is_certain():
    assert set(choices(mine(list(TOTALS), [0, 500], inside=[0], carried=150))) == {CLIMB}


def test_dy73_is_bolder_when_behind_than_with_a_lead():
    behind, ahead = (
        choices(mine([7, 8], banked, inside=[0], carried=30, dive=DIVES - 1)).count(DIG)
        for banked in ([20, 80], [80, 20])
    )
    assert behind > 90 and ahead < 10


def test_dy73_stays_for_the_whole_haul_if_its_rivals_habit_is_to_leave():
    rivals = [1, 2, 3]
    timid, bold = (
        choices(mine([6, 7, 9], [20] * 4, [0, *rivals], 22, 2, past_dive(rivals, nerve)))
        for nerve in (12, 30)
    )
    assert timid.count(DIG) > 80 and bold.count(DIG) < 20


def test_in_a_close_call_its_seats_disagree_and_each_keeps_to_its_seed():
    everyone = [0, 1, 2, 3]
    state = mine([7, 8], [20] * 4, everyone, 15, dive=2, history=past_dive(everyone, 20))
    first, second = choices(state, seat=0), choices(state, seat=1)
    assert 10 < sum(one != other for one, other in zip(first, second, strict=True)) < 90
    assert choices(state, seat=0) == first


def test_a_table_of_dy73s_usually_has_a_winner():
    assert sum(bool(winners([dy73] * 4, number)) for number in range(30)) >= 22


def test_dy73_beats_three_who_climb_out_at_a_third():
    assert sum(wins(dy73, LINE_UPS["three at a third"], number) for number in SEEDS) >= 55

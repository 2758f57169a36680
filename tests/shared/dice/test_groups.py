"""Groups, functions, computed counts, several rolls, checks, and attacks on armour."""

from fractions import Fraction

import pytest

from dy73.dice import DiceError, odds, roll


def marks(expression, faces):
    return [" ".join(die["marks"]) for die in roll(expression, faces).shown()["dice"]]


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("{d8!, d6!}kh1", [3, 6, 2], 8),
        ("{2d6, d12, d20}>10", [4, 6, 9, 15], 2),
        ("{2d6+2d8}kh2", [1, 6, 7, 2], 13),
        ("{2d6+2d8+3}kh1", [1, 6, 7, 2], 10),
        ("{3d20+5}>21", [15, 16, 20], 2),
        ("{4d6kl2 + d8}kh1", [1, 6, 2, 5, 1], 2),
        ("{d6, d8}", [2, 5], 7),
        ("{d6/2, d4/2}<2", [5, 4], 1),
        ("{d6, d8}kh1 adv", [2, 5, 6, 1], 6),
        ("{d6+1 adv, d8}kl1", [2, 5, 8], 6),
        ("max(d4-3, 1)", [2], 1),
        ("min(d20, d20, 10)", [14, 12], 10),
        ("abs(d6 - d8)", [2, 7], 5),
        ("d20min10+5", [3], 15),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("d6max4!", [6, 5], 8),
        ("(1d4)d6 + 0d8", [2, 3, 5], 8),
        ("(1+1)d6kh1", [3, 5], 5),
        ("(d4-3)d6", [1], 0),
        ("(d4/2)d6", [3, 1, 1], 2),
        ("max(d4, 2)d6adv", [1, 1, 1, 6, 6], 12),
        ("/r 2d6", [3, 4], 7),
        ("/roll 2d6", [3, 4], 7),
        ("!r 2d6", [3, 4], 7),
    ],
)
def test_a_total(expression, faces, total):
    assert roll(expression, faces).total == total


def test_a_group_marks_the_dice_of_the_rolls_that_it_drops_or_counts():
    assert marks("{d8!, d6!}kh1", [3, 6, 2]) == ["dropped", "exploded", "extra"]
    assert marks("{2d6, d12}>10", [4, 6, 9]) == ["success", "success", ""]
    assert marks("{2d6+2d8}kh2", [1, 6, 7, 2]) == ["dropped", "", "", "dropped"]


def test_fumbles_and_sorting_change_only_what_is_shown():
    assert marks("d20cf<2", [2]) == ["fumble"]
    assert roll("d20cf<2 + 9 / 4 ac 10", [2]).total == 4
    rolled = roll("4d6sd", [2, 6, 1, 5])
    assert (rolled.total, rolled.rolls) == (14, [2, 6, 1, 5])
    assert [die["face"] for die in rolled.shown()["dice"]] == [6, 5, 2, 1]
    assert [die["face"] for die in roll("3d6!s", [6, 1, 4, 2]).shown()["dice"]] == [2, 4, 6, 1]
    assert odds("4d6sd").outcomes == odds("4d6").outcomes


def test_several_rolls_each_have_their_own_text_words_and_odds():
    rolled = roll("d20+5 adv; 2x d8+3 slashing # ogre", [10, 2, 4, 1])
    assert (rolled.shown()["result"], rolled.total) == ("15, 7, 4", 26)
    assert [each.expression for each in rolled.each[:2]] == ["d20+5 adv", "2x d8+3 slashing # ogre"]
    assert roll("d20+5; d8+3", [10, 4]).shown()["result"] == "15, 7"
    found = odds("d20+5; d8+3")
    assert [each.mean for each in found.each] == [Fraction(31, 2), Fraction(15, 2)]
    assert (found.mean, found.summary()) == (23, "mean 15.5; mean 7.5")


@pytest.mark.parametrize("check", ["d20+5 dc 15", "d20+5DC15", "d20+5 vs dc: 8+7"])
@pytest.mark.parametrize(("face", "success"), [(10, True), (9, False)])
def test_meeting_the_number_succeeds(check, face, success):
    data = roll(check, [face]).to_json()
    assert (data["result"], data["check"]) == (face + 5, {"target": 15, "success": success})


@pytest.mark.parametrize(
    ("expression", "faces", "damage", "text"),
    [
        ("d20+5 / d8+3 ac 15", [10, 5], 8, "15 hits for 8"),
        ("d20+5 ac 15 / d8+3", [9], 0, "14 misses"),
        ("d20+5 / d8+3 ac 30", [20, 5, 6], 14, "25 crits for 14"),
        ("d20cs>19 / d8+2d6+3 ac 30", [19, 1, 2, 3, 4, 5, 6], 24, "19 crits for 24"),
        ("d20+15 / d8+3 ac 12", [1], 0, "16 misses on a natural 1"),
        ("d20+5 / 7 ac 15", [16], 7, "21 hits for 7"),
        ("d20+5 / 7 ac 15", [20], 7, "25 crits for 7"),
        ("d20+15 / d8 ac 12 adv", [1, 2, 4], 4, "17 hits for 4"),
        ("d20+5 / d8 ac 12 dis", [20, 2], 0, "7 misses"),
        ("{d20, d20}kh1 / d8 ac 30", [3, 20, 4, 4], 8, "20 crits for 8"),
        ("3d6 / d8 ac 3", [1, 1, 1, 4], 4, "3 hits for 4"),
    ],
)
def test_an_attack_on_armour(expression, faces, damage, text):
    rolled = roll(expression, faces)
    attack = rolled.to_json()["attack"]
    assert (rolled.total, rolled.shown()["result"]) == (damage, text)
    assert (attack["hit"], attack["critical"]) == ("misses" not in text, "crits" in text)
    assert (attack["confirm"], attack["total_damage"]) == (None, damage)


def test_without_armour_a_critical_is_confirmed_and_there_is_no_hit():
    attack = roll("d20+5 / d8+3", [20, 5, 2, 6]).to_json()["attack"]
    assert (attack["confirm"], attack["total_damage"], "hit" in attack) == (7, 17, False)


def test_the_odds_of_a_check_and_of_an_attack_on_armour():
    check, attack = odds("d20+5 dc 15"), odds("d20+5 / d8+3 ac 15")
    assert check.to_json()["check"] == {"target": "15", "success": "11/20"}
    assert check.summary() == "success 55%, mean 15.5"
    assert (attack.mean, attack.to_json()["attack"]["hit"]) == (Fraction(87, 20), "11/20")
    assert attack.summary() == "hit 55%, critical 5%, mean damage 4.35"
    assert odds("{d8!, d6!}kh1 dc 4").check.success == Fraction(13, 16)


@pytest.mark.parametrize(
    ("expression", "span"),
    [
        ("{d8!, d6!}kh1", "at least 1"),
        ("{d8!, d6}kl1", "1 to 6"),
        ("{2d6!+d8}kh2", "2 to 14"),
        ("(d4!)d6", "at least 1"),
        ("abs(1 - d6!)", "at least 0"),
        ("d6; -d6!", "at most 5"),
    ],
)
def test_the_span_is_open_only_where_explosions_can_run_on(expression, span):
    assert odds(expression, seconds=60).span() == span


def test_a_count_that_can_pass_the_limit_has_no_odds():
    with pytest.raises(DiceError, match="over 10,000 dice"):
        odds("(d100 * 101)d6")


@pytest.mark.parametrize("expression", ["d20+5 / 900d100 ac 15", "900d100; d6 dc 3"])
def test_what_is_out_of_reach_is_estimated(expression):
    found = odds(expression, seconds=0.02)
    assert not found.exact
    assert found.summary().startswith("estimate")

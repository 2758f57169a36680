"""Where today's notation differs from the dice table's rules 1 and 2, which keep their results."""

from fractions import Fraction

import pytest

from dy73.dice import DiceError, odds, roll
from dy73.dice.limits import MAX_TABLE_DICE
from dy73.dice.rolling import from_source, make_roller
from dy73.dice.table_notation import TableRollText
from dy73.games.catalogue import rules_of


def result_by(rules, typed, faces):
    waiting = iter(faces)
    script = rules_of("dice", rules).roll_text(typed).script()
    roller = make_roller(script, from_source(lambda _: next(waiting)), MAX_TABLE_DICE)
    return roller().shown()["result"]


@pytest.mark.parametrize(
    ("typed", "faces", "result"),
    [
        ("d4 + d20+5 adv", [2, 3, 17], "24"),
        ("d4 + d20+5 stealth with disadvantage", [2, 17, 3], "10"),
        ("d4 + d20+5 adv + 1", [2, 3, 17], "25"),
        ("d4 + d20+5 adv / d8 ac 15", [2, 3, 17, 1], "24 hits for 1"),
        ("d4 + d20+5 / d8 ac 15 adv", [2, 3, 17, 1], "24 hits for 1"),
        ("d4 + {d20, d6}kh1 adv", [2, 3, 4, 17, 1], "19"),
        ("{d4 + d20} adv", [2, 3, 17], "19"),
        ("d4 + d6 adv", [2, 3, 6], "9"),
        ("2d6 / d20 ac 7 adv", [1, 1, 4, 4, 9], "8 hits for 9"),
        ("d6 vs d20 adv", [1, 6, 5], "attacker"),
        ("d20 vs d4 + d20+1 adv + 1", [15, 1, 3, 17], "defender"),
        ("d20+1 adv vs DY-73", [3, 10, 2, 17], "defender"),
    ],
)
def test_an_advantage_word_goes_to_the_d20_of_its_side(typed, faces, result):
    assert roll(TableRollText(typed).expression, faces).shown()["result"] == result


@pytest.mark.parametrize(
    ("typed", "faces", "result"),
    [
        ("d20 / d4-2 ac 10", [15, 1], "15 hits for 0"),
        ("d20 / d4-3 ac 10", [20, 1, 1], "20 crits for 0"),
        ("d20 / d4-3 ac 10", [20, 2, 2], "20 crits for 1"),
        ("d20 / -1 ac 10", [15], "15 hits for 0"),
        ("d20 / d4-2", [15, 1], "15 for 0"),
        ("d20 / d4-2", [20, 4, 9, 1], "20 for 2, confirm: 9 for 2 total"),
        ("d4-2", [1], "-1"),
    ],
)
def test_damage_is_never_less_than_zero(typed, faces, result):
    assert roll(typed, faces).shown()["result"] == result


def test_the_odds_count_no_damage_below_zero():
    found = odds("d20 / d4-2 ac 10")
    assert (min(found.outcomes), found.mean) == (0, Fraction(10, 20) * 3 / 4 + Fraction(3, 20))
    assert odds("d20 / 3-d6! ac 10").span() == "0 to 2"
    assert odds("d20cs>21 / d6!").mean == Fraction(21, 5)


def test_the_odds_give_the_advantage_to_the_same_die_as_the_roll():
    assert odds("d4 + d20+5 adv").outcomes == odds("d4 + d20adv + 5").outcomes


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("2d6 fire half", "floor(8d6 / 2)"),
        ("2d6 half damage", "floor(8d6 / 2)"),
        ("2d6 fire (half)", "floor(8d6 / 2)"),
        ("2d6 halved fire + d4", "floor(8d6 / 2)"),
        ("2d6#fire half", "floor(8d6 / 2)"),
        ("2d6 quartered", "floor(8d6 / 4)"),
        ("2d6 fire double", "2 * (2d6 + 3)"),
        ("d8+3 crit", "2d8+3"),
        ("d8+3 Critical hit", "2d8+3"),
        ("d20+5 / d8+3 crit ac 15", "2d8+3"),
        ("2d6 maximized", "2d6min6"),
        ("2d6 fire exploding", "3d6!"),
        ("2d20 stealth highest", "4d6kh3"),
        ("d20+7 / d8+4 +2 to hit ac 15", "d20+7+2 / d8+4"),
        ("d20+7 / d8 ac 15 +2 to hit", "d20+7+2 / d8+4"),
        *((typed, "5d10>8") for typed in ("5 cod10", "5 wod", "4 fudge", "3 sw8", "3+2 dice")),
        *((typed, "5d10>8") for typed in ("d4 + 5 cod10", "d20; 5 cod", "2x 5 sr", "5 foo dc 3")),
    ],
)
def test_a_word_that_would_be_ignored_is_refused_with_our_spelling(typed, spelling):
    for read in (roll, odds):
        with pytest.raises(DiceError) as caught:
            read(typed)
        assert spelling in caught.value.message


@pytest.mark.parametrize(
    "typed",
    [
        *("d20 half-orc", "d20 half elf", "d20 critical thinking", "d8 no crit", "d6 double axe"),
        *("8d6 half on a save", "2d6 # half", "d8[crit]", "5 # cod10", "12+7 gold"),
        "d20+7 to hit / d8+4",
    ],
)
def test_words_that_ask_for_nothing_are_kept(typed):
    assert roll(typed).shown()["notes"]


@pytest.mark.parametrize("rules", [1, 2])
@pytest.mark.parametrize(
    ("typed", "faces", "result"),
    [
        ("d4 + d20+5 adv", [2, 3, 17], "25"),
        ("d4 + d20+5 adv + 1", [2, 3, 17], "26"),
        ("d20 / d4-2", [15, 1], "15 for -1"),
        ("d20 / d4-2", [20, 4, 9, 1], "20 for 2, confirm: 9 for 1 total"),
        ("d20+1 adv vs DY-73", [3, 10, 18, 17], "attacker"),
        ("2d6 fire half", [3, 4], "7"),
        ("d8+3 crit", [2], "5"),
        ("5 cod10", [], "5"),
    ],
)
def test_the_older_rules_keep_their_results(rules, typed, faces, result):
    assert result_by(rules, typed, faces) == result


@pytest.mark.parametrize(
    ("typed", "faces", "result"),
    [
        ("d20 / d4-2 ac 10", [15, 1], "15 hits for -1"),
        ("d20 / d4-3 ac 10", [20, 1, 1], "20 crits for -1"),
        ("d20 / -d4 ac 10", [15, 2], "15 hits for -2"),
        ("d20+7 / d8+4 +2 to hit ac 15", [7], "14 misses"),
    ],
)
def test_rules_2_keep_their_results_against_armour(typed, faces, result):
    assert result_by(2, typed, faces) == result


@pytest.mark.parametrize(
    ("typed", "summary"),
    [
        ("d20+5;d20+5;d20+5;d20+5;d8+3;8d6", "mean 15.5; 15.5; 15.5; 15.5; 7.5; 28"),
        (";".join(["d20+5"] * 12), "mean 15.5; 15.5; 15.5; 15.5; 15.5; 15.5; 15.5; 15.5; 15.5; …"),
        ("d20+5; d20 dc 11", "mean 15.5; success 50%"),
    ],
)
def test_a_summary_never_cuts_a_number(typed, summary):
    assert odds(typed).summary() == summary

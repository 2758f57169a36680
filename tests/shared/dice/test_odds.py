import json
from fractions import Fraction

import pytest

from dy73.dice import DiceError, odds

# Enough that a busy machine still gives the exact answer.
AMPLE = 120


@pytest.mark.parametrize(
    ("expression", "mean"),
    [
        ("4d6kh3", "15869/1296"),
        ("d20adv", "553/40"),
        ("3d6adv", "31561/2592"),
        ("d6!o", "49/12"),
        ("d6!", "4.2"),
        ("2d6ro<2", "25/3"),
        ("2d20k1", "13.825"),
        ("6x 4d6kh3", "15869/1296"),
        ("2 * d6! - d6!p", "4.4"),
        ("100d100", "5050"),
    ],
)
def test_means_are_exact(expression, mean):
    result = odds(expression, seconds=AMPLE)
    assert result.exact
    assert result.mean == Fraction(mean)


@pytest.mark.parametrize(
    "expression",
    ["d6!", "20d6!", "5d10!!kh3", "6d10!kh3", "3d6!pkl2", "d6!adv3 + d4! * d8!", "d20!dis / 2d6!",
     "4d6!p>5", "d6! vs d6!", "5d6!!>4dh1dl1", "4d6!!pkl2", "4d4!!1kh2"],
)  # fmt: skip
def test_endless_explosions_leave_a_tiny_tail(expression):
    result = odds(expression, seconds=AMPLE)
    assert 0 < result.tail < Fraction(1, 10**12)
    assert sum(result.outcomes.values()) + result.tail == 1
    assert sum(v * p for v, p in result.chances()) == pytest.approx(result.mean, abs=1e-6)


@pytest.mark.parametrize("kept", ["kh4", "kl4", "dl1", "dh2dl1", "dh1dl3", "kh5>3f1", "dh1dl1=3"])
@pytest.mark.parametrize("die", ["d5", "dF", "d5r1", "d5ro1", "d5min2"])
def test_every_way_to_keep_dice_agrees_with_keeping_whole_rolls(die, kept):
    if die == "dF":
        kept = kept.replace("3f1", "1").replace("=3", "=0")
    as_dice, as_rolls = f"7{die}{kept}", "{" + ", ".join([die] * 7) + "}" + kept
    assert odds(as_dice, any_dice=True).outcomes == odds(as_rolls, any_dice=True).outcomes


def test_an_opposed_roll_has_win_tie_and_loss():
    assert odds("d6 vs d6").opposed == (Fraction(15, 36), Fraction(6, 36), Fraction(15, 36))


def test_an_attack_has_a_critical_chance_and_damage():
    result = odds("d20cs>19 adv + 5 / 1d8 + 2")
    assert result.attack.critical == Fraction(19, 100)
    assert result.mean == Fraction(13, 2) * Fraction(119, 100)
    assert result.outcomes[20] == Fraction(19, 100) / 64


def test_json_has_fraction_strings():
    assert odds("d2 * 1.5").to_json() == {
        "expression": "d2 * 1.5",
        "exact": True,
        "mean": "9/4",
        "outcomes": {"3/2": "1/2", "3": "1/2"},
        "tail": "0",
    }


def test_json_carries_integers_too_long_for_str():
    text = json.dumps(odds("10000d6kh1", seconds=AMPLE).to_json()["outcomes"]["1"])
    assert len(text) == len('"1/"') + 7782


@pytest.mark.parametrize(
    ("expression", "summary"),
    [
        ("2d6", "mean 7, 2 to 12"),
        ("5", "mean 5, always 5"),
        ("d6!", "mean 4.2, at least 1"),
        ("5 - d6!", "mean 0.8, at most 4"),
        ("d6! - d6!", "mean 0, no limit either way"),
        ("d6!kh1", "mean 3.5, 1 to 6"),
        ("3x d4", "each: mean 2.5, 1 to 4"),
        ("d20 vs d20", "win 47.5%, tie 5%, loss 47.5%"),
        ("d20 / d6 + 1.5", "critical 5%, mean damage 5.25"),
    ],
)
def test_the_summary_is_one_short_line(expression, summary):
    assert odds(expression).summary() == summary


def test_what_is_out_of_reach_is_estimated_and_says_so():
    result = odds("9000d100kh4000", seconds=0.05)
    assert not result.exact
    assert result.summary().startswith("estimate")
    assert result.to_json()["samples"] == result.samples >= 2
    assert sum(result.outcomes.values()) == 1
    assert result.mean == pytest.approx(313_100, rel=0.02)


def test_an_estimate_keeps_the_parts_of_an_attack_and_a_contest():
    result = odds("d20cs>1 / 3 vs 0", seconds=0)
    assert not result.exact
    assert (result.attack.critical, result.attack.mean_damage, result.opposed.win) == (1, 6, 1)


def test_a_possible_division_by_zero_is_refused():
    with pytest.raises(DiceError, match="divide by zero") as caught:
        odds("d6 / (d6 - 1)")
    assert caught.value.position == 3

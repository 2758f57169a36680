import pytest

from dy73.dice import DiceError, roll


@pytest.mark.parametrize(
    ("expression", "position", "hint"),
    [
        ("2d13", 1, "d2, d3, d4, d6, d8, d10, d12, d20, d100 or dF; others need --any-dice"),
        ("", 0, "Expected dice"),
        ("2d6 +", 5, "Expected dice"),
        ("2d", 2, "sides"),
        ("0d6", 0, "at least one"),
        ("2d6 3", 4, "Expected + -"),
        ("2d6 d8", 4, "Join dice"),
        ("2d6 fire + d4", 9, "[brackets]"),
        ("d20 stealth +5", 12, "[brackets]"),
        ("d20kick", 3, "modifier"),
        ("(d6", 0, "never closed"),
        ("d6)", 2, "never opened"),
        ("d6[fire", 2, "closing ]"),
        ("d6 / 0", 3, "zero"),
        ("d6 / (d4 * 0)", 3, "zero"),
        ("d20adv4", 3, "to 3"),
        ("d20adv2adv2", 0, "at most 3"),
        ("5 adv", 2, "needs dice"),
        ("d6r<6", 0, "never end"),
        ("d6r<5!", 0, "never end"),
        ("d6!>1", 0, "never end"),
        ("d6f1", 0, "target"),
        ("d6>", 3, "number must follow"),
        ("d20+5 > 15", 6, "straight after dice"),
        ("d6 vs d6 vs d6", 9, "two sides"),
        ("d20/d6 vs d20/d6", 13, "Only the side before vs"),
        ("0x d6", 0, "at least once"),
        ("d6 + 2x d6", 6, "comes first"),
        ("1" + "+1" * 500, 1000, "1,000 characters"),
        ("10001d6", 0, "10,000"),
        ("5000d6 + 2501d6adv", 9, "10,000"),
        ("2x 5001d6", 3, "10,000"),
        ("10000d6!", 0, "10,000"),
        ("(" * 51 + "1" + ")" * 51, 50, "50 levels"),
        ("999999999999x 1", 0, "repeats"),
        ("9" * 19, 0, "18 digits"),
        ("d6 * 999999999999 * 999999999999", 0, "too large"),
        ("d6" + "/7" * 400, 184, "too long"),
        ("d٦", 1, "sides"),
        ("6d6!!>7", 3, "No face would explode"),
    ],
)
def test_an_error_points_at_the_place_and_says_what_would_work(expression, position, hint):
    with pytest.raises(DiceError) as caught:
        roll(expression)
    assert hint in caught.value.message
    assert caught.value.position == position
    assert f"character {position + 1}" in str(caught.value)


def test_the_limits_themselves_are_allowed():
    assert len(roll("10000d6").rolls) == 10_000
    assert roll("(" * 50 + "d6" + ")" * 50, [2]).total == 2
    assert roll("-" * 998 + "d6", [2]).total == 2


def test_other_dice_need_any_dice_and_must_still_end():
    assert roll("2d13", [13, 1], any_dice=True).total == 14
    assert roll("d1!o", any_dice=True).total == 2
    with pytest.raises(DiceError, match="never end"):
        roll("d1!", any_dice=True)


@pytest.mark.parametrize(
    ("faces", "problem"),
    [([4], "Too few"), ([4, 6, 1], "Too many"), ([4, 7], "impossible"), ([0, 1], "impossible")],
)
def test_given_faces_must_fit_exactly(faces, problem):
    with pytest.raises(DiceError, match=problem):
        roll("2d6", faces)


@pytest.mark.parametrize("expression", ["21d6", "3x 7d6", "11d6adv", "d6!", "d6r6", "21x 1"])
def test_max_dice_counts_every_die(expression):
    with pytest.raises(DiceError, match=r"limit.* 20\b"):
        roll(expression, source=lambda sides: sides, max_dice=20)


def test_a_repeat_cannot_multiply_long_arithmetic():
    with pytest.raises(DiceError, match="repeats"):
        roll("500x d6" + "*1.5/1.5" * 100, max_dice=500)

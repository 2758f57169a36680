import pytest

from dy73.dice import DiceError, roll


@pytest.mark.parametrize(
    ("expression", "position", "hint"),
    [
        ("2d13", 1, "d2, d3, d4, d6, d8, d10, d12, d20, d100 or dF; others need --any-dice"),
        ("", 0, "Expected dice"),
        ("2d6 +", 5, "Expected dice"),
        ("2d", 2, "sides"),
        ("2d6 3", 4, "Expected + -"),
        ("2d6 d8", 4, "Join dice"),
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
        ("d20+5 / d8 ac", 11, "ac 15"),
        ("d20+5 dc hard", 6, "dc 15"),
        ("d20+5 > 15", 6, "d20+5 dc 15"),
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
        ("{d6, d8", 0, "add a }"),
        ("d6}", 2, "add a {"),
        ("{d6, d8)", 7, "closing }"),
        ("{d6, d8}!", 8, "on the dice inside"),
        ("{2d6*2}kh1", 0, "A group of one"),
        ("{2d6-d4}kh1", 0, "A group of one"),
        ("max(2d6)", 0, "2d6kh1"),
        ("d6min5max2", 0, "swap"),
        ("d20 dc 5+d4", 4, "use vs"),
        ("d20 dc 5 dc 6", 9, "one number"),
        ("d20 ac 15", 4, "d8+3 ac 15"),
        ("d20 / d8 dc 15", 9, "write ac 15"),
        ("d20 vs d20 dc 15", 11, "one thing"),
        ("d20k1" + "goblin" * 150, 5, "modifier"),
        ("d20; 3d", 7, "sides"),
        ("d20 take advantage of him", 9, "last if it counts"),
        ("{" * 51 + "1" + "}" * 51, 50, "50 levels"),
        ("max(1, " * 51 + "1" + ")" * 51, 353, "50 levels"),
        ("{5000d6, 5001d6}kh1", 9, "10,000"),
        ("{5001d6}adv", 1, "10,000"),
        ("5000d6; 5001d6", 8, "10,000"),
        ("(10001)d6", 7, "10,000"),
        ("(d6 * 999999999999)d6", 19, "10,000"),
        ("{" * 30 + "0d6" + "}adv3" * 30, 0, "advantage within advantage"),
        ("10000x 0d6+0d6+0d6", 0, "repeats"),
        ("9000x 1; 9000x 1", 0, "repeats"),
        ("d20cs>1 / 5001d6 ac 1", 10, "10,000"),
    ],
)
def test_an_error_points_at_the_place_and_says_what_would_work(expression, position, hint):
    with pytest.raises(DiceError) as caught:
        roll(expression)
    assert hint in caught.value.message
    assert caught.value.position == position
    assert f"character {position + 1}" in str(caught.value)


@pytest.mark.parametrize(
    ("expression", "meant"),
    [
        ("4d6-L", "4d6dl1"),
        ("4d6-2H", "4d6dh2"),
        ("4d6pl1", "4d6dl1"),
        ("4d6 d1", "4d6d1"),
        ("3w20", "3d20"),
        ("d20+5>15", "d20+5 dc 15"),
        ("(2d6)>=8", "(2d6) dc 8"),
        ("d66", "d6*10+d6"),
        ("d666", "d6*100+d6*10+d6"),
        ("d00", "d100"),
        ("d20+5 d8+3", "5d8"),
        ("4d6r!=5", "r<4r>6"),
        ("4d6ro<>5", "ro<4ro>6"),
        ("3d6e6", "3d6!6"),
        ("3d6 ie6", "3d6!6"),
        ("3d6x", "3d6!"),
        ("3d6xo", "3d6!o"),
        ("2d6 ir2", "2d6r2"),
        ("2d20b1", "2d20kh1"),
        ("6 4d6", "6x 4d6"),
        ("4d6kh3 x6", "6x"),
        ("(d8, d6)kh1", "{2d6, d12}kh1"),
        ("(2d6+d8)kh2", "braces"),
        ("d20+5 cs>19", "d20cs>19 + 5"),
        ("4d6+2kh3", "4d6kh3 + 2"),
        ("4d6+2 drop lowest", "4d6dl1 + 2"),
        ("2d6 reroll ones", "r1"),
        ("3d6 exploding", "!"),
        ("8d6 fire halved", "floor("),
        ("6d10 difficulty 7", ">7"),
        ("d20+5 min 10", "max(…, 10)"),
        ("2d6, d8", ";"),
        ("2d6 fire and d4 cold", "+"),
        ("2(d6)", "2 * ("),
        ("[[2d6]]", "round brackets"),
        ("d20+@dex", "number itself"),
        ("stealth d20", "d20 stealth"),
    ],
)
def test_a_refusal_names_what_was_meant(expression, meant):
    with pytest.raises(DiceError) as caught:
        roll(expression)
    assert meant in caught.value.message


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


@pytest.mark.parametrize(
    "expression",
    ["21d6", "3x 7d6", "11d6adv", "d6!", "d6r6", "21x 1", "(d20)d6", "{d6!, 1}kl1", "{9d6+d6!}kh1"],
)
def test_max_dice_counts_every_die(expression):
    with pytest.raises(DiceError, match=r"limit.* 20\b"):
        roll(expression, source=lambda sides: sides, max_dice=20)


def test_a_repeat_cannot_multiply_long_arithmetic():
    with pytest.raises(DiceError, match="repeats"):
        roll("500x d6" + "*1.5/1.5" * 100, max_dice=500)

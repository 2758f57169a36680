"""No part of a roll is ever taken for a comment."""

import re
from random import Random

import pytest

from dy73.dice import DiceError, roll


def comment_of(rolled):
    return " ".join(note[2:] for note in rolled.shown()["notes"] if note.startswith("# "))


@pytest.mark.parametrize(
    ("expression", "faces", "result"),
    [
        ("1d8+3 slashing plus 2d6 fire", [2, 3, 4], "12"),
        ("2d6 fire + d4", [2, 3, 4], "9"),
        ("2d6 plus 3", [1, 2], "6"),
        ("2d6 minus d4", [1, 2, 4], "-1"),
        ("4d6 drop lowest", [3, 4, 5, 6], "15"),
        ("4d6 drop the lowest two + 1", [3, 4, 5, 6], "12"),
        ("4d6 keep highest 3 strength", [3, 4, 5, 6], "15"),
        ("4d6 keep 1 worst", [3, 4, 5, 6], "3"),
        ("d6rr3", [3, 1], "1"),
        ("6d10 t7", [1, 2, 7, 8, 9, 3], "3"),
        ("d20 — 3", [10], "7"),
        ("d20+5 with advantage.", [3, 17], "22"),
        ("d20+5 advantage.", [3, 17], "22"),
        ("d20+5 (advantage)", [3, 17], "22"),
        ("d20+5 with disadvantage on stealth", [3, 17], "8"),
        ("6#4d6kh3", [1, 2, 3, 4] * 6, "9, 9, 9, 9, 9, 9"),
        ("d20cs=10 / d8", [15, 4], "15 for 4"),
        ("d20cs=10 / d8", [10, 4, 2, 1], "10 for 4, confirm: 2 for 5 total"),
        ("d20+5 stealth against DC 15", [9], "14, a failure"),
        ("d20+5 to hit / d8+3 slashing vs AC 15", [10, 5], "15 hits for 8"),
        ("d20 stealth vs d20 perception", [10, 5], "attacker"),
        ("d20 to hit; d8 damage", [10, 5], "10, 5"),
        ("1 d20 + 2 d6", [10, 5, 1], "16"),
        ("d20 + 2 d 6", [10, 5, 1], "16"),
    ],
)
def test_words_that_belong_to_the_roll_count(expression, faces, result):
    assert roll(expression, faces).shown()["result"] == result


@pytest.mark.parametrize(
    "expression",
    [
        "d20+5 d8+3",
        "4d6r!=5",
        "d20 with my +1 sword",
        "d20 stealth ＋３",
        "d20 then d\u200b6",
        "d20 stealth plus three",
        "d20#+3",
        "d20 hit - d8",
        "4d6 strength kh3",
        "2d6 twice",
    ],
)
def test_what_could_be_read_two_ways_is_refused(expression):
    with pytest.raises(DiceError):
        roll(expression)


@pytest.mark.parametrize(
    ("after", "comment"),
    [
        ("perception", "perception"),
        ("attack goblin 2", "attack goblin 2"),
        ("level 3 spell", "level 3 spell"),
        ("# plus 2d6; drop lowest dc 5 adv", "plus 2d6; drop lowest dc 5 adv"),
        ("save for half", "save for half"),
        ("max", "max"),
        ("drop kick", "drop kick"),
        ("keep watch; 3 hours", "keep watch; 3 hours"),
        ("— perception", "— perception"),
        ("(stealth)", "(stealth)"),
    ],
)
@pytest.mark.parametrize(("start", "total"), [("d20+5", 15), ("d20", 10)])
def test_other_words_are_a_comment(start, total, after, comment):
    rolled = roll(f"{start} {after}", [10])
    assert (rolled.total, comment_of(rolled)) == (total, comment)


WORDS = ["fire", "goblin", "to hit", "and", "then", "Sneak Attack", "dégâts", "with", "level 3"]
DICE = ["d6", "2d6", "3D8", "d%", "4dF", "2 d 6", "1d4!", "２ｄ６", "3w20"]
MODIFIERS = (
    "kh1|kl2|dl1|dh1|k3|r1|ro<2|!|!!|!p|>5|>=5|<3|=4|t7|f1|cs19|cf<2|min2|ma5|e6|ie6|rr1|adv|dis|"
    "advantage|disadvantage|drop lowest|keep highest 3|reroll 1s|explode on 6|dc 15|AC 12|vs 13"
)
ARITHMETIC = (
    "+3|+ 3|-2|- 2|−2|— 3|*2|× 2|/2|÷ 2|x2|+(1+2)|＋３|plus 3|minus 1|times 2|plus three|"
    "divided by 2"
)
NOTATION = DICE + MODIFIERS.split("|") + ARITHMETIC.split("|")


def test_no_accepted_input_leaves_dice_a_modifier_or_arithmetic_in_its_comment():
    random, accepted, with_both = Random(16), 0, 0
    for _ in range(4000):
        pieces = [
            random.choice(random.choice([WORDS, NOTATION])) for _ in range(random.randint(1, 4))
        ]
        text = random.choice(["d20", "d20+5", "4d6", "d20+5 / d8", "{d8, d6}kh1", "2d6[fire]"])
        for piece in pieces:
            text += random.choice([" ", " ", " ", " ", "  ", ", ", "; ", "\xa0"]) + piece
        text += random.choice(["", "", "", ".", " "])
        try:
            rolled = roll(text, seed=1)
        except DiceError:
            continue
        # All that a comment may hold is the plain words, and the punctuation between them.
        left = comment_of(rolled)
        for word in WORDS:
            left = left.replace(word, "")
        assert not re.sub(r"[ ,.;#]", "", left), text
        accepted += 1
        with_both += bool(comment_of(rolled)) and any(piece in NOTATION for piece in pieces)
    assert accepted > 650
    assert with_both > 160

import json
import subprocess
import sys
from fractions import Fraction

import msgpack
import pytest

from dy73.dice import roll


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d6", [4, 6], 10),
        ("d20 + 5", [12], 17),
        ("3d4 * 1.5", [1, 3, 4], 12),
        ("3d4 * 1.5", [1, 3, 3], Fraction(21, 2)),
        ("2d10 + 3d8 - 5", [7, 10, 2, 6, 1], 21),
        ("1+2+3", [], 6),
        ("(-1d20+4)", [20], -16),
        ("10 - 2 - 3", [], 5),
        ("2 + d6 * 3", [4], 14),
        ("0.1 + 0.2 - .3", [], 0),
        ("d6 / 3 * 3", [1], 1),
        ("floor(d6 / 2) + ceil(d6 / 2)", [3, 3], 3),
        ("round(d6 / 2)", [5], 3),
        ("round(-d6 / 2)", [5], -2),
        ("2 D6 × 2 − 1", [1, 2], 5),
        ("d%", [100], 100),
        ("4dF + 1", [-1, 0, 1, 1], 2),
        ("4dFr=-1", [-1, 0, 1, 1, 0], 2),
        ("d20adv3", [3, 17, 9, 11], 17),
        ("2d10dis", [9, 1, 4, 5], 9),
        ("d20adv2dis", [3, 17], 17),
        ("d20adv dis", [3], 3),
        ("d20+5 adv", [3, 17], 22),
        ("d20+5 Advantage", [3, 17], 22),
        ("d20+d4 disadvantage", [3, 17, 4], 7),
        ("d20+5 stealth dis", [3, 17], 8),
        ("d4 + d20 adv + 1", [1, 3, 17], 19),
        ("2d6!", [4, 6, 5], 15),
        ("2d6!", [6, 1, 2], 9),
        ("2d6!p", [4, 6, 5], 14),
        ("d6!p", [6, 6, 3], 13),
        ("d6!o", [6, 6], 12),
        ("d6!po", [6, 6], 11),
        ("d6!>3", [3, 4, 1], 8),
        ("d6!3", [3, 6], 9),
        ("2d6!kh1", [6, 2, 5], 6),
        ("2d6!!kh1", [6, 2, 5], 8),
        ("6d6>5", [1, 2, 3, 4, 5, 6], 2),
        ("6d6 >= 5", [1, 2, 3, 4, 5, 6], 2),
        ("6d6<2", [1, 2, 3, 4, 5, 6], 2),
        ("6d6<=2", [1, 2, 3, 4, 5, 6], 2),
        ("6d6=5", [1, 2, 3, 4, 5, 6], 1),
        ("6d6>5f1", [1, 1, 1, 4, 5, 6], -1),
        ("6d10>=8!", [10, 8, 9, 1, 2, 3, 4], 3),
        ("6d10>=8!>=9", [9, 8, 8, 1, 2, 3, 4], 3),
        ("2d6>7!!", [6, 1, 5], 1),
        ("4d6kh3", [1, 4, 2, 6], 12),
        ("4d6 k3", [1, 4, 2, 6], 12),
        ("4d6kl1", [1, 4, 2, 6], 1),
        ("4d6dh1", [1, 4, 2, 6], 7),
        ("4d6dl1", [1, 4, 2, 6], 12),
        ("4d6d1", [1, 4, 2, 6], 12),
        ("4d6dh1dl1", [1, 4, 2, 6], 6),
        ("2d6kh3", [1, 4], 5),
        ("1d4r1r4", [4, 1, 3], 3),
        ("2d6ro<2", [2, 1, 5], 6),
        ("d6r1!", [1, 6, 1, 2], 8),
        ("3d6>5kh2!r1adv", [1, 6, 5, 2, 3, 2, 2, 5], 2),
        ("3d6advr1>5kh2!", [1, 6, 5, 2, 3, 2, 2, 5], 2),
        ("2d6[fire] + 1[magic]", [4, 6], 11),
        ("d20adv + 5 # for luck", [3, 17], 22),
        ("d20 # + 5 with advantage", [3], 3),
        ("d20 / 2", [5], Fraction(5, 2)),
        ("(d20 / d4)", [20, 4], 5),
        ("d12 / d4", [12, 4], 3),
    ],
)
def test_the_total_follows_from_the_faces(expression, faces, total):
    result = roll(expression, faces)
    assert result.total == total
    assert type(result.total) is type(total)
    assert result.to_json()["rolls"] == faces


@pytest.mark.parametrize(
    "words",
    ["please", "dodge", "kick", "disarm", "advance", "rod", "for luck", "fire!", "save vs poison",
     "Dex (acrobatics)", "with my sword", "dégâts", "攻撃", "round 2", "floor is lava", "xp",
     "without advantage", "stealth, No adv"],
)  # fmt: skip
def test_plain_words_are_a_comment(words):
    assert roll(f"1d20+2 {words}", [7]).total == 9
    result = roll(f"1d20 {words}", [7])
    assert result.total == 7
    assert result.shown()["notes"] == [f"# {words}"]


@pytest.mark.parametrize(
    ("expression", "faces", "text"),
    [
        ("d20+3 vs d20+1", [10, 14], "defender"),
        ("d20+3 vs 13", [10], "tie"),
        ("d20 adv vs d20dis", [2, 10, 14, 9], "attacker"),
        ("d20cs>19 + 5 / 1d8 + 2", [19, 5, 15, 6], "24 for 7, confirm: 20 for 15 total"),
        ("d20cs>19 + 5 / 1d8 + 2", [18, 5], "23 for 7"),
        ("d20 / 1d4 + 1d6", [20, 1, 2, 10, 3, 4], "20 for 3, confirm: 10 for 10 total"),
        ("d20dis / d6", [20, 4, 3], "4 for 3"),
        ("d20 / d6 adv", [4, 20, 3, 1, 2, 5], "20 for 3, confirm: 2 for 8 total"),
        ("d4 + d20 / d6 / 2", [4, 19, 3], "23 for 1.5"),
        ("d6cs / 4", [6, 1], "6 for 4, confirm: 1 for 8 total"),
        ("d6 / 3", [2], "0.67"),
        ("-d6 / 1000", [1], "0"),
    ],
)
def test_the_result_reads_as_at_a_table(expression, faces, text):
    assert roll(expression, faces).shown()["result"] == text


def test_an_attack_reports_its_parts():
    assert roll("d20cs>19 + 5 / 1d8 + 2", [19, 5, 15, 6]).to_json() == {
        "expression": "d20cs>19 + 5 / 1d8 + 2",
        "rolls": [19, 5, 15, 6],
        "result": 15,
        "attack": {"to_hit": 24, "damage": 7, "critical": True, "confirm": 20, "total_damage": 15},
    }


def test_an_opposed_roll_reports_the_margin():
    data = roll("d20+3 vs d20+1", [10, 14]).to_json()
    assert data["result"] == -2
    assert data["opposed"] == {"attacker": 13, "defender": 15, "winner": "defender"}


@pytest.mark.parametrize("expression", ["d20+5 / d8 vs d20", "d20+5 vs d20 / d8"])
def test_an_attack_can_be_opposed(expression):
    data = roll(expression, [10, 7, 12]).to_json()
    assert (data["result"], data["attack"]["total_damage"]) == (3, 7)


def test_a_repeat_holds_each_roll_and_their_sum():
    result = roll("3x 2d6kh1", [1, 2, 3, 4, 6, 5])
    assert [single.to_json()["rolls"] for single in result.each] == [[1, 2], [3, 4], [6, 5]]
    assert result.to_json()["result"] == 12
    assert result.each[0].each == (result.each[0],)


@pytest.mark.parametrize(
    ("expression", "faces", "marks"),
    [
        ("d6!>3", [3, 4, 1], ["exploded", "extra exploded", "extra"]),
        ("2d6r1kh1", [1, 2, 3], ["rerolled", "dropped", ""]),
        ("2d6>5f1adv", [1, 1, 6, 1], ["dropped", "dropped", "success", "failure"]),
        ("d20adv / d4", [20, 1, 4, 2, 3, 1], ["critical", "dropped", "", "dropped", "", ""]),
        ("d20 vs d20", [20, 1], ["critical", "defender fumble"]),
        ("2d20", [20, 1], ["", ""]),
    ],
)
def test_each_die_is_marked_with_what_became_of_it(expression, faces, marks):
    assert [" ".join(die["marks"]) for die in roll(expression, faces).shown()["dice"]] == marks


@pytest.mark.parametrize(
    ("expression", "note"),
    [
        ("6d6>5", "6d6: count 5 or more"),
        ("d20cs>19 / d8", "d20: critical on 19–20"),
        ("6d10>=8!>=9", "6d10: explode on 9 or more, count 8 or more"),
        ("2d6[fire] + 3[cold]", "2d6 [fire], 3 [cold]"),
    ],
)
def test_the_notes_say_how_the_roll_was_read(expression, note):
    assert note in roll(expression, seed=1).shown()["notes"]


def test_a_source_is_asked_for_each_die_in_a_frozen_order():
    asked, answers = [], iter([1, 20, 3, 6, 2, 1, 5, 7, 4, 3, 9])

    def source(sides):
        asked.append(sides)
        return next(answers)

    result = roll("d20r1adv vs d12 / d6! + dF", source=source)
    assert asked == [20, 20, 20, 6, 6, 3, 20, 20, 6, 3, 12]
    assert result.rolls == [1, 20, 3, 6, 2, -1, 5, 7, 4, 1, 9]
    assert result.shown()["dice"][5] == {"sides": 3, "face": -1, "marks": [], "fate": True}


def test_a_seed_repeats_and_every_face_comes_up():
    assert roll("300d6", seed=1).rolls == roll("300d6", seed=1).rolls != roll("300d6", seed=2).rolls
    assert set(roll("300d6", seed=1).rolls) == {1, 2, 3, 4, 5, 6}
    assert set(roll("300dF", seed=1).rolls) == {-1, 0, 1}


def test_labels_and_comments_are_harmless_and_sendable():
    result = roll("d6[\x1b[31mred\x9b] # a\ud800\u202e\nb", [1])
    assert result.shown()["notes"] == ["d6 [[31mred]", "# a b"]
    for data in (result.to_json(), result.shown()):
        assert msgpack.unpackb(msgpack.packb(data)) == json.loads(json.dumps(data)) == data


def test_rolling_does_not_load_the_odds():
    code = "import sys; from dy73.dice import odds, roll; roll('2d6'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dy73.dice.rolling" in loaded
    assert "dy73.dice.probability" not in loaded

"""What is typed after a saved roll's name goes to the part of the roll that it is meant for."""

import pytest

from dy73.dice import DiceError, odds, roll
from dy73.dice.table_notation import TableRollText
from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.names import RollNames

NAMES = RollNames(
    {
        "check": "d20+5 dc 15",
        "hit": "d20+5 / d8 ac 15",
        "sword": "d20+7 / d8+4",
        "duel": "d20+3 vs d20+1",
        "foe": "d20+3 vs DY-73",
        "lunge": "d20+5 vs 15 / d8",
        "bow": "d20+5 to hit / d8[piercing] vs AC 15 with advantage",
        "blessed": "d20+d4 adv",
        "savage": "2d6 adv",
        "pool": "3d10 dc 2",
        "flurry": "hit; hit + 1",
        "bless": "d4",
        "punch": "d20+5; 3",
    }.items()
)


def spelled(line):
    return TableRollText(NAMES.expand(line)).expression


@pytest.mark.parametrize(
    ("line", "faces", "result"),
    [
        ("check + 2", [9], "16, a success"),
        ("hit ac 12", [7, 3], "12 hits for 3"),
        ("sword +2 to hit ac 15", [7, 3], "16 hits for 7"),
    ],
)
def test_the_result_is_the_one_that_the_player_meant(line, faces, result):
    assert roll(spelled(line), faces).shown()["result"] == result


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("check - bless stealth", "d20+5-d4 dc 15"),
        ("check plus 2 dc 12", "d20+7 dc 12"),
        ("check vs d20", "d20+5 vs d20"),
        ("hit + 2", "d20+5 / d8+2 ac 15"),
        ("hit + d6 fire vs AC 12 goblin", "d20+5 / d8+d6 ac 12"),
        ("hit + bless to hit", "d20+5+d4 / d8 ac 15"),
        ("hit +2[to hit]", "d20+7 / d8 ac 15"),
        ("hit +1 to hit and damage", "d20+6 / d8+1 ac 15"),
        ("sword -5 to hit +10 damage ac 15", "d20+2 / d8+14 ac 15"),
        ("sword +10 damage -5 attack adv", "d20adv+2 / d8+14"),
        ("sword ac 15 +2 to hit", "d20+9 / d8+4 ac 15"),
        ("sword + d6 sneak attack", "d20+7 / d8+4+d6"),
        ("sword vs d20+3 to hit", "d20+7 / d8+4 vs d20+3"),
        ("duel + 2", "d20+5 vs d20+1"),
        ("duel adv + 2", "d20adv+5 vs d20+1"),
        ("duel vs 13", "d20+3 vs 13"),
        ("foe + 2", "d20+5 vs d20+3"),
        ("foe adv", "d20adv+3 vs d20+3"),
        ("foe dc 9", "d20+3 dc 9"),
        ("lunge + 2", "d20+5 / d8+2 vs 15"),
        ("lunge + 2 to hit ac 9", "d20+7 / d8 ac 9"),
        ("bow + 2", "d20adv+5 / d8+2 ac 15"),
        ("bow dis + 2 vs d20", "d20+5 / d8+2 vs d20"),
        ("blessed + 2", "d20adv+d4+2"),
        ("blessed * 2", "(d20adv+d4) * 2"),
        ("blessed / d8 ac 15", "d20adv+d4 / d8 ac 15"),
        ("savage + d20", "2d6adv + d20"),
        ("punch + 1", "d20+6; 4"),
        ("pool>7", "3d10>7 dc 2"),
        ("flurry +2 to hit ac 12", "d20+7 / d8 ac 12; d20+7 / d8+1 ac 12"),
    ],
)
def test_an_addition_never_lands_on_the_target_or_the_rival(line, meant):
    found, expected = (
        [each.to_json() | {"expression": ""} for each in odds(text, seconds=60).each]
        for text in (spelled(line), meant)
    )
    assert found == expected


def test_dy73_stays_the_rival():
    assert NAMES.expand("foe") == "d20+3 vs DY-73 foe"
    assert NAMES.expand("foe + 2") == "d20+3 + 2 vs DY-73 d20+3 foe"


@pytest.mark.parametrize(
    "line", ["sword half", "hit crit", "bless exploding", "hit +2 to ac", "hit + d4 lucky to hit"]
)
def test_a_word_that_would_be_ignored_is_refused_after_a_name_too(line):
    with pytest.raises((DiceError, LineError)):
        roll(spelled(line))

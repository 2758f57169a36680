"""Generated expressions, checked against other ways of getting the same answer."""

import json
from collections import Counter
from fractions import Fraction
from math import floor
from random import Random

import d20
import icepool
import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dy73.dice import DiceError, odds, roll

AMPLE = 120
NOTATION = (
    "d d6 d20 2d6 3d4 dF d% 0 1 2 6 19 500 .5 1.5 99999999999999999 + - * / ( ) ! !! !o !p > < = "
    ">= k kh kl dh dl r ro f cs adv dis adv3 vs x 3x floor( round( [ ] [a] # kick × − é"
)
PIECES = [*NOTATION.split(), "\x1b", "\ud800", *" " * 8]


def check_result_or_refusal(text):
    try:
        result = roll(text, seed=1, any_dice=True, max_dice=500)
        chances = odds(text, any_dice=True, seconds=0.002)
    except DiceError as error:
        assert 0 <= error.position <= len(text)
        assert error.message.isprintable()
        return False
    for data in (result.to_json(), result.shown()):
        sent = msgpack.unpackb(msgpack.packb(data))
        assert sent == json.loads(json.dumps(data, allow_nan=False)) == data
    assert all(note.isprintable() for note in result.shown()["notes"])
    assert len(chances.summary()) <= 60
    return True


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(), st.sampled_from(["", "d6", "d6 ", "d6 #", "d6["]))
def test_any_text_gives_a_result_or_a_dice_error(text, start):
    check_result_or_refusal(start + text)


def test_any_jumble_of_notation_gives_a_result_or_a_dice_error():
    random = Random(1)
    jumbles = [
        random.choice(["", "d20", "3d6"]) + "".join(random.choices(PIECES, k=random.randint(1, 7)))
        for _ in range(4000)
    ]
    assert sum(map(check_result_or_refusal, jumbles)) > 200


def some_group(random, counts, endless):
    """Small dice with any mix of modifiers, in any order."""
    sides = random.choice(["2", "3", "4", "F"])
    explosions = ["!o", "!po", "!!o", "!!po", "!o=1"] + ["!", "!p", "!!", "!!p", "!=1"] * endless
    kinds = [
        ["ro1", "ro<2", "ro1ro3"] + ["r1", "r2ro1"] * (endless and sides in "34"),
        explosions,
        ["kh1", "kl1", "kh2", "kl2", "dl1", "dh1", "dh1dl1", "dl1kl1", "kh2dh1", "kh0"],
        [">=2", "<1", "=2", ">3f1", ">2f<2"],
        ["adv", "dis"],
        ["cs>2", "cs>3"],
    ]
    chosen = [random.choice(kind) for kind in kinds if random.random() < 0.4]
    random.shuffle(chosen)
    # A bare explosion would take a target that came straight after it for its threshold.
    chosen.sort(key=lambda modifier: modifier[0] not in "<>=")
    return f"{random.choice(counts)}d{sides}{''.join(chosen)}"


def some_expression(random, counts, endless):
    shape = random.choice(
        ["A"] * 6
        + ["A + B", "A - B * 1.5", "A * B", "floor((A / 2))", "round(-A * .5) + 1", "A vs B"]
        + ["(A / (B + 99))", "Acs / d2", "Acs / d2", "Acs + 1 / d2 vs d2"]
    )
    first, second = (some_group(random, counts, endless) for _ in range(2))
    return (
        shape.replace("Acs", "A" if "cs" in first else "Acs")
        .replace("A", first)
        .replace("B", second)
    )


def every_roll(expression, most_rolls, most_dice):
    """Each way that the dice can fall, with its chance; None if there are too many ways."""
    found, waiting = [], [()]
    for _ in range(most_rolls):
        if not waiting:
            return found
        start, drawn, ways = waiting.pop(), [], 1

        def source(sides, start=start, drawn=drawn):
            nonlocal ways
            ways *= sides
            if len(drawn) >= len(start):
                waiting.extend((*drawn, face) for face in range(2, sides + 1))
            drawn.append(start[len(drawn)] if len(drawn) < len(start) else 1)
            return drawn[-1]

        try:
            result = roll(expression, source=source, max_dice=most_dice)
            found.append((result, Fraction(1, ways)))
        except DiceError as error:
            assert "too many dice" in error.message
    return None


@pytest.mark.parametrize(("endless", "most_dice", "tries"), [(False, 99, 200), (True, 9, 100)])
def test_odds_agree_with_rolling_every_face(endless, most_dice, tries):
    random, checked = Random(2), 0
    for _ in range(tries):
        expression = some_expression(random, [1, 1, 2, 2, 3], endless)
        if (rolls := every_roll(expression, 600, most_dice)) is None:
            continue
        counted = Counter()
        for result, chance in rolls:
            counted[result.total] += chance
        # Zero unless rerolls or explosions ran past the dice allowed.
        missed = 1 - sum(counted.values())
        found = odds(expression, seconds=AMPLE)
        slack = missed + (Fraction(1, 10**12) if found.tail else 0)
        for value in {*counted, *found.outcomes}:
            assert abs(found.outcomes.get(value, 0) - counted[value]) <= slack, expression
        if not slack:
            assert found.mean == sum(value * p for value, p in counted.items()), expression
        if found.attack:
            critical = sum(p for result, p in rolls if result.to_json()["attack"]["critical"])
            assert abs(found.attack.critical - critical) <= slack, expression
        checked += 1
    assert checked > tries / 3


def test_the_short_cut_rolls_as_the_full_evaluator_does():
    random = Random(3)
    for seed in range(1500):
        expression = some_expression(random, [1, 2, 5], endless=True)
        chance = Random(seed).random
        quick = roll(expression, seed=seed)
        full = roll(expression, source=lambda sides, chance=chance: floor(chance() * sides) + 1)
        assert (quick.to_json(), quick.shown()) == (full.to_json(), full.shown())


def larger_group(random):
    """Our spelling, and icepool's die."""
    count, sides = random.randint(4, 10), random.choice([4, 6, 8, 10])
    die, text = icepool.d(sides), f"{count}d{sides}"
    match random.randrange(4):
        case 0:
            die, text = die.reroll([1], depth="inf"), text + "r1"
        case 1:
            die, text = die.reroll([1, 2], depth=1), text + "ro<2"
    target = random.randint(3, sides)
    if pool := random.random() < 0.3:
        text += f">{target}f2"
    match random.randrange(4):
        case 0:
            die, text = die.explode([sides], depth=1), text + "!!o"
        case 1 if count < 6 and sides in (6, 8):
            die, text = die.explode([sides], depth=18), text + "!!"
    some = random.randint(1, count - 2)
    suffix, kept = random.choice(
        [
            ("", slice(None)),
            (f"kh{some}", slice(-some, None)),
            (f"kl{some}", slice(some)),
            (f"dl{some}dh1", slice(some, -1)),
        ]
    )
    if pool:
        dice = die.pool(count)[kept]
        die = dice.sum(lambda value: (value >= target) - (value == 2))
    else:
        die = die.pool(count)[kept].sum() if suffix else count @ die
    if random.random() < 0.3:
        return f"{text}{suffix}adv2", die.highest(3)
    return text + suffix, die


def test_odds_agree_with_icepool_on_larger_rolls():
    random = Random(4)
    for _ in range(40):
        (first, left), (second, right) = larger_group(random), larger_group(random)
        found, expected = odds(f"{first} - 2 * {second}", seconds=AMPLE), left - 2 * right
        chances = dict(zip(expected.outcomes(), expected.probabilities(), strict=True))
        slack = Fraction(1, 10**11) if found.tail else 0
        for value in {*chances, *found.outcomes}:
            assert abs(found.outcomes.get(value, 0) - chances.get(value, 0)) <= slack, first


@pytest.mark.parametrize(
    ("selection", "kept"),
    [("kh3", slice(-3, None)), ("kl2", slice(2)), ("dl1", slice(1, None)), ("dh1", slice(-1))],
)
@pytest.mark.parametrize(("mark", "face", "penalty"), [("!", 6, 0), ("!p", 6, 1), ("!=2", 2, 0)])
def test_extra_dice_are_kept_or_dropped_as_icepool_finds(selection, kept, mark, face, penalty):
    # A die's whole run as a tuple, six explosions deep.
    runs = Counter()
    for depth in range(7):
        for last in {1, 2, 3, 4, 5, 6} - {face}:
            first, *extras = [face] * depth + [last]
            runs[(first, *(extra - penalty for extra in extras))] += 6 ** (6 - depth)
    listed = list(runs)
    die = icepool.Die(dict(enumerate(runs.values())))
    expected = icepool.map(lambda a, b: sum(sorted(listed[a] + listed[b])[kept]), die, die)
    found = odds(f"2d6{mark}{selection}", seconds=AMPLE)
    for value, chance in found.chances():
        assert chance == pytest.approx(float(expected.probability(value)), abs=1e-5)


@pytest.mark.parametrize("expression", ["2d10+3d8-5", "4d6kh3", "(3d6kl2+2)*3-d4", "5d8kh2*2"])
def test_totals_agree_with_d20_on_its_own_faces(expression, monkeypatch):
    random, faces = Random(5), []

    def randrange(sides):
        faces.append(random.randint(1, sides))
        return faces[-1] - 1

    monkeypatch.setattr("random.randrange", randrange)
    for _ in range(20):
        faces.clear()
        assert d20.roll(expression).total == roll(expression, faces).total

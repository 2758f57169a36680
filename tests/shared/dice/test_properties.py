"""Generated expressions, checked against other ways of getting the same answer."""

import json
import re
from collections import Counter
from fractions import Fraction
from random import Random

import d20
import icepool
import msgpack
import pytest

from dy73.dice import DiceError, odds, roll
from dy73.dice.parsing.parser import parse
from dy73.dice.rolling import from_source, make_roller

AMPLE = 120
NOTATION = (
    "d d6 d20 2d6 3d4 dF d% 0 1 2 6 19 500 .5 1.5 99999999999999999 + - * / ( ) ! !! !o !p > < = "
    ">= k kh kl dh dl r ro f cs adv dis adv3 vs x 3x floor( round( [ ] [a] # kick × − é "
    "{ } , }kh1 }>3 max( min( abs( min2 ma3 cf sd ; dc ac t plus drop )d6 /r"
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


def test_any_text_gives_a_result_or_a_dice_error():
    random = Random(0)
    for _ in range(300):
        # ASCII, Latin and control characters, other scripts, and all the rest of Unicode.
        limits = random.choices([0x80, 0x100, 0x3000, 0x110000], k=random.randint(0, 12))
        text = "".join(chr(random.randrange(limit)) for limit in limits)
        check_result_or_refusal(random.choice(["", "d6", "d6 ", "d6 #", "d6["]) + text)


def test_any_jumble_of_notation_gives_a_result_or_a_dice_error():
    random = Random(1)
    jumbles = [
        random.choice(["", "d20", "3d6"]) + "".join(random.choices(PIECES, k=random.randint(1, 7)))
        for _ in range(3000)
    ]
    assert sum(map(check_result_or_refusal, jumbles)) > 150


def some_dice(random, counts, endless):
    """Small dice with any mix of modifiers, in any order."""
    sides = random.choice(["2", "3", "4", "F"])
    explosions = ["!o", "!po", "!!o", "!!po", "!o=1"] + ["!", "!p", "!!", "!!p", "!=1"] * endless
    kinds = [
        ["ro1", "ro<2", "ro1ro3"] + ["r1", "r2ro1"] * (endless and sides in "34"),
        explosions,
        ["kh1", "kl1", "kh2", "kl2", "dl1", "dh1", "dh1dl1", "dl1kl1", "kh2dh1", "kh0"],
        [">=2", "<1", "=2", ">3f1", ">2f<2"],
        ["adv", "dis"],
        ["cs>2", "cs>3", "cs=2"],
        ["min2", "max2", "mi2ma3"],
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
        + ["(A / (B + 99))", "Acs / d2", "Acs / d2", "Acs + 1 / d2 vs d2", "Acs / d3 - 2"]
    )
    first, second = (some_dice(random, counts, endless) for _ in range(2))
    return (
        shape.replace("Acs", "A" if "cs" in first else "Acs")
        .replace("A", first)
        .replace("B", second)
    )


def some_group_expression(random, counts, endless):
    """A, B and C stand for any dice, P and Q for dice that are not counted, and K for a choice."""
    groups = ["{A, B}K", "{A, B + 1, d2}K", "{(A / 2), B}K", "{P + Q}K", "{P + d2 + 1}K"]
    groups += ["{{A, d2}K, B}K", "{(d2)P + d3}K", "max(A, B)", "min(A, 2) - abs(B - 3)", "(d3-1)A"]
    plain = random.choice(groups)
    shape = random.choice(
        [plain] * 4
        + [f"{plain} dc 3", f"{plain}; d2", f"d2cs / {plain} ac 2", "A / B - 2 ac 3", "A / 2 ac 2"]
        + [f"{plain} / d2 ac 3", f"{plain} / d2 ac 2", f"{plain} + 0d2cs / d2"] * 2
    )

    def fill(match):
        if match["letter"] == "K":
            choices = ["kh1", "kl1", "kh2", "kl2", "dl1", "dh1dl1", "kh0", ">2", "<2f3", "kh2>2"]
            return random.choice(choices) + random.choice(["", "", "", "adv", "dis"])
        while True:
            dice = some_dice(random, [""] if match["counted"] else counts, endless)
            if match["letter"] in "AB" or not re.search(r"d[234F][<>=]", dice):
                return (match["counted"] or "") + dice

    return re.sub(r"(?P<counted>\))?(?P<letter>[ABPQK])", fill, shape)


def every_roll(expression, most_rolls, most_dice):
    """Each way that the dice can fall, with N for its chance of 1 in N; None if too many."""
    found, waiting = [], [()]
    try:
        # As `roll` does with a source, but built once.
        roller = make_roller(parse(expression, False), from_source(lambda n: source(n)), most_dice)
    except DiceError as error:
        assert "too many dice" in error.message
        return None
    for rolls_left in range(most_rolls, 0, -1):
        if not waiting:
            return found
        if len(waiting) >= rolls_left:
            break
        start, drawn, ways = waiting.pop(), [], 1

        def source(sides, start=start, drawn=drawn):
            nonlocal ways
            ways *= sides
            if len(drawn) >= len(start):
                waiting.extend((*drawn, face) for face in range(2, sides + 1))
            drawn.append(start[len(drawn)] if len(drawn) < len(start) else 1)
            return drawn[-1]

        try:
            found.append((roller(), ways))
        except DiceError as error:
            assert "too many dice" in error.message
    return None


def chances_of(values_and_ways):
    chances = Counter()
    for (value, ways), times in Counter(values_and_ways).items():
        chances[value] += Fraction(times, ways)
    return chances


def chance_of(part, key, rolls):
    return chances_of((result.to_json()[part][key], ways) for result, ways in rolls)[True]


@pytest.mark.parametrize(
    ("some", "counts", "endless", "most_dice", "tries"),
    [
        (some_expression, [1, 1, 2, 2, 3], False, 99, 120),
        (some_expression, [1, 1, 2, 2, 3], True, 9, 60),
        (some_group_expression, [0, 1, 1, 1, 2], False, 99, 120),
        (some_group_expression, [1, 1, 1, 2], True, 12, 40),
    ],
)
def test_odds_agree_with_rolling_every_face(some, counts, endless, most_dice, tries):
    random, checked = Random(2), 0
    for _ in range(tries):
        expression = some(random, counts, endless)
        if (rolls := every_roll(expression, 600, most_dice)) is None:
            continue
        counted = chances_of([(result.total, ways) for result, ways in rolls])
        # Zero unless rerolls or explosions ran past the dice allowed.
        missed = 1 - sum(counted.values())
        found = odds(expression, seconds=AMPLE)
        slack = missed + (Fraction(1, 10**12) if found.tail else 0)
        for value in {*counted, *found.outcomes}:
            assert abs(found.outcomes.get(value, 0) - counted[value]) <= slack, expression
        if not slack:
            assert found.mean == sum(value * p for value, p in counted.items()), expression
        if found.attack:
            critical = chance_of("attack", "critical", rolls)
            assert abs(found.attack.critical - critical) <= slack, expression
        if " ac " in expression:
            assert abs(found.attack.hit - chance_of("attack", "hit", rolls)) <= slack, expression
        if " dc " in expression:
            success = chance_of("check", "success", rolls)
            assert abs(found.check.success - success) <= slack, expression
        assert found.exact, expression
        checked += 1
    assert checked > tries / 3


def test_a_rolls_own_faces_give_it_again():
    random = Random(3)
    for seed in range(300):
        expression = (some_expression, some_group_expression)[seed % 2](random, [1, 2, 5], True)
        first = roll(expression, seed=seed)
        again = roll(expression, first.rolls)
        assert (first.to_json(), first.shown()) == (again.to_json(), again.shown())


def larger_dice(random):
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


@pytest.mark.parametrize(
    ("selection", "kept"),
    [
        ("kh4", slice(-4, None)),
        ("kl3", slice(3)),
        ("dl2", slice(2, None)),
        ("dl1dh2", slice(1, -2)),
    ],
)
def test_unlike_dice_and_rolls_are_kept_as_icepool_finds(selection, kept):
    d = icepool.d
    pools = {
        "{3d6+2d8+2d10}": [d(6)] * 3 + [d(8)] * 2 + [d(10)] * 2,
        "{2d6, d12, d8-5, 3d4, 7}": [2 @ d(6), d(12), d(8) - 5, 3 @ d(4), 7],
    }
    for group, dice in pools.items():
        expected = icepool.Pool(dice)[kept].sum()
        chances = dict(zip(expected.outcomes(), expected.probabilities(), strict=True))
        assert odds(group + selection, seconds=AMPLE).outcomes == chances


def test_odds_agree_with_icepool_on_larger_rolls():
    random = Random(4)
    for _ in range(25):
        (first, left), (second, right) = larger_dice(random), larger_dice(random)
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

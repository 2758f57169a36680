"""The mark that hides a roll, and a roll without the player's own words."""

from random import Random

import pytest

from dy73.dice import DiceError
from dy73.dice.limits import MAX_TABLE_DICE
from dy73.dice.rolling import from_source, make_roller
from dy73.dice.table_notation import TableRollText, split_hidden


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("/gm d20", "d20"),
        ("/gmroll d20", "d20"),
        ("/GR d20", "d20"),
        ("gm d20", "d20"),
        ("d20 gm", "d20"),
        ("d20 GM", "d20"),
        ("d20 /gm", "d20"),
        ("d20/gm", "d20"),
        ("d20 (gm)", "d20"),
        ("d20\tgm", "d20"),
        ("d20+6 gm stealth", "d20+6 stealth"),
        ("d20+6 stealth gm # the butler", "d20+6 stealth # the butler"),
        ("d20 # the butler /gm", "d20 # the butler"),
        ("d20 gm; d6 gm", "d20; d6"),
        ("3#d20 gm", "3#d20"),
        ("/gm", ""),
    ],
)
def test_a_roll_is_hidden_wherever_the_mark_stands(typed, rest):
    assert split_hidden(typed) == (True, rest)


@pytest.mark.parametrize(
    "typed",
    [" d20 ", "d20 # ask the gm", "d20 # /gm hides it", "d20[gm]", "d20 gm's pet", "d20 magma gmo"],
)
def test_other_words_hide_nothing(typed):
    assert split_hidden(typed) == (False, typed)


@pytest.mark.parametrize(
    ("typed", "bare"),
    [
        ("d20+6 # the butler did it", "d20+6"),
        ("d20+6 stealth", "d20+6"),
        ("2d6[fire] + d4[cold]", "2d6 + d4"),
        ("d8 slashing plus 2d6 fire", "d8 plus 2d6"),
        ("d20+5 stealth with advantage", "d20+5 adv"),
        ("d20+5 to hit / d8+3 slashing vs AC 15", "d20+5 / d8+3 AC 15"),
        ("/r 3#4d6 drop lowest strength; dF luck", "3x 4d6 drop lowest; dF"),
        ("d20+3 grapple vs DY-73 # arm wrestling", "d20+3 vs DY-73"),
        ("d20 vs dy73 2d8[claws]", "d20 vs DY-73 2d8"),
        ("d20+5 / d8 vs DY-73 + 2 ogre", "d20+5 / d8 vs DY-73 + 2"),
    ],
)
def test_the_words_are_taken_out_and_the_roll_is_left(typed, bare):
    assert TableRollText(typed).without_words() == bare


def test_a_roll_that_cannot_be_read_has_no_bare_form():
    with pytest.raises(DiceError):
        TableRollText("d20 + butler").without_words()


WORDS = ["butler", "Zoë", "butler 2", "(butler)", "— butler", "'butler'", "no advantage butler"]
LABELS = ["[butler]", "[butler; d6 # adv]", "[butler vs DY-73]", "[]"]
ADVANTAGES = ["adv", "dis", "adv2", "with advantage", "butler with disadvantage", "(advantage)"]
VALUES = (
    "d20|d20|d4|2d6!|d6s|4d6 drop lowest|4d6kh3|d20adv|2d20 adv kh1|5|.5|-d6|dF|d%|2 d6|(d4)d6|"
    "6d6>4|d20cs>18|(A)|(A+A)|{A, A}kh1|{A}|max(A, A)|floor(A)"
)
SIGNS = ["+", "+", "-", "*", "/", "plus", "minus", "×", "vs", "vs.", "vs DY-73", ";"]
ENDINGS = ["", "", "", "dc 12", "ac 12", "vs AC 12", "vs DY-73", "vs dy73"]


def some_wordy_roll(random):
    def gap():
        return random.choice(["", " ", " "])

    def words():
        kinds = random.choices([WORDS, LABELS, LABELS, ADVANTAGES], k=random.choice([0, 0, 1, 2]))
        return "".join(random.choice([" ", " ", " ", ""]) + random.choice(kind) for kind in kinds)

    def value():
        first, *rest = random.choice(VALUES.split("|")).split("A")
        return first + "".join(value() + piece for piece in rest) + words()

    text = random.choice(["", "", "", "2x ", "/r ", "[butler] "]) + value()
    for _ in range(random.randint(0, 2)):
        text += gap() + random.choice(SIGNS) + random.choice(["", " ", " ", "[butler]"]) + value()
    return text + gap() + random.choice(ENDINGS) + words() + random.choice(["", "", " # butler"])


def what_happens(text, seed):
    """The dice asked for, and all that is told of the roll except its text."""
    random, asked = Random(seed), []

    def source(sides):
        asked.append(sides)
        return random.randint(1, sides)

    rolled = make_roller(text.script(), from_source(source), MAX_TABLE_DICE)()
    told = [
        (one.to_json() | {"expression": ""}, one.shown() | {"notes": []}) for one in rolled.each
    ]
    return asked, told


def test_a_roll_without_its_words_is_the_same_roll(monkeypatch):
    # Most of these rolls are refused, and looking for advice on each is slow.
    monkeypatch.setattr("dy73.dice.parsing.parser.with_advice", lambda error, typed: error)
    random, checked = Random(3), 0
    for seed in range(3000):
        text = TableRollText(typed := some_wordy_roll(random))
        try:
            expected = what_happens(text, seed)
        except DiceError:
            continue
        bare = TableRollText(written := text.without_words())
        assert "butler" not in written and "Zoë" not in written, typed
        assert what_happens(bare, seed) == expected, typed
        assert bare.without_words() == written, typed
        if any("opposed" in one for one, _ in expected[1]) and "[butler vs" not in typed:
            assert bare.against_computer == text.against_computer, typed
        checked += 1
    assert checked > 500

import re

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dy73.dice.limits import MAX_TABLE_DICE
from dy73.dice.table_notation import TableRollText
from dy73.games.dice_table.rules import DiceTable
from dy73.refusal import Refused
from dy73_server import Server, limits
from tests.harness import seat_together
from tests.server.games.playing import begun, with_faces

# A client that sits down is sent every kept roll at once, and must have room for them.
LARGEST_EVENT = limits.FRAME_BYTES * limits.QUEUED_FRAMES // DiceTable.kept_steps


def rolled(expression, *faces):
    game = with_faces("dice", 1, faces) if faces else begun("dice", 1).game
    assert game.check(0, f"roll {expression}")
    (event,) = game.apply(0, f"roll {expression}")
    return event


def test_a_roll_tells_every_die_and_the_result():
    event = rolled("4d6kh3 + 1", 2, 6, 1, 5)
    assert (event["kind"], event["seat"], event["expression"]) == ("roll", 0, "4d6kh3 + 1")
    assert (event["rolls"], event["result"], event["against_computer"]) == ([2, 6, 1, 5], 14, False)
    assert [die["marks"] for die in event["shown"][0]["dice"]] == [[], [], ["dropped"], []]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d20+3 vs DY-73", "d20+3 vs d20+3"),
        ("d20+3vs dy73", "d20+3vs d20+3"),
        ("d20+3 VS. DY-73 2d8", "d20+3 VS. 2d8"),
        ("d20 vs DY-73 15", "d20 vs 15"),
        ("d20 vs DY-73 + 2", "d20 vs d20 + 2"),
        ("d20 vs DY-73 dodge", "d20 vs d20 dodge"),
        ("d20 vs DY-73 # arm wrestling", "d20 vs d20 # arm wrestling"),
        ("3x d20 vs DY-73", "3x d20 vs d20"),
        ("d20+5 vs DY-73 / 1d8", "d20+5 vs d20+5 / 1d8"),
        ("d20+5 / d8 vs DY-73", "d20+5 / d8 vs d20+5"),
        ("d20 / 2 vs DY-73", "d20 / 2 vs d20 / 2"),
        ("d4; d20 vs DY-73; 2x d6 vs dy73", "d4; d20 vs d20; 2x d6 vs d6"),
        ("/r d20 vs DY-73 {d6, d8}kh1", "/r d20 vs {d6, d8}kh1"),
        ("d20 # a; d6 vs DY-73", "d20 # a; d6 vs DY-73"),
        ("d20 # me vs DY-73", "d20 # me vs DY-73"),
        ("d20[me vs DY-73]", "d20[me vs DY-73]"),
    ],
)
def test_dy73_defends_with_the_same_roll_unless_given_another(typed, meant):
    assert TableRollText(typed).expression == meant
    event = rolled(typed)
    assert (event["expression"], event["against_computer"]) == (meant, typed != meant)


def test_dy73_can_win_an_opposed_roll():
    opposed = rolled("d20+3 vs DY-73", 10, 14)["opposed"]
    assert opposed == {"attacker": 13, "defender": 17, "winner": "defender"}


@pytest.mark.parametrize(
    ("before", "fault"),
    [
        ("2d6  +   2", "d13"),
        ("d20 vs DY-73 2", "d13"),
        ("d20+100 vs DY-73 + ", "d7"),
        ("300d6 vs ", "DY-73"),
        ("d6 + ", f"{MAX_TABLE_DICE}d6"),
    ],
)
def test_a_refusal_points_at_the_place_in_what_was_typed(before, fault):
    with pytest.raises(Refused, match=f"^At character {len(before) + 1}: "):
        rolled(before + fault)


@pytest.mark.parametrize("action", ["roll", "roll  ", "rolld6", "2d6"])
def test_a_roll_needs_an_expression(action):
    with pytest.raises(Refused, match="Say what to roll"):
        begun("dice", 1).game.check(0, action)


def test_escape_codes_are_not_passed_on():
    assert rolled("d6 # \x1b[2Jhi\n\u202ethere")["expression"] == "d6 # hi there"


@pytest.mark.parametrize(
    "expression",
    ["400d6!>2", "9999x d6", "d6r<6", "d6" + "*999999" * 9, "(" * 400 + "d6", "d6+" * 900 + "1"],
    ids=lambda expression: expression[:12],
)
def test_what_would_take_long_or_not_fit_the_wire_is_refused(expression):
    play, asked = begun("dice", 1), []
    roll = play.game.dice.roll
    play.game.dice.roll = lambda sides: asked.append(sides) or roll(sides)
    with pytest.raises(Refused, match="At character"):
        play.take(0, f"roll {expression}")
    assert len(asked) <= MAX_TABLE_DICE


@pytest.mark.parametrize(
    "expression",
    [
        f"{MAX_TABLE_DICE}d100kh1",
        f"{MAX_TABLE_DICE}x d20 # " + "🧀" * 900,
        "250x d20cs>1[a] vs d20 # b",
    ],
    ids=lambda expression: expression[:9],
)
def test_the_largest_rolls_fit_a_snapshot(expression):
    assert len(msgpack.packb(rolled(expression))) < LARGEST_EVENT


PIECES = "d20 d6 9 99 999999999 0 .5 + - * / ( ) ! !! kh1 adv r1 >5 cs x vs DY-73 # [ ] \0 é"


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=10).map("".join))
def test_any_text_is_refused_at_a_place_or_gives_a_roll_that_can_be_sent(text):
    try:
        event = rolled(f"d20{text}")
    except Refused as refusal:
        assert 1 <= int(str(refusal).split()[2].rstrip(":")) <= len(text) + 4
    else:
        assert msgpack.unpackb(msgpack.packb(event)) == event


def test_a_refused_roll_tells_nothing_of_the_next():
    """Dividing by zero on all but a 20 would otherwise be a way to wait for one."""
    twenties = 0
    for seed in range(300):
        play = begun("dice", 1, seed)
        try:
            begun("dice", 1, seed).take(0, "roll 1/floor(d20/20)")
        except Refused:
            twenties += play.take(0, "roll d20")[0]["result"] == 20
    assert twenties > 5


def test_what_is_said_of_a_roll_that_failed_by_chance_is_true(ada):
    def fails(text):
        try:
            ada.act(f"roll {text}")
        except Refused as refusal:
            return str(refusal)

    seat_together("dice", ada)
    said = next(refusal for _ in range(100) if (refusal := fails("6/(d2-1)")))
    assert re.search("divides by zero.* reword it or make another roll", said)
    assert [fails("6/(d2-1)" + unseen) for unseen in ("", " ", "  ", "\t", "\u200b")] == [said] * 5
    assert not all(fails(f"6/(d2-1) # try {number}") for number in range(100))
    assert "dice fell" not in fails("2d13")


def test_friends_see_each_others_rolls_and_a_restart_keeps_them(tmp_path, connect):
    with Server(tmp_path / "data") as server:
        ada, bo = connect(server, "Ada"), connect(server, "Bo")
        table = seat_together("dice", ada)
        ada.act("roll 3d4 * 1.5")
        bo.join(table)
        bo.act("roll d20 vs DY-73")
        events = ada.wait(lambda view: len(view.events) == 2).events
        assert [event["seat"] for event in events] == [0, 1]
        assert bo.view.events == events
        ada.close()
        bo.close()
    with Server(tmp_path / "data") as server:
        assert connect(server, "Ada", ada.token).view.events == events

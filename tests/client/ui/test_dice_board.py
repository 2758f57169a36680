import re
from dataclasses import replace

import pytest

from dy73.games.catalogue import rules_of
from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.names import RollNames
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.dice_table.log import BADGE, fitted_row, lines_of, shorten_roll
from dy73_client.ui.games.dice_table.roll_line import checked_roll, preview
from dy73_client.ui.kit.theme import PLAIN
from dy73_client.ui.table.playback import Playback
from tests.client.ui.test_boards import shown
from tests.harness import seat_together
from tests.server.games.playing import with_faces


class Ada:
    def name(self, *_):
        return "Ada"

    def style(self, _):
        return PLAIN


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        ("d20+5 stealth", [9], ["Ada stealth d20+5 [9] = 14"]),
        ("d20 # at the gate", [9], ["Ada at the gate d20 [9] = 9"]),
        ("d20 / 3 sneak ac 15 bow", [9], ["Ada sneak bow d20 / 3 ac 15 [9] 9 misses"]),
        ("d8 cut plus d6 fire", [2, 3], ["Ada d8 cut plus d6 fire [2][3] = 5"]),
        ("9d6 big fireball", [1] * 9, [f"Ada big fireball {'[1]' * 9} = 9"]),
        (
            "3x d20 / d4 ac 9",
            [9, 3, 2, 10, 4],
            [
                "Ada 3x d20 / d4 ac 9 [9][3] 9 hits for 3",
                "[2] 2 misses",
                "7 damage in all [10][4] 10 hits for 4",
            ],
        ),
        ("2x d6", [1, 2], ["Ada 2x d6 [1] = 1", "[2] = 2"]),
    ],
)
def test_a_roll_takes_one_line_and_says_once_what_it_was_for(typed, faces, expected):
    (event,) = with_faces("dice", 1, faces).apply(0, f"roll {typed}")
    lines = ["".join(text for text, _ in line) for line in lines_of(event, Ada(), 4, 50, False)]
    assert [" ".join(line.split()) for line in lines] == expected
    assert {len(line) for line in lines} == {50}


def test_what_an_older_table_would_roll_only_in_part_is_not_sent():
    for fine in ("d20+5 stealth with advantage", "d20 goblin 2 # dc 15"):
        assert checked_roll(fine, rules_of("dice", 1), RollNames()).text == fine
    for misread in ("d8 slashing plus 2d6", "d20 dc 15 # jump", "6d10 t7", "6#4d6"):
        with pytest.raises(LineError, match="older dice rules"):
            checked_roll(misread, rules_of("dice", 1), RollNames())


def test_a_word_that_rules_2_would_ignore_is_not_sent():
    with pytest.raises(LineError, match="To halve"):
        checked_roll("2d6 fire half", rules_of("dice", 2), RollNames())


def test_the_odds_are_those_of_the_tables_own_rules():
    lines = [
        preview("d20 / d4-2 ac 10", RollNames(), [], rules_of("dice", n))[0][0] for n in (2, 3)
    ]
    assert [line.rpartition(" ")[2] for line in lines] == ["0.4", "0.53"]


def log_of(typed, faces, columns):
    (event,) = with_faces("dice", 1, faces).apply(0, f"roll {typed}")
    return ["".join(text for text, _ in line) for line in lines_of(event, Ada(), 4, columns, False)]


@pytest.mark.parametrize("comment", ["", "bow", "flame tongue of the late king"])
def test_a_long_attack_keeps_its_ac_and_every_number_whole(comment):
    typed = f"d20+11+d4 / 2d12+10+3d10+125 ac 15 {comment}"
    for columns in range(44, 100):
        (line,) = log_of(typed, [12, 4, 12, 12, 10, 10, 10], columns)
        assert "ac 15" in line and line.endswith("27 hits for 189") and len(line) == columns
        assert set(re.findall(r"\d+", line)) <= {*re.findall(r"\d+", typed), "27", "189"}
        assert not re.search(r"\d…", line)


def test_a_long_list_of_results_ends_after_a_whole_one():
    for columns in range(44, 60):
        (line,) = log_of("20x d6+120", [3] * 20, columns)
        assert set(re.findall(r"\d+", line.partition("=")[2])) == {"123"}


@pytest.mark.parametrize(
    ("roll", "limit", "expected"),
    [
        ("d20+7 / d8+4 + 3d6 ac 15 sword", 20, "d20+7 / d8+4 … ac 15"),
        ("d20+7 / d8+4 ac 15 sword", 21, "d20+7 / d8+4 ac 15 s…"),
        ("d20+7 / d8 ac 15; d20+17 / d12 ac 12", 30, "d20+7 / d8 ac 15; d20+… ac 12"),
        ("d20 + 1234.5 # ac 15", 10, "d20 + …"),
    ],
)
def test_the_rest_of_a_roll_gives_way_before_its_target(roll, limit, expected):
    assert shorten_roll(roll, limit) == expected


def test_a_long_row_of_the_history_keeps_its_result():
    row = [("   7  ", PLAIN), ("d20+11 / 2d12+125 ac 15", PLAIN), ("  31 hits", PLAIN)]
    assert "".join(text for text, _ in fitted_row(row, 32)) == "   7  d20+11 / … ac 15  31 hits"


@pytest.mark.parametrize("words", ["gm", "(hidden)"])
def test_no_public_roll_looks_like_a_hidden_one(words):
    (event,) = with_faces("dice", 1, [9]).apply(0, f"roll d20 # {words}")
    assert BADGE not in lines_of(event, Ada(), 4, 50, False)[0]
    assert BADGE in lines_of({**event, "hidden": True}, Ada(), 4, 50, False)[0]


@pytest.mark.parametrize(("gm", "seers"), [(True, "you and Ada"), (False, "you")])
def test_the_roller_is_told_who_sees_a_hidden_roll(server, connect, gm, seers):
    def with_option(view):
        return replace(view, _facts={**view._facts, "options": {"gm": gm}})

    seat_together("dice", connect(server, "Ada"), bo := connect(server, "Bo"))
    playback = Playback(GAMES["dice"], with_option(bo.view))
    bo.act("gmroll d20+6")
    playback.add(with_option(bo.view))
    playback.skip()
    assert playback.board._who_sees(playback.board.events[-1]).startswith(f"Only {seers} can see")
    assert ("(GM)" in playback.board.status()) == gm
    assert shown(playback).count("(hidden)") == 2  # in the tray and in the log


def test_under_rules_2_the_roller_is_not_told_that_the_close_shows_it(server, connect):
    seat_together("dice", connect(server, "Ada"), bo := connect(server, "Bo"))
    view = replace(bo.view, _facts={**bo.view._facts, "rules": 2})
    board = Playback(GAMES["dice"], view).board
    assert board._who_sees({"seat": 1}) == "Only you and Ada can see that."

import codecs
import json
from pathlib import Path

import pytest

from dy73_client.local.dice import saved
from dy73_client.local.dice.commands import LineError, parse_command
from dy73_client.local.dice.names import RollNames

ROLLS = {
    "sword": "d20+7 / d8+4",
    "fireball": "8d6+1 fire",
    "bless": "d4",
    "sneak": "d20+5 quietly with advantage # boots",
    "flurry": "sword; sword + d6",
    "épée": "d6",
    "ogre": "11",
}


def names(**rolls):
    return RollNames((rolls or ROLLS).items())


@pytest.fixture
def file(dice_home):
    dice_home.mkdir()
    return Path(saved.saved_path())


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("sword", "d20+7 / d8+4 sword"),
        ("SWORD adv", "d20+7 / d8+4 adv sword"),
        ("3x sword ac ogre at the gate", "3x d20+7 / d8+4 ac 11 sword at the gate"),
        ("flurry ac 15", "d20+7 / d8+4 ac 15 sword; d20+7 / d8+4 + d6 ac 15 sword"),
        ("fireball / 2", "(8d6+1) / 2 fireball fire"),
        ("d20 - fireball + bless", "d20 - (8d6+1) + d4"),
        ("d20 vs ogre", "d20 vs 11"),
        ("sneak + 2", "d20+5 + 2 adv sneak quietly # boots"),
        ("bless + sneak", "d4 + {d20+5 adv} bless # boots"),
        ("max(bless, e\u0301pe\u0301e)", "max(d4, d6)"),
        ("bless vs DY-73", "d4 vs DY-73 bless"),
        ("d20 vs DY-73 bless", "d20 vs DY-73 d4"),
        ("d20 vs dy73 bless", "d20 vs dy73 d4"),
        *((same, same) for same in ("d20 sword", "d20 short-sword", "d6[sword] # + bless")),
    ],
)
def test_a_name_is_spelled_out_where_dice_could_stand(line, meant):
    assert names().expand(line) == meant


@pytest.mark.parametrize("line", ["2 * sword", "sword * 2", "d6 + flurry"])
def test_what_is_more_than_a_sum_is_not_taken_in_part(line):
    with pytest.raises(LineError, match="more than a sum"):
        names().expand(line)


def test_a_name_completes_only_where_it_would_count():
    lines = ("f", "/gm 2x sw", "d20 + b", "forget og", "d20 b", "d6 # + b", "sw ")
    found = [names().completions(line) for line in lines]
    assert found == [["ireball", "lurry"], ["ord"], ["less"], ["re"], [], [], []]


@pytest.mark.parametrize(
    ("rolls", "problem"),
    [
        ({"n0": "n1 + 1", "n1": "n0"}, "n0 uses n1 uses n0"),
        ({f"n{n}": f"n{n + 1} + n{n + 1}" for n in range(40)} | {"n40": "d6"}, "1,000 characters"),
        ({f"n{n}": f"n{n + 1}; n{n + 1}" for n in range(40)} | {"n40": "d6"}, "1,000 characters"),
        ({f"n{n}": f"1*n{n + 1}" for n in range(60)} | {"n60": "d6"}, "50 names deep"),
        ({"n0": "d6 +"}, "n0 cannot be rolled"),
    ],
)
def test_rolls_that_name_each_other_stay_within_the_limits(rolls, problem):
    with pytest.raises(LineError, match=problem):
        names(**rolls).expand("n0")


def test_they_last_and_serve_roll_odds_and_the_history(run):
    assert run("roll", "sword", "=", "d20+7 / d8+4") == (0, ["Saved sword = d20+7 / d8+4"], [])
    assert run("roll", "sword ac 15", "--faces=8,1")[1][1] == "Result: 15 hits for 5"
    assert json.loads(run("odds", "sword ac 15", "--json")[1][0])["attack"]["hit"] == "13/20"
    assert "it was d20+7" in run("roll", "Sword=d20+8 / d8+4")[1][0]
    assert run("roll", "again", "1", "--faces=8,1")[1][1] == "Result: 16 hits for 5"
    assert run("roll", "forget", "sword")[0] == 0
    assert run("roll", "sword")[0] == 2
    assert "No saved rolls" in run("roll", "saved")[1][0]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        *(
            (f"{name} = d6", "choose another")
            for name in ("d6", "2d6", "dF", "adv", "kh3", "again")
        ),
        ("great axe = d12", "one word"),
        ("axe =", "after the ="),
        ("axe = 2d13", "Not saved"),
        ("axe = many + many", "10,000"),
        ("many = both", "cannot use itself"),
        ("forget many", "both uses many"),
        ("forget axe", "No roll is saved"),
    ],
)
def test_a_refusal_changes_nothing(run, file, line, problem):
    run("roll", stdin=b"many = 6000d6\nboth = many + 1")
    before = file.read_bytes()
    status, _, (error,) = run("roll", line)
    assert (status, problem in error, file.read_bytes()) == (2, True, before)


def test_a_mistyped_name_is_called_that(run):
    run("roll", "sword = d20+7 / d8+4")
    assert "saved as swrod; did you mean sword?" in run("roll", "swrod ac 15")[2][1]
    assert "saved as bless; saved lists them" in run("odds", "d20 + bless")[2][1]
    assert "A number must follow" in run("roll", "sword ac ogre")[2][1]


@pytest.mark.parametrize("line", ["4d6=3", "d6 = 3", "d20cs=10 / d8", "d20 cs=10", "d6 # a = d4"])
def test_an_equals_sign_in_a_roll_saves_nothing(line):
    assert parse_command(line).kind == "roll"


def test_gm_said_many_times_over_hides_one_roll():
    line = "/gm /GR " * 2000 + "d6"
    assert (parse_command(line).kind, names().expand(line)) == ("roll", "d6")
    assert names().is_hidden(line)


@pytest.mark.parametrize(
    "saving", ["amb = /gm d20+6", "amb = d20+6 gm", "amb = d20+6 /gm", "/gm amb = d20+6"]
)
def test_a_roll_can_be_saved_as_hidden(run, saving):
    assert run("roll", saving)[0] == run("roll", "both = d4; amb + 1")[0] == 0
    assert run("roll", "amb", "--faces=3")[1] == ["Rolls: 3", "Result: 9", "# amb"]
    found, _ = saved.load()
    assert all(map(found.is_hidden, ["amb", "amb + 2 dc 9", "d20 vs amb", "both"]))
    assert not any(map(found.is_hidden, ["d20", "d20 amb", "d20 # amb"]))
    assert "both uses amb" in run("roll", "forget amb")[2][0]


@pytest.mark.parametrize("line", ["d20 gm", "d20 /gm", "gm d20", "bless + d20 gm", "/gm bless"])
def test_the_mark_hides_a_roll_and_is_no_part_of_it(run, line):
    assert names().is_hidden(line) and "gm" not in names().expand(line)
    run("roll", "bless = d4")
    assert run("roll", line)[0] == run("odds", line)[0] == 0


@pytest.mark.parametrize("line", ["/gm again 3", "again 3 gm"])
def test_an_earlier_roll_can_be_made_again_hidden(line):
    command = parse_command(line)
    assert (command.kind, command.number, command.hidden) == ("again", 3, True)


def test_names_that_are_not_plain_words_still_roll(run, file):
    file.write_text("crit = 2d8+3\ngm = d8+3\nogre = 11 armour\n")
    assert run("roll", "crit", "--faces=1,2") == (0, ["Rolls: 1, 2", "Result: 6", "# crit"], [])
    assert run("roll", "gm", "--faces=1") == (0, ["Rolls: 1", "Result: 4", "# gm"], [])
    assert run("roll", "ogre")[1][1:] == ["Result: 11", "# ogre armour"]
    assert run("roll", "d20 dc ogre", "--faces=11")[1][1] == "Result: 11, a success"
    assert run("roll", "forget gm")[0] == 0
    assert "marks a hidden roll" in run("roll", "gm = d6")[2][0]


TEXT = "# DY-73 saved rolls, version 1\n\n# mine\n  épée=d6 + 2  \nsword\t=\td20+7 / d8+4"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("cp1252"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        TEXT.encode().replace("é".encode(), b"\xe9", 1),  # edited in two encodings
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("é", "e\u0301").encode(),
        TEXT.partition("\n")[2].encode() + b"\n\x1a",
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(file, data):
    file.write_bytes(data)
    found, problem = saved.load()
    assert (found.expand("1 + épée"), problem) == ("1 + d6 + 2", "")
    saved.save("épée", "d4")
    lines = file.read_text("utf-8").splitlines()
    assert lines[0] == "# DY-73 saved rolls, version 1"
    assert lines[1:] == ["", "# mine", "épée = d4", "sword\t=\td20+7 / d8+4"]


def test_a_damaged_line_is_reported_and_kept(run, file):
    file.write_text("axe = d12\nsword d20+7\nd6 = 3\n")
    status, out, (warning,) = run("roll", "axe", "--faces=3")
    assert (status, out[1]) == (0, "Result: 3")
    assert "line 2 and 1 more" in warning and str(file) in warning
    saved.save("bow", "d8")
    assert "sword d20+7\nd6 = 3\nbow = d8\n" in file.read_text()


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"# DY-73 saved rolls, version 2\naxe = d12\n", "newer version"),
        (b"axe = d12\n" * 200_000, "larger than"),
    ],
    ids=["binary", "newer", "huge"],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(run, file, data, problem):
    file.write_bytes(data)
    status, _, (warning,) = run("roll", "4d6kh3")
    assert status == 0 and problem in warning
    status, _, (error,) = run("roll", "bow = d8")
    assert (status, problem in error, file.read_bytes()) == (2, True, data)


def test_a_name_on_two_lines_is_reported_with_both(run, file):
    file.write_text("axe = d12\n\nbow = d8\nAxe = d6\nbroken\n")
    status, out, (warning,) = run("roll", "axe + 1", "--faces=3")
    assert (status, out[1]) == (0, "Result: 4")
    assert f"Axe is on lines 1 and 4 of {file}; line 4 is used. Skipped line 5" in warning
    assert run("roll", "axe = d10")[1] == ["Saved axe = d10 (it was d12 and d6)"]
    assert "axe" not in saved.load()[1].lower()


@pytest.mark.parametrize("times_the_limit", [1, 4])
def test_a_file_over_the_limit_can_be_made_smaller(run, file, times_the_limit):
    padding = ("#" * 1023 + "\n") * (times_the_limit * saved.MAX_BYTES // 1024)
    file.write_text(f"{padding}axe = d12\nbow = d8\n")
    assert run("roll", "forget axe") == (0, ["Forgot axe = d12"], [])
    assert file.read_text().endswith(f"{padding}bow = d8\n")
    assert run("roll", "club = d4")[0] == 2


def test_a_roll_can_be_changed_in_a_full_file_if_it_grows_no_longer(run, file):
    file.write_text(("#" * 1023 + "\n") * (saved.MAX_BYTES // 1024) + "axe = d12\n")
    assert run("roll", "axe = d6")[0] == 0
    assert "forget some first" in run("roll", "axe = d6+1")[2][0]

import json
import os
import subprocess
import sys

import pytest

from dy73_client.local.dice.lines import read_lines
from dy73_client.roller import odds_command

DY73 = [sys.executable, "-m", "dy73_client"]


def test_words_are_joined_and_may_start_with_a_minus(run):
    assert run("roll", "-d20", "+", "5", "--faces=12") == (0, ["Rolls: 12", "Result: -7"], [])
    assert run("roll", "--faces", "-1,1", "2dF")[1] == ["Rolls: -1, 1", "Result: 0"]
    assert run("roll", "--faces", "2", "--", "-d6")[1][1] == "Result: -2"
    run("roll", "hit = d4")
    assert run("roll", "-hit", "--faces", "3")[1][1] == "Result: -3"


def test_every_explosion_is_shown(run):
    assert run("roll", "d6!>3", "--faces", "3,4,1")[1][:2] == ["Rolls: 3 (4, 1)", "Result: 8"]


def test_json_has_one_object_for_each_roll_of_a_repeat(run):
    _, out, _ = run("roll", "2x", "d6*1.5", "--json", "--faces", "1,2")
    assert [json.loads(line)["result"] for line in out] == [1.5, 3]


def test_an_error_is_two_lines_with_a_caret(run):
    status, out, err = run("roll", "1+" * 100 + "2d13")
    assert (status, out, len(err)) == (2, [], 2)
    assert err[0][err[1].index("^") :] == "d13"


@pytest.mark.parametrize(
    "argv",
    [
        "roll d6 --faces x",
        "roll d6 --faces",
        "roll d6 --faces 7",
        "roll d6 --seed 1.5",
        "roll d6 --jsn",
        "roll d6 --js",
        "roll d6 --json=1",
        "roll --again x",
        "roll d6 --history",
        "roll --again",
        "roll d6\x1b[2J",
        "odds",
        "odds d7",
        "odds d6 --seed 1",
    ],
)
def test_bad_usage_is_refused_plainly(run, argv):
    status, out, err = run(*argv.split())
    assert (status, out) == (2, [])
    assert 1 <= len(err) <= 2
    assert all(line.isprintable() for line in err)


def test_a_flag_without_its_value_is_given_an_example(run):
    assert run("roll", "--seed")[2] == ["dy73 roll: --seed takes a whole number, as in --seed 73."]


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_help_fits_a_small_terminal(run, command):
    status, out, _ = run(command, "--help")
    assert status == 0
    assert out[0].startswith(f"usage: dy73 {command}")
    assert max(map(len, out)) < 80


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_pipe_is_read_however_it_was_saved(run, encoding, ending):
    data = ending.join(["2×3", "", "# a remark", " 1+1 épée "]).encode(encoding)
    status, out, _ = run("roll", "--json", stdin=data)
    assert status == 0
    assert [json.loads(line)["expression"] for line in out] == ["2×3", "1+1 épée"]
    byte_by_byte = [data[at : at + 1] for at in range(len(data))]
    assert sum(map(len, read_lines(byte_by_byte))) == 4


def test_a_pipe_carries_on_past_a_bad_line(run):
    status, out, err = run("roll", "--json", stdin=b"1\nd7\n" + b"1" * 99_999 + b"\n3\n")
    assert status == 2
    assert [json.loads(line)["result"] for line in out] == [1, 3]
    assert [line[:7] for line in err[::2]] == ["line 2:", "line 3:"]


def test_a_seed_repeats_the_run_but_not_each_line(run):
    first = run("roll", "--seed", "7", "--json", stdin=b"9d6\n9d6\n")
    assert first == run("roll", "--seed", "7", "--json", stdin=b"9d6\n9d6\n")
    assert first[1][0] != first[1][1]


def test_an_earlier_roll_can_be_listed_and_repeated(run):
    run("roll", "d7", "--any-dice", "--faces", "7")
    run("roll", "2d6", "--faces", "1,2")
    assert run("roll", "--history")[1] == ["   1  d7  ->  7", "   2  2d6  ->  3"]
    assert run("roll", "--again", "--faces", "4,6")[1][1] == "Result: 10"
    assert run("roll", "--again", "1", "--faces", "5")[1][1] == "Result: 5"
    assert run("roll", "--again", "9")[0] == 2


def test_a_home_that_cannot_be_written_still_rolls(run, dice_home):
    dice_home.write_text("a file, where the folder should be")
    status, out, err = run("roll", "2d6", "--faces", "4,6")
    assert (status, out[1], len(err)) == (0, "Result: 10", 1)


@pytest.mark.parametrize(
    "expression",
    ["100d100", "20d6!", "d100*d100", "(d100/d100)", "30d6*1.5", "d6!-d6!", "d20!/2d6!", "200d6>7",
     "d100 vs d100", "1000d6kh1", "d100/1000"],
)  # fmt: skip
def test_a_histogram_stays_readable(run, expression):
    status, out, _ = run("odds", expression)
    assert status == 0
    assert len(out) < 105
    assert max(map(len, out)) < 80
    rows = [line.split("%") for line in out[next(i for i, x in enumerate(out) if "Chance" in x) :]]
    assert len({row[0].rsplit(None, 1)[0] for row in rows}) == len(rows)
    shares = [float(row[0].split()[-1].lstrip("<>")) for row in rows[1:]]
    assert sum(shares) == pytest.approx(100, abs=0.3)


def test_an_estimate_says_how_many_rolls_it_came_from(run, monkeypatch):
    exact = odds_command.odds
    monkeypatch.setattr(odds_command, "odds", lambda text, **_: exact(text, seconds=0))
    assert run("odds", "2d6")[1][0] == "This is an estimate, from 2 rolls."


@pytest.mark.parametrize(
    ("argv", "expected"), [(["roll", "d20cs>19 # 龍"], b"19-20"), (["odds", "2d6"], b"####")]
)
def test_an_ascii_terminal_gets_ascii(argv, expected):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*DY73, *argv], env=environment)
    assert out.isascii()
    assert expected in out


def test_a_roll_loads_neither_zeromq_nor_the_screens():
    code = "import sys; from dy73_client.cli import main; main(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, "roll", "2d6"], text=True).split()
    assert "Result:" in loaded and not {"zmq", "asyncio", "dy73_client.ui"} & set(loaded)


def test_the_first_screen_waits_for_neither_zeromq_nor_wcwidth_nor_the_boards():
    code = "import sys, dy73_client.arcade_command; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dy73_client.ui.kit.app" in loaded
    assert not {"zmq", "zeroconf", "wcwidth", "dy73_client.ui.games.catalogue"} & set(loaded)


def test_a_closed_pipe_ends_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*DY73, "roll", "2000x d6"], stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def at_a_terminal(command, typed, **variables):
    """What the command shows, given each line once it has asked for one."""
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", **variables}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        try:
            for count, line in enumerate(typed, 1):
                while shown.count(b"roll> ") < count:
                    shown += os.read(ours, 4096)
                os.write(ours, line)
            while chunk := os.read(ours, 4096):
                shown += chunk
        except OSError:
            pass  # How Linux reports the end of a terminal's output.
        finally:
            os.close(ours)
    return shown.decode()


needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@needs_pty
def test_the_prompt_recalls_rolls_from_an_earlier_run(run):
    pytest.importorskip("readline")
    run("roll", "40+2")
    shown = at_a_terminal([*DY73, "roll"], [b"\x1b[A\n", b"quit\n"])
    assert "Result: \x1b[1m42" in shown


@needs_pty
def test_the_prompt_works_without_readline_or_colour():
    code = "import sys; sys.modules['readline'] = None; from dy73_client.cli import main; main()"
    typed = [b"d7\n", b"40+2\n", b"again\n", b"odds d4\n", b"history\n", b"\x04"]
    shown = at_a_terminal([sys.executable, "-c", code, "roll"], typed, NO_COLOR="1")
    assert shown.count("Result: 42") == 2
    assert all(text in shown for text in ("--any-dice", "Mean 2.5", "2  40+2"))
    assert "\x1b" not in shown

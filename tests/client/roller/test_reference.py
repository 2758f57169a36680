"""Runs the examples in docs/dice.md."""

import doctest
import re
import shlex

import pytest

from dy73.dice import roll
from dy73_client.local.dice.names import RollNames
from dy73_client.roller import odds_command, roll_command
from tests.harness import ROOT

PAGE = (ROOT / "docs" / "dice.md").read_text("utf-8")
COMMANDS = re.findall(r"^\$ dy73 (.*)\n((?:[^$`].*\n)*)", PAGE, re.MULTILINE)
ROWS = re.findall(r"^\|.*\| `([^`]+)` \| ([-\d,]+) \| ([^|]+) \|$", PAGE, re.MULTILINE)


def test_every_example_was_found():
    assert len(COMMANDS) == PAGE.count("$ dy73") > 0
    notation = PAGE.partition("## Notation")[2].partition("## Errors")[0]
    games = PAGE.partition("## How do I roll")[2].partition("|---|\n")[2].partition("## Rolling")[0]
    assert len(ROWS) == len(re.findall(r"^\| [^|]", games + notation, re.MULTILINE)) > 20


def test_the_commands_in_turn_print_what_the_page_shows(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for command, output in COMMANDS:
        name, *argv = shlex.split(command)
        {"roll": roll_command, "odds": odds_command}[name].main(argv)
        assert "".join(capsys.readouterr()) == output, command


@pytest.mark.parametrize(("expression", "faces", "result"), ROWS)
def test_a_row_of_notation_gives_its_result(expression, faces, result):
    assert roll(expression, map(int, faces.split(","))).shown()["result"] == result


def test_an_addition_to_a_saved_roll_goes_where_the_page_says():
    rows = re.findall(r"^\| `(\w+) = ([^`]+)` \| `([^`]+)` \| `([^`]+)` \|$", PAGE, re.MULTILINE)
    assert rows
    for name, saved, typed, meant in rows:
        assert RollNames([(name, saved)]).expand(typed) == f"{meant} {name}"


def test_the_python_examples_run():
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(source, {}, "dice.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed

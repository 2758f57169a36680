"""Parses the command line of `dy73 roll` and `dy73 odds`."""

import argparse
import re
from functools import partial
from typing import Any


class UsageError(Exception):
    """The command line is wrong. The exit status is 2."""


class RollOptions(argparse.Namespace):
    words: list[str]  # of the expression
    help: bool
    json: bool
    any_dice: bool
    history: bool
    faces: list[int] | None
    seed: int | None
    again: int | None  # None for the latest roll; missing without --again


def _whole_number(problem: str, text: str) -> int:
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise UsageError(problem) from None


def _faces(text: str) -> list[int]:
    problem = "--faces takes whole numbers with commas between, as in --faces 4,6."
    return [_whole_number(problem, face) for face in text.replace(",", " ").split() or [""]]


_seed = partial(_whole_number, "--seed takes a whole number, as in --seed 73.")
_roll_number = partial(_whole_number, "--again takes a number from --history.")
FLAGS: dict[str, dict[str, Any]] = {
    "--faces": {"type": _faces},
    "--seed": {"type": _seed},
    "--json": {"action": "store_true"},
    "--any-dice": {"action": "store_true"},
    "--history": {"action": "store_true"},
    "--again": {"type": _roll_number, "nargs": "?", "default": argparse.SUPPRESS},
}


def parse_options(argv: list[str], flags: list[str]) -> RollOptions:
    """Parse the given `flags`. Every other word is part of the expression."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("-h", "--help", action="store_true")
    for flag in flags:
        parser.add_argument(flag, **FLAGS[flag])
    # A leading space stops argparse from taking `-d6`, or the faces `-1,1`, for an option.
    argv = [
        word if re.match(r"--[^\W\d_]|-h$", word) else f" {word}" for word in argv if word != "--"
    ]
    try:
        options, words = parser.parse_known_args(argv, RollOptions())
    except argparse.ArgumentError as error:
        raise UsageError(f"{error}.") from None
    for word in words:
        if word.startswith("--"):
            raise UsageError(f"There is no option {word[:40]}; try {', '.join(flags)}.")
    options.words = [word.removeprefix(" ") for word in words]
    return options

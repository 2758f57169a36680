"""Parses the command line of `dy73 roll` and `dy73 odds`."""

import argparse
import re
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


def _whole_number(text: str) -> int:
    return int(text.replace("−", "-"))


def _faces(text: str) -> list[int]:
    return [_whole_number(face) for face in re.split(r"[,\s]+", text.strip(", "))]


FLAGS: dict[str, dict[str, Any]] = {
    "--faces": {"type": _faces, "help": "whole numbers with commas between, as in --faces 4,6"},
    "--seed": {"type": _whole_number, "help": "a whole number, as in --seed 73"},
    "--json": {"action": "store_true"},
    "--any-dice": {"action": "store_true"},
    "--history": {"action": "store_true"},
    "--again": {
        "type": _whole_number,
        "nargs": "?",
        "default": argparse.SUPPRESS,
        "help": "a number from --history",
    },
}


def parse_options(argv: list[str], flags: list[str]) -> RollOptions:
    """Parse the given `flags`. Every other word is part of the expression."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("-h", "--help", action="store_true")
    for flag in flags:
        parser.add_argument(flag, **FLAGS[flag])
    end = argv.index("--") if "--" in argv else len(argv)
    # A leading space stops argparse from taking `-d6`, or the faces `-1,1`, for an option.
    spaced = [word if re.match(r"--[^\W\d_]|-h$", word) else f" {word}" for word in argv[:end]]
    try:
        options, words = parser.parse_known_args(spaced, RollOptions())
    except argparse.ArgumentError as error:
        flag = str(error.argument_name)
        raise UsageError(f"{flag} takes {FLAGS.get(flag, {}).get('help', 'no value')}.") from None
    for word in words:
        if word.startswith("--"):
            raise UsageError(f"There is no option {word[:40]}; try {', '.join(flags)}.")
    options.words = [word.removeprefix(" ") for word in words] + argv[end + 1 :]
    return options

"""`dy73 roll`: from the command line, at a prompt, or line by line from a pipe."""

import io
import sys

from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.history import HistoryError
from dy73_client.local.dice.lines import read_lines
from dy73_client.roller import console
from dy73_client.roller.options import FLAGS, RollOptions, UsageError, parse_options
from dy73_client.roller.prompt import prompt
from dy73_client.roller.roller import Roller

USAGE = """\
usage: dy73 roll EXPR ... [--faces 4,6] [--seed N] [--json] [--any-dice]
       dy73 roll NAME = EXPR | saved | forget NAME
       dy73 roll --history | --again [N]
       dy73 roll              a prompt, or one expression a line from a pipe

  --faces 4,6   use these faces, in the order rolled
  --seed N      make the dice repeatable
  --json        print one JSON object for each roll
  --any-dice    allow dice with any number of sides
  --history     list earlier rolls
  --again [N]   repeat the last roll, or number N in that list
"""
CRIB = """\
  2d6 + 3       + - * / ( ) floor ceil round    d20adv    also dis, adv2, adv3
  4d6kh3        keep or drop: kh kl dh dl       2d6!      explode: !o !p !! !>5
  6d6>5         count 5 or more; f1 subtracts   2d6r1     reroll; ro<2 once
  {d8!,d6!}kh1  keep or count whole rolls       d20min10  also max(d4-3, 1)
  d20+5 dc 15   a check                         6x 4d6    repeat; or d20; d8
  d20+5 / d8+3 ac 15   attack, damage, armour   d20+3 vs d20   opposed
  sword = d20+7 / d8+4   then: sword adv ac 15  2d6[fire] # label and comment"""

_CHUNK = 16_384


def main(argv: list[str]) -> int:
    return console.run("dy73 roll", lambda: _run(parse_options(argv, list(FLAGS))))


def _run(options: RollOptions) -> int:
    if options.help:
        print(f"{USAGE}\n{CRIB}\n\nQuote a roll that has any of ! > < * ( ) {{ }} [ ] ; #.")
        return 0
    if [options.history, "again" in options, bool(options.words)].count(True) > 1:
        raise UsageError("Give just one of an expression, --history and --again.")
    roller = Roller(options)
    try:
        return 0 if _roll(roller, options) else 2
    except HistoryError as error:
        console.warn(f"dy73 roll: {error}")
        return 1
    finally:
        roller.save_history()


def _roll(roller: Roller, options: RollOptions) -> bool:
    if options.words:
        return roller.run(" ".join(options.words))
    if "again" in options:
        return roller.again(options.again)
    if options.history:
        roller.list_history()
    elif console.is_terminal(sys.stdin):
        prompt(roller, CRIB)
    else:
        return _roll_pipe(roller)
    return True


def _roll_pipe(roller: Roller) -> bool:
    """Roll each line of standard input, even after a bad one. Return whether all were good."""
    stream = getattr(sys.stdin, "buffer", None)
    if not isinstance(stream, io.BufferedIOBase):
        raise UsageError("Give an expression, as in: dy73 roll 2d6")
    all_good, number = True, 0
    for lines in read_lines(iter(lambda: stream.read1(_CHUNK), b"")):
        for line in lines:
            number += 1
            if line and not line.startswith("#"):
                try:
                    all_good &= roller.run(line, place=f"line {number}: ")
                except LineError as error:
                    console.warn(f"line {number}: {error}")
                    all_good = False
        console.flush()
        roller.save_history()
    return all_good

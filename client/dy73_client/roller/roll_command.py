"""`dy73 roll`: from the command line, at a prompt, or line by line from a pipe."""

import io
import sys
from contextlib import suppress

from dy73_client.local.dice import history
from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.history import HistoryError
from dy73_client.local.dice.lines import read_lines
from dy73_client.roller import console
from dy73_client.roller.console import FLAGS, RollOptions
from dy73_client.roller.odds_command import show_odds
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
GREETING = (
    "Type a roll such as 2d6+3, or: again [N], history, odds EXPR, help, quit.\n"
    "NAME = EXPR saves a roll; saved lists them, and forget NAME drops one."
)
_RECENT = 20
# Tab completes a name, and the arrows recall earlier rolls that start with the typed text.
_READLINE_KEYS = (
    "tab: complete",
    *(rf'"\e{mode}A": history-search-backward' for mode in "[O"),
    *(rf'"\e{mode}B": history-search-forward' for mode in "[O"),
)
_LIBEDIT_KEYS = (
    "bind ^I rl_complete",
    r"bind \e[A ed-search-prev-history",
    r"bind \e[B ed-search-next-history",
)
_CHUNK = 16_384


def main(argv: list[str]) -> int:
    return console.run("dy73 roll", _run, argv, FLAGS)


def _run(options: RollOptions) -> int:
    if options.help:
        print(f"{USAGE}\n{CRIB}\n\nQuote a roll that has any of ! > < * ( ) {{ }} [ ] ; #.")
        return 0
    if [options.history, "again" in options, bool(options.words)].count(True) > 1:
        raise LineError("Give just one of an expression, --history and --again.")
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
        _prompt(roller)
    else:
        return _roll_pipe(roller)
    return True


def _roll_pipe(roller: Roller) -> bool:
    """Roll each line of standard input, even after a bad one. Return whether all were good."""
    stream = getattr(sys.stdin, "buffer", None)
    if not isinstance(stream, io.BufferedIOBase):
        raise LineError("Give an expression, as in: dy73 roll 2d6")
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


def _prompt(roller: Roller) -> None:
    _start_line_editing(roller)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    # With output going to a file, only the rolls belong in it.
    stream = sys.stdout if console.is_terminal(sys.stdout) else sys.stderr
    print(GREETING, file=stream)
    while True:
        try:
            if stream is sys.stderr:
                print("roll> ", end="", file=stream, flush=True)
            line = input("roll> " if stream is sys.stdout else "").strip()
            if line.lower() in ("q", "quit", "exit"):
                return
            if line:
                _run_line(roller, line)
        except (EOFError, KeyboardInterrupt):
            print(file=stream)
            return
        except (LineError, HistoryError) as error:
            console.warn(str(error))
        roller.save_history()


def _run_line(roller: Roller, line: str) -> None:
    command, _, rest = line.partition(" ")
    roller.refresh_names()
    match command.lower():
        case "help" | "?":
            print(f"{CRIB}\n\n{GREETING}")
        case "odds":
            show_odds(rest, roller)
        case "roll":
            roller.run(rest)
        case _:
            roller.run(line, recent=_RECENT)


def _start_line_editing(roller: Roller) -> None:
    # Windows has no readline, but its console edits lines itself.
    if sys.platform == "win32":
        return
    with suppress(ImportError, HistoryError):
        import readline

        def complete(word: str, index: int) -> str | None:
            line = readline.get_line_buffer()[: readline.get_endidx()]
            endings = roller.names().completions(line.removeprefix("odds "))
            return word + endings[index] if index < len(endings) else None

        readline.set_completer(complete)
        for binding in _LIBEDIT_KEYS if "libedit" in (readline.__doc__ or "") else _READLINE_KEYS:
            readline.parse_and_bind(binding)
        for entry in history.load():
            with suppress(UnicodeError):
                readline.add_history(entry.expression)

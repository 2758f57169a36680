"""The `roll>` prompt."""

import io
import sys
from contextlib import suppress

from dy73_client.roller import console, history
from dy73_client.roller.odds_command import show_odds
from dy73_client.roller.options import UsageError, whole_number
from dy73_client.roller.rolls import Rolls

GREETING = "Type a roll such as 2d6+3, or: again [N], history, odds EXPR, help, quit."
_RECENT = 20


def prompt(rolls: Rolls, crib: str) -> None:
    _start_line_editing()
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
            _obey(rolls, line, crib)
        except (EOFError, KeyboardInterrupt):
            print(file=stream)
            return
        except (UsageError, history.HistoryError) as error:
            console.warn(str(error))
        rolls.save()


def _obey(rolls: Rolls, line: str, crib: str) -> None:
    command, _, rest = line.partition(" ")
    match command.lower():
        case "":
            pass
        case "help" | "?":
            print(f"{crib}\n\n{GREETING}")
        case "history":
            rolls.list_history(_RECENT)
        case "again":
            problem = "Give again a number from the history, or nothing."
            rolls.again(whole_number(rest, problem) if rest else None)
        case "odds":
            show_odds(rest, rolls.options)
        case "roll" | "/roll" | "/r":
            rolls.roll(rest)
        case _:
            rolls.roll(line)


def _start_line_editing() -> None:
    # Windows has no readline, but its console edits lines itself.
    if sys.platform != "win32":
        with suppress(ImportError, history.HistoryError):
            import readline

            for entry in history.load():
                with suppress(UnicodeError):
                    readline.add_history(entry.expression)

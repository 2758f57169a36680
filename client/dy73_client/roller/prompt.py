"""The `roll>` prompt."""

import io
import sys
from contextlib import suppress

from dy73_client.local.dice import history
from dy73_client.local.dice.commands import LineError
from dy73_client.roller import console
from dy73_client.roller.odds_command import show_odds
from dy73_client.roller.roller import Roller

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


def prompt(roller: Roller, crib: str) -> None:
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
            _run_line(roller, line, crib)
        except (EOFError, KeyboardInterrupt):
            print(file=stream)
            return
        except (LineError, history.HistoryError) as error:
            console.warn(str(error))
        roller.save_history()


def _run_line(roller: Roller, line: str, crib: str) -> None:
    command, _, rest = line.partition(" ")
    roller.saved_rolls.refresh()
    match command.lower():
        case "":
            pass
        case "help" | "?":
            print(f"{crib}\n\n{GREETING}")
        case "odds":
            show_odds(rest, roller.options, roller.saved_rolls)
        case "roll":
            roller.run(rest)
        case _:
            roller.run(line, recent=_RECENT)


def _start_line_editing(roller: Roller) -> None:
    # Windows has no readline, but its console edits lines itself.
    if sys.platform == "win32":
        return
    with suppress(ImportError, history.HistoryError):
        import readline

        def complete(word: str, index: int) -> str | None:
            line = readline.get_line_buffer()[: readline.get_endidx()]
            endings = roller.saved_rolls.names().completions(line.removeprefix("odds "))
            return word + endings[index] if index < len(endings) else None

        readline.set_completer(complete)
        for binding in _LIBEDIT_KEYS if "libedit" in (readline.__doc__ or "") else _READLINE_KEYS:
            readline.parse_and_bind(binding)
        for entry in history.load():
            with suppress(UnicodeError):
                readline.add_history(entry.expression)

"""Checks the line as it is typed, and works out its odds."""

from dy73.dice import DiceError
from dy73.dice.probability.solve import solve
from dy73.dice.syntax import Script
from dy73.dice.table_notation import split_hidden
from dy73.games.dice_table.rules import DiceTableBase
from dy73.refusal import Refused
from dy73_client.local.dice.commands import LineError, parse_command
from dy73_client.local.dice.history import HistoryEntry, find_entry
from dy73_client.local.dice.names import RollNames
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import Line
from dy73_client.ui.kit.theme import DIM, GREEN

ODDS_SECONDS = 0.15


def checked_roll(expression: str, rules: type[DiceTableBase], names: RollNames) -> Script:
    """Parse a roll, or raise LineError if the table is sure to refuse or misread it."""
    text = rules.roll_text(expression)
    try:
        return text.checked_script()
    except DiceError as error:
        raise LineError(names.explained(expression, text.error_as_typed(error)).message) from None
    except Refused as refusal:
        raise LineError(str(refusal)) from None


def preview(
    line: str, names: RollNames, entries: list[HistoryEntry], rules: type[DiceTableBase]
) -> Line:
    """Describe what Enter would do: a roll's odds and reading, or a command, or a mistake."""
    if not line.strip():
        return []
    try:
        command = parse_command(line)
        if command.kind == "again":
            return [(f"Enter rolls {find_entry(entries, command.number).expression} again.", DIM)]
        if command.kind != "roll":
            return [(words.COMMANDS[command.kind], DIM)]
        expression = names.spelled_out(command.text)
        odds = solve(checked_roll(expression, rules, names), ODDS_SECONDS)
    except LineError as error:
        return [(str(error), DIM)]
    except DiceError as error:
        return [(error.message, DIM)]
    notes = [note for note in odds.notes if not note.startswith("# ")]
    how = expression if expression != split_hidden(command.text)[1] else "; ".join(notes)
    return [(f"Odds: {odds.summary()}", GREEN), (how, DIM)]

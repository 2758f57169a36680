"""What the line would do, worked out as it is typed."""

from dy73.dice import DiceError
from dy73.dice.parsing.comments import refuse_notation
from dy73.dice.parsing.text import plain_text
from dy73.dice.size import check_size
from dy73.dice.syntax import Script
from dy73.dice.table_notation import MAX_DICE, TableRollText, split_hidden
from dy73_client.local.dice.commands import LineError, command_in
from dy73_client.local.dice.history import Entry, numbered
from dy73_client.local.dice.names import Names
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import Line
from dy73_client.ui.kit.theme import DIM, GREEN

ODDS_SECONDS = 0.15


def rollable(expression: str, rules: int, names: Names) -> Script:
    """Raises LineError for what the table is sure to refuse, or would misread."""
    text = TableRollText(expression, rules)
    try:
        script = text.script()
        check_size(script.statements, MAX_DICE)
        if rules == 2:  # they would take a word such as `half` for a comment
            TableRollText(expression).script()
    except DiceError as error:
        raise LineError(names.explained(expression, text.error_as_typed(error)).message) from None
    if rules == 1:
        _check_comment(script.statements[0].comment, expression.partition(" #")[2])
    return script


def _check_comment(comment: str, marked: str) -> None:
    """The first rules would roll only part of some rolls."""
    unmarked = comment.removesuffix(marked.strip()).strip()
    try:
        refuse_notation(plain_text(unmarked), 0, len(unmarked))
    except DiceError:
        raise LineError(
            f"This table has the older dice rules, which would take {unmarked} for a comment."
        ) from None


def preview(line: str, names: Names, entries: list[Entry], rules: int) -> Line:
    # Slow to load, so it is loaded here, on the side.
    from dy73.dice.probability.solve import solve

    if not line.strip():
        return []
    try:
        command = command_in(line)
        if command.kind == "again":
            return [(f"Enter rolls {numbered(entries, command.number).expression} again.", DIM)]
        if command.kind != "roll":
            return [(words.COMMANDS[command.kind], DIM)]
        expression = names.spelled_out(command.text)
        odds = solve(rollable(expression, rules, names), ODDS_SECONDS)
    except LineError as error:
        return [(str(error), DIM)]
    except DiceError as error:
        return [(error.message, DIM)]
    notes = [note for note in odds.notes if not note.startswith("# ")]
    how = expression if expression != split_hidden(command.text)[1] else "; ".join(notes)
    return [(f"Odds: {odds.summary()}", GREEN), (how, DIM)]

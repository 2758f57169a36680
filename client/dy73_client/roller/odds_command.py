"""`dy73 odds`: a distribution as a histogram or as JSON."""

import json
import shutil
import sys
import textwrap

from dy73.dice import DiceError, Odds, odds
from dy73.dice.probability.result import ArmourOdds, brief, percent
from dy73_client.roller import console
from dy73_client.roller.histogram import histogram
from dy73_client.roller.options import RollOptions, UsageError, parse_options
from dy73_client.roller.saved_rolls import SavedRolls

USAGE = """\
usage: dy73 odds EXPR ... [--json] [--any-dice]

Draws the chance of each result of EXPR: anything that dy73 roll takes.

  --json        print the exact fractions as one JSON object
  --any-dice    allow dice with any number of sides"""

# Even a small terminal gives each face of a d20 its row, and a file each face of a d100.
_MIN_UNGROUPED_ROWS = 20
_MAX_UNGROUPED_ROWS = 100
_MAX_WIDTH = 100


def main(argv: list[str]) -> int:
    return console.run("dy73 odds", lambda: _run(parse_options(argv, ["--json", "--any-dice"])))


def _run(options: RollOptions) -> int:
    if options.help:
        print(USAGE)
        return 0
    if not options.words:
        raise UsageError("Give an expression, as in: dy73 odds 4d6kh3")
    return 0 if show_odds(" ".join(options.words), options, SavedRolls()) else 2


def show_odds(line: str, options: RollOptions, saved_rolls: SavedRolls) -> bool:
    """Print the odds of a line, or its error. Return whether the line was valid."""
    expression = saved_rolls.expand(line)
    try:
        result = odds(expression, any_dice=options.any_dice)
    except DiceError as error:
        console.show_error(expression, saved_rolls.names().explain_error(expression, error))
        return False
    for each in result.each:
        if options.json:
            print(json.dumps(each.to_json()))
            continue
        if each is not result:
            print(f"{each.expression}:")
        _draw(each)
    return True


def _draw(result: Odds) -> None:
    columns, height = shutil.get_terminal_size()
    width = max(40, min(columns - 1, _MAX_WIDTH))
    colour = console.has_colour()
    lines = [
        console.styled(line, style, colour)
        for text, style in _heading(result)
        for line in textwrap.wrap(text, width)
    ]
    # The column titles and the next prompt take a line each.
    room = height - len(lines) - 2
    if console.is_terminal(sys.stdout):
        max_ungrouped, max_rows = max(_MIN_UNGROUPED_ROWS, room), max(10, room)
    else:
        max_ungrouped, max_rows = _MAX_UNGROUPED_ROWS, 30
    lines += histogram(result, max_ungrouped, max_rows, width, colour)
    print("\n".join(lines))


def _heading(result: Odds) -> list[tuple[str, str | None]]:
    summary = f"{brief(result.mean)}, spread (standard deviation) {brief(result.deviation)}"
    if result.exact:
        summary += f", {result.span()}"
    lines: list[tuple[str, str | None]] = []
    if result.samples:
        lines.append((f"This is an estimate, from {result.samples:,} rolls.", "yellow"))
    if opposed := result.opposed:
        win, tie, loss = (percent(chance, 2) for chance in opposed)
        lines.append((f"Win {win}, tie {tie}, loss {loss}", "bold"))
    if check := result.check:
        lines.append(
            (f"Success {percent(check.success, 2)}, on {brief(check.target)} or more", "bold")
        )
    if isinstance(attack := result.attack, ArmourOdds):
        lines.append(
            (f"Hit {percent(attack.hit, 2)}, critical {percent(attack.critical, 2)}", "bold")
        )
    elif attack:
        text = f"Critical {percent(attack.critical, 2)}, mean to hit {brief(attack.mean_to_hit)}"
        if opposed:
            text += f", mean damage {brief(attack.mean_damage)}"
        lines.append((text, "bold"))
    subject = "Mean margin" if opposed else "Mean damage" if attack else "Mean"
    lines.append((f"{subject} {summary}", "bold"))
    repeat_note = [f"For each of the {result.repeats:,} rolls"] if result.repeats > 1 else []
    if notes := repeat_note + result.notes:
        lines.append(("; ".join(notes), "faint"))
    return lines

"""`dy73 odds`: a distribution as a histogram or as JSON."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, count, groupby
from math import fsum, gcd, lcm

from dy73.dice import DiceError, Odds, odds
from dy73.dice.arithmetic import Number, decimal_text
from dy73.dice.probability.result import ArmourOdds, brief, percent
from dy73_client.local.dice.commands import LineError
from dy73_client.roller import console
from dy73_client.roller.console import RollOptions, styled
from dy73_client.roller.roller import Roller

USAGE = """\
usage: dy73 odds EXPR ... [--json] [--any-dice]

Draws the chance of each result of EXPR: anything that dy73 roll takes.

  --json        print the exact fractions as one JSON object
  --any-dice    allow dice with any number of sides"""

# Even a small terminal gives each face of a d20 its row, and a file each face of a d100.
_MIN_UNGROUPED_ROWS = 20
_MAX_UNGROUPED_ROWS = 100
_MAX_WIDTH = 100
_EIGHTH_BLOCKS = " ▏▎▍▌▋▊▉█"
# The values at either end that together are this unlikely share one row, called a tail. A
# larger tail is used if that leaves room for every other value to have its own row.
_TAIL_CHANCES = (0.0005, 0.002, 0.01)
_ROUND_WIDTHS = (1, 2, 3, 4, 5, 6, 8)
_MAX_DENOMINATOR = 1000

Chances = list[tuple[Number, float]]
Row = tuple[str, float]  # a label and a chance


def main(argv: list[str]) -> int:
    return console.run("dy73 odds", _run, argv, ["--json", "--any-dice"])


def _run(options: RollOptions) -> int:
    if options.help:
        print(USAGE)
        return 0
    if not options.words:
        raise LineError("Give an expression, as in: dy73 odds 4d6kh3")
    return 0 if show_odds(" ".join(options.words), Roller(options)) else 2


def show_odds(line: str, roller: Roller) -> bool:
    """Print the odds of a line, or its error. Return whether the line was valid."""
    expression = roller.expand(line)
    try:
        result = odds(expression, any_dice=roller.options.any_dice)
    except DiceError as error:
        roller.show_error(expression, error)
        return False
    for each in result.each:
        if roller.options.json:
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
        styled(line, style, colour)
        for text, style in _heading(result)
        for line in textwrap.wrap(text, width)
    ]
    # The column titles and the next prompt take a line each.
    room = height - len(lines) - 2
    if console.is_terminal(sys.stdout):
        max_ungrouped, max_rows = max(_MIN_UNGROUPED_ROWS, room), max(10, room)
    else:
        max_ungrouped, max_rows = _MAX_UNGROUPED_ROWS, 30
    lines += _histogram(result, max_ungrouped, max_rows, width, colour)
    print("\n".join(lines))


def _heading(result: Odds) -> Iterator[tuple[str, str]]:
    """Yield each line that goes above the histogram, with its style."""
    if result.samples:
        yield f"This is an estimate, from {result.samples:,} rolls.", "yellow"
    if opposed := result.opposed:
        win, tie, loss = (percent(chance, 2) for chance in opposed)
        yield f"Win {win}, tie {tie}, loss {loss}", "bold"
    if check := result.check:
        yield f"Success {percent(check.success, 2)}, on {brief(check.target)} or more", "bold"
    if isinstance(attack := result.attack, ArmourOdds):
        yield f"Hit {percent(attack.hit, 2)}, critical {percent(attack.critical, 2)}", "bold"
    elif attack:
        text = f"Critical {percent(attack.critical, 2)}, mean to hit {brief(attack.mean_to_hit)}"
        yield f"{text}, mean damage {brief(attack.mean_damage)}" if opposed else text, "bold"
    subject = "Mean margin" if opposed else "Mean damage" if attack else "Mean"
    text = f"{subject} {brief(result.mean)}, spread (standard deviation) {brief(result.deviation)}"
    yield f"{text}, {result.span()}" if result.exact else text, "bold"
    repeat_note = [f"For each of the {result.repeats:,} rolls"] if result.repeats > 1 else []
    if notes := repeat_note + result.notes:
        yield "; ".join(notes), "faint"


def _histogram(
    odds: Odds, max_ungrouped: int, max_rows: int, width: int, colour: bool
) -> list[str]:
    """Return the lines to print. More than `max_ungrouped` values are grouped into `max_rows`."""
    chances = odds.chances()
    if len(chances) <= max_ungrouped and not odds.tail:
        places = _decimal_places([value for value, _ in chances])
        rows = [(decimal_text(value, places), chance) for value, chance in chances]
    else:
        rows = _rows(*_grouped(chances, max_ungrouped, max_rows, opposed=bool(odds.opposed)))
    title = "Margin" if odds.opposed else "Damage" if odds.attack else "Result"
    left = max(len(title), *(len(label) for label, _ in rows))
    heading = f"{title:>{left}}  {'Chance':>7}  {'At least':>8}"
    room = max(8, width - len(heading) - 2)
    tallest = max(chance for _, chance in rows)
    at_least = list(accumulate(chance for _, chance in reversed(rows)))[::-1]
    lines = [styled(heading, "faint", colour)]
    for index, (label, chance) in enumerate(rows):
        bar = styled(_bar(chance / tallest * room), "cyan", colour)
        exactly = _percent(chance, certain=len(rows) == 1)
        so_far = _percent(at_least[index], certain=not index)
        lines.append(f"{label:>{left}}  {exactly:>7}  {so_far:>8}  {bar}".rstrip())
    return lines


def _grouped(
    chances: Chances, max_ungrouped: int, max_rows: int, opposed: bool
) -> tuple[Chances, list[Chances], Chances]:
    """Return the low tail, the values of each row in between, and the high tail."""
    for share in _TAIL_CHANCES:
        below, body, above = _split_tails(chances, share)
        if len(body) + bool(below) + bool(above) <= max_ungrouped:
            return below, [[item] for item in body], above
    below, body, above = _split_tails(chances, _TAIL_CHANCES[0])
    room = max_rows - bool(below) - bool(above) - 2 * opposed
    origin, size = _ranges(body, room, from_lowest=not below)

    def range_index(item: tuple[Number, float]) -> int:
        value = item[0]
        if opposed:
            # Counted outwards from a tie, so that no row mixes wins, ties and losses.
            return -(-value // size) if value > 0 else value // size
        return (value - origin) // size

    parts = [list(part) for _, part in groupby(body, range_index)]
    # A range that is partly in a tail joins the tail, so that the other rows have round limits.
    if below and len(parts) > 2 and range_index(below[-1]) == range_index(body[0]):
        below += parts.pop(0)
    if above and len(parts) > 2 and range_index(above[0]) == range_index(body[-1]):
        above = parts.pop() + above
    return below, parts, above


def _rows(below: Chances, parts: list[Chances], above: Chances) -> list[Row]:
    places = _decimal_places([part[0][0] for part in (below[-1:], *parts, above) if part])

    def row(pattern: str, part: Chances) -> Row:
        low, high = decimal_text(part[0][0], places), decimal_text(part[-1][0], places)
        label = low if low == high else pattern.format(low=low, high=high)
        return label, fsum(chance for _, chance in part)

    rows = [row("{low} to {high}", part) for part in parts]
    if below:
        rows.insert(0, row("{high} or less", below))
    if above:
        rows.append(row("{low} or more", above))
    return rows


def _split_tails(chances: Chances, share: float) -> tuple[Chances, Chances, Chances]:
    start, stop = _tail_length(chances, share), len(chances) - _tail_length(chances[::-1], share)
    return chances[:start], chances[start:stop], chances[stop:]


def _tail_length(chances: Chances, share: float) -> int:
    """How many values at the start are too unlikely for rows of their own."""
    totals = accumulate(chance for _, chance in chances)
    size = next(index for index, total in enumerate(totals) if total > share)
    # A flat distribution has no tail, however unlikely each value is.
    flat = chances[0][1] * 2 > max(chance for _, chance in chances)
    return size if size > 1 and not flat else 0


def _ranges(body: Chances, max_rows: int, from_lowest: bool) -> tuple[Number, Number]:
    """Return where the ranges start and how wide they are. Each spans equally many values."""
    low, high = body[0][0], body[-1][0]
    unit = 1
    for denominator in {value.denominator for value, _ in body}:
        unit = lcm(unit, denominator)
        if unit > _MAX_DENOMINATOR:
            return low, Fraction(high - low) / (max_rows - Fraction(1, 2))
    step: Number = gcd(*(int((value - low) * unit) for value, _ in body))
    step = step if unit == 1 else Fraction(step, unit)
    sizes = (step * digit * 10**power for power in count() for digit in _ROUND_WIDTHS)
    origin = low if from_lowest else 0
    return origin, next(s for s in sizes if (high - origin) // s - (low - origin) // s < max_rows)


def _decimal_places(values: list[Number]) -> int:
    """The fewest decimal places that tell the values apart."""
    for places in range(2, 12):
        if len({decimal_text(value, places) for value in values}) == len(values):
            break
    return places


def _percent(chance: float, certain: bool) -> str:
    if certain:
        return "100.00%"
    return "<0.01%" if chance < 0.00005 else ">99.99%" if chance >= 0.99995 else f"{chance:.2%}"


def _bar(length: float) -> str:
    if not console.can_encode(_EIGHTH_BLOCKS):
        return "#" * round(length)
    whole, part = divmod(round(length * 8), 8)
    return (_EIGHTH_BLOCKS[-1] * whole + _EIGHTH_BLOCKS[part]).rstrip()

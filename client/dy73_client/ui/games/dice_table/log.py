"""The rolls so far, one to a line: who, what for, the dice, and the result."""

import re

from dy73.games.dice_table.types import Shown, ShownDie, TableEvent, TableRoll
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.shortening import shorten_figures, shorten_roll, target_in
from dy73_client.ui.games.dice_table.tray import face_text
from dy73_client.ui.kit.text import line_width, width
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, GREEN, PLAIN, VIOLET, Span, Style
from dy73_client.ui.table.seats import Seats

Line = list[Span]

LONGEST_NAME = 10
MOST_LINES = 12  # of a repeat. A longer one has only its results, on one
LEAST_HEADING = 12  # columns, before dice are left out
LEAST_PIECE = 6  # of a roll that follows its comment, or it says nothing
HIDDEN = Style(VIOLET)
BADGE = ("(hidden)", HIDDEN.inverse())  # in a style that no comment can have


def lines_of(
    event: TableEvent, seats: Seats, indent: int, columns: int, airborne: bool
) -> list[Line]:
    """`indent` is the width of the column of names."""
    name = seats.name(event["seat"], LONGEST_NAME)
    who: Line = [(name + " " * (indent - width(name)), seats.style(event["seat"]))]
    if event["kind"] == "hidden-roll":
        return [[*who, ("rolls behind the screen", HIDDEN)]]
    if event.get("hidden"):
        who += [BADGE, (" ", PLAIN)]
    room, shown = columns - line_width(who), event["shown"]
    if airborne or not shown:
        return [who + _cut(_heading(event["expression"], shown[:1]), room)]
    if len(shown) > MOST_LINES:
        results = ", ".join(one["result"] for one in shown)
        heading = _heading(event["expression"], shown[:1])
        return [who + _fitted(heading, [], (f"= {results}", BOLD), room)]
    lines = []
    for index, one in enumerate(shown):
        text = one.get("expression", "" if index else event["expression"])
        last = index == len(shown) - 1 and "expression" not in shown[0]
        heading = _damage_in_all(shown) if index and last else _heading(text, [one])
        line = _fitted(heading, one["dice"], result_of(event, one, seats), room)
        lines.append(([(" " * line_width(who), PLAIN)] if index else who) + line)
    return lines


def fitted_row(row: Line, columns: int) -> Line:
    """Shorten a row of a list: a number or a name, then a roll, and perhaps its result."""
    if line_width(row) <= columns:
        return row
    lead, (roll, style), *results = row
    room = columns - width(lead[0])
    most = max(room // 2, room - width(roll))
    results = [(shorten_figures(text, most), look) for text, look in results]
    return [lead, (shorten_roll(roll, room - line_width(results)), style), *results]


def result_of(roll: TableRoll, one: Shown, seats: Seats) -> Span:
    result = one["result"]
    if result in ("attacker", "defender", "tie"):
        defender = "DY-73" if roll["against_computer"] else "defender"
        winner = seats.name(roll["seat"], LONGEST_NAME) if result == "attacker" else defender
        score = "".join(one["notes"][:1]).replace(" against ", "–")
        attack = next((n for n in one["notes"][1:2] if n.startswith("Attack: ")), "")
        damage = f", for {attack.rpartition(' for ')[2]}" if attack else ""
        return f"{'a tie' if result == 'tie' else f'{winner} wins'} {score}{damage}", BOLD
    style = next((style for word, style in words.VERDICTS.items() if word in result), None)
    return (result.replace(" on a natural 1", " on a 1"), style) if style else (f"= {result}", BOLD)


def _heading(expression: str, first: list[Shown]) -> Line:
    """The comment leads, as it says the most to the others."""
    notes = [note for one in first for note in one["notes"]]
    comment = next((note[2:] for note in notes if note.startswith("# ")), "")
    before, _, after = expression.partition(" #")
    unfound, rest = comment.removesuffix(after.strip()).split(), []
    # In `d8 slashing plus 2d6 fire`, the last word is only one of the labels.
    is_label = len(unfound) == 1 and "[" not in before and any(n.endswith("]") for n in notes)
    for word in reversed(before.split()):
        if unfound[-1:] == [word]:
            unfound.pop()
        else:
            rest.append(word)
    if not comment or unfound or is_label:
        return [(expression, PLAIN)]
    return [(f"{comment} ", PLAIN), (" ".join(reversed(rest)), DIM)]


def _damage_in_all(shown: list[Shown]) -> Line:
    """For a repeated attack on armour, if there is anything to add up."""
    verdict = r"\S+ (?:hits|crits) for (\d{1,18})|.* misses.*"
    dealt = [re.fullmatch(verdict, one["result"]) for one in shown]
    hits = [int(match[1]) for match in dealt if match and match[1]]
    return [(f"{sum(hits)} damage in all", BOLD)] if all(dealt) and hits[1:] else []


def _fitted(heading: Line, dice: list[ShownDie], result: Span, room: int) -> Line:
    """The result is at the right. The heading gives way first, and then the dice."""
    least = min(line_width(heading), LEAST_HEADING + width(_target_of(heading)))
    ending = (" " + shorten_figures(result[0], room - least - 2), result[1])
    room -= width(ending[0])
    faces: Line = []
    left = room - least - 1
    for index, die in enumerate(dice):
        face = _die(die)
        if (left := left - width(face[0])) < (index < len(dice) - 1):
            faces.append(("…", DIM))
            break
        faces.append(face)
    heading = _cut(heading, room - line_width(faces) - 1)
    return [
        *heading,
        (" " * (room - line_width(heading) - line_width(faces)), PLAIN),
        *faces,
        ending,
    ]


def _cut(line: Line, room: int) -> Line:
    """Shorten a heading, which is a roll that may follow a comment. Its `ac` or `dc` stays."""
    if line_width(line) <= room or not line:
        return line
    *comments, (roll, style) = line
    target = _target_of(line)
    if not comments:
        return [(shorten_roll(roll, room), style)]
    ((comment, comment_style),) = comments
    left = room - width(comment)
    if left >= LEAST_PIECE + width(target):
        return [*comments, (shorten_roll(roll, left), style)]
    if not target or room < width(target) + 3:
        return [(shorten_figures(comment.rstrip(), room), comment_style)]
    comment = shorten_figures(comment.rstrip(), room - width(target) - 1)
    return [(comment, comment_style), (f" {target}", style)]


def _target_of(heading: Line) -> str:
    return target_in(heading[-1][0]) if heading else ""


def _die(die: ShownDie) -> Span:
    text, marks = face_text(die), set(die["marks"])
    text += "".join(sign for mark, sign in words.SIGNS.items() if mark in marks)
    if marks & words.SET_ASIDE:
        return f"({text})", DIM
    if marks & words.BAD:
        return f"[{text}]", ALERT
    if "defender" in marks:
        return f"<{text}>", GREEN
    return f"[{text}]", GOLD if marks & words.GOOD else PLAIN

"""Lays out the log of rolls. Each line has the roller, a heading, the dice and the result."""

import re
from typing import NamedTuple

from dy73.games.dice_table.types import Shown, ShownDie, TableEvent, TableRoll
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, GREEN, PLAIN, VIOLET, Span, Style
from dy73_client.ui.table.seats import Seats

Line = list[Span]

LONGEST_NAME = 10
MAX_REPEAT_LINES = 12  # a longer repeat shows only its results, on one line
MIN_HEADING_WIDTH = 12  # dice are left out before a heading gets narrower than this
MIN_ROLL_WIDTH = 6  # with less room, the roll after a comment is left out
HIDDEN = Style(VIOLET)
BADGE = ("(hidden)", HIDDEN.inverse())  # in a style that no comment can have
BEHIND_THE_SCREEN = ("rolls behind the screen", HIDDEN)
# A number or dice, such as `1.5`, `4d6kh3` or `55%`, with any `ac` or `dc` that it belongs to.
_FIGURE = re.compile(r"(?ai)(?:\b[ad]c[ :=]*-?)?d?\d(?:[.,]?\d|[a-z%!<>=])*")
_TARGET = re.compile(r"(?ai)(?<![a-z])[ad]c[ :=]*-?\d[\d.]*(?: *[-+*] *\d[\d.]*)*")


class Entry(NamedTuple):
    """One result of a roll, before it is fitted to a width."""

    heading: Line
    dice: list[ShownDie]
    result: Span


def lines_of(
    event: TableEvent, seats: Seats, indent: int, columns: int, in_air: bool
) -> list[Line]:
    """Return the lines for one event. `indent` is the width of the column of names."""
    who = roller(event, seats, indent)
    if event["kind"] == "hidden-roll":
        return [[*who, BEHIND_THE_SCREEN]]
    room = columns - line_width(who)
    if in_air or not event["shown"]:
        return [who + _shorten_heading(heading_of(event), room)]
    margin: Line = [(" " * line_width(who), PLAIN)]
    return [
        (margin if index else who) + _fitted_line(*entry, room)
        for index, entry in enumerate(entries_of(event, seats))
    ]


def roller(event: TableEvent, seats: Seats, indent: int) -> Line:
    """Return the roller's name, padded to `indent`, and the badge if we see a hidden roll."""
    name = seats.name(event["seat"], LONGEST_NAME)
    who: Line = [(name + " " * (indent - width(name)), seats.style(event["seat"]))]
    return [*who, BADGE, (" ", PLAIN)] if event["kind"] == "roll" and event.get("hidden") else who


def heading_of(roll: TableRoll) -> Line:
    return _heading(roll["expression"], roll["shown"][:1])


def entries_of(roll: TableRoll, seats: Seats) -> list[Entry]:
    """Return an entry for each of the roll's results, or one for them all if they are many."""
    shown = roll["shown"]
    if len(shown) > MAX_REPEAT_LINES:
        results = ", ".join(one["result"] for one in shown)
        return [Entry(heading_of(roll), [], (f"= {results}", BOLD))]
    entries = []
    for index, one in enumerate(shown):
        text = one.get("expression", "" if index else roll["expression"])
        last = index == len(shown) - 1 and "expression" not in shown[0]
        heading = _total_damage(shown) if index and last else _heading(text, [one])
        entries.append(Entry(heading, one["dice"], result_span(roll, one, seats)))
    return entries


def fitted_row(row: Line, columns: int) -> Line:
    """Shorten a row of a list: a number or a name, then a roll, and perhaps its result."""
    if line_width(row) <= columns:
        return row
    lead, (roll, style), *results = row
    room = columns - width(lead[0])
    result_room = max(room // 2, room - width(roll))
    results = [(shorten_figures(text, result_room), look) for text, look in results]
    return [lead, (shorten_roll(roll, room - line_width(results)), style), *results]


def result_span(roll: TableRoll, one: Shown, seats: Seats) -> Span:
    """Return a result's text and style. An opposed roll names its winner."""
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


def _heading(expression: str, results: list[Shown]) -> Line:
    """Return the comment and then the roll, since the comment tells other players the most."""
    notes = [note for one in results for note in one["notes"]]
    comment = next((note[2:] for note in notes if note.startswith("# ")), "")
    # A comment may be typed among the dice, with no #. Take its words out of the roll.
    before, _, after = expression.partition(" #")
    unmatched, rest = comment.removesuffix(after.strip()).split(), []
    # In `d8 slashing plus 2d6 fire`, the last word is only one of the labels.
    is_label = len(unmatched) == 1 and "[" not in before and any(n.endswith("]") for n in notes)
    for word in reversed(before.split()):
        if unmatched[-1:] == [word]:
            unmatched.pop()
        else:
            rest.append(word)
    if not comment or unmatched or is_label:
        return [(expression, PLAIN)]
    return [(f"{comment} ", PLAIN), (" ".join(reversed(rest)), DIM)]


def _total_damage(shown: list[Shown]) -> Line:
    """Return a heading with the total damage of a repeated attack, if it hit more than once."""
    verdict = r"\S+ (?:hits|crits) for (\d{1,18})|.* misses.*"
    dealt = [re.fullmatch(verdict, one["result"]) for one in shown]
    hits = [int(match[1]) for match in dealt if match and match[1]]
    return [(f"{sum(hits)} damage in all", BOLD)] if all(dealt) and len(hits) > 1 else []


def _fitted_line(heading: Line, dice: list[ShownDie], result: Span, room: int) -> Line:
    """Fit a line with the result at the right, shortening the heading first and then the dice."""
    target = _target_in(heading[-1][0]) if heading else ""
    min_heading = min(line_width(heading), MIN_HEADING_WIDTH + width(target))
    ending = (" " + shorten_figures(result[0], room - min_heading - 2), result[1])
    room -= width(ending[0])
    faces: Line = []
    left = room - min_heading - 1
    for index, die in enumerate(dice):
        face = die_span(die)
        left -= width(face[0])
        ellipsis_width = 1 if index < len(dice) - 1 else 0
        if left < ellipsis_width:
            faces.append(("…", DIM))
            break
        faces.append(face)
    heading = _shorten_heading(heading, room - line_width(faces) - 1)
    gap = " " * (room - line_width(heading) - line_width(faces))
    return [*heading, (gap, PLAIN), *faces, ending]


def _shorten_heading(line: Line, room: int) -> Line:
    """Shorten a heading, which is a roll that may follow a comment. Its `ac` or `dc` stays."""
    if line_width(line) <= room or not line:
        return line
    *comments, (roll, style) = line
    if not comments:
        return [(shorten_roll(roll, room), style)]
    comment, comment_style = comments[0]
    left, target = room - width(comment), _target_in(roll)
    if left >= MIN_ROLL_WIDTH + width(target):
        return [*comments, (shorten_roll(roll, left), style)]
    if not target or room < width(target) + 3:
        return [(shorten_figures(comment.rstrip(), room), comment_style)]
    comment = shorten_figures(comment.rstrip(), room - width(target) - 1)
    return [(comment, comment_style), (f" {target}", style)]


def face_text(die: ShownDie) -> str:
    face = die["face"]
    if "hidden" in die["marks"]:
        return "?"
    return "-0+"[face + 1] if die.get("fate") and -1 <= face <= 1 else str(face)


def die_span(die: ShownDie) -> Span:
    text, marks = face_text(die), set(die["marks"])
    text += "".join(sign for mark, sign in words.SIGNS.items() if mark in marks)
    if marks & words.SET_ASIDE:
        return f"({text})", DIM
    if marks & words.BAD:
        return f"[{text}]", ALERT
    if "defender" in marks:
        return f"<{text}>", GREEN
    return f"[{text}]", GOLD if marks & words.GOOD else PLAIN


def shorten_figures(text: str, limit: int) -> str:
    """Like `shorten`, but a number is shown whole or not at all."""
    short = shorten(text, limit)
    if short == text or not short:
        return short
    end = len(short) - 1
    for figure in _FIGURE.finditer(text):
        if figure.start() < end < figure.end():
            end = figure.start()
    kept = text[:end]
    # `12…` would look like the start of a longer number.
    if kept[-1:].isdigit():
        return f"{kept} …" if width(kept) + 2 <= limit else shorten_figures(text, limit - 1)
    return f"{kept}…"


def _target_in(roll: str, start: int = 0) -> str:
    """Return the `ac 15` or `dc 15` of the statement at this position, or "" if it has none."""
    roll = re.sub(r"\[[^\]]*\]", lambda label: " " * len(label[0]), roll).partition(" #")[0]
    found = _TARGET.search(roll[roll.rfind(";", 0, start) + 1 :].partition(";")[0])
    return found[0] if found else ""


def shorten_roll(roll: str, limit: int) -> str:
    """Like `shorten_figures`, but keep the roll's `ac` or `dc` for as long as possible."""
    short = shorten_figures(roll, limit)
    statement = roll.rfind(";", 0, len(short)) + 1
    target = _target_in(roll, statement)
    if not target or target in short[statement:]:
        return short
    room = limit - width(target) - 1
    if room <= width(roll[:statement]):
        return short
    return f"{shorten_figures(roll, room)} {target}"

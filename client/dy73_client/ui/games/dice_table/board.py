"""The screen of the dice table: everyone's rolls, a line to type in, and its odds."""

import random
from functools import partial
from typing import Any

from dy73.dice.limits import MAX_CHARACTERS, MAX_SIDES
from dy73.dice.table_dice import MAX_DICE, at_the_table, defended_by_computer
from dy73.events import ShownDie, TableRoll
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.style import ACCENT, ALERT, BOLD, DIM, GOLD, GREEN, PLAIN, Span, seat_style
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, Controls, Leaving, Scene, Shapes

CRIB_COLUMNS = 29
LONGEST = MAX_CHARACTERS + 1  # so that a longer paste is refused, and not rolled in part
ODDS_SECONDS = 0.15
RANGES = {"sides": range(1, MAX_SIDES + 1), "winner": tuple(words.DEFENCES)}

Line = list[Span]


class DiceBoard(Board[dict[str, Any], TableRoll]):
    shapes = Shapes(dict[str, Any], TableRoll, RANGES)

    def __init__(self, scene: Scene, feed: Feed) -> None:
        super().__init__(scene, feed)
        self.editor = LineEditor(LONGEST)
        self.typed = [roll["expression"] for roll in self.events if roll["seat"] in self.view.mine]
        self.recalled = 0  # how far back in `typed` the line is
        self.draft = ""
        self.scroll = 0
        self.odds: tuple[str, Span] = ("", ("", PLAIN))  # of which text, and what they are
        self._working: Job[tuple[str, Span]] | None = None

    def jump(self, scene: Scene) -> None:
        super().jump(scene)
        self.airborne = False

    def animate(self, events: list[TableRoll]) -> Animation:
        for roll in events:
            self.events, self.airborne = [*self.events, roll], True
            yield from (0.05, 0.05, 0.07, 0.09)
            self.airborne = False
            name = self.seats.name(roll["seat"])
            marks = {mark for one in roll["shown"] for die in one["dice"] for mark in die["marks"]}
            if roll["against_computer"] and "opposed" in roll:
                self.feed.remark(words.DEFENCES[roll["opposed"]["winner"]], name=name)
            elif remarks := next((words.MARKS[m] for m in words.MARKS if m in marks), None):
                self.feed.remark(remarks, name=name)

    def update(self, controls: Controls) -> None:
        if self._working and self._working.done:
            self.odds, self._working = self._working.result(), None
        if not self._working and self.odds[0] != self.editor.text:
            work = partial(_odds_of, self.editor.text)
            self._working = controls.visit.app.start(work, in_order=False)

    def draw(self, canvas: Canvas) -> None:
        crib = canvas.part(canvas.width - CRIB_COLUMNS - 1, 0, CRIB_COLUMNS, len(words.CRIB) + 2)
        crib = crib.box(title="Notation")
        for y, (example, meaning) in enumerate(words.CRIB):
            crib.put(1, y, example, ACCENT)
            crib.right(crib.width - 1, y, meaning, DIM)
        history = canvas.part(1, 1, canvas.width - CRIB_COLUMNS - 3, canvas.height - 2)
        lines: list[Line] = []
        for age, roll in enumerate(reversed(self.events)):
            if len(lines) >= history.height + self.scroll:
                break
            lines = self._lines(roll, history.width, newest=age == 0) + lines
        self.scroll = max(0, min(self.scroll, len(lines) - history.height))
        for y, line in enumerate(lines[: len(lines) - self.scroll][-history.height :]):
            history.spans(0, y, line)
        if not lines:
            history.paragraph(1, 1, "Type a roll, such as 2d6+3, and press Enter.", DIM)
        if not self.view.over:
            text, style = self.odds[1]
            canvas.put(1, canvas.height - 1, shorten(text, canvas.width - 2), style)

    def _lines(self, roll: TableRoll, columns: int, newest: bool) -> list[Line]:
        seat, airborne = roll["seat"], newest and self.airborne
        name = self.seats.name(seat)
        against = " (DY-73)" if roll["against_computer"] else ""
        heading = shorten(roll["expression"] + against, columns - width(name) - 2)
        lines: list[Line] = [[(name, seat_style(seat)), (f"  {heading}", PLAIN)]]
        for one in roll["shown"]:
            dice = [_die(die, airborne) for die in one["dice"]]
            result = "" if airborne else self._result(roll, one["result"])
            boxed = sum(width(text) + 2 for text, _ in dice) + width(result) + 4
            if newest and len(roll["shown"]) == 1 and dice and boxed <= columns:
                lines += _boxed(dice, result)
            else:
                lines += _flowed([*dice, (result, BOLD)], columns)
            notes = "" if airborne else "; ".join(one["notes"])
            lines += [[(f"  {part}", DIM)] for part in wrap(notes, columns - 2) if part]
        return lines

    def _result(self, roll: TableRoll, result: str) -> str:
        if result not in ("attacker", "defender", "tie"):
            return f"= {result}"
        defender = "DY-73" if roll["against_computer"] else "the defender"
        winners = {
            "attacker": f"{self.seats.name(roll['seat'])} wins",
            "defender": f"{defender} wins",
        }
        return f"= {winners.get(result, 'a tie')}"

    def status(self) -> str:
        here = zip(self.view.seats, self.view.presence, strict=True)
        return ", ".join(name for name, presence in here if presence == "here")

    def draw_prompt(self, line: Canvas) -> None:
        if self.view.mine:
            x = line.put(0, 0, "Roll ▸ ", ACCENT)
            self.editor.draw(line.part(x, 0, line.width, 1))
            if self.typed and not self.editor.text:
                line.put(x + 2, 0, f"Enter rolls {shorten(self.typed[-1], 40)} again", DIM)

    def leaving(self) -> Leaving:
        warning = "The table closes when you leave. Its rolls stay in Replays."
        return Leaving(warning if self.events else None, "Leave the table")

    def takes(self, key: str) -> bool:
        """Whatever could be part of the line."""
        for_the_table = ("tab",) if self.editor.text else ("tab", "?", "esc")
        return not self.view.over and key not in for_the_table

    def hints(self) -> Hints:
        rolling = [
            ("Enter", "again" if self.typed and not self.editor.text else "roll"),
            ("↑↓", "history"),
        ]
        return [*(rolling if self.view.mine else []), ("PgUp", "scroll")]

    def press(self, key: str, controls: Controls) -> None:
        if key in ("pageup", "pagedown"):
            self.scroll += 8 if key == "pageup" else -8
        elif not self.view.mine:
            return
        elif key in ("up", "down"):
            self.draft = self.draft if self.recalled else self.editor.text
            self.recalled = max(0, min(self.recalled + (1 if key == "up" else -1), len(self.typed)))
            self.editor.set(self.typed[-self.recalled] if self.recalled else self.draft)
        elif key == "esc":
            self.editor.set("")
            self.recalled = 0
        elif key != "enter":
            self.editor.press(key)
        elif (text := self.editor.text.strip() or "".join(self.typed[-1:])) and controls.act(
            f"roll {text}"
        ):
            self.typed += [text] * (self.typed[-1:] != [text])
            self.editor.set("")
            self.recalled = self.scroll = 0


def _odds_of(text: str) -> tuple[str, Span]:
    from dy73.dice import DiceError, odds, roll

    if not text.strip():
        return text, ("", PLAIN)
    try:
        expression = defended_by_computer(text)
        roll(expression, seed=0, max_dice=MAX_DICE)  # no odds for what the table would refuse
        summary = odds(expression, seconds=ODDS_SECONDS).summary()
    except DiceError as error:
        return text, (at_the_table(error.message), DIM)
    return text, (f"Odds: {summary}", GREEN)


def _die(die: ShownDie, airborne: bool) -> Span:
    if airborne:
        return f"[{random.randint(1, die['sides']):>{len(str(die['face']))}}]", DIM
    face, marks = die["face"], die["marks"]
    text = "-0+"[face + 1] if die.get("fate") and -1 <= face <= 1 else str(face)
    text += "".join(sign for mark, sign in words.SIGNS.items() if mark in marks)
    if "dropped" in marks or "rerolled" in marks:
        return f"({text})", DIM
    if "fumble" in marks or "failure" in marks:
        return f"[{text}]", ALERT
    if "defender" in marks:
        return f"<{text}>", GREEN
    return f"[{text}]", GOLD if {"critical", "exploded", "success"} & set(marks) else BOLD


def _boxed(dice: list[Span], result: str) -> list[Line]:
    top: Line = [("  ", PLAIN)]
    middle, bottom = list(top), list(top)
    for text, style in dice:
        inner = f" {text[1:-1]} " if text[0] == "[" else text
        top.append((f"┌{'─' * width(inner)}┐", style))
        middle.append((f"│{inner}│", style))
        bottom.append((f"└{'─' * width(inner)}┘", style))
    return [top, [*middle, (f" {result}", BOLD)], bottom]


def _flowed(pieces: list[Span], columns: int) -> list[Line]:
    lines: list[Line] = [[(" ", PLAIN)]]
    used = 1
    for text, style in pieces:
        if used + width(text) + 1 > columns:
            lines.append([(" ", PLAIN)])
            used = 1
        lines[-1] += [(" ", PLAIN), (text, style)]
        used += width(text) + 1
    return lines

"""The screen of the dice table: everyone's rolls, a line to type in, and its odds."""

import time
from functools import partial
from typing import Any

from dy73.dice.limits import MAX_CHARACTERS, MAX_SIDES
from dy73.dice.table_dice import MAX_DICE, at_the_table, defended_by_computer
from dy73.events import ShownDie, TableRoll
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.tray import draw_cover, draw_tray, face_text
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GOLD, GREEN, PLAIN, Span
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, Controls, Leaving, Scene, Shapes

CRIB_COLUMNS = 31
LONGEST = MAX_CHARACTERS + 1  # so that a longer paste is refused, and not rolled in part
ODDS_SECONDS = 0.15
THROW_SECONDS = 0.45
PAGE = 8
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
        self.scrolled = 0
        self.odds: tuple[str, Span] = ("", ("", PLAIN))  # of which text, and what they are
        self._working: Job[tuple[str, Span]] | None = None
        self._thrown_at = float("-inf")

    def animate(self, events: list[TableRoll]) -> Animation:
        for roll in events:
            self.events, self._thrown_at = [*self.events, roll], time.monotonic()
            yield THROW_SECONDS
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
        flight = canvas.clock.progress(self._thrown_at, THROW_SECONDS)
        tray, below = canvas.split_y(min(canvas.height * 7 // 17, 16))
        self._draw_tray(tray, flight)
        below, odds = below.split_y(-1)
        history, crib = below.split_x(-CRIB_COLUMNS, gap=1)
        self._draw_history(history.part(1, 0, history.width, history.height), flight < 1)
        crib = crib.panel("Notation")
        spacing = 1 + (crib.height >= 2 * len(words.CRIB))
        for index, (example, meaning) in enumerate(words.CRIB[: crib.height]):
            crib.put(0, (index + 1) * spacing - 1, example, ACCENT)
            crib.right(crib.width, (index + 1) * spacing - 1, meaning, DIM)
        if not self.view.over:
            text, style = self.odds[1]
            odds.put(1, 0, shorten(text, odds.width - 2), style)

    def _draw_tray(self, canvas: Canvas, flight: float) -> None:
        if not self.events:
            draw_cover(canvas, 1)
            return
        roll = self.events[-1]
        dice = [die for one in roll["shown"] for die in one["dice"]]
        result = self._result(roll, roll["shown"][0]["result"]) if len(roll["shown"]) == 1 else ""
        draw_tray(canvas, dice, result, self.seats.colour(roll["seat"]), flight)

    def _draw_history(self, history: Canvas, airborne: bool) -> None:
        lines: list[Line] = []
        for age, roll in enumerate(reversed(self.events)):
            if len(lines) >= history.height + self.scrolled:
                break
            lines = self._lines(roll, history.width, airborne and age == 0) + lines
        self.scrolled = max(0, min(self.scrolled, len(lines) - history.height))
        for y, line in enumerate(lines[: len(lines) - self.scrolled][-history.height :]):
            history.spans(0, y, line)
        if not lines:
            history.paragraph(1, 1, "Type a roll, such as 2d6+3, and press Enter.", DIM)

    def _lines(self, roll: TableRoll, columns: int, airborne: bool) -> list[Line]:
        seat = roll["seat"]
        name = self.seats.name(seat)
        against = " (DY-73)" if roll["against_computer"] else ""
        heading = shorten(roll["expression"] + against, columns - width(name) - 2)
        lines: list[Line] = [[(name, self.seats.style(seat)), (f"  {heading}", PLAIN)]]
        for one in () if airborne else roll["shown"]:
            result = self._result(roll, one["result"])
            lines += _flowed([*map(_die, one["dice"]), (result, BOLD)], columns)
            notes = wrap("; ".join(one["notes"]), columns - 2)
            lines += [[(f"  {part}", DIM)] for part in notes if part]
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

    def scroll(self, rows: int) -> None:
        self.scrolled -= rows

    def press(self, key: str, controls: Controls) -> None:
        if key in ("pageup", "pagedown"):
            self.scroll(-PAGE if key == "pageup" else PAGE)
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
            self.recalled = self.scrolled = 0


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


def _die(die: ShownDie) -> Span:
    text, marks = face_text(die), set(die["marks"])
    text += "".join(sign for mark, sign in words.SIGNS.items() if mark in marks)
    if marks & words.SET_ASIDE:
        return f"({text})", DIM
    if marks & words.BAD:
        return f"[{text}]", ALERT
    if "defender" in marks:
        return f"<{text}>", GREEN
    return f"[{text}]", GOLD if marks & words.GOOD else BOLD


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

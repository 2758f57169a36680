"""The screen of the dice table: everyone's rolls, a line to type in, and its odds."""

import time
from functools import partial
from typing import Any

from dy73.dice.limits import MAX_SIDES
from dy73.games.dice_table.types import DICE_TABLE, TableEvent, TableRoll
from dy73.refusal import Refused
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import (
    BADGE,
    LONGEST_NAME,
    Line,
    fitted_row,
    lines_of,
    result_of,
)
from dy73_client.ui.games.dice_table.preview import preview
from dy73_client.ui.games.dice_table.roll_line import Entry
from dy73_client.ui.games.dice_table.shortening import shorten_figures, shorten_roll
from dy73_client.ui.games.dice_table.tray import draw_cover, draw_screen, draw_tray
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.text import width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.board import Animation, Board, Controls, Leaving, Scene, Shapes

CRIB_COLUMNS = 28
THROW_SECONDS = 0.45
PAGE = 8
RANGES = {"sides": range(1, MAX_SIDES + 1), "winner": tuple(words.DEFENCES)}


class DiceBoard(Board[dict[str, Any], TableEvent]):
    shapes = Shapes(dict[str, Any], TableEvent, RANGES)

    def __init__(self, scene: Scene, feed: Feed) -> None:
        super().__init__(scene, feed)
        self.entry = Entry()
        self.scrolled = 0
        self.crib = False  # a replay has no use for it
        self._previewed: tuple[str, Line] = ("", [])  # the line, and what it would do
        self._working: Job[tuple[str, Line]] | None = None
        self._revealing: Job[list[TableEvent]] | None = None
        self._thrown_at = float("-inf")
        self._seated = False

    def animate(self, events: list[TableEvent]) -> Animation:
        for roll in events:
            self.events, self._thrown_at = [*self.events, roll], time.perf_counter()
            yield THROW_SECONDS
            name = self.seats.name(roll["seat"])
            marks = {mark for one in roll["shown"] for die in one["dice"] for mark in die["marks"]}
            if roll["kind"] == "hidden-roll":
                self.feed.remark(words.BEHIND_THE_SCREEN, name=name)
            elif roll.get("hidden"):
                self.feed.tell(self._who_sees(roll), DIM)
            elif roll["against_computer"] and "opposed" in roll:
                self.feed.remark(words.DEFENCES[roll["opposed"]["winner"]], name=name)
            elif remarks := next((words.MARKS[m] for m in words.MARKS if m in marks), None):
                self.feed.remark(remarks, name=name)

    def _who_sees(self, roll: TableRoll) -> str:
        seats = {0, roll["seat"]} if self._has_game_master else {roll["seat"]}
        others = [self.seats.name(seat) for seat in sorted(seats) if seat not in self.view.mine]
        who = f"Only {' and '.join(['you', *others])} can see that"
        if self.view.rules < 3:
            return f"{who}."
        return f"{who}. When the table closes, the others see only its dice."

    @property
    def _has_game_master(self) -> bool:
        return self.view.rules > 1 and bool(self.view.options.get("gm", True))

    def update(self, controls: Controls) -> None:
        app, memory = controls.visit.app, self.entry.memory
        if self.view.mine and not self._seated:
            self._seated = True
            memory.read_names()
            memory.read_history()
        self.crib = app.settings.crib and bool(self.view.mine) and not self.view.over
        for trouble in memory.troubles():
            self.feed.tell(trouble, ALERT)
        if self._working and self._working.done:
            self._previewed, self._working = self._working.result(), None
        if not self._working and self._previewed[0] != (
            line := self.entry.text + self.entry.ending
        ):
            work = partial(preview, line, memory.names, memory.entries, self.view.rules)
            self._working = app.start(lambda: (line, work()), in_order=False)
        if self.view.over and any(event["kind"] == "hidden-roll" for event in self.events):
            reveal = partial(self._with_nothing_hidden, controls.visit, self.view.table)
            self._revealing = self._revealing or app.start(reveal, in_order=False)
            if self._revealing.done:
                self.events = self._revealing.result() or self.events

    def _with_nothing_hidden(self, visit: Visit, table: int) -> list[TableEvent]:
        """The latest rolls of a closed table. If they cannot be had, Replays still has them."""
        # The menu loads this board, and the first screen must not wait for the wire's libraries.
        from dy73.wire.shapes import Malformed
        from dy73_client.ui.table.checking import Checker

        try:
            return Checker(DICE_TABLE, self.shapes).scene(visit.player.replay(table)[-1]).events
        except (Refused, ConnectionError, Malformed):
            return []

    def draw(self, canvas: Canvas) -> None:
        flight = canvas.clock.progress(self._thrown_at, THROW_SECONDS)
        tray, below = canvas.split_y(min(canvas.height * 7 // 17, 16))
        self._draw_tray(tray, flight)
        footnote = self._footnote(below.width - 2)
        below, foot = below.split_y(-len(footnote))
        for y, line in enumerate(footnote):
            foot.spans(1, y, line)
        if self.crib:
            below, crib = below.split_x(-CRIB_COLUMNS)
            _draw_crib(crib.panel("Notation"), self.view.rules)
        self._draw_log(below.inset(1), flight < 1)

    def _footnote(self, columns: int) -> list[Line]:
        """The answer to Enter, the odds of the line, or else how the latest roll was read."""
        line = [] if self.view.over else self.entry.answer or self._previewed[1]
        if not line and self.events:
            notes = [note for one in self.events[-1]["shown"] for note in one["notes"]]
            said = "; ".join(
                dict.fromkeys(note for note in notes if ": " in note and note[0] != "#")
            )
            line = [(shorten_figures(said, columns), DIM)]
        if len(line) < 2:
            return [[(row, style)] for text, style in line for row in wrap(text, columns)[:3]] or [
                []
            ]
        odds, (how, style) = line
        if width(f"{odds[0]}  {how}") <= columns:
            return [[odds, (f"  {how}", style)]]
        return [[odds], [(shorten_roll(how, columns), style)]]

    def _draw_tray(self, canvas: Canvas, flight: float) -> None:
        if not self.events:
            draw_cover(canvas, 1)
            return
        roll = self.events[-1]
        colour = self.seats.colour(roll["seat"])
        if roll["kind"] == "hidden-roll":
            draw_screen(canvas, colour, flight)
            return
        dice = [die for one in roll["shown"] for die in one["dice"]]
        result = result_of(roll, roll["shown"][0], self.seats) if len(roll["shown"]) == 1 else None
        draw_tray(canvas, dice, result, colour, flight)
        if roll.get("hidden"):
            canvas.spans(1, 0, [BADGE])

    def _draw_log(self, log: Canvas, airborne: bool) -> None:
        lines = [fitted_row(row, log.width) for row in self.entry.listing]
        seats = {event["seat"] for event in self.events}
        indent = 1 + max((width(self.seats.name(seat, LONGEST_NAME)) for seat in seats), default=0)
        for age, event in enumerate(reversed([] if lines else self.events)):
            if len(lines) >= log.height + self.scrolled:
                break
            lines = lines_of(event, self.seats, indent, log.width, airborne and age == 0) + lines
        self.scrolled = max(0, min(self.scrolled, len(lines) - log.height))
        for y, line in enumerate(lines[: len(lines) - self.scrolled][-log.height :]):
            log.spans(0, y, line)
        if not lines:
            log.paragraph(1, 1, "Type a roll, such as 2d6+3, and press Enter.", DIM)

    def status(self) -> str:
        first, *others = self.view.seats or [""]
        names = [f"{first} (GM)" if others and self._has_game_master else first, *others]
        here = zip(names, self.view.presence, strict=False)
        return ", ".join(name for name, presence in here if presence == "here")

    def draw_prompt(self, line: Canvas) -> None:
        if self.view.mine:
            self.entry.draw(line)

    def leaving(self) -> Leaving:
        warning = "The table closes when you leave. Its rolls stay in Replays."
        hidden = any(event["kind"] == "hidden-roll" or "hidden" in event for event in self.events)
        if hidden and self._has_game_master and 0 not in self.view.mine:
            warning = "The table has hidden rolls, so it stays open for its game master."
        return Leaving(warning if self.events else None, "Leave the table")

    def takes(self, key: str) -> bool:
        """Whatever could be part of the line."""
        entry = self.entry
        only_if = {"tab": entry.ending, "?": entry.text, "esc": entry.text or entry.listing}
        return not self.view.over and bool(only_if.get(command(key), True))

    def hints(self) -> Hints:
        entry = self.entry
        if not self.view.mine or self.view.over:
            return [("PgUp", "scroll")]
        if entry.text:
            return [("Enter", "roll"), ("Tab", "complete") if entry.ending else ("↑↓", "search")]
        crib = ("→", "hide crib") if self.crib else ("←", "crib")
        return [("Enter", "again" if entry.memory.latest else "roll"), ("↑↓", "history"), crib]

    def scroll(self, rows: int) -> None:
        self.scrolled -= rows

    def press(self, key: str, controls: Controls) -> None:
        if key in ("pageup", "pagedown"):
            self.scroll(-PAGE if key == "pageup" else PAGE)
        elif not self.view.mine or self.view.over:
            return
        elif key in ("left", "right") and not self.entry.text:
            controls.visit.app.settings.change("crib", key == "left")
        else:
            self.scrolled *= key not in ("enter", "esc")
            self.entry.press(key, controls, self.view.rules)


def _draw_crib(crib: Canvas, rules: int) -> None:
    rows = [row for row in words.CRIB if rules > 1 or row[1] not in words.NOT_IN_FIRST_RULES]
    spacing = 1 + (crib.height >= 2 * len(rows))
    for index, (example, meaning) in enumerate(rows[: crib.height]):
        crib.put(0, (index + 1) * spacing - 1, example, ACCENT)
        crib.right(crib.width, (index + 1) * spacing - 1, meaning, DIM)

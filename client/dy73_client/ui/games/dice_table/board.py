"""The dice table's board, with everyone's rolls and a line to type in, and its menu entry."""

import time
from functools import partial
from typing import Any, cast

from dy73.dice.limits import MAX_SIDES
from dy73.games.catalogue import rules_of
from dy73.games.dice_table.rules import GAME_MASTER_SEAT, DiceTableBase
from dy73.games.dice_table.types import DICE_TABLE as OUTLINE
from dy73.games.dice_table.types import TableEvent, TableRoll
from dy73.games.game import GameWithSecrets
from dy73.refusal import Refused
from dy73.wire.shapes import Malformed
from dy73_client.api.player import Player
from dy73_client.ui.games.dice_table import log, narrow_log, tray, words
from dy73_client.ui.games.dice_table.log import Line, shorten_figures, shorten_roll
from dy73_client.ui.games.dice_table.roll_line import PlayerRolls, RollLine, preview
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.text import width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM
from dy73_client.ui.kit.tiles import Tile, draw_tiles
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, LeavePrompt, Shapes
from dy73_client.ui.table.checking import Checker
from dy73_client.ui.table.game_entry import GameEntry

CRIB_COLUMNS = 28
TRAY_ROWS, NARROW_TRAY_ROWS = 16, 11  # at the most
THROW_SECONDS = 0.45
LEAST_TRAY_ROWS = 7  # in fewer, dice lose their shapes
NARROW_STATUS_COLUMNS = 28
PAGE_ROWS = 8
ROLL_KEY = "roll "  # followed by a common roll, this is the key that a tap on its tile presses
RANGES = {"sides": range(1, MAX_SIDES + 1), "winner": tuple(words.DEFENCES)}


class DiceBoard(Board[dict[str, Any], TableEvent]):
    shapes = Shapes(dict[str, Any], TableEvent, RANGES)

    def __init__(self, latest: CheckedView, feed: Feed) -> None:
        super().__init__(latest, feed)
        self.rules = cast(type[DiceTableBase], rules_of(OUTLINE.name, self.view.rules))
        self.roll_line = RollLine(self.rules, PlayerRolls(partial(feed.tell, style=ALERT)))
        self._has_game_master = self.rules.game_master(self.view.options) is not None
        self.scrolled_back = 0
        self.crib = False  # whether the notation crib is shown, which it never is in a replay
        # In a narrow window the crib covers the rolls, so there it waits to be asked for.
        self._crib_asked_for = self._narrow = False
        self._log_overflows = False
        self._previewed: tuple[str, Line] = ("", [])  # a typed line and its preview
        self._preview_job: Job[tuple[str, Line]] | None = None
        self._reveal_job: Job[list[TableEvent]] | None = None
        self._thrown_at = float("-inf")
        self._has_loaded_rolls = False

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
        seats = {roll["seat"], GAME_MASTER_SEAT} if self._has_game_master else {roll["seat"]}
        others = [self.seats.name(seat) for seat in sorted(seats) if seat not in self.view.mine]
        who = f"Only {' and '.join(['you', *others])} can see that."
        if issubclass(self.rules, GameWithSecrets) and self.rules.replay_shows_secrets:
            return f"{who} When the table closes, the others see only its dice."
        return who

    def update(self, controls: Controls) -> None:
        app, rolls = controls.session.app, self.roll_line.rolls
        if self.view.mine and not self._has_loaded_rolls:
            self._has_loaded_rolls = True
            rolls.read_names()
            rolls.read_history()
        self.crib = app.settings.crib and self._may_roll
        if self._preview_job and self._preview_job.done:
            self._previewed, self._preview_job = self._preview_job.result(), None
        line = self.roll_line.text + self.roll_line.completion
        if not self._preview_job and self._previewed[0] != line:
            work = partial(preview, line, rolls.names, rolls.entries, self.rules)
            self._preview_job = app.start(lambda: (line, work()), in_order=False)
        if self.view.over and any(event["kind"] == "hidden-roll" for event in self.events):
            reveal = partial(self._fetch_revealed_rolls, controls.session.player)
            self._reveal_job = self._reveal_job or app.start(reveal, in_order=False)
            if self._reveal_job.done:
                self.events = self._reveal_job.result() or self.events

    def _fetch_revealed_rolls(self, player: Player) -> list[TableEvent]:
        """Fetch a closed table's rolls with the hidden ones revealed, or none if that fails."""
        try:
            return Checker(OUTLINE, self.shapes).check(player.replay(self.view.table)[-1]).events
        except (Refused, ConnectionError, Malformed):
            return []

    def draw(self, canvas: Canvas) -> None:
        self._narrow = canvas.narrow
        progress = canvas.clock.progress(self._thrown_at, THROW_SECONDS)
        if canvas.look.touch and self._may_roll:
            canvas, strip = canvas.split_y(-(3 if canvas.narrow else 2))
            draw_tiles(strip, [Tile(r, partial(str, ROLL_KEY + r)) for r in words.COMMON_ROLLS])
        most_rows = NARROW_TRAY_ROWS if canvas.narrow else TRAY_ROWS
        tray_rows = min(max(canvas.height * 7 // 17, LEAST_TRAY_ROWS), most_rows)
        footnote = self._footnote(canvas.width - 2)
        canvas, foot = canvas.split_y(-len(footnote))
        for y, line in enumerate(footnote):
            foot.spans(1, y, line)
        if canvas.narrow and self._crib_shown:
            _draw_crib(canvas.panel("Notation"), self.rules)
            return
        above, below = canvas.split_y(tray_rows)
        self._draw_tray(above, progress)
        if self._crib_shown:
            below, crib = below.split_x(-CRIB_COLUMNS)
            _draw_crib(crib.panel("Notation"), self.rules)
        self._draw_log(below.inset(1), progress < 1)

    @property
    def _may_roll(self) -> bool:
        return bool(self.view.mine) and not self.view.over

    @property
    def _crib_shown(self) -> bool:
        return self.crib and (self._crib_asked_for or not self._narrow)

    def _footnote(self, columns: int) -> list[Line]:
        """Return the reply to Enter, or the line's odds, or else how the latest roll was read."""
        line = [] if self.view.over else self.roll_line.answer or self._previewed[1]
        if not line and self.events:
            notes = [note for one in self.events[-1]["shown"] for note in one["notes"]]
            readings = dict.fromkeys(note for note in notes if ": " in note and note[0] != "#")
            text = "; ".join(readings)
            line = [(text if self._narrow else shorten_figures(text, columns), DIM)]
        if self._narrow:
            return narrow_log.footnote_lines(line, columns)
        if len(line) < 2:
            rows = [[(row, style)] for text, style in line for row in wrap(text, columns)[:3]]
            return rows or [[]]
        odds, (how, style) = line
        if width(f"{odds[0]}  {how}") <= columns:
            return [[odds, (f"  {how}", style)]]
        return [[odds], [(shorten_roll(how, columns), style)]]

    def _draw_tray(self, canvas: Canvas, progress: float) -> None:
        if not self.events:
            tray.draw_cover(canvas, 1)
            return
        roll = self.events[-1]
        colour = self.seats.colour(roll["seat"])
        if roll["kind"] == "hidden-roll":
            tray.draw_hidden_die(canvas, colour, progress)
            return
        shown = roll["shown"]
        dice = [die for one in shown for die in one["dice"]]
        result = log.result_span(roll, shown[0], self.seats) if len(shown) == 1 else None
        tray.draw_tray(canvas, dice, result, colour, progress)
        if roll.get("hidden"):
            canvas.spans(1, 1 if canvas.narrow else 0, [log.BADGE])  # under a narrow one's caption

    def _draw_log(self, canvas: Canvas, in_air: bool) -> None:
        listing, columns = self.roll_line.listing, canvas.width
        if canvas.narrow:
            lines = [line for row in listing for line in narrow_log.wrapped(row, columns)]
        else:
            lines = [log.fitted_row(row, columns) for row in listing]
        lines_of = narrow_log.lines_of if canvas.narrow else log.lines_of
        seats = {event["seat"] for event in self.events}
        indent = 1 + max((width(self.seats.name(s, log.LONGEST_NAME)) for s in seats), default=0)
        for age, event in enumerate(reversed([] if lines else self.events)):
            if len(lines) > canvas.height + self.scrolled_back:
                break
            lines[:0] = lines_of(event, self.seats, indent, columns, in_air and age == 0)
        self.scrolled_back = max(0, min(self.scrolled_back, len(lines) - canvas.height))
        self._log_overflows = len(lines) > canvas.height
        for y, line in enumerate(lines[: len(lines) - self.scrolled_back][-canvas.height :]):
            canvas.spans(0, y, line)
        if not lines:
            invitation = words.TOUCH_FIRST_ROLL if canvas.look.touch else words.FIRST_ROLL
            end = canvas.paragraph(1, 1, invitation if self._may_roll else words.NO_ROLLS, DIM)
            if canvas.narrow and self.crib:
                _draw_crib(canvas.split_y(end + 1)[1].inset(1), self.rules)

    def status(self) -> str:
        first, *others = self.view.seats or [""]
        names = [f"{first} (GM)" if others and self._has_game_master else first, *others]
        here = zip(names, self.view.presence, strict=False)
        present = [name for name, presence in here if presence == "here"]
        listed = ", ".join(present)
        too_long = self._narrow and width(listed) > NARROW_STATUS_COLUMNS
        return f"{len(present)} at the table" if too_long else listed

    def draw_prompt(self, line: Canvas) -> None:
        if self.view.mine:
            self.roll_line.draw(line)

    def leave_prompt(self) -> LeavePrompt:
        warning = "The table closes when you leave. Its rolls stay in Replays."
        hidden = any(event["kind"] == "hidden-roll" or "hidden" in event for event in self.events)
        if hidden and self._has_game_master and GAME_MASTER_SEAT not in self.view.mine:
            warning = "The table has hidden rolls, so it stays open for its game master."
        return LeavePrompt(warning if self.events else None, "Leave the table")

    def captures(self, key: str) -> bool:
        """Take every key that could be part of the typed line."""
        line = self.roll_line
        only_if = {"tab": line.completion, "?": line.text, "esc": line.text or line.listing}
        return not self.view.over and bool(only_if.get(command(key), True))

    def hints(self) -> Hints:
        line = self.roll_line
        if not self._may_roll:
            return self._scrolling_buttons() if self.look.touch else [Hint("PgUp", "scroll")]
        if line.text:
            return [
                Hint("Enter", "roll", main=True),
                Hint("Tab", "complete") if line.completion else Hint("↑↓", "search"),
            ]
        crib = Hint("→", "hide crib") if self._crib_shown else Hint("←", "crib")
        return [
            Hint("Enter", "again" if line.rolls.latest else "roll", main=True),
            Hint("↑↓", "history"),
            crib,
            *(self._scrolling_buttons() if self.look.touch else []),
        ]

    def _scrolling_buttons(self) -> Hints:
        return [Hint("PgUp", "earlier"), Hint("PgDn", "later")] if self._log_overflows else []

    def scroll(self, rows: int) -> None:
        self.scrolled_back -= rows

    def press(self, key: str, controls: Controls) -> None:
        if key in ("pageup", "pagedown"):
            self.scroll(-PAGE_ROWS if key == "pageup" else PAGE_ROWS)
        elif not self._may_roll:
            return
        elif key in ("left", "right") and not self.roll_line.text:
            self._crib_asked_for = key == "left"
            controls.session.app.settings.change("crib", key == "left")
        else:
            if key in ("enter", "esc") or key.startswith(ROLL_KEY):
                self.scrolled_back, self._crib_asked_for = 0, False
            if key.startswith(ROLL_KEY):
                self.roll_line.roll_at_once(key.removeprefix(ROLL_KEY), controls)
            else:
                self.roll_line.press(key, controls)


def _draw_crib(crib: Canvas, rules: type[DiceTableBase]) -> None:
    rows = [row for row in words.CRIB if row[1] not in rules.missing_notation]
    spacing = 2 if crib.height >= 2 * len(rows) else 1
    for index, (example, meaning) in enumerate(rows[: crib.height]):
        crib.put(0, (index + 1) * spacing - 1, example, ACCENT)
        crib.right(crib.width, (index + 1) * spacing - 1, meaning, DIM)


DICE_TABLE = GameEntry(
    OUTLINE,
    DiceBoard,
    blurb=words.BLURB,
    cover=tray.draw_cover,
    rules=words.RULES,
    touch_rules=words.TOUCH_RULES,
    length="no score",
    opening=words.WELCOME,
)

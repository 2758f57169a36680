"""The line that a player types rolls in. It completes names, recalls rolls and previews odds."""

from collections.abc import Callable
from functools import cache

from dy73.dice import DiceError
from dy73.dice.limits import MAX_CHARACTERS
from dy73.dice.probability.solve import solve
from dy73.dice.syntax import Script
from dy73.dice.table_notation import split_hidden
from dy73.games.dice_table.rules import DiceTableBase
from dy73.refusal import Refused
from dy73_client.local.dice import history, saved
from dy73_client.local.dice.commands import LineError, parse_command
from dy73_client.local.dice.history import HistoryEntry, HistoryError, find_entry
from dy73_client.local.dice.names import RollNames
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import HIDDEN, Line, shorten_roll
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GREEN, PLAIN
from dy73_client.ui.kit.widgets import LineEditor
from dy73_client.ui.table.board import Controls

MAX_LENGTH = MAX_CHARACTERS + 1  # so that a longer paste is refused, and not rolled in part
HISTORY_LISTED = 200
ODDS_SECONDS = 0.15


class PlayerRolls:
    """A player's saved rolls and roll history, which are shared with `dy73 roll`.

    A problem with either file is reported once, and rolling goes on without the file.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self.names = RollNames()
        self.entries: list[HistoryEntry] = []
        self._report_once = cache(report)
        self._matches_file = True  # false once a roll could not be written to the history

    def read_names(self) -> None:
        self.names, problem = saved.load()
        if problem:
            self._report_once(problem)

    def read_history(self) -> None:
        try:
            if self._matches_file:
                self.entries = history.load(self._report_once)
        except HistoryError as error:
            self._report_once(str(error))

    def add(self, line: str, result: str) -> None:
        number = self.entries[-1].number + 1 if self.entries else 1
        entry = HistoryEntry(line, result, False, number)
        try:
            history.append([entry])
        except HistoryError as error:
            self._matches_file = False
            self._report_once(f"Not saved to the history. {error}")
        self.entries.append(entry)

    @property
    def latest(self) -> str:
        return self.entries[-1].expression if self.entries else ""


class RollLine:
    def __init__(self, rules: type[DiceTableBase], rolls: PlayerRolls) -> None:
        self._rules = rules
        self.editor = LineEditor(MAX_LENGTH)
        self.rolls = rolls
        self.answer: Line = []  # the reply to the last Enter
        self.listing: list[Line] = []  # saved or earlier rolls, shown in place of the log
        self._recalled = 0  # how many rolls back the up arrow has gone
        self._draft = ""  # what was typed before the up arrow

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def completion(self) -> str:
        """The text that would finish the saved name being typed."""
        at_end = bool(self.text) and self.editor.cursor == len(self.text)
        return next(iter(self.rolls.names.completions(self.text)), "") if at_end else ""

    def draw(self, line: Canvas) -> None:
        hidden = self.rolls.names.is_hidden(self.text)
        prompt = ("Hidden roll ▸ ", HIDDEN.strong()) if hidden else ("Roll ▸ ", ACCENT)
        x = line.put(0, 0, *prompt)
        self.editor.draw(line.part(x, 0, line.width, 1), "A roll, such as 2d6+3")
        if completion := self.completion:
            self._draw_completion(line, x + width(self.text), completion)
        elif self.rolls.latest and not self.text:
            self._draw_reminder(line.row(1) if line.narrow else line.part(x + 2, 0, line.width, 1))

    def _draw_completion(self, line: Canvas, x: int, completion: str) -> None:
        if line.narrow and x + width(completion) > line.width:
            line.put(0, 1, shorten(self.text.split()[-1] + completion, line.width), DIM)
        else:
            line.spans(x, 0, [(completion[0], DIM.inverse()), (completion[1:], DIM)])

    def _draw_reminder(self, line: Canvas) -> None:
        """Say what an empty line rolls."""
        sentence = "Tap again for {}" if line.look.touch else "Enter rolls {} again"
        roll = self.rolls.latest
        if not line.narrow:
            roll = shorten_roll(roll, 40)
        elif width(sentence.format(roll)) > line.width:
            roll = "your last roll"
        line.put(0, 0, sentence.format(roll), DIM)

    def roll_at_once(self, text: str, controls: Controls) -> None:
        """Roll this, and leave the line as it is."""
        self.answer, self.listing = [], []
        try:
            self._roll(text, controls)
        except (LineError, Refused) as error:
            self.answer = [(str(error), ALERT)]

    def press(self, key: str, controls: Controls) -> None:
        self.answer = []
        if not self.text:  # another program may have saved a roll
            self.rolls.read_names()
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
            return
        self._recalled = 0
        if key == "enter":
            self._enter(controls)
        elif key == "esc":
            if not self.text:
                self.listing = []
            self.editor.set("")
        elif key in ("tab", "right") and self.completion:
            self.editor.set(self.text + self.completion)
        else:
            self.editor.press(key)

    def _recall(self, step: int) -> None:
        """Step through the distinct earlier rolls that start with what was typed."""
        if not self._recalled:
            self._draft = self.text
            self.rolls.read_history()
        earlier = [entry.expression for entry in reversed(self.rolls.entries)]
        matches = [line for line in earlier if line.casefold().startswith(self._draft.casefold())]
        lines = list(dict.fromkeys([self._draft, *matches]))
        self._recalled = max(0, min(self._recalled + step, len(lines) - 1))
        self.editor.set(lines[self._recalled])

    def _enter(self, controls: Controls) -> None:
        self.listing = []
        try:
            if self._run(self.text.strip() or self.rolls.latest, controls):
                self.editor.set("")
        except (LineError, Refused) as error:
            self.answer = [(str(error), ALERT)]

    def _run(self, line: str, controls: Controls) -> bool:
        """Carry out a line, and return whether it succeeded."""
        command, rolls = parse_command(line), self.rolls
        if command.kind in ("again", "history"):
            rolls.read_history()
        if command.kind == "again":
            earlier = find_entry(rolls.entries, command.number).expression
            needs_mark = command.hidden and not rolls.names.is_hidden(earlier)
            return self._roll(f"/gm {earlier}" if needs_mark else earlier, controls)
        if command.kind == "roll":
            return bool(line) and self._roll(command.text, controls)
        way_back = words.TOUCH_WAY_BACK if controls.session.app.look.touch else words.WAY_BACK
        if command.kind == "history":
            self.listing = [
                [(f"{each.number:>4}  ", DIM), (each.expression, PLAIN), (f"  {each.result}", BOLD)]
                for each in rolls.entries[-HISTORY_LISTED:]
            ]
            hint = f"{words.HISTORY_HINT} {way_back}" if self.listing else "No rolls yet."
            self.answer = [(hint, DIM)]
        elif command.kind == "saved":
            named = rolls.names.listing()
            self.listing = [[(name, BOLD), (f" = {text}", PLAIN)] for name, text in named]
            hint = f"{words.SAVED_HINT} {way_back}" if self.listing else saved.NONE_YET
            self.answer = [(hint, DIM)]
        else:
            saving = command.kind == "save"
            done = saved.save(command.name, command.text) if saving else saved.forget(command.text)
            self.answer = [(done, GREEN)]
            rolls.read_names()
        return True

    def _roll(self, text: str, controls: Controls) -> bool:
        names = self.rolls.names
        expression = names.expand(text)
        action = self._rules.action_for(expression, names.is_hidden(text))
        checked_roll(expression, self._rules, names)
        if not controls.act(action):
            return False
        self.rolls.add(text, _latest_own_result(controls))
        return True


def _latest_own_result(controls: Controls) -> str:
    view = controls.session.player.view
    for event in reversed(view.events if view else []):
        match event:
            case {"kind": "roll", "seat": seat, "shown": list(shown)} if view and seat in view.mine:
                return ", ".join(str(one.get("result")) for one in shown if isinstance(one, dict))
    return ""


def checked_roll(expression: str, rules: type[DiceTableBase], names: RollNames) -> Script:
    """Parse a roll, or raise LineError if the table is sure to refuse or misread it."""
    text = rules.roll_text(expression)
    try:
        return text.checked_script()
    except DiceError as error:
        explained = names.explain_error(expression, text.error_as_typed(error))
        raise LineError(explained.message) from None
    except Refused as refusal:
        raise LineError(str(refusal)) from None


def preview(
    line: str, names: RollNames, entries: list[HistoryEntry], rules: type[DiceTableBase]
) -> Line:
    """Describe what the line would do: a roll's odds and reading, or a command, or a mistake."""
    if not line.strip():
        return []
    try:
        command = parse_command(line)
        if command.kind == "again":
            return [(f"This rolls {find_entry(entries, command.number).expression} again.", DIM)]
        if command.kind != "roll":
            return [(words.COMMANDS[command.kind], DIM)]
        expression = names.expand(command.text)
        odds = solve(checked_roll(expression, rules, names), ODDS_SECONDS)
    except LineError as error:
        return [(str(error), DIM)]
    except DiceError as error:
        return [(error.message, DIM)]
    notes = [note for note in odds.notes if not note.startswith("# ")]
    how = expression if expression != split_hidden(command.text)[1] else "; ".join(notes)
    return [(f"Odds: {odds.summary()}", GREEN), (how, DIM)]

"""The line that a player types rolls in. It completes names, recalls rolls and runs commands."""

from dy73.dice.limits import MAX_CHARACTERS
from dy73.games.dice_table.rules import DiceTableBase
from dy73.refusal import Refused
from dy73_client.local.dice import saved
from dy73_client.local.dice.commands import LineError, parse_command
from dy73_client.local.dice.history import find_entry
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import HIDDEN, Line
from dy73_client.ui.games.dice_table.player_rolls import PlayerRolls
from dy73_client.ui.games.dice_table.preview import checked_roll
from dy73_client.ui.games.dice_table.shortening import shorten_roll
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GREEN, PLAIN
from dy73_client.ui.table.board import Controls

MAX_LENGTH = MAX_CHARACTERS + 1  # so that a longer paste is refused, and not rolled in part
HISTORY_LISTED = 200


class RollLine:
    def __init__(self, rules: type[DiceTableBase]) -> None:
        self._rules = rules
        self.editor = LineEditor(MAX_LENGTH)
        self.player_rolls = PlayerRolls()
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
        at_end = self.text and self.editor.cursor == len(self.text)
        return next(iter(self.player_rolls.names.completions(self.text)), "") if at_end else ""

    def draw(self, line: Canvas) -> None:
        hidden = self.player_rolls.names.is_hidden(self.text)
        x = line.put(
            0, 0, "Hidden roll ▸ " if hidden else "Roll ▸ ", HIDDEN.strong() if hidden else ACCENT
        )
        self.editor.draw(line.part(x, 0, line.width, 1))
        if completion := self.completion:
            after = line.put(x + width(self.text), 0, completion[0], DIM.inverse())
            line.put(after, 0, completion[1:], DIM)
        elif self.player_rolls.latest and not self.text:
            line.put(
                x + 2, 0, f"Enter rolls {shorten_roll(self.player_rolls.latest, 40)} again", DIM
            )

    def press(self, key: str, controls: Controls) -> None:
        self.answer = []
        if not self.text:  # another program may have saved a roll
            self.player_rolls.read_names()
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
        if not self._recalled:
            self._draft = self.text
            self.player_rolls.read_history()
        lines = [self._draft, *self.player_rolls.starting_with(self._draft)]
        self._recalled = max(0, min(self._recalled + step, len(lines) - 1))
        self.editor.set(lines[self._recalled])

    def _enter(self, controls: Controls) -> None:
        self.listing = []
        try:
            if self._run(self.text.strip() or self.player_rolls.latest, controls):
                self.editor.set("")
        except (LineError, Refused) as error:
            self.answer = [(str(error), ALERT)]

    def _run(self, line: str, controls: Controls) -> bool:
        """Carry out a line, and return whether it succeeded."""
        command, player_rolls = parse_command(line), self.player_rolls
        if command.kind in ("again", "history"):
            player_rolls.read_history()
        if command.kind == "again":
            earlier = find_entry(player_rolls.entries, command.number).expression
            needs_mark = command.hidden and not player_rolls.names.is_hidden(earlier)
            return self._roll(f"/gm {earlier}" if needs_mark else earlier, controls)
        if command.kind == "roll":
            return bool(line) and self._roll(command.text, controls)
        if command.kind == "history":
            self.listing = [
                [(f"{each.number:>4}  ", DIM), (each.expression, PLAIN), (f"  {each.result}", BOLD)]
                for each in player_rolls.entries[-HISTORY_LISTED:]
            ]
            self.answer = [(words.HISTORY_HINT if self.listing else "No rolls yet.", DIM)]
        elif command.kind == "saved":
            self.listing = [
                [(name, BOLD), (f" = {text}", PLAIN)] for name, text in player_rolls.names.listing()
            ]
            self.answer = [(words.SAVED_HINT if self.listing else saved.NONE_YET, DIM)]
        else:
            saving = command.kind == "save"
            done = saved.save(command.name, command.text) if saving else saved.forget(command.text)
            self.answer = [(done, GREEN)]
            player_rolls.read_names()
        return True

    def _roll(self, text: str, controls: Controls) -> bool:
        names = self.player_rolls.names
        expression = names.spelled_out(text)
        action = self._rules.action_for(expression, names.is_hidden(text))
        checked_roll(expression, self._rules, names)
        if not controls.act(action):
            return False
        self.player_rolls.add(text, _latest_own_result(controls))
        return True


def _latest_own_result(controls: Controls) -> str:
    view = controls.session.player.view
    for event in reversed(view.events if view else []):
        match event:
            case {"kind": "roll", "seat": seat, "shown": list(shown)} if view and seat in view.mine:
                return ", ".join(str(one.get("result")) for one in shown if isinstance(one, dict))
    return ""

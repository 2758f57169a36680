"""The line that a player types in: it completes names, recalls rolls and obeys commands."""

from dy73.dice.limits import MAX_CHARACTERS
from dy73.dice.table_notation import NEWEST_RULES
from dy73_client.local.dice import saved
from dy73_client.local.dice.commands import LineError, command_in
from dy73_client.local.dice.history import numbered
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import HIDDEN, Line
from dy73_client.ui.games.dice_table.player_rolls import Memory
from dy73_client.ui.games.dice_table.preview import rollable
from dy73_client.ui.games.dice_table.shortening import shorten_roll
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GREEN, PLAIN
from dy73_client.ui.table.board import Controls

LONGEST = MAX_CHARACTERS + 1  # so that a longer paste is refused, and not rolled in part
LISTED = 200  # earlier rolls


class Entry:
    def __init__(self) -> None:
        self.editor = LineEditor(LONGEST)
        self.memory = Memory()
        self.answer: Line = []  # to the last Enter
        self.listing: list[Line] = []  # asked for, and shown in place of the table's rolls
        self._recalled = 0  # how far back the line is, among those that begin as the draft does
        self._draft = ""

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def ending(self) -> str:
        """What would finish the name being typed."""
        at_end = self.text and self.editor.cursor == len(self.text)
        return next(iter(self.memory.names.completions(self.text)), "") if at_end else ""

    def draw(self, line: Canvas) -> None:
        hidden = self.memory.names.is_hidden(self.text)
        x = line.put(
            0, 0, "Hidden roll ▸ " if hidden else "Roll ▸ ", HIDDEN.strong() if hidden else ACCENT
        )
        self.editor.draw(line.part(x, 0, line.width, 1))
        if ending := self.ending:
            after = line.put(x + width(self.text), 0, ending[0], DIM.inverse())
            line.put(after, 0, ending[1:], DIM)
        elif self.memory.latest and not self.text:
            line.put(x + 2, 0, f"Enter rolls {shorten_roll(self.memory.latest, 40)} again", DIM)

    def press(self, key: str, controls: Controls, rules: int) -> None:
        self.answer = []
        if not self.text:  # another program may have saved a roll
            self.memory.read_names()
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
            return
        self._recalled = 0
        if key == "enter":
            self._enter(controls, rules)
        elif key == "esc":
            self.listing = self.listing if self.text else []
            self.editor.set("")
        elif key in ("tab", "right") and self.ending:
            self.editor.set(self.text + self.ending)
        else:
            self.editor.press(key)

    def _recall(self, step: int) -> None:
        if not self._recalled:
            self._draft = self.text
            self.memory.read_history()
        lines = [self._draft, *self.memory.beginning(self._draft)]
        self._recalled = max(0, min(self._recalled + step, len(lines) - 1))
        self.editor.set(lines[self._recalled])

    def _enter(self, controls: Controls, rules: int) -> None:
        self.listing = []
        try:
            if self._obey(self.text.strip() or self.memory.latest, controls, rules):
                self.editor.set("")
        except LineError as error:
            self.answer = [(str(error), ALERT)]

    def _obey(self, line: str, controls: Controls, rules: int) -> bool:
        command, memory = command_in(line), self.memory
        if command.kind in ("again", "history"):
            memory.read_history()
        if command.kind == "again":
            earlier = numbered(memory.entries, command.number).expression
            needs_mark = command.hidden and not memory.names.is_hidden(earlier)
            return self._roll("/gm " * needs_mark + earlier, controls, rules)
        if command.kind == "roll":
            return bool(line) and self._roll(command.text, controls, rules)
        if command.kind == "history":
            self.listing = [
                [(f"{each.number:>4}  ", DIM), (each.expression, PLAIN), (f"  {each.result}", BOLD)]
                for each in memory.entries[-LISTED:]
            ]
            self.answer = [(words.LISTED if self.listing else "No rolls yet.", DIM)]
        elif command.kind == "saved":
            self.listing = [
                [(name, BOLD), (f" = {text}", PLAIN)] for name, text in memory.names.listing()
            ]
            self.answer = [(words.SAVED if self.listing else saved.NONE_YET, DIM)]
        else:
            saving = command.kind == "save"
            done = saved.save(command.name, command.text) if saving else saved.forget(command.text)
            self.answer = [(done, GREEN)]
            memory.read_names()
        return True

    def _roll(self, text: str, controls: Controls, rules: int) -> bool:
        hidden = self.memory.names.is_hidden(text)
        if hidden and rules < 2:
            raise LineError("This table has the older dice rules, which cannot hide a roll.")
        expression = self.memory.names.spelled_out(text)
        if rules <= NEWEST_RULES:
            rollable(expression, rules, self.memory.names)
        if not controls.act(f"{'gmroll' if hidden else 'roll'} {expression}"):
            return False
        self.memory.add(text, _own_result(controls))
        return True


def _own_result(controls: Controls) -> str:
    view = controls.visit.player.view
    for event in reversed(view.events if view else []):
        match event:
            case {"kind": "roll", "seat": seat, "shown": list(shown)} if view and seat in view.mine:
                return ", ".join(str(one.get("result")) for one in shown if isinstance(one, dict))
    return ""

"""The saved rolls, as one run of `dy73 roll` or `dy73 odds` uses them."""

import json

from dy73.dice.table_notation import TableRollText
from dy73_client.local.dice import saved
from dy73_client.local.dice.commands import Command
from dy73_client.local.dice.names import RollNames
from dy73_client.roller import console
from dy73_client.roller.options import RollOptions


class SavedRolls:
    """Reads the file only when a roll might use a name, and reports each problem once."""

    def __init__(self) -> None:
        self._names: RollNames | None = None
        self._reported_problem = ""

    def names(self) -> RollNames:
        if self._names is None:
            self._names, problem = saved.load()
            if problem and problem != self._reported_problem:
                console.warn(problem)
            self._reported_problem = problem
        return self._names

    def refresh(self) -> None:
        """Read the file again when it is next needed, as another program may have changed it."""
        self._names = None

    def expand(self, text: str) -> str:
        """Expand a roll as the dice table would, so that the two can share a history."""
        if not any(character.isalpha() and character not in "dD" for character in text):
            return text
        return TableRollText(self.names().expand(text)).expression

    def run(self, command: Command, options: RollOptions) -> None:
        """Carry out a command that lists, saves or forgets."""
        self.refresh()
        if command.kind == "saved":
            listing = self.names().listing()
            if not listing and not options.json:
                print(saved.NONE_YET)
            for name, text in listing:
                as_json = json.dumps({"name": name, "expression": text})
                print(as_json if options.json else f"{name} = {text}")
            return
        if command.kind == "save":
            done = saved.save(command.name, command.text, options.any_dice)
        else:
            done = saved.forget(command.text)
        # With --json, standard output holds only JSON.
        (console.warn if options.json else print)(done)

"""Saved rolls for one run of a command. A roll with no words in it never opens their file."""

from __future__ import annotations

import json

from dy73_client.roller import console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dy73_client.local.dice.commands import Command
    from dy73_client.local.dice.names import RollNames
    from dy73_client.roller.options import RollOptions


class SavedRolls:
    def __init__(self) -> None:
        self._names: RollNames | None = None
        self._reported_problem = ""

    def names(self) -> RollNames:
        from dy73_client.local.dice import saved

        if self._names is None:
            self._names, problem = saved.load()
            if problem and problem != self._reported_problem:
                console.warn(problem)
            self._reported_problem = problem
        return self._names

    def refresh(self) -> None:
        """Another program may have saved a roll since."""
        self._names = None

    def spelled_out(self, text: str) -> str:
        """The roll as the dice table would make it, so that the two can share a history."""
        if not any(character.isalpha() and character not in "dD" for character in text):
            return text
        from dy73.dice.table_dice import TableRollText

        return TableRollText(self.names().spelled_out(text)).expression

    def run(self, command: Command, options: RollOptions) -> None:
        from dy73_client.local.dice import saved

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
        # With --json, standard output is kept for objects.
        (console.warn if options.json else print)(done)

"""Carries out the lines of one run of `dy73 roll`: it rolls, prints, saves and keeps history."""

import json
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from dy73.dice import DiceError, Roll, roll
from dy73.dice.parsing.text import printable_text
from dy73.dice.table_notation import TableRollText
from dy73_client.local.dice import history, saved
from dy73_client.local.dice.commands import Command, parse_command
from dy73_client.local.dice.names import RollNames
from dy73_client.roller import console
from dy73_client.roller.console import RollOptions, styled

# The first mark that a die has decides its colour.
_STYLES = {
    "dropped": "struck",
    "rerolled": "struck",
    "critical": "green",
    "fumble": "red",
    "success": "green",
    "failure": "red",
    "exploded": "yellow",
    "defender": "cyan",
}


class Roller:
    def __init__(self, options: RollOptions) -> None:
        self.options = options
        self._colour = console.has_colour()
        self._unsaved: list[history.HistoryEntry] = []
        self._warned_about_history = False
        self._names: RollNames | None = None
        self._reported_problem = ""
        self._seeded_die: Callable[[int], int] | None = None
        if options.seed is not None:
            # One stream for the whole run, so that each line of a pipe gets fresh dice.
            chance = Random(options.seed).random
            self._seeded_die = lambda sides: int(chance() * sides) + 1

    def run(self, line: str, place: str = "", recent: int | None = None) -> bool:
        """Carry out a line, and return whether it succeeded.

        `place` is printed before an error, and `recent` limits how much history is listed.
        """
        command = parse_command(line)
        if command.kind == "roll":
            return self._roll(line, place=place)
        self.save_history()
        if command.kind == "again":
            return self.again(command.number)
        if command.kind == "history":
            self.list_history(recent)
        else:
            self._run_saved_roll_command(command)
        return True

    def _roll(self, line: str, any_dice: bool = False, place: str = "") -> bool:
        any_dice |= self.options.any_dice
        expression, faces = self.expand(line), self.options.faces
        try:
            result = roll(expression, faces, any_dice=any_dice, source=self._seeded_die)
        except DiceError as error:
            self.show_error(expression, error, place)
            return False
        whole = result.shown()
        self._unsaved.append(history.HistoryEntry(printable_text(line), whole["result"], any_dice))
        print("\n".join(self._lines(result, whole)))
        return True

    def _lines(self, result: Roll, whole: dict[str, Any]) -> Iterator[str]:
        """Yield the lines to print. `whole` is `result.shown()`."""
        if self.options.json:
            yield from (json.dumps(single.to_json()) for single in result.each)
            return
        # Notes that all of a repeat's rolls share are printed once, after them.
        is_repeat = len(result.each) > 1 and result.each[0].expression == result.expression
        shared = whole["notes"] if is_repeat else []
        for single in result.each:
            shown = whole if single is result else single.shown()
            own = [note for note in shown["notes"] if note not in shared]
            yield from _roll_lines(shown, own, self._colour)
        yield from (styled(note, "faint", self._colour) for note in shared)

    def again(self, number: int | None) -> bool:
        """Repeat the roll with this number in the history, or the latest if it is None."""
        entry = history.find_entry(history.load(console.warn), number)
        rolled = self._roll(entry.expression, entry.any_dice)
        if rolled and not self.options.json:
            print(styled(f"Again: {entry.expression}", "faint", self._colour))
        return rolled

    def list_history(self, most: int | None = None) -> None:
        entries = history.load(console.warn)[-most if most else 0 :]
        if not entries and not self.options.json:
            print("No rolls yet.")
        for entry in entries:
            if self.options.json:
                print(json.dumps(entry.to_json()))
            else:
                number = styled(f"{entry.number:>4}", "faint", self._colour)
                print(f"{number}  {entry.expression}  ->  {entry.result}")

    def names(self) -> RollNames:
        """Return the saved rolls. The file is read on demand, and each problem is reported once."""
        if self._names is None:
            self._names, problem = saved.load()
            if problem and problem != self._reported_problem:
                console.warn(problem)
            self._reported_problem = problem
        return self._names

    def refresh_names(self) -> None:
        """Read the saved rolls again when next needed, as another program may have changed them."""
        self._names = None

    def expand(self, text: str) -> str:
        """Expand a roll as the dice table would, so that the two can share a history."""
        if not any(character.isalpha() and character not in "dD" for character in text):
            return text
        return TableRollText(self.names().expand(text)).expression

    def show_error(self, expression: str, error: DiceError, place: str = "") -> None:
        console.show_error(expression, self.names().explain_error(expression, error), place)

    def _run_saved_roll_command(self, command: Command) -> None:
        """Save, forget or list."""
        self.refresh_names()
        confirm = console.warn if self.options.json else print  # so that --json prints only JSON
        if command.kind == "save":
            confirm(saved.save(command.name, command.text, self.options.any_dice))
        elif command.kind == "forget":
            confirm(saved.forget(command.text))
        elif self.options.json:
            for name, text in self.names().listing():
                print(json.dumps({"name": name, "expression": text}))
        else:
            lines = [f"{name} = {text}" for name, text in self.names().listing()]
            print("\n".join(lines) or saved.NONE_YET)

    def save_history(self) -> None:
        """Store the rolls made so far. A failure is reported once, and never stops a roll."""
        entries, self._unsaved = self._unsaved, []
        try:
            if entries:
                history.append(entries)
        except history.HistoryError as error:
            if not self._warned_about_history:
                console.warn(f"Not saved to the history. {error}")
            self._warned_about_history = True


def _roll_lines(shown: dict[str, Any], notes: list[str], colour: bool) -> list[str]:
    """Format one roll. `shown` comes from `Roll.shown()`."""
    lines = [
        f"Rolls: {_list_faces(shown['dice'], colour) or 'none'}",
        f"Result: {styled(shown['result'], 'bold', colour)}",
    ]
    discarded = []
    for mark in ("rerolled", "dropped"):
        if faces := [str(die["face"]) for die in shown["dice"] if mark in die["marks"]]:
            discarded.append(f"{mark.title()}: {', '.join(faces)}")
    return lines + [styled(note, "faint", colour) for note in discarded + notes]


def _list_faces(dice: list[dict[str, Any]], colour: bool) -> str:
    """List the faces, with each die's explosions in brackets after it."""
    chains: list[list[str]] = []
    for die in dice:
        style = next((style for mark, style in _STYLES.items() if mark in die["marks"]), None)
        if "extra" not in die["marks"]:
            chains.append([])
        chains[-1].append(styled(str(die["face"]), style, colour))
    listed = [f"{first} ({', '.join(extras)})" if extras else first for first, *extras in chains]
    return ", ".join(listed)

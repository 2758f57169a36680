"""Rolls the expressions of one run of `dy73 roll`, prints them and adds them to the history."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from dy73.dice import DiceError, roll
from dy73.dice.parsing.text import printable_text
from dy73_client.local.dice import history
from dy73_client.local.dice.commands import parse_command
from dy73_client.roller import console
from dy73_client.roller.console import styled
from dy73_client.roller.options import RollOptions
from dy73_client.roller.saved_rolls import SavedRolls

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
        self.saved_rolls = SavedRolls()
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
            self.saved_rolls.run(command, self.options)
        return True

    def _roll(self, line: str, any_dice: bool = False, place: str = "") -> bool:
        any_dice |= self.options.any_dice
        expression = self.saved_rolls.expand(line)
        try:
            result = roll(
                expression, self.options.faces, any_dice=any_dice, source=self._seeded_die
            )
        except DiceError as error:
            console.show_error(
                expression, self.saved_rolls.names().explain_error(expression, error), place
            )
            return False
        whole = result.shown()
        lines, several = [], result.each[0].expression != result.expression
        for single in result.each:
            if self.options.json:
                lines.append(json.dumps(single.to_json()))
            elif single is result or several:
                shown = whole if single is result else single.shown()
                lines += _roll_lines(shown, shown["notes"], self._colour)
            else:
                # Notes that all of a repeat's rolls share are printed once, after them.
                shown = single.shown()
                own = [note for note in shown["notes"] if note not in whole["notes"]]
                lines += _roll_lines(shown, own, self._colour)
        if len(result.each) > 1 and not several and not self.options.json:
            lines += [styled(note, "faint", self._colour) for note in whole["notes"]]
        self._unsaved.append(history.HistoryEntry(printable_text(line), whole["result"], any_dice))
        print("\n".join(lines))
        return True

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
        f"Rolls: {_faces(shown['dice'], colour) or 'none'}",
        f"Result: {styled(shown['result'], 'bold', colour)}",
    ]
    discarded = []
    for mark in ("rerolled", "dropped"):
        if faces := [str(die["face"]) for die in shown["dice"] if mark in die["marks"]]:
            discarded.append(f"{mark.title()}: {', '.join(faces)}")
    return lines + [styled(note, "faint", colour) for note in discarded + notes]


def _faces(dice: list[dict[str, Any]], colour: bool) -> str:
    """List the faces, with each die's explosions in brackets after it."""
    runs: list[list[str]] = []
    for die in dice:
        style = next((style for mark, style in _STYLES.items() if mark in die["marks"]), None)
        if "extra" not in die["marks"]:
            runs.append([])
        runs[-1].append(styled(str(die["face"]), style, colour))
    return ", ".join(
        f"{first} ({', '.join(extras)})" if extras else first for first, *extras in runs
    )

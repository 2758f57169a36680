"""Parses a line from the `roll>` prompt, the command line or the dice table into a command."""

import re
from typing import NamedTuple

from dy73.dice.table_notation import split_hidden

_SAVE = r"(?s)([^\W\d](?:[\w -]*[\w-])?|\d\w*) *=(?![=<>]) *(.*)"
COMMAND_WORDS = ("again", "history", "saved", "forget")


class LineError(Exception):
    """The line cannot be carried out. The message is one sentence for the player."""


class Command(NamedTuple):
    kind: str  # "roll", "save" or one of COMMAND_WORDS
    text: str  # the roll, or whatever follows the command word
    name: str = ""  # to save the roll under
    hidden: bool = False  # `again` was asked to hide its roll

    @property
    def number(self) -> int | None:
        """The history entry that `again` asks for, or None for the latest."""
        if self.text and not (self.text.isdecimal() and len(self.text) < 20):
            raise LineError("Give again a number from the history, or nothing.")
        return int(self.text) if self.text else None


def parse_command(line: str) -> Command:
    """Parse a line. A roll to make or save keeps any `/gm` marker in its text."""
    command = _parse_without_gm(line)
    if command.kind == "forget":
        return command
    if command.kind == "save" and not command.name.lower().startswith("gm "):
        return command
    hidden, rest = split_hidden(line)
    unmarked = _parse_without_gm(rest)
    if hidden and unmarked.kind == "again":
        return Command("again", unmarked.text, hidden=True)
    if hidden and unmarked.kind == "save":
        return Command("save", f"/gm {unmarked.text}", unmarked.name)
    if hidden and (unmarked.kind != "roll" or (not rest and "/" in line)):
        raise LineError("Give /gm a roll to hide, as in /gm d20+6.")
    return command


def _parse_without_gm(line: str) -> Command:
    first, _, rest = line.strip().partition(" ")
    word, rest = first.lower(), rest.strip()
    if word.removeprefix("/") in COMMAND_WORDS and not rest.startswith("="):
        return Command(word.removeprefix("/"), rest)
    if "=" in line and (save := re.fullmatch(_SAVE, line.strip())) and not _is_dice_notation(save):
        return Command("save", save[2], save[1])
    return Command("roll", line)


def _is_dice_notation(save: re.Match[str]) -> bool:
    """Whether the `=` belongs to a roll, as in `4d6=3` or `d20 cs=10`, and so saves nothing."""
    starts_as_dice = re.match(r"(?i)\d|d *[\d%]|df(?![a-z])", save[1])
    return bool(starts_as_dice and (" " in save[1] or re.match(r"-?\d+(?![\dd])", save[2])))

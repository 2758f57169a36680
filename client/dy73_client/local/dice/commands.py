"""What a line asks for, at the `roll>` prompt, on the command line or at the dice table."""

import re

_SAVE = r"(?s)([^\W\d](?:[\w -]*[\w-])?|\d\w*) *=(?![=<>]) *(.*)"
COMMAND_WORDS = ("again", "history", "saved", "forget")


class LineError(Exception):
    """One sentence on why the line cannot be obeyed."""


class Command:
    """`kind` is "roll", "save" or one of WORDS. `text` is the roll, or what follows the word.

    `hidden` is whether `again` was asked to hide its roll.
    """

    def __init__(self, kind: str, text: str, name: str = "", hidden: bool = False) -> None:
        self.kind = kind
        self.text = text
        self.name = name
        self.hidden = hidden

    @property
    def number(self) -> int | None:
        """Which roll `again` asks for."""
        if self.text and not (self.text.isdecimal() and len(self.text) < 20):
            raise LineError("Give again a number from the history, or nothing.")
        return int(self.text) if self.text else None


def parse_command(line: str) -> Command:
    """A roll keeps any mark that hides it, and so does one that is being saved."""
    command = _parse_without_gm(line)
    if "g" not in line.lower() or command.kind == "forget":
        return command
    if command.kind == "save" and not command.name.lower().startswith("gm "):
        return command
    # Most rolls have no letter of the mark, and start sooner without this module.
    from dy73.dice.table_dice import split_hidden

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
    """`4d6=3` counts threes, and `d20 cs=10` has a critical: neither saves a roll."""
    starts_as_dice = re.match(r"(?i)\d|d *[\d%]|df(?![a-z])", save[1])
    return bool(starts_as_dice and (" " in save[1] or re.match(r"-?\d+(?![\dd])", save[2])))


from dy73_client.local.dice.commands import parse_command as command_in  # MOVED  # noqa: E402, F401  # isort: skip

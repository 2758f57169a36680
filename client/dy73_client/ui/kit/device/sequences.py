"""The key that a character, a paste or a whole escape sequence stands for, on any terminal."""

import re

from dy73.text import plain
from dy73_client.ui.kit.keys import CTRL_N, CTRL_Y, INTERRUPT, PASTED, Click, command

_CONTROLS = {
    "\n": "enter", "\r": "enter", "\t": "tab", "\x1b": "esc", "\x08": "backspace",
    "\x7f": "backspace", "\x03": INTERRUPT, "\x0c": "repaint", "\x01": "home", "\x05": "end",
    "\x02": "left", "\x06": "right", "\x10": "up", "\x04": "delete", "\x15": "clear",
    "\x0b": "clearend", "\x17": "backspacetospace", "\x19": CTRL_Y, "\x0e": CTRL_N,
}  # fmt: skip
_WITH_CTRL_OR_ALT = {
    "left": "wordleft", "right": "wordright", "backspace": "backspaceword", "delete": "deleteword",
}  # fmt: skip
_ALT_LETTERS = {"b": "wordleft", "f": "wordright", "d": "deleteword"}
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NUMBERED = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_KEYPAD = dict(zip("jklmnopqrstuvwxyX ", "*+,-./0123456789= ", strict=True))
_KEYPAD |= {"M": "enter", "I": "tab"}

_KEY = re.compile(r"\x1b([\[O])(\d{0,7}(?:;\d{0,7}){0,2})(\D)")
_SGR_PRESS = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})M")
_CTRL_OR_ALT = 0b101110  # among the modifier bits, which count Meta twice
_MOUSE_MODIFIERS = 0b11100


def character_key(character: str) -> str | None:
    if character < " " or "\x7f" <= character <= "\x9f":
        return _CONTROLS.get(character)
    return character


def paste_key(text: str) -> str:
    # Keep a space at either end, as it may separate the paste from the text around it.
    before = " " if text.startswith(" ") else ""
    after = " " if text[1:].endswith(" ") else ""
    return PASTED + before + plain(text) + after


def with_alt(key: str | None) -> str | None:
    """Return what the key means with Alt held. A letter with Alt is never text."""
    if key is None or len(key) == 1:
        return _ALT_LETTERS.get(command(key)) if key else None
    return _WITH_CTRL_OR_ALT.get(key, key)


def sequence_key(sequence: str) -> str | None:
    """Return an escape sequence's key, or None for a terminal's reply or an unused key."""
    if sequence.startswith("\x1b[M"):
        return _mouse_key(*(ord(each) - 32 for each in sequence[3:]))
    if press := _SGR_PRESS.fullmatch(sequence):
        return _mouse_key(*map(int, press.groups()))
    if not (match := _KEY.fullmatch(sequence)):
        return None
    opening, parameters, final = match.groups()
    first, second, third = [int(each or 1) for each in f"{parameters};;".split(";")[:3]]
    modifiers = (first if opening == "O" and ";" not in parameters else second) - 1
    if final in _FINALS:
        key = _FINALS.get(final)
    elif final in "abcd" and not parameters:  # rxvt's arrows, with Shift or with Ctrl
        key, modifiers = _FINALS[final.upper()], _CTRL_OR_ALT if opening == "O" else 0
    elif opening == "O":
        return _KEYPAD.get(final)
    elif final == "u" or (final, first) == ("~", 27):
        return _coded_key(first if final == "u" else third, modifiers)
    elif final in "~$^@" and parameters:  # rxvt ends with $ for Shift, ^ for Ctrl and @ for both
        key, modifiers = _NUMBERED.get(first), _CTRL_OR_ALT if final in "^@" else modifiers
    else:
        return None
    return with_alt(key) if modifiers & _CTRL_OR_ALT else key


def _coded_key(code: int, modifiers: int) -> str | None:
    """Decode a modified key that is sent as its code, as Ghostty sends Shift-Enter."""
    if code > 127:
        return None
    if modifiers & 0b100 and chr(code).isalpha():
        return character_key(chr(code & 31))
    key = character_key(chr(code))
    return with_alt(key) if modifiers & _CTRL_OR_ALT else key


def _mouse_key(button: int, column: int, row: int) -> str | None:
    button &= ~_MOUSE_MODIFIERS
    if button == 0 and column > 0 and row > 0:
        return Click(column - 1, row - 1)
    return {64: "wheelup", 65: "wheeldown"}.get(button)

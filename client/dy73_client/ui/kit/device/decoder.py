"""Turns the bytes that a terminal sends into keys, even if a key arrives in pieces."""

import re

from dy73.text import plain
from dy73_client.ui.kit.keys import CTRL_N, CTRL_Y, INTERRUPT, PASTED, Click, command

PASTE_BEGINS, PASTE_ENDS = b"\x1b[200~", b"\x1b[201~"
MAX_PASTE = 10_000  # more bytes than any line can take
MAX_SEQUENCE = 64  # anything longer is a terminal's reply, so its middle is dropped
# How long to wait for the rest of each kind of input.
ESC_SECONDS = 0.12
SEQUENCE_SECONDS = 0.6
PASTE_SECONDS = 1.0

ESC = b"\x1b"
# A terminal's string replies. The byte after the opener tells them from Alt-], Alt-P and Alt-_.
_STRING = rb"(?:\][0-9lL]|P[0-9>!+$=|]|_G)[^\x00-\x1f]*"
_SEQUENCE = re.compile(
    rb"\x1b(?:\[M[^\x1b]{3}"  # the mouse, in its old form
    rb"|\[\[[A-E]"  # the Linux console's function keys
    rb"|\[\d+\$"  # rxvt's keys with Shift
    rb"|\[(?![M\[])[0-?]*[ -/]*[@-~]"
    rb"|O[0-9;]*[ @-~]"
    rb"|" + _STRING + rb"(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(
    rb"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|" + _STRING + rb"(?:\x1b\Z)?|[\]P_])"
)
_CHARACTER = re.compile(
    rb"\r\n|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.", re.DOTALL
)
_PARTIAL_CHARACTER = re.compile(rb"[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2}")
# The rest of a sequence whose Esc has already timed out. Nobody types these in one read.
_SEQUENCE_TAIL = re.compile(rb"[\[O][A-DHF]|\[<?\d[0-9;]*[A-DHFMm~]")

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

# Bytes that are not UTF-8 are read as Latin-1. "surrogateescape" decodes them to these code points.
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}

Parsed = tuple[int, list[str | None]]  # the bytes used, or 0 if more are needed, and the keys


class Decoder:
    """A paste becomes one key, so that its letters, tabs and newlines are never commands."""

    def __init__(self) -> None:
        self._buffer = b""
        self._last_input = 0.0
        self._after_lone_esc = False  # the last key was an Esc that nothing followed in time

    @property
    def deadline(self) -> float | None:
        """When to call `keys` again, even if nothing arrives."""
        if self._buffer.startswith(PASTE_BEGINS):
            return self._last_input + PASTE_SECONDS
        if self._buffer.strip(ESC):
            return self._last_input + SEQUENCE_SECONDS
        return self._last_input + ESC_SECONDS if self._buffer else None

    def keys(self, data: bytes, now: float) -> list[str]:
        keys = []
        silence = now - self._last_input
        # New data may have arrived before the deadline and only been read late, so allow it longer.
        overdue = self.deadline is not None and now >= self.deadline
        if overdue and (not data or silence >= SEQUENCE_SECONDS):
            self._after_lone_esc = self._buffer == ESC
            keys = self._consume(b"", timed_out=True)
        if data:
            if self._after_lone_esc and silence < PASTE_SECONDS and _SEQUENCE_TAIL.match(data):
                data = ESC + data
            self._last_input, self._after_lone_esc = now, False
            keys += self._consume(data, timed_out=False)
        return keys

    def _consume(self, data: bytes, timed_out: bool) -> list[str]:
        keys: list[str | None] = []
        esc_came_alone = self._buffer == ESC
        rest = self._buffer + data
        while rest:
            length, found = _parse_key(rest, timed_out, esc_came_alone)
            if not length:
                break
            keys += found
            rest, esc_came_alone = rest[length:], False
        # Limit the buffer, but keep its tail, which may be the start of the terminator.
        kept = MAX_PASTE if rest.startswith(PASTE_BEGINS) else MAX_SEQUENCE
        kept += len(PASTE_BEGINS)
        self._buffer = rest[:kept] + rest[kept:][-len(PASTE_ENDS) :]
        return [key for key in keys if key]


def _parse_key(data: bytes, timed_out: bool, esc_came_alone: bool = False) -> Parsed:
    """Parse the key at the start of `data`.

    `timed_out` means that no more bytes are coming. `esc_came_alone` means that the leading Esc
    arrived in an earlier read than the rest.
    """
    if not data.startswith(ESC):
        return _parse_character(data, timed_out)
    if data.startswith(PASTE_BEGINS):
        return _parse_paste(data, timed_out)
    if whole := _SEQUENCE.match(data):
        return whole.end(), [_sequence_key(whole[0].decode("latin-1"))]
    if begun := _UNFINISHED.match(data):
        return (begun.end() if timed_out or begun.end() < len(data) else 0), []
    if data == ESC:
        return (1 if timed_out else 0), ["esc"]
    if data.startswith((ESC * 3, ESC + PASTE_BEGINS)):
        return 1, ["esc"]
    return _parse_alt_key(data[1:], timed_out, esc_came_alone)


def _parse_alt_key(data: bytes, timed_out: bool, esc_came_alone: bool) -> Parsed:
    """Parse what follows an Esc, which is how terminals send a key with Alt."""
    if data.startswith(ESC) and data != ESC and not _UNFINISHED.match(data):
        return 1, ["esc"]
    length, keys = _parse_key(data, timed_out)
    if not length:
        return 0, []
    key = keys[0] if keys else None
    never_with_alt = key in ("esc", INTERRUPT, "click", "wheelup", "wheeldown")
    if never_with_alt or (esc_came_alone and key and _with_alt(key) == key):
        return 1, ["esc"]
    return 1 + length, [_with_alt(key)]


def _parse_character(data: bytes, timed_out: bool) -> Parsed:
    if not timed_out and _PARTIAL_CHARACTER.fullmatch(data):
        return 0, []
    match = _CHARACTER.match(data)
    assert match
    text = match[0].decode("utf-8", "surrogateescape").translate(_LATIN_1).replace("\r\n", "\r")
    return match.end(), [character_key(character) for character in text]


def _parse_paste(data: bytes, timed_out: bool) -> Parsed:
    paste, ending, after = data.removeprefix(PASTE_BEGINS).partition(PASTE_ENDS)
    if not (ending or timed_out):
        return 0, []
    text = paste[:MAX_PASTE].decode("utf-8", "surrogateescape").translate(_LATIN_1)
    return len(data) - len(after), [paste_key(text)]


def character_key(character: str) -> str | None:
    is_control = character < " " or "\x7f" <= character <= "\x9f"
    return _CONTROLS.get(character) if is_control else character


def paste_key(text: str) -> str:
    # Keep a space at either end, as it may separate the paste from the text around it.
    before = " " if text.startswith(" ") else ""
    after = " " if text[1:].endswith(" ") else ""
    return PASTED + before + plain(text) + after


def _with_alt(key: str | None) -> str | None:
    """Return what the key means with Alt held. A letter with Alt is never text."""
    if key is None:
        return None
    return _ALT_LETTERS.get(command(key)) if len(key) == 1 else _WITH_CTRL_OR_ALT.get(key, key)


def _sequence_key(sequence: str) -> str | None:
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
    return _with_alt(key) if modifiers & _CTRL_OR_ALT else key


def _coded_key(code: int, modifiers: int) -> str | None:
    """Decode a modified key that is sent as its code, as Ghostty sends Shift-Enter."""
    if code > 127:
        return None
    if modifiers & 0b100 and chr(code).isalpha():
        return character_key(chr(code & 31))
    key = character_key(chr(code))
    return _with_alt(key) if modifiers & _CTRL_OR_ALT else key


def _mouse_key(button: int, column: int, row: int) -> str | None:
    button &= ~_MOUSE_MODIFIERS
    if button == 0 and column > 0 and row > 0:
        return Click(column - 1, row - 1)
    return {64: "wheelup", 65: "wheeldown"}.get(button)

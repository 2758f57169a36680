"""Drives a program in a hidden Windows console, as tests/terminal.py does in a pty.

A process has only one console, so this file also runs as the proxy that shares the program's.
"""

import ctypes
import json
import subprocess
import sys
import time

KEYS = {
    "enter": (0x0D, "\r"),
    "esc": (0x1B, "\x1b"),
    "up": (0x26, "\0"),
    "down": (0x28, "\0"),
    "left": (0x25, "\0"),
    "right": (0x27, "\0"),
    "backspace": (0x08, "\x08"),
    "insert": (0x2D, "\0"),
}
HELD = {"alt": 0x02, "ctrl": 0x08, "shift": 0x10}
ENHANCED_KEY = 0x100  # the arrows proper, rather than the keypad's


class Console:
    def __init__(self, *command, columns=80, rows=25):
        self._process = subprocess.Popen(
            [sys.executable, __file__, str(columns), str(rows), *map(str, command)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    def press(self, *keys):
        """Each is a character, or a name in `KEYS`, perhaps after "alt-", "ctrl-" or "shift-".

        Returns the screen, any exit status, the title and the cursor.
        """
        print(json.dumps(keys), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer.startswith("["), answer + self._process.stdout.read()
        return json.loads(answer)

    def resize(self, columns, rows):
        self.press((columns, rows))

    def ctrl_c(self):
        self.press("interrupt")

    def mouse(self, x, y, buttons, flags=0):
        """As the fields of a MOUSE_EVENT_RECORD."""
        self.press({"x": x, "y": y, "buttons": buttons, "flags": flags})

    @property
    def title(self):
        return self.press()[2]

    @property
    def cursor(self):
        return tuple(self.press()[3])

    @property
    def text(self):
        return self.press()[0]

    @property
    def status(self):
        return self.press()[1]

    def wait_for(self, *wanted, timeout=30):
        """The screen, once it shows any of these."""
        deadline = time.monotonic() + timeout
        while not any(each in (text := self.text) for each in wanted):
            assert time.monotonic() < deadline, f"{wanted} never came:\n{text}"
            time.sleep(0.05)
        return text

    def kill(self):
        """The proxy kills the program when its own input ends."""
        self._process.stdin.close()
        self._process.wait(30)

    def close(self):
        self.kill()
        self._process.stdout.close()


class Coordinates(ctypes.Structure):
    _fields_ = (("x", ctypes.c_short), ("y", ctypes.c_short))


class KeyRecord(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_ushort),
        ("down", ctypes.c_int),
        ("repeats", ctypes.c_ushort),
        ("virtual_key", ctypes.c_ushort),
        ("scan_code", ctypes.c_ushort),
        ("character", ctypes.c_ushort),
        ("modifiers", ctypes.c_uint),
    )


class MouseRecord(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_uint),
        ("x", ctypes.c_short),
        ("y", ctypes.c_short),
        ("buttons", ctypes.c_uint),
        ("modifiers", ctypes.c_uint),
        ("flags", ctypes.c_uint),
    )


def _open(kernel, name):
    kernel.CreateFileW.restype = ctypes.c_void_p
    read_and_write, shared, existing = 0xC0000000, 3, 3
    handle = kernel.CreateFileW(
        name, ctypes.c_uint(read_and_write), shared, None, existing, 0, None
    )
    return ctypes.c_void_p(handle)


def _type(kernel, keyboard, key):
    held, _, key = key.rpartition("-") if len(key) > 1 else ("", "", key)
    virtual_key, character = KEYS.get(key) or (
        ord(key.upper()) if key.isascii() and key.isalnum() else 0,
        key,
    )
    if held == "ctrl" and character.isalpha():
        character = chr(virtual_key & 31)
    modifiers = HELD.get(held, 0) | ENHANCED_KEY * (character == "\0")
    for unit in memoryview(character.encode("utf-16-le")).cast("H"):
        for down in (1, 0):
            _send(kernel, keyboard, KeyRecord(1, down, 1, virtual_key, 0, unit, modifiers))


def _interrupt(kernel, keyboard):
    """A console makes a signal of Ctrl-C, unless the program has asked for it as a key."""
    mode = ctypes.c_uint()
    kernel.GetConsoleMode(keyboard, ctypes.byref(mode))
    if mode.value & 1:
        kernel.GenerateConsoleCtrlEvent(0, 0)
    else:
        _send(kernel, keyboard, KeyRecord(1, 1, 1, ord("C"), 0, 3, HELD["ctrl"]))


def _send(kernel, keyboard, record):
    kernel.WriteConsoleInputW(keyboard, ctypes.byref(record), 1, ctypes.byref(ctypes.c_uint()))


def _title_and_cursor(kernel):
    title, facts = ctypes.create_unicode_buffer(256), (ctypes.c_short * 11)()
    kernel.GetConsoleTitleW(title, len(title))
    screen = _open(kernel, "CONOUT$")
    kernel.GetConsoleScreenBufferInfo(screen, facts)
    kernel.CloseHandle(screen)
    return title.value, facts[2:4]


def _read(kernel, columns, rows):
    screen = _open(kernel, "CONOUT$")  # afresh, as curses puts a buffer of its own in front
    cells = ctypes.create_unicode_buffer(columns + 1)
    lines = []
    for y in range(rows):
        count = ctypes.c_uint()
        kernel.ReadConsoleOutputCharacterW(
            screen, cells, columns, Coordinates(0, y), ctypes.byref(count)
        )
        lines.append(cells[: count.value].rstrip())
    kernel.CloseHandle(screen)
    return "\n".join(lines)


def _resize(kernel, columns, rows):
    screen = _open(kernel, "CONOUT$")
    # A window must fit in its buffer at every step.
    kernel.SetConsoleWindowInfo(screen, 1, (ctypes.c_short * 4)(0, 0, 19, 4))
    # PDCurses shrinks a window to the largest allowed, which under Wine starts at 80 columns.
    facts = (ctypes.c_short * 48)(96)  # a CONSOLE_SCREEN_BUFFER_INFOEX, which begins with its size
    kernel.GetConsoleScreenBufferInfoEx(screen, facts)
    facts[2:4] = facts[11:13] = columns, rows
    facts[7:11] = 0, 0, columns - 1, rows - 1
    kernel.SetConsoleScreenBufferInfoEx(screen, facts)
    kernel.SetConsoleWindowInfo(screen, 1, (ctypes.c_short * 4)(0, 0, columns - 1, rows - 1))
    kernel.CloseHandle(screen)


def _run_proxy(columns, rows, command):
    import msvcrt
    import os
    import signal

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program
    kernel = ctypes.WinDLL("kernel32")
    keyboard, screen = _open(kernel, "CONIN$"), _open(kernel, "CONOUT$")
    _resize(kernel, columns, rows)
    keys_in, text_out = (msvcrt.open_osfhandle(h.value, os.O_RDWR) for h in (keyboard, screen))
    kernel.SetConsoleTitleW("shell")
    program = subprocess.Popen(command, stdin=keys_in, stdout=text_out, stderr=text_out)
    for line in sys.stdin:
        for key in json.loads(line):
            if key == "interrupt":
                _interrupt(kernel, keyboard)
            elif isinstance(key, str):
                _type(kernel, keyboard, key)
            elif isinstance(key, dict):
                _send(kernel, keyboard, MouseRecord(kind=2, **key))
            else:
                columns, rows = key
                _resize(kernel, columns, rows)
        answer = [_read(kernel, columns, rows), program.poll(), *_title_and_cursor(kernel)]
        print(json.dumps(answer), flush=True)
    program.kill()


if __name__ == "__main__":
    _run_proxy(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])

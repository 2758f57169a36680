"""The real client in a real pty, with pyte reading its screen."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
import unicodedata
from functools import cache

import pyte
import pytest

from dy73_client.ui.kit.device.decoder import ESC_SECONDS
from dy73_client.ui.kit.text import NARROW
from tests.warm_start import WarmClient

fcntl = pytest.importorskip("fcntl", reason="needs a pty")
termios = pytest.importorskip("termios", reason="needs a pty")

ENTER, ESC, TAB, CTRL_C, REDRAW = "\r", "\x1b", "\t", "\x03", "\x0c"
UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
FRAME_BEGINS, FRAME_ENDS = b"\x1b[?2026h", b"\x1b[?2026l"
CLIENT = (sys.executable, "-m", "dy73_client")
_SGR = re.compile(rb"\x1b\[([\d;]*)m")


@cache
def _cell(attributes, character):
    return attributes._replace(data=character)


@cache
def _after_sgr(attributes, parameters):
    """The attributes that an SGR (colour and style) sequence leaves, as pyte works them out."""
    screen = pyte.Screen(1, 1)
    screen.cursor.attrs = attributes
    screen.select_graphic_rendition(*(int(number or 0) for number in parameters.split(b";")))
    return screen.cursor.attrs


class Screen(pyte.Screen):
    """Adds the terminal features that pyte lacks."""

    bells = 0
    earlier_titles = ()

    def draw(self, data):
        cursor, end = self.cursor, self.cursor.x + len(data)
        if end <= self.columns and NARROW.issuperset(data) and pyte.modes.IRM not in self.mode:
            # The usual case, which pyte is slow at.
            cells = [_cell(cursor.attrs, character) for character in data]
            self.buffer[cursor.y].update(enumerate(cells, cursor.x))
            self.dirty.add(cursor.y)
            cursor.x = end
            return
        # A mark joins the cell before it. pyte would drop most, and the text after them.
        for character in data:
            if not self._joins(character):
                super().draw(character)
            elif x := self.cursor.x:
                self.dirty.add(self.cursor.y)
                row = self.buffer[self.cursor.y]
                x -= 1 if row[x - 1].data else 2
                row[x] = row[x]._replace(data=unicodedata.normalize("NFC", row[x].data + character))
                if unicodedata.category(character) == "Mc" and self.cursor.x < self.columns:
                    row[self.cursor.x] = row[x]._replace(data="")
                    self.cursor.x += 1

    def _joins(self, character):
        if "🇦" <= character <= "🇿":  # two of these make a flag
            before = self.buffer[self.cursor.y][self.cursor.x - 2].data
            return len(before) == 1 and "🇦" <= before <= "🇿"
        return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")

    def window_operation(self, operation=0, *_, **__):
        if operation == 22:
            self.earlier_titles += (self.title,)
        elif operation == 23 and self.earlier_titles:
            self.title, self.earlier_titles = self.earlier_titles[-1], self.earlier_titles[:-1]

    def bell(self, *_):
        self.bells += 1

    def scroll_up(self, count=1, **_):
        self._scroll(count, self.index, -1)

    def scroll_down(self, count=1, **_):
        self._scroll(count, self.reverse_index, 0)

    def _scroll(self, count, step, edge):
        row, self.cursor.y = self.cursor.y, (self.margins or (0, self.lines - 1))[edge]
        for _ in range(count or 1):
            step()
        self.cursor.y = row


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"S": "scroll_up", "T": "scroll_down", "t": "window_operation"}
    events = pyte.ByteStream.events | {"scroll_up", "scroll_down", "window_operation"}
    _held = b""

    def feed(self, data):
        """Hold back a synchronised frame until all of it has arrived."""
        data = self._held + data
        start = data.rfind(FRAME_BEGINS)
        if start <= data.rfind(FRAME_ENDS):
            start = data.rfind(b"\x1b")  # of a mark that the read has cut in two
            if start < 0 or not FRAME_BEGINS.startswith(data[start:]):
                start = len(data)
        self._held = data[start:]
        # Most of the bytes are SGR sequences, which pyte would parse one character at a time.
        for index, part in enumerate(_SGR.split(data[:start])):
            if index % 2:
                cursor = self.listener.cursor
                cursor.attrs = _after_sgr(cursor.attrs, part)
            elif part:
                super().feed(part)


class Pty:
    """Runs `dy73 ARGUMENTS`, or another `command`. An environment value of None unsets it.

    With no `command`, the client is a `WarmClient`, and `program` is any Python to run in its
    place. `command=CLIENT` starts it from nothing, for a test of its imports or of the locale.
    """

    def __init__(
        self, *arguments, command=None, program=None, size=(80, 24), cwd=None, **environment
    ):
        self.screen = Screen(*size)
        self.output = b""
        self._lines = {}  # by row, as last read
        self._stream = Stream(self.screen)
        self.master, slave = os.openpty()
        self._slave_name = os.ttyname(slave)
        self._after_esc = False
        self._set_size(*size)
        base = {"TERM": "tmux-256color", "LANG": "C.UTF-8", "DY73_DEBUG": "1"}
        unset = dict.fromkeys(("LC_ALL", "LC_CTYPE", "NO_COLOR"))
        merged = os.environ | unset | base | environment
        environment = {key: str(value) for key, value in merged.items() if value is not None}
        if command is None:
            self.process = WarmClient(program, arguments, self._slave_name, cwd, environment)
        else:
            self.process = subprocess.Popen(
                [*command, *arguments],
                stdin=slave,
                stdout=slave,
                stderr=slave,
                cwd=cwd,
                env=environment,
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def lines(self):
        screen = self.screen
        for y in screen.dirty:
            row = screen.buffer[y]
            self._lines[y] = "".join([row[x].data for x in range(screen.columns)])
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    def find(self, text):
        """The column and row where the text first begins."""
        row = next(y for y, line in enumerate(self.lines) if text in line)
        return self.lines[row].index(text), row

    def cell_of(self, text):
        x, y = self.find(text)
        return self.screen.buffer[y][x]

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        if self._after_esc:  # a key sent straight after Esc would be read as Alt and that key
            self.until(lambda: not self._unread())
            time.sleep(ESC_SECONDS + 0.03)
        self._after_esc = data.endswith(b"\x1b")
        os.write(self.master, data)

    def trickle(self, keys, gap):
        """Send a byte at a time, as a slow link may."""
        for byte in keys.encode():
            os.write(self.master, bytes([byte]))
            time.sleep(gap)

    def _unread(self):
        slave = os.open(self._slave_name, os.O_RDONLY | os.O_NOCTTY)
        try:
            return struct.unpack("i", fcntl.ioctl(slave, termios.FIONREAD, bytes(4)))[0]
        finally:
            os.close(slave)

    @property
    def reports_mouse(self):
        return 1000 << 5 in self.screen.mode

    def click(self, x, y):
        """Press and release the left button on a cell, counted from 0."""
        if self.reports_mouse:
            self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def wheel(self, down):
        """One notch. Terminals send arrows for it to a program that has not asked for the mouse."""
        self.send(f"\x1b[<{64 + down};1;1M" if self.reports_mouse else 3 * (DOWN if down else UP))

    @property
    def marks_pastes(self):
        return 2004 << 5 in self.screen.mode  # pyte shifts the private modes

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~" if self.marks_pastes else text)

    def read(self, timeout=0.05):
        """Feed the client's output to the screen. Returns whether there was any."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self.master, 65536)
        except OSError:  # the other end has closed
            time.sleep(min(timeout, 0.01))
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)

    def catch_up(self):
        """Read until the output pauses, or for at most a second."""
        deadline = time.monotonic() + 1
        while self.read(0.004) and time.monotonic() < deadline:
            pass

    def until(self, condition, timeout=20):
        """Wait until the condition is true of a complete frame, and return its value."""
        deadline = time.monotonic() + timeout
        while True:
            self.catch_up()
            if value := condition():
                return value
            assert time.monotonic() < deadline, f"gave up waiting, with this screen:\n{self.text}"
            self.read()

    def see(self, *texts, timeout=20):
        """Wait for any of the texts, and return the first that is there.

        DY-73 picks its lines at random, so a common word such as "waiting" may come too soon.
        Wait for a key's hint, or for a phrase that only the expected screen has.
        """
        return self.until(lambda: next((t for t in texts if t in self.text), None), timeout)

    def press(self, keys, *texts):
        self.send(keys)
        return self.see(*texts)

    def move(self, keys):
        """Press, and wait for the effect, so that the next key is not chosen from an old screen."""
        before = self.text
        self.send(keys)
        self.until(lambda: self.text != before)

    def insist(self, keys, text):
        """Press until the text comes, for as long as the client says that it is not connected."""
        while self.press(keys, text, "Not connected just now") != text:
            self.move(REDRAW)  # any key clears the notice
            self.until(lambda: "Reconnecting" not in self.text)

    def choose(self, label):
        """Move a menu's highlight to the label, and press Enter."""
        self.until(lambda: self._offers(label))
        while f"▸ {label}" not in self.text and f"> {label}" not in self.text:
            before = self._marks()
            self.send(DOWN)
            self.until(lambda before=before: self._marks() != before)
        self.move(ENTER)

    def _offers(self, label):
        """Whether a menu has the label. It must line up with a highlight, unlike other text."""
        columns = {mark.end() for line in self.lines for mark in re.finditer("[▸>] ", line)}
        return any(line.startswith(label, x) for line in self.lines for x in columns)

    def _marks(self):
        return [(y, line.find("▸"), line.find(">")) for y, line in enumerate(self.lines)]

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def exit_status(self, timeout=20):
        self.until(lambda: self.process.poll() is not None, timeout)
        self.catch_up()  # its last output may have come after the last read
        return self.process.returncode

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        if self.master is not None:
            self.hang_up()

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

"""`Terminal` by itself, in a pty and in tmux."""

import base64
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.harness import eventually
from tests.terminal import CTRL_C, ENTER, ESC, FRAME_BEGINS, LEFT, TAB, Screen, Stream

PROBE_FILE = Path(__file__).with_name("probe.py")
PROBE = (sys.executable, str(PROBE_FILE))
CTRL_U = "\x15"
# With the cells that each takes.
TEXTS = {
    "किरण": 4, "கோபி": 4, "🇫🇷": 2, "🇫🇷🇯🇵": 4, "你好世界": 8, "🧀": 2, "👩\u200d🚀": 2,
    "👨\u200d👩\u200d👧": 2, "Ωя": 2, "ที่": 1,
}  # fmt: skip


@pytest.fixture
def probe(dy73):
    def start(**more):
        client = dy73(program=PROBE_FILE.read_text("utf-8"), **more)
        client.see("keys:")
        return client

    return start


@pytest.fixture
def tmux():
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    with tempfile.TemporaryDirectory() as folder:  # short, as a socket's path must be

        def run(*words):
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket", *words]
            environment = os.environ | {"LC_ALL": "C.UTF-8"}
            return subprocess.check_output(command, env=environment, encoding="utf-8")

        run("new-session", "-d", "-x", "80", "-y", "24", *PROBE)
        try:
            eventually(lambda: "keys:" in run("capture-pane", "-p"))
            yield run
        finally:
            run("kill-server")


def program(*lines):
    imports = (
        "from dy73_client.ui.kit.canvas import Canvas\n"
        "from dy73_client.ui.kit.device.terminal import Terminal\n"
    )
    return imports + "\n".join(lines)


def test_the_keypad_and_puttys_home_work_whatever_the_description_says(probe):
    client = probe(TERM="xterm-256color")
    client.press("d\x1bOv\x1bOk\x1bOu\x1b[1~\x1bOr\x1bOM", "keys: home enter")
    assert client.lines[0].startswith("│2d6+5 ")


def test_ctrl_y_and_ctrl_n_arrive(probe):
    probe().press("\x19\x0e", "keys: ctrl-y ctrl-n")


def test_an_arrow_whose_bytes_come_60_milliseconds_apart_is_an_arrow(probe):
    client = probe()
    client.trickle("\x1bOA\x1b[B", 0.06)
    client.see("keys: up down")
    client.press(ESC, "keys: up down esc")
    assert client.lines[0].startswith("│ ")


def test_the_wheel_is_arrows_only_while_the_mouse_is_off(probe):
    client = probe()
    client.click(70, 20)
    client.wheel(down=True)
    client.wheel(down=False)
    client.press(TAB, "keys: click@70,20 wheeldown wheelup tab")
    client.click(1, 1)
    client.wheel(down=False)
    client.see("tab up up up")
    assert client.output.count(b"?1000h") == client.output.count(b"?1000l") == 1


def test_the_title_is_written_when_it_changes_and_without_controls(probe):
    client = probe()
    client.press("é", "│é")
    client.press(ENTER, "enter")
    assert re.findall(b"\x1b]2;(.*?)\x07", client.output) == [b"probe", "probe é".encode()]
    assert b"\x1b]52;c;" + base64.b64encode("é".encode()) + b"\x07" in client.output


@pytest.mark.parametrize("term", ["linux", "vt100"])
def test_a_console_is_sent_no_title_and_no_clipboard(probe, term):
    client = probe(TERM=term)
    client.press("x" + ENTER, "enter")
    client.send(CTRL_C)
    assert client.exit_status() == 0 and b"\x1b]" not in client.output


def test_the_hidden_cursor_moves_even_if_nothing_else_changes(probe):
    client = probe()
    cursor = client.screen.cursor
    for keys, x in [("a李b", 5), (LEFT, 4), (LEFT, 2)]:
        client.send(keys)
        client.until(lambda x=x: (cursor.x, cursor.y) == (x, 0))
    assert cursor.hidden


def test_the_shell_gets_every_mode_back_on_ctrl_z_and_on_exit(dy73):
    bash = ("bash", "--norc", "--noprofile", "--noediting", "-i")
    shell = dy73(command=bash, PS1="prompt> ", HISTFILE="")

    def modes():
        screen = shell.screen
        return screen.title, shell.reports_mouse, shell.marks_pastes, screen.cursor.hidden

    shell.see("prompt>")
    shell.screen.title = "shell"
    shell.press(shlex.join(PROBE) + ENTER, "keys:")
    shell.press("李", "│李")
    shell.press("\x1a", "Stopped")
    assert modes() == ("shell", False, False, False)
    shell.press("clear; fg" + ENTER, "keys:")
    shell.until(lambda: modes() == ("probe 李", True, True, True) and "│李" in shell.text)
    shell.send(CTRL_C)
    shell.until(lambda: modes() == ("shell", False, False, False))


def test_any_text_is_whole_in_its_colour_and_leaves_nothing_behind(probe):
    client = probe()
    for text in ("किरण", "🇫🇷", "你好世界", "🧀"):
        client.press(CTRL_U + "x" * 20, "x" * 20)
        client.press(CTRL_U + text + "abcd", f"│{text}abcd ")
        row = client.screen.buffer[0]
        assert "x" not in client.lines[0] and row[21].data == "│"
        last = row[TEXTS[text] + 4]
        assert (row[1].fg, row[1].bold, last.data) == (last.fg, last.bold, "d")


def test_tmux_shows_any_text_whole_between_straight_borders(tmux):
    def shows(line):
        eventually(lambda: tmux("capture-pane", "-p").startswith(f"│{line}│\n"))

    for text, columns in TEXTS.items():
        tmux("send-keys", "-l", CTRL_U + "x" * 20)
        shows("x" * 20)
        tmux("send-keys", "-l", CTRL_U + text + "abcd")
        shows(text + "abcd".ljust(20 - columns))
        tmux("send-keys", "-l", CTRL_U + "y" * (20 - columns) + text)
        shows("y" * (20 - columns) + text)


def test_an_emoji_that_tmux_may_measure_otherwise_moves_nothing(tmux):
    for emoji in ["👍🏽", "❤\ufe0f", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈"]:
        tmux("send-keys", "-l", CTRL_U + "x" * 20 + CTRL_U + emoji + "abcd")
        line = re.compile(f"│{emoji[0]}[^ -~]* ?abcd {{14}}│\n")
        eventually(lambda line=line: line.match(tmux("capture-pane", "-p")))


def test_the_keypad_works_in_tmux(tmux):
    tmux("send-keys", "KP2", "d", "KP6", "KP+", "KP5", "x", "Home", "End", "BSpace", "KPEnter")
    eventually(lambda: re.match(r"│2d6\+5 (?s:.*) enter", tmux("capture-pane", "-p")))


def test_rows_that_scroll_take_their_wide_text_with_them(dy73):
    scrolling = program(
        "with Terminal() as terminal:",
        "    for first in range(99):",
        "        canvas = Canvas(*terminal.size())",
        "        lines = [f'{chr(0x4E00 + n)} {str(n) * 30}' for n in range(first, 20)]",
        "        canvas.lines(0, 0, lines)",
        "        terminal.show(canvas); terminal.keys(None)",
    )
    client = dy73(program=scrolling)
    for first in range(4):
        lines = [f"{chr(0x4E00 + n)} {str(n) * 30}" for n in range(first, 20)]
        client.until(lambda lines=lines: client.text.rstrip().split("\n") == lines)
        client.send(" ")


def test_no_frame_is_seen_half_drawn_wherever_its_bytes_are_cut(dy73):
    filling = program(
        "with Terminal() as terminal:",
        "    for word in ('李a', 'b雷'):",
        "        canvas = Canvas(*terminal.size()); canvas.lines(0, 0, [word * 3] * 3)",
        "        terminal.show(canvas); terminal.keys(None)",
    )
    client = dy73(program=filling)
    client.see("李a")
    client.press(" ", "b雷")
    stream, seen = Stream(screen := Screen(80, 24)), set()
    for byte in client.output:
        stream.feed(bytes([byte]))
        seen.add("".join(screen.buffer[y][x].data for y in range(3) for x in range(9)).strip())
    assert seen == {"", "李a" * 9, "b雷" * 9}


def test_curses_is_given_only_the_stretches_that_changed(dy73):
    counting = program(
        "from unittest.mock import Mock",
        "with Terminal() as terminal:",
        "    window = terminal._painter._window = Mock(wraps=terminal._window)",
        "    for sprite in ('▀▀', '▄▄'):",
        "        window.reset_mock(); canvas = Canvas(*terminal.size())",
        "        canvas.put(3, 5, sprite); canvas.put(70, 5, sprite); terminal.show(canvas)",
        "print([call.args[:3] for call in window.addstr.call_args_list])",
    )
    dy73(program=counting).see("[(5, 3, '▄▄'), (5, 70, '▄▄')]")


@pytest.mark.parametrize(("version", "repeats"), [((6, 0, 20150808), False), ((6, 1, 0), True)])
def test_an_old_ncurses_gets_a_description_without_rep(dy73, version, repeats):
    if subprocess.call(["tput", "-T", "xterm-256color", "rep", "65", "2"], stdout=subprocess.PIPE):
        pytest.skip("needs a description that has rep")
    reporting = program(
        f"import curses; curses.ncurses_version = {version}",
        "with Terminal() as terminal:",
        "    terminal.set_title('kept'); facts = bool(curses.tigetstr('rep')), curses.COLORS",
        "print(facts)",
    )
    client = dy73(program=reporting, TERM="xterm-256color")
    client.see(f"({repeats}, 256)")
    assert b"kept" in client.output


def test_the_ssh_server_undoes_every_mode_of_a_killed_client(probe):
    door = pytest.importorskip("dy73_server.hosting.ssh.remote_terminal")
    client = probe()
    client.process.kill()
    client.exit_status()
    client._stream.feed(FRAME_BEGINS + door.RESTORE_SCREEN)  # killed as it drew
    assert (client.screen.mode, client.screen.title) == (Screen(80, 24).mode, "")


def test_the_two_letters_of_the_arabic_b_key_arrive_as_one_key(dy73):
    naming = program(
        "from dy73_client.ui.kit.keys import command",
        "with Terminal() as terminal:",
        "    canvas = Canvas(*terminal.size()); canvas.put(0, 0, 'ready'); terminal.show(canvas)",
        "    while not (keys := terminal.keys(None)): pass",
        "print([command(key) for key in keys])",
    )
    client = dy73(program=naming, LANGUAGE="ar")
    client.see("ready")
    client.press("\u0635\u0644\u0627", "['w', 'b']")

"""The real client in a Windows console. scripts/test_wine.py runs these on Linux."""

import ctypes
import json
import re
import sys
from pathlib import Path

import pytest

from dy73.local.running import read_running
from dy73_client.ui.kit.device.windows import write_clipboard
from dy73_client.ui.kit.theme import ALERT, SELECTED
from tests.client.ui.pdcurses import PDCurses
from tests.end_to_end.windows_console import Console
from tests.harness import eventually

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


@pytest.fixture
def dy73(home, closing):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))
    return lambda *words: closing(Console(sys.executable, "-m", "dy73_client", *words))


@pytest.fixture
def probe(closing):
    console = closing(Console(sys.executable, Path(__file__).with_name("probe.py")))
    console.wait_for("keys:")
    return console


def test_play_draws_the_menu_and_finishes_a_game(dy73, home):
    console = dy73("play")
    console.wait_for("Press any key")
    console.press("x")
    console.wait_for("What shall I call you?")
    console.press(*"Łuš李", "enter")
    menu = console.wait_for("Cheese Galaxy")
    assert "─" in menu and "▀" in menu
    console.wait_for("Łuš李")
    console.resize(60, 20)
    console.wait_for("60x20")
    console.resize(100, 30)
    eventually(lambda: "Esc exit" in console.text.splitlines()[-1] and "Games" in console.text)
    console.press(*["down"] * 8)
    console.wait_for("▸ Doubles")
    console.press("up", "enter")
    console.wait_for("Enter roll")
    console.press("enter")
    console.wait_for("Play again")
    console.press("down", "down", "enter")
    eventually(lambda: console.status is not None, 30)
    assert console.status == 0
    assert read_running(str(home / "server")) is None


def test_join_plays_a_friend(dy73, server, connect):
    ada = connect(server, "Ada")
    ada.open("high-die")
    console = dy73("join", server.invite, "--name", "Bo")
    console.wait_for("Press any key")
    console.press("x")
    console.wait_for("F joins")
    console.press("f")
    ada.wait(lambda view: view.seats == ["Ada", "Bo"], 60)
    ada.start()
    ada.wait(lambda view: view.actions)
    ada.act("roll")
    console.wait_for("Enter roll")
    console.press("enter")
    console.wait_for("Play again")
    assert ada.wait(lambda view: view.over).presence == ["here", "here"]


def test_host_lets_a_friend_in_and_its_server_dies_with_it(dy73, home, connect):
    console = dy73("host", "--name", "Ada", "--port", 0, "--no-advertise", "--address", "127.0.0.1")
    invite = re.search(r"127\.0\.0\.1:\S+", console.wait_for("127.0.0.1:"))[0]
    console.press("x")
    bo = connect(invite, "Bo")
    bo.join_party()
    console.wait_for("Press Enter to vote")
    assert " Bo " in console.text
    bo.close()
    console.kill()
    eventually(lambda: read_running(str(home / "server")) is None, 30)


def test_an_arrow_steers_the_snake_and_ctrl_c_quits(dy73, home, connect):
    console = dy73("play", "snake", "--name", "Ada")
    console.wait_for("Which kind of snake")
    console.press("right", "right", "enter")
    console.wait_for("Press any key to continue")
    console.press("x")
    watcher = connect(read_running(str(home / "server")).invite, "Bo")
    watcher.watch(eventually(watcher.tables)[0]["table"])
    watcher.wait(lambda view: view.started and view.state["tick"], 30)
    console.press("up")
    watcher.wait(lambda view: view.state["snakes"][0]["heading"] == "up", 30)
    watcher.close()
    console.press("\x03")
    eventually(lambda: console.status is not None, 30)
    assert console.status == 0


def test_roll_answers_at_its_prompt(dy73):
    console = dy73("roll")
    console.wait_for(">")
    console.press(*"7000+73", "enter")
    console.wait_for("7073")


def test_ctrl_c_asks_a_host_whose_friends_are_playing(dy73, home, connect):
    console = dy73("host", "--name", "Ada", "--port", 0, "--no-advertise", "--address", "127.0.0.1")
    invite = re.search(r"127\.0\.0\.1:\S+", console.wait_for("127.0.0.1:"))[0]
    console.press("x")
    console.wait_for("What next?")
    bo = connect(invite, "Bo")
    bo.open("dice")
    bo.start()
    bo.wait(lambda view: view.started)
    console.ctrl_c()
    console.wait_for("Friends are still playing")
    console.ctrl_c()
    eventually(lambda: console.status is not None, 30)
    assert console.status == 0


def test_clicks_the_wheel_and_the_word_keys_arrive(probe):
    for flags in (0, 2):  # the second press is reported as a double click
        probe.mouse(7, 3, 1, flags)
        probe.mouse(7, 3, 0)
    probe.mouse(9, 9, 0, 1)  # a move
    probe.mouse(0, 0, 120 << 16, 4)
    probe.mouse(0, 0, (-120 & 0xFFFF) << 16, 4)
    probe.press("ctrl-left", "alt-f", "alt-backspace")
    probe.wait_for("keys: click@7,3 click@7,3 wheelup wheeldown wordleft wordright backspaceword")


def test_ctrl_y_and_ctrl_n_arrive(probe):
    probe.press("ctrl-y", "ctrl-n")
    probe.wait_for("keys: ctrl-y ctrl-n")


def test_wide_text_is_whole_leaves_nothing_behind_and_keeps_the_border_in_its_column(probe):
    """Wine keeps one unit of UTF-16 in each cell, so there a wide letter is followed by a space."""
    for text, columns in [("你好世界", 8), ("🧀", 2), ("Ω", 1)]:
        probe.press(*"oldoldoldoldold")
        probe.wait_for("│oldoldoldoldold ")
        probe.press("\x15", *text, *"abcd")
        rest = "abcd".ljust(20 - columns) + "│"
        whole = re.compile("│" + " ?".join(text) + " ?" + rest + "\n")
        eventually(lambda whole=whole: whole.match(probe.text))
        probe.press("\x15")
        probe.wait_for("│" + " " * 20 + "│")


def test_the_title_the_cursor_and_the_clipboard_follow_and_the_title_is_put_back(probe):
    probe.press(*"Zoë", "left")
    eventually(lambda: (probe.title, probe.cursor) == ("probe Zoë", (3, 0)))
    probe.press("enter")
    probe.wait_for("enter")
    user = ctypes.WinDLL("user32")
    kernel = ctypes.WinDLL("kernel32")
    user.GetClipboardData.restype = kernel.GlobalLock.restype = ctypes.c_void_p
    eventually(lambda: user.OpenClipboard(None))
    copied = ctypes.wstring_at(kernel.GlobalLock(ctypes.c_void_p(user.GetClipboardData(13))))
    user.CloseClipboard()
    assert copied == "Zoë"
    probe.ctrl_c()
    eventually(lambda: probe.status == 0 and probe.title == "shell")


@pytest.mark.parametrize("key", ["ctrl-v", "shift-insert"])
def test_a_paste_is_one_line_of_text_and_never_keys(probe, key):
    eventually(lambda: write_clipboard("Zoë\t2d6\x03\r\n+1\r\n"))
    probe.press("<", key, ">")
    assert probe.wait_for("│<Zoë 2d6 +1> ").splitlines()[2] == "keys:"


@pytest.mark.skipif(not WINE, reason="on Windows itself a console is no wider than the display")
@pytest.mark.parametrize("no_colour", ["", "1"])
@pytest.mark.parametrize("first", [80, 1600])
def test_a_console_wider_than_pdcurses_can_draw_is_drawn_512_columns_wide(
    closing, monkeypatch, first, no_colour
):
    monkeypatch.setenv("NO_COLOR", no_colour)
    program = """
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.terminal import Terminal
from dy73_client.ui.kit.theme import Look
with Terminal() as terminal:
    while "enter" not in terminal.keys(0.05):
        canvas = Canvas(*terminal.size(), Look(terminal.palette.colours))
        canvas.put(0, 0, "=" * canvas.width)
        canvas.put(0, canvas.height - 1, f"{canvas.width} by {canvas.height}")
        terminal.show(canvas)
"""
    console = closing(Console(sys.executable, "-c", program, columns=first))
    console.wait_for(f"{min(first, 512)} by 25")
    console.resize(2000, 30)
    assert console.wait_for("512 by 30").splitlines()[0] == "=" * 512
    console.resize(100, 26)
    console.wait_for("100 by 26")
    console.press("enter")
    eventually(lambda: console.status is not None, 30)
    assert console.status == 0


@pytest.mark.skipif(not WINE, reason="only Wine's console keeps escape sequences as text")
def test_pdcurses_sends_windows_terminal_the_colours_that_our_model_of_it_gives(
    closing, monkeypatch
):
    pdcurses = PDCurses(monkeypatch)
    palette = pdcurses.palette(256)
    program = """
import curses
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.terminal import Terminal
from dy73_client.ui.kit.theme import ALERT, SELECTED
with Terminal() as terminal:
    terminal.show(Canvas(*terminal.size()))
    canvas = Canvas(*terminal.size())
    canvas.put(0, 0, "a", SELECTED)
    terminal.show(canvas)
    terminal._window.addstr(2, 0, "b", terminal.palette.attribute(ALERT.inverse()) | curses.A_BOLD)
    while True:
        terminal.keys(None)
"""
    console = closing(Console(sys.executable, "-c", program))
    sent = re.findall(r"38;5;(\d+);48;5;(\d+)m[ab]", console.wait_for("mb"))
    attributes = palette.attribute(SELECTED), palette.attribute(ALERT.inverse()) | pdcurses.A_BOLD
    assert [tuple(map(int, pair)) for pair in sent] == [*map(pdcurses.drawn, attributes)]
    assert sent == [("231", "24"), ("24", "202")]  # forced bold turned black, 16, into a blue

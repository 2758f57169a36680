"""The real client, on the terminals and in the mishaps that break curses programs."""

import shlex
import signal
import subprocess
import sys
import unicodedata

import psutil
import pytest

from dy73.games.cheese_galaxy.rules import CheeseGalaxy
from tests.harness import eventually
from tests.newcomer import ROOM, add_dy73, go_to_the_lobby, open_a_table, start_the_game
from tests.terminal import CLIENT, CTRL_C, DOWN, ENTER, ESC, LEFT, RIGHT, UP, termios

GAME = ("play", "best-of-five", "--name", "Ada")


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_tiny_window_is_told_the_size_and_recovers_with_the_game_intact(play):
    client = play(*GAME, size=(30, 6))
    client.see("Needs 80x24")
    client.resize(80, 24)
    client.see("Round 1 of 5")
    client.press(ENTER, "Round 2 of 5")
    client.resize(1, 1)
    client.resize(50, 20)
    client.see("50x20")
    client.resize(120, 40)
    client.see("Round 2 of 5")
    client.until(lambda: client.lines[39].startswith(" Enter roll"))


def test_the_bottom_right_cell_is_drawn(dy73):
    program = (
        "from dy73_client.ui.kit.device.terminal import Terminal\n"
        "from dy73_client.ui.kit.canvas import Canvas\n"
        "with Terminal() as terminal:\n"
        "    canvas = Canvas(*terminal.size()); canvas.put(0, 0, 'top')\n"
        "    canvas.put(77, 23, 'end')\n"
        "    terminal.show(canvas); terminal.keys(None)"
    )
    client = dy73(program=program)
    client.see("end")
    assert client.lines[23].endswith(" end") and client.lines[0].startswith("top")


@pytest.mark.skipif(sys.platform != "linux", reason="counts system calls")
def test_a_frame_is_written_in_one_piece_between_its_two_marks(dy73):
    program = (
        "from dy73_client.ui.kit.device.terminal import Terminal\n"
        "from dy73_client.ui.kit.canvas import Canvas\n"
        "import psutil; writes = lambda: psutil.Process().io_counters().write_count\n"
        "with Terminal() as terminal:\n"
        "    canvas = Canvas(*terminal.size())\n"
        "    for y in range(24): canvas.put(3 * y, y, 'step')\n"
        "    before = writes(); terminal.show(canvas); pieces = writes() - before\n"
        "print(f'written in {pieces}.')"
    )
    client = dy73(program=program)
    assert client.exit_status() == 0
    client.see("written in 3.")


@pytest.mark.parametrize(("name", "shown"), [("李雷", "李雷"), ("🧀", "🧀"), ("e\u0301", "é")])
def test_any_name_can_be_typed_and_borders_stay_straight(dy73, server, name, shown):
    client = dy73("join", server.invite, NO_COLOR="1")  # so that panels have borders
    client.see("Press any key")
    client.press(" ", "call you")
    client.send(name)
    client.until(lambda: unicodedata.normalize("NFC", client.text).count(shown))
    column, top = client.find("┐")
    bottom = client.find("┘")[1]
    assert {client.screen.buffer[row][column].data for row in range(top + 1, bottom)} == {"│"}
    client.press(ENTER, ROOM)
    assert shown in client.text
    go_to_the_lobby(client)
    client.see("1 player here")
    assert shown in client.text


def test_esc_acts_by_itself_and_arrows_still_parse(play):
    client = play(*GAME)
    client.see("Round 1")
    client.press(ESC, "Keep playing")
    client.press(DOWN, "▸ Leave the game")
    client.press("\x1b[B", "▸ Quit")  # the other way that terminals send an arrow
    client.press(UP + LEFT + RIGHT, "▸ Leave the game")


def test_ctrl_z_gives_a_usable_shell_and_fg_repaints(dy73):
    bash = ("bash", "--norc", "--noprofile", "--noediting", "-i")
    shell = dy73(command=bash, PS1="prompt> ", HISTFILE="")
    shell.see("prompt>")
    shell.press(shlex.join([*CLIENT, *GAME]) + ENTER, "Round 1")
    for number in (1, 2):
        shell.press("\x1a", "Stopped")
        assert not shell.marks_pastes
        shell.press("clear; echo $((6 * 7))" + ENTER, "42")
        shell.press("fg" + ENTER, f"Round {number} of")
        shell.until(lambda: shell.marks_pastes and "Enter roll" in shell.lines[-1])
        shell.press(ENTER, f"Round {number + 1} of")
    shell.send(CTRL_C)
    shell.see("prompt>")
    assert not shell.marks_pastes


@pytest.mark.parametrize("bug", ["open('/')", "None + 1", "[][0]"])
def test_a_crash_is_this_clients_bug_and_leaves_the_terminal_usable(play, bug):
    program = (
        "import sys; from dy73_client.cli import main\n"
        "from dy73_client.ui.games.chance import board as chance\n"
        f"chance.ChanceBoard.hints = lambda self: {bug}\n"
        "sys.exit(main())"
    )
    client = play(*GAME, program=program, DY73_DEBUG=None)
    assert client.exit_status() == 1
    assert "hit a bug" in client.text and "Traceback" not in client.text
    modes = termios.tcgetattr(client.master)[3]
    assert modes & termios.ECHO and modes & termios.ICANON


@pytest.mark.parametrize("term", ["no-such-terminal", None, "vt100", "linux", "xterm-88color"])
def test_an_odd_or_missing_term_still_plays(play, term):
    client = play(*GAME, TERM=term)
    client.see("Round 1 of 5")


def test_a_terminal_with_direct_colour_is_given_red_green_and_blue(play):
    if subprocess.run(["sh", "-c", "infocmp xterm-direct"], capture_output=True).returncode:
        pytest.skip("needs that description")
    client = play(*GAME, TERM="xterm-direct")
    client.until(lambda: b"38:2::0:255:135m" in client.output)  # DY-73's green


def test_a_dumb_terminal_gets_the_remedy(dy73):
    client = dy73(*GAME, TERM="dumb")
    assert client.exit_status() == 1 and "TERM=xterm" in client.text.replace("\n", "")


def test_a_pipe_gets_one_line_with_the_remedy():
    done = subprocess.run(CLIENT, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.count("\n") == 1 and "needs a terminal" in done.stderr


@pytest.mark.parametrize("locale", [{"LANG": "C"}, {"LC_ALL": "C"}, {"LANG": "en_GB.ISO-8859-1"}])
def test_without_utf8_the_drawing_is_ascii(play, locale):
    client = play("play", "high-die", "--name", "Zoë 李", command=CLIENT, **locale)
    client.see(".-------------------.")
    client.press(b"\xe9\xff" + ENTER.encode(), "Play again")
    assert client.output.isascii() and "Zoe ??" in client.text


def test_no_color_draws_no_colour(play):
    client = play(*GAME, NO_COLOR="1")
    client.see("Your turn")
    cells = [cell for row in client.screen.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_closing_the_terminal_ends_client_and_server_even_with_sighup_ignored(dy73):
    deaf = "import signal, sys; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])\n"
    program = deaf + "from dy73_client.cli import main; sys.exit(main())"
    client = dy73(*GAME, program=program)
    client.see("Round 1")
    (server,) = psutil.Process(client.process.pid).children()
    client.hang_up()
    client.process.wait(20)
    eventually(lambda: gone(server))


def test_a_killed_client_leaves_no_server_and_the_next_offers_to_resume(dy73):
    client = dy73(*GAME)
    client.see("Round 1")
    client.press(ENTER, "Round 2")
    (server,) = psutil.Process(client.process.pid).children()
    client.process.send_signal(signal.SIGKILL)
    client.process.wait(20)
    eventually(lambda: gone(server))
    again = dy73()
    again.see("Resume it")
    again.press(ENTER, "Round 2 of 5")


def test_a_private_server_that_dies_is_replaced_without_a_key(dy73):
    client = dy73(*GAME)
    client.see("Round 1")
    client.press(ENTER, "Round 2")
    process = psutil.Process(client.process.pid)
    (server,) = process.children()
    server.kill()
    eventually(lambda: set(process.children()) - {server})
    client.insist(ENTER, "Round 3")


def test_ctrl_c_exits_cleanly(dy73):
    client = dy73(*GAME)
    client.see("Round 1")
    client.send(CTRL_C)
    assert client.exit_status() == 0 and client.text.strip() == ""


@pytest.mark.parametrize("state", [{}, {"positions": "far", "turn": 9}, {"positions": [None, 2.5]}])
def test_a_game_that_makes_no_sense_does_not_end_the_client(join, server, monkeypatch, state):
    monkeypatch.setattr(CheeseGalaxy, "state", lambda self: state)
    client = join(server, "Ada", DY73_DEBUG=None)
    open_a_table(client, "Cheese Galaxy")
    add_dy73(client)
    start_the_game(client)
    client.see("cannot make sense")
    client.press(ENTER, ROOM)

"""The mouse, the cursor, the bell, the window's title, the clipboard, and pausing."""

import base64
import re
import shutil
import subprocess

import pytest

from tests.end_to_end.test_snake_screens import classic, star_that
from tests.harness import eventually
from tests.newcomer import ROOM, join_a_table, open_a_table, pass_the_intro, start_the_game
from tests.terminal import DOWN, ENTER, ESC


def menu(play, **more):
    client = play("--name", "Ada", **more)
    client.see("Press any key")
    client.press(" ", "▸ The voyage")
    return client


def host(dy73, **more):
    on_loopback = "--port", "0", "--no-advertise", "--address", "127.0.0.1"
    client = dy73("host", "--name", "Ada", *on_loopback, **more)
    pass_the_intro(client)
    client.see(ROOM)
    return client


def test_a_click_chooses_and_the_wheel_scrolls(play):
    client = menu(play)
    client.wheel(down=True)
    client.see("▸ Cheese Galaxy")
    client.click(*client.find("More"))
    client.see("▸ Guide to Earth")
    client.click(*client.find("Settings"))
    client.see("[on]")
    client.click(*client.find("off"))
    client.see("[off]")
    client.click(*client.find("Esc back"))
    client.see("▸ Settings")
    client.click(*client.find("Back"))
    client.see("Pure luck")
    client.click(*client.find("High Die"))
    client.see("Your turn")
    client.click(*client.find("Enter roll"))
    client.see("Play again")


def test_a_click_does_not_reach_through_a_question(play):
    client = play("play", "high-die", "--name", "Ada")
    client.see("Your turn")
    client.press(ENTER, "Play again")
    hidden = client.find("Back to the games")
    client.press("?", "How to play")
    client.click(*hidden)
    client.press(" ", "▸ Play again")


def test_esc_goes_back_one_step_at_a_time(play):
    client = menu(play)
    client.choose("Snake")
    client.see("[Arena]")
    client.send(ENTER)
    client.choose("2 players")
    client.see("Who is player 2?")
    for earlier in ("How many", "[Arena]", "Pure luck"):
        client.press(ESC, earlier)


def test_the_cursor_rests_on_the_selection(play):
    client = menu(play)
    client.press(DOWN, "▸ Cheese Galaxy")
    cursor = client.screen.cursor
    client.until(lambda: (cursor.x, cursor.y) == client.find("Cheese Galaxy"))


def test_the_wheel_does_not_steer(play):
    client = classic(play)
    start = star_that(client, lambda x, y, colour: x < 40)[0]
    client.wheel(down=True)
    assert star_that(client, lambda x, y, colour: x > start + 8 or y != 15)[1] == 15


def test_one_key_copies_the_invite_and_frees_the_mouse_to_select_it(dy73):
    client = host(dy73)
    line = client.until(lambda: re.search(r"dy73 join \S+", client.text))[0]
    assert client.reports_mouse
    client.press("c", "clipboard")
    copied = re.search(rb"\x1b\]52;\w*;([\w+/=]+)", client.output)[1]
    assert line in client.text and "python3 scripts/play.py join" in client.text
    assert base64.b64decode(copied).decode() == (
        f"{line} # or, in a fresh copy of DY-73: python3 scripts/play.py {line[5:]}"
    )
    assert not client.reports_mouse
    client.press(ESC, ROOM)
    assert client.reports_mouse


def test_a_console_with_no_clipboard_is_not_told_of_a_copy(dy73):
    host(dy73, TERM="linux").press("c", "cannot reach")


def test_a_turn_and_its_last_seconds_ring_and_show_in_the_title(server, connect, join):
    bo = connect(server, "Bo")
    bo.open("high-die", turn_seconds=11)
    ada = join_a_table(join(server, "Ada"), "Bo")
    bo.wait(lambda view: len(view.seats) == 2)
    bo.start()
    ada.see("Rolled", "Waiting for Bo ", "▸ Waiting for Bo")
    ada.until(lambda: "Table" not in ada.lines[0])
    bells = ada.screen.bells
    assert ada.screen.title == "High Die - DY-73"
    bo.wait(lambda view: view.actions)
    bo.act("roll")
    ada.until(lambda: re.fullmatch(r"Your turn, \d+ s - High Die - DY-73", ada.screen.title))
    assert ada.screen.bells == bells + 1  # most of the turn is still left
    ada.until(lambda: ada.screen.bells == bells + 2)
    assert b"Your turn - High Die - DY-73" in ada.output
    ada.press(ENTER, "Play again")
    assert ada.screen.title == "High Die - DY-73"


def test_p_pauses_a_game_that_only_you_play(server, connect, join):
    ada, watcher = join(server, "Ada"), connect(server, "Bo")
    open_a_table(ada, "Snake")
    ada.see("[Arena]")
    ada.send(ENTER)
    start_the_game(ada)
    ada.see("P pause")
    watcher.watch(watcher.lobby()["tables"][0]["table"])
    ada.press("p", "Any key carry on")
    eventually(lambda: watcher.view.paused)
    assert ada.text.count("Paused") == 1
    ada.press("w", "P pause")
    heading = watcher.wait(lambda view: not view.paused and not view.state["countdown"])
    assert heading.state["snakes"][0]["heading"] == "right"  # the key was not also a move


@pytest.mark.skipif(not shutil.which("tic"), reason="needs ncurses' compiler")
@pytest.mark.parametrize("pairs", [4, 12])
def test_running_out_of_colour_pairs_loses_colours_and_nothing_else(play, tmp_path, pairs):
    (source := tmp_path / "few").write_text(
        f"few|few pairs,\n\tpairs#{pairs}, use=tmux-256color,\n"
    )
    subprocess.run(["tic", "-x", "-o", tmp_path, source], check=True)
    client = menu(play, TERM="few", TERMINFO=tmp_path)
    for label in ("Cheese Galaxy", "Bingo", "Snake", "Liar's Dice", "Cheese Mine"):
        client.press(DOWN, f"▸ {label}")
        cells = [cell for row in client.screen.buffer.values() for cell in row.values()]
        assert 2 < len({(cell.fg, cell.bg) for cell in cells}) <= pairs
        assert all(cell.fg != cell.bg for cell in cells if cell.data.strip())
        assert "Pure luck" in client.text and "Esc exit" in client.lines[-1]

"""The real client in a Windows console. scripts/test_wine.py runs these on Linux."""

import json
import re
import sys

import pytest

from dy73.local.running import read_running
from tests.end_to_end.windows_console import Console
from tests.harness import eventually

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")


@pytest.fixture
def dy73(home, closing):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))
    return lambda *words: closing(Console(sys.executable, "-m", "dy73_client", *words))


def test_play_draws_the_menu_and_finishes_a_game(dy73, home):
    console = dy73("play")
    console.wait_for("Press any key")
    console.press("x")
    console.wait_for("What shall I call you?")
    console.press(*"Łuš李", "enter")
    menu = console.wait_for("Cheese Galaxy")
    assert "Łuš李" in menu and "─" in menu
    console.resize(60, 20)
    console.wait_for("60x20")
    console.resize(100, 30)
    eventually(lambda: "Esc exit" in console.text.splitlines()[-1] and "Games" in console.text)
    console.press("down")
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
    console.wait_for("Enter join")
    console.press("enter")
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
    console.wait_for("1 friend here")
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

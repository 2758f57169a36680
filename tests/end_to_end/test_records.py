"""The result screen, when the dice check or the record is slow or fails."""

import json

from dy73.games.verify import verify
from tests.newcomer import ROOM, pass_the_intro
from tests.terminal import CTRL_C, ENTER, ESC

# Each call waits until there is a file of its name in the home.
HELD_BACK = """
import os, sys, time
from dy73_client.api.finished_game import FinishedGame
from dy73_client.cli import main

def held_back(method):
    def call(game):
        try:
            return method(game)
        finally:
            while not os.path.exists(os.path.join(os.environ["DY73_HOME"], method.__name__)):
                time.sleep(0.01)
    return call

FinishedGame.fairness = held_back(FinishedGame.fairness)
FinishedGame.save_record = held_back(FinishedGame.save_record)
sys.exit(main())
"""
# A record that is half written waits until there is a file called "go" in the home.
HALF_WRITTEN = """
import os, sys, time
from dy73_client.api.finished_game import FinishedGame
from dy73_client.cli import main

def halting(*arguments, text=FinishedGame._record_text):
    pieces = text(*arguments)
    yield next(pieces)
    while not os.path.exists(os.path.join(os.environ["DY73_HOME"], "go")):
        time.sleep(0.01)
    yield from pieces

FinishedGame._record_text = halting
sys.exit(main())
"""
CHECK_CUT_OFF = """
import sys
from dy73_client.api.finished_game import FinishedGame
from dy73_client.cli import main

def cut_off(game):
    raise ConnectionError("The server has gone.")

FinishedGame.fairness = cut_off
sys.exit(main())
"""


def at_a_result(play, program=None):
    client = play("play", "high-die", "--name", "Ada", program=program)
    client.see("Your turn")
    client.press(ENTER, "Play again")
    return client


def test_a_home_that_cannot_take_the_record_is_named_with_the_cause(play, home):
    (home / "records").touch()
    client = at_a_result(play)
    client.see("! The record was not kept: File exists.")
    client.press("v", "Dice checked")
    assert "not kept: File exists." in client.text and "verify" not in client.text


def test_nothing_is_claimed_until_it_is_done(play, home):
    client = at_a_result(play, HELD_BACK)
    assert client.lines[18].rstrip().endswith("·") and "√" not in client.text
    client.press("v", "still being written")
    assert "has played" not in client.text and "verify" not in client.text
    (home / "fairness").touch()
    client.see("has played")
    assert "still being written" in client.text and "verify" not in client.text
    (home / "save_record").touch()
    client.see("dy73-server verify")
    client.press(" ", "√")


def test_a_rematch_and_leaving_wait_for_neither_the_check_nor_the_record(play):
    client = at_a_result(play, HELD_BACK)
    client.press(ENTER, "Your turn")
    client.press(ENTER, "Play again")
    client.press(ESC, "Pure luck")


def test_a_record_that_fails_after_the_player_has_left_is_still_told_of(play, home):
    (home / "records").touch()
    client = at_a_result(play, HELD_BACK)
    client.press(ESC, "Pure luck")
    (home / "save_record").touch()
    client.see("The record was not kept: File exists.")


def test_quitting_while_the_record_is_written_leaves_it_whole(dy73, home):
    client = at_a_result(dy73, HALF_WRITTEN)
    client.until(lambda: list((home / "records").glob("*.tmp")))
    client.press(CTRL_C, "Finishing the record")
    (home / "go").touch()
    assert client.exit_status() == 0
    (record,) = (home / "records").iterdir()
    assert json.loads(record.read_text())["game"] == "high-die"


def test_a_dice_table_that_a_vote_closes_leaves_a_record(server, connect, dy73, home):
    bo, ada = connect(server, "Bo"), dy73("join", server.invite, "--name", "Ada")
    bo.join_party()
    pass_the_intro(ada)
    ada.see(ROOM)
    bo.vote("dice")
    ada.choose("Dice table")
    bo.wait(lambda view: view.started)
    bo.act("gmroll d20 # the butler")
    ada.see("rolls behind the screen")
    bo.vote("high-die")
    ada.press(ESC, ROOM)
    ada.choose("High Die")
    ada.see("game 1 of 5")
    (path,) = ada.until(lambda: list((home / "records").glob("*-dice-*.json")))
    assert verify(json.loads(path.read_bytes())) == 0 and b"butler" not in path.read_bytes()


def test_a_check_that_cannot_be_made_reads_not_checked(play):
    client = at_a_result(play, CHECK_CUT_OFF)
    client.see("not checked")
    client.press("v", "Dice not checked")
    assert "√" not in client.text and "nobody could choose" not in client.text

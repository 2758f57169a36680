"""A newcomer at one terminal."""

import json
import subprocess
import sys

import psutil
import pytest

from tests.harness import eventually
from tests.newcomer import race
from tests.terminal import CLIENT, DOWN, ENTER, ESC, LEFT, RIGHT

# The reply to each move comes well after the view that shows it.
SLOW_REPLIES = """
import sys, time
from dy73_client import Player
from dy73_client.cli import main

def slowly(*arguments, act=Player.act, **more):
    act(*arguments, **more)
    time.sleep(0.5)

Player.act = slowly
sys.exit(main())
"""
TO_HIGH_DIE = 7  # entries down the menu


def test_a_newcomer_gets_from_the_intro_to_a_finished_game_and_is_remembered(dy73, home):
    (home / "settings.json").unlink()  # the real pauses
    client = dy73(command=CLIENT)
    client.see("signal found")
    assert client.cell_of("signal found").fg == "00ff87"  # green
    client.press("x", "Press any key")
    client.press("x", "call you")
    client.press("Ada" + ENTER, "Games")
    client.see("▸ The voyage")
    client.press(DOWN * TO_HIGH_DIE, "▸ High Die")
    bells = client.screen.bells
    client.press(ENTER, "Your turn, Ada")
    assert client.screen.bells == bells + 1
    client.press(ENTER, "Back to the games")
    client.see("√")
    client.see("wins!", "draw")
    client.press("v", "both secrets match")
    (record,) = client.until(lambda: list((home / "records").glob("2*.json")))
    verify = subprocess.run([sys.executable, "-m", "dy73_server", "verify", record])
    assert verify.returncode == 0
    client.send("\x03")
    assert client.exit_status() == 0

    again = dy73()
    again.see("Ada")
    again.press("x", "Games")


@pytest.mark.parametrize("game", ["high-die", "doubles", "best-of-five"])
def test_passing_the_keyboard_finishes_a_game_of_chance(play, game):
    client = play("--name", "Ada")
    client.see("Press any key")
    client.press(" ", "Games")
    client.send(DOWN * (TO_HIGH_DIE + ["high-die", "doubles", "best-of-five"].index(game)) + RIGHT)
    client.choose("2 players")
    client.choose("A guest")
    client.press("Bo" + ENTER, "Your turn, Ada")
    turns = set()
    while (turn := client.see("Play again", "Your turn, Ada", "Your turn, Bo")) != "Play again":
        turns.add(turn)
        client.move(ENTER)
    assert len(turns) == 2


def test_enter_pressed_twice_is_one_move(play):
    client = play("play", "best-of-five", "--name", "Ada")
    client.see("Round 1")
    client.press(ENTER * 2, "Round 2", "Round 3")
    client.press("?", "How to play")
    assert client.press(" ", "Round 2", "Round 3") == "Round 2"


def test_a_key_pressed_once_the_next_turn_shows_is_kept_when_replies_are_slow(play):
    client = play("play", "best-of-five", "--name", "Ada", program=SLOW_REPLIES)
    client.see("Round 1")
    client.press(ENTER, "Round 2")
    client.press(ENTER, "Round 3")


def test_a_key_that_skips_an_animation_is_not_also_a_move(play, home):
    (home / "settings.json").write_text('{"version": 1, "animation": "slow"}')
    client = play("play", "best-of-five", "--name", "Ada")
    client.see("Your turn")
    client.press(ENTER, "Any key skip")
    client.press(ENTER, "Your turn")
    client.press("?", "How to play")
    assert client.press(" ", "Round 2", "Round 3") == "Round 2" and "Your turn" in client.text


def test_cheese_galaxy_asks_about_the_company_before_playing_again(play):
    client = play("play", "cheese-galaxy", "--name", "Ada")
    client.choose("2 players")
    client.choose("DY-73")
    race(client)
    client.choose("Play again")
    client.see("same number of players")
    client.press("y", "same names")
    client.press("n", "Who is player 2")
    client.choose("A guest")
    client.press("Bo" + ENTER, "2 Bo")
    race(client)
    client.press("b", "The tactics die")
    assert "1 Ada" in client.text and "2 Bo" in client.text


def test_settings_mute_the_beep_change_the_name_and_last(dy73, home):
    client = dy73("--name", "Ada")
    client.see("Press any key")
    client.press(" ", "Games")
    client.choose("More")
    client.choose("Settings")
    client.see("[on]")
    client.press(RIGHT + DOWN + RIGHT, "[off]")
    client.press(ENTER, "from now on")
    bells = client.screen.bells
    client.press("Bea" + ENTER, "Bea\n")
    client.choose("High Die")
    client.see("Your turn, Bea")
    assert client.screen.bells == bells
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["name"], stored["sound"]) == ("Bea", False)


def test_a_finished_game_is_on_the_leaderboard_and_can_be_stepped_through(play):
    client = play("play", "high-die", "--name", "Ada")
    client.see("Your turn")
    client.press(ENTER, "Play again")
    verdict = client.lines[18].strip(" √·")
    client.choose("Back to the games")
    client.choose("More")
    client.choose("Leaderboard")
    client.see("Standings")
    assert "Ada" in client.text and "No rivals" not in client.text
    client.press(ESC, "▸ Leaderboard")
    client.choose("Replays")
    client.see("Which shall I show")
    client.press(ENTER, "Replay: High Die")
    client.see(verdict)
    client.press(LEFT * 3, "1/4")
    assert verdict not in client.text and "Rolled" not in client.text
    client.press(RIGHT, "Ada rolls")


def test_a_second_terminal_is_another_player_on_the_same_private_server(dy73):
    first = dy73("play", "dice", "--name", "Ada")
    first.see("Notation")
    second = dy73()
    second.see("Press any key")
    second.press(" ", "call you")
    second.press("Bo" + ENTER, "F joins")
    second.press("f", "Notation")
    first.see("Bo sits down")
    first.close()
    # It starts a server of its own on the same journal.
    eventually(psutil.Process(second.process.pid).children)
    second.insist("\x1540+2" + ENTER, "= 42")


def test_the_dice_table_states_its_limits_and_esc_loses_nothing_unasked(play):
    client = play("play", "dice", "--name", "Ada")
    client.see("Notation")
    client.press("501d6", "the limit is 500")
    client.press(ESC, "Esc leave")
    client.paste("1+" * 600 + "1")
    client.see("the limit is 1,000 characters")
    client.press(ESC, "Esc leave")
    client.press("d20" + ENTER, "Enter rolls d20 again")
    client.press(ESC, "The table closes when you leave")
    client.choose("Leave the table")
    client.see("√")

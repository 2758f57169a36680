"""Several real clients on one server."""

import re

from dy73_client import Player
from tests.harness import ServerProcess, seat_together
from tests.newcomer import (
    ROOM,
    add_dy73,
    go_to_the_lobby,
    join_a_table,
    join_the_dice_table,
    open_a_table,
    pass_the_intro,
    race,
    start_the_game,
)
from tests.terminal import CTRL_C, DOWN, ENTER, ESC, TAB, UP


def test_two_clients_and_dy73_finish_cheese_galaxy_and_play_again(dy73, join):
    ada = dy73("host", "--name", "Ada", "--port", "0", "--no-advertise", "--address", "127.0.0.1")
    invite = ada.until(lambda: re.search(r"dy73 join (\S+)", ada.text))[1]
    pass_the_intro(ada)
    go_to_the_lobby(ada)
    open_a_table(ada, "Cheese Galaxy")
    add_dy73(ada)
    bo = join_a_table(join(invite, "Bo"), "Ada")
    ada.see(" Bo ")
    start_the_game(ada)
    race(ada, bo)
    for client in (ada, bo):
        client.see("√")
        client.press("v", "all 3 secrets match")
        client.press(" ", "Play again")
    assert ada.lines[18].strip() == bo.lines[18].strip()

    ada.send(ENTER)
    bo.see("Ada wants a rematch")
    bo.send(ENTER)
    for client in (ada, bo):
        client.until(lambda client=client: "ultimate ruler" not in client.text)
        client.see("3 Bo")
        assert "1 Ada" in client.text and "2 DY-73" in client.text

    ada.press(CTRL_C, "Friends are still playing: Bo")
    ada.send("y")
    assert ada.exit_status() == 0
    bo.see("The host has stopped the server")


def test_a_client_rides_out_a_kill_and_restart_without_a_key(tmp_path, join, connect):
    with ServerProcess(tmp_path / "data") as server:
        bo = connect(server, "Bo", patience=20)
        bo.open("best-of-five")
        ada = join_a_table(join(server, "Ada"), "Bo")
        bo.start()
        ada.see("Round 1")
        server.kill()
        ada.see("Reconnecting")
        server.start()
        bo.act("roll")
        ada.see("Your turn, Ada")
        ada.until(lambda: "Reconnecting" not in ada.text)
        assert f"Rolled {sum(bo.view.events[0]['faces'])}" in ada.text


def test_a_client_started_again_returns_to_its_seat_and_the_others_see_it_go(server, join, dy73):
    ada, bo = join(server, "Ada"), join(server, "Bo")
    open_a_table(ada, "Dice table")
    join_the_dice_table(bo)
    bo.send(CTRL_C)
    assert bo.exit_status() == 0  # until then it holds the token, and a new client is someone else
    ada.see("Bo is away")
    again = dy73("join", server.invite, "--name", "Bo")
    again.see("Notation")
    ada.see("Bo is back")


def test_the_last_seconds_are_shown_and_dy73_stands_in(server, join, connect):
    bo = connect(server, "Bo")
    bo.open("best-of-five", turn_seconds=2)
    ada = join_a_table(join(server, "Ada"), "Bo")
    bo.start()
    bo.act("roll")
    ada.see("s left")
    ada.see("Ada (idle)")
    ada.see("take over from DY-73")
    ada.press(ENTER, "Ada (you)")


def test_a_line_being_typed_when_the_game_starts_does_not_become_moves(server, join, connect):
    bo = connect(server, "Bo")
    bo.open("bingo")
    ada = join_a_table(join(server, "Ada"), "Bo")
    ada.press("twho is", "Say: who is")
    bo.start()
    ada.see("Ball 0 of")
    ada.press(" so sad?" + ENTER, "<Ada> who is so sad?")
    assert bo.saves() == bo.view.state["drawn"] == []


def test_pasted_lines_stay_text_and_never_become_moves(server, join, connect):
    bo = connect(server, "Bo")
    bo.open("bingo")
    ada = join_a_table(join(server, "Ada"), "Bo")
    bo.start()
    ada.see("Ball 0 of")
    ada.paste("a stray paste\r")
    ada.press("t", "Say:")
    ada.paste("first line\rsecond\tline\r")
    ada.press(ENTER, "<Ada> first line second line")
    assert bo.saves() == bo.view.state["drawn"] == []


def test_the_lobby_is_live_and_chat_is_harmless_text(server, join, connect):
    ada = join(server, "Ada")
    bo = connect(server, "Bo\x1b[2J\u202e")
    bo.say("hi\x1b]0;title\x07\nthere")
    ada.see("<Bo> hi there")
    ada.press("thello" + ENTER, "<Ada> hello")
    seat_together("high-die", bo, computers=1)
    ada.see("High Die       playing")
    ada.press(ENTER, "Waiting for Bo")
    assert "Enter" not in ada.lines[-1] and ada.screen.title == "High Die - DY-73"
    bo.act("roll")
    ada.see("Back to the games")
    assert "Play again" not in ada.text


def test_the_host_removes_a_player_closes_a_table_and_replaces_the_invite(
    dy73, join, server, tmp_path
):
    old = server.invite
    host = dy73("play", "--name", "Ada", "--data", tmp_path / "data")
    host.see("Press any key")
    host.press(" ", "Games")
    bo = join(server, "Bo")
    bo.press(ESC, ROOM)
    bo.press("m", "Leaderboard")
    assert "Host controls" not in bo.text
    with Player(old, "Cy") as cy:
        seat_together("doubles", cy, computers=1)
        host.see("2 friends here")
        host.choose("More")
        host.choose("Host controls")
        host.see(old)
        host.press(ENTER, "Remove whom")
        host.choose("Bo")
        assert bo.exit_status() == 1 and "removed you" in bo.text
        host.see("and the invite replaced")
        assert server.invite != old
        old = server.invite
        host.press(DOWN + ENTER, "Close which")
        host.send(ENTER)
        assert cy.wait(lambda view: view.over).closed == "Ada closed the table."
        host.press(DOWN + ENTER, "No, keep it")
        host.press("y", "has been replaced")
    assert server.invite != old
    host.see(server.invite)


def test_two_clients_see_each_others_rolls_and_the_history_survives_a_restart(tmp_path, join, dy73):
    with ServerProcess(tmp_path / "data") as server:
        ada, bo = join(server, "Ada"), join(server, "Bo")
        open_a_table(ada, "Dice table")
        join_the_dice_table(bo)
        ada.press("4d6kh3", "mean 12.24")
        ada.send(ENTER)
        bo.until(lambda: re.search(r"Ada 4d6kh3 .*\(\d\).* = \d", bo.text))  # with a dropped die
        bo.press("2d13" + ENTER, "d100 or dF.")
        assert "--any-dice" not in bo.text
        bo.send("\x15d20 vs DY-73" + ENTER)
        ada.see("Bo  d20 vs d20")
        bo.press("d4 # who? me", "Roll ▸ d4 # who? me")
        bo.press(TAB + "ha" + ENTER, "<Bo> ha")
        ada.send(ENTER)
        ada.until(lambda: len(re.findall(r"Ada 4d6kh3 .* = \d", ada.text)) == 2)
        ada.press(UP, "Roll ▸ 4d6kh3")
        history = [line[:49] for line in ada.lines[1:16]]
        ada.close()
        server.kill()
        server.start()
        again = dy73("join", server.invite, "--name", "Ada")
        again.see("Notation")
        assert [line[:49] for line in again.lines[1:16]] == history


def test_the_waiting_room_says_when_anyone_may_start_for_an_idle_opener(
    server, join, connect, monkeypatch
):
    monkeypatch.setattr("dy73_server.limits.OPENER_SECONDS", 1)
    ada = connect(server, "Ada")
    ada.open("doubles")
    bo = join_a_table(join(server, "Bo"), "Ada")
    bo.see("Ada has not started the game, so anyone can")
    bo.choose("Start the game")
    ada.wait(lambda view: view.started)

"""Friends at ordinary tables find each other, and are not left guessing."""

import re

import pytest

from tests.harness import play_out, seat_together
from tests.newcomer import pass_the_intro
from tests.terminal import CTRL_C, ENTER, ESC


@pytest.fixture
def at_the_menu(dy73, server, tmp_path):
    """Plain `dy73`, sharing the test's server."""

    def start(name):
        client = dy73("play", "--name", name, "--data", tmp_path / "data")
        pass_the_intro(client)
        client.see("Pure luck")
        return client

    return start


def test_every_way_out_of_a_bingo_game_leads_to_one_place(server, connect, at_the_menu):
    bo = connect(server, "Bo")
    ada = at_the_menu("Ada")
    ada.choose("Bingo")
    ada.choose("New game")
    ada.see("Start the game")
    bo.join(bo.tables()[0]["table"])
    ada.see(" Bo ")
    cy = at_the_menu("Cy")
    cy.see("F joins")
    cy.press("f", "Waiting for Ada")
    ada.send(ENTER)
    for client in (ada, cy):
        client.see("Ball 0 of")
        client.send(ESC)
        client.choose("Exit without saving")
        client.see("F joins")
        assert client.screen.title == "Games - DY-73"
    for client in (ada, cy):
        client.press("f", "Ball 0 of")


def test_t_on_the_menu_replies(server, connect, at_the_menu):
    ada, bo = at_the_menu("Ada"), connect(server, "Bo")
    bo.say("anyone there?")
    ada.see("<Bo> anyone there?")
    assert "T talk" in ada.lines[-1]
    ada.press("tjust me" + ENTER, "<Ada> just me")
    bo.players()
    assert bo.chat[-1].text == "just me"


def test_a_watcher_sits_in_the_rematch_and_the_chat_comes_along(server, connect, at_the_menu):
    bo = connect(server, "Bo")
    seat_together("high-die", bo, computers=1)
    ada = at_the_menu("Ada")
    ada.choose("Lobby")
    ada.see("Enter watch")
    ada.press(ENTER, "Waiting for Bo")
    play_out(bo)
    bo.say("best of three")
    ada.see("<Bo> best of three")
    ada.choose("Sit in the rematch")
    ada.see("You are in")
    bo.rematch()
    ada.see("Ada (you)")
    assert "Waiting for Bo" in ada.text and "<Bo> best of three" in ada.text


def test_a_friends_table_is_offered_and_nobody_is_asked_how_many(server, connect, at_the_menu):
    bo = connect(server, "Bo")
    bo.open("snake", mode="trails", speed="slow", rounds=2)
    ada = at_the_menu("Ada")
    ada.choose("Snake")
    ada.see("Join Bo")
    ada.press(ESC, "Pure luck")
    ada.send(ENTER)
    ada.choose("Open a table of my own")
    ada.see("[Arena]")
    ada.press(ENTER, "Start the game")
    assert "Snake: Arena" in ada.lines[0]
    ada.press(ESC, "Pure luck")
    ada.send(ENTER)
    ada.choose("Join Bo")
    ada.see("Waiting for Bo")
    assert "Snake: Trails" in ada.lines[0] and "slow speed, first to 2" in ada.lines[0]


def test_friends_are_told_when_the_host_quits_and_get_back_in_when_they_return(dy73):
    def host(port):
        client = dy73(
            "host", "--name", "Ada", "--port", port, "--no-advertise", "--address", "127.0.0.1"
        )
        pass_the_intro(client)
        client.see("What next?")
        return client

    ada = host("0")
    invite, port = ada.until(lambda: re.search(r"dy73 join ([\d.]+:(\d+)\S+)", ada.text)).groups()
    bo = dy73("join", invite, "--name", "Bo")
    pass_the_intro(bo)
    ada.see("starts when everyone has")
    ada.press(CTRL_C, "Friends are still playing: Bo")
    ada.send("y")
    assert ada.exit_status() == 0
    bo.see("The host has stopped the server")
    assert "Reconnecting" not in bo.text

    ada = host(port)
    bo.until(lambda: "The host has stopped" not in bo.text)
    for client in (ada, bo):
        client.see("starts when everyone has")
    for client in (ada, bo):
        client.send(ENTER)
    bo.see("Your turn", "Waiting for Ada")

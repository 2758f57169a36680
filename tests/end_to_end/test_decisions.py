"""The keys by which a player decides: bids, daubs and gambles, in the real client."""

import re

import pytest

from dy73.games.liars_dice import LiarsDice
from dy73_server import Server
from tests.harness import Time, eventually
from tests.terminal import ENTER, LEFT, RIGHT, UP


@pytest.fixture
def table(home, dy73, connect):
    """Functions to start a client, add a watcher and connect a friend, while time stands still."""
    with Server(home / "server", seed=1, _monotonic=Time()) as server:

        def watch():
            watcher = connect(server, "Wyn")
            watcher.watch(eventually(watcher.tables)[0]["table"])
            return watcher

        yield lambda game: dy73("play", game, "--name", "Ada"), watch, lambda n: connect(server, n)


@pytest.fixture
def cups(monkeypatch):
    start_round = LiarsDice._start_round

    def rigged(game):
        start_round(game)
        game.cups = [[face] * count for face, count in zip((5, 3), game.counts, strict=True)]

    monkeypatch.setattr(LiarsDice, "_start_round", rigged)


def at_a_friends_bingo(table, name):
    start, _, connect = table
    friend = connect(name)
    friend.open("bingo", marking="daub")
    client = start("bingo")
    client.choose(f"Join {name}")
    return client, friend


def with_a_guest(client):
    client.choose("2 players")
    client.choose("A guest")
    client.see("called?")
    client.send("Bo" + ENTER)


def test_bids_take_the_arrows_and_a_shared_keyboard_keeps_the_cups_covered(table, cups):
    client = table[0]("liars-dice")
    client.see("Dice each")
    client.send(ENTER)
    with_a_guest(client)
    client.see("uncover your cup")
    assert "Your bid" not in client.text
    client.press(" u", "three 5s: 100% true")
    client.press("u", "uncover your cup")
    client.press("u", "three 5s: 100% true")
    client.press(UP, "four 5s: 70% true")
    client.press(RIGHT, "four 6s: 0% true")
    client.press(LEFT + ENTER, "Your turn, Bo")
    assert "% true" not in client.text and "uncover your cup" in client.text
    client.press("u", "four 5s: 0% true")
    assert "▸Liar!" in client.text
    client.press("b", "There are three 5s, so Ada loses a die.")
    client.see("Round 2, 5 dice")


def test_space_daubs_the_arrows_and_the_mouse_catch_up_and_b_claims(table):
    client, bo = at_a_friends_bingo(table, "Bo")
    bo.wait(lambda view: len(view.seats) == 2)
    bo.start()
    card = bo.view.state["cards"][1]
    own = {number for row in card for number in row if number}

    def draw_until(condition):
        bo.act("draw")
        while not condition(bo.view.state["drawn"]):
            bo.act("draw")
        client.see(f"Ball {len(drawn := bo.view.state['drawn'])} of")
        return drawn

    client.see("Eyes down!")
    client.press("b", "False call! Sit out 3 more balls")
    draw_until(lambda drawn: len(drawn) == 2)
    client.see("Sit out 1 more ball.")
    ball = draw_until(lambda drawn: drawn[-1] in own)[-1]
    assert "[" not in client.text
    client.press(" ", f"[{ball:>2}]")

    def line_in(drawn):
        return next((row for row in card if set(row) <= {0, *drawn}), None)

    line = line_in(draw_until(line_in))
    for number in set(line) - {0, ball}:
        client.click(1 + 6 * line.index(number) + 3, 12 + 2 * card.index(line))
        client.see(f"[{number:>2}]")
    client.press("b", "A line for Ada!")
    client.press(LEFT, "Enter daub")
    pointed = int(re.search(r"Enter daub (\d+)", client.lines[-1])[1])
    client.send(ENTER)
    called = pointed in bo.view.state["drawn"]
    client.see(f"[{pointed:>2}]" if called else f"daubs {pointed}, which was never called")


def test_at_a_shared_keyboard_each_daubs_by_number_and_a_claim_is_for_whoever_has_won(table):
    client, cy = at_a_friends_bingo(table, "Cy")
    client.choose("Add a guest")
    client.see("guest's name?")
    client.send("Bo" + ENTER)
    cy.wait(lambda view: len(view.seats) == 3)
    cy.start()
    while cy.view.state["needed"][2]["line"]:
        cy.act("draw")
        view = cy.view
        if f"daub {view.state['drawn'][-1]}" in view.seat_actions[2]:
            client.see(f"Ball {len(view.state['drawn'])} of")
            client.send("2")
            cy.wait(lambda now, step=view.step: now.step > step)
    client.until(lambda: client.text.count("[") == len(cy.view.state["daubed"][2]))
    client.press("b", "A line for Bo!")


def test_an_idle_enter_never_gambles(table):
    start, watch, _ = table
    client = start("cheese-galaxy")
    with_a_guest(client)
    client.see("▸Fly on")
    watcher = watch()
    client.press(ENTER, "Your turn, Bo")
    client.press(RIGHT, "▸Gamble")
    client.send(ENTER)
    events = watcher.wait(lambda view: view.step == 3).events
    assert [event["kind"] for event in events[1:4]] == ["pass", "roll", "tactics"]

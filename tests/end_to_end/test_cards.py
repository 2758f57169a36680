"""Real terminals meet games for the first time."""

import time

import pytest

from dy73_client.local.cards_seen import CardsSeen
from dy73_client.ui.table.teaching import REACTION_SECONDS
from dy73_server import limits
from tests.harness import begin
from tests.newcomer import ROOM, open_a_table, pass_the_intro, start_the_game
from tests.terminal import ENTER, LEFT

pytestmark = pytest.mark.usefixtures("newcomers")


@pytest.fixture
def member(dy73, server):
    def arrive(name):
        terminal = dy73("join", server.invite, "--name", name)
        pass_the_intro(terminal)
        terminal.see(ROOM)
        return terminal

    return arrive


def hold_enter(terminal, seconds):
    """Repeat the key as a keyboard does, reading the screen meanwhile."""
    ends = time.monotonic() + seconds
    while time.monotonic() < ends:
        terminal.send(ENTER)
        terminal.read(0.03)


def press_until(terminal, key, condition):
    """Press the key until it is taken, slowly enough that it does not count as held."""
    while not condition():
        terminal.send(key)
        again = time.monotonic() + REACTION_SECONDS / 2
        terminal.until(lambda again=again: condition() or time.monotonic() > again)


def dismiss(terminal):
    press_until(terminal, ENTER, lambda: "ready" not in terminal.lines[-1])


def test_a_held_key_neither_dismisses_the_card_nor_moves(server, connect, member):
    ada, bo = member("Ada"), connect(server, "Bo")
    bo.join_party()
    bo.vote("high-die")
    ada.choose("High Die")
    ada.see("Roll higher than everyone else")
    hold_enter(ada, 2 * REACTION_SECONDS)
    view = bo.wait(lambda view: view.started)
    assert [view.seats[seat] for seat in view.readers] == ["Ada"]
    assert "Starts in" in ada.text

    dismiss(ada)
    bo.wait(lambda view: not view.readers)
    hold_enter(ada, REACTION_SECONDS / 4)
    if bo.view.actions:
        bo.act("roll")
    ada.see("Enter roll")
    assert bo.view.state["rolls"][view.seats.index("Ada")] is None


def test_one_who_has_read_the_card_is_not_waited_for_and_sees_who_is(server, connect, member):
    CardsSeen().add("cheese-mine")
    ada, bo = member("Ada"), connect(server, "Bo")
    bo.needs_to_read = lambda view: True
    bo.join_party()
    bo.vote("cheese-mine")
    ada.choose("Cheese Mine")
    ada.see("Waiting for Bo to read")
    bo.ready()
    ada.see("? rules")


def test_a_slow_reader_is_taken_to_the_game_even_from_the_full_rules(
    server, connect, member, monkeypatch
):
    monkeypatch.setattr(limits, "READING_SECONDS", 2)
    ada, bo = member("Ada"), connect(server, "Bo")
    bo.join_party()
    bo.vote("cheese-mine")
    ada.choose("Cheese Mine")
    ada.see("Starts in")
    press_until(ada, "?", lambda: "the rules" in ada.text)
    ada.see("? rules")


def test_alone_the_game_waits_for_as_long_as_it_takes(server, connect, join, monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0.5)
    ada, onlooker = join(server, "Ada"), connect(server, "Onlooker")
    open_a_table(ada, "Snake")
    ada.press(ENTER, "Start the game")
    onlooker.watch(onlooker.tables()[0]["table"])
    start_the_game(ada)
    ada.see("No hurry")
    view = onlooker.wait(lambda view: view.started and not view.readers)
    assert view.paused and view.state["tick"] == 0 and "snake-arena" not in CardsSeen()
    dismiss(ada)
    onlooker.wait(lambda view: not view.paused)
    assert "snake-arena" in CardsSeen()


def test_a_latecomer_reads_the_card_while_the_game_goes_on(server, connect, dy73):
    players = [connect(server, name) for name in ("Bo", "Cy")]
    for player in players:
        player.join_party()
    begin(players, "liars-dice")
    ada = dy73("join", server.invite, "--name", "Ada")
    pass_the_intro(ada)
    ada.see("The game has begun")
    next(player for player in players if player.view.actions).act("bid 1 5")
    dismiss(ada)
    ada.see("one 5")


def test_classic_has_its_card_first_so_that_any_key_still_leads_straight_to_the_star(play):
    ada = play("play", "snake", "--name", "Ada")
    ada.see("Which kind of snake")
    ada.press(LEFT, "[Classic]")
    ada.press(ENTER, "Steer one star")
    dismiss(ada)
    ada.see("Press any key to continue")
    press_until(ada, "x", lambda: "Press any key" not in ada.text)
    ada.see("Use the arrow keys to move")

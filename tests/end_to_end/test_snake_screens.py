import re

import pytest

from dy73.games.snake.rules import Snake
from dy73.games.superseded.snake import Snake1
from dy73_server.tables.referee import Referee
from proxy import FAR, Proxy
from tests.newcomer import (
    ROOM,
    add_dy73,
    join_a_table,
    open_a_table,
    pass_the_intro,
    start_the_game,
)
from tests.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP

BLACK = "000000"  # which no palette can change


def stars(client):
    """Each star's x, y and colour, in the game's coordinates, whose top line is y = 1."""
    rows = client.screen.buffer
    return [
        (x, y + 1, rows[y][x].fg) for y in range(24) for x in range(80) if rows[y][x].data == "*"
    ]


def classic(play, keys="", **more):
    client = play("play", "snake", "--name", "Ada", **more)
    client.see("[Arena]")
    client.press(LEFT + keys + ENTER, "Press any key to continue")
    client.press("x", "Esc to quit")
    return client


def star_that(client, condition):
    return client.until(
        lambda: len(found := stars(client)) == 1 and condition(*found[0]) and found[0]
    )


def heads_up(client):
    """Whether the first seat's snake has its eyes straight above its number."""
    rows = client.screen.buffer
    return any(
        (rows[y][x].data, rows[y + 1][x].data, rows[y][x].bg) == ("•", "1", "00d7ff")
        for y in range(23)
        for x in range(80)
    )


def test_classic_steers_changes_colour_and_wraps(play):
    client = classic(play)
    assert star_that(client, lambda x, y, colour: x >= 5)[1:] == (15, BLACK)
    top = client.screen.buffer[0][0]
    assert top.fg == BLACK and top.bg == client.screen.buffer[23][79].bg == "585858"
    client.send(UP)
    column, _, _ = star_that(client, lambda x, y, colour: colour == "red" and y < 15)
    assert star_that(client, lambda x, y, colour: y > 15)[::2] == (column, "red")
    client.send(DOWN)  # it may reverse
    assert star_that(client, lambda x, y, colour: colour == "cyan")[0] == column
    client.send(LEFT)
    _, row, _ = star_that(client, lambda x, y, colour: colour == "green")
    assert star_that(client, lambda x, y, colour: x > column)[1:] == (row, "green")
    client.send(RIGHT)
    star_that(client, lambda x, y, colour: colour == BLACK)
    client.press(ESC, "Back to the games")


def test_classic_with_a_trail_shows_its_start_and_black_stays_visible_on_eight_colours(play):
    client = classic(play, DOWN + RIGHT, TERM="linux")
    client.until(lambda: len(stars(client)) >= 5)
    assert stars(client)[:5] == [(x, 15, "black") for x in range(5)]
    assert client.screen.buffer[14][0].bg == "white"


def test_ending_classic_during_its_countdown_takes_the_countdown_away(play):
    client = classic(play)
    client.press("?", "Any key back")
    client.press("x", "Carrying on in")
    client.press(ESC, "Back to the games")
    assert "Carrying on" not in client.text


def test_a_solo_game_pauses_while_the_terminal_is_too_small(server, join, connect):
    client, watcher = join(server, "Ada"), connect(server, "Bo")
    open_a_table(client, "Snake")
    client.see("[Arena]")
    client.press(LEFT + ENTER, "Press any key to continue")
    client.press("x", "Esc to quit")
    watcher.watch(watcher.tables()[0]["table"])
    client.resize(60, 20)
    client.see("Needs 80x24")
    tick = watcher.wait(lambda view: view.paused).state["tick"]
    client.resize(80, 24)
    client.see("Carrying on in")
    assert watcher.wait(lambda view: view.state["countdown"]).state["tick"] == tick
    watcher.wait(lambda view: view.state["tick"] > tick)


@pytest.fixture
def known_starts(monkeypatch):
    monkeypatch.setattr(Snake, "lay_out", Snake1.lay_out)


@pytest.mark.parametrize("mode", ["Arena", "Trails"])
def test_two_clients_and_dy73_finish_a_round(server, join, mode, known_starts):
    ada, bo = join(server, "Ada"), join(server, "Bo")
    open_a_table(ada, "Snake")
    ada.see("[Arena]")
    ada.send(RIGHT * (mode == "Trails") + DOWN + RIGHT + DOWN * 2 + LEFT * 2 + ENTER)
    add_dy73(ada)
    join_a_table(bo, "Ada")
    ada.see(" Bo ")
    start_the_game(ada)
    ada.see("YOU")
    bo.see("YOU")
    assert "1 ••-<" in ada.text and "1 ••-<" in bo.text and mode in ada.text
    assert ada.cell_of("1 ••").bg == bo.cell_of("1 ••").bg == "00d7ff"
    ada.send("w")
    bo.send("j")
    ada.until(lambda: heads_up(ada))
    ada.see("Ada hit the wall")
    for client in (ada, bo):
        client.see("DY-73 wins!")
    assert ("dice check" in ada.lines[-1]) == (mode == "Arena")  # Trails has no chance in it


def test_two_people_share_a_russian_keyboard(play, known_starts):
    client = play("play", "snake", "--name", "Ada", NO_COLOR="1", LANGUAGE="ru")
    client.see("[Arena]")
    client.send(ENTER)
    client.choose("2 players")
    client.choose("A guest")
    client.press("Bo" + ENTER, "Bo: WASD")
    assert "Ada: arrows" in client.text
    client.send(DOWN + "\u0446")  # where QWERTY has W
    client.until(lambda: "1▼" in client.text and "2▲" in client.text)


@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_a_tick_of_six_snakes_is_a_small_write(server, connect, join, mode):
    """At twenty ticks a second, a kilobyte each is what a slow ssh link can carry."""
    bo = connect(server, "Bo")
    bo.open("snake", mode=mode, speed="fast", level="hard")
    for _ in range(5):
        bo.add_computer()
    bo.start()
    ada = join(server, "Ada")
    ada.see("Snake          playing")
    ada.press(ENTER, "Watching.")
    ada.until(lambda: not bo.view.state["countdown"])
    written, tick = len(ada.output), bo.view.state["tick"]
    ada.until(lambda: bo.view.over or bo.view.state["tick"] >= tick + 20)
    assert 100 < (len(ada.output) - written) / (bo.view.state["tick"] - tick) < 1000


def test_at_a_distance_a_turn_shows_before_the_server_has_it_and_names_its_tick(
    server, join, closing, monkeypatch
):
    named = []
    monkeypatch.setattr(Referee, "steer", lambda _, __, request, ___: named.append(request))
    ada = join(closing(Proxy(server.invite, FAR)), "Ada")
    open_a_table(ada, "Snake")
    ada.see("[Arena]")
    ada.press(LEFT + ENTER, "Press any key to continue")
    ada.press("x", "Esc to quit")

    def turned_up():
        ada.send(UP)
        return any(y < 15 and colour == "red" for _, y, colour in stars(ada))

    ada.until(turned_up)
    assert ada.until(lambda: named)[0].action == "up" and named[0].tick > 0
    ada.until(lambda: [y for _, y, _ in stars(ada)] == [15])  # as it was never made


def test_a_friends_ping_shows_in_the_room_and_under_the_field(server, connect, dy73, closing):
    bo = connect(closing(Proxy(server.invite, FAR)), "Bo")
    bo.join_party()
    ada = dy73("join", server.invite, "--name", "Ada")
    pass_the_intro(ada)
    ada.see(ROOM)
    ada.until(lambda: re.search(r"\d{3} ms", ada.text))
    bo.vote("snake")
    ada.choose("Snake")
    seat = bo.wait(lambda view: view.started).mine[0] + 1
    ada.until(lambda: re.search(rf"Ping .*{seat} \d{{3}} ms", ada.lines[-2]))

"""An evening with the party, in real clients."""

import re

import pytest

from dy73.party import LEG_GAMES
from dy73_client.ui.screens.voyage.story import PLACES
from dy73_server import limits
from tests.harness import eventually, play_in_party
from tests.newcomer import pass_the_intro
from tests.server.hosting.conftest import door, ssh  # noqa: F401
from tests.terminal import CTRL_C, DOWN, ENTER, ESC, RIGHT, UP, Pty

PAGE_UP = "\x1b[5~"


@pytest.fixture
def arrive(dy73):
    """Starts a client for each name, all at once, and takes each as far as `there`."""

    def come(server, *names, there="What next?"):
        clients = [dy73("join", server.invite, "--name", name) for name in names]
        for client in clients:
            pass_the_intro(client)
            client.see(there)
        return clients

    return come


def see_all(clients, text):
    for client in clients:
        client.see(text)


def roll_round(*clients):
    """High Die, to its result. Returns the order in which they rolled."""

    def next_up():
        for client in clients:
            client.catch_up()
        return next((client for client in waiting if "Enter roll" in client.lines[-1]), None)

    waiting, order = list(clients), []
    while waiting:
        order.append(clients[0].until(next_up))
        order[-1].send(ENTER)
        waiting.remove(order[-1])
    see_all(clients, "Next: ")
    return order


def remark(client):
    """DY-73's last line under a result."""
    text = " ".join(" ".join(line[12:] for line in client.lines[19:22]).split())
    return text.rpartition("DY-73: ")[2]


def test_four_friends_go_from_a_result_to_the_next_game_with_one_key_each_and_a_fifth_joins(
    door, ssh, arrive, closing, connect  # noqa: F811
):  # fmt: skip
    di = closing(Pty(command=ssh.command(door.ssh_line)))
    four = [*arrive(door, "Ada", "Bo", "Cy"), di]
    pass_the_intro(di)
    di.see("call you")
    di.press("Di" + ENTER, "What next?")
    for client in four:
        client.see("▸ High Die")
        client.send(ENTER)
    see_all(four, "game 1 of 5  ")
    colours = [four[0].cell_of(name).fg for name in ("Ada 0", "Bo 0", "Cy 0", "Di 0")]

    (eve,) = arrive(door, "Eve", there="back a winner")
    eve.press("twhat did I miss" + ENTER, "<Eve> what did I miss")
    see_all(four, "<Eve> what did I miss")
    first = roll_round(*four)[0]
    five = [*four, eve]
    eve.see("Next: ")
    di.until(lambda: remark(di) == remark(eve))  # it has the pauses that the others turned off
    assert len({remark(client) for client in five}) == 1 and len(remark(eve)) > 20
    (proposal,) = {re.search(r"Next: ([^:]+?)(:|  )", client.text)[1] for client in five}

    for client in five:
        client.send(ENTER)
    for client in five:
        client.until(lambda client=client: client.screen.title.endswith(f"{proposal} - DY-73"))
    onlooker = connect(door, "Onlooker")
    onlooker.watch(onlooker.tables()[0]["table"])
    view = onlooker.view
    assert view.started and view.party["game"] == 2
    assert sorted(view.seats) == ["Ada", "Bo", "Cy", "Di", "Eve"]
    assert view.seats[0] != ["Ada", "Bo", "Cy", "Di"][four.index(first)]
    assert len(set(colours)) == 4 and list(view.party["colours"].values()) == [0, 1, 2, 3, 4]
    di.press(PAGE_UP, "<Eve> what did I miss")
    assert di.cell_of("<Eve>").fg not in colours


def test_a_leg_of_chance_ends_with_a_podium_and_no_stop_and_is_recalled_next_time(dy73):
    ada = dy73("--name", "Ada")
    pass_the_intro(ada)
    ada.choose("The voyage")
    ada.see("Press Enter to play.")
    for number in range(1, LEG_GAMES + 1):
        while not re.search("▸ (Next: )?High Die", ada.text):
            ada.move(UP)
        ada.press(ENTER, "Enter roll")
        assert (f"game {number} of 5" if number < LEG_GAMES else "points ×2") in ada.lines[0]
        ada.press(ENTER, "Next: ", "Who won the leg?")
    assert "Who won the leg?" in ada.text and not re.search(r"\bleg\b", remark(ada))
    ada.press(ENTER, "Awards")
    ada.press(ENTER, "to the room")
    ada.press(ENTER, "stop 1 of 12   game 1 of 5")
    assert "1♛" in ada.text
    ada.press(ESC, "5 games")
    ada.press(ENTER, "On the way to stop 1 of 12.")
    ada.send(CTRL_C)
    assert ada.exit_status() == 0

    again = dy73("--name", "Ada")
    pass_the_intro(again)
    again.choose("The voyage")
    again.see("The story so far")
    again.press(ENTER, "What next?")
    again.send("m")
    again.choose("Star map")
    again.see(PLACES[0].title)


def test_the_room_shows_votes_options_and_who_is_awaited_and_calls_from_any_screen(
    server, arrive, connect
):
    (ada,) = arrive(server, "Ada")
    assert "dy73 join" in ada.text and "Wait here for your friends" in ada.text
    bo, cy = connect(server, "Bo"), connect(server, "Cy")
    bo.join_party()
    cy.join_party()
    ada.see("starts when everyone has")
    bo.vote("snake", mode="trails", speed="slow", rounds=3)
    ada.see("Waiting for you and Cy.")
    assert "Snake: Trails starts in 1:" in ada.text
    assert "Bo votes for Snake: Trails, slow speed, first to 3." in ada.text

    ada.press(DOWN + RIGHT, "Turn timer")
    ada.press(RIGHT + ENTER, "starts in 0:1")
    assert "Waiting for Cy." in ada.text
    assert bo.party()["members"][0]["options"] == {"turn_seconds": 90}
    ada.press(ESC, "Waiting for you and Cy.")
    ada.press("m", "Sit out and watch")
    ada.press(ENTER, "You are sitting out")
    ada.send("m")
    ada.choose("Settings")
    ada.see("How do you like things?")
    for member in (bo, cy):
        member.vote("doubles")
    ada.see("back a winner")
    ada.press(ESC, "Doubles is under way")
    ada.press("f", "Waiting for Bo")


def test_the_next_game_calls_a_member_away_from_a_page_over_the_last_result(
    server, arrive, connect, monkeypatch
):
    monkeypatch.setattr(limits, "VOTE_SECONDS", 0)
    (ada,) = arrive(server, "Ada")
    ada.press(ENTER, "Enter roll")
    ada.press(ENTER, "Next: ")
    bo = connect(server, "Bo")
    bo.join_party()
    ada.press("?", "How to play")
    bo.vote("doubles")
    ada.see("game 2 of 5")


def test_a_latecomer_to_the_final_sees_its_result_once_and_then_the_podium(server, arrive, connect):
    bo = connect(server, "Bo")
    bo.join_party()
    for _ in range(LEG_GAMES - 1):
        play_in_party([bo], "high-die")
    bo.vote("high-die")
    bo.wait(lambda view: view.actions)
    (ada,) = arrive(server, "Ada", there="Waiting for Bo")
    bo.act("roll")
    ada.see("Who won the leg?")
    ada.press(ENTER, "Awards")
    ada.press(ENTER, "to the room")
    ada.press(ESC, "What next?")
    ada.send("m")
    ada.choose("The last podium")
    ada.see("Awards")


def test_the_vote_moves_on_from_the_dice_table_without_complaint(
    server, arrive, connect, monkeypatch
):
    monkeypatch.setattr(limits, "VOTE_SECONDS", 0)
    (ada,) = arrive(server, "Ada")
    ada.choose("Dice table")
    ada.see("Esc room")
    bo = connect(server, "Bo")
    bo.join_party()
    bo.vote("high-die")
    ada.see("game 1 of 5  ")
    ada.press("9", "<Ada> Nooo!")
    assert b"not kept" not in ada.output


def test_one_key_has_dy73_take_the_turn_of_a_member_who_is_away(server, arrive, connect):
    bo = connect(server, "Bo")
    bo.join_party()
    (ada,) = arrive(server, "Ada")
    bo.vote("high-die")
    ada.press(ENTER, "Waiting for Bo")
    assert "takes the turn" not in ada.text
    bo.close()
    ada.see("Enter DY-73 takes the turn")
    ada.press(ENTER, "Your turn, Ada")


def test_a_guest_is_a_member_and_dy73_answers_reactions_go_round_and_it_says_goodbye(
    server, arrive, connect
):
    (ada,) = arrive(server, "Ada")
    bo = connect(server, "Bo")
    bo.join_party()
    ada.send("m")
    ada.choose("Add a guest")
    ada.see("guest's name")
    ada.send("Gus" + ENTER)
    eventually(lambda: [m["name"] for m in bo.party()["members"]] == ["Ada", "Bo", "Gus"])
    ada.press("9", "<Ada> Nooo!")
    ada.send("tDY-73, what are the rules of Bingo?" + ENTER)
    ada.see("Daub each ball")
    eventually(lambda: "Daub each ball" in bo.chat[-1].text)
    ada.press(ESC, "Going already?")
    ada.send("y")
    assert ada.exit_status() == 0
    assert [member["name"] for member in bo.party()["members"]] == ["Bo"]
    assert bo.chat[-1].text in ada.text.replace("\n", "") and "Ada" in bo.chat[-1].text


def test_whoever_is_at_a_table_of_their_own_is_not_called_and_comes_back_to_the_room(
    server, arrive, connect
):
    (ada,) = arrive(server, "Ada")
    ada.send("m")
    ada.choose("Other tables")
    ada.choose("Open a table")
    ada.choose("Dice table")
    ada.see("Notation")
    bo = connect(server, "Bo")
    bo.join_party()
    assert play_in_party([bo], "high-die").seats == ["Bo", "DY-73"]
    ada.send(ESC)
    ada.choose("Back to the games")
    ada.see("game 2 of 5")


def test_a_full_party_says_so_and_offers_the_ordinary_tables(server, arrive, connect, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 1)
    connect(server, "Bo").join_party()
    (ada,) = arrive(server, "Ada", there="at its limit of 1 members")
    assert "Open a table" in ada.text

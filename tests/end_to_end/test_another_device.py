"""A friend who comes back on another device, in real clients."""

import pytest

from tests.harness import begin, eventually, play_in_party, seat_together
from tests.newcomer import ROOM, go_from_the_room, pass_the_intro
from tests.terminal import ENTER

CTRL_Y, CTRL_N = "\x19", "\x0e"
RECAP = "The story so far"  # shown on arrival, once the party has finished a game


@pytest.fixture
def points(server, connect):
    """Those of Bo, who has won in the party and gone."""
    with connect(server, "Bo") as bo:
        bo.join_party()
        while not (points := bo.party()["members"][0]["points"]):
            play_in_party([bo], "high-die")
    return points


def arrive(dy73, server, name):
    client = dy73("join", server.invite, "--name", name)
    pass_the_intro(client)
    return client


def names(player):
    return {member["name"]: member["points"] for member in player.party()["members"]}


def test_yes_brings_the_points(server, points, dy73, connect):
    bo = arrive(dy73, server, "bo")
    bo.see(f"Are you the Bo who has {points} point")
    bo.press("y", RECAP)
    party = connect(server, "Onlooker").party()["members"]
    assert [(m["name"], m["points"], m["presence"]) for m in party[:1]] == [("Bo", points, "here")]


def test_no_asks_for_another_name(server, points, dy73, connect):
    other = arrive(dy73, server, "Bo")
    other.see("Are you the Bo")
    other.press("n", "Bo is taken here")
    other.press("Beau" + ENTER, RECAP)
    assert names(connect(server, "Onlooker")).items() >= {"Bo": points, "Beau": 0}.items()


def test_a_guest_is_asked_too(server, points, dy73, connect):
    ada = arrive(dy73, server, "Ada")
    ada.see(RECAP)
    ada.send(ENTER)
    go_from_the_room(ada, "Add a guest")
    ada.see("guest's name")
    ada.press("Bo" + ENTER, "Are you the Bo")
    ada.press("n", "Bo is taken here")
    ada.send("Beau" + ENTER)
    onlooker = connect(server, "Onlooker")
    eventually(lambda: names(onlooker).get("Beau") == 0)


def test_whoever_took_a_name_is_told_when_its_first_device_returns(server, dy73, connect):
    with connect(server, "Sam") as first:
        first.join_party()
    other = arrive(dy73, server, "Sam")
    other.see("Are you the Sam")
    other.press("y", ROOM)
    connect(server, "Sam", first.token)
    other.see("so you are Sam (2) now")


def test_someone_whose_name_is_in_use_is_told_their_number(server, dy73, connect):
    connect(server, "Sam")
    arrive(dy73, server, "Sam").see("The name Sam is taken here, so you are Sam (2).")


@pytest.mark.parametrize("in_the_party", [False, True])
def test_one_key_of_the_hosts_gives_the_seat(server, dy73, connect, tmp_path, in_the_party):
    ada, first = connect(server, "Ada"), connect(server, "Bo")
    if in_the_party:
        for member in (ada, first):
            member.join_party()
        begin([ada, first], "liars-dice", turn_seconds=0)
    else:
        seat_together("liars-dice", ada, first, turn_seconds=0)
    first.close()
    hal = dy73("play", "--data", tmp_path / "data", "--name", "Hal")
    pass_the_intro(hal)
    hal.see("Pure luck")

    bo = arrive(dy73, server, "Bo")
    bo.see("Are you the Bo")
    bo.press("y", "Waiting for Hal to give you your seat")
    hal.see("Bo asks for their seat from another device")
    hal.send(CTRL_Y)
    bo.see("Hal agreed")
    bo.see("Bo (you)")
    assert ada.wait(lambda view: view.presence == ["here", "here"])
    hal.until(lambda: "asks for their seat" not in hal.text)


def test_a_seated_player_can_refuse_with_one_key(server, dy73, connect):
    first = connect(server, "Bo")
    first.join_party()
    ada = arrive(dy73, server, "Ada")
    ada.see(ROOM)
    first.vote("best-of-five")
    ada.choose("Best of Five")
    first.wait(lambda view: view.started)
    first.close()
    connect(server, "Bo").join_party()
    ada.see("Ctrl-N no")
    ada.press(CTRL_N, "did not give")

"""On one server a name is one person, whichever device they come from."""

import pytest

from tests.harness import begin, eventually
from tests.server.party.evening import column, finish, play


@pytest.fixture
def scored(evening):
    """Ada and Bo, once Bo has points. They are also returned."""
    ada, bo = both = evening.gather(2)
    while not column(ada, "points")["Bo"]:
        play(both)
    return ada, bo, column(ada, "points")


def everywhere(evening, player):
    """The player's name by its own account, and the party's, the lobby's and the host's."""
    with evening.host() as host:
        lobby = host.lobby()
    assert player.name not in lobby["away"]
    listed = [each["name"] for each in lobby["players"] if each["name"] == player.name]
    return {player.name, player.party()["mine"][0], *listed} if listed else set()


def test_someone_on_another_device_is_asked_and_yes_gives_them_all_that_was_theirs(
    evening, scored, refused
):
    ada, bo, points = scored
    colours, standings = column(ada, "colour"), ada.leaderboard()
    bo.close()
    question = f"^Are you the Bo who has {points['Bo']} points?\\?$"
    refused("name", question, evening.connect, "bo", "desktop", claim="ask")
    assert [each["name"] for each in ada.players()] == ["Ada"]

    bo = evening.connect("bo", "desktop", claim="yes")
    bo.join_party()
    assert everywhere(evening, bo) == {"Bo"}
    assert (column(ada, "points"), column(ada, "colour")) == (points, colours)
    assert (column(ada, "presence")["Bo"], ada.leaderboard()) == ("here", standings)
    bo.close()
    assert evening.connect("Bo", "desktop", claim="ask").name == "Bo"  # it is not asked twice


def test_no_needs_another_name_and_leaves_the_points_alone(evening, scored, refused):
    ada, bo, points = scored
    bo.close()
    refused("name", "Choose another name", evening.connect, "Bo", "desktop", claim="no")
    refused("malformed", "A claim is one of", evening.connect, "Bo", "desktop", claim="maybe")
    evening.arrive("Beau", "desktop")
    assert column(ada, "points") == {**points, "Beau": 0}


def test_a_bot_counts_as_yes(evening, scored):
    ada, bo, points = scored
    bo.close()
    assert evening.arrive("Bo", "desktop").party()["mine"] == ["Bo"]
    assert column(ada, "points") == points


@pytest.mark.parametrize(
    ("played", "words"), [(True, "has (won|played) 1 game here"), (False, "was here before")]
)
def test_the_question_says_what_is_known_of_someone_with_no_points(evening, refused, played, words):
    _, bo = both = evening.gather(2)
    if played:
        play(both)
    bo.close()
    evening.pass_time(13 * 3600)
    refused("name", f"Are you the Bo who {words}", evening.connect, "Bo", "desktop", claim="ask")


def test_a_name_that_is_in_use_is_not_given_out_and_nobody_is_asked(evening, scored):
    ada, _, points = scored
    other = evening.connect("Bo", "desktop", claim="ask")
    other.join_party()
    assert everywhere(evening, other) == {"Bo (2)"}
    assert column(ada, "points") == {**points, "Bo (2)": 0}


def test_a_number_is_never_one_that_comes_with_someone_elses_points(evening):
    evening.arrive("Bo")
    evening.arrive("Bo", "second").close()
    assert evening.arrive("Bo", "third").name == "Bo (3)"
    assert evening.connect("Bo", "second").name == "Bo (2)"


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("left_the_party", [False, True])
def test_the_first_device_takes_its_name_and_points_back_and_the_other_is_numbered(
    evening, scored, restarted, left_the_party
):
    ada, bo, points = scored
    if left_the_party:
        bo.leave_party()
    bo.close()
    other = evening.arrive("bo", "desktop")
    if restarted:
        evening.restart()
    bo = evening.connect("Bo", claim="ask")
    assert (bo.party_news is None) == left_the_party
    bo.join_party()
    eventually(lambda: other.name == "bo (2)" or other.name == "Bo (2)")
    assert (everywhere(evening, bo), everywhere(evening, other)) == ({"Bo"}, {other.name})
    assert column(ada, "points") == {**points, other.name: 0}

    for each in (bo, other):
        each.close()
    assert evening.connect("bo", "desktop").name == other.name


def test_someone_with_a_number_is_asked_again_once_the_name_is_free(evening, scored, refused):
    ada, bo, points = scored
    evening.arrive("Bo", "desktop").close()
    bo.close()
    refused("name", "Are you the Bo", evening.connect, "Bo", "desktop", claim="ask")
    with evening.connect("Bo", "desktop", claim="no") as other:
        assert everywhere(evening, other) == {"Bo (2)"}
    assert everywhere(evening, evening.connect("Bo", "desktop", claim="yes")) == {"Bo"}
    assert column(ada, "points") == points


def test_a_guest_is_asked_too_and_is_numbered_when_the_first_device_returns(
    evening, scored, refused
):
    ada, bo, points = scored
    bo.close()
    refused("name", "Are you the Bo who has", ada.add_guest, "Bo", "ask")
    refused("name", "Choose another name", ada.add_guest, "Bo", "no")
    assert ada.party()["mine"] == ["Ada"]
    ada.add_guest("bo", "yes")
    assert (ada.party()["mine"], column(ada, "points")) == (["Ada", "Bo"], points)
    assert evening.connect("Bo", "third").name == "Bo (2)"

    assert everywhere(evening, evening.connect("Bo")) == {"Bo"}
    assert ada.party()["mine"] == ["Ada", "Bo (3)"]
    assert column(ada, "points") == {**points, "Bo (3)": 0}


def test_a_guest_who_moves_to_their_own_device_keeps_their_points(evening):
    ada = evening.arrive("Ada")
    ada.add_guest("Gil")
    while not (points := column(ada, "points"))["Gil"]:
        play([ada])
    ada.leave_party()
    evening.arrive("Gil")
    ada.join_party()
    assert (ada.party()["mine"], column(ada, "points")) == (["Ada"], points)


@pytest.mark.parametrize("blinked", [False, True])
def test_a_game_counts_for_the_number_that_its_player_was_given_meanwhile(evening, scored, blinked):
    ada, bo, points = scored
    bo.close()
    other = evening.arrive("Bo", "desktop")
    begin([ada, other], "best-of-five")
    if blinked:
        other.close()
    evening.connect("Bo")
    other = evening.connect("Bo", "desktop") if blinked else other
    end = finish([other, ada])
    assert end.seats[end.mine[0]] == other.name == "Bo (2)"
    assert other.view.party["colours"]["Bo (2)"] == column(ada, "colour")["Bo (2)"]
    gained = int(end.placings[end.mine[0]] < max(end.placings))
    assert (column(ada, "points")["Bo"], column(ada, "points")["Bo (2)"]) == (points["Bo"], gained)
    assert ada.fairness().sound


def test_a_member_on_another_device_gets_their_seat_in_the_partys_game(evening):
    ada, bo = both = evening.gather(2)
    seat = begin(both[::-1], "best-of-five").mine
    bo.close()
    bo = evening.arrive("Bo", "desktop")
    assert bo.view.mine == []
    eventually(lambda: ada.seat_requests)
    ada.give_seat("Bo")
    bo.wait(lambda view: view.mine == seat)
    end = finish([bo, ada])
    assert column(ada, "points")["Bo"] == (end.placings[seat[0]] < max(end.placings))
    assert any("Ada agreed" in line.text for line in bo.chat)


def test_taking_a_name_back_on_a_full_disk_is_tried_again(evening, scored, journal_fails):
    ada, bo, points = scored
    bo.close()
    other = evening.arrive("Bo", "desktop")
    with journal_fails(), pytest.raises(ConnectionError):
        evening.connect("Bo", patience=0.5)
    bo = evening.connect("Bo")
    eventually(lambda: other.connected and other.name == "Bo (2)")
    assert everywhere(evening, bo) == {"Bo"}
    assert column(ada, "points") == {**points, "Bo (2)": 0}


@pytest.mark.parametrize(("asked", "rival_stays"), [("Bo", False), ("Bo", True), ("Bo (2)", True)])
def test_a_numbered_name_belongs_to_its_first_device_too(evening, asked, rival_stays):
    ada, bo = evening.gather(2)
    second = evening.arrive("Bo", "second")
    while not (points := column(ada, "points"))["Bo (2)"]:
        play([ada, bo, second])
    second.close()
    rival = evening.arrive("Bo (2)", "third")
    if not rival_stays:
        rival.close()
    assert everywhere(evening, evening.connect(asked, "second", claim="ask")) == {"Bo (2)"}
    assert column(ada, "points") == points | ({"Bo (3)": 0} if rival_stays else {})


def test_a_guests_seat_can_follow_them_to_their_friends_new_device(evening):
    ada, bo = both = evening.gather(2)
    bo.add_guest("Gus")
    begin(both, "best-of-five")
    bo.close()
    bo = evening.arrive("Bo", "desktop")
    bo.add_guest("Gus", "yes")
    for name in ("Bo", "Gus"):
        eventually(lambda name=name: [each["name"] for each in ada.seat_requests] == [name])
        assert ada.seat_requests[0]["deciders"] == ["Ada"]
        ada.give_seat(name)
    assert bo.wait(lambda view: len(view.mine) == 2).presence == ["here"] * 3

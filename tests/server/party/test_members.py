"""Joining and leaving, names and colours, and the limit."""

import pytest

from tests.harness import arrival, begin, eventually
from tests.server.party.evening import column, finish, play


def test_membership_goes_with_the_token_until_the_member_leaves(evening):
    ada, bo = evening.gather(2)
    bo.add_guest("Gil")
    bo.close()
    assert column(ada, "presence") == {"Ada": "here", "Bo": "away", "Gil": "away"}
    bo = evening.connect("Bo")
    assert bo.party_news["mine"] == ["Bo", "Gil"]
    bo.join_party()
    bo.leave_party()
    bo.leave_party()
    assert (bo.party_news, bo.party()["mine"], list(column(ada, "points"))) == (None, [], ["Ada"])


def test_a_member_keeps_one_colour_through_games_and_goings(evening):
    ada, bo = both = evening.gather(2)
    ada.add_guest("Gil")
    colours = {"Ada": 0, "Bo": 1, "Gil": 2}
    assert column(ada, "colour") == play(both).party["colours"] == colours
    bo.leave_party()
    begin([ada])
    cy = evening.arrive("Cy")
    bo.join_party()
    colours["Cy"] = 3
    assert column(cy, "colour") == cy.view.party["colours"] == colours
    cy.close()
    evening.restart()
    assert ada.view.party["colours"] == colours


def test_the_party_has_a_limit_and_the_absent_make_way_after_five_minutes(evening, limit, refused):
    limit(MEMBERS=3)
    ada, _, cy = evening.gather(3)
    di = evening.connect("Di")
    evening.pass_time(1000)
    refused("limit", "limit of 3 members", di.join_party)
    refused("limit", "limit of 3 members", ada.add_guest, "Gil")
    cy.close()
    evening.pass_time(299)
    refused("limit", "limit of 3 members", di.join_party)
    evening.pass_time(1)
    di.join_party()
    assert list(column(di, "points")) == ["Ada", "Bo", "Di"]


@pytest.mark.parametrize("going", ["close", "leave_party", "restart"])
def test_the_leader_of_a_full_party_keeps_their_points_through_a_short_absence(
    evening, limit, refused, going
):
    limit(MEMBERS=2)
    both = evening.gather(2)
    while not any((points := column(both[0], "points")).values()):
        play(both)
    leader = max(both, key=lambda member: points[member.name])
    evening.pass_time(1000)
    leader.leave_party() if going == "leave_party" else leader.close()
    if going == "restart":
        evening.restart()
    refused("limit", "limit of 2 members", evening.connect("Cy").join_party)
    assert column(evening.arrive(leader.name), "points") == points


def test_a_keyboard_has_a_limit_of_guests_and_the_host_always_gets_in(evening, limit, refused):
    limit(MEMBERS=8)
    ada = evening.arrive("Ada")
    for number in range(7):
        ada.add_guest(f"Guest {number}")
    refused("limit", "at most 7 guests", ada.add_guest, "Gil")
    host = evening.host()
    host.join_party()
    assert len(column(host, "points")) == 9
    refused("limit", "limit of 8 members", host.add_guest, "Gil")


def test_nobody_makes_way_while_they_have_a_seat_in_the_game(evening, limit, refused):
    limit(MEMBERS=2)
    both = evening.gather(2)
    begin(both)
    both[1].close()
    refused("limit", "limit of 2 members", evening.connect("Cy").join_party)


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("away", [False, True])
def test_the_host_can_remove_a_member_with_their_guests(evening, refused, playing, away):
    ada, bo = both = evening.gather(2)
    bo.add_guest("Gil")
    if playing:
        begin(both)
    if away:
        bo.close()
    evening.host().remove_player("bo")
    eventually(lambda: bo.ended)
    refused("forbidden", "removed", evening.connect, "Bo")
    if playing:
        finish([ada])
    assert column(ada, "points") == {"Ada": 2 * playing}


def test_removing_the_last_who_had_not_voted_carries_the_vote(evening):
    ada, _ = evening.gather(2)
    ada.vote("doubles")
    evening.host().remove_player("Bo")
    assert arrival(ada).seats == ["Ada", "DY-73"]


def test_guests_come_back_with_their_friend_unless_dismissed_or_it_is_another_evening(evening):
    ada = evening.arrive("Ada")
    for guest in ("Gus", "Hy"):
        ada.add_guest(guest)
    ada.dismiss("Hy")
    for hours, expected in ((0, ["Ada", "Gus"]), (13, ["Ada"])):
        ada.leave_party()
        evening.pass_time(hours * 3600)
        ada.join_party()
        assert ada.party()["mine"] == expected

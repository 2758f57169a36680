"""When the vote carries, and for what."""

import pytest

from dy73_server import limits
from tests.harness import arrival, begin, eventually, table_of
from tests.server.party.evening import column, finish, play


def test_it_carries_once_everyone_has_voted_and_until_then_the_result_stays(evening):
    ada, bo, cy = everyone = evening.gather(3)
    result = play(everyone)
    ada.vote("bingo")
    ada.vote("doubles")
    bo.vote("doubles")
    assert column(cy, "vote") == {"Ada": "doubles", "Bo": "doubles", "Cy": None}
    assert (cy.view.table, cy.view.over) == (result.table, True)
    assert cy.party_news == cy.party()
    cy.vote("bingo")
    views = [arrival(member, result.table) for member in everyone]
    assert {(view.table, view.game) for view in views} == {(result.table + 1, "doubles")}
    assert sorted(views[0].seats) == ["Ada", "Bo", "Cy"]
    assert set(column(ada, "vote").values()) == {None}
    assert ada.party()["under_way"] == "doubles"


def test_it_carries_fifteen_seconds_after_half_have_voted(evening):
    ada, bo, _, di = evening.gather(4)
    ada.vote("doubles")
    evening.pass_time(20)
    bo.vote("doubles")
    evening.pass_time(14)
    assert (di.view, di.party()["seconds"]) == (None, 1)
    evening.pass_time(1)
    assert arrival(di).seats == ["Ada", "Bo", "Cy", "Di"]


def test_taking_a_vote_back_stops_the_countdown(evening):
    ada, bo = evening.gather(2)
    ada.vote("doubles")
    assert bo.party()["seconds"] == 15
    ada.vote(None)
    evening.pass_time(1000)
    assert (bo.view, bo.party()["seconds"], bo.party()["leading"]) == (None, None, None)


def test_a_silent_majority_cannot_hold_it_up(evening):
    ada, _, cy = evening.gather(3)
    ada.vote("doubles")
    evening.pass_time(limits.LONE_VOTE_SECONDS - 1)
    assert cy.view is None
    evening.pass_time(1)
    assert arrival(cy).mine == [2]


def test_a_tie_goes_to_the_voter_with_the_fewest_points_and_then_to_the_first(evening):
    ada, bo, _ = everyone = evening.gather(3)
    bo.vote("bingo")
    ada.vote("doubles")
    assert ada.party()["leading"]["game"] == "bingo"
    bo.vote(None)
    ada.vote(None)
    while len(set((points := column(ada, "points")).values())) < 3:
        play(everyone)
    richest_first = sorted(everyone, key=lambda member: -points[member.name])
    last = table_of(ada)
    for member, game in zip(richest_first, ("bingo", "best-of-five", "doubles"), strict=True):
        member.vote(game)
    assert arrival(ada, last).game == "doubles"


def test_the_game_is_settled_before_its_options_and_everyone_sees_both(evening):
    ada, bo, cy = evening.gather(3)
    cy.vote("doubles")
    bo.vote("snake", mode="trails")
    assert column(cy, "options")["Bo"]["mode"] == "trails"
    ada.vote("snake")
    view = arrival(ada)
    assert (view.game, view.options["mode"]) == ("snake", "trails")


def test_an_unknown_game_or_option_is_refused_with_the_choices(evening, refused):
    ada, _ = evening.gather(2)
    ada.vote("bingo")
    refused("missing", "There are: .*high-die.*snake", ada.vote, "chess")
    refused("malformed", "It takes: mode, .*speed", ada.vote, "snake", pace="fast")
    refused("malformed", "one of: fast, normal, slow", ada.vote, "snake", speed=["fast"])
    refused("malformed", "one of: arena, trails", ada.vote, "snake", mode="classic")
    refused("malformed", "from 0", ada.vote, "doubles", turn_seconds=-1)
    refused("malformed", "from 5 to 90", ada.vote, "doubles", turn_seconds=90.5)
    refused("illegal", "new games", ada.vote, "bingo", load="night.bng")
    refused("illegal", "Join it first", evening.connect("Bot").vote, "bingo")
    assert column(ada, "vote") == {"Ada": "bingo", "Bo": None}


def test_nobody_away_sitting_out_or_elsewhere_holds_it_up_and_no_bot_is_drawn_in(evening, refused):
    ada, bo, cy, di, ed = evening.gather(5)
    bot = evening.connect("Bot")
    cy.close()
    di.vote("bingo")
    di.sit_out()
    ed.vote("bingo")
    own = ed.open("doubles")
    refused("illegal", "table of your own", ed.vote, "bingo")
    assert list(column(ada, "presence").values()) == ["here", "here", "away", "out", "elsewhere"]
    assert set(column(ada, "vote").values()) == {None}
    view = begin([ada, bo])
    evening.settle()
    assert (view.seats, view.watchers) == (["Ada", "Bo"], ["Di"])
    assert (ed.view.table, bot.view, bot.party_news) == (own, None, None)


def test_a_vote_brings_a_member_back_from_sitting_out_or_from_a_result_of_their_own(evening):
    ada, bo, cy = evening.gather(3)
    bo.sit_out()
    cy.open("high-die")
    cy.add_computer()
    cy.start()
    cy.act("roll")
    assert begin([cy, bo, ada]).seats == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("returns", [True, False])
def test_a_dropped_connection_is_waited_out_for_a_moment(evening, wire, returns):
    ada, bo = evening.gather(2)
    cy = wire(evening.server)
    cy.hello("Cy")
    cy.ask("join-party")
    cy.ask("vote", "high-die", {})
    cy.close()
    eventually(lambda: ada.say("Cy?") or column(ada, "presence")["Cy"] == "away")
    ada.vote("high-die")
    bo.vote("high-die")
    evening.pass_time(limits.RETURN_SECONDS - 1)
    assert ada.view is None
    if returns:
        wire(evening.server).hello("Cy")
    else:
        evening.pass_time(1)
    assert ("Cy" in ada.wait(bool).seats) == returns


def test_votes_cast_during_a_game_neither_end_it_nor_hurry_its_result(evening):
    ada, bo = both = evening.gather(2)
    table = begin(both).table
    ada.vote("doubles")
    evening.pass_time(30)
    assert (finish(both).table, bo.party()["seconds"]) == (table, 15)


def test_a_vote_closes_a_game_that_has_stalled_but_not_one_that_moves(evening):
    ada, bo = both = evening.gather(2)
    table = begin(both, "best-of-five", turn_seconds=0).table
    for member in both:
        member.vote("high-die")
    evening.pass_time(limits.STALLED_SECONDS - 2)
    ada.act("roll")
    evening.pass_time(1)
    evening.pass_time(limits.STALLED_SECONDS - 1)
    assert (bo.view.table, bo.view.over, bo.party()["seconds"]) == (table, False, None)
    evening.pass_time(1)
    assert arrival(bo, table).party["game"] == 1


def test_a_vote_closes_a_game_of_snake_that_nobody_steers(evening):
    ada, _ = both = evening.gather(2)
    table = begin(both, "snake", mode="trails").table
    cy = evening.arrive("Cy")
    cy.vote("high-die")
    for _ in range(int(limits.LONE_VOTE_SECONDS) // 10 - 1):
        evening.pass_time(10)
    ada.act("up")
    for _ in range(int(limits.STALLED_SECONDS) // 10):
        evening.pass_time(10)
    assert cy.view.table == table and cy.view.step > 10
    evening.pass_time(10)
    assert "Cy" in arrival(cy, table).seats


def test_a_vote_closes_a_game_that_its_players_have_deserted(evening):
    both = evening.gather(2)
    table = begin(both).table
    cy = evening.arrive("Cy")
    for member in both:
        member.close()
    cy.vote("doubles")
    evening.pass_time(limits.VOTE_SECONDS)
    assert arrival(cy, table).seats == ["Cy", "DY-73"]
    assert evening.connect("Ada").wait(lambda view: view.table > table).mine == []


def test_half_can_end_the_dice_table_and_one_can_once_nobody_rolls(evening):
    ada, bo, cy = everyone = evening.gather(3)
    table = begin(everyone, "dice").table
    ada.vote("dice")
    bo.vote("dice")
    evening.pass_time(limits.VOTE_SECONDS)
    table = arrival(cy, table).table
    ada.vote("doubles")
    for _ in range(3):
        evening.pass_time(limits.STALLED_SECONDS - 2)
        cy.act("roll d6")
        evening.pass_time(1)
    assert cy.view.table == table
    evening.pass_time(limits.STALLED_SECONDS)
    assert arrival(cy, table).game == "doubles"

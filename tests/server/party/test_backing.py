"""Those with no seat, and those who are out, back a winner."""

import pytest

from dy73.games.catalogue import RULES
from dy73.games.play import Play
from dy73.requests import Back
from dy73_server import limits
from tests.harness import begin, play_out
from tests.server.games.playing import random_moves, with_defaults
from tests.server.party.evening import column, earned, finish, play


def knock_out(players):
    """Bid far too high and call it, which costs the first to move their only die."""
    by_name = {player.name: player for player in players}
    view = players[0].view
    bidder = by_name[view.seats[view.state["turn"]]]
    while True:
        mover = by_name[view.seats[view.state["turn"]]]
        action = mover.wait(lambda view: view.actions).actions
        mover.act("call" if view.state["bid"] else action[-1])
        view = players[0].wait(lambda new, old=view: new.step > old.step)
        if not view.state["bid"] or view.over:
            assert view.state["counts"][view.seats.index(bidder.name)] == 0
            return bidder


def test_a_winners_backers_get_one_point_and_everyone_sees_who_backs_whom(evening):
    ada, bo = players = evening.gather(2)
    begin(players, "cheese-galaxy")
    cy, di = evening.arrive("Cy"), evening.arrive("Di")
    assert column(ada, "may_back") == {"Ada": False, "Bo": False, "Cy": True, "Di": True}
    cy.back("ada")
    di.back("Bo")
    evening.restart()
    assert column(bo, "backs") == {"Ada": None, "Bo": None, "Cy": "Ada", "Di": "Bo"}
    end = finish(players)
    right, wrong = ("Cy", "Di") if end.winners == [end.seats.index("Ada")] else ("Di", "Cy")
    assert column(ada, "points") == {**earned(end), right: 1, wrong: 0}
    assert column(ada, "reasons")[right] == ["backed the winner"]
    begin([ada, bo, cy, di], "doubles")
    assert set(column(ada, "backs").values()) == {None}


def test_each_wrong_backing_is_refused_with_its_reason(evening, refused):
    ada, bo = players = evening.gather(2)
    refused("illegal", "not playing a game", ada.back, "Bo")
    begin(players, "high-die")
    cy, di, outsider = evening.arrive("Cy"), evening.arrive("Di"), evening.connect("Ed")
    refused("illegal", "not in the party", outsider.back, "Ada")
    refused("illegal", "cannot back yourself", ada.back, "Ada")
    refused("illegal", "cannot back yourself", cy.back, "Cy")
    refused("illegal", "You have a seat", ada.back, "Bo")
    refused("missing", "Nobody called 'Di'", cy.back, "Di")
    cy.back("Ada")
    refused("illegal", "already backed", cy.back, "Bo")
    next(player for player in (ada, bo) if player.view.actions).act("roll")
    evening.settle()
    assert not next(each for each in di.party_news["members"] if each["name"] == "Di")["may_back"]
    refused("illegal", "half over", di.back, "Bo")
    assert column(di, "backs")["Cy"] == "Ada"


def test_a_player_who_goes_out_has_a_short_time_to_back_someone_who_is_still_in(evening, refused):
    players = evening.gather(4)
    begin(players, "liars-dice", dice=1, turn_seconds=0)
    first = knock_out(players)
    assert first.name not in first.party()["contenders"] and column(first, "may_back")[first.name]
    evening.pass_time(limits.BACKING_SECONDS - 1)
    second = knock_out(players)
    refused("illegal", f"{first.name} is out", second.back, first.name)
    evening.restart()
    evening.pass_time(2)
    assert [each["name"] for each in first.party_news["members"] if each["may_back"]] == [
        second.name
    ]
    still_in = first.party()["contenders"]
    refused("illegal", "20 seconds after going out", first.back, still_in[0])
    second.back(still_in[0])
    end = play_out(*players, choose=lambda view: view.actions[-1])
    won = end.seats[end.winners[0]] == still_in[0]
    assert column(first, "points")[second.name] == earned(end)[second.name] + won


def test_a_backing_that_arrives_after_its_game_is_not_taken_for_the_next(evening, refused):
    players = evening.gather(2)
    last = play(players).table
    begin(players, "doubles")
    cy = evening.arrive("Cy")
    refused("stale", "that game is over", cy._connection.request, Back("Ada", last))
    assert column(cy, "may_back")["Cy"]


def test_one_key_backs_for_everyone_at_a_keyboard_who_has_no_seat(evening):
    players = evening.gather(2)
    begin(players, "doubles")
    cy = evening.arrive("Cy")
    cy.add_guest("Gil")
    cy.back("Bo")
    assert column(cy, "backs") == {"Ada": None, "Bo": None, "Cy": "Bo", "Gil": "Bo"}


def test_nobody_is_backed_at_the_dice_table_or_after_leaving(evening, refused):
    ada, bo, _ = players = evening.gather(3)
    play(players)
    begin(players, "cheese-galaxy")
    bo.leave()
    di = evening.arrive("Di")
    refused("illegal", "Bo is out", di.back, "Bo")
    evening.host().close_table(ada.view.table)
    di.sit_out()
    begin(players, "dice")
    refused("illegal", "has a winner to back", di.back, "Ada")


@pytest.mark.parametrize("name", sorted({rules.outline.name for rules in RULES} - {"dice"}))
def test_every_game_is_half_over_once_and_then_for_good(name):
    rules = next(each for each in reversed(RULES) if each.outline.name == name)
    chosen = {option: values[0] for option, values in rules.outline.party_choices.items()}
    options = with_defaults(name, chosen)
    rules = next(each for each in RULES if each.outline.name == name and each.plays(options))
    play, stages = Play(rules, 4, options, b"half"), []
    for move in random_moves(play, 1, 20_000):
        play.take(*move)
        if play.game.winners is None:
            stages.append(play.game.is_half_over())
    assert stages == sorted(stages) and (stages[0], stages[-1]) == (False, True)

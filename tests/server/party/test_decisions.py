"""The party's decisions, made with no socket, clock or journal."""

import random
from math import inf

import msgspec
import pytest

from dy73.games.catalogue import newest
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.party.listing import party_listing
from dy73_server.party.messages import (
    BringToGame,
    CloseGame,
    EndEvening,
    GameStatus,
    SeatResult,
    Situation,
    StartGame,
    WakeAt,
)
from dy73_server.party.party import Party
from dy73_server.party.proposals import propose
from dy73_server.store.records import Ballot, PartyRecord

ADA, BO, CY, DI, ED = range(1, 6)
NAMES = {ADA: "Ada", BO: "Bo", CY: "Cy", DI: "Di", ED: "Ed"}


class NoCareers:
    def career(self, name):
        return 0, 0

    def rivalry(self, name, rival):
        return 0, 0

    def crowns(self, name):
        return 0

    def crown(self, name):
        pass


class EmptyGuide:
    def learned_before(self, date):
        return []

    def latest_id(self):
        return 0


def status_of(start, table, game):
    return GameStatus(table, newest()[game].outline, names=[member.name for member in start.seated])


def party_of(*players):
    situation = Situation(now=0, date=2e9, locations=dict.fromkeys(players, "party"))
    party = Party(NoCareers(), EmptyGuide(), random.Random(1), situation)
    for player in players:
        party.join(player, NAMES[player], is_host=False, is_lost=lambda name: False)
    party.decide()
    return party


def after(party, seconds, **changes):
    """Let time pass, and return the commands other than when to wake the party."""
    old = party.situation
    party.situation = old._replace(now=old.now + seconds, date=old.date + seconds, **changes)
    return [command for command in party.decide() if not isinstance(command, WakeAt)]


def start(party, game):
    for player in party.situation.locations:
        party.vote(player, game, {})
    [command] = after(party, 0)
    table = len(party.record.played) + 1
    party.game_started(command, status_of(command, table, game))
    return command


def play(party, game, order):
    """Play a game in which the names finish in this order."""
    names = [member.name for member in start(party, game).seated]
    party.game_ended(game, [SeatResult(n, order.index(n) + 1, n == order[0]) for n in names])
    after(party, 0)
    return names


def points(party):
    return {member["name"]: member["points"] for member in party_listing(party)["members"]}


def test_a_game_starts_as_soon_as_everyone_has_voted():
    party = party_of(ADA, BO, CY)
    party.vote(ADA, "doubles", {})
    party.vote(BO, "snake", {})
    assert after(party, 0) == []
    party.vote(CY, "snake", {})
    [command] = after(party, 0)
    assert (command.ballot.game, command.players) == ("snake", [ADA, BO, CY])


@pytest.mark.parametrize(
    ("voters", "wait"), [([ADA, BO], limits.VOTE_SECONDS), ([ADA], limits.LONE_VOTE_SECONDS)]
)
def test_the_vote_does_not_wait_for_ever_for_the_rest(voters, wait):
    party = party_of(ADA, BO, CY, DI)
    assert party.countdown.announced == inf
    for voter in voters:
        party.vote(voter, "doubles", {})
    assert after(party, 0) == after(party, wait - 1) == []
    assert party.decide() == [WakeAt(wait)]
    assert [type(command) for command in after(party, 1)] == [StartGame]


def test_a_tied_vote_goes_to_the_member_with_fewer_points():
    party = party_of(ADA, BO)
    play(party, "high-die", ["Ada", "Bo"])
    party.vote(ADA, "doubles", {})
    party.vote(BO, "bingo", {})
    assert after(party, 0)[0].ballot.game == "bingo"


def test_a_lone_member_plays_against_dy73():
    assert [member.name for member in start(party_of(ADA), "doubles").seated] == ["Ada", "DY-73"]


def test_five_games_make_a_leg_and_the_last_counts_double():
    party = party_of(ADA, BO, CY)
    for _ in range(4):
        play(party, "high-die", ["Ada", "Bo", "Cy"])
    assert points(party) == {"Ada": 8, "Bo": 4, "Cy": 0}
    play(party, "high-die", ["Cy", "Bo", "Ada"])
    listing = party_listing(party)
    assert [(step["name"], step["points"]) for step in listing["podium"]] == [
        ("Ada", 8),
        ("Bo", 6),
        ("Cy", 4),
    ]
    assert (listing["legs"], listing["played"], len(listing["awards"])) == (1, 0, 3)
    assert points(party) == {"Ada": 0, "Bo": 0, "Cy": 0}


def test_whoever_had_no_seat_gets_the_mean_and_sits_next():
    party, order = party_of(ADA, BO, CY, DI, ED), list(NAMES.values())
    assert "Ed" not in play(party, "cheese-galaxy", order)
    assert points(party) == {"Ada": 3, "Bo": 2, "Cy": 1, "Di": 0, "Ed": 1}
    assert "Ed" in play(party, "cheese-galaxy", order)


@pytest.mark.parametrize(("steps", "seconds"), [(3, 25), (12, 90)])
def test_a_vote_waits_longer_for_those_who_are_reading_a_scene_or_the_ending(steps, seconds):
    party = party_of(ADA, BO)
    party.record.legs, party.record.steps, party.record.moved_on = 20, steps, True
    party.vote(ADA, "doubles", {})
    assert after(party, 0) == after(party, seconds - 1) == []
    assert after(party, 1)[0].ballot.game == "doubles"


def test_a_game_that_has_been_picked_starts_as_if_half_had_voted():
    party = party_of(ADA, BO, CY, DI)
    party.record.steps = party.record.twist = 1
    play(party, "high-die", ["Ada", "Bo", "Cy", "Di"])
    party.vote(DI, "doubles", {})
    assert after(party, 0) == after(party, limits.VOTE_SECONDS - 1) == []
    assert after(party, 1)[0].ballot.game == "doubles"


def test_a_closed_game_scores_nothing():
    party = party_of(ADA, BO)
    start(party, "doubles")
    party.game_ended("doubles", [])
    assert (party_listing(party)["played"], points(party)) == (0, {"Ada": 0, "Bo": 0})


def test_a_vote_closes_a_game_only_once_it_has_stalled():
    party = party_of(ADA, BO)
    start(party, "doubles")
    party.vote(ADA, "snake", {})
    party.vote(BO, "snake", {})
    almost = limits.STALLED_SECONDS - 1
    assert after(party, 0) == after(party, almost) == []
    assert after(party, 0, game=party.situation.game._replace(progress=1)) == []
    assert after(party, almost) == []
    assert [type(command) for command in after(party, 1)] == [CloseGame, StartGame]


def test_a_dropped_connection_is_waited_for_but_a_player_who_quit_is_not():
    dropped, quit = party_of(ADA, BO), party_of(ADA, BO)
    quit.presence.note_quit(BO, now=0)
    for party in (dropped, quit):
        party.vote(ADA, "doubles", {})
    assert after(quit, 0, locations={ADA: "party"})[0].players == [ADA]
    assert after(dropped, 0, locations={ADA: "party"}) == []
    assert after(dropped, 1, locations={ADA: "party", BO: "party"}) == [BringToGame(BO)]


def test_a_member_at_their_own_table_cannot_vote_and_is_not_waited_for():
    party = party_of(ADA, BO)
    after(party, 0, locations={ADA: "party", BO: "own game"})
    with pytest.raises(Refused, match="table of your own"):
        party.vote(BO, "doubles", {})
    party.vote(ADA, "doubles", {})
    assert after(party, 0)[0].players == [ADA]


def test_a_leg_that_nobody_plays_for_hours_starts_again_without_those_who_have_gone():
    party = party_of(ADA, BO)
    play(party, "high-die", ["Ada", "Bo"])
    assert after(party, limits.LEG_KEPT_SECONDS, locations={ADA: "party"}) == [EndEvening()]
    assert points(party) == {"Ada": 0}


def test_the_record_alone_carries_a_party_through_a_restart():
    party = party_of(ADA, BO)
    play(party, "high-die", ["Bo", "Ada"])
    party.vote(ADA, "snake", {"mode": "trails"})
    restarted = Party(NoCareers(), EmptyGuide(), random.Random(2), party.situation)
    restarted.restore(
        msgspec.msgpack.decode(msgspec.msgpack.encode(party.record), type=PartyRecord)
    )
    assert party_listing(restarted) == party_listing(party)


def test_dy73_greets_each_arrival_by_name():
    ada, bo = party_of(ADA, BO).announcer.take_lines()
    assert ("Ada" in ada, "Bo" in bo) == (True, True)


def test_a_party_of_one_is_neither_offered_nor_allowed_a_game_for_people_only():
    party = party_of(ADA)
    with pytest.raises(Refused, match="needs another person"):
        party.vote(ADA, "earthling", {})
    proposed, rng = set(), random.Random(1)
    for _ in range(100):
        party.record.chance_proposed, party.record.errand.share_left = False, 0
        propose(party.record, "", 1, rng)
        proposed.add(party.record.proposal.game)
    assert proposed == newest().keys() - {"earthling", "dice"}
    party.add_guest(ADA, "Guest")
    party.add_computer()
    assert [member.name for member in start(party, "earthling").seated] == ["Ada", "Guest"]


def test_a_vote_for_a_game_for_people_only_outlasts_a_dropped_connection_but_not_a_departure():
    party = party_of(ADA, BO)
    party.record.proposal = Ballot("earthling", {})
    party.vote(ADA, "earthling", {})
    assert after(party, 1, locations={ADA: "party"}) == []
    assert len(party.votes()) == 1
    assert after(party, limits.RETURN_SECONDS) == []
    assert party.votes() == [] and party.record.proposal.game != "earthling"

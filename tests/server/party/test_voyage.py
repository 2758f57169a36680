"""Legs, stops, crowns and the night's recap, on a real server."""

import msgpack
import msgspec
import pytest

from dy73_server import limits
from dy73_server.party.stops import STOPS
from tests.harness import begin, play_out
from tests.server.party.evening import column, play, remarks
from tests.server.party.test_announcer import answer


def edit_party(evening, **changes):
    def edit():
        record = msgspec.to_builtins(evening.record()) | changes
        with evening.journal() as db:
            db.execute("UPDATE party SET record = ?", (msgpack.packb(record),))

    evening.restart(edit)


def play_leg(players, games=5):
    for _ in range(games):
        play(players)
    return players[0].party()


def dive(players):
    """A game of Cheese Mine in which everyone climbs out at once, with five loads each."""
    begin(players, "cheese-mine")
    return play_out(*players, choose=lambda view: "climb")


def test_games_of_pure_chance_finish_legs_but_reach_no_stop(evening):
    party = play_leg(evening.gather(1), 10)
    assert (party["legs"], party["steps"], party["moved_on"], party["twist"]) == (2, 0, False, None)
    assert party["errand"]["done"] == 0 and party["podium"][0]["place"] == 1


def test_an_errands_progress_is_kept_and_the_ship_moves_on_only_as_a_leg_ends(evening):
    [ada] = alone = evening.gather(1)
    dive(alone)
    errand = ada.party()["errand"]
    loads = min(
        5 * STOPS[0].errand.ways["cheese-mine"].worth, 2 * errand["needed"] // 3
    )  # and none of DY-73's
    assert (errand["gained"], errand["done"]) == (loads, loads)
    party = play_leg(alone, 4)
    assert (party["steps"], party["errand"]["done"]) == (0, loads)
    assert str(party["errand"]["needed"] - loads) in remarks(ada)[-1]
    evening.pass_time(limits.LEG_KEPT_SECONDS)
    evening.restart()
    while (party := ada.party())["errand"]["done"] < party["errand"]["needed"]:
        assert party["played"] < 4
        dive(alone)
    assert party["steps"] == 0
    party = play_leg(alone, 5 - party["played"])
    assert (party["steps"], party["moved_on"], party["errand"]["done"]) == (1, True, 0)
    assert (party["twist"], party["briefing"]) == (STOPS[1].twist.sentence, STOPS[1].briefing)


def test_every_leg_has_one_winner_who_wears_its_crown_and_keeps_it_on_the_leaderboard(evening):
    ada, _ = players = evening.gather(2)
    won = {"Ada": 0, "Bo": 0}
    while not (party := ada.party())["decider"]:
        party = play_leg(players)
        assert [step["place"] for step in party["podium"]] == [1, 2]
        assert party["crowned"] == party["podium"][0]["name"]
        won[party["crowned"]] += 1
    *level_rounds, last = [
        {roll["name"]: roll["face"] for roll in each} for each in party["decider"]
    ]
    assert all(faces["Ada"] == faces["Bo"] for faces in level_rounds)
    assert party["crowned"] == max(last, key=last.get) and last["Ada"] != last["Bo"]
    assert party["podium"][0]["points"] == party["podium"][1]["points"]
    evening.restart()
    assert column(ada, "crowns") == won
    assert {row["name"]: row["crowns"] for row in ada.crowns()} == {
        n: c for n, c in won.items() if c
    }
    assert party["crowned"] in answer(ada, "DY-73, who won last time?")
    assert begin(players, "doubles").party["crowned"] == party["crowned"]


def test_dy73_stays_in_the_room_between_legs_until_its_only_rival_has_company(evening):
    ada = evening.arrive("Ada")
    play_leg([ada])
    while column(ada, "gained").get("DY-73"):  # points from the final would also keep it listed
        play_leg([ada])
    assert column(ada, "points") == {"Ada": 0, "DY-73": 0}
    evening.arrive("Bo")
    assert list(column(ada, "points")) == ["Ada", "Bo"]


def test_the_recap_is_of_tonight_then_of_last_time_and_then_of_the_new_night(evening):
    ada, _ = players = evening.gather(2)
    assert ada.recap() is None
    begin(players, "earthling")
    for number in range(4):
        for player in players:
            player.wait(lambda view: "pass" in view.actions)
            player.act(f"answer {player.name} {number}" if player is ada else "pass")
        for player in players:
            view = player.wait(lambda view: view.actions and "pass" not in view.actions)
            adas = view.state["answers"].index(f"Ada {number}")
            player.act(f"vote {1 - adas if player is ada or number == 1 else adas}")
    ada.wait(lambda view: view.over)
    party = play_leg(players, 4)
    recap = ada.recap()
    assert (recap["over"], recap["games"], recap["awards"]) == (False, 5, party["awards"])
    assert [leg["name"] for leg in recap["legs"]] == [party["crowned"]]
    best = recap["best_answer"]
    assert best in ada.guide() and best["id"] == 2  # the only one with both votes
    evening.host().strike_entry(best["id"])
    assert ada.recap()["best_answer"] != best

    evening.pass_time(limits.LEG_KEPT_SECONDS)
    evening.restart()
    assert (ada.recap()["over"], ada.recap()["legs"]) == (True, recap["legs"])
    play(players)
    recap = ada.recap()
    assert (recap["over"], recap["games"], recap["legs"], recap["best_answer"]) == (
        False,
        1,
        [],
        None,
    )


def test_hidden_points_are_given_away_by_nothing_until_the_podium(evening, refused):
    ada, bo = players = evening.gather(2)
    dark = next(number for number, stop in enumerate(STOPS) if stop.twist.hides_points)
    edit_party(evening, steps=dark, twist=dark)
    party = play_leg(players, 4)
    kept = {member.name: member.points for member in evening.record().members}
    assert party["points_hidden"] and any(kept.values())
    assert set(column(ada, "points").values()) == set(column(ada, "gained").values()) == {0}
    assert "podium" in answer(ada, "DY-73, who is winning?")
    assert not any(f"{name} has {n}" in line for name, n in kept.items() for line in remarks(ada))
    leader = max(kept, key=kept.get)
    (ada if leader == "Ada" else bo).close()
    evening.pass_time(limits.GRACE_SECONDS)
    refused(
        "name", f"Are you the {leader} who has won", evening.connect, leader, "new", claim="ask"
    )


def test_a_twist_that_sets_options_overrides_the_vote(evening):
    players = evening.gather(2)
    edit_party(evening, steps=8, twist=8)
    players[0].vote("snake", speed="slow")
    assert players[0].party()["leading"]["options"]["speed"] == "fast"
    assert begin(players, "doubles", turn_seconds=0).options["turn_seconds"] == 15


def test_after_the_ending_each_leg_draws_another_twist_and_has_no_errand(evening):
    alone = evening.gather(1)
    edit_party(evening, steps=12, twist=3)
    twists = [alone[0].party()["twist"]]
    for _ in range(2):
        party = play_leg(alone)
        assert (party["steps"], party["errand"], party["moved_on"]) == (12, None, False)
        assert party["twist"] and party["twist"] != twists[-1]
        twists.append(party["twist"])


@pytest.mark.parametrize(
    ("legs", "played", "steps", "twist"),
    [(0, [], 0, 0), (7, [], 7, 7), (7, ["bingo"], 7, 0), (12, [], 12, 2), (40, [], 12, 8)],
)
def test_a_party_from_before_errands_keeps_its_points_and_a_stop_for_each_leg(
    evening, legs, played, steps, twist
):
    [ada] = evening.gather(1)
    level = [{"name": name, "points": 14, "colour": 0} for name in ("Ada", "Bo")]

    def go_back_to_version_5():
        new = msgspec.to_builtins(evening.record())
        old = {key: new[key] for key in ("proposal", "members", "under_way", "active")}
        old["members"][0]["points"] = 3 * len(played)
        old |= {"legs": legs, "played": played, "podium": level}
        with evening.journal() as db:
            db.execute("UPDATE party SET record = ?", (msgpack.packb(old),))
            db.executescript(
                "DROP TABLE crowns; ALTER TABLE guide DROP COLUMN votes; PRAGMA user_version = 5"
            )

    evening.restart(go_back_to_version_5)
    party = ada.party()
    assert (party["legs"], party["steps"]) == (legs, steps)
    assert party["twist"] == STOPS[twist].twist.sentence
    assert column(ada, "points") == {"Ada": 3 * len(played)}
    assert [step["place"] for step in party["podium"]] == [1, 1]

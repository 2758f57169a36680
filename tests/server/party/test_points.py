"""Points, legs, the podium, and how long a leg is kept."""

from collections import Counter

from tests.harness import begin
from tests.server.party.evening import HOUR, column, earned, finish, play


def test_five_games_make_a_leg_with_a_double_final_a_podium_and_three_true_awards(evening):
    everyone = evening.gather(3)
    ada, totals, results = everyone[0], Counter(), []
    for number in range(1, 6):
        party = ada.party()
        assert (party["played"], party["legs"], party["podium"]) == (number - 1, 0, None)
        results.append(view := play(everyone))
        assert (view.party["leg"], view.party["game"]) == (1, number)
        assert ada.party()["proposal"]["game"] not in ("high-die", "dice")
        totals.update({name: n * (2 if number == 5 else 1) for name, n in earned(view).items()})
    party = ada.party()
    assert (party["played"], party["legs"], set(column(ada, "points").values())) == (0, 1, {0})
    assert {step["name"]: step["points"] for step in party["podium"]} == totals
    assert [step["points"] for step in party["podium"]] == sorted(totals.values(), reverse=True)

    def tally(did):
        return {n: sum(did(view, view.seats.index(n)) for view in results) for n in totals}

    truths = {
        "High roller": tally(lambda view, seat: view.state["rolls"][seat] == 6),
        "Most modest": tally(lambda view, seat: view.state["rolls"][seat] == 1),
        "Trophy hunter": tally(lambda view, seat: seat in view.winners),
        "Silver lining": tally(lambda view, seat: view.placings[seat] == 2),
        "Rear guard": tally(lambda view, seat: view.placings[seat] == max(view.placings) > 1),
        "Strong finish": {name: 2 * points for name, points in earned(results[-1]).items()},
        "Quick off the pad": earned(results[0]),
    }
    assert len({award["title"] for award in party["awards"]}) == 3
    for award in party["awards"]:
        counts = truths[award["title"]]
        assert (most := counts[award["name"]]) == max(counts.values()) > 0
        assert most == 1 or str(most) in award["reason"].split()

    assert play(everyone).party["leg"] == 2
    assert ada.party()["podium"] == party["podium"]


def test_a_closed_table_and_the_dice_table_score_nothing_and_are_not_counted(evening):
    ada, _ = both = evening.gather(2)
    host = evening.host()
    points = earned(play(both))
    for game, number in (("doubles", 2), ("dice", 0)):
        view = begin(both, game)
        assert view.party["game"] == number
        host.close_table(view.table)
        assert (column(ada, "points"), ada.party()["played"]) == (points, 1)
        assert (set(column(ada, "gained").values()), ada.party()["under_way"]) == ({0}, None)


def test_whoever_walks_out_of_a_game_is_placed_last(evening):
    ada, bo, cy = everyone = evening.gather(3)
    begin(everyone)
    cy.leave()
    finish([ada, bo])
    points = column(cy, "points")
    assert points["Cy"] == 0 < min(points["Ada"], points["Bo"])


def test_points_wait_for_one_who_sits_out_goes_elsewhere_or_leaves_the_party(evening):
    everyone = evening.gather(3)
    points = earned(play(everyone))
    leader = max(everyone, key=lambda member: points[member.name])
    others = [member for member in everyone if member is not leader]
    for go in (leader.sit_out, lambda: leader.open("doubles"), leader.leave_party):
        go()
        assert leader.name not in play(others).seats
    assert leader.name not in column(leader, "points")
    leader.join_party()
    assert column(leader, "points")[leader.name] == points[leader.name] > 0


def test_twelve_idle_hours_start_the_leg_afresh_and_see_off_the_absent(evening):
    ada, bo = both = evening.gather(2)
    for _ in range(6):
        play(both)
    bo.close()
    evening.pass_time(12 * HOUR - 1)
    assert (ada.party()["played"], list(column(ada, "points"))) == (1, ["Ada", "Bo"])
    evening.pass_time(60)
    party = ada.party_news
    assert (party["played"], party["legs"], len(party["podium"])) == (0, 1, 2)
    assert column(ada, "points") == column(ada, "gained") == {"Ada": 0}


def test_the_hours_count_while_the_server_is_off_and_end_a_game_that_was_left(evening):
    both = evening.gather(2)
    play(both)
    begin(both)
    for member in both:
        member.close()
    evening.calendar.now += 13 * HOUR
    evening.restart()
    ada = evening.arrive("Ada")
    assert (ada.party()["played"], ada.party()["under_way"], ada.tables()) == (0, None, [])
    assert column(ada, "points") == {"Ada": 0}


def test_a_long_game_keeps_the_leg_only_while_somebody_plays_it(evening):
    [ada] = alone = evening.gather(1)
    play(alone)
    begin(alone, "dice")
    for _ in range(3):
        ada.act("roll d6")
        evening.pass_time(60)
        evening.pass_time(60)
        evening.calendar.now += 6 * HOUR
    assert ada.party()["played"] == 1
    for _ in range(13):
        evening.pass_time(HOUR)
    assert (ada.party()["played"], ada.view.over) == (0, True)

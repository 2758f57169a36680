"""What DY-73 says."""

import re
import string
from collections import Counter

from dy73_server.games.catalogue import GAMES
from dy73_server.party import answers, lines
from tests.harness import begin, eventually
from tests.server.party.evening import HOUR, column, play, remarks


def spoken(occasion, text):
    """The facts in whichever of the occasion's lines the text holds, or None."""
    for line in occasion.templates:
        pattern = ""
        for words, fact, _, _ in string.Formatter().parse(line):
            shape = r"\d+" if fact in ("n", "days", "wins", "losses") else r"[\w ,-]+?"
            pattern += re.escape(words) + (f"(?P<{fact}>{shape})" if fact else "")
        if found := re.search(rf"(?:^|(?<=[.!?] )){pattern}", text):
            return found.groupdict()
    return None


def answer(member, question):
    before = len(remarks(member))
    member.say(question)
    return eventually(lambda: remarks(member)[before:])[0]


def test_all_hear_the_same_lines_and_none_twice_in_a_leg(evening):
    ada, bo, cy = everyone = evening.gather(3)
    for _ in range(4):
        play(everyone)
    points = column(ada, "points")
    standings = spoken(lines.STANDINGS, remarks(ada)[-1])["standings"]
    assert {name: int(n) for name, n in re.findall(r"(\w+) has (\d+)", standings)} == points
    for _ in range(12):  # more than it has ways to say either
        cy.leave_party()
        cy.join_party()
    evening.restart()
    cy.leave_party()
    heard = remarks(ada)
    assert heard == remarks(bo)
    assert len(set(heard)) == len(heard) > 25
    assert set(remarks(cy)) == set(heard)


def test_it_says_only_what_is_true_of_each_result_and_calls_itself_i(evening):
    [ada] = alone = evening.gather(1)
    wins, streak, kinds = Counter(), Counter(), set()
    for number in range(1, 26):
        view = play(alone)
        winner = view.seats[view.winners[0]] if view.winners else None
        before = streak.copy()
        wins[winner] += 1
        for name in view.seats:
            streak[name] = max(streak[name], 0) + 1 if name == winner else min(streak[name], 0) - 1
        podium = [(step["name"], step["points"]) for step in ada.party()["podium"] or ()]
        level = number % 5 == 0 and podium[0][1] == podium[1][1]
        champion = number % 5 == 0 and podium[0][0]
        score = {"name": "Ada", "wins": str(wins["Ada"]), "losses": str(wins["DY-73"])}
        truths = {
            lines.WIN: winner == "Ada" and {"name": "Ada"},
            lines.MY_WIN: winner == "DY-73" and {},
            lines.DRAW: winner is None and {},
            lines.FIRST_WIN: winner == "Ada" and wins["Ada"] == 1 and {"name": "Ada"},
            lines.STREAK: {"name": "Ada", "n": str(streak["Ada"])},
            lines.MY_STREAK: {"n": str(streak["DY-73"])},
            lines.DROUGHT: {"name": "Ada", "n": str(-streak["Ada"])},
            lines.DROUGHT_OVER: winner == "Ada" and {"name": "Ada", "n": str(-before["Ada"])},
            lines.MY_RIVAL: score,
            lines.LEG_WON: champion == "Ada" and not level and {"name": "Ada"},
            lines.MY_LEG: champion == "DY-73" and {},
            lines.LEG_ROLLED: champion == "Ada" and level and {"name": "Ada"},
        }
        remark = remarks(ada)[-2 if number % 5 in (4, 0) else -1]
        told = {kind: facts for kind in truths if (facts := spoken(kind, remark)) is not None}
        assert told, remark
        assert told == {kind: truths[kind] for kind in told}, remark
        kinds |= told.keys()
    assert kinds >= {lines.FIRST_WIN, lines.MY_WIN, lines.MY_RIVAL, lines.MY_STREAK, lines.STREAK}
    assert not any("DY-73" in remark for remark in remarks(ada))


def test_it_greets_each_arrival_as_what_they_are_and_says_goodbye(evening):
    [ada] = evening.gather(1)
    [greeting] = remarks(ada)
    assert spoken(lines.FIRST_VISIT, greeting) == {"name": "Ada"} and "High Die" in greeting

    def last_is(occasion, **facts):
        return spoken(occasion, remarks(ada)[-1]) == {"name": "Bo", **facts}

    bo = evening.arrive("Bo")
    bo.leave_party()
    assert last_is(lines.GOODBYE) and remarks(bo)[-1] == remarks(ada)[-1]
    bo.join_party()
    assert last_is(lines.BACK)
    play([ada, bo])
    bo.leave_party()
    evening.pass_time(73 * HOUR)
    bo.join_party()
    assert last_is(lines.LONG_AWAY, days="3")
    play([ada, bo])
    begin([ada, bo], "best-of-five")
    bo.leave_party()
    bo.join_party()
    assert last_is(lines.BACK)  # to a seat, so with no talk of watching
    evening.arrive("Cy")
    assert last_is(lines.LATECOMER, name="Cy")


def test_its_answers_follow_the_party_and_are_heard_by_all(evening):
    ada, bo = both = evening.gather(2)
    assert spoken(answers.NO_LEADER, answer(ada, "DY-73, who leads?")) is not None
    assert "a point" in answer(ada, "DY-73, the rules?").lower()
    assert GAMES["high-die"].rule in answer(ada, "DY-73, the rules of high-die?")
    homes = [answer(ada, "DY-73, how far is home?") for _ in range(6)]
    assert len(set(homes)) == 6 and any(home.endswith(": 12.") for home in homes)
    while not any((points := column(ada, "points")).values()):
        play(both)
    leader = max(points, key=points.get)
    assert f"{leader} has {points[leader]} and " in answer(bo, "DY-73, who leads?")
    assert GAMES[bo.party()["proposal"]["game"]].title in answer(bo, "DY-73, what next?")
    assert GAMES["high-die"].rule in answer(bo, "dy how do I play this")
    begin(both, "doubles")
    assert spoken(answers.NOT_YET, answer(bo, "DY-73, what next?")) is not None
    assert GAMES["doubles"].rule in answer(bo, "DY-73, the rules?")
    assert spoken(answers.PUZZLED, answer(bo, "DY-73, {soup}")) is not None
    assert bo.party()["mood"] == answers.PUZZLED.mood
    assert remarks(ada) == remarks(bo)

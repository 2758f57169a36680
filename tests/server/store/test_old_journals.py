"""Every version must open the journals of those before it, and play on."""

import json
import shutil

import pytest

from dy73.games.superseded.snake import Snake2
from dy73.games.verify import verify
from dy73_server import Server
from dy73_server.store.migrations import VERSION
from tests.fixtures.journal_maker import PARTY, SIMULTANEOUS_TABLES, gist
from tests.harness import ROOT, play_out, seat_together

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture(params=range(1, VERSION + 1))
def old(request, tmp_path):
    """A server on a copy of the journal, and what players saw when it was written."""
    journal = FIXTURES / f"journal-{request.param}.sqlite3"
    (tmp_path / "old").mkdir()
    shutil.copyfile(journal, tmp_path / "old" / "journal.sqlite3")
    # By the real calendar, its party's leg would long have been given up.
    with Server(tmp_path / "old", _calendar=lambda: 1.0) as server:
        yield server, json.loads(journal.with_suffix(".json").read_text(encoding="utf-8"))


def covers(now, then):
    """Equal, but for keys that have been added since."""
    if isinstance(then, dict):
        return all(key in now and covers(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(covers, now, then))
    return now == then


def test_its_finished_games_and_standings_are_kept(old, connect):
    server, holds = old
    ada = connect(server, "Ada")
    assert covers(ada.leaderboard(), holds["leaderboard"])
    assert covers(ada.head_to_head("DY-73"), holds["rivalries"])
    assert len(ada.finished()) == len(holds["finished"])
    for game in holds["finished"]:
        assert covers(gist(ada.replay(game["table"])[-1]), game)


def test_its_running_games_stand_where_they_did_and_play_on(old, connect):
    server, holds = old
    watcher = connect(server, "Ada")
    for token, game in holds["running"].items():
        watcher.watch(game["table"])
        if watcher.view.secrets:  # the next test has these
            continue
        assert covers(gist(watcher.view), game)
        step = watcher.view.step
        with connect(server, token, token) as player:
            assert player.view.mine == [0]
            if player.view.game == "dice":
                player.act("roll d6")
            elif player.view.game != "snake":
                assert play_out(player).closed is None
            assert player.wait(lambda view, step=step: view.step > step).closed is None


def test_its_guide_and_secret_choices_are_kept_and_those_games_play_on(old, connect):
    server, holds = old
    watcher = connect(server, "Ada")
    assert covers(watcher.guide(), holds.get("guide", []))
    for token in holds["running"].keys() & SIMULTANEOUS_TABLES.keys():
        game = holds["running"][token]
        watcher.watch(game["table"])
        assert not any(watcher.view.state.get("choices", []))
        with connect(server, token, token) as player:
            assert covers(gist(player.view), game)
            assert [bool(actions) for actions in player.view.seat_actions[:2]] == [False, True]
            assert play_out(player).closed is None
            assert player.fairness().sound
    questions = [entry["question"] for entry in watcher.guide()]
    assert len(set(questions)) == len(questions)


def test_it_has_its_party_whole_or_else_gains_one(old, connect):
    server, holds = old
    members = [connect(server, name, name) for name in PARTY]
    first, played = members[0], 0
    if held := holds.get("party"):
        assert covers(first.party(), held["listing"])
        assert covers(gist(first.view), held["game"])
        played = held["listing"]["played"]
    else:
        assert first.party()["members"] == []
        for member in members:
            member.join_party()
        for member in members:
            member.vote("high-die")
    play_out(*members)
    assert first.party()["played"] == played + 1


def test_its_waiting_table_can_start(old, connect):
    server, holds = old
    player = connect(server, "waiting", "waiting")
    assert covers(gist(player.view), holds["waiting"])
    player.start()
    assert len(player.view.state["drawn"]) == 12


def test_a_lockstep_table_whose_headings_were_public_plays_on(server, connect, restart, offer):
    offer(Snake2)
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    table = seat_together("snake", ada, bo, mode="trails", speed="lockstep", rounds=1)
    ada.act("up")
    before = ada.view
    ada.close()
    bo.close()
    server = restart(server, offer)

    ada, bo = connect(server, "Ada", ada.token), connect(server, "Bo", bo.token)
    assert (ada.view.rules, ada.view.step, ada.view.actions) == (2, before.step, [])
    bo.act("down")
    assert [snake["heading"] for snake in bo.view.state["snakes"]] == ["up", "down"]
    end = play_out(ada, bo)
    assert end.closed is None and ada.replay(table)[-1].state == end.state
    assert verify(json.loads(json.dumps(ada.record()))) == 0

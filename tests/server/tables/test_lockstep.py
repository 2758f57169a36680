"""Snake with no clock: a tick waits for every living person's heading."""

import json

import pytest

from bench.steering import best_heading
from dy73.games.verify import verify
from dy73_server import Server
from tests.harness import eventually, play_out, seat_together

LOCKSTEP = {"mode": "arena", "speed": "lockstep"}
BACK = {"left": "right", "right": "left"}


def own(view):
    return view.state["snakes"][view.mine[0]]


def steered(view):
    return best_heading(view.state, view.mine[0], trails=False)


def test_a_tick_waits_for_every_heading_and_for_no_clock(still, connect, refused):
    server, pass_time = still
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    seat_together("snake", ada, bo, computers=1, **LOCKSTEP)
    start = bo.view
    assert (start.state["countdown"], start.deadline) == (0, None)
    ada.act(BACK[own(ada.view)["heading"]])
    assert ada.view.actions == []
    refused("illegal", "have chosen already", ada.act, "up")
    pass_time(1.5)
    assert ada.view.state == start.state
    bo.act("up")
    after = bo.view
    assert (after.state["tick"], own(after)["heading"]) == (1, "up")
    assert after.state["snakes"][0]["heading"] == start.state["snakes"][0]["heading"]
    assert all(after.seat_actions)


def test_classic_goes_in_lockstep_too(ada):
    seat_together("snake", ada, speed="lockstep")
    for heading in ("right", "down"):
        ada.act(heading)
    assert own(ada.view)["body"] == [[1, 16]]


def test_the_same_seed_and_moves_give_the_same_game_whoever_is_quicker(tmp_path, connect):
    def game(folder, order):
        with Server(tmp_path / folder, seed=5) as server:
            players = [connect(server, "Ada"), connect(server, "Bo")]
            seat_together("snake", *players, computers=1, **LOCKSTEP)
            states = []
            for tick in range(60):
                views = [each.wait(lambda v, n=tick: v.state["tick"] >= n) for each in players]
                assert any(view.actions for view in views)
                states.append(views[0].state)
                for player, view in list(zip(players, views, strict=True))[::order]:
                    if view.actions:
                        player.act(steered(view))
            for player in players:
                player.close()
        return states

    states = game("first", 1)
    assert states == game("second", -1)
    assert sum(snake["score"] for snake in states[-1]["snakes"]) > 3


def test_one_who_is_away_is_waited_for_through_a_restart(server, connect, restart):
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    seat_together("snake", ada, bo, **LOCKSTEP)
    bo.close()
    ada.wait(lambda view: view.presence[1] == "away")
    ada.act("up")
    before = ada.view
    server = restart(server)
    after = eventually(lambda: (view := ada.view).seq > before.seq + 100 and view)
    assert (after.step, after.state, after.actions) == (before.step, before.state, [])
    connect(server, "Bo", bo.token).act("up")
    ada.wait(lambda view: view.state["tick"] == 1)


def test_dy73_steers_for_one_who_has_left(ada, bo):
    seat_together("snake", ada, bo, **LOCKSTEP)
    ada.act("up")
    bo.leave()
    ada.wait(lambda view: view.state["tick"] == 1)


@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_rounds_with_no_person_left_play_themselves_out_and_the_record_verifies(ada, mode):
    options = LOCKSTEP | {"mode": mode, "walls": "closing", "rounds": 2, "level": "easy"}
    table = seat_together("snake", ada, computers=2, **options)
    end = play_out(ada, choose=lambda view: "up")
    assert end.winners in ([1], [2]) and end.state["round"] >= 2
    assert ada.replay(table)[-1].state == end.state
    verify(json.loads(json.dumps(ada.record())))

"""A turn that names its tick."""

import pytest

from dy73.notices import Refusal
from dy73_server import limits
from dy73_server.tables.clock import EarlyTurns
from tests.harness import seat_together

TICK = 0.05
REACH = round(limits.HELD_SECONDS / TICK)


@pytest.fixture
def star(still, connect):
    """Classic, five ticks in, and a function that gives its heading after each further tick."""
    server, pass_time = still
    ada = connect(server, "Ada")
    seat_together("snake", ada, mode="classic")

    def run(ticks):
        headings = []
        for _ in range(ticks):
            ada.players()  # so that what she sent has come
            tick = ada.view.state["tick"]
            pass_time(TICK + 1e-6)
            view = ada.wait(lambda view, tick=tick: view.state["tick"] > tick)
            headings.append(view.state["snakes"][0]["heading"][0])
        return "".join(headings)

    run(5)
    return ada, run


def test_an_early_turn_waits_unseen_for_its_tick_and_replays_the_same(star):
    ada, run = star
    ada.steer("up", tick=9)
    ada.steer("left", tick=10)
    assert run(3) == "rrr" and ada.view.events == []
    assert run(3) == "ull"
    end = ada.view
    ada.close_table(end.table)
    assert ada.replay(end.table)[-1].state == end.state


@pytest.mark.parametrize("tick", [6, 5, 0, -(2**63), 7 + REACH, 2**63 - 1])
def test_a_late_turn_or_one_far_ahead_is_made_at_once_and_nothing_is_rewound(star, tick):
    ada, run = star
    (x, y), step = ada.view.state["snakes"][0]["body"][0], ada.view.step
    ada.steer("up", tick=tick)
    assert run(1) == "u"
    assert (ada.view.state["snakes"][0]["body"], ada.view.step) == ([[x, y - 1]], step + 2)


def test_turns_keep_their_order_and_their_pace_whatever_they_name(star):
    ada, run = star
    for heading, tick in [("up", 8), ("left", 0), ("down", 8), ("right", 8)]:
        ada.steer(heading, tick=tick)
    assert run(6) == "rrulll"


def test_only_so_many_are_held_and_none_into_the_next_round():
    early = EarlyTurns()
    assert all(early.hold(0, "up", 5, 0, TICK) for _ in range(1000))
    batches = [len(list(early.due(0))) for _ in range(2 * REACH)]  # the snakes stand still
    assert batches.index(limits.HELD_TURNS) == REACH and sum(batches) == limits.HELD_TURNS


def test_in_lockstep_a_named_tick_is_the_next(ada):
    seat_together("snake", ada, mode="arena", speed="lockstep")
    ada.steer("up", tick=5)
    assert ada.wait(lambda view: view.state["tick"]).state["tick"] == 1


def test_it_is_checked_as_any_move_is(server, ada, wire):
    bo = wire(server)
    bo.hello("Bo")

    def code(*fields):
        answer = bo.ask("steer", *fields)
        return answer.code if isinstance(answer, Refusal) else None

    table = seat_together("snake", ada, mode="classic")
    assert code(table, 3, "up", None) == "stale"
    bo.ask("watch", table)
    assert code(table, 3, "up", 0) == "forbidden"
    ada.leave()
    table = seat_together("dice", ada)
    bo.ask("join", table)
    assert code(table, 3, "roll d6", None) == "malformed"
    bo.ask("leave")
    bo.ask("open", "snake", {"mode": "arena"})
    bo.ask("start")
    assert [code(table + 1, 3, way, None) for way in ("sideways", "up")] == ["illegal", None]

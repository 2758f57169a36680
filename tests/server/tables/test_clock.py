"""Games that run on the server's clock."""

import time
from itertools import pairwise

import pytest

from dy73.notices import Snapshot
from dy73_client import Refused
from dy73_server.games.snake import rules as snake
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.tables import referee
from proxy import Proxy
from tests.harness import ServerProcess, eventually, seat_together


@pytest.fixture
def quick_snake(monkeypatch):
    monkeypatch.setitem(snake.SPEEDS, "fast", 0.01)
    monkeypatch.setattr(snake, "COUNTDOWN_SECONDS", 0.1)


def test_a_late_watcher_gets_a_snapshot_and_then_agrees(ada, bo, quick_snake):
    table = seat_together("snake", ada, mode="classic", trail=True)
    ada.act("down")
    ada.wait(lambda view: view.state["tick"] > 5)
    bo.watch(table)
    tick = bo.view.state["tick"]
    assert tick > 5
    bo.wait(lambda view: view.state["tick"] > tick + 5)
    ada.close_table(table)
    assert bo.wait(lambda view: view.over).state == ada.view.state == ada.replay(table)[-1].state


def test_a_round_can_be_hurried_only_while_no_person_is_in_it(ada, monkeypatch):
    monkeypatch.setattr(snake, "COUNTDOWN_SECONDS", 0.3)
    monkeypatch.setattr(referee, "HURRIED_TICK_SECONDS", 0)
    seat_together("snake", ada, computers=3, mode="trails", speed="slow", rounds=2)
    with pytest.raises(Refused, match="every person is out"):
        ada.hurry()
    ada.act("up")
    ada.wait(lambda view: not view.actions)
    ada.hurry()
    # Unhurried, the rest of the round would outlast this wait.
    ada.wait(lambda view: view.state["round"] == 2, timeout=8)
    # The next runs at its own pace again, or it would be over before it could be seen.
    assert ada.wait(lambda view: view.actions).state["round"] == 2


def test_a_client_that_falls_behind_catches_up_and_holds_nobody_up(
    server, ada, connect, quick_snake
):
    table = seat_together("snake", ada)
    with Proxy(server.invite) as proxy:
        bo = connect(proxy.invite, "Bo")
        bo.watch(table)
        proxy.downstream.clear()
        held = ada.view.step
        ada.wait(lambda view: view.step > held + 30)
        assert bo.view.step < held + 30
        proxy.cut()
        proxy.downstream.set()
        ada.close_table(table)
        assert bo.wait(lambda view: view.over).state == ada.view.state


def test_the_computer_steers_for_a_player_who_is_away(ada, bo, quick_snake):
    table = ada.open("snake", mode="arena", speed="fast", rounds=5)
    bo.join(table)
    bo.close()
    ada.start()
    assert ada.wait(lambda view: {("turn", 1)} & {(e["kind"], e.get("seat")) for e in view.events})


def ticks_due(player, monkeypatch, hold_up):
    """When each of 30 ticks was due, on a server that is held up by each tick's rules."""
    dues = []
    tick = referee.Referee._tick

    def late_tick(self, table, *arguments):
        dues.append(table.next_tick)
        time.sleep(hold_up(len(dues)))
        tick(self, table, *arguments)

    monkeypatch.setattr(referee.Referee, "_tick", late_tick)
    seat_together("snake", player)
    eventually(lambda: len(dues) >= 30)
    return [later - sooner for sooner, later in pairwise(dues[:30])]


def test_the_clock_does_not_drift_however_late_each_tick_is(ada, monkeypatch, quick_snake):
    monkeypatch.setattr(referee, "MISSED_TICKS", 10_000)
    gaps = ticks_due(ada, monkeypatch, lambda tick: 0.005 * (tick % 4))
    assert gaps == pytest.approx([0.01] * 29, abs=1e-6)


def test_after_a_long_sleep_the_clock_skips_instead_of_racing(ada, monkeypatch, quick_snake):
    gaps = ticks_due(ada, monkeypatch, lambda tick: 0.3 * (tick == 5))
    assert gaps[4] >= 0.3


def test_a_flood_of_keys_is_dropped(server, connect, monkeypatch):
    monkeypatch.setattr(snake, "COUNTDOWN_SECONDS", 3600)
    presences = []
    ada = connect(server, "Ada", _observer=lambda view: presences.append(view and view.presence))
    seat_together("snake", ada, mode="arena")  # nothing moves during the countdown
    for _ in range(2000):
        for heading in ("up", "left", "down", "right"):
            ada.steer(heading)
    ada.pause()
    turns = [event for event in ada.view.events if event["kind"] == "turn"]
    assert len(turns) == snake.QUEUED_TURNS
    assert ["away"] not in presences


def test_a_solo_game_pauses_and_resumes_with_a_countdown(server, connect, bo, quick_snake):
    countdowns = []
    ada = connect(server, "Ada", _observer=lambda view: countdowns.append(view and view.state))
    seat_together("snake", ada)
    ada.pause()
    paused = ada.view
    countdowns.clear()
    seat_together("snake", bo)
    bo.wait(lambda view: view.step > 10)
    assert (ada.view.step, ada.view._facts["paused"]) == (paused.step, True)
    ada.pause(False)
    ada.wait(lambda view: view.state["tick"] > paused.state["tick"])
    assert any(state["countdown"] for state in countdowns)


def test_a_solo_arena_game_sets_the_score_to_beat(ada, quick_snake):
    seat_together("snake", ada, mode="arena", speed="fast")
    end = ada.wait(lambda view: view.over, timeout=30)
    assert (end.closed, end._facts["best"]) == (None, None)
    ada.rematch()
    again = ada.wait(lambda view: view.table != end.table and view.started)
    assert again._facts["best"] == ["Ada", end.state["snakes"][0]["score"]]


def test_a_game_between_terminals_cannot_be_paused(ada, bo, refused):
    seat_together("snake", ada, bo, mode="arena")
    refused("illegal", "one terminal", ada.pause)


def test_a_killed_snake_game_comes_back_at_most_a_second_behind(tmp_path, wire, connect):
    with ServerProcess(tmp_path / "data") as server:
        ada = connect(server, "Ada")
        seat_together("snake", ada)
        ada.wait(lambda view: view.state["tick"] > 25)
        server.kill()
        eventually(lambda: not ada.connected)
        last = ada.view
        ada.close()
        server.start()
        watcher = wire(server)
        watcher.hello("Bo")
        watcher.ask("watch", last.table)
        restored = watcher.expect(Snapshot)
        assert last.state["tick"] - 20 <= restored.state["tick"]
        assert restored.seq > last.seq
        back = connect(server, "Ada", ada.token).wait(lambda view: view.state["countdown"])
        assert back.state["tick"] == restored.state["tick"]


def test_alarms_ring_once_at_their_latest_setting():
    timers, rung = Timers(), []
    sooner, later, cancelled = Alarm(), Alarm(), Alarm()
    for alarm, due, name in [(sooner, 9, "x"), (sooner, 2, "a"), (later, 1, "x"), (later, 3, "b")]:
        timers.set(alarm, due, lambda name=name: rung.append(name))
    timers.set(cancelled, 1, lambda: rung.append("x"))
    cancelled.cancel()
    for now, expected in [(1, []), (2, ["a"]), (10, ["a", "b"])]:
        for ring in timers.ringing(now):
            ring()
        assert rung == expected

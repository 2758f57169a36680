"""Games that run on the server's clock."""

from itertools import pairwise

import pytest

from dy73.games.snake import rules as snake
from dy73.games.snake.types import SNAKE_SPEEDS
from dy73.notices import Snapshot
from dy73_client import Refused
from dy73_server.runtime.timers import Timers
from dy73_server.tables import clock
from proxy import Proxy
from tests.harness import ServerProcess, Time, eventually, seat_together


@pytest.fixture
def quick_snake(monkeypatch):
    monkeypatch.setitem(SNAKE_SPEEDS, "fast", 0.01)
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
    monkeypatch.setattr(clock, "HURRIED_TICK_SECONDS", 0)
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


def ticks_due(held_up):
    """When each of 30 ticks of 10 ms was rung, by a loop that is held up after each."""
    time, rung = Time(), []
    timers = Timers(time)
    table = clock.Clock(timers)
    table.update_running([1])

    def tick():
        rung.append(timers.now())
        table.tick(may_hurry=lambda: False)
        table.schedule(0.01, tick)
        time.now += held_up(len(rung))

    table.schedule(0.01, tick)
    while len(rung) < 30:
        time.now += max(timers.seconds_to_wait(), 0) + 1e-9
        for callback in timers.due_callbacks():
            callback()
    return rung


def test_the_clock_does_not_drift_however_late_each_tick_is():
    rung = ticks_due(lambda tick: 0.025 * (tick % 4 == 0))
    assert rung[4] - rung[3] == pytest.approx(0.025, abs=1e-6)
    assert rung[3::4] == pytest.approx([rung[3] + 0.04 * n for n in range(7)], abs=1e-6)


def test_after_a_long_hold_up_the_clock_skips_instead_of_racing():
    rung = ticks_due(lambda tick: 0.3 * (tick == 5))
    gaps = [later - sooner for sooner, later in pairwise(rung)]
    assert gaps == pytest.approx([0.01] * 4 + [0.3] + [0.01] * 24, abs=1e-6)


def test_a_flood_of_keys_is_dropped(server, connect, monkeypatch):
    monkeypatch.setattr(snake, "COUNTDOWN_SECONDS", 3600)
    presences = []
    ada = connect(server, "Ada", on_news=lambda view: presences.append(view and view.presence))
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
    ada = connect(server, "Ada", on_news=lambda view: countdowns.append(view and view.state))
    seat_together("snake", ada)
    ada.pause()
    paused = ada.view
    countdowns.clear()
    seat_together("snake", bo)
    bo.wait(lambda view: view.step > 10)
    assert (ada.view.step, ada.view.paused) == (paused.step, True)
    ada.pause(False)
    ada.wait(lambda view: view.state["tick"] > paused.state["tick"])
    assert any(state["countdown"] for state in countdowns)


def test_a_solo_arena_game_sets_the_score_to_beat(ada, quick_snake):
    seat_together("snake", ada, mode="arena", speed="fast")
    end = ada.wait(lambda view: view.over, timeout=30)
    assert (end.closed, end.best) == (None, None)
    ada.rematch()
    again = ada.wait(lambda view: view.table != end.table and view.started)
    assert again.best == ["Ada", end.state["snakes"][0]["score"]]


def test_a_game_between_terminals_cannot_be_paused(ada, bo, refused):
    seat_together("snake", ada, bo, mode="arena")
    refused("illegal", "one device", ada.pause)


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

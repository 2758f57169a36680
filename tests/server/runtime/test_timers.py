from dy73_server.runtime.timers import Alarm, Timers
from tests.harness import Time


def test_alarms_ring_once_at_their_latest_setting():
    time, rung = Time(), []
    timers = Timers(time)
    sooner, later, cancelled = Alarm(), Alarm(), Alarm()
    for alarm, due, name in [(sooner, 9, "x"), (sooner, 2, "a"), (later, 1, "x"), (later, 3, "b")]:
        timers.after(alarm, due, lambda name=name: rung.append(name))
    timers.after(cancelled, 1, lambda: rung.append("x"))
    cancelled.cancel()
    for expected in [[], ["a"], *[["a", "b"]] * 8]:
        time.now += 1
        for callback in timers.due_callbacks():
            callback()
        assert rung == expected


def test_time_asleep_is_not_counted_and_an_idle_loop_never_seems_asleep():
    time = Time()
    timers = Timers(time)
    began = timers.now()
    time.now += 60
    assert timers.now() == began
    wait = timers.seconds_to_wait()
    time.now += wait
    assert timers.now() == began + wait > began

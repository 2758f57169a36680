"""However long a table lasts, a client holds little of it in memory."""

import gc
import json
import tempfile
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from dy73_client.api import replay, step_log, view
from tests.client.api.mock_table import IDLE, pledge

PAGE = 25


@pytest.fixture
def table(table, monkeypatch):
    monkeypatch.setattr(step_log, "BLOCK_BYTES", 4096)
    monkeypatch.setattr(replay, "SHORT_STEPS", 200)
    monkeypatch.setattr(replay, "KEYFRAME_STEPS", 16)
    table.facts["kept_events"], table.pledges = 20, [pledge("the server", "first")]
    table.tell(table.changed())
    return table


@pytest.fixture
def traced():
    """Gives the bytes in use, and the most that were since it was last asked."""

    def measure():
        gc.collect()
        sizes = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        return sizes

    tracemalloc.start()
    yield measure
    tracemalloc.stop()


def events(number):
    return [{"kind": "roll", "number": number, "text": f"{number:>2000}"}] * (number % 3)


def roll(table, count):
    for _ in range(count // PAGE):
        table.tell(*(table.moved(0, "roll", events(table.length)) for _ in range(PAGE)))


def end_unseen(table, length):
    """The game goes on while the client is away, and ends."""

    def pages():
        for start in range(0, length, PAGE):
            yield [
                (n, 0, "roll", events(n), [("set", ["n"], n)] if n else {"n": 0}, IDLE)
                for n in range(start, start + PAGE)
            ]
            yield []

    table.replay, table.length = pages, length
    table.shown = [(length - 1, 0, "roll", events(length - 1))]
    table.facts["stage"] = "over"
    table.tell(table.snapshot())


def saved_steps(table):
    record = json.loads(Path(table.player.save_record()).read_bytes())
    assert record == table.player.record()
    assert record["doubts"] == []
    return [(step["step"], step["events"]) for step in record["steps"]]


def test_memory_does_not_grow_with_the_steps_shown(table, traced):
    roll(table, 200)
    early = traced()[0]
    roll(table, 700)
    assert traced()[0] - early < 50_000  # the steps themselves are 1.4 MB


def test_a_record_and_a_replay_are_never_in_memory_whole(table, traced):
    roll(table, 200)
    end_unseen(table, 1000)
    before = traced()[0]
    table.player.save_record()
    assert sum(1 for _ in table.player.replay(1)) == 1001
    assert traced()[1] - before < 1_000_000  # the record is 2 MB, as text


def test_steps_that_were_missed_are_filled_in_from_the_replay(table):
    roll(table, 200)
    end_unseen(table, 500)
    assert saved_steps(table) == [(n, events(n)) for n in range(500)]


def test_a_result_that_comes_without_its_steps_still_has_a_whole_record(table):
    table.replay = lambda: iter([[(0, 0, "roll", events(1), {}, IDLE)]])
    table.length = 1
    table.finish()
    assert saved_steps(table) == [(0, events(1))]


def test_a_step_changed_long_after_it_was_shown_is_caught(table):
    roll(table, 300)
    table.shown = [(n, 0, "roll", events(n) if n != 100 else []) for n in range(50, 300)]
    assert table.finish() == (False, "The server changed step 100 after showing it.")


def test_nothing_is_lost_when_no_temporary_file_can_be_made(table, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    roll(table, 200)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    roll(table, 200)
    table.finish()
    assert saved_steps(table) == [(n, events(n)) for n in range(400)]


def test_a_player_can_leave_while_its_record_is_being_saved(table):
    end_unseen(table, 100)
    pages, begun = table.replay, threading.Event()

    def endless_until_it_leaves():
        begun.set()
        while table.player.view:
            yield []
        yield from pages()

    table.replay = endless_until_it_leaves
    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(table.player.save_record)
        assert begun.wait(15)
        table.player.leave()
        assert len(json.loads(Path(saving.result()).read_bytes())["steps"]) == 100


def test_a_folder_that_cannot_take_the_record_is_an_error(table, tmp_path):
    table.finish()
    (tmp_path / "records").write_text("")
    with pytest.raises(OSError, match="records"):
        table.player.save_record()


def test_a_view_keeps_only_the_latest_events_in_any_game(table, monkeypatch):
    monkeypatch.setattr(view, "MAX_EVENTS", 50)
    table.facts["kept_events"] = None
    table.tell(table.changed())
    roll(table, 100)
    assert table.player.view.events == [event for n in range(100) for event in events(n)][-50:]


def test_a_long_replay_reads_like_the_list_that_a_short_one_is(table, monkeypatch):
    end_unseen(table, 300)
    long = table.player.replay(1)
    monkeypatch.setattr(replay, "SHORT_STEPS", 1000)
    short = table.player.replay(1)
    assert isinstance(short, list) and not isinstance(long, list)
    assert [(each.step, each.state["n"], each.over) for each in short[-2:]] == [
        (300, 299, False),
        (300, 299, True),
    ]
    assert long == short
    assert list(reversed(long)) == short[::-1]
    for index in (0, -1, 150, 151, 151, 149, 16, 15, -301, slice(5, 90, 7), slice(None, 250, -3)):
        assert long[index] == short[index]
    with pytest.raises(IndexError):
        long[301]

import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from dy73.local.lock import lock_beside
from dy73_client.local.dice import history
from dy73_client.local.dice.history import HistoryEntry, HistoryError
from tests.harness import ROOT

VERSION_1 = ROOT / "tests" / "fixtures" / "roll-history-1.jsonl"


@pytest.fixture
def file(dice_home):
    dice_home.mkdir()
    return Path(history.history_path())


def listed():
    return [(entry.number, entry.expression) for entry in history.load()]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode() + b'\xff[[[\n{"number": 4, "expre',
    ],
    ids=["as written", "no last newline", "notepad", "utf-16", "damaged"],
)
def test_a_version_1_history_opens_and_grows(file, saved):
    file.write_bytes(saved(VERSION_1.read_text("utf-8")))
    history.append([HistoryEntry("d4", "1", False)])
    assert listed() == [(1, "2d6 + 3"), (2, "d7 × 2 # épée"), (3, "2x d20 vs 10"), (4, "d4")]
    assert [entry.any_dice for entry in history.load()] == [False, True, False, False]


@pytest.mark.parametrize("content", [b'{"dy73_roll_history": 2}\n', b"my shopping list\n"])
def test_a_newer_or_foreign_file_is_left_untouched(file, content):
    file.write_bytes(content)
    with pytest.raises(HistoryError):
        history.append([HistoryEntry("d4", "1", False)])
    assert file.read_bytes() == content


def test_the_oldest_rolls_are_forgotten_and_the_rest_keep_their_numbers(file):
    for batch in range(8):
        history.append([HistoryEntry(f"{batch * 1000 + n}", "1", False) for n in range(1, 1001)])
        assert file.stat().st_size <= history.MAX_BYTES
    kept = listed()
    assert 1000 < len(kept) < 8000
    assert kept == [(n, str(n)) for n in range(8001 - len(kept), 8001)]


def test_processes_that_roll_at_once_lose_nothing():
    code = (
        "import sys; from dy73_client.local.dice.history import HistoryEntry, append\n"
        "for n in range(40): append([HistoryEntry(f'{sys.argv[1]}+{n}', '', False)])"
    )
    processes = [subprocess.Popen([sys.executable, "-c", code, str(n)]) for n in range(3)]
    assert [process.wait() for process in processes] == [0] * 3
    numbers, expressions = zip(*listed(), strict=True)
    assert numbers == tuple(range(1, 121))
    assert len(set(expressions)) == 120


def test_a_lock_that_is_never_released_is_reported(file, monkeypatch):
    monkeypatch.setattr(history, "lock_beside", partial(lock_beside, wait_seconds=0.01))
    with lock_beside(str(file)), pytest.raises(HistoryError, match="another program is holding"):
        history.append([HistoryEntry("d4", "1", False)])


def test_a_damaged_line_is_skipped_with_a_warning(file):
    file.write_bytes(VERSION_1.read_bytes() + b"{oops\n")
    warnings = []
    assert len(history.load(warnings.append)) == 3
    assert warnings == [f"Skipped 1 damaged line(s) in {file}."]

"""After a power failure, the journal holds only what had been synced to the disk."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.harness import ServerProcess, begin, eventually, play_in_party, play_out, seat_together

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reaches into SQLite's library")
WATCHED = (str(Path(__file__).with_name("synced_server.py")),)


@pytest.fixture
def process(tmp_path):
    with ServerProcess(tmp_path / "data", program=WATCHED) as running:
        yield running


def cut_the_power(process, *players):
    process.kill()
    for path in process.data.glob("journal.sqlite3*"):
        path.unlink()
    for path in process.data.with_name("synced").glob("journal.sqlite3*"):
        shutil.copy(path, process.data)
    for player in players:
        eventually(lambda player=player: not player.connected)
    process.start(WATCHED)
    for player in players:
        player.players()


def syncs(process):
    return (process.data.with_name("synced") / "syncs").stat().st_size


def test_no_acknowledged_move_is_lost_and_the_server_is_not_accused(process, connect):
    ada, bo, cy, di, ed = everyone = [connect(process, name) for name in "ABCDE"]
    for member in (ada, bo):
        member.join_party()
    play_in_party([ada, bo], "high-die")
    begin([ada, bo], "best-of-five")
    seat_together("dice", cy)
    seat_together("bingo", di, computers=1)
    seat_together("snake", ed, mode="classic")  # whose commits, in between, are not synced

    def standing():
        return [(p.view.table, p.view.step, p.view.events) for p in everyone[:4]], ada.party()

    for last in range(3):  # each kind of move is the last before one cut
        moves = [
            (next(p for p in (ada, bo) if p.view.actions), "roll"),
            (cy, "roll d20"),
            (di, "draw"),
        ]
        for player, action in moves[last + 1 :] + moves[: last + 1]:
            player.act(action)
        ada.players(), bo.players()
        before = standing()
        cut_the_power(process, *everyone)
        assert standing() == before
    play_out(ada, bo)
    assert ada.fairness().sound and bo.fairness().sound


def test_snake_does_not_wait_for_the_disk_and_what_it_loses_accuses_nobody(process, connect):
    ada = connect(process, "Ada")
    table = seat_together("snake", ada, mode="classic")
    ada.act("down")
    before = syncs(process)
    for turn in ("left", "up", "right"):
        step = ada.view.step
        ada.wait(lambda view, step=step: view.step > step + 1)
        ada.act(turn)
    assert syncs(process) == before

    cut_the_power(process, ada)
    ada.close_table(table)
    sound, text = ada.fairness()
    assert not sound and text.startswith("Dice not checked: ") and "power failure" in text

"""A journal that cannot grow refuses rather than acknowledges, and play resumes when it can."""

import contextlib

import psutil
import pytest

from dy73_client import Refused
from dy73_server.store.transaction import Transaction
from tests.harness import ServerProcess, eventually, play_out, seat_together

needs_rlimit = pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="needs another process's file size limit"
)


@pytest.fixture
def process(tmp_path):
    with ServerProcess(tmp_path / "data") as running:
        yield running
        assert "fault" not in running.log.read_text()


@contextlib.contextmanager
def full_disk(server):
    """The kernel fails every write to the journal's log, which only ever grows here."""
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    size = (server.data / "journal.sqlite3-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (size, unlimited[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)


def shown(player):
    view = player.view
    return view and (view.table, view.step, view.seats, view.mine, view.events, view.over)


@needs_rlimit
def test_a_move_is_refused_and_the_game_goes_on_when_space_returns(process, connect, refused):
    ada, bo = connect(process, "Ada"), connect(process, "Bo")
    seat_together("best-of-five", ada, bo, computers=1)
    ada.act("roll")
    before = bo.wait(lambda view: view.actions)
    with full_disk(process):
        for _ in range(3):
            refused("storage", "could not record", bo.act, "roll")
        ada.say("Is the disk full?")
        assert (bo.view.events, bo.view.actions) == (before.events, ["roll"])
        assert bo.view.seq > before.seq
        assert ada.view.events == before.events
        assert connect(process, "Cy").tables()[0]["stage"] == "playing"
    end = play_out(ada, bo)
    assert [line.text for line in bo.chat] == ["Is the disk full?"]
    assert bo.fairness().sound
    process.kill()
    process.start()
    assert connect(process, "Di").replay(end.table)[-1].events == end.events


@needs_rlimit
def test_every_change_is_refused_and_leaves_everyone_where_they_were(process, connect, refused):
    host_key = (process.data / "keys.json").read_text().split('"')[-2]
    host = connect(process, "Hal", host_key=host_key)
    ada, bo, cy, di = (connect(process, name) for name in ("Ada", "Bo", "Cy", "Di"))
    waiting = ada.open("doubles")
    ada.add_computer()
    seat_together("high-die", bo, computers=1)
    bo.act("roll")
    last_move = seat_together("high-die", cy, computers=1)
    everyone = (host, ada, bo, cy, di)
    before = [shown(player) for player in everyone], host.tables(), host.leaderboard()
    changes = [
        (di.open, "dice"), (di.join, waiting), (di.watch, last_move),
        (ada.add_guest, "Eve"), (ada.add_computer,), (ada.start,), (ada.leave,), (ada.open, "dice"),
        (bo.rematch,), (bo.leave,), (bo.join, waiting), (cy.act, "roll"), (cy.leave,),
        (host.close_table, waiting), (host.close_table, last_move), (host.remove_player, "Cy"),
    ]  # fmt: skip
    with full_disk(process):
        for call, *arguments in changes:
            refused("storage", "could not record", call, *arguments)
            for player in everyone:
                player.players()
            tables = sorted(host.tables(), key=lambda table: table["table"])
            assert ([shown(player) for player in everyone], tables, host.leaderboard()) == before
    ada.start()
    bo.rematch()
    bo.wait(lambda view: view.started and not view.over)
    assert [play_out(player).closed for player in (ada, bo, cy)] == [None] * 3


@needs_rlimit
def test_clocks_wait_for_space_and_then_run_by_themselves(process, connect):
    ada, bo = connect(process, "Ada"), connect(process, "Bo")
    seat_together("snake", ada)
    seat_together("best-of-five", bo, computers=1, turn_seconds=0.3)
    with full_disk(process):
        eventually(lambda: process.log.read_text().count("cannot be written") >= 4)
        assert "disconnected" not in process.log.read_text()
        steps = ada.view.step, bo.view.step
    ada.wait(lambda view: view.step > steps[0] + 12)
    assert bo.wait(lambda view: view.step > steps[1]).closed is None


def test_a_journal_that_fills_in_mid_request_loses_nothing(
    server, ada, connect, restart, monkeypatch
):
    pages = [2**30]
    begin = Transaction._begin

    def begin_within_limit(journal):
        journal._db.execute(f"PRAGMA max_page_count = {pages[0]}")
        begin(journal)

    monkeypatch.setattr(Transaction, "_begin", begin_within_limit)
    table = seat_together("dice", ada)
    pages[0], rolled = 1, 0  # SQLite takes this as the present size
    with pytest.raises(Refused, match="disk is full"):
        while rolled < 100:
            ada.act("roll d6 # " + "x" * 300)
            rolled += 1
    with pytest.raises(Refused, match="disk is full"):
        ada.close_table(table)
    assert (len(ada.view.events), ada.view.over) == (rolled, False)
    pages[0] = 2**30
    ada.act("roll d8")
    assert connect(restart(server), "Ada", ada.token).view.events == ada.view.events


def test_players_ride_out_a_journal_that_cannot_even_be_read(server, ada, bo, restart, monkeypatch):
    read, failing = Transaction.read, ["SELECT step, seat, action, player", "SELECT record"]

    def unreliable(transaction, sql, *values):
        """As the game ends, and again as that is undone."""
        if failing and sql.startswith(failing[0]):
            sql = failing.pop(0)
        return read(transaction, sql, *values)

    monkeypatch.setattr(Transaction, "read", unreliable)
    restart(server)
    seat_together("best-of-five", ada, bo)
    end = play_out(ada, bo)
    assert (end.step, end.closed) == (11, None)
    assert [row["played"] for row in ada.leaderboard()] == [1, 1]
    assert not failing

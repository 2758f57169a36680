"""A dice table keeps its latest rolls packed, and none at all while nobody is there."""

import gc
import tracemalloc

import pytest

from tests.harness import begin, eventually, seat_together

KEPT_BY_A_TABLE = ("*/dy73/games/*", "*/dy73/dice/*", "*/dy73_server/tables/*")


@pytest.fixture
def held():
    """The bytes that the server's tables have taken since the test began, and still hold."""

    def count():
        gc.collect()
        filters = [tracemalloc.Filter(True, pattern) for pattern in KEPT_BY_A_TABLE]
        return sum(
            trace.size for trace in tracemalloc.take_snapshot().filter_traces(filters).traces
        )

    tracemalloc.start()
    yield count
    tracemalloc.stop()


@pytest.fixture(autouse=True)
def soon(limit):
    limit(DORMANT_SECONDS=0.3)


def test_huge_rolls_take_little_room_and_none_with_nobody_there(server, wire, restart, held):
    ada = wire(server)
    ada.hello("Ada")
    ada.ask("open", "dice", {})
    ada.ask("start")
    for step in range(1, 7):
        ada.ask("act", 1, step, "roll 500x d20+3", None)
        ada.unread.clear()
    assert 60_000 < held() < 500_000  # as objects, they would take 2 MB
    ada.ask("bye")
    eventually(lambda: held() < 30_000)
    restart(server)
    assert held() < 30_000


def test_the_rolls_come_back_for_whoever_comes_next(server, ada, bo, connect, restart, monkeypatch):
    table = seat_together("dice", ada)
    for _ in range(105):
        ada.act("roll 20x d20")
    events = ada.view.events
    ada.close()
    server = restart(server)
    bo.watch(table)
    assert bo.view.events == events
    bo.close()
    server = restart(server)
    ada = connect(server, "Ada", ada.token)
    assert ada.view.events == events
    ada.act("roll d6")
    ada.close_table(table)
    assert ada.fairness().sound


def test_a_member_is_brought_to_the_partys_table_once_its_rolls_are_back(
    server, ada, bo, cy, connect, restart
):
    for member in (ada, bo):
        member.join_party()
    begin([ada, bo], "dice")
    for _ in range(50):
        ada.act("roll 50x d20")
    events = ada.view.events
    ada.close()
    bo.close()
    restart(server)
    cy.join_party()
    assert (cy.view.events, cy.view.mine) == (events, [2])

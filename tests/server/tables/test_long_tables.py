"""However long a table is, the work that it causes at once is small. Work is counted in steps."""

import threading
from collections import Counter

import msgspec
import pytest

from dy73.games import play
from dy73.games.play import Play
from dy73.games.snake.types import SNAKE_SPEEDS
from dy73.games.verify import verify
from dy73.notices import Pong, Snapshot
from dy73_server.runtime import slices
from dy73_server.store import journal
from dy73_server.store.records import PartyRecord
from dy73_server.store.transaction import Transaction
from tests.harness import login_of, play_out, seat_together


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(journal, "PAGE_MOVES", 20)
    monkeypatch.setattr(play, "BOOKMARK_STEPS", 20)


@pytest.fixture
def taken(monkeypatch):
    """How many steps of each game the server has taken."""
    counts, take = Counter(), Play.take

    def counted(play, seat, action):
        counts[play.game.outline.name] += 1
        return take(play, seat, action)

    monkeypatch.setattr(Play, "take", counted)
    return counts


def long_dice_table(player, rolls=330):
    table = seat_together("dice", player)
    for number in range(rolls):
        player.act(f"roll d6 # {number}")
    return table


def long_bingo_table(player):
    table = seat_together("bingo", player, computers=1)
    player.act("draw")
    for _ in range(150):
        player.act("auto 12")
        player.act("manual")
    return table


@pytest.mark.parametrize("closed", [False, True])
def test_a_return_to_a_dice_table_plays_only_the_rolls_that_are_shown(
    server, ada, connect, restart, taken, closed
):
    table = long_dice_table(ada)
    if closed:
        ada.close_table(table)
    before = ada.view
    ada.close()
    server = restart(server, taken.clear)
    ada = connect(server, "Ada", ada.token)
    assert (ada.view.events, ada.view.step, ada.view.over) == (before.events, before.step, closed)
    assert taken["dice"] == 100
    if not closed:
        ada.act("roll d6 # 330")
        ada.close_table(table)
    record = ada.record()
    assert [step["action"] for step in record["steps"][1:331]] == [
        f"roll d6 # {number}" for number in range(330)
    ]
    verify(record)


@pytest.mark.parametrize(
    ("make", "game", "action", "most"),
    [(long_dice_table, "dice", "roll d6", 1), (long_bingo_table, "bingo", "draw", 21)],
)
def test_undoing_a_move_plays_next_to_nothing_again(
    ada, journal_fails, refused, taken, make, game, action, most
):
    make(ada)
    before = ada.view
    for _ in range(3):
        taken.clear()
        with journal_fails():
            refused("storage", "could not record", ada.act, action)
        assert taken[game] <= most
        assert (ada.view.step, ada.view.state) == (before.step, before.state)
        assert ada.view.events == before.events
    ada.act(action)
    assert ada.view.step == before.step + 1


def test_others_are_served_while_a_long_table_is_restored(
    server, ada, bo, wire, restart, monkeypatch
):
    table = long_bingo_table(ada)
    before = ada.view
    ada.close()
    done, replay = threading.Event(), Play.replay

    def endless_until_done(play, *arguments):
        while not done.is_set():
            yield None
        yield from replay(play, *arguments)

    monkeypatch.setattr(Play, "replay", endless_until_done)
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    returning = wire(restart(server))
    returning.send("hello", 0, 1, login_of(ada), "Ada", None, 0)
    returning.send("ping", 0)
    returning.expect(Pong)
    returning.number = 10_000
    assert returning.ask("leave").code == "too-fast"

    seat_together("high-die", bo, computers=1)
    assert play_out(bo).closed is None
    assert [each["table"] for each in bo.tables()] == [table]
    done.set()
    snapshot = returning.expect(Snapshot)
    assert (snapshot.length, snapshot.state, snapshot.mine) == (before.step, before.state, [0])


def test_a_replay_comes_in_slices(server, ada, wire, taken, monkeypatch):
    ada.close_table(table := long_dice_table(ada, 50))
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    taken.clear()
    client = wire(server)
    client.hello("Bo")
    page = client.ask("replay", table, False).result
    assert (len(page["steps"]), page["more"], taken["dice"]) == (1, True, 1)
    assert [view.step for view in ada.replay(table)] == [*range(1, 52), 51]


def test_a_resent_move_applies_once_when_its_row_has_been_folded_away(
    server, ada, wire, restart, limit
):
    table = seat_together("dice", ada)
    client = wire(server)
    client.hello("Bo")
    client.ask("join", table)
    client.ask("act", table, 0, "roll d4", None)
    for _ in range(45):
        ada.act("roll d6")
    again = wire(restart(server))
    length = again.hello("Bo").length
    again.send("act", client.number, table, 0, "roll d4", None)
    again.answer()
    ada.act("roll d6")
    assert ada.view.step == length + 1


@pytest.mark.parametrize("game", ["dice", "snake"])
def test_a_table_is_closed_at_its_limit(ada, limit, monkeypatch, game):
    monkeypatch.setitem(SNAKE_SPEEDS, "fast", 0.002)
    limit(TABLE_STEPS=30)
    seat_together(game, ada)
    for _ in range(29 if game == "dice" else 0):
        ada.act("roll d6")
    end = ada.wait(lambda view: view.over)
    assert (end.step, end.closed) == (30, "The table reached its limit of 30 steps.")
    verify(ada.record())


def test_a_rollback_packs_the_steps_once_however_many_watch(
    server, ada, connect, journal_fails, refused, monkeypatch
):
    table = long_dice_table(ada, 50)
    for number in range(5):
        connect(server, f"Watcher {number}").watch(table)
    ada.act("roll d6")
    packed, encode = [], msgspec.msgpack.encode
    monkeypatch.setattr(msgspec.msgpack, "encode", lambda x: packed.append(x) or encode(x))
    with journal_fails():
        refused("storage", "could not record", ada.act, "roll d6")
    assert sum(not isinstance(each, PartyRecord) for each in packed) == ada.view.step + 1


def test_a_read_that_fails_part_way_through_a_restoration_is_tried_again(
    server, ada, connect, restart, monkeypatch, limit
):
    table = long_bingo_table(ada)
    before, read, pages = ada.view, Transaction.read, []

    def unreliable(transaction, sql, *values):
        if "FROM pages" in sql:
            pages.append(sql)
            sql = "nonsense" if len(pages) == 3 else sql
        return read(transaction, sql, *values)

    ada.close()
    limit(RETRY_SECONDS=0.01)
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    monkeypatch.setattr(Transaction, "read", unreliable)
    view = connect(restart(server), "Ada", ada.token, patience=30).view
    assert (view.table, view.step, view.state) == (table, before.step, before.state)

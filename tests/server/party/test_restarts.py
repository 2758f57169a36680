"""The party comes back from the journal as it was."""

import msgspec
import pytest

from dy73.notices import AskCommit
from dy73_server import limits, loop
from dy73_server.runtime import slices
from dy73_server.store.records import Ballot
from tests.harness import arrival, begin, table_of
from tests.server.party.evening import column, earned, finish, play


def test_a_restart_at_any_stage_changes_nothing(evening):
    ada, bo = both = evening.gather(2)

    def restart():
        evening.settle()
        before = [(member.party_news, table_of(member)) for member in both]
        evening.restart()
        assert [(member.party_news, table_of(member)) for member in both] == before

    ada.add_guest("Gil")
    ada.vote("high-die")
    restart()
    begin([bo])
    arrival(ada)
    ada.act("roll")
    restart()
    points = earned(finish(both))
    restart()
    assert (column(ada, "points"), ada.party()["played"]) == (points, 1)
    for _ in range(4):
        play(both)
    restart()
    assert (ada.party()["legs"], len(ada.party()["awards"])) == (1, 3)
    assert play(both).seats[0] == "Gil"  # the sixth game of three who take turns to go first


def test_a_game_whose_seed_was_being_made_begins_after_a_restart(evening, wire):
    [ada] = evening.gather(1)
    silent = wire(evening.server)
    silent.hello("Bo")
    silent.ask("join-party")
    silent.ask("vote", "high-die", {})
    ada.vote("high-die")
    silent.expect(AskCommit)
    assert ada.view.stage == "starting"
    evening.restart()
    for _ in range(2):
        evening.pass_time(limits.SEALING_SECONDS)
    assert (arrival(ada).seats, ada.party()["under_way"]) == (["Ada", "Bo"], "high-die")


@pytest.mark.parametrize("returns", [True, False])
def test_the_first_one_back_does_not_start_without_the_others(evening, returns):
    ada, bo = evening.gather(2)
    ada.vote("doubles")
    evening.restart(bo.close)
    evening.pass_time(limits.RETURN_SECONDS - 1)
    assert ada.view is None
    if returns:
        evening.connect("Bo").vote("doubles")
    else:
        evening.pass_time(1)
    assert arrival(ada).seats == ["Ada", "Bo" if returns else "DY-73"]


def test_a_member_whose_table_is_slow_to_restore_keeps_their_vote(evening, monkeypatch):
    ada, bo = both = evening.gather(2)
    play(both, "best-of-five")
    ada.vote("doubles")
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    monkeypatch.setattr(loop, "SHORTEST_BATCH", 0)  # a step to a slice, and a slice to a batch
    evening.restart()
    assert column(bo, "vote") == {"Ada": "doubles", "Bo": None}


def rewrite(evening, change):
    record = evening.record()
    packed = change(record) or msgspec.msgpack.encode(record)
    with evening.journal() as db:
        db.execute("UPDATE party SET record = ?", (packed,))
    return packed


@pytest.mark.parametrize("damage", [lambda _: b"\xc1", lambda record: record.members.clear()])
def test_a_damaged_record_is_kept_and_a_new_party_begins(evening, caplog, damage):
    ada, _ = both = evening.gather(2)
    begin(both)
    damaged = []
    evening.restart(lambda: damaged.append(rewrite(evening, damage)))
    assert "The party cannot be read" in caplog.text
    assert (ada.party_news, ada.party()["members"]) == (None, [])
    for member in both:
        member.join_party()
    points = earned(play(both))
    evening.restart()
    assert (column(ada, "points"), ada.tables()) == (points, [])
    with evening.journal() as db:
        assert db.execute("SELECT record FROM party WHERE id = 1").fetchall() == [tuple(damaged)]


def vote_for_an_unknown_game(record):
    record.votes = [(record.votes[0][0], Ballot("chess", {}))]


def test_a_vote_for_a_game_that_is_no_longer_offered_is_dropped(evening):
    ada, _ = both = evening.gather(2)
    ada.vote("doubles")
    evening.restart(lambda: rewrite(evening, vote_for_an_unknown_game))
    assert column(ada, "vote") == {"Ada": None, "Bo": None}
    assert play(both).over


def test_dropping_such_a_vote_does_not_spoil_a_rollback(evening, journal_fails, refused, caplog):
    ada, bo = evening.gather(2)
    ada.vote("doubles")
    rewrite(evening, vote_for_an_unknown_game)  # which the rollback will read
    with journal_fails():
        refused("storage", "could not record", bo.sit_out)
        assert column(ada, "vote") == {"Ada": None, "Bo": None}
    assert caplog.text.count("cannot be") == 1

"""A game's rules can change without stranding the tables that were begun under the old ones."""

import json

import pytest

from dy73.games.verify import Altered, NotARecord, verify
from tests.harness import play_out, seat_together
from tests.server.games import test_golden_replays as golden
from tests.server.games.made_up import Hoard, Hoard2


def test_a_table_begun_under_version_1_resumes_replays_and_verifies_under_version_2(
    server, connect, restart, offer
):
    offer(Hoard)
    ada = connect(server, "Ada")
    table = seat_together("hoard", ada, computers=1, die=4)
    ada.act("save")
    before = ada.view
    ada.close()
    server = restart(server, lambda: offer(Hoard, Hoard2))

    ada = connect(server, "Ada", ada.token)
    assert (ada.view.rules, ada.view.state, ada.view.events) == (1, before.state, before.events)
    end = play_out(ada)
    assert {event["spots"] for event in end.events} <= {1, 2, 3, 4}
    assert ada.replay(table)[-1].events == end.events
    record = ada.record()
    verify(record)
    with pytest.raises(Altered):
        verify({**record, "rules": 2})
    with pytest.raises(NotARecord, match="does not have"):
        verify({**record, "rules": 3})

    ada.rematch()
    again = ada.wait(lambda view: view.table != table and view.started)
    assert (again.rules, again.options["die"]) == (2, 6)


def test_a_new_table_takes_the_newest_rules(ada, offer, refused):
    offer(Hoard, Hoard2)
    refused("malformed", "6, 8", ada.open, "hoard", die=4)
    seat_together("hoard", ada, computers=1, die=8)
    assert all(event["spots"] % 2 == 0 for event in play_out(ada).events)
    assert ada.record()["rules"] == 2
    verify(ada.record())


def test_the_golden_replays_fail_if_old_rules_go_or_change(offer, tmp_path):
    class Changed(Hoard2):
        version = 1

    offer(Hoard)
    stored = json.loads(golden.store("hoard", {}, tmp_path).read_bytes())
    offer(Hoard, Hoard2)
    golden.check(stored)
    offer(Hoard2)
    with pytest.raises(LookupError, match="version 1"):
        golden.check(stored)
    offer(Changed)
    with pytest.raises(AssertionError):
        golden.check(stored)


def test_an_action_named_save_is_its_games_own(ada, offer):
    offer(Hoard)
    seat_together("hoard", ada, computers=1)
    ada.act("save")
    assert ada.view.state["hoards"][0] == ada.view.events[0]["spots"]
    assert play_out(ada).closed is None
    verify(ada.record())
    assert ada.saves() == []

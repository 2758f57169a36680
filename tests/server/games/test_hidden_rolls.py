import re
import shutil

import pytest

from dy73.games.catalogue import rules_of
from dy73.games.verify import Altered, verify
from dy73_server import Server
from dy73_server.handlers import table_requests
from dy73_server.party import voting
from dy73_server.tables import registry
from tests.harness import Time, seat_together
from tests.server.wire import all_heard, arrival, start_by_hand


@pytest.fixture
def table(ada, bo, cy):
    """Ada opened it, and Bo has made a hidden roll."""
    table = seat_together("dice", ada, bo, cy)
    bo.act("gmroll d20+6 stealth")
    for player in (ada, cy):
        player.wait(lambda view: view.events)
    return table


def test_the_roller_and_the_opener_see_it_and_the_rest_see_who_rolled(
    table, server, connect, ada, bo, cy
):
    watcher, late = connect(server, "Di"), connect(server, "Ed")
    watcher.watch(table)
    late.join(table)
    (roll,) = bo.view.events
    assert (roll["kind"], roll["hidden"], roll["expression"]) == ("roll", True, "d20+6 stealth")
    assert ada.view.events == [roll]
    for player in (cy, watcher, late):
        assert [(event["kind"], event["seat"]) for event in player.view.events] == [
            ("hidden-roll", 1)
        ]


def test_closing_shows_everyone_the_dice_and_the_words_stay_with_those_who_saw_them(
    table, server, host, ada, bo, cy, refused, restart
):
    bo.act("gmroll 2d6[poison] + d4[for the butler] # he did it")
    refused("missing", "no finished game", cy.replay, table)
    ada.close_table(table)
    secret = bo.wait(lambda view: view.over).events
    for player in (ada, bo, cy):
        player.wait(lambda view: view.over)
        assert player.fairness().sound and verify(player.record()) == 0
    restart(server)
    assert ada.replay(table)[-1].events == bo.replay(table)[-1].events == secret
    for outsider in (cy, host):
        shown = outsider.replay(table)[-1].events
        assert [(e["rolls"], e["result"]) for e in shown] == [
            (e["rolls"], e["result"]) for e in secret
        ]
        assert not re.search("stealth|poison|butler|did it", repr((shown, cy.record())))


@pytest.mark.parametrize("key", ["played", "revealed"])
def test_a_record_does_not_verify_with_other_dice_shown_at_the_close(table, ada, cy, key):
    ada.close_table(table)
    cy.wait(lambda view: view.over)
    record = cy.record()
    step = record["steps"][-1]
    step[key] = "gmroll d20+7" if key == "played" else [step[key][0] | {"rolls": [21]}]
    with pytest.raises(Altered):
        verify(record)


def test_a_roll_that_is_marked_gm_is_hidden_whoever_sends_it(table, bo, cy):
    for typed in ("d20 gm", "d20 /gm", "/gm d20"):
        bo.act(f"roll {typed}")
    events = cy.wait(lambda view: len(view.events) == 4).events
    assert {event["kind"] for event in events} == {"hidden-roll"}


@pytest.mark.parametrize("closer", ["ada", "host"])
def test_only_the_game_master_or_the_host_can_close_it(
    table, server, ada, bo, cy, refused, restart, request, closer
):
    closer = request.getfixturevalue(closer)
    ada.leave()
    restart(server)
    refused("forbidden", "only the game master or the host", bo.close_table, table)
    bo.leave()
    cy.leave()
    refused("missing", "no finished game", cy.replay, table)
    closer.close_table(table)
    assert cy.replay(table)[-1].over


def test_a_table_with_no_hidden_roll_is_closed_by_whoever_leads_it(ada, bo):
    table = seat_together("dice", ada, bo)
    ada.leave()
    bo.close_table(table)
    assert bo.view.over


def test_under_rules_2_a_hidden_roll_stays_hidden_and_is_not_called_checked(
    ada, bo, cy, monkeypatch
):
    monkeypatch.setattr(registry, "rules_for", lambda *_: rules_of("dice", 2))
    monkeypatch.setattr(table_requests, "checked_options", lambda *_: {"turn_seconds": None})
    table = seat_together("dice", ada, bo, cy)
    bo.act("gmroll d20 # the butler")
    ada.close_table(table)
    for player in (bo, cy):
        player.wait(lambda view: view.over)
    assert ada.fairness().sound and bo.fairness().sound
    assert cy.fairness() == (False, "Dice not checked: 1 hidden roll stayed hidden.")
    assert "butler" not in repr((cy.replay(table)[-1].events, cy.record()))
    assert verify(cy.record()) == 1


@pytest.mark.parametrize("version", [1, 2])
def test_older_rules_refuse_a_marked_roll_that_they_would_show_to_everyone(
    ada, bo, monkeypatch, refused, version
):
    monkeypatch.setattr(registry, "rules_for", lambda *_: rules_of("dice", version))
    seat_together("dice", ada, bo)
    refused("illegal", "would show that roll to others", bo.act, "roll d20 gm")
    bo.act("roll d20 # gm")
    assert len(bo.view.events) == 1


def test_the_partys_table_under_rules_2_shows_its_first_seat_no_hidden_roll(
    ada, bo, monkeypatch, refused
):
    monkeypatch.setattr(registry, "rules_for", lambda *_: rules_of("dice", 2))
    monkeypatch.setattr(voting, "checked_options", lambda *_: {"turn_seconds": None})
    for player in (ada, bo):
        player.join_party()
    for player in (ada, bo):
        player.vote("dice")
    for player in (ada, bo):
        assert player.wait(lambda view: view.actions).rules == 2
        refused("illegal", "would show that roll to others", player.act, "gmroll d20 # butler")
    bo.act("roll d20")
    assert len(bo.view.events) == 1


def test_the_opener_leads_and_sees_again_on_coming_back(table, ada, bo, cy):
    ada.leave()
    cy.act("gmroll d4")
    view = bo.wait(lambda view: len(view.events) == 2)
    assert (view.opener, view.events[-1]["kind"]) == ("Bo", "hidden-roll")
    ada.join(table)
    assert (ada.view.opener, ada.view.events[-1]["expression"]) == ("Ada", "d4")


def test_a_stored_record_without_the_revealed_dice_verifies_all_but_the_hidden_roll(
    table, ada, bo, cy
):
    ada.close_table(table)
    for player, unchecked in ((ada, 0), (bo, 0), (cy, 1)):
        player.wait(lambda view: view.over)
        record = player.record()
        for holder in (record, *record["steps"]):
            holder.pop("mine")
            holder.pop("played", None)
            holder.pop("revealed", None)
        assert verify(record) == unchecked


def test_no_byte_sent_to_another_player_or_a_watcher_depends_on_it(tmp_path, wire, monkeypatch):
    monkeypatch.setattr(registry, "SEQ_LEAP", 2**60)  # so that `seq` does not go by the time
    Server(tmp_path / "blank").close()

    def overheard(folder, hidden):
        data, connections = shutil.copytree(tmp_path / "blank", tmp_path / folder), []
        arrive = arrival(wire, connections)

        with Server(data, seed=1, address="example.org:1", _monotonic=Time()) as server:
            ada, bo, cy, di = (arrive(server, name) for name in ("Ada", "Bo", "Cy", "Di"))
            start_by_hand("dice", ada, bo, di)
            cy.ask("join", 1)
            for roller in (ada, bo):
                assert not hasattr(roller.ask("act", 1, 1, f"gmroll {hidden}", None), "code")
            assert bo.ask("act", 1, 1, f"gmroll 2d13 + {hidden}", None).code == "illegal"
            cy.ask("act", 1, 3, "roll d100", None)
            all_heard(cy)
            cy = arrive(server, "Cy")
            all_heard(ada, bo, cy, di)
        with Server(data, seed=1, address="example.org:1", _monotonic=Time()) as server:
            ada, bo, cy, di = (arrive(server, name) for name in ("Ada", "Bo", "Cy", "Di"))
            ada.ask("leave")
            bo.ask("leave")  # which leaves Cy to lead the table
            cy.ask("add-guest", "Flo")
            assert cy.ask("replay", 1, False).code == "missing"
            all_heard(cy, di)
        return {who: [c.heard for name, c in connections if name == who] for who, _ in connections}

    first, second = overheard("one", "d4"), overheard("two", "9x d20cs>2+6 / 8d6! vs DY-73 # trap")
    assert first["Ada"] != second["Ada"] and first["Bo"] != second["Bo"]
    assert (first["Cy"], first["Di"]) == (second["Cy"], second["Di"])
    assert b"hidden-roll" in first["Cy"][-1] and b"hidden-roll" in first["Di"][-1]

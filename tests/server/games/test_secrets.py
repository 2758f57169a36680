"""A game with secrets shows each client only what its seats may see."""

import json
import shutil

import pytest

from dy73.games.secrecy import Secret, as_seen
from dy73.games.verify import Altered, verify
from dy73_server import Server
from dy73_server.tables import registry
from tests.harness import Time, play_out, seat_together
from tests.server.games.made_up import Fists, Hoard
from tests.server.wire import start_by_hand


@pytest.fixture(autouse=True)
def fists(offer):
    offer(Fists)


def test_a_secret_is_found_at_any_depth():
    value = {"a": [(1, Secret([0, 1], {"b": Secret([1], 2, 3)}, "?"))]}
    assert as_seen(value, []) == as_seen(value, [2]) == {"a": [[1, "?"]]}
    assert as_seen(value, [0]) == {"a": [[1, {"b": 3}]]}
    assert as_seen(value, [1, 2]) == {"a": [[1, {"b": 2}]]}


def test_no_byte_sent_to_a_rival_or_a_watcher_depends_on_a_secret(tmp_path, wire, monkeypatch):
    monkeypatch.setattr(registry, "SEQ_LEAP", 2**60)  # so that `seq` does not go by the time
    Server(tmp_path / "blank").close()

    def overheard(purse, hidden):
        """All that each is sent until the last move: Ada, her rival Bo, and Cy who watches."""
        monkeypatch.setattr(Fists, "deal", lambda _, seat: 9 if seat else purse)
        data = shutil.copytree(tmp_path / "blank", tmp_path / f"{purse}-{hidden}")
        connections = []

        def arrive(server, name):
            connections.append((name, client := wire(server)))
            client.hello(name)
            return client

        def all_heard(*clients):
            for client in clients:
                client.ask("finished", None)

        with Server(data, seed=1, address="example.org:1", _monotonic=Time()) as server:
            ada, bo, cy = (arrive(server.local_invite, name) for name in ("Ada", "Bo", "Cy"))
            start_by_hand("fists", ada, bo, cy)
            ada.ask("act", 1, 1, f"hide {hidden}", None)
            assert bo.ask("act", 1, 2, "hide 99", None).code == "illegal"
            bo.ask("act", 1, 2, "hide 1", None)
            all_heard(bo)
            bo = arrive(server.local_invite, "Bo")
            all_heard(ada, bo, cy)
        with Server(data, seed=1, address="example.org:1", _monotonic=Time()) as server:
            ada, bo, cy = (arrive(server.local_invite, name) for name in ("Ada", "Bo", "Cy"))
            ada.ask("leave")  # DY-73 takes her turn, and knows her purse
            assert bo.ask("replay", 1, False).code == "missing"
            all_heard(bo, cy)
        heard = {name: [] for name, _ in connections}
        for name, client in connections:
            heard[name].append(client.heard)
        return heard

    first, second = overheard(purse=3, hidden=1), overheard(purse=200, hidden=150)
    assert first["Ada"] != second["Ada"]
    assert (first["Bo"], first["Cy"]) == (second["Bo"], second["Cy"])
    assert b"purses" in first["Cy"][-1]


def test_each_seat_sees_its_own_and_a_replay_shows_everything(ada, bo, cy):
    table = seat_together("fists", ada, bo)
    cy.watch(table)
    ada.act("hide 1")
    mine, rival, watcher = (each.wait(lambda view: view.step == 2) for each in (ada, bo, cy))
    assert [[coins is not None for coins in v.state["purses"]] for v in (mine, rival, watcher)] == [
        [True, False], [False, True], [False, False],
    ]  # fmt: skip
    assert mine.events[-1] == {"kind": "hide", "seat": 0, "coins": 1}
    assert rival.events[-1] == watcher.events[-1] == {"kind": "hide", "seat": 0}
    assert (mine.seat_actions[1], rival.actions[:2]) == (["hide"], ["hide 0", "hide 1"])
    play_out(ada, bo)
    replayed = cy.replay(table)[-1]
    assert all("coins" in event for event in replayed.events)
    assert None not in replayed.state["purses"]


def test_every_record_verifies_whoever_left_watched_or_came_back(server, ada, bo, cy, connect):
    table = seat_together("fists", ada, bo, computers=1)
    cy.watch(table)
    ada.act("hide 1")
    ada.leave()
    ada.watch(table)
    ada.join(table)
    bo.close()
    bo = connect(server, "Bo", bo.token)
    play_out(ada, bo, choose=lambda view: view.actions[-1])
    cy.wait(lambda view: view.over)
    records = [json.loads(json.dumps(each.record())) for each in (ada, bo, cy)]
    for record in records:
        verify(record)
    step = records[1]["steps"][1]
    assert (step["action"], step["played"]) == ("hide", "hide 1")
    for lie in ({"played": "hide 0"}, {"action": "hide 1"}, {"mine": [0]}):
        records[1]["steps"][1] = step | lie
        with pytest.raises(Altered):
            verify(records[1])


def test_dy73_chooses_from_its_own_seats_view(ada, monkeypatch):
    def its_first_move(rivals_purse):
        monkeypatch.setattr(Fists, "deal", lambda _, seat: 9 if seat else rivals_purse)
        table = seat_together("fists", ada, computers=1)
        play_out(ada)
        return ada.replay(table)[2].events[-1]

    assert its_first_move(2) == its_first_move(7) == {"kind": "hide", "seat": 1, "coins": 6}


def test_a_secret_in_a_game_that_declares_none_is_a_fault_and_not_a_leak(ada, offer, refused):
    class Careless(Hoard):
        def apply(self, seat, action):
            return [Secret([seat], {"kind": "psst"})]

    offer(Careless)
    seat_together("hoard", ada, computers=1)
    refused("fault", "hit a fault", ada.act, "spend")
    assert ada.view.events == []

"""A client of release 1.0 is kept from the tables that it could not show, and told why."""

import pytest

from dy73.notices import Done, Refusal, Snapshot, Welcome
from tests.harness import seat_together

NEW = [
    ("liars-dice", {}),
    ("bingo", {"marking": "daub"}),
    ("snake", {"mode": "arena", "walls": "closing"}),
    ("snake", {"mode": "arena", "speed": "lockstep"}),
]


@pytest.fixture
def released(server, wire):
    def connect(login="Old"):
        client = wire(server)
        client.send("hello", 0, 1, login, "Old", None, 0, False)
        return client, client.expect(Welcome, Refusal)

    return connect


def says_to_upgrade(answer):
    return answer.code == "version" and "upgrade" in answer.text


@pytest.mark.parametrize(("game", "options"), NEW)
def test_it_may_not_open_join_watch_or_replay_one(ada, released, game, options):
    old, _ = released()
    table = ada.open(game, **options)
    for request in (("open", game, options), ("join", table), ("watch", table)):
        assert says_to_upgrade(old.ask(*request))
    assert (ada.view.seats, ada.view.watchers) == (["Ada"], [])
    ada.add_computer()
    ada.start()
    ada.close_table(table)
    assert says_to_upgrade(old.ask("replay", table, False))


@pytest.mark.parametrize(("game", "options"), [("bingo", {}), ("snake", {"mode": "trails"})])
def test_it_still_joins_the_games_that_it_had(ada, released, game, options):
    old, _ = released()
    assert type(old.ask("join", ada.open(game, **options))) is Done
    assert old.expect(Snapshot).mine == [1]


@pytest.mark.parametrize("place", ["table", "party"])
def test_it_does_not_take_over_a_place_that_a_newer_client_left(server, wire, released, place):
    new = wire(server)
    new.hello("Old")
    new.ask(*{"table": ("open", "liars-dice", {}), "party": ("join-party",)}[place])
    assert says_to_upgrade(released()[1])
    assert type(new.ask("leave" if place == "table" else "leave-party")) is Done
    old, welcome = released()
    assert type(welcome) is Welcome
    old.number = welcome.last_request
    assert says_to_upgrade(old.ask("join-party"))


def test_a_player_knows_the_servers_edition(ada, bo):
    seat_together("liars-dice", ada, bo)
    assert (ada.edition, bo.view.mine) == (2, [1])

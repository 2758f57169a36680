"""Seats that are held for someone, and seats that a watcher may take."""

from tests.harness import eventually, play_out, seat_together


def saved_game(ada, *others):
    seat_together("bingo", ada, *others)
    ada.act("save")
    for player in (ada, *others):
        player.leave()
    return ada.saves()[0]


def test_a_loaded_card_is_held_for_its_owner_while_they_are_online(ada, bo, cy, refused):
    table = ada.open("bingo", load=saved_game(ada, bo))
    assert [player.tables()[0]["open"] for player in (bo, cy)] == [True, False]
    refused("limit", "held for Bo", cy.join, table)
    bo.close()
    assert cy.tables()[0]["open"]
    cy.join(table)
    assert cy.view.seats == ["Ada", "Cy"]


def test_a_stranger_or_a_guest_gets_a_card_whose_owner_is_not_online(server, connect, ada, bo, cy):
    di, ed = connect(server, "Di"), connect(server, "Ed")
    save = saved_game(ada, bo, cy, di)
    cy.close()
    di.close()
    table = ada.open("bingo", load=save)
    ed.join(table)
    ada.add_guest("Gil")
    assert ada.view.seats == ["Ada", "Bo", "Ed", "Gil"]
    bo.join(table)
    assert bo.view.mine == [1]


def watched_game(ada, *watchers, computers=1):
    table = seat_together("high-die", ada, computers=computers)
    for watcher in watchers:
        watcher.watch(table)
    play_out(ada, *watchers)
    return table


def next_game(player, last):
    return player.wait(lambda view: view.table != last and view.started)


def test_a_watcher_who_asks_sits_at_the_rematch_even_after_a_restart(server, restart, ada, bo, cy):
    table = watched_game(ada, bo, cy)
    bo.rematch()
    assert bo.view.rematch == ["Bo"]
    restart(server, lambda: eventually(lambda: not any(p.connected for p in (ada, bo, cy))))
    eventually(lambda: all(player.connected for player in (ada, bo, cy)))
    ada.rematch()
    view = next_game(bo, table)
    assert (view.seats, view.mine, view.watchers) == (["Ada", "DY-73", "Bo"], [2], ["Cy"])


def test_the_last_free_seat_goes_to_one_watcher_until_they_leave(ada, bo, cy, refused):
    table = watched_game(ada, bo, cy, computers=4)
    bo.rematch()
    refused("limit", "full", cy.rematch)
    bo.leave()
    cy.rematch()
    ada.rematch()
    assert next_game(cy, table).mine == [5]


def test_a_watcher_is_not_left_waiting_for_players_who_have_gone(ada, bo):
    table = watched_game(ada, bo)
    bo.rematch()
    ada.leave()
    assert next_game(bo, table).seats == ["Bo", "DY-73"]

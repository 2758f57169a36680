"""Bingo at a real table, and how DY-73 plays it."""

import json

from dy73.games.bingo.file import read_save
from dy73.games.verify import verify
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import choose
from proxy import Proxy
from tests.harness import eventually, seat_together
from tests.shared.games.test_eyes_down import do, eyes_down


def test_dy73_has_lapses_but_makes_no_false_call_and_can_win():
    late = prompt = 0
    for seed in range(6):
        play = eyes_down(seed=seed)
        game = play.game
        while play.take(CLOCK, TICK) and game.winners is None:
            while action := choose(game, 1):
                assert all(event["kind"] == "prize" for event in do(play, 1, action))
                prompt += action == f"daub {game.drawn[-1]}"
                late += action not in (f"daub {game.drawn[-1]}", "claim")
        assert game.prizes["line"] == [1]
    assert prompt > 2 * late > 10


def test_cards_dealt_in_the_same_second_differ(server, connect):
    ada, deals = connect(server, "Ada"), set()
    for _ in range(5):
        ada.open("bingo")
        ada.add_computer()
        ada.start()
        deals.add(str(ada.view.state["cards"]))
        ada.leave()
    assert len(deals) == 5


def test_no_ball_comes_after_the_caller_is_switched_to_manual(still, connect):
    server, pass_time = still
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    for player in (ada, bo):
        seat_together("bingo", player, computers=1)
        player.act("auto 2")
    ada.act("manual")
    for _ in range(2):
        pass_time(1.1)
    bo.wait(lambda view: view.state["drawn"])
    ada.tables()
    assert (ada.view.state["drawn"], ada.view.state["pace"]) == ([], None)


def daub_the_table(players, until):
    """With the caller paused, draw and daub until `until(state)` is true."""
    while not until((view := players[0].view).state):
        players[0].act("draw")
        for player in players:
            view = player.wait(lambda v: v.step >= players[0].view.step)
            if (action := f"daub {view.state['drawn'][-1]}") in view.actions:
                player.act(action)
        players[0].wait(lambda v: v.step >= players[-1].view.step)
    return view


def test_over_a_slow_link_a_claim_before_the_next_ball_shares_the_prize(still, connect):
    server, pass_time = still
    with Proxy(server.invite) as link:
        ada, bo = connect(server, "Ada"), connect(link.invite, "Bo")
        seat_together("bingo", ada, bo, marking="daub")
        daub_the_table([ada, bo], lambda state: all(n["line"] == 0 for n in state["needed"]))
        balls = len(ada.view.state["drawn"])
        link.upstream.clear()
        bo.steer("claim")
        ada.act("claim")
        for _ in range(2):
            pass_time(1.45)
        assert ada.view.state["prizes"]["line"] == [0]
        link.upstream.set()
        shared = ada.wait(lambda view: view.state["prizes"]["line"] == [0, 1])
        assert len(shared.state["drawn"]) == balls
        pass_time(0.2)
        ada.wait(lambda view: view.over or len(view.state["drawn"]) > balls)  # it was that close
        bo.close()


def test_a_false_caller_is_told_why_they_can_do_nothing(still, connect, refused):
    ada = connect(still[0], "Ada")
    seat_together("bingo", ada, computers=1, marking="daub")
    ada.act("claim")
    refused("illegal", "for 3 more balls", ada.act, "draw")


def test_a_save_has_the_original_layout_and_loads_eyes_down_unasked(still, connect, tmp_path):
    ada = connect(still[0], "Ada")
    seat_together("bingo", ada, computers=1, marking="daub")
    while len(ada.view.state["daubed"][1]) < 3:
        ada.act("draw")
    ada.act("save")
    state = ada.view.state
    assert state["daubed"][0] == [] != state["daubed"][1]
    (file,) = (tmp_path / "still" / "bingo").iterdir()
    draws, count, *lines = file.read_text().splitlines()
    assert (draws, count) == (",".join(map(str, (state["drawn"] + [0] * 90)[:90])), "2")
    assert lines[:4] == [*(",".join(map(str, row)) for row in state["cards"][0]), ""]
    assert read_save(file.read_bytes())["cards"] == state["cards"]
    ada.leave()

    ada.open("bingo", load=file.name)
    ada.start()
    assert (ada.view.options["marking"], ada.view.state) == ("daub", state)
    while not ada.view.over:
        ada.act("draw")
    verify(json.loads(json.dumps(ada.record())))


def test_a_restart_keeps_the_daubs(server, connect, restart):
    ada = connect(server, "Ada")
    seat_together("bingo", ada, computers=1, marking="daub")
    ada.act("manual")
    before = daub_the_table([ada], lambda state: len(state["daubed"][0]) == 3)
    restart(server)
    after = eventually(lambda: (view := ada.view).seq > before.seq + 100 and view)
    assert after.state == before.state

"""How DY-73 plays Liar's Dice, and what a table of it keeps secret."""

import json
import random
import shutil
import time
from collections import Counter

import pytest

from dy73.games.liars_dice import LiarsDice, matching
from dy73.games.verify import Altered, verify
from dy73_server import Server
from dy73_server.games import liars_dice
from dy73_server.games.catalogue import choose
from dy73_server.store.transaction import Transaction
from dy73_server.tables import registry
from opponents.liars import wins
from tests.harness import Time, play_out, seat_together
from tests.server.games.playing import begun
from tests.server.wire import all_heard, arrival, start_by_hand
from tests.shared.games.test_liars_dice import holding

# DY-73


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_dy73s_choice_depends_on_its_own_cup_and_on_no_other(seats):
    chance, moved = random.Random(seats), 0
    for seed in range(4):
        play = begun("liars-dice", seats, seed, dice=2)
        game = play.game
        while game.winners is None:
            real, choice = game.cups, choose(game, game.turn)
            others = [[chance.randint(1, 6) for _ in cup] for cup in real]
            game.cups = [real[n] if n == game.turn else cup for n, cup in enumerate(others)]
            assert choose(game, game.turn) == choice
            game.cups = others
            moved += choose(game, game.turn) != choice
            game.cups = real
            play.take(game.turn, choice)
    assert moved > 5


def test_one_cup_gives_several_openings():
    assert len({choose(holding([2, 3, 5], [4, 4, 4], seed=n).game, 0) for n in range(30)}) > 1


def test_it_bluffs_but_mostly_tells_the_truth():
    games = [begun("liars-dice", 2, seed).game for seed in range(100)]
    assert 5 < sum(not matching(game.cups[0], int(choose(game, 0)[-1])) for game in games) < 50


def test_it_reads_a_bid_as_a_sign_of_that_face():
    def truth(bids):
        state = {"cups": [[2, 2, 2], None], "counts": [3, 3], "bids": bids}
        return liars_dice._Outlook(0, state).truth(1, 5)

    assert truth([[1, 1, 5]]) > truth([]) + 0.15 > truth([[1, 1, 4]]) + 0.15


@pytest.mark.parametrize(("rival", "least", "games"), [("plain", 17, 20), ("reader", 21, 30)])
def test_it_beats_a_plain_player_and_one_who_reads_bids(rival, least, games):
    """An evenly matched player would reach either score less than one time in forty."""
    assert sum(wins("DY-73", rival, 2, number) for number in range(games)) >= least


# At a table


def test_no_byte_sent_to_a_rival_or_a_watcher_depends_on_a_cup(tmp_path, wire, monkeypatch):
    monkeypatch.setattr(registry, "SEQ_LEAP", 2**60)  # so that `seq` does not go by the time
    # DY-73's bids may depend on its cup, so fix them. Nothing else that it causes may do so.
    monkeypatch.setattr(liars_dice, "best_raise", lambda _, state, __: (len(state["bids"]) + 1, 2))
    Server(tmp_path / "blank").close()
    start_round = LiarsDice._start_round

    def overheard(cup, opponent_seed):
        def rigged(game):
            start_round(game)
            game.cups[0], game.cups[2], game.opponent_seed = cup, cup[::-1], opponent_seed

        monkeypatch.setattr(LiarsDice, "_start_round", rigged)
        data, connections = shutil.copytree(tmp_path / "blank", tmp_path / str(opponent_seed)), []
        arrive = arrival(wire, connections)

        with Server(data, seed=1, address="example.org:1", _monotonic=Time()) as server:
            ada, bo, cy = (arrive(server, name) for name in ("Ada", "Bo", "Cy"))
            start_by_hand("liars-dice", ada, bo, cy)
            ada.ask("act", 1, 1, "bid 1 2", None)
            assert bo.ask("act", 1, 2, "bid 1 2", None).code == "illegal"
            bo.ask("act", 1, 2, "bid 2 2", None)
            bo = arrive(server, "Bo")
            all_heard(ada, bo, cy)
        with Server(data, seed=1, address="example.org:1", _monotonic=Time()) as server:
            ada, bo, cy = (arrive(server, name) for name in ("Ada", "Bo", "Cy"))
            ada.ask("leave")  # DY-73 bids in her seat
            assert bo.ask("replay", 1, False).code == "missing"
            all_heard(bo, cy)
            before = [(name, client.heard) for name, client in connections]
            assert not hasattr(bo.ask("act", 1, 5, "call", None), "code")
            all_heard(cy)
        own = [[heard for who, heard in before if who == name] for name in ("Ada", "Bo", "Cy")]
        return *own, cy.heard

    (ada, *others, called), (ada_2, *others_2, called_2) = (
        overheard([1, 2, 3], opponent_seed=1),
        overheard([4, 6, 6], opponent_seed=2),
    )
    assert others == others_2
    assert ada != ada_2 and called != called_2


def test_it_has_a_leaderboard_a_replay_that_shows_all_and_records_that_verify(ada, bo, cy):
    table = seat_together("liars-dice", ada, bo, computers=1, dice=2)
    cy.watch(table)
    assert cy.view.state["cups"] == [None] * 3
    end = play_out(ada, bo, choose=lambda view: view.actions[-1 if view.state["bid"] else 0])
    cy.wait(lambda view: view.over)
    assert sorted(end.placings) == [1, 2, 3] and end.placings[end.winners[0]] == 1
    assert [row["played"] for row in ada.leaderboard() if row["game"] == "liars-dice"] == [1] * 3
    assert all(map(len, cy.replay(table)[0].state["cups"]))
    for player in (ada, bo, cy):
        verify(record := json.loads(json.dumps(player.record())))
    reveal = next(step for step in record["steps"] if step["action"] == "call")["events"][0]
    reveal["cups"][0][0] = reveal["cups"][0][0] % 6 + 1
    with pytest.raises(Altered, match="cups"):
        verify(record)


def test_a_run_of_dy73s_moves_lets_other_tables_in_between(ada, monkeypatch):
    batches, commit, decide = [0], Transaction.commit, liars_dice.best_raise
    seen = Counter()

    def counted_commit(transaction):
        batches[0] += 1
        commit(transaction)

    def slow_decide(*arguments):
        seen[batches[0]] += 1
        until = time.monotonic() + 0.003  # as long as the slowest takes
        while time.monotonic() < until:
            pass
        return decide(*arguments)

    monkeypatch.setattr(Transaction, "commit", counted_commit)
    monkeypatch.setattr(liars_dice, "best_raise", slow_decide)
    seat_together("liars-dice", ada, computers=5, dice=1)
    play_out(ada, choose=lambda view: view.actions[-2 if view.actions[1:] else 0])
    assert seen.total() > 8 and max(seen.values()) <= 2

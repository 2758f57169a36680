"""Five friends do anything at all, in any order, while the journal fails now and then."""

import contextlib
import os
import random
import sqlite3

import pytest

from dy73_client import Refused
from dy73_server.store.transaction import Transaction
from tests.harness import eventually

SIMULTANEOUS = ["cheese-mine", "earthling"]
GAMES = ["high-die", "high-die", "doubles", "cheese-galaxy", "bingo", "dice", *SIMULTANEOUS]
# Only games that keep still can be compared across a restart, and the party's Bingo does not.
VOTES = [game for game in GAMES if game != "bingo"]


def random_request(player, rng):
    view = player.view
    if view and view.actions and rng.random() < 0.7:
        action = rng.choice(view.actions[:3])
        if action == "answer":
            action += rng.choice([" soup", " hats", " naps"])
        return player.act("roll d6" if view.game == "dice" else action)
    if rng.random() < (0.6 if player.party_news else 0.1):
        return random_party_request(player, rng)
    table = rng.choice([1, *(each["table"] for each in player.tables())])
    call, *arguments = rng.choice(
        [
            (lambda: player.open(rng.choice(GAMES), turn_seconds=0),),
            (lambda: player.open("bingo", load=rng.choice(player.saves() or ["none"])),),
            *[(player.join, table), (player.start,), (player.rematch,)] * 3,
            *[(player.watch, table), (player.leave,), (player.close_table, table)],
            *[
                (player.add_computer,),
                (player.add_guest, "Ada"),
                (player.pause, rng.random() < 0.5),
            ],
        ]
    )
    return call(*arguments)


def vote_with_no_timer(player, game):
    player.vote(game, turn_seconds=0)


def random_party_request(player, rng):
    call, *arguments = rng.choice(
        [
            *[(vote_with_no_timer, player, rng.choice(["high-die", rng.choice(VOTES)]))] * 10,
            *[(player.join_party,)] * 4,
            *[(player.leave_party,), (player.vote, None), (player.sit_out, rng.random() < 0.5)],
            *[(player.dismiss, rng.choice(["Ada (2)", "Ada (3)", "DY-73"])), (player.stand_in,)],
            *[(player.say, "DY-73, who leads?"), (player.leave,)],
        ]
    )
    return call(*arguments)


def lasting_party(party):
    """Leave out who is present, as the journal does not keep that, and all that follows from it.

    That is which vote leads, the errand's size, and whether DY-73 is listed as someone's rival.
    """
    if party is None:
        return None
    listed = (each for each in party["members"] if each["name"] != "DY-73" or each["points"])
    members = [{**member, "presence": None, "role": None} for member in listed]
    errand = {**party["errand"], "text": None, "needed": None}
    return {**party, "members": members, "errand": errand, "leading": None, "seconds": None}


def lasting(player):
    """What a restart must keep of the player's view."""
    player.players()
    view = player.view
    table = view and (view.table, view.seats, view.mine, view.state, view.events, view.over)
    assert lasting_party(player.party_news or player.party()) == lasting_party(player.party())
    return table, view and view.party, lasting_party(player.party_news), player.guide()


def is_starting(player):
    return (view := player.view) and view.stage == "starting"


def settle(player):
    """Set going what a restart would: a start that a failed write refused, and a paused game."""
    player.players()
    with contextlib.suppress(Refused):
        if is_starting(player):
            player.start()
        elif player.view:
            player.pause(False)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 2))))
def test_memory_always_matches_the_journal(
    server, connect, restart, limit, monkeypatch, caplog, seed
):
    limit(RETRY_SECONDS=0, REMATCH_SECONDS=3600, SEALING_SECONDS=0.2)
    limit(VOTE_SECONDS=0, LONE_VOTE_SECONDS=3600, STALLED_SECONDS=3600, RETURN_SECONDS=3600)
    server = restart(server, seed=seed)
    rng, failures = random.Random(seed), random.Random(seed)
    begin = Transaction._begin

    def unreliable_begin(journal):
        if failures.random() < 0.03:
            raise sqlite3.OperationalError("disk I/O error")
        begin(journal)

    players = [connect(server, name) for name in ("Ada", "Bo", "Cy", "Di", "Ada")]
    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "_begin", unreliable_begin)
        for _ in range(600):
            index = rng.randrange(len(players))
            player = players[index]
            if rng.random() < 0.03:
                player.close()
                players[index] = connect(server, player.name, player.token)
            else:
                with contextlib.suppress(Refused):
                    random_request(player, rng)
    limit(VOTE_SECONDS=3600)
    for player in players:
        if player.party_news:
            player.join_party()  # or coming back would bring them to watch
    for player in players:
        settle(player)
    eventually(lambda: not any(map(is_starting, players)))
    for _ in range(2):  # the first round gives DY-73 time to catch up
        before = [lasting(player) for player in players]

    def close_players():  # only now, as going could set off a rematch
        for player in players:
            eventually(lambda player=player: not player.connected)
            player.close()

    server = restart(server, close_players, seed)
    for player, view in zip(players, before, strict=True):
        assert lasting(connect(server, player.name, player.token)) == view
    complaints = {record.msg for record in caplog.records if record.levelname == "ERROR"}
    assert complaints == {"The journal cannot be written: %s"}

"""A game of secret turns can be checked by anyone who saw part of it, and a lie is caught."""

import copy
import json

import pytest

from dy73.games.earthling import Question, asking
from dy73.games.verify import Altered, verify
from dy73_client import Refused
from dy73_server import verify_command
from tests.harness import eventually, play_out, seat_together

LOCKSTEP = {"mode": "trails", "speed": "lockstep", "rounds": 1}
GAMES = [("cheese-mine", {}), ("earthling", {}), ("snake", LOCKSTEP)]


def a_choice(view):
    seat = next(seat for seat in view.mine if view.seat_actions[seat])
    if "answer" in view.actions:
        return f"answer what seat {seat} thinks"
    return view.actions[seat % len(view.actions)]


def caught_up(*players):
    for player in players:
        player.players()


def record_of(player):
    player.wait(lambda view: view.over)
    return json.loads(json.dumps(player.record()))


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_every_record_verifies_whatever_happens_in_the_middle_of_a_turn(
    tmp_path, server, ada, bo, cy, connect, restart, journal_fails, limit, game, options
):
    limit(RETRY_SECONDS=0)
    table = ada.open(game, turn_seconds=0, **options)
    ada.add_guest("Gus")
    bo.join(table)
    cy.watch(table)
    ada.start()
    ada.act(a_choice(ada.view))
    caught_up(bo)
    bo.act(a_choice(bo.view))

    # Bo's seat, with the choice that he has made, moves to a new device.
    bo.close()
    ada.wait(lambda view: view.presence[2] == "away")
    bo = connect(server, "Bo", host_key=server.host_key)
    bo.join(table)
    bo.wait(lambda view: view.mine == [2])

    # The choice that would end the turn is not stored, so the turn must go on.
    caught_up(ada)
    before = ada.view
    with journal_fails(), pytest.raises(Refused, match="could not record"):
        ada.act(a_choice(ada.view))
    server = restart(server)
    caught_up(ada, bo, cy)
    assert (ada.view.step, ada.view.state) == (before.step, before.state)

    ada.act(a_choice(ada.view))
    latecomer = connect(server, "Di")
    latecomer.watch(table)
    play_out(ada, bo, choose=a_choice)
    for player in (ada, bo, cy, latecomer):
        (path := tmp_path / "record.json").write_text(json.dumps(record_of(player)))
        assert verify_command.main([str(path)]) == 0
        assert player.fairness().sound


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_a_table_closed_with_a_choice_still_hidden_verifies(ada, bo, cy, host, game, options):
    table = seat_together(game, ada, bo, cy, **options)
    host.watch(table)
    for player in (ada, cy):
        caught_up(player)
        player.act(a_choice(player.view))
    cy.leave()
    host.close_table(table)
    for player in (ada, bo, host):
        assert verify(record_of(player)) == 0
        assert player.fairness().sound
    assert eventually(lambda: cy.last_game).fairness().sound


def assert_caught(record, number, **lie):
    altered = copy.deepcopy(record)
    next(step for step in altered["steps"] if step["step"] == number).update(lie)
    with pytest.raises(Altered):
        verify(altered)


def test_an_altered_answer_vote_guess_or_order_is_caught(ada, bo, cy):
    seat_together("earthling", ada, bo, cy)
    play_out(ada, bo, cy, choose=a_choice)
    record = record_of(bo)
    assert verify(record) == 0
    steps = {step["step"]: step for step in record["steps"]}
    ask, rivals_answer, own_answer, rivals_vote, verdict = (steps[n] for n in (1, 2, 3, 6, 9))
    [event] = verdict["events"]
    answers = event["answers"]

    assert_caught(record, rivals_answer["step"], played="answer something ruder")
    assert_caught(record, rivals_answer["step"], played="pass")
    assert_caught(record, own_answer["step"], played="answer something ruder")
    for vote in {f"vote {number}" for number in range(len(answers))} - {rivals_vote["played"]}:
        assert_caught(record, rivals_vote["step"], played=vote)
    assert_caught(record, ask["step"], played=asking(Question(event["question"], "a better guess")))
    for lie in ({"answers": answers[::-1]}, {"guess": (event["guess"] + 1) % len(answers)}):
        assert_caught(record, verdict["step"], events=[event | lie])


@pytest.mark.parametrize(
    ("game", "options", "choice", "lie"),
    [("cheese-mine", {}, "dig", "climb"), ("snake", LOCKSTEP, "up", "down")],
)
def test_a_rivals_altered_choice_is_caught(ada, bo, host, game, options, choice, lie):
    table = seat_together(game, ada, bo, **options)
    for player in (ada, bo):
        player.act(choice)
    host.close_table(table)
    record = record_of(bo)
    assert verify(record) == 0
    assert_caught(record, 1, played=lie)

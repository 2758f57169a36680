"""What a client notices when the server cheats. The server here is a mock, on loopback."""

import json
import re
from pathlib import Path

import pytest

from dy73 import notices
from dy73.commit_reveal import commitment_to, mixed_seed
from dy73.games.catalogue import newest
from dy73.games.play import Play
from dy73.games.verify import Altered, verify
from tests.client.api.mock_table import hidden, pledge


def collect(host, secret="first"):
    """Both halves of making the seed, honestly."""
    own = pledge("the server", secret)
    (commit,) = host.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment, "secret": None}
    host.pledges = [own, ada, pledge("Bo", "second")]
    (reveal,) = host.tell(notices.AskReveal(hidden(host.pledges)))
    ada["secret"] = reveal.secret


def play(host, alter=lambda step, events: events):
    """A whole game of Best of Five."""
    seed = mixed_seed(host.pledges, host.facts["repeatable"])
    game, moves = Play(newest()["best-of-five"], 2, host.facts["options"], seed), []
    for step, (seat, action) in enumerate([(-1, "begin"), *[(0, "roll"), (1, "roll")] * 5]):
        events = alter(step, list(game.take(seat, action)))
        host.state = game.game.state()
        host.shown.append((step, seat, action, events))
        moves.append(host.moved(seat, action, events))
    host.facts["winners"] = game.game.winners
    host.tell(*moves)


def assert_caught(host, words):
    sound, text = host.finish()
    assert not sound
    assert re.search(words, text)
    with pytest.raises(Altered, match=words):
        verify(host.player.record())


def test_an_honest_server_passes(host):
    collect(host)
    play(host)
    assert host.finish() == (True, "Dice checked: all 3 secrets match, yours among them.")
    verify(host.player.record())


def test_a_saved_record_is_as_release_1_wrote_it_with_a_step_to_a_line(host):
    collect(host)
    play(host)
    host.finish()
    record = host.player.record()
    assert "mine" not in record
    assert list(record["steps"][0]) == ["step", "seat", "action", "events"]
    lines = re.sub(r' ?({"step":)', r"\n\1", json.dumps(record)) + "\n"
    assert Path(host.player.save_record()).read_bytes() == lines.encode()


def test_a_loaded_die_is_found_by_the_client_and_by_verify(host):
    collect(host)
    play(host, lambda step, events: [events[0] | {"faces": [6, 7]}] if step == 3 else events)
    assert_caught(host, "Step 3 .Ada: roll. has events.0..faces .6, 7.")


def test_a_server_that_keeps_its_promises_but_ignores_its_seed_is_caught(host):
    collect(host)
    honest, host.pledges = host.pledges, [pledge("the server", "luckier")]
    play(host)
    host.pledges = honest
    assert_caught(host, "playing it again gives")


@pytest.mark.parametrize("unknown", [{"rules": 99}, {"game": "chess"}])
def test_rules_that_the_client_does_not_have_are_not_checked(host, unknown):
    host.facts |= unknown
    host.tell(host.changed())
    collect(host)
    play(host)
    sound, text = host.finish()
    assert not sound and text.startswith("Dice not checked: ") and "does not have" in text


@pytest.mark.parametrize(("number", "owner"), [(0, "the server"), (1, "Ada"), (2, "Bo")])
def test_a_secret_that_is_swapped_is_caught(host, number, owner):
    collect(host)
    host.pledges[number]["secret"] = "luckier"
    play(host)
    assert_caught(host, f"The secret of {owner}")


def test_a_server_that_keeps_its_secret_is_caught(host):
    collect(host)
    play(host)
    host.pledges[0]["secret"] = None
    assert_caught(host, "did not reveal")


@pytest.mark.parametrize(
    "alter",
    [
        lambda pledges: [pledge("the server", "luckier"), *pledges[1:]],
        lambda pledges: [*pledges, pledge("Cy", "luckier")],
        lambda pledges: [pledges[0], pledges[2], pledges[1]],
        lambda pledges: pledges[:2],
    ],
    ids=["replaced", "added", "reordered", "dropped"],
)
def test_commitments_changed_after_the_secrets_are_known_are_caught(host, alter):
    collect(host)
    host.pledges = alter(host.pledges)
    play(host)
    assert_caught(host, "commitments changed")


@pytest.mark.parametrize(
    "alter",
    [
        lambda facts: facts["seats"].reverse(),
        lambda facts: facts.update(repeatable=True),
        lambda facts: facts["options"].update(turn_seconds=1),
    ],
    ids=["seats", "repeatable", "options"],
)
def test_terms_changed_after_the_secrets_are_known_are_caught(host, alter):
    collect(host)
    alter(host.facts)
    play(host)
    assert_caught(host, "seats or options changed")


def test_asking_again_for_a_better_seed_is_caught(host):
    collect(host, "unlucky")
    collect(host, "luckier")
    play(host)
    assert_caught(host, "asked for a new secret")


@pytest.mark.parametrize(("number", "owner"), [(1, "Ada"), (2, "Bo")])
def test_a_secret_said_never_to_have_come_is_pointed_out(host, number, owner):
    collect(host)
    host.pledges[number]["secret"] = None
    play(host)
    assert host.finish() == (False, f"The dice went without the secret of {owner}.")


def test_a_pledge_forged_in_the_players_name_is_pointed_out(host):
    host.pledges = [pledge("the server", "first"), pledge("Ada", "forged")]
    play(host)
    assert host.finish() == (False, "The dice went without your secret.")
    assert host.player.record()["own_commitment"] is None


def test_a_step_told_differently_later_is_caught(host):
    collect(host)
    play(host)
    host.shown[3] = (3, 0, "roll", [])
    assert_caught(host, "changed step 3")


def test_a_step_taken_back_is_caught(host):
    collect(host)
    play(host)
    host.length -= 1
    host.shown.pop()
    assert_caught(host, "took back step 10")


def test_the_secret_goes_only_into_one_list_that_holds_both_commitments(host):
    own, other = pledge("the server", "first"), pledge("Bo", "second")
    (commit,) = host.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment}
    for pledges in ([own, other], [other, ada], [ada], [own, ada, other, other], []):
        assert host.tell(notices.AskReveal(hidden(pledges))) == []
    (reveal,) = host.tell(notices.AskReveal(hidden([own, ada])))
    assert commitment_to(reveal.secret) == commit.commitment
    assert host.tell(notices.AskReveal(hidden([own, ada, other]))) == []
    assert host.tell(notices.AskReveal(hidden([own, ada]))) == [reveal]


def test_an_empty_commitment_does_not_get_an_empty_secret(host):
    (commit,) = host.tell(notices.AskCommit(""))
    assert commit.commitment != commitment_to("")


def test_no_secret_is_given_once_the_game_has_begun(host):
    own = pledge("the server", "first")
    host.pledges = [own]
    play(host)
    (commit,) = host.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment}
    assert host.tell(notices.AskReveal(hidden([own, ada]))) == []


def test_a_restarted_client_still_catches_changed_commitments(host, connect, tmp_path):
    collect(host)
    host.player.close()
    host.pledges[2] = pledge("Bo", "luckier")
    host.player = connect(host, "Ada", host.player.token, records=tmp_path / "records")
    play(host)
    assert_caught(host, "commitments changed")


def test_one_who_gave_no_secret_still_catches_commitments_changed_during_the_game(host):
    host.pledges = [pledge("the server", "first"), pledge("Bo", "second")]
    host.tell(host.changed())
    host.pledges[0] = pledge("the server", "luckier")
    play(host)
    assert_caught(host, "commitments changed")


def test_a_record_can_be_kept_whatever_the_server_showed(host):
    collect(host)
    play(host, lambda step, events: [{"kind": "roll", "faces": b"\xff", "more": {b"key": 1}}])
    host.finish()
    with pytest.raises(Altered, match="Step 0"):
        verify(json.loads(Path(host.player.save_record()).read_bytes()))

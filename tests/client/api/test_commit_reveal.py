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


def collect(table, secret="first"):
    """Run an honest commit and reveal."""
    own = pledge("the server", secret)
    (commit,) = table.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment, "secret": None}
    table.pledges = [own, ada, pledge("Bo", "second")]
    (reveal,) = table.tell(notices.AskReveal(hidden(table.pledges)))
    ada["secret"] = reveal.secret


def play(table, alter=lambda step, events: events):
    """A whole game of Best of Five."""
    seed = mixed_seed(table.pledges, table.facts["repeatable"])
    game, moves = Play(newest()["best-of-five"], 2, table.facts["options"], seed), []
    for step, (seat, action) in enumerate([(-1, "begin"), *[(0, "roll"), (1, "roll")] * 5]):
        events = alter(step, list(game.take(seat, action)))
        table.state = game.game.state()
        table.shown.append((step, seat, action, events))
        moves.append(table.moved(seat, action, events))
    table.facts["winners"] = game.game.winners
    table.tell(*moves)


def assert_caught(table, words):
    sound, text = table.finish()
    assert not sound
    assert re.search(words, text)
    with pytest.raises(Altered, match=words):
        verify(table.player.record())


def test_an_honest_server_passes(table):
    collect(table)
    play(table)
    assert table.finish() == (True, "Dice checked: all 3 secrets match, yours among them.")
    verify(table.player.record())


def test_a_saved_record_is_json_with_a_step_to_a_line(table):
    collect(table)
    play(table)
    table.finish()
    record = table.player.record()
    assert "mine" not in record
    assert list(record["steps"][0]) == ["step", "seat", "action", "events"]
    lines = re.sub(r' ?({"step":)', r"\n\1", json.dumps(record)) + "\n"
    assert Path(table.player.save_record()).read_bytes() == lines.encode()


def test_a_loaded_die_is_found_by_the_client_and_by_verify(table):
    collect(table)
    play(table, lambda step, events: [events[0] | {"faces": [6, 7]}] if step == 3 else events)
    assert_caught(table, "Step 3 .Ada: roll. has events.0..faces .6, 7.")


def test_a_server_that_keeps_its_promises_but_ignores_its_seed_is_caught(table):
    collect(table)
    honest, table.pledges = table.pledges, [pledge("the server", "luckier")]
    play(table)
    table.pledges = honest
    assert_caught(table, "playing it again gives")


@pytest.mark.parametrize(
    ("unknown", "named"),
    [({"rules": 99}, "version 99 of .*best-of-five"), ({"game": "chess"}, "chess")],
)
def test_a_client_that_lacks_the_game_or_its_rules_says_which_and_to_upgrade(table, unknown, named):
    table.facts |= unknown
    table.tell(table.changed())
    collect(table)
    play(table)
    sound, text = table.finish()
    assert not sound and text.startswith("Dice not checked: ")
    assert re.search(f"{named}.* does not have. Upgrade", text)


@pytest.mark.parametrize(("number", "owner"), [(0, "the server"), (1, "Ada"), (2, "Bo")])
def test_a_secret_that_is_swapped_is_caught(table, number, owner):
    collect(table)
    table.pledges[number]["secret"] = "luckier"
    play(table)
    assert_caught(table, f"The secret of {owner}")


def test_a_server_that_keeps_its_secret_is_caught(table):
    collect(table)
    play(table)
    table.pledges[0]["secret"] = None
    assert_caught(table, "did not reveal")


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
def test_commitments_changed_after_the_secrets_are_known_are_caught(table, alter):
    collect(table)
    table.pledges = alter(table.pledges)
    play(table)
    assert_caught(table, "commitments changed")


@pytest.mark.parametrize(
    "alter",
    [
        lambda facts: facts["seats"].reverse(),
        lambda facts: facts.update(repeatable=True),
        lambda facts: facts["options"].update(turn_seconds=1),
    ],
    ids=["seats", "repeatable", "options"],
)
def test_terms_changed_after_the_secrets_are_known_are_caught(table, alter):
    collect(table)
    alter(table.facts)
    play(table)
    assert_caught(table, "seats or options changed")


def test_asking_again_for_a_better_seed_is_caught(table):
    collect(table, "unlucky")
    collect(table, "luckier")
    play(table)
    assert_caught(table, "asked for a new secret")


@pytest.mark.parametrize(("number", "owner"), [(1, "Ada"), (2, "Bo")])
def test_a_secret_said_never_to_have_come_is_pointed_out(table, number, owner):
    collect(table)
    table.pledges[number]["secret"] = None
    play(table)
    assert table.finish() == (False, f"The dice went without the secret of {owner}.")


def test_a_pledge_forged_in_the_players_name_is_pointed_out(table):
    table.pledges = [pledge("the server", "first"), pledge("Ada", "forged")]
    play(table)
    assert table.finish() == (False, "The dice went without your secret.")
    assert table.player.record()["own_commitment"] is None


def test_a_step_told_differently_later_is_caught(table):
    collect(table)
    play(table)
    table.shown[3] = (3, 0, "roll", [])
    assert_caught(table, "changed step 3")


def test_a_step_taken_back_is_caught(table):
    collect(table)
    play(table)
    table.length -= 1
    table.shown.pop()
    assert_caught(table, "took back step 10")


def test_the_secret_goes_only_into_one_list_that_holds_both_commitments(table):
    own, other = pledge("the server", "first"), pledge("Bo", "second")
    (commit,) = table.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment}
    for pledges in ([own, other], [other, ada], [ada], [own, ada, other, other], []):
        assert table.tell(notices.AskReveal(hidden(pledges))) == []
    (reveal,) = table.tell(notices.AskReveal(hidden([own, ada])))
    assert commitment_to(reveal.secret) == commit.commitment
    assert table.tell(notices.AskReveal(hidden([own, ada, other]))) == []
    assert table.tell(notices.AskReveal(hidden([own, ada]))) == [reveal]


def test_an_empty_commitment_does_not_get_an_empty_secret(table):
    (commit,) = table.tell(notices.AskCommit(""))
    assert commit.commitment != commitment_to("")


def test_no_secret_is_given_once_the_game_has_begun(table):
    own = pledge("the server", "first")
    table.pledges = [own]
    play(table)
    (commit,) = table.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment}
    assert table.tell(notices.AskReveal(hidden([own, ada]))) == []


def test_a_restarted_client_still_catches_changed_commitments(table, connect, tmp_path):
    collect(table)
    table.player.close()
    table.pledges[2] = pledge("Bo", "luckier")
    table.player = connect(table, "Ada", table.player.token, records=tmp_path / "records")
    play(table)
    assert_caught(table, "commitments changed")


def test_one_who_gave_no_secret_still_catches_commitments_changed_during_the_game(table):
    table.pledges = [pledge("the server", "first"), pledge("Bo", "second")]
    table.tell(table.changed())
    table.pledges[0] = pledge("the server", "luckier")
    play(table)
    assert_caught(table, "commitments changed")


def test_a_record_can_be_kept_whatever_the_server_showed(table):
    collect(table)
    play(table, lambda step, events: [{"kind": "roll", "faces": b"\xff", "more": {b"key": 1}}])
    table.finish()
    with pytest.raises(Altered, match="Step 0"):
        verify(json.loads(Path(table.player.save_record()).read_bytes()))

"""What a client notices when the server cheats. The server here is a mock, on loopback."""

import json
import threading
from pathlib import Path

import pytest
import zmq

from dy73 import notices
from dy73 import requests as ask
from dy73.invite import Invite, server_keys
from dy73.seal import commitment_to, mixed_seed
from dy73.wire.codec import NoticeEncoder, decode_request
from dy73_server.games import GAMES
from dy73_server.games.game import BEGIN
from dy73_server.games.play import Play
from dy73_server.games.verify import Altered, verify
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from tests.harness import eventually

CODE = "test-test-test"


def pledge(by, secret):
    return {"by": by, "commitment": commitment_to(secret), "secret": secret}


def hidden(pledges):
    return [each | {"secret": None} for each in pledges]


class MockServer:
    """One table of Best of Five, where the test says what happens."""

    def __init__(self):
        self.table = Table(1, GAMES["best-of-five"], {"turn_seconds": None}, 1)
        self.table.seats = [Seat("Ada", 1), Seat("Bo", 2)]
        self.heard, self.shown, self.player = [], [], None
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.ROUTER)
        self._socket.curve_server = True
        self._socket.curve_secretkey = server_keys(CODE)[1]
        port = self._socket.bind_to_random_port("tcp://127.0.0.1")
        self.invite = str(Invite("127.0.0.1", port, CODE))
        self._thread = threading.Thread(target=self._listen)
        self._thread.start()

    def close(self):
        self._closing.set()
        self._thread.join()
        self._context.destroy(linger=0)

    def _listen(self):
        while not self._closing.wait(0.001):
            with self._lock:
                if not self._socket.poll(0):
                    continue
                self._peer, body = self._socket.recv_multipart()
            number, request = decode_request(body)
            if isinstance(request, ask.Hello):
                self._send(notices.Welcome("Ada", 0, False, self.invite), self.snapshot())
            elif isinstance(request, ask.Commit | ask.Reveal):
                self.heard.append(request)
            else:
                self._send(notices.Done(number, None) if number else notices.Pong())

    def _send(self, *news):
        with self._lock:
            self._socket.send_multipart([self._peer, b"".join(map(NoticeEncoder().encode, news))])

    def tell(self, *news):
        """Returns what the client answered."""
        before = len(self.heard)
        self._send(*news)
        self.player.pause()  # once it has been answered, the client has read the news,
        self.player.pause()  # and by now its own answers have arrived
        return self.heard[before:]

    def snapshot(self):
        table, play = self.table, self.table.play
        length, state = (play.length, play.game.state()) if play else (0, {})
        facts, actions = table.facts(), table.actions()
        return notices.Snapshot(table.seq, facts, [0], actions, None, length, self.shown, state)

    def collect(self, secret="first"):
        """Both halves of making the seed, honestly."""
        own = pledge("the server", secret)
        (commit,) = self.tell(notices.AskCommit(own["commitment"]))
        ada = {"by": "Ada", "commitment": commit.commitment, "secret": None}
        self.table.pledges = [own, ada, pledge("Bo", "second")]
        (reveal,) = self.tell(notices.AskReveal(hidden(self.table.pledges)))
        ada["secret"] = reveal.secret

    def play(self, alter=lambda step, events: events):
        table = self.table
        seed = mixed_seed(table.pledges, table.repeatable)
        play = table.play = Play(table.rules, 2, table.options, seed)
        moves = []
        for step, (seat, action) in enumerate([(-1, BEGIN), *[(0, "roll"), (1, "roll")] * 5]):
            events = alter(step, list(play.take(seat, action)))
            self.shown.append((step, seat, action, events))
            table.seq += 1
            state, actions = play.game.state(), table.actions()
            moves.append(notices.Moved(table.seq, *self.shown[-1], state, actions, None))
        self.tell(*moves)

    def finish(self):
        self.table.over, self.table.winners = True, self.table.play.game.winners
        self.tell(self.snapshot())
        eventually(lambda: self.player.view.over)
        return self.player.fairness()


@pytest.fixture
def host(connect, tmp_path):
    mock = MockServer()
    mock.player = connect(mock, "Ada", records=tmp_path / "records")
    yield mock
    mock.player.close()
    mock.close()


def assert_caught(host, words):
    sound, text = host.finish()
    assert not sound
    assert words in text
    with pytest.raises(Altered, match=words):
        verify(host.player.record())


def test_an_honest_server_passes(host):
    host.collect()
    host.play()
    assert host.finish() == (True, "Dice checked: all 3 secrets match, yours among them.")
    verify(host.player.record())


def test_a_loaded_die_stays_in_the_record_for_verify_to_find(host):
    host.collect()
    host.play(lambda step, events: [events[0] | {"faces": [6, 7]}] if step == 3 else events)
    host.finish()
    with pytest.raises(Altered, match=r"Step 3 \(Ada: roll\) has events\[0\].faces \[6, 7\]"):
        verify(host.player.record())


@pytest.mark.parametrize(("number", "owner"), [(0, "the server"), (1, "Ada"), (2, "Bo")])
def test_a_secret_that_is_swapped_is_caught(host, number, owner):
    host.collect()
    host.table.pledges[number]["secret"] = "luckier"
    host.play()
    assert_caught(host, f"The secret of {owner}")


def test_a_server_that_keeps_its_secret_is_caught(host):
    host.collect()
    host.play()
    host.table.pledges[0]["secret"] = None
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
    host.collect()
    host.table.pledges = alter(host.table.pledges)
    host.play()
    assert_caught(host, "commitments changed")


@pytest.mark.parametrize(
    "alter",
    [
        lambda table: table.seats.reverse(),
        lambda table: setattr(table, "repeatable", True),
        lambda table: table.options.update(turn_seconds=1),
    ],
    ids=["seats", "repeatable", "options"],
)
def test_terms_changed_after_the_secrets_are_known_are_caught(host, alter):
    host.collect()
    alter(host.table)
    host.play()
    assert_caught(host, "seats or options changed")


def test_asking_again_for_a_better_seed_is_caught(host):
    host.collect("unlucky")
    host.collect("luckier")
    host.play()
    assert_caught(host, "asked for a new secret")


@pytest.mark.parametrize(("number", "owner"), [(1, "Ada"), (2, "Bo")])
def test_a_secret_said_never_to_have_come_is_pointed_out(host, number, owner):
    host.collect()
    host.table.pledges[number]["secret"] = None
    host.play()
    assert host.finish() == (False, f"The dice went without the secret of {owner}.")


def test_a_pledge_forged_in_the_players_name_is_pointed_out(host):
    host.table.pledges = [pledge("the server", "first"), pledge("Ada", "forged")]
    host.play()
    assert host.finish() == (False, "The dice went without your secret.")
    assert host.player.record()["own_commitment"] is None


def test_a_step_told_differently_later_is_caught(host):
    host.collect()
    host.play()
    host.shown[3] = (3, 0, "roll", [])
    assert_caught(host, "changed step 3")


def test_a_step_that_makes_no_sense_is_noted_and_does_not_spoil_the_record(host):
    host.collect()
    host.play()
    host.shown[3] = ("three", 0, "roll", [])
    assert_caught(host, "makes no sense")


def test_a_step_taken_back_is_caught(host):
    host.collect()
    host.play()
    host.table.play.length -= 1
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
    host.table.pledges = [own]
    host.play()
    (commit,) = host.tell(notices.AskCommit(own["commitment"]))
    ada = {"by": "Ada", "commitment": commit.commitment}
    assert host.tell(notices.AskReveal(hidden([own, ada]))) == []


def test_a_restarted_client_still_catches_changed_commitments(host, connect, tmp_path):
    host.collect()
    host.player.close()
    host.table.pledges[2] = pledge("Bo", "luckier")
    host.player = connect(host, "Ada", host.player.token, records=tmp_path / "records")
    host.play()
    assert_caught(host, "commitments changed")


def test_one_who_gave_no_secret_still_catches_commitments_changed_during_the_game(host):
    table = host.table
    table.pledges = [pledge("the server", "first"), pledge("Bo", "second")]
    table.seq += 1
    host.tell(notices.Changed(table.seq, table.facts(), [], table.actions(), None))
    table.pledges[0] = pledge("the server", "luckier")
    host.play()
    assert_caught(host, "commitments changed")


def test_a_record_can_be_kept_whatever_the_server_showed(host):
    host.collect()
    host.play(lambda step, events: [{"kind": "roll", "faces": b"\xff", "more": {b"key": 1}}])
    host.finish()
    with pytest.raises(Altered, match="Step 0"):
        verify(json.loads(Path(host.player.save_record()).read_bytes()))

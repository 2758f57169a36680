"""Everyone at a party has the code. None of them can pose as the server with it."""

import contextlib
import threading

import msgpack
import pytest
from msgspec.structs import replace

from dy73.invite import parse_invite
from dy73.notices import Goodbye, NoTable, Proof, Welcome
from dy73.proof import ServerKey, token_hash
from dy73.wire.codec import encode_notice
from dy73_client.api import connection
from dy73_server import Server
from dy73_server.store import migration_4
from tests.harness import eventually, login_of, seat_together
from tests.mock_socket import MockSocket
from tests.server.wire import Wire

UNPROVED = "did not prove that it made this invite, so it was told nothing. Ask the host"
PROVE = ["prove", 0]


class Impostor:
    """Listens with the real server's code, and keeps all that it is sent."""

    def __init__(self, invite, answer, port=0):
        self.socket = MockSocket(parse_invite(invite).code, port)
        self.invite, self.heard = self.socket.invite, []
        self._answer, self._stop = answer, threading.Event()
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def _serve(self):
        with contextlib.closing(self.socket):
            while not self._stop.is_set():
                if received := self.socket.receive(10):
                    self.heard.append(msgpack.unpackb(received[1]))
                    if answer := self._answer(self.socket):
                        self.socket.send(received[0], answer)

    def close(self):
        self._stop.set()
        self._thread.join()


def real_proof(server):
    """What the real server tells anyone who has the code."""
    with contextlib.closing(Wire(server.invite)) as wire:
        wire.send(*PROVE)
        return wire.expect(Proof)


def answers(proof):
    def signed_with_its_own_key(socket):
        return socket.proof(ServerKey(b"x" * 32, bytes.fromhex(proof.nonce)))

    return {
        "a welcome": lambda _: (
            encode_notice(Welcome("Ada", 0, True, "")) + encode_notice(NoTable())
        ),
        "a goodbye": lambda _: encode_notice(Goodbye("Say hello first.", False)),
        "its own key": signed_with_its_own_key,
        "a proof that it overheard": lambda _: encode_notice(proof),
        "a key that signs anything": lambda _: encode_notice(replace(proof, key="00" * 32)),
        "nonsense": lambda _: encode_notice(Proof("key", "nonce", "signature")),
        "bytes": lambda _: b"\xc1",
    }


@pytest.mark.parametrize("kind", answers(Proof("", "", "")))
def test_a_wrong_proof_gets_one_clear_message_and_nothing_else_is_sent(
    server, closing, connect, kind
):
    impostor = closing(Impostor(server.invite, answers(real_proof(server))[kind]))
    with pytest.raises(ConnectionError, match=UNPROVED):
        connect(impostor, "Ada", host_key=server.host_key)
    assert impostor.heard == [PROVE]


def test_a_server_that_gives_no_proof_gets_the_same_message(server, closing, connect, monkeypatch):
    impostor = closing(Impostor(server.invite, lambda _: None))
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 0.5)
    with pytest.raises(ConnectionError, match=UNPROVED):
        connect(impostor, "Ada", host_key=server.host_key, patience=1.5)
    assert impostor.heard and all(each == PROVE for each in impostor.heard)


def test_a_go_between_cannot_pass_on_the_real_servers_proof(server, closing, connect):
    between = closing(Impostor(server.invite, lambda _: encode_notice(real_proof(server))))
    with pytest.raises(ConnectionError, match=UNPROVED):
        connect(between, "Ada", host_key=server.host_key)
    assert between.heard == [PROVE]


def test_a_mock_at_a_stopped_servers_address_hears_nothing_and_the_player_waits(tmp_path, connect):
    with Server(tmp_path / "data") as server:
        hal = connect(server, "Hal", host_key=server.host_key, patience=0.5)
        seat_together("best-of-five", hal, computers=1)
        invite, proof = server.invite, real_proof(server)
    impostor = Impostor(invite, answers(proof)["its own key"], parse_invite(invite).port)
    with contextlib.closing(impostor):
        eventually(lambda: UNPROVED in hal.trouble)
        with pytest.raises(ConnectionError):
            hal.act("roll")
        assert impostor.heard and all(each == PROVE for each in impostor.heard)
    with Server(tmp_path / "data", port=parse_invite(invite).port):
        eventually(lambda: hal.connected)
        hal.act("roll")


def test_a_login_is_good_on_one_server_only(server, tmp_path, connect, closing, monkeypatch):
    ada = connect(server, "Ada")
    seat_together("liars-dice", ada, computers=1)
    monkeypatch.setattr(migration_4, "new_secret", lambda: b"o" * 32)
    with Server(tmp_path / "other") as other:
        elsewhere = login_of(connect(other, "Ada", ada.token))
    assert elsewhere != login_of(ada)
    for login in (elsewhere, ada.token, token_hash(ada.token).hex()):
        assert closing(Wire(server.invite)).hello("Eve", login) == NoTable()
    assert ada.view.mine == [0] and ada.connected


def test_a_new_invite_is_vouched_for_by_the_same_key_and_keeps_every_login(server, connect):
    hal = connect(server, "Hal", host_key=server.host_key)
    seat_together("doubles", hal, computers=1)
    before, invite = real_proof(server), hal.replace_invite()
    hal.close()
    assert connect(invite, "Hal", hal.token).view.mine == [0]
    after = real_proof(server)
    assert after.key == before.key and after.nonce != before.nonce

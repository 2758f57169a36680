"""The socket of a mock server on loopback, and the key that it can prove itself with."""

import zmq

from dy73.invite import Invite
from dy73.proof import ServerKey, server_keys
from dy73.wire.codec import encode_notice
from dy73_server.runtime.client_keys import report_client_keys, sender_key

KEY = ServerKey(b"k" * 32, b"n" * 16)


class MockSocket:
    """Anyone who has a code can listen with it. Only one thread at a time may use this."""

    def __init__(self, code=KEY.code, port=0):
        self._context = zmq.Context()
        report_client_keys(self._context)
        self._socket = self._context.socket(zmq.ROUTER)
        self._socket.curve_server, self._socket.linger = True, 0
        self._socket.curve_secretkey = server_keys(code)[1]
        self._socket.bind(f"tcp://127.0.0.1:{port or '*'}")
        port = int(self._socket.last_endpoint.rpartition(b":")[2])
        self.invite = str(Invite("127.0.0.1", port, code))

    def receive(self, milliseconds):
        """The next request's peer and bytes, or None. `client_key` is then that peer's."""
        if not self._socket.poll(milliseconds):
            return None
        peer, frame = self._socket.recv_multipart(copy=False)
        self.client_key = sender_key(frame)
        return peer.bytes, frame.bytes

    def send(self, peer, data):
        self._socket.send_multipart([peer, data])

    def proof(self, key=KEY):
        return encode_notice(key.proof_for(self.client_key))

    def close(self):
        self._socket.close()
        self._context.term()

"""A bare client for tests, which sends only what it is told to and does not ping."""

import time

import msgpack
import zmq

from dy73.commit_reveal import commitment_to
from dy73.invite import parse_invite
from dy73.notices import AskCommit, AskReveal, Done, NoTable, Refusal, Snapshot, Welcome
from dy73.proof import server_keys
from dy73.requests import PROTOCOL
from dy73.wire.codec import NoticeDecoder


class Wire:
    def __init__(self, invite, **socket_options):
        address = parse_invite(invite)
        self.socket = zmq.Context.instance().socket(zmq.DEALER)
        self.socket.linger = 0
        self.socket.reconnect_ivl = -1
        self.socket.curve_serverkey = server_keys(address.code)[0]
        self.socket.curve_publickey, self.socket.curve_secretkey = zmq.curve_keypair()
        for name, value in socket_options.items():
            setattr(self.socket, name, value)
        self.socket.connect(f"tcp://{address.address}")
        self.decoder = NoticeDecoder()
        self.unread = []
        self.heard = b""
        self.number = 0

    def send(self, *message):
        self.socket.send(msgpack.packb(message))

    def hello(self, name, login=None, run=0):
        """Returns the snapshot of the player's table, or `NoTable`."""
        self.send("hello", 0, PROTOCOL, login or name, name, None, run)
        self.number = self.expect(Welcome).last_request
        return self.expect(Snapshot, NoTable)

    def ask(self, kind, *fields):
        self.number += 1
        self.send(kind, self.number, *fields)
        return self.answer()

    def answer(self):
        return self.expect(Done, Refusal)

    def expect(self, *kinds):
        """The oldest unread notice of one of these kinds."""
        deadline = time.monotonic() + 15
        while True:
            for index, notice in enumerate(self.unread):
                if isinstance(notice, kinds):
                    return self.unread.pop(index)
            assert self.socket.poll(max(0, deadline - time.monotonic()) * 1000), f"no {kinds}"
            frame = self.socket.recv()
            self.heard += frame
            self.unread += self.decoder.feed(frame)

    def close(self):
        self.socket.close()


def start_by_hand(game, opener, rival, watcher):
    """Table 1, with DY-73 in the third seat, no timer, and the same secrets every time."""
    opener.ask("open", game, {"turn_seconds": 0})
    rival.ask("join", 1)
    opener.ask("add-computer")
    watcher.ask("watch", 1)
    opener.send("start", 0)
    secrets = (opener, "a" * 64), (rival, "b" * 64)
    for client, secret in secrets:
        client.ask("commit", client.expect(AskCommit).server_commitment, commitment_to(secret))
    for client, secret in secrets:
        client.expect(AskReveal)
        client.ask("reveal", secret)


def arrival(wire, connections):
    """Return a function that connects a client, and adds its name and itself to `connections`."""

    def arrive(server, name):
        connections.append((name, client := wire(server.local_invite)))
        client.hello(name)
        return client

    return arrive


def all_heard(*clients):
    """Wait until each client has received everything sent to it so far."""
    for client in clients:
        client.ask("lobby")

"""A server on loopback with one table, where the test says what happens."""

import threading

from dy73 import notices
from dy73 import requests as ask
from dy73.commit_reveal import commitment_to
from dy73.wire.codec import decode_request, encode_notice
from tests.mock_socket import KEY, MockSocket

IDLE = [[], []]


def pledge(by, secret):
    return {"by": by, "commitment": commitment_to(secret), "secret": secret}


def hidden(pledges):
    return [each | {"secret": None} for each in pledges]


class MockTable:
    def __init__(self):
        self.facts = {
            "table": 1, "game": "best-of-five", "rules": 1, "options": {"turn_seconds": None},
            "stage": "waiting", "seats": ["Ada", "Bo"], "presence": ["here", "here"],
            "watchers": [], "opener": "Ada", "leaders": [0], "seat_range": [2, 6],
            "kept_events": None,
            "paused": False, "best": None, "winners": [], "closed": None, "rematch": [],
            "repeatable": False, "placings": [], "outcomes": [], "secrets": False,
        }  # fmt: skip
        self.pledges, self.mine, self.state = [], [0], {}
        self.seq = self.length = 0
        self.shown = []  # the steps that a snapshot holds
        self.replay = lambda: iter(())  # gives the steps of each page
        self.heard, self.player = [], None
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._socket = MockSocket()
        self.invite = self._socket.invite
        self._thread = threading.Thread(target=self._listen)
        self._thread.start()

    def close(self):
        self._closing.set()
        self._thread.join()
        self._socket.close()

    def _listen(self):
        while not self._closing.wait(0.001):
            with self._lock:
                if not (received := self._socket.receive(0)):
                    continue
            self._peer, body = received
            number, request = decode_request(body)
            match request:
                case ask.Prove():
                    self._send(KEY.proof_for(self._socket.client_key))
                case ask.Hello():
                    self._send(notices.Welcome("Ada", 0, False, self.invite), self.snapshot())
                case ask.CommitSecret() | ask.RevealSecret():
                    self.heard.append(request)
                case ask.GetReplay(_, resume):
                    self._pages = self._pages if resume else self.replay()
                    steps = next(self._pages, None)
                    page = {"facts": self._facts(), "steps": steps or [], "more": steps is not None}
                    self._send(notices.Done(number, page))
                case ask.Leave():
                    self._send(notices.NoTable(), notices.Done(number, None))
                case _:
                    self._send(notices.Done(number, None) if number else notices.Pong())

    def _send(self, *news):
        with self._lock:
            self._socket.send(self._peer, b"".join(map(encode_notice, news)))

    def _facts(self):
        over = self.facts["stage"] == "over"
        return self.facts | {"pledges": self.pledges if over else hidden(self.pledges)}

    def tell(self, *news):
        """Returns what the client answered."""
        before = len(self.heard)
        self._send(*news)
        self.player.pause()  # once it has been answered, the client has read the news,
        self.player.pause()  # and by now its own answers have arrived
        return self.heard[before:]

    def snapshot(self):
        return notices.Snapshot(
            self.seq, self._facts(), self.mine, IDLE, None, self.length, self.shown, self.state
        )

    def changed(self):
        self.seq += 1
        return notices.Changed(self.seq, self._facts(), self.mine, IDLE, None)

    def moved(self, seat, action, events):
        self.seq, self.length = self.seq + 1, self.length + 1
        step = (self.length - 1, seat, action, events)
        return notices.Moved(self.seq, *step, self.state, IDLE, None)

    def finish(self):
        self.facts["stage"] = "over"
        self.tell(self.snapshot())
        assert self.player.view.over
        return self.player.fairness()

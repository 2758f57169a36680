"""`Player` against a mock server that talks nonsense."""

import contextlib
import copy
import random
import threading

import msgpack
import pytest

from dy73.notices import Moved, Snapshot
from dy73.wire.codec import Malformed, NoticeDecoder
from dy73_client import Refused
from dy73_client.api import connection
from dy73_client.api.view import first_view, moved_view
from tests.harness import eventually
from tests.mock_socket import MockSocket

FACTS = {
    "table": 1, "game": "doubles", "rules": 1, "options": {}, "stage": "playing",
    "seats": ["Ada", "Bo"], "presence": ["here", "here"], "watchers": [], "opener": "Ada",
    "leaders": [0],
    "seat_range": [2, 6], "kept_events": None, "paused": False, "best": None, "winners": [],
    "closed": None, "rematch": [], "repeatable": False, "pledges": [], "placings": [],
    "outcomes": [], "secrets": False,
}  # fmt: skip
EVENT = {"kind": "roll", "seat": 0, "faces": [1, 2]}
STEPS = [[0, -1, "begin", [EVENT]]]
SNAPSHOT = ["snapshot", 5, FACTS, [0], [["roll"], []], None, 1, STEPS, {"attempts": [0, 0]}]
MOVED = ["moved", 6, 1, 0, "roll", [EVENT], [["set", ["attempts", 0], 1]], [[], ["roll"]], 4.5]


def packed(*messages):
    return b"".join(map(msgpack.packb, messages))


class MockServer:
    """Greets properly, then answers each request with whatever `answer` makes of its id."""

    def __init__(self):
        self.greeting = packed(["welcome", "Ada", 0, False, "", 2], SNAPSHOT)
        self.answer = lambda number: packed(["done", number, None])
        self.hellos = 0
        self._socket = MockSocket()
        self.invite = self._socket.invite
        self.stop = threading.Event()
        self.thread = threading.Thread(target=self._serve)
        self.thread.start()

    def _serve(self):
        with contextlib.closing(self._socket) as socket:
            while not self.stop.is_set():
                if received := socket.receive(20):
                    peer, body = received
                    kind, number, *_ = msgpack.unpackb(body)
                    self.hellos += kind == "hello"
                    fixed = {"hello": self.greeting, "ping": packed(["pong", 0, None])}
                    fixed["prove"] = socket.proof()
                    socket.send(peer, fixed.get(kind) or self.answer(number))

    def once(self, nonsense):
        """Puts this before the next answer."""
        sensible = self.answer

        def answer(number):
            self.answer = sensible
            return nonsense + sensible(number)

        self.answer = answer


@pytest.fixture
def mock():
    server = MockServer()
    yield server
    server.stop.set()
    server.thread.join()


def with_field(message, index, value):
    return [*message[:index], value, *message[index + 1 :]]


@pytest.mark.parametrize(
    "nonsense",
    [
        b"\xc1",
        packed(7),
        packed([["moved"]]),
        packed(["moved", 6]),
        packed(with_field(MOVED, 1, 9)),  # a gap in seq
        packed(with_field(MOVED, 5, [3])),
        packed(with_field(MOVED, 6, [["set", [], 3]])),
        packed(with_field(MOVED, 6, [["slide", ["absent"], 3]])),
        packed(with_field(MOVED, 7, [1, 2])),
        packed(with_field(SNAPSHOT, 3, [2])),
        packed(with_field(SNAPSHOT, 2, {})),
        packed(with_field(SNAPSHOT, 2, FACTS | {"placings": [1]})),
        packed(with_field(SNAPSHOT, 7, [["three", 0, "roll", []]])),
        packed(["ask-reveal", [1]]),
        packed(["new-invite", "no invite"]),
    ],
    ids=lambda nonsense: nonsense[:12].hex(),
)
def test_nonsense_is_never_shown_and_a_fresh_connection_puts_it_right(mock, connect, nonsense):
    shown = []
    ada = connect(mock, "Ada", on_news=shown.append)
    before = ada.view
    mock.once(nonsense)
    ada.act("roll")
    assert mock.hellos == 2
    assert all(view == before for view in shown)


def test_what_a_later_server_may_add_is_passed_over(mock, connect):
    ada = connect(mock, "Ada")
    mock.once(packed(["fanfare", 1], [*MOVED, "more"], ["chat", 1, 1, "B\x1b[2Jo", "h\ni"]))
    ada.act("roll")
    assert (mock.hellos, ada.view.state) == (1, {"attempts": [1, 0]})
    assert [(line.name, line.text) for line in ada.chat] == [("Bo", "h i")]


def test_a_later_servers_words_keys_and_longer_steps_are_let_through(mock, connect):
    facts = FACTS | {"stage": "voting", "presence": ["here", "dozing"], "weather": "fine"}
    snapshot = with_field(with_field(SNAPSHOT, 2, facts), 7, [[*STEPS[0], "more"]])
    mock.greeting = packed(["welcome", "Ada", 0, False, "", 2], snapshot)
    view = connect(mock, "Ada").view
    assert (view.stage, view.presence[1], view.events) == ("voting", "dozing", [EVENT])
    assert view.placings == []


@pytest.mark.parametrize(
    "result", [None, [1], {"tables": 1}, {"facts": FACTS, "steps": [[]], "more": False}]
)
def test_a_nonsensical_answer_is_a_connection_error(mock, connect, result):
    ada = connect(mock, "Ada")
    mock.answer = lambda number: packed(["done", number, result])
    for call in (ada.tables, ada.saves, ada.leaderboard, ada.finished, lambda: ada.replay(1)):
        with pytest.raises(ConnectionError, match="sense"):
            call()


def test_a_server_that_greets_with_nonsense_is_a_connection_error(mock, connect):
    mock.greeting = b"\xc1"
    with pytest.raises(ConnectionError, match="not making sense"):
        connect(mock, "Ada", patience=1.5)


def test_a_server_that_never_gives_a_real_answer_does_not_hang_the_caller(
    mock, connect, monkeypatch
):
    ada = connect(mock, "Ada")
    ada._connection._patience = 1
    mock.answer = lambda number: packed(["refusal", number, "too-fast", "Slow down."])
    with pytest.raises(Refused, match="Slow down"):
        ada.start()
    monkeypatch.setattr(connection, "LONGEST_REQUEST", 0.2)
    mock.answer = lambda number: packed(["done", number + 1, None])
    with pytest.raises(ConnectionError, match="not answer"):
        ada.start()
    assert eventually(lambda: ada.connected)


def spoiled(value, luck):
    """A copy with one part, at any depth, replaced."""
    if isinstance(value, list | dict) and value and luck.random() < 0.85:
        value = copy.copy(value)
        key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = spoiled(value[key], luck)
        return value
    return luck.choice([None, -1, 9, 2**63, 1.5, "x", b"x", [], [[]], [9], {}, True])


def test_a_view_made_from_spoiled_notices_is_whole_or_is_not_made():
    luck, made = random.Random(1), 0
    for _ in range(1500):
        try:
            snapshot, move = NoticeDecoder().feed(packed(*spoiled([SNAPSHOT, MOVED], luck)))
            if (type(snapshot), type(move)) != (Snapshot, Moved):
                continue
            view = moved_view(first_view(snapshot), move)
        except (Malformed, TypeError, ValueError):  # the last two: there are not two notices
            continue
        made += 1
        assert all(type(text) is str for text in (*view.actions, *view.seats, view.game))
        assert all(type(event["kind"]) is str for event in view.events)
        assert all(view.seats[seat] is not None for seat in (*view.mine, *view.winners))
        assert type(view.state) is dict
    assert 0 < made < 1500

import contextlib
import re
from typing import Literal, TypedDict

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dy73.notices import Chat, Done, Pong
from dy73.requests import Act, Say
from dy73.wire import codec
from dy73.wire.codec import Malformed, NoticeDecoder, NoticeEncoder, decode_request, encode_request
from dy73.wire.patch import patched
from dy73.wire.shapes import misfit
from tests.harness import ROOT


def test_a_request_is_its_kind_its_id_and_its_fields():
    data = encode_request(7, Act(1, 2, "roll", None))
    assert msgpack.unpackb(data) == ["act", 7, 1, 2, "roll", None]
    assert decode_request(data) == (7, Act(1, 2, "roll", None))


def test_a_lone_surrogate_is_sent_as_a_question_mark():
    assert decode_request(encode_request(1, Say("a\udc80"))) == (1, Say("a?"))


@pytest.mark.parametrize(
    ("message", "number", "words"),
    [
        ({"kind": "ping"}, 0, "one msgpack array"),
        (["ping", True], 0, "one msgpack array"),
        (["ping", -1], 0, "between 0"),
        (["dance", 3], 3, "no request called 'dance'"),
        (["join", 3], 3, r"'join' takes table \(int\)"),
        (["join", 3, True], 3, r"'join' takes table \(int\)"),
    ],
)
def test_a_malformed_request_keeps_its_id_where_it_has_one(message, number, words):
    with pytest.raises(Malformed, match=words) as caught:
        decode_request(msgpack.packb(message))
    assert caught.value.request == number


@given(st.integers(0, 15), st.binary(max_size=12))
def test_a_damaged_request_is_read_whole_or_called_malformed(place, noise):
    data = encode_request(7, Act(1, 2, "roll", None))
    with contextlib.suppress(Malformed):
        damaged = data[:place] + noise + data[place + 1 :]
        number, request = decode_request(damaged)
        assert decode_request(encode_request(number, request)) == (number, request)


@given(st.integers(1, 40))
def test_notices_survive_being_cut_into_frames_anywhere(size):
    notices = [Chat(1, None, "李雷", "🧀"), Pong(), Done(2, {"a": [1]})]
    stream, decoder = b"".join(map(NoticeEncoder().encode, notices)), NoticeDecoder()
    frames = [stream[start : start + size] for start in range(0, len(stream), size)]
    assert [notice for frame in frames for notice in decoder.feed(frame)] == notices


def test_the_manual_lists_every_message_with_its_fields():
    manual = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| ([a-z_, ]*?) ?\| [^|]*\|$", manual, re.MULTILINE)
    shapes = {**codec._REQUESTS, **codec._NOTICES}
    assert dict(rows) == {kind: ", ".join(each.message._fields) for kind, each in shapes.items()}


def test_a_patch_makes_a_new_state_and_leaves_the_old():
    old = {"tick": 1, "snakes": [{"body": [2, 1]}, {"body": [5]}]}
    changes = [
        ("set", ("tick",), 2),
        ("slide", ("snakes", 0, "body"), 3),
        ("push", ("snakes", 1, "body"), 6),
    ]
    assert patched(old, changes) == {"tick": 2, "snakes": [{"body": [3, 2]}, {"body": [6, 5]}]}
    assert old == {"tick": 1, "snakes": [{"body": [2, 1]}, {"body": [5]}]}


class Row(TypedDict):
    seat: int | None
    stage: Literal["over"]


@pytest.mark.parametrize(
    ("rows", "path"),
    [
        ([{"seat": None, "stage": "later", "extra": 1}], None),
        ([{"seat": 1, "stage": "over"}, {"seat": True, "stage": "over"}], "[1].seat"),
        ([{"seat": 1}], "[0].stage"),
        ({}, ""),
    ],
)
def test_a_misfit_is_named_by_its_path(rows, path):
    assert misfit(rows, list[Row]) == path

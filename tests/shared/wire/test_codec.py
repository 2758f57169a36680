import contextlib
import re
import tracemalloc

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dy73.notices import ChatLine, Done, Moved, Pong
from dy73.requests import Act, Hello, Say
from dy73.wire import codec
from dy73.wire.codec import Malformed, NoticeDecoder, decode_request, encode_notice, encode_request
from dy73.wire.patch import patched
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
        (["act", 2**62, 1, 2, "roll", None], 0, "between 0"),
        (["act", 3, 1, 2, "roll"], 3, r"seat \(int or nil\)"),
        (["open", 3, "dice", {b"key": 1}], 3, r"options \(dict\)"),
        (["hello", 3, 2, "another shape"], 3, "upgrade DY-73 on the server"),
        (["dance", 3], 3, "no request called 'dance'"),
        (["join", 3], 3, r"'join' takes table \(int\)"),
        (["join", 3, True], 3, r"'join' takes table \(int\)"),
    ],
)
def test_a_malformed_request_keeps_its_id_where_it_has_one(message, number, words):
    with pytest.raises(Malformed, match=words) as caught:
        decode_request(msgpack.packb(message))
    assert caught.value.request == number


def test_a_request_may_have_further_fields_or_lack_those_with_defaults():
    assert decode_request(msgpack.packb(["act", 7, 1, 2, "up", 0, {}])) == (7, Act(1, 2, "up", 0))
    assert decode_request(msgpack.packb(["say", 7, "hi", {}])) == (7, Say("hi"))
    hello = Hello(1, "login", "Ada", None, 5)
    assert decode_request(msgpack.packb(["hello", 0, 1, "login", "Ada", None, 5])) == (0, hello)


HUGE_VALUES = {
    "long list": b"\xdd\x00\xff\xff\xff",
    "long map": b"\xdf\x00\xff\xff\xff",
    "long list as a key": b"\x81\xdd\x00\xff\xff\xff",
    "deep": b"\x91" * 8000,
    "deep and long": b"\xdc\x10\x00" * 2000,
}


@pytest.mark.parametrize("value", HUGE_VALUES)
@pytest.mark.parametrize("start", [["act", 1, 1, 2, "up", 0, None], ["open", 1, "", {"a": None}]])
def test_a_value_that_cannot_fit_in_its_request_is_malformed_and_gets_no_memory(start, value):
    data = msgpack.packb(start).removesuffix(msgpack.packb(None)) + HUGE_VALUES[value]
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            decode_request(data)
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()


PLAIN_DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=20,
)


@settings(max_examples=40)
@given(PLAIN_DATA)
def test_a_notice_is_plain_msgpack_in_its_shortest_form(result):
    assert encode_notice(Done(1, result)) == msgpack.packb(["done", 1, result])


class Wrapped:
    __slots__ = ("value",)


@pytest.mark.parametrize("value", [Wrapped(), 2**64, -(2**63) - 1])
def test_a_notice_with_an_object_or_a_huge_number_in_it_is_never_encoded(value):
    with pytest.raises((TypeError, OverflowError)):
        encode_notice(Moved(1, 0, 0, "roll", [], {"cups": [value]}, [[]], None))


@given(st.integers(0, 15), st.binary(max_size=12))
def test_a_damaged_request_is_read_whole_or_called_malformed(place, noise):
    data = encode_request(7, Act(1, 2, "roll", None))
    with contextlib.suppress(Malformed):
        damaged = data[:place] + noise + data[place + 1 :]
        number, request = decode_request(damaged)
        assert decode_request(encode_request(number, request)) == (number, request)


@pytest.mark.parametrize("size", [1, 2, 7, 40])
def test_notices_survive_being_cut_into_frames_anywhere(size):
    notices = [ChatLine(1, None, "李雷", "🧀"), Pong(), Done(2, {"a": [1]})]
    stream, decoder = b"".join(map(encode_notice, notices)), NoticeDecoder()
    frames = [stream[start : start + size] for start in range(0, len(stream), size)]
    assert [notice for frame in frames for notice in decoder.feed(frame)] == notices


def test_the_manual_lists_every_message_with_its_fields():
    manual = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| ([a-z_, ]*?) ?\| [^|]*\|$", manual, re.MULTILINE)
    shapes = codec.REQUESTS | codec.NOTICES
    assert dict(rows) == {kind: ", ".join(each.__struct_fields__) for kind, each in shapes.items()}


def test_a_patch_makes_a_new_state_and_leaves_the_old():
    old = {"tick": 1, "snakes": [{"body": [2, 1]}, {"body": [5]}]}
    changes = [
        ("set", ("tick",), 2),
        ("slide", ("snakes", 0, "body"), 3),
        ("push", ("snakes", 1, "body"), 6),
    ]
    assert patched(old, changes) == {"tick": 2, "snakes": [{"body": [3, 2]}, {"body": [6, 5]}]}
    assert old == {"tick": 1, "snakes": [{"body": [2, 1]}, {"body": [5]}]}

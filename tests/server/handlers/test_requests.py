"""Bad requests are refused with a reason, and change nothing."""

from types import UnionType
from typing import Literal, get_args, get_origin

import msgpack
import pytest
import zmq
from hypothesis import given, settings
from hypothesis import strategies as st

from dy73.notices import Done, Goodbye, Moved, Pong, Refusal, Welcome
from dy73.requests import MAX_REQUEST, PROTOCOL
from dy73.wire.codec import REQUESTS
from tests.harness import play_out, seat_together


def test_an_illegal_or_out_of_turn_action_changes_nothing(ada, bo, refused):
    seat_together("best-of-five", ada, bo)
    before = ada.view
    refused("illegal", "You can: roll", ada.act, "cheat")
    refused("illegal", "You can: roll", ada.act, "roll\0")
    refused("illegal", "You can: roll", ada.act, "save")
    refused("illegal", "not your turn", bo.act, "roll")
    refused("forbidden", "not your seat", bo.act, "roll", seat=0)
    refused("forbidden", "not your seat", ada.act, "roll", seat=-1)
    refused("malformed", "action", ada.act, 7)
    refused("malformed", "cannot be sent", ada.act, object())
    refused("limit", "8 kB", ada.act, "r" * MAX_REQUEST)
    assert ada.view == before
    ada.act("roll")
    assert ada.view.seq == before.seq + 1


def test_each_stage_refuses_what_belongs_to_another(ada, bo, cy, refused):
    for call in (ada.start, ada.add_computer, ada.rematch, ada.pause, lambda: ada.act("roll")):
        refused("illegal", "not at a table", call)
    table = ada.open("high-die")
    refused("illegal", "needs 2 players", ada.start)
    refused("illegal", "not started", ada.act, "roll")
    bo.join(table)
    refused("forbidden", "Only Ada", bo.start)
    refused("forbidden", "Only Ada", bo.add_computer)
    ada.start()
    refused("illegal", "already started", ada.start)
    refused("illegal", "already started", cy.join, table)
    refused("illegal", "already started", ada.add_guest, "Di")
    refused("illegal", "middle of a game", ada.open, "bingo")
    refused("illegal", "not over", ada.rematch)
    play_out(ada, bo)
    refused("illegal", "is over", ada.act, "roll")
    refused("missing", "no open table", cy.join, table)


@pytest.mark.parametrize(
    ("game", "options", "code", "words"),
    [
        ("chess", {}, "missing", "There are: high-die"),
        ("doubles", {"load": "x"}, "malformed", "no option 'load'"),
        ("bingo", {"saved": {}}, "malformed", "no option 'saved'"),
        ("bingo", {"load": 3}, "malformed", "name of a saved game"),
        ("bingo", {"load": "absent.bng"}, "missing", "no saved game"),
        ("doubles", {"turn_seconds": {1: 2}}, "malformed", "cannot be sent"),
        ("snake", {"mode": "maze"}, "malformed", "classic, arena, trails"),
        ("snake", {"trail": 1}, "malformed", "trail must be"),
        *[
            ("dice", {"turn_seconds": seconds}, "malformed", "turn_seconds is a number")
            for seconds in (-1, float("nan"), float("inf"), "5", True)
        ],
    ],
)
def test_a_bad_game_or_option_leaves_the_asker_at_their_table(
    ada, refused, game, options, code, words
):
    table = ada.open("doubles")
    refused(code, words, ada.open, game, **options)
    assert [each["table"] for each in ada.tables()] == [ada.view.table] == [table]


@pytest.mark.parametrize("body", [b"", b"\xc1", b"\x90", b"\x91" * 2000, b"\xdd\xff\xff\xff\xff"])
def test_bytes_that_are_no_request_are_refused(server, wire, body):
    client = wire(server)
    client.socket.send(body)
    refusal = client.answer()
    assert (refusal.request, refusal.code) == (0, "malformed")


def test_a_request_before_hello_is_told_to_greet(server, wire):
    client = wire(server)
    client.send("lobby", 1)
    assert client.expect(Goodbye) == Goodbye("Say hello first.", False)


def test_a_hello_of_another_protocol_says_which_side_to_upgrade(server, wire):
    client = wire(server)
    client.send("hello", 0, PROTOCOL + 1, {"any": "shape"})
    refusal = client.answer()
    assert refusal.code == "version"
    assert "upgrade DY-73 on the server" in refusal.text


def test_a_message_of_several_frames_drops_its_sender_only(server, ada, wire):
    client = wire(server)
    client.hello("Bo")
    client.socket.send_multipart([msgpack.packb(["open", 1, "dice", {}]), b"", b"more"])
    assert client.answer().text == "A request is a single frame."
    assert client.expect(Goodbye).final
    assert ada.tables() == []
    assert [player["name"] for player in ada.players()] == ["Ada"]


def test_a_frame_over_the_limit_ends_the_connection_unread(server, ada, wire):
    client = wire(server)
    client.hello("Bo")
    assert client.ask("say", "x" * (MAX_REQUEST - 20)).code == "limit"
    with client.socket.get_monitor_socket(zmq.EVENT_DISCONNECTED) as hang_ups:
        client.send("say", 2, "x" * (MAX_REQUEST + 100))
        assert hang_ups.poll(15_000)
        client.socket.disable_monitor()
    assert not client.socket.poll(0)
    assert ada.tables() == []


def test_a_resent_request_applies_once(server, wire):
    client = wire(server)
    client.hello("Ada")
    client.ask("open", "bingo", {})
    for request in (["add-computer"], ["say", "hi"]):
        assert isinstance(client.ask(*request), Done)
        client.send(request[0], client.number, *request[1:])
        assert client.answer() == Done(client.number, None)
    client.ask("bye")
    again = wire(server)
    assert again.hello("Ada").facts["seats"] == ["Ada", "DY-73"]
    again.send("say", client.number - 1, "hi")
    assert isinstance(again.answer(), Done)
    again.ask("lobby")
    assert again.heard.count(b"\xa2hi") == 1


def test_a_resent_move_applies_once_even_after_a_restart(server, wire, restart, limit):
    limit(SEALING_SECONDS=0)
    client = wire(server)
    client.hello("Ada")
    client.ask("open", "dice", {})
    client.ask("start")
    client.ask("act", 1, 1, "roll d6", None)
    again = wire(restart(server))
    assert again.hello("Ada").length == 2
    again.send("act", client.number, 1, 1, "roll d6", None)
    assert again.answer() == Done(client.number, None)
    again.send("act", client.number - 1, 1, 1, "roll d6", None)
    assert again.answer().code == "stale"
    again.ask("act", 1, 1, "roll d8", None)
    moved = again.expect(Moved)
    assert (moved.step, moved.seat, moved.action) == (2, 0, "roll d8")


def test_a_late_hello_from_the_same_run_does_not_end_the_client(server, wire):
    live, late, other = wire(server), wire(server), wire(server)
    live.hello("Ada", run=1)
    late.hello("Ada", run=1)
    assert not live.expect(Goodbye).final
    other.hello("Ada", run=2)
    assert late.expect(Goodbye).final


NUMBERS = st.sampled_from([0, 1, 2, -1, 2**62, 2**63, 2**64 - 1, -(2**63)])
WORDS = st.sampled_from(["dice", "bingo", "snake", "roll d6", "draw", "save", "up", "Bo", "load"])
TEXT = WORDS | st.text(max_size=30)
ANYTHING = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.floats() | TEXT | st.binary(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
OPTION = st.sampled_from(["mode", "load", "turn_seconds", b"load"])
OF_TYPE = {
    int: NUMBERS,
    str: TEXT,
    bool: st.booleans(),
    dict: st.dictionaries(OPTION, ANYTHING, max_size=1),
    type(None): st.none(),
    Literal: st.sampled_from(["ask", "yes", "no", "perhaps"]),
}


def of_type(shape):
    parts = get_args(shape) if isinstance(shape, UnionType) else [shape]
    return st.one_of(OF_TYPE[get_origin(part) or part] for part in parts)


WELL_SHAPED = st.one_of(
    st.tuples(st.just(kind), *map(of_type, request.__annotations__.values()))
    for kind, request in REQUESTS.items()
    if kind != "bye"
)
MISSHAPEN = st.tuples(st.sampled_from(sorted(REQUESTS.keys() - {"bye"})) | TEXT, ANYTHING)


def test_generated_requests_each_get_an_answer_and_cause_no_fault(
    server, ada, bo, wire, limit, caplog
):
    seat_together("cheese-galaxy", ada, bo, turn_seconds=0)
    before = ada.view
    limit(SEALING_SECONDS=0)
    client = wire(server)
    client.hello("Fuzz")

    @settings(max_examples=80)
    @given(st.lists(WELL_SHAPED | MISSHAPEN, max_size=6), st.binary(max_size=20))
    def survives(requests, noise):
        for request in requests:
            answer = client.ask(*request)
            assert answer.request == client.number
            assert isinstance(answer, Done) or (answer.code != "fault" and answer.text)
        client.socket.send(noise)
        assert isinstance(client.answer(), Refusal)

    survives()
    client.send("ping", 0)
    client.expect(Pong)
    assert not any(isinstance(notice, Welcome | Goodbye) for notice in client.unread)
    assert (ada.view.step, ada.view.seats, ada.view.over) == (before.step, before.seats, False)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]

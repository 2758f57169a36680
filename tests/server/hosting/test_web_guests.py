"""A guest at the browser door: their client, their page's messages, and how their stay ends."""

import contextlib
import hashlib
import json
from pathlib import Path

import psutil
import pytest

from dy73_server.hosting.web import guest, guests
from tests.harness import eventually
from tests.newcomer import ROOM
from tests.server.hosting.command import is_gone
from tests.server.hosting.door_server import WebServer
from tests.server.hosting.web_page import BINARY, Page, Polling, WebSocket, answer_on


def client_of(transport):
    return psutil.Process(transport.ask(describe=True)["pid"])


def paint(screen, frame):
    """Apply a frame's changes to `screen`, and return all of its text."""
    for y, x, _, cells in frame.get("runs", []):
        screen.update({(y, column): cell for column, cell in enumerate(cells, x)})
    return "".join(cell for _, cell in sorted(screen.items()))


def test_a_guest_joins_with_the_real_client_and_is_never_sent_the_invite(tmp_path, shorten):
    shorten({"web.guest.SILENT_SECONDS": 0.1})  # this page sends no heartbeats
    with (
        WebServer(tmp_path / "data") as door,
        contextlib.closing(WebSocket(Page(door).enter())) as page,
    ):
        page.send({"size": [100, 30], "touch": False, "repaint": True})
        screen, has_name = {}, False
        while True:
            frame = page.receive()
            text, seen = paint(screen, frame), frame["frame"]
            assert door.code not in text + json.dumps(frame)
            if ROOM in text:
                break
            if frame.get("field") and not has_name:
                page.send({"text": "Bo", "edit": 1, "frame": seen}, {"key": "enter", "frame": seen})
                has_name = True
            elif not has_name:
                page.send({"key": " ", "frame": seen})  # any key passes the introduction


def test_messages_go_both_ways_in_order(shared_web, attach):
    page = attach(Page(shared_web).enter())
    messages = [{"text": "two\nlines,   and 🎲"}, {"nested": [{"n": 1}]}, {}]
    page.send(*messages)
    assert [page.receive()["echo"] for _ in messages] == messages
    page.heartbeat()
    assert len(page.ask(write=1, of=1000_000)["filler"]) == 1000_000


def test_half_an_emoji_is_not_misbehaviour(shared_web, attach):
    assert attach(Page(shared_web).enter()).ask(text="a\ud83c") == {"echo": {"text": "a?"}}


def test_a_socket_greets_a_ticket_and_is_not_compressed(shared_web, closing):
    socket = closing(WebSocket(Page(shared_web).enter()))
    assert socket.greeting == {"pong": True}
    assert "Sec-WebSocket-Extensions" not in socket.headers


@pytest.mark.parametrize("ticket", ["made-up", ["a list"], None])
def test_an_unknown_ticket_is_gone(shared_web, ticket):
    page = Page(shared_web)
    assert page.post("poll", {"ticket": ticket}).status == 410
    assert page.post("send", {"ticket": ticket, "messages": []}).status == 410
    assert WebSocket(page, str(ticket)).greeting is None


def test_a_page_can_give_up_its_socket_and_poll(shared_web, closing):
    page = Page(shared_web).enter()
    socket, polling = closing(WebSocket(page)), Polling(page)
    waiting = page.begin("POST", "poll", {"ticket": page.ticket})
    assert socket.rest() == []
    assert WebSocket(page).greeting is None  # one that opens late must not take the lines
    polling.send({"n": 1})
    assert json.loads(answer_on(waiting).body) == {"echo": {"n": 1}}


def test_an_abandoned_poll_swallows_nothing(shared_web):
    page = Page(shared_web).enter()
    polling = Polling(page)
    abandoned = page.begin("POST", "poll", {"ticket": page.ticket})
    polling.heartbeat()
    abandoned.close()
    polling.heartbeat()
    assert polling.ask(n=1) == {"echo": {"n": 1}}


def test_a_poll_with_nothing_to_say_is_answered_empty(open_web, shorten):
    shorten({"web.routes.POLL_SECONDS": 200})
    page = Page(open_web()).enter()
    answer = page.post("poll", {"ticket": page.ticket})
    assert (answer.status, answer.body) == (200, b"")


def test_a_client_has_its_own_folder_and_none_of_the_hosts_environment(open_web, monkeypatch):
    monkeypatch.setenv("BORE_SECRET", "the host's")
    monkeypatch.setenv("SYSTEMROOT", r"C:\Windows")
    door = open_web()
    page = Page(door).enter()
    client = Polling(page).ask(describe=True)
    home = door.data / "web" / "guests" / hashlib.sha256(page.guest.encode()).hexdigest()
    environment = client["environment"]
    assert Path(client["folder"]) == Path(environment["DY73_HOME"]) == home
    assert (environment["DY73_INVITE"], environment["SYSTEMROOT"]) == (door.invite, r"C:\Windows")
    assert not {"the host's", door.host_key} & set(environment.values())


def test_a_new_ticket_keeps_the_client_and_sends_the_older_page_away(shared_web, attach):
    page = Page(shared_web).enter()
    older = attach(page)
    client = client_of(older)
    newer = attach(page.enter())
    assert older.endings() == ["elsewhere"]
    assert client_of(newer) == client


def test_an_older_page_gets_no_more_output_and_is_not_heard(shared_web):
    page = Page(shared_web).enter()
    older = Polling(page)
    older.send({"n": 1})
    newer = Polling(page.enter())
    older.send({"exit": 0})
    assert [message.get("end") for message in older.rest()] == ["elsewhere"]
    newer.send({"n": 2})
    assert {"echo": {"n": 2}} in iter(newer.receive, None)


def test_only_a_guests_last_few_tickets_are_remembered(shared_web):
    page = Page(shared_web).enter()
    first = Polling(page)
    for _ in range(guests.TICKETS_PER_GUEST):
        page.enter()
    assert first.send() == 410


def test_heartbeats_keep_a_client_and_silence_ends_it(open_web, shorten, attach):
    shorten({"web.guest.SILENT_SECONDS": 6, "web.guest.MESSAGE_BURST": 0.001})
    door = open_web()
    page = Page(door).enter()
    beating = attach(page)
    client = beating.ask(describe=True)
    silent = attach(Page(door).enter())
    silent.send({"describe": True})
    eventually(lambda: beating.heartbeat() or len(door.children()) == 2)
    assert silent.endings() == []
    assert client_of(beating).pid == client["pid"]
    assert beating.rest() == []
    again = attach(page.enter()).ask(describe=True)
    assert again["folder"] == client["folder"] and again["pid"] != client["pid"]


def test_a_closed_socket_ends_the_client_unless_the_page_comes_back(open_web, shorten, closing):
    shorten({"web.guest.RETURN_SECONDS": 4, "web.guest.SILENT_SECONDS": 0.01})
    door = open_web()
    reloading, polling, gone = pages = [Page(door).enter() for _ in range(3)]
    clients = []
    for page in pages:
        socket = WebSocket(page)
        clients.append(client_of(socket))
        socket.close()
        if page is reloading:
            page.enter()
        elif page is polling:
            assert client_of(Polling(page)) == clients[-1]
    eventually(lambda: is_gone(clients[-1]))
    assert [is_gone(client) for client in clients] == [False, False, True]
    assert Polling(gone).rest() == []


def test_a_client_that_lingers_is_killed_before_the_next_one_starts(open_web, shorten):
    shorten({"web.guest_process.EXIT_SECONDS": 8})
    page = Page(open_web()).enter()
    polling = Polling(page)
    lingering = psutil.Process(polling.ask(linger=True)["pid"])
    polling.send("not an object")
    page.enter()
    assert is_gone(lingering)
    assert client_of(Polling(page)) != lingering


@pytest.mark.parametrize(("status", "endings"), [(0, ["left"]), (3, ["left", "crashed"])])
def test_all_that_a_client_wrote_before_it_exited_arrives(shared_web, attach, status, endings):
    page = attach(Page(shared_web).enter())
    client = client_of(page)
    page.send({"write": 50, "of": 1000}, {"exit": status})
    eventually(lambda: is_gone(client))
    messages = page.rest()
    assert [message["number"] for message in messages[:50]] == list(range(50))
    assert [message["end"] for message in messages[50:]] == endings
    if status:
        assert "failed (3) the last words" in shared_web.log.read_text()
        assert "last words" not in json.dumps(messages)


def test_a_client_that_writes_an_endless_line_has_crashed(shared_web, attach):
    page = attach(Page(shared_web).enter())
    page.send({"write": 1, "of": 5_000_000})
    assert page.endings() == ["crashed"]


def test_a_client_that_cannot_start_has_crashed(shared_web, attach):
    page = Page(shared_web)
    home = hashlib.sha256(page.guest.encode()).hexdigest()
    (shared_web.data / "web" / "guests" / home).write_text("a file is in the folder's place")
    assert attach(page.enter()).endings() == ["crashed"]


@pytest.mark.parametrize(
    "messages",
    [
        [{"text": "x" * guest.MESSAGE_BYTES}],
        [{"text": "é" * (guest.MESSAGE_BYTES // 2)}],
        [["a list"]],
        [{"round_trip": float("nan")}],
        [{}] * (guest.MESSAGE_BURST * 3),
    ],
    ids=["long", "long in bytes", "no object", "no number", "flood"],
)
def test_bad_messages_end_only_that_guest(shared_web, attach, messages):
    friend, rude = attach(Page(shared_web).enter()), attach(Page(shared_web).enter())
    client = client_of(rude)
    rude.send(*messages)
    assert rude.endings() == ["misbehaved"]
    eventually(lambda: is_gone(client))
    assert friend.ask(n=1) == {"echo": {"n": 1}}


@pytest.mark.parametrize(
    "frames",
    [[(b"{",)], [(b"[" * 4000,)], [(b"{}", BINARY)], [(b"ping",)] * (guest.MESSAGE_BURST * 3)],
    ids=["no JSON", "deep", "binary", "flood of pings"],
)
def test_bad_frames_end_the_guest(shared_web, frames):
    socket = WebSocket(Page(shared_web).enter())
    for frame in frames:
        socket.send_frame(*frame)
    assert socket.endings() == ["misbehaved"]


def test_a_frame_too_large_to_read_ends_the_guest(shared_web):
    socket = WebSocket(Page(shared_web).enter())
    client = client_of(socket)
    socket.send_frame(b" " * 70_000)
    assert all("end" in message for message in socket.rest())
    eventually(lambda: is_gone(client))


def test_messages_that_are_not_a_list_end_the_guest(shared_web):
    page = Page(shared_web).enter()
    page.post("send", {"ticket": page.ticket, "messages": {"n": 1}})
    assert Polling(page).endings() == ["misbehaved"]


def test_a_burst_of_messages_is_allowed(shared_web, attach):
    page = attach(Page(shared_web).enter())
    messages = [{"n": number} for number in range(guest.MESSAGE_BURST - 1)]
    page.send(*messages)
    assert [page.receive()["echo"] for _ in messages] == messages


def test_a_page_that_does_not_read_loses_its_ticket_and_can_enter_again(shared_web, attach):
    page = Page(shared_web).enter()
    deaf = attach(page)
    client = deaf.ask(describe=True)
    lines = 40
    deaf.send({"write": lines, "of": 500_000}, {"create": "done"})
    eventually(Path(client["folder"], "done").exists)
    assert len(deaf.rest()) < lines
    newer = attach(page.enter())
    newer.send({"describe": True})
    assert client["pid"] in (message.get("pid") for message in iter(newer.receive, None))


def test_pages_are_told_when_the_server_stops_and_nothing_outlives_it(open_web, closing):
    door = open_web()
    socket, page = closing(WebSocket(Page(door).enter())), Page(door).enter()
    waiting = page.begin("POST", "poll", {"ticket": page.ticket})
    socket.heartbeat()
    processes = door.children()
    door.close()
    assert socket.endings() == ["stopped"]
    assert json.loads(answer_on(waiting).body)["end"] == "stopped"
    assert len(processes) == 3 and all(map(is_gone, processes))
    assert "Traceback" not in door.log.read_text()

"""What the browser door serves to strangers, and all that it refuses them."""

import contextlib
import gzip
import json
import socket
from unittest import mock

import pytest
from aiohttp.test_utils import make_mocked_request

from dy73_server.hosting.doors import limits
from dy73_server.hosting.web import connections, guards, guests, routes
from dy73_server.hosting.web.page_files import PAGE_FOLDER
from tests.harness import eventually
from tests.server.hosting import web_page
from tests.server.hosting.command import counts_processes
from tests.server.hosting.web_page import UPGRADE, Page, Polling, WebSocket, wait_to_be_cut_off

WEB_URL = "https://games.example.org/arcade"


def behind_proxy(door, forwarded):
    headers = {"Host": "games.example.org", "Origin": "https://games.example.org"}
    return Page(door, headers=headers | {"X-Forwarded-For": forwarded})


# The page's files


@pytest.mark.parametrize(
    ("path", "name", "content_type"),
    [
        ("", "index.html", "text/html"),
        ("main.js", "main.js", "text/javascript"),
        ("style.css", "style.css", "text/css"),
        ("face.svg", "face.svg", "image/svg+xml"),
    ],
)
def test_files_are_served_with_their_types_and_revalidated(shared_web, path, name, content_type):
    page = Page(shared_web, headers={"Origin": None})
    plain, packed = page.get(path), page.get(path, {"Accept-Encoding": "gzip, deflate"})
    assert plain.body == gzip.decompress(packed.body) == (PAGE_FOLDER / name).read_bytes()
    assert packed.headers["Content-Encoding"] == "gzip"
    assert plain.headers["Content-Type"] == f"{content_type}; charset=utf-8"
    assert page.get(path, {"If-None-Match": plain.headers["ETag"]}).status == 304
    assert page.get(path, {"If-None-Match": 'W/"older"'}).status == 200


@pytest.mark.parametrize(
    "path", ["../door.py", "..%2fdoor.py", "page/main.js", "messages.d.ts", "enter", "socket"]
)
def test_nothing_else_is_served(shared_web, path):
    answer = Page(shared_web).get(path)
    assert (answer.status, answer.body.decode()) == (404, routes.NOT_FOUND)


def test_every_answer_confines_the_page(shared_web):
    page = Page(shared_web)
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self';"
        " connect-src 'self'{}; img-src 'self' data:;"
        " frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    )
    own_socket = f" ws://127.0.0.1:{shared_web.web_port}"
    for answer, allowed in [
        (page.get(), own_socket),
        (page.get("nothing"), own_socket),
        (page.post("enter", {}), own_socket),
        (page.get(headers={"Host": "x; script-src *"}), ""),
    ]:
        assert answer.headers["Content-Security-Policy"] == policy.format(allowed)
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert answer.headers["Cache-Control"] == "no-cache"


# Where a request comes from


@pytest.mark.parametrize(
    ("peer", "is_answered"),
    [
        *[(peer, True) for peer in ("127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.1.20")],
        *[(peer, True) for peer in ("169.254.3.4", "100.64.0.1", "::ffff:192.168.1.20")],
        *[(peer, True) for peer in ("::1", "fd12::1", "fe80::1%eth0")],
        *[(peer, False) for peer in ("198.51.100.7", "172.32.0.1", "100.128.0.1")],
        *[(peer, False) for peer in ("::ffff:198.51.100.7", "2001:db8::1", "2002:c0a8:114::1")],
    ],
)
def test_only_private_peers_are_answered(peer, is_answered):
    transport = mock.Mock(get_extra_info={"peername": (peer, 50000)}.get)
    headers = {"Host": "192.168.1.2:7380", "X-Forwarded-For": "192.168.1.20"}
    request = make_mocked_request("GET", "/", headers, transport=transport)
    assert guards.Guards(None).refusal(request) == (None if is_answered else guards.NOT_NEARBY)


@pytest.mark.parametrize("host", ["192.168.1.20:7380", "[fd12::1]:80", "localhost", "dy73.test:1"])
def test_a_host_that_no_other_site_can_have_is_answered(shared_web, host):
    Page(shared_web, headers={"Host": host, "Origin": f"http://{host}"}).enter()


@pytest.mark.parametrize(
    "host", ["example.org", "127.0.0.1.example.org", "a.test.example.org", "laptop.local", "a@::1"]
)
def test_a_name_that_could_be_rebound_is_refused(shared_web, host):
    page = Page(shared_web, headers={"Host": host, "Origin": f"http://{host}"})
    for answer in (page.get(), page.post("enter", {}), page.get("socket", UPGRADE)):
        assert (answer.status, answer.body.decode()) == (403, guards.WRONG_NAME)
        assert answer.headers["Content-Type"].startswith("text/plain")


@pytest.mark.parametrize("origin", [None, "null", "http://example.org", "http://127.0.0.1:1"])
def test_another_origin_can_neither_post_nor_open_a_socket(shared_web, origin):
    page = Page(shared_web).enter()
    page.headers["Origin"] = origin
    body = {"secret": shared_web.secret, "guest": page.guest, "ticket": page.ticket}
    answers = [page.post(path, body) for path in ("enter", "poll", "send")]
    for answer in [*answers, page.get("socket", UPGRADE)]:
        assert (answer.status, answer.body.decode()) == (403, guards.OTHER_SITE)


# The secret


@counts_processes
def test_visitors_without_the_secret_start_no_process_and_leave_no_folder(open_web):
    door = open_web()
    page = Page(door)
    for wrong in ("", door.code, door.secret[:-1], "ключ\ud83c"):
        assert page.knock(wrong) == (403, "wrong")
    for body in [
        b"",
        b"\xff",
        b"[" * 50_000,
        [door.secret],
        {"secret": 1, "guest": page.guest},
        {"secret": door.secret},
        {"secret": door.secret, "guest": "../" * 10 + "ab"},
        {"secret": door.secret, "guest": page.guest + "\n"},
    ]:
        answer = page.post("enter", body)
        assert (answer.status, json.loads(answer.body)["end"]) == (400, "malformed")
    assert page.post("enter", b" " * (routes.BODY_BYTES + 1)).status == 413
    assert page.get().status == 200 and WebSocket(page, door.secret).greeting is None
    assert len(door.children()) == 1
    assert list((door.data / "web" / "guests").iterdir()) == []


def test_different_wrong_secrets_lock_an_address_out_but_one_repeated_does_not(open_web):
    door = open_web()
    for _ in range(limits.WRONG_CODES * 2):
        assert Page(door).knock("an-old-link") == (403, "wrong")
    friend = Polling(Page(door).enter())
    for guess in range(limits.WRONG_CODES - 1):
        page = Page(door, headers={"X-Forwarded-For": f"10.0.0.{guess}"})  # there is no proxy
        assert page.knock(f"guess {guess}") == (403, "wrong")
    assert Page(door).knock() == (429, "locked")
    assert friend.ask(n=1) == {"echo": {"n": 1}}


def test_a_replaced_link_stops_working_and_guests_who_are_in_stay(open_web, connect):
    door = open_web()
    old_secret, page = door.secret, Page(door).enter()
    inside = Polling(page)
    host = connect(door, "Ada", host_key=door.host_key)
    host.replace_invite()
    eventually(lambda: host.browser_link == door.link)
    eventually(lambda: Page(door).knock() == (200, None))
    assert page.knock(old_secret) == (403, "wrong")
    assert inside.ask(n=1) == {"echo": {"n": 1}}
    newcomer = Polling(Page(door).enter()).ask(describe=True)
    assert newcomer["environment"]["DY73_INVITE"] == door.invite


def test_the_log_holds_no_secret_and_no_ticket(open_web):
    door = open_web()
    page = Page(door).enter()
    page.knock("nearly" + door.secret)
    page.get(f"?{door.secret}")
    with web_page.connect(door) as garbled:
        garbled.sendall(f"GET /{door.secret} {page.ticket}\r\n\r\n".encode())
        wait_to_be_cut_off(garbled)
    polling = Polling(page)
    polling.send({"exit": 1})
    assert polling.endings() == ["left", "crashed"]
    log = door.log.read_text()
    assert "a guest came in from 127.0.0.1" in log and "a wrong code came from 127.0.0.1" in log
    assert not [each for each in (door.secret, door.code, page.ticket, page.guest) if each in log]


# Limits


def test_a_full_door_refuses_only_newcomers_who_have_the_secret(open_web, shorten):
    shorten({"web.guests.MAX_GUESTS": limits.MAX_GUESTS / 2})
    door = open_web()
    first, second, third = Page(door).enter(), Page(door).enter(), Page(door)
    assert (third.knock(), third.knock("guess")) == ((503, "full"), (403, "wrong"))
    first.enter()
    Polling(second).send({"exit": 0})
    eventually(lambda: third.knock() == (200, None))


def test_a_guest_and_an_address_can_start_only_so_many_clients(open_web, shorten):
    shorten(
        {
            "web.guests.STARTS_BY_ONE_GUEST": guests.STARTS_BY_ONE_GUEST / 2,
            "web.guests.STARTS_FROM_ONE_ORIGIN": guests.STARTS_FROM_ONE_ORIGIN / 3,
            "web.guests.STARTS_PER_SECOND": 1000,
        }
    )
    door = open_web()
    restless = Page(door)
    for _ in range(2):
        Polling(restless.enter()).send("not an object")
    assert restless.knock() == (429, "locked")
    friend = Page(door).enter()
    assert Page(door).knock() == (429, "locked")
    friend.enter()  # their client is running, so nothing starts


def test_strangers_connections_are_limited_and_a_guests_socket_is_not_one(open_web, shorten):
    shorten({"web.connections.CONNECTIONS_FROM_ONE_ORIGIN": 32})
    allowed = connections.CONNECTIONS_FROM_ONE_ORIGIN // 32
    door = open_web()
    with contextlib.ExitStack() as held:
        friend = held.enter_context(contextlib.closing(WebSocket(Page(door).enter())))
        friend.heartbeat()
        crowd = [held.enter_context(web_page.connect(door)) for _ in range(allowed + 1)]
        assert crowd.pop().recv(1) == b""
        for stranger in crowd:
            stranger.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b" 200 " in stranger.recv(100)
        friend.heartbeat()


def test_a_stranger_who_dawdles_is_cut_off_and_a_guest_is_not(open_web, shorten, closing):
    shorten({"web.connections.IDLE_SECONDS": 20, "web.guest.MESSAGE_BURST": 0.001})
    door = open_web()
    page = Page(door).enter()
    friend = closing(WebSocket(page))
    unfinished_head = closing(web_page.connect(door))
    unfinished_head.sendall(b"GET / HTTP/1.1\r\nHost: ")
    dawdlers = [
        closing(web_page.connect(door)),
        unfinished_head,
        closing(page.begin("POST", "enter", headers={"Content-Length": "100"})).sock,
        closing(page.begin("GET", "socket", headers=UPGRADE)).sock,
        closing(page.begin("GET", "")).sock,
    ]
    for dawdler in dawdlers:
        dawdler.setblocking(False)
        eventually(lambda dawdler=dawdler: friend.heartbeat() or has_closed(dawdler), timeout=4)


def has_closed(connection: socket.socket):
    try:
        return connection.recv(65536) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


@pytest.mark.parametrize(
    "headers",
    [{"Cookie": "x" * 9000}, {f"X-{number}": "x" for number in range(connections.MAX_HEADERS * 2)}],
    ids=["long", "many"],
)
def test_headers_are_bounded(shared_web, headers):
    assert Page(shared_web).get(headers=headers).status == 400


# Behind the host's proxy


def test_behind_a_proxy_the_door_is_on_loopback_and_has_the_proxys_name(open_web, closing):
    door = open_web(web_url=WEB_URL)
    assert door.link == f"{WEB_URL}/#{door.secret}"
    page = behind_proxy(door, "198.51.100.7")
    for path in ("", "arcade/", "main.js", "arcade/main.js"):  # a proxy may remove its own part
        assert page.get(path).status == 200
    assert "'self' wss://games.example.org;" in page.get().headers["Content-Security-Policy"]
    assert closing(WebSocket(page.enter())).ask(n=1) == {"echo": {"n": 1}}
    page.headers["Host"] = f"127.0.0.1:{door.web_port}"  # as nginx sends by default
    page.enter()
    for host in ("example.org", "dy73.test"):
        assert page.get(headers={"Host": host}).status == 403
    for origin in ("http://games.example.org", f"http://127.0.0.1:{door.web_port}"):
        assert page.request("POST", "enter", {}, {"Origin": origin}).status == 403


def test_behind_a_proxy_limits_are_counted_by_the_address_that_it_adds(open_web):
    door = open_web(web_url=WEB_URL)
    for guess in range(limits.WRONG_CODES):
        behind_proxy(door, f"10.0.0.{guess}, 198.51.100.7").knock(f"guess {guess}")
        behind_proxy(door, None).knock(f"guess {guess}")
    assert behind_proxy(door, "198.51.100.7").knock() == (429, "locked")
    behind_proxy(door, "198.51.100.7, 198.51.100.8").enter()
    behind_proxy(door, None).enter()  # a proxy that names nobody must not lock everybody out

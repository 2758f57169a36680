"""What the page does at the browser door, with no browser: plain requests, and a WebSocket."""

import contextlib
import http.client
import json
import secrets
import socket
import struct
from collections import deque
from types import SimpleNamespace

TIMEOUT = 15
TEXT, BINARY, CLOSE = 1, 2, 8
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Extensions": "permessage-deflate",
}


class Page:
    """One browser. `headers` replace its usual ones, and one that is None is left out."""

    def __init__(self, door, guest=None, headers=None):
        self.door, self.guest = door, guest or secrets.token_hex(16)
        address = f"127.0.0.1:{door.web_port}"
        self.headers = {"Host": address, "Origin": f"http://{address}"} | (headers or {})

    def begin(self, method, path, body=None, headers=None):
        """Send a request, and return the connection that its answer will come on."""
        connection = http.client.HTTPConnection("127.0.0.1", self.door.web_port, TIMEOUT)
        if not isinstance(body, bytes | None):
            body = json.dumps(body).encode()
        headers = self.headers | (headers or {})
        connection.request(method, f"/{path}", body, {k: v for k, v in headers.items() if v})
        return connection

    def request(self, method, path, body=None, headers=None):
        return answer_on(self.begin(method, path, body, headers))

    def get(self, path="", headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, body):
        return self.request("POST", path, body)

    def knock(self, secret=None):
        """Try to enter. Returns the status, and the kind of refusal if there is one."""
        secret = self.door.secret if secret is None else secret
        answer = self.post("enter", {"secret": secret, "guest": self.guest})
        said = json.loads(answer.body)
        if answer.status == 200:
            self.ticket = said["ticket"]
        else:
            assert said["text"].endswith(".")
        return answer.status, said.get("end")

    def enter(self):
        assert self.knock() == (200, None)
        return self


def answer_on(connection):
    with contextlib.closing(connection):
        answer = connection.getresponse()
        return SimpleNamespace(status=answer.status, headers=answer.headers, body=answer.read())


class Transport:
    """Either way of talking to the guest's client."""

    def ask(self, **message):
        self.send(message)
        return self.receive()

    def rest(self):
        """Every message, until the door has no more."""
        return list(iter(self.receive, None))

    def endings(self):
        return [message["end"] for message in self.rest() if "end" in message]


class Polling(Transport):
    def __init__(self, page):
        self._page, self._ticket = page, page.ticket
        self._lines = deque()

    def send(self, *messages):
        return self._page.post("send", {"ticket": self._ticket, "messages": messages}).status

    def heartbeat(self):
        assert self.send() == 204

    def receive(self):
        """The next message, or None if the ticket is no longer good."""
        while not self._lines:
            answer = self._page.post("poll", {"ticket": self._ticket})
            if answer.status == 410:
                return None
            assert answer.status == 200
            self._lines.extend(filter(None, answer.body.split(b"\n")))
        return json.loads(self._lines.popleft())

    def close(self):
        pass


class WebSocket(Transport):
    """It has sent its ticket, and `greeting` is the door's answer."""

    def __init__(self, page, ticket=None):
        self._connection = page.begin("GET", "socket", headers=UPGRADE)
        self._socket = self._connection.sock
        self._stream = self._socket.makefile("rb")
        assert b" 101 " in self._stream.readline()
        self.headers = http.client.parse_headers(self._stream)
        self.send_frame((ticket or page.ticket).encode())
        self.greeting = self.receive()

    def send(self, *messages):
        for message in messages:
            self.send_frame(json.dumps(message).encode())

    def heartbeat(self):
        self.send_frame(b"ping")
        assert self.receive() == {"pong": True}

    def send_frame(self, data, kind=TEXT):
        """The mask is all zeros, which leaves the data as it is."""
        final, masked = 0x80, 0x80
        if len(data) < 126:
            head = struct.pack("!BB4x", final | kind, masked | len(data))
        elif len(data) < 2**16:
            head = struct.pack("!BBH4x", final | kind, masked | 126, len(data))
        else:
            head = struct.pack("!BBQ4x", final | kind, masked | 127, len(data))
        self._socket.sendall(head + data)

    def receive(self):
        """The next message, or None if the door has closed the socket."""
        with contextlib.suppress(ConnectionError):
            head = self._stream.read(2)
            if head and head[0] & 0x0F != CLOSE:
                length = head[1]
                if length >= 126:
                    length = int.from_bytes(self._stream.read(2 if length == 126 else 8))
                return json.loads(self._stream.read(length))
        self.close()
        return None

    def close(self):
        self._stream.close()
        self._connection.close()


def connect(door):
    return socket.create_connection(("127.0.0.1", door.web_port), TIMEOUT)


def wait_to_be_cut_off(connection):
    with contextlib.suppress(ConnectionError):
        while connection.recv(65536):
            pass

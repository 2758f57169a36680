"""A relay that speaks bore's protocol, as a program.

    small_relay.py ADDRESS PORT SECRET MOST_LINES

It prints its control port, and then a line for each call to that port. It hangs up on a call that
would be one more than `MOST_LINES` at once.
"""

import contextlib
import hashlib
import hmac
import json
import socket
import subprocess
import sys
import threading
import uuid


class SmallRelay:
    """The program, running. After `kill()`, `start()` brings it back on the same port."""

    def __init__(self, host="127.0.0.1", port=0, secret="", within=(), most_lines=10_000):
        self._most_lines = most_lines
        self.host, self.port, self.secret, self._within = host, port, secret, within
        self.start()

    @property
    def address(self):
        return f"{self.host}:{self.port}"

    def start(self):
        command = [sys.executable, "-S", "-P", __file__, self.host, str(self.port), self.secret]
        command.append(str(self._most_lines))
        self.process = subprocess.Popen([*self._within, *command], stdout=subprocess.PIPE)
        self.port = int(self.process.stdout.readline())

    def kill(self):
        """Returns how often it was called."""
        self.process.kill()
        with self.process:
            return 0 if self.process.stdout.closed else len(self.process.stdout.readlines())

    close = kill


def say(line, message):
    line.sendall(json.dumps(message).encode() + b"\0")


def hear(line):
    data = b""
    while (byte := line.recv(1)) != b"\0":
        if not byte:
            raise ConnectionError
        data += byte
    return json.loads(data)


def in_the_background(work, *arguments):
    def quietly():
        with contextlib.suppress(OSError):
            work(*arguments)

    threading.Thread(target=quietly, daemon=True).start()


def answer(line, host, secret, waiting):
    with line:
        if secret:
            say(line, {"Challenge": str(challenge := uuid.uuid4())})
            key = hashlib.sha256(secret.encode()).digest()
            if hear(line) != {"Authenticate": hmac.new(key, challenge.bytes, "sha256").hexdigest()}:
                say(line, {"Error": "invalid secret"})
                line.recv(1024)
                return
        match hear(line):
            case {"Hello": port}:
                hold_port(line, host, port, waiting)
            case {"Accept": ticket} if guest := waiting.pop(ticket, None):
                with guest:
                    in_the_background(carry, guest, line)
                    carry(line, guest)


def hold_port(line, host, port, waiting):
    try:
        listener = socket.create_server((host, port), backlog=512)
    except OSError:
        say(line, {"Error": "port already in use"})
        return
    with listener, contextlib.ExitStack() as at_the_end:
        listener.settimeout(0.2)
        say(line, {"Hello": listener.getsockname()[1]})
        while True:
            say(line, "Heartbeat")
            with contextlib.suppress(TimeoutError):
                waiting[ticket := str(uuid.uuid4())] = listener.accept()[0]
                at_the_end.callback(drop, waiting, ticket)
                say(line, {"Connection": ticket})


def drop(waiting, ticket):
    """bore drops a guest who was never accepted after ten seconds. This does so sooner."""
    if guest := waiting.pop(ticket, None):
        guest.close()


def carry(source, sink):
    try:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            sink.sendall(data)
    finally:
        sink.shutdown(socket.SHUT_RDWR)


def main(host, port, secret, most_lines):
    control, waiting = socket.create_server((host, int(port)), backlog=512), {}
    print(control.getsockname()[1], flush=True)
    lines = []
    while True:
        line, _ = control.accept()
        print("called", flush=True)
        lines = [each for each in lines if each.fileno() >= 0]
        if len(lines) < int(most_lines):
            lines.append(line)
            in_the_background(answer, line, host, secret, waiting)
        else:
            line.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

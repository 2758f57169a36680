"""Thousands of thin clients on one thread, which speak the wire protocol directly.

A `Player` has a thread of its own, so thousands of those would measure the load generator.
"""

import resource
import select
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgpack
import zmq

from dy73.commit_reveal import commitment_to, new_secret
from dy73.invite import parse_invite
from dy73.proof import server_keys
from dy73.requests import PROTOCOL

Script = Iterator[Callable[[], object]]  # a generator that yields each condition to wait for
STALL_SECONDS = 30


class Bot:
    def __init__(self, socket: zmq.Socket[bytes], name: str) -> None:
        self.socket = socket
        self.facts: dict[str, Any] = {}
        self.actions: list[list[str]] = []
        self.step = 0
        self.sent = 0
        self.answered = 0
        self.greeted = False
        self.spoke = 0.0
        self.on_move: Callable[[list[Any]], None] | None = None
        self._secret = ""
        self._stream = msgpack.Unpacker(read_size=4096)
        self.tell("hello", PROTOCOL, new_secret(), name, None, 1)

    @property
    def stage(self) -> str | None:
        return self.facts.get("stage")

    def ask(self, kind: str, *fields: object) -> Callable[[], bool]:
        self.sent += 1
        self._send((kind, self.sent, *fields))
        return lambda: self.answered == self.sent

    def tell(self, kind: str, *fields: object) -> None:
        self._send((kind, 0, *fields))

    def _send(self, message: tuple[object, ...]) -> None:
        self.socket.send(msgpack.packb(message))
        self.spoke = time.monotonic()

    def read(self) -> bool:
        heard = False
        while self.socket.get(zmq.EVENTS) & 1:
            self._stream.feed(self.socket.recv())
            for notice in self._stream:
                self._hear(notice)
            heard = True
        return heard

    def _hear(self, notice: list[Any]) -> None:
        kind = notice[0]
        if kind == "moved":
            self.step, self.actions = notice[2] + 1, notice[7]
            if self.on_move:
                self.on_move(notice)
        elif kind == "done":
            self.answered = notice[1]
        elif kind in ("snapshot", "changed"):
            self.facts, self.actions = notice[2], notice[4]
            self.step = notice[6] if kind == "snapshot" else self.step
        elif kind == "welcome":
            self.greeted = True
        elif kind == "ask-commit":
            self._secret = new_secret()
            self.tell("commit", notice[1], commitment_to(self._secret))
        elif kind == "ask-reveal":
            self.tell("reveal", self._secret)
        elif kind == "goodbye" or (kind == "refusal" and notice[1]):
            raise RuntimeError(notice)


class Crowd:
    def __init__(self, invite: str) -> None:
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536), hard))
        self._invite = parse_invite(invite)
        self._context = zmq.Context()
        self._context.set(zmq.MAX_SOCKETS, 8192)
        self._poll = select.epoll()
        self._bots: dict[int, Bot] = {}
        self._pinged = time.monotonic()

    def group(self, *names: str) -> list[Bot]:
        """Connect bots and wait for their welcomes, as the server limits new connections."""
        bots = []
        for name in names:
            socket = self._context.socket(zmq.DEALER)
            socket.curve_serverkey = server_keys(self._invite.code)[0]
            socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()
            socket.connect(f"tcp://{self._invite.address}")
            bots.append(Bot(socket, name))
            self._bots[socket.fileno()] = bots[-1]
            self._poll.register(socket.fileno(), select.EPOLLIN)
        self.run([(bots, iter([lambda: all(bot.greeted for bot in bots)]))])
        return bots

    def run(self, scripts: Iterable[tuple[list[Bot], Script]]) -> None:
        """Run each group's script to its end."""
        groups = dict(enumerate(scripts))
        group_of = {bot: number for number, (bots, _) in groups.items() for bot in bots}
        waits: dict[int, Callable[[], object]] = dict.fromkeys(groups, lambda: True)
        to_check = set(groups)
        progress = time.monotonic()
        while True:
            for number in to_check & waits.keys():
                bots, script = groups[number]
                # Sending can swallow a socket's signal, so each is read again after it.
                while sum(bot.read() for bot in bots) or waits[number]():
                    if waits[number]():
                        if (wait := next(script, None)) is None:
                            del waits[number]
                            break
                        waits[number], progress = wait, time.monotonic()
            if not waits:
                return
            ready = [self._bots[handle] for handle, _ in self._poll.poll(0.5)]
            now = time.monotonic()
            if now - self._pinged > 0.25:  # `Player` pings too, which adds to the server's load
                self._pinged = now
                quiet = [bot for bot in self._bots.values() if bot.greeted and now - bot.spoke > 1]
                for bot in quiet:
                    bot.tell("ping")
                ready += quiet
            to_check = {group_of.get(bot, -1) for bot in ready if bot.read()}
            if now - progress > STALL_SECONDS:
                raise TimeoutError("The server has stopped answering.")

    def close(self) -> None:
        for bot in self._bots.values():
            bot.tell("bye")
        self._context.destroy(linger=1000)
        self._poll.close()


def seat(bots: list[Bot], game: str, computers: int = 0, **options: object) -> Script:
    opener, *others = bots
    yield opener.ask("open", game, options)
    for bot in others:
        yield bot.ask("join", opener.facts["table"])
    for _ in range(computers):
        yield opener.ask("add-computer")
    yield opener.ask("start")
    yield lambda: all(bot.stage == "playing" for bot in bots)

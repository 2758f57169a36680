"""A connection that mends itself, and gets each request applied exactly once.

Its own thread does all the talking, so it stays alive while its owner thinks.
"""

import contextlib
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import zmq

from dy73.invite import Invite, join_address, parse_invite
from dy73.notices import (
    Done,
    Goodbye,
    Moved,
    NewInvite,
    NoTable,
    Notice,
    Pong,
    Proof,
    Refusal,
    ServerStopping,
    Snapshot,
    Welcome,
)
from dy73.proof import login_for, proved_key
from dy73.refusal import Code, Refused
from dy73.requests import Act, Bye, Hello, Prove, Request, Steer
from dy73.wire.codec import encode_request
from dy73_client.api import open_files
from dy73_client.api.round_trips import RoundTrips
from dy73_client.api.server_socket import Dropped, ServerSocket, addresses, ask_door_for_port

PING_SECONDS = 1.0
SILENCE_SECONDS = 2.5  # then the line is taken for dead; it doubles while that does not help
LONGEST_SILENCE = 10.0
FIRST_REDIAL, LAST_REDIAL = 0.02, 1.0
LONGEST_REQUEST = 60.0
NEW_CODE_SECONDS = 3.0  # allowed for dialling again when the invite is replaced
UNSENT_KEYS = 16  # more than this many waiting is a flood
UNPROVED = (
    "The server at {} did not prove that it made this invite, so it was told nothing."
    " Ask the host to run DY-73 2.0 or later, and to send you the current invite."
)


class BadProof(Exception):
    """The server has given no proof, or a wrong one."""


class Connection:
    def __init__(
        self,
        invite: Invite,
        door: int | None,
        hello: Hello,
        token: str,
        patience: float,
        deliver: Callable[[Notice], None],
        notify: Callable[[], object],
    ) -> None:
        """`deliver` gets the notices about tables and chat; `notify` follows any news at all.

        The login in `hello` is made from the token, once the server has proved itself.
        With `door`, the invite came from an ssh line, and that port is asked for the game's.
        """
        if shortage := open_files.shortage():
            raise ConnectionError(shortage)
        self.round_trips = RoundTrips()
        self.pings: dict[str, int] = {}
        self.news = threading.Condition()  # held while notices are applied
        self.welcome: Welcome | None = None
        self.connected = False
        self._trouble = f"No DY-73 server answered at {invite.address}."
        self.stopped_by_host = False  # until the server is back
        self.ended: Exception | None = None  # why there will be no further connection
        self.invite = invite
        self._door = door
        self._redial_until = 0.0
        self._token = token
        self._server_key: bytes | None = None  # as last proved
        self._proved = self._greeted = False  # on this line
        self._hello = hello
        # One that cannot be sent is refused here, not in the thread.
        encode_request(0, hello._replace(login=login_for(token, b"")))
        self._patience = patience
        self._deliver = deliver
        self._notify = notify
        self._heard = time.perf_counter()
        self._one_at_a_time = threading.Lock()
        self._next_in_line = threading.Lock()  # so that one thread's run of requests starves none
        self._number = 0  # of the latest request
        self._unanswered: bytes | None = None
        self._answer: Done | Refusal | None = None
        self._outgoing: deque[bytes] = deque()
        self._woken, self._wake = socket.socketpair()
        self._wake.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="dy73-connection", daemon=True)

    @property
    def trouble(self) -> str:
        return "The host has stopped the server." if self.stopped_by_host else self._trouble

    @property
    def redialling(self) -> bool:
        """Whether it is moving to a new code. A request that is made meanwhile just waits."""
        return not self.ended and time.perf_counter() < self._redial_until

    def open(self) -> None:
        self._thread.start()
        try:
            with self.news:
                self._wait_for(lambda: self.connected, self._patience, LONGEST_REQUEST)
        except BaseException:
            self.close()
            raise

    def request(self, request: Request) -> Any:
        """Wait for the answer. A request that is cut off is sent again with the same id."""
        with self._next_in_line:
            self._one_at_a_time.acquire()
        try:
            give_up = time.perf_counter() + self._patience
            while True:
                answer = self._exchange(request, self._patience, LONGEST_REQUEST)
                if isinstance(answer, Done):
                    return answer.result
                if answer.code != "too-fast" or time.perf_counter() > give_up:
                    raise Refused(answer.text, cast(Code, answer.code))
                time.sleep(0.05)
        finally:
            self._one_at_a_time.release()

    def tell(self, request: Request) -> None:
        """Send now or never, and want no answer."""
        if self.connected and (
            type(request) not in (Act, Steer) or len(self._outgoing) < UNSENT_KEYS
        ):
            self._send(encode_request(0, request))

    def close(self) -> None:
        patience = NEW_CODE_SECONDS if self.redialling else 0.5
        if (self.connected or self.redialling) and self._one_at_a_time.acquire(blocking=False):
            with contextlib.suppress(ConnectionError, Refused):
                self._exchange(Bye(), patience, patience)
            self._one_at_a_time.release()
        self._end(ConnectionError("This player has been closed."))
        if threading.current_thread() is not self._thread:
            self._thread.join(0.5)  # it may be stuck looking up a name

    def _exchange(self, request: Request, patience: float, longest: float) -> Done | Refusal:
        with self.news:
            # Another client with this token may have used ids since our last.
            self._number = max(self._number, self.welcome.last_request if self.welcome else 0) + 1
            self._unanswered, self._answer = encode_request(self._number, request), None
            if self.connected:
                self._send(self._unanswered)
            try:
                self._wait_for(lambda: self._answer is not None, patience, longest)
            finally:
                self._unanswered = None
            return cast(Done | Refusal, self._answer)

    def _wait_for(self, condition: Callable[[], bool], patience: float, longest: float) -> None:
        began = time.perf_counter()
        while not condition():
            if self.ended:
                raise self.ended
            left = min(max(began, self._heard) + patience, began + longest) - time.perf_counter()
            if left <= 0 and time.perf_counter() < self._heard + patience:
                raise ConnectionError("The server is there, but did not answer the request.")
            if left <= 0:
                raise ConnectionError(self.trouble)
            self.news.wait(left)

    def _send(self, data: bytes) -> None:
        self._outgoing.append(data)
        self._rouse()

    def _rouse(self) -> None:
        with contextlib.suppress(OSError):
            self._wake.send(b"!")

    def _end(self, why: Exception) -> None:
        with self.news:
            self.ended = self.ended or why
            self.connected = False
            self.news.notify_all()
        self._rouse()

    # The thread

    def _run(self) -> None:
        pause, silence = FIRST_REDIAL, SILENCE_SECONDS
        while not self.ended:
            began = time.perf_counter()
            self._dial_each(silence)
            if self._heard < began and (shortage := open_files.shortage()):
                self._trouble = shortage
            with self.news:
                if self._heard > began + LAST_REDIAL:  # it was working, so try again at once
                    pause, silence = FIRST_REDIAL, SILENCE_SECONDS
                elif time.perf_counter() - began > silence:
                    silence = min(2 * silence, LONGEST_SILENCE)
                self.news.wait_for(lambda: self.ended, pause)
            pause = min(2 * pause, LAST_REDIAL)
        self._woken.close()
        self._wake.close()
        self._notify()

    def _dial_each(self, silence: float) -> None:
        try:
            if self._door:
                self.invite, self._door = ask_door_for_port(self.invite, self._door, silence), None
            candidates = addresses(self.invite)
        except (socket.gaierror, UnicodeError):
            self._trouble = f"No machine called {self.invite.host} could be found."
            return
        except OSError:
            door = join_address(self.invite.host, self._door or self.invite.port)
            self._trouble = f"No DY-73 server answered at {door}."
            return
        began = time.perf_counter()
        for invite in candidates:
            if self.ended or self._heard > began:
                return
            try:
                line = ServerSocket(invite, self._woken)
            except zmq.ZMQError as error:
                self._trouble = f"Cannot connect to {invite.address}: {error}."
                continue
            with contextlib.closing(line):
                self._converse(line, silence if len(candidates) == 1 else silence / 2)
            with self.news:
                was_connected, self.connected = self.connected, False
            if was_connected:
                self._notify()

    def _converse(self, line: ServerSocket, silence: float) -> None:
        self._outgoing.clear()
        self._proved, self._greeted, pinged = False, False, 0.0
        try:
            line.send(encode_request(0, Prove()))
            self._await_handshake(line, silence)
            heard = time.perf_counter()
            while line.secured and not self.ended:
                if (now := time.perf_counter()) >= heard + silence:
                    break
                if self._greeted and now - pinged >= PING_SECONDS:
                    self._outgoing.append(encode_request(0, self.round_trips.ping()))
                    pinged = now
                while self._outgoing and self._proved:
                    data = self._outgoing.popleft()
                    if not line.send(data) and data is self._unanswered:
                        raise Dropped
                next_ping = pinged + PING_SECONDS if self._greeted else heard + silence
                notices = line.wait(min(next_ping, heard + silence) - now)
                if notices is not None:
                    self._apply(line, notices)
                    if self._proved:  # an impostor cannot keep the line by trickling bytes
                        heard, silence = time.perf_counter(), max(silence, SILENCE_SECONDS)
        except Dropped:
            if line.reached:
                self._trouble = (
                    f"Something answered at {self.invite.address}, but not to this invite's code."
                    " Check the code, or ask the host for the current invite."
                )
        except Exception as error:  # whatever a server sends, a fresh start may put it right
            if self._proved:
                self._trouble = f"The server at {self.invite.address} is not making sense: {error}"
            else:
                self._distrust()
            return
        if self._proved:
            self._trouble = f"The server at {self.invite.address} has stopped answering."
        elif line.secured:
            self._trouble = UNPROVED.format(self.invite.address)

    def _check_proof(self, line: ServerSocket, first: Notice) -> None:
        """Say hello if the server's first notice is its proof. Raises `BadProof` otherwise."""
        key = None
        if isinstance(first, Proof):
            key = proved_key(first, line.secret_key, self.invite.code, self._server_key)
        if key is None:
            raise BadProof
        self._proved, self._server_key = True, key
        login, returning = login_for(self._token, key), self.welcome is not None
        line.send(encode_request(0, self._hello._replace(login=login, returning=returning)))

    def _distrust(self) -> None:
        """A player who has been in keeps trying, as the real server may come back."""
        self._trouble, self.stopped_by_host = UNPROVED.format(self.invite.address), False
        if self.welcome is None:
            self._end(ConnectionError(self._trouble))

    def _await_handshake(self, line: ServerSocket, silence: float) -> None:
        """It takes four round trips, so a line that has reached anything gets twice as long."""
        for _ in range(2):
            deadline = time.perf_counter() + silence
            while not (self.ended or line.secured) and (left := deadline - time.perf_counter()) > 0:
                if notices := line.wait(left):
                    self._apply(line, notices)
            if line.secured or not line.reached:
                return
            self._trouble = (  # as a relay does, for a host who has gone
                f"Something answered at {self.invite.address}, but then said nothing."
                " The host may be asleep or offline."
            )

    def _apply(self, line: ServerSocket, notices: list[Notice]) -> None:
        """With none, a part of a long notice has come."""
        if notices and not self._proved:
            self._check_proof(line, notices.pop(0))
        pings = self.pings
        if not notices and self._greeted:
            self.round_trips.held_up()
        with self.news:
            try:
                for notice in notices:
                    self._take(notice)
                if self.connected or (self._greeted and not notices):
                    self._heard = time.perf_counter()
            finally:
                self.news.notify_all()
        if self.pings != pings or any(type(notice) is not Pong for notice in notices):
            self._notify()

    def _take(self, notice: Notice) -> None:
        match notice:
            case Moved():  # first, as nearly every notice is one
                self._deliver(notice)
            case Pong(mark, pings):
                self.round_trips.answered(mark)
                self.pings = pings or {}
            case Done(number) | Refusal(number) if number:
                if number == self._number:
                    self._answer, self._unanswered = notice, None
            case Refusal(_, code, text) if not self.connected:
                if self.welcome and code == "limit":
                    raise Dropped
                lasting = self.welcome or code == "version"
                self._end(ConnectionError(text) if lasting else Refused(text, cast(Code, code)))
            case Goodbye(reason, final):
                if final:
                    self._end(ConnectionError(reason))
                raise Dropped
            case ServerStopping():
                self.stopped_by_host = True
                raise Dropped
            case Welcome():
                self.welcome, self.stopped_by_host, self._greeted = notice, False, True
                self._deliver(notice)
            case NewInvite(invite) if self.welcome:
                if (code := parse_invite(invite).code) != self.invite.code:
                    self._redial_until = time.perf_counter() + NEW_CODE_SECONDS
                self.invite = self.invite._replace(code=code)
                self.welcome = self.welcome._replace(invite=invite)
            case Snapshot() | NoTable() if not self.connected and self.welcome:
                self._deliver(notice)
                self.connected, self._redial_until = not self.ended, 0.0
                if self._unanswered:
                    self._outgoing.append(self._unanswered)
            case _:
                self._deliver(notice)

"""A connection that reconnects by itself, and gets each request applied exactly once.

A thread does all the sending and receiving, so pings go on while the caller is busy.
"""

import contextlib
import socket
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import zmq
from msgspec.structs import replace

from dy73 import notices
from dy73.invite import Invite, join_address, parse_invite
from dy73.notices import Notice
from dy73.proof import login_for, proved_key
from dy73.refusal import Code, Refused
from dy73.requests import Act, Bye, Hello, Ping, Prove, Request, Steer
from dy73.wire.codec import encode_request
from dy73_client.api import server_socket
from dy73_client.api.server_socket import Dropped, ServerSocket, file_shortage

PING_SECONDS = 1.0
# Reconnect after this long with no frame. The wait doubles each time that reconnecting fails.
SILENCE_SECONDS = 2.5
LONGEST_SILENCE = 10.0
SHORTEST_PAUSE, LONGEST_PAUSE = 0.02, 1.0  # between attempts to connect
LONGEST_REQUEST = 60.0
NEW_CODE_SECONDS = 3.0  # the time allowed for reconnecting after the invite is replaced
MAX_QUEUED_MOVES = 16  # `tell` drops moves while this many requests are waiting to be sent
KEPT_PINGS = 10
# The ping that other players are shown changes only if it is out by more than both of these.
STEADY_MS, STEADY_SHARE = 3, 0.15
NO_PROOF = (
    "The server at {} did not prove that it made this invite, so it was told nothing."
    " Ask the host to send you the current invite."
)

Answer = notices.Done | notices.Refusal


class RoundTrips:
    """Measures how long the server takes to answer a ping."""

    def __init__(self) -> None:
        self.seconds: tuple[float, ...] = ()  # the latest, oldest first
        self._ms: int | None = None
        self._mark = 0
        self.unanswered: deque[tuple[int, float]] = deque(maxlen=KEPT_PINGS)  # marks and times

    def ping(self) -> Ping:
        self._mark += 1
        self.unanswered.append((self._mark, time.perf_counter()))
        return Ping(self._mark, self._ms)

    def answered(self, mark: int) -> None:
        if sent := dict(self.unanswered).get(mark):
            self.seconds = (*self.seconds, time.perf_counter() - sent)[-KEPT_PINGS:]
            ms = round(1000 * statistics.median(self.seconds))
            if self._ms is None or abs(ms - self._ms) > max(STEADY_MS, STEADY_SHARE * ms):
                self._ms = ms


@dataclass(eq=False, repr=False)
class Connection:
    invite: Invite
    _door: int | None  # the ssh door's port, if the game's port must be asked for there
    _hello: Hello  # its login is filled in from the token once the server has given its proof
    _token: str
    _patience: float
    _deliver: Callable[[Notice], None]  # called with each notice for the player
    _notify: Callable[[], object]  # called after any change

    def __post_init__(self) -> None:
        if shortage := file_shortage():
            raise ConnectionError(shortage)
        # If the hello cannot be encoded, raise here and not in the thread.
        encode_request(0, replace(self._hello, login=login_for(self._token, b"")))
        self.round_trips = RoundTrips()
        self.pings: dict[str, int] = {}
        self.updated = threading.Condition()  # held while notices are applied
        self.connected = False
        self.stopped_by_host = False  # true from a deliberate stop until the server is back
        self.ended: Exception | None = None  # why there will be no further connection
        self._trouble = f"No DY-73 server answered at {self.invite.address}."
        self._last_welcome: notices.Welcome | None = None  # on any socket
        self._server_key: bytes | None = None  # from the last valid proof
        self._proved = self._welcomed = False  # on the current socket
        self._changing_code_until = 0.0
        self._last_heard = time.perf_counter()
        self._one_at_a_time = threading.Lock()
        self._next_in_line = threading.Lock()  # makes threads take turns at `_one_at_a_time`
        self._last_id = 0
        self._unanswered: bytes | None = None
        self._answer: Answer | None = None
        self._outgoing: deque[bytes] = deque()
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="dy73-connection", daemon=True)

    @property
    def trouble(self) -> str:
        return "The host has stopped the server." if self.stopped_by_host else self._trouble

    @property
    def changing_code(self) -> bool:
        """Whether a reconnection with a new invite code is under way. Requests wait for it."""
        return not self.ended and time.perf_counter() < self._changing_code_until

    def open(self) -> None:
        self._thread.start()
        try:
            with self.updated:
                self._wait_for(lambda: self.connected, self._patience, LONGEST_REQUEST)
        except BaseException:
            self.close()
            raise

    def request(self, request: Request) -> Any:
        """Send a request and return its result. After a reconnection it is sent again."""
        with self._next_in_line:
            self._one_at_a_time.acquire()
        try:
            give_up = time.perf_counter() + self._patience
            while True:
                answer = self._exchange(request, self._patience, LONGEST_REQUEST)
                if isinstance(answer, notices.Done):
                    return answer.result
                if answer.code != "too-fast" or time.perf_counter() > give_up:
                    raise Refused(answer.text, cast(Code, answer.code))
                time.sleep(0.05)
        finally:
            self._one_at_a_time.release()

    def tell(self, request: Request) -> None:
        """Send a request with no wait for an answer. It is dropped if it cannot be sent now."""
        backed_up = type(request) in (Act, Steer) and len(self._outgoing) >= MAX_QUEUED_MOVES
        if self.connected and not backed_up:
            self._send(encode_request(0, request))

    def close(self) -> None:
        patience = NEW_CODE_SECONDS if self.changing_code else 0.5
        if (self.connected or self.changing_code) and self._one_at_a_time.acquire(blocking=False):
            with contextlib.suppress(ConnectionError, Refused):
                self._exchange(Bye(), patience, patience)
            self._one_at_a_time.release()
        self._end(ConnectionError("This player has been closed."))
        if threading.current_thread() is not self._thread:
            self._thread.join(0.5)  # it may be stuck looking up a name

    def _exchange(self, request: Request, patience: float, longest: float) -> Answer:
        """Wait for an answer through `patience` seconds of silence, and `longest` in all."""
        with self.updated:
            if self._last_welcome:  # another client with this token may have used higher ids
                self._last_id = max(self._last_id, self._last_welcome.last_request)
            self._last_id += 1
            self._unanswered, self._answer = encode_request(self._last_id, request), None
            if self.connected:
                self._send(self._unanswered)
            try:
                self._wait_for(lambda: self._answer is not None, patience, longest)
            finally:
                self._unanswered = None
            return cast(Answer, self._answer)

    def _wait_for(self, condition: Callable[[], bool], patience: float, longest: float) -> None:
        began = time.perf_counter()
        while not condition():
            if self.ended:
                raise self.ended
            deadline = min(max(began, self._last_heard) + patience, began + longest)
            left = deadline - time.perf_counter()
            if left <= 0 and time.perf_counter() < self._last_heard + patience:
                raise ConnectionError("The server is there, but did not answer the request.")
            if left <= 0:
                raise ConnectionError(self.trouble)
            self.updated.wait(left)

    def _send(self, data: bytes) -> None:
        self._outgoing.append(data)
        self._wake_thread()

    def _wake_thread(self) -> None:
        with contextlib.suppress(OSError):
            self._wake_writer.send(b"!")

    def _end(self, why: Exception) -> None:
        with self.updated:
            self.ended = self.ended or why
            self.connected = False
            self.updated.notify_all()
        self._wake_thread()

    # The rest runs on the connection's thread.

    def _run(self) -> None:
        pause, silence = SHORTEST_PAUSE, SILENCE_SECONDS
        while not self.ended:
            began = time.perf_counter()
            self._try_each_address(silence)
            if self._last_heard < began and (shortage := file_shortage()):
                self._trouble = shortage
            with self.updated:
                if self._last_heard > began + LONGEST_PAUSE:  # it was working, so try again at once
                    pause, silence = SHORTEST_PAUSE, SILENCE_SECONDS
                elif time.perf_counter() - began > silence:
                    silence = min(2 * silence, LONGEST_SILENCE)
                self.updated.wait_for(lambda: self.ended, pause)
            pause = min(2 * pause, LONGEST_PAUSE)
        self._wake_reader.close()
        self._wake_writer.close()
        self._notify()

    def _try_each_address(self, silence: float) -> None:
        try:
            if self._door:
                self.invite = server_socket.ask_door_for_port(self.invite, self._door, silence)
                self._door = None
            candidates = server_socket.addresses(self.invite)
        except (socket.gaierror, UnicodeError):
            self._trouble = f"No machine called {self.invite.host} could be found."
            return
        except OSError:
            door = join_address(self.invite.host, self._door or self.invite.port)
            self._trouble = f"No DY-73 server answered at {door}."
            return
        began = time.perf_counter()
        for invite in candidates:
            if self.ended or self._last_heard > began:
                return
            try:
                sock = ServerSocket(invite, self._wake_reader)
            except zmq.ZMQError as error:
                self._trouble = f"Cannot connect to {invite.address}: {error}."
                continue
            with contextlib.closing(sock):
                self._run_socket(sock, silence if len(candidates) == 1 else silence / 2)
            with self.updated:
                was_connected, self.connected = self.connected, False
            if was_connected:
                self._notify()

    def _run_socket(self, sock: ServerSocket, silence: float) -> None:
        """Send and receive until the connection drops, or is silent for `silence` seconds."""
        self._outgoing.clear()
        self._proved, self._welcomed, pinged = False, False, 0.0
        try:
            sock.send(encode_request(0, Prove()))
            self._await_handshake(sock, silence)
            heard = time.perf_counter()
            while sock.secured and not self.ended:
                if (now := time.perf_counter()) >= heard + silence:
                    break
                if self._welcomed and now - pinged >= PING_SECONDS:
                    self._outgoing.append(encode_request(0, self.round_trips.ping()))
                    pinged = now
                while self._outgoing and self._proved:
                    data = self._outgoing.popleft()
                    if not sock.send(data) and data is self._unanswered:
                        raise Dropped
                next_ping = pinged + PING_SECONDS if self._welcomed else heard + silence
                received = sock.wait(min(next_ping, heard + silence) - now)
                if received is not None:
                    self._on_frame(sock, received)
                    if self._proved:  # or an impostor could hold the connection by trickling bytes
                        heard, silence = time.perf_counter(), max(silence, SILENCE_SECONDS)
        except Dropped:
            if sock.reached:
                self._trouble = (
                    f"Something answered at {self.invite.address}, but not to this invite's code."
                    " Check the code, or ask the host for the current invite."
                )
        except Exception as error:  # whatever the server sent, reconnecting may put it right
            if self._proved:
                self._trouble = f"The server at {self.invite.address} is not making sense: {error}"
            else:
                self._trouble, self.stopped_by_host = NO_PROOF.format(self.invite.address), False
                if (
                    not self._last_welcome
                ):  # otherwise keep trying, as the real server may come back
                    self._end(ConnectionError(self._trouble))
            return
        if self._proved:
            self._trouble = f"The server at {self.invite.address} has stopped answering."
        elif sock.secured:
            self._trouble = NO_PROOF.format(self.invite.address)

    def _check_proof(self, sock: ServerSocket, first: Notice) -> None:
        """Say hello if the server's first notice is its proof. Raises `ValueError` otherwise."""
        key = None
        if isinstance(first, notices.Proof):
            key = proved_key(first, sock.secret_key, self.invite.code, self._server_key)
        if key is None:
            raise ValueError("The server gave no proof, or a wrong one.")
        self._proved, self._server_key = True, key
        login, returning = login_for(self._token, key), self._last_welcome is not None
        sock.send(encode_request(0, replace(self._hello, login=login, returning=returning)))

    def _await_handshake(self, sock: ServerSocket, silence: float) -> None:
        """Wait for CURVE's handshake. It takes four round trips, so wait twice if TCP connects."""
        for _ in range(2):
            deadline = time.perf_counter() + silence
            while not (self.ended or sock.secured) and (left := deadline - time.perf_counter()) > 0:
                if received := sock.wait(left):
                    self._on_frame(sock, received)
            if sock.secured or not sock.reached:
                return
            self._trouble = (  # a relay does this when the server behind it has gone
                f"Something answered at {self.invite.address}, but then said nothing."
                " The host may be asleep or offline."
            )

    def _on_frame(self, sock: ServerSocket, received: list[Notice]) -> None:
        """Handle the notices in a frame. There are none if it held only part of a long notice."""
        if received and not self._proved:
            self._check_proof(sock, received.pop(0))
        pings_before = self.pings
        if not received and self._welcomed:
            self.round_trips.unanswered.clear()  # their pongs are queued behind the long notice
        with self.updated:
            try:
                for notice in received:
                    self._on_notice(notice)
                if self.connected or (self._welcomed and not received):
                    self._last_heard = time.perf_counter()
            finally:
                self.updated.notify_all()
        if self.pings != pings_before or any(type(each) is not notices.Pong for each in received):
            self._notify()

    def _on_notice(self, notice: Notice) -> None:
        match notice:
            case notices.Moved():  # first, as nearly every notice is one
                self._deliver(notice)
            case notices.Pong(mark, pings):
                self.round_trips.answered(mark)
                self.pings = pings or {}
            case notices.Done(number) | notices.Refusal(number) if number:
                if number == self._last_id:
                    self._answer, self._unanswered = notice, None
            case notices.Refusal(_, code, text) if not self.connected:  # the hello was refused
                if (
                    self._last_welcome and code == "limit"
                ):  # the server is full for now, so try again
                    raise Dropped
                if self._last_welcome or code == "version":
                    self._end(ConnectionError(text))
                else:
                    self._end(Refused(text, cast(Code, code)))
            case notices.Goodbye(reason, final):
                if final:
                    self._end(ConnectionError(reason))
                raise Dropped
            case notices.ServerStopping():
                self.stopped_by_host = True
                raise Dropped
            case notices.Welcome():
                self._last_welcome, self.stopped_by_host, self._welcomed = notice, False, True
                self._deliver(notice)
            case notices.NewInvite(invite) if self._last_welcome:
                if (code := parse_invite(invite).code) != self.invite.code:
                    self._changing_code_until = time.perf_counter() + NEW_CODE_SECONDS
                self.invite = self.invite._replace(code=code)
                self._deliver(notice)
            case notices.Snapshot() | notices.NoTable() if (
                not self.connected and self._last_welcome
            ):
                # This ends the greeting, so requests can be sent.
                self._deliver(notice)
                self.connected, self._changing_code_until = not self.ended, 0.0
                if self._unanswered:
                    self._outgoing.append(self._unanswered)
            case _:
                self._deliver(notice)

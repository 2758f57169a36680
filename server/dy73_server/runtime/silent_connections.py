"""Limits the number of connections that have sent nothing yet. ZeroMQ only limits their time."""

import contextlib
import os
import socket
import struct
import sys
import threading

import zmq

from dy73_server import limits

_STOPPED = zmq.EVENT_MONITOR_STOPPED
_TCP = (socket.AF_INET, socket.AF_INET6)


class SilentConnections:
    """Drops the oldest first, as refusing the newest would let a stranger keep friends out."""

    def __init__(self, router: zmq.Socket[bytes]) -> None:
        self.silent: dict[int, None] = {}  # descriptors, oldest first, until they send something
        self.ports: set[int] = set()  # that the router listens on
        self._router = router
        address = f"inproc://newcomers-{os.urandom(8).hex()}"
        router.monitor(address, zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED | _STOPPED)
        self._events = router.context.socket(zmq.PAIR)
        self._events.rcvhwm = 0  # a full queue would stop ZeroMQ's own thread
        self._events.connect(address)
        self._thread = threading.Thread(target=self._watch, name="dy73-newcomers", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._router.disable_monitor()
        self._thread.join()
        self._events.close(linger=0)

    def _watch(self) -> None:
        while True:
            event, descriptor = struct.unpack("=hi", self._events.recv_multipart()[0])
            if event == _STOPPED:
                return
            self.silent.pop(descriptor, None)
            if event == zmq.EVENT_ACCEPTED:
                self.silent[descriptor] = None
            # Read all events first, as a descriptor may have been reused for another connection.
            if len(self.silent) > limits.NEWCOMERS and not self._events.poll(0):
                for oldest in list(self.silent)[: -limits.NEWCOMERS]:
                    self.silent.pop(oldest, None)
                    self._hang_up(oldest)

    def _hang_up(self, descriptor: int) -> None:
        """Shut the connection down. ZeroMQ notices that, and closes the descriptor itself."""
        if sys.platform == "win32":  # there ZeroMQ would abort, so it is left to time out
            return
        with contextlib.suppress(OSError):
            connection = socket.socket(fileno=descriptor)
            try:
                if connection.family in _TCP and connection.getsockname()[1] in self.ports:
                    connection.shutdown(socket.SHUT_RDWR)
            finally:
                connection.detach()

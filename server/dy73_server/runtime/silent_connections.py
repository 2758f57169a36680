"""Connections that have said nothing yet. ZeroMQ limits how long they take, but not how many."""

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
    """The oldest makes way: turning the newest away would let a stranger keep friends out."""

    def __init__(self, router: zmq.Socket[bytes]) -> None:
        self.silent: dict[int, None] = {}  # descriptors, oldest first. The loop removes a speaker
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
            # While there is more news, a number may have passed to another connection.
            if len(self.silent) > limits.NEWCOMERS and not self._events.poll(0):
                for oldest in list(self.silent)[: -limits.NEWCOMERS]:
                    self.silent.pop(oldest, None)
                    self._hang_up(oldest)

    def _hang_up(self, descriptor: int) -> None:
        """ZeroMQ then finds the connection ended, and closes it itself."""
        if sys.platform == "win32":  # there it aborts the process, so they must time out
            return
        with contextlib.suppress(OSError):
            connection = socket.socket(fileno=descriptor)
            try:
                if connection.family in _TCP and connection.getsockname()[1] in self.ports:
                    connection.shutdown(socket.SHUT_RDWR)
            finally:
                connection.detach()

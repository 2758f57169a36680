"""A server with an ssh door in the test's own process, which costs less than a `Hosted` one."""

import contextlib

import psutil

from dy73_server import Server
from dy73_server.hosting.ssh.door import Door


class DoorServer:
    """It has the attributes of `Hosted`, and they always show the current invite."""

    def __init__(self, data, bind="127.0.0.1", ssh_port=0):
        self.data, self.log = data, data.with_suffix(".log")
        others = psutil.Process().children()
        with contextlib.ExitStack() as parts:
            log = parts.enter_context(self.log.open("wb"))
            server = parts.enter_context(Server(data, bind=bind))
            self.endpoints, self.host_key = server.endpoints, server.host_key
            self.endpoints.open_door(Door(bind, ssh_port), log.fileno())
            (self._child,) = set(psutil.Process().children()) - set(others)
            self.close = parts.pop_all().close

    @property
    def _route(self):
        ways = self.endpoints.ways
        return ways["relayed"] or ways["direct"]

    @property
    def invite(self):
        return self._route["invite"]

    @property
    def code(self):
        return self.invite.rpartition("/")[2]

    @property
    def ssh_line(self):
        return self._route["ssh"]

    @property
    def ssh_port(self):
        return int(self.ssh_line.split()[2])

    @property
    def fingerprint(self):
        return self._route["fingerprint"]

    def children(self):
        """The door's process, and then its ssh users' clients."""
        return [self._child, *self._child.children(recursive=True)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

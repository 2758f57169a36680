"""A server with a door in the test's own process, which costs less than a `Hosted` one."""

import contextlib

import psutil

from dy73_server import Server
from dy73_server.hosting.ssh.door import Door
from dy73_server.hosting.web.link import parse_proxy_url


class ServerWithDoor:
    """It has the attributes of `Hosted`, and they always show the current invite."""

    def __init__(self, data, bind, seed, open_door):
        self.data, self.log = data, data.with_suffix(".log")
        others = set(psutil.Process().children())
        with contextlib.ExitStack() as parts:
            log = parts.enter_context(self.log.open("ab"))
            server = parts.enter_context(Server(data, seed, bind=bind))
            self.endpoints, self.host_key = server.endpoints, server.host_key
            open_door(log.fileno())
            (self._child,) = set(psutil.Process().children()) - others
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

    def children(self):
        """The door's process, and then its guests' clients."""
        return [self._child, *self._child.children(recursive=True)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class DoorServer(ServerWithDoor):
    """A server with its ssh door open."""

    def __init__(self, data, bind="127.0.0.1", ssh_port=0):
        super().__init__(
            data, bind, None, lambda log: self.endpoints.open_door(Door(bind, ssh_port), log)
        )

    @property
    def ssh_line(self):
        return self._route["ssh"]

    @property
    def ssh_port(self):
        return int(self.ssh_line.split()[2])

    @property
    def fingerprint(self):
        return self._route["fingerprint"]


class WebServer(ServerWithDoor):
    """A server with its browser door open. On the same `data`, it has the same link as before."""

    def __init__(self, data, seed=None, bind="127.0.0.1", web_url=None):
        proxy = parse_proxy_url(web_url) if web_url else None
        super().__init__(data, bind, seed, lambda log: self.endpoints.open_web(0, proxy, log))

    @property
    def link(self):
        return self.endpoints.ways["browser"]

    @property
    def secret(self):
        return self.link.partition("#")[2]

    @property
    def web_port(self):
        return self.endpoints._web.port

    def link_at(self, name):
        """The link with another host name, such as one that is not a secure context."""
        return f"http://{name}:{self.web_port}/#{self.secret}"

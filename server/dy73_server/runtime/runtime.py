"""The server's connections to the outside world: the socket, the clock and the worker thread."""

from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker


class Runtime:
    def __init__(self, router: Router, timers: Timers, worker: Worker) -> None:
        self.router = router
        self.sessions = Sessions(router)
        self.timers = timers
        self.worker = worker

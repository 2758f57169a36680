"""What every part of the server works with."""

from dataclasses import dataclass

from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.journal import Journal


@dataclass(frozen=True)
class Services:
    journal: Journal
    router: Router
    errands: Worker
    timers: Timers
    roster: Sessions

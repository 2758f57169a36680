"""What every part of the server works with."""

from dataclasses import dataclass

from dy73_server.runtime.router import Switchboard
from dy73_server.runtime.sessions import Roster
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Errands
from dy73_server.store.journal import Journal


@dataclass(frozen=True)
class Services:
    journal: Journal
    switchboard: Switchboard
    errands: Errands
    timers: Timers
    roster: Roster

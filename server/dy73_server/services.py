"""What every part of the server works with."""

from dataclasses import dataclass

from dy73_server.errands import Errands
from dy73_server.journal import Journal
from dy73_server.roster import Roster
from dy73_server.switchboard import Switchboard
from dy73_server.timers import Timers


@dataclass(frozen=True)
class Services:
    journal: Journal
    switchboard: Switchboard
    errands: Errands
    timers: Timers
    roster: Roster

"""Closes tables that nobody is playing at: after a while, or when the server is full."""

from dataclasses import dataclass

from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.table import Table


@dataclass
class AbandonedTables:
    _timers: Timers
    _registry: Registry
    _referee: Referee

    def __post_init__(self) -> None:
        self._alarm = Alarm()
        self._sweep()

    def make_room(self, for_host: bool) -> None:
        """Make sure that one more table fits, by closing the empty one with the fewest steps."""
        if len(self._registry.open) < limits.TABLES:
            return
        if deserted := self._deserted():
            table = min(deserted, key=lambda t: (t.play.length if t.play else 0, deserted[t]))
            self._referee.close(table, "Nobody was at the table, and its room was needed.")
        elif not for_host:
            raise Refused(f"This server is at its limit of {limits.TABLES:,} tables.", "limit")

    def _deserted(self) -> dict[Table, float]:
        """Return each table with no connected player, and the time when the last one went."""
        return {
            table: since
            for table in self._registry.open.values()
            if (since := table.clock.deserted_since) is not None and self._registry.is_ready(table)
        }

    def _sweep(self) -> None:
        self._timers.after(self._alarm, limits.SWEEP_SECONDS, self._sweep)
        for table, since in self._deserted().items():
            waiting, playing = limits.DESERTED_WAITING_SECONDS, limits.DESERTED_PLAYING_SECONDS
            if self._timers.now() - since >= (playing if table.play else waiting):
                self._referee.close(table, "Nobody came back to the table.")

"""What the tables report. The rooms read these before each commit, and decide what follows."""

from dataclasses import dataclass

from dy73_server.tables.table import Table


@dataclass(frozen=True)
class TableChanged:
    """A table's seats, stage or other facts have changed. A move in its game is not reported."""

    table: Table


@dataclass(frozen=True)
class GameProgressed:
    """A move has changed something that the table's house rules watch for."""

    table: Table


@dataclass(frozen=True)
class TableFinished:
    """A table's game has ended, or the table has been closed."""

    table: Table


@dataclass(frozen=True)
class PlayerMoved:
    """A player has connected, disconnected, come to a table or left one."""

    player: int
    quit: bool = False  # they disconnected on purpose


Report = TableChanged | GameProgressed | TableFinished | PlayerMoved

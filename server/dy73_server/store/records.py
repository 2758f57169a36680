"""A table as the journal keeps it. Names and orders here are the stored format."""

from typing import Any

import msgspec

from dy73.notices import Stage
from dy73.seal import Pledge


class SealingRecord(msgspec.Struct):
    server: Pledge
    pledges: list[tuple[int, Pledge]]  # by player, once their secrets have been asked for
    asked: bool = False  # a player asked to start, where a rematch starts by itself


class TableRecord(msgspec.Struct):
    game: str
    rules: int
    options: dict[str, Any]
    opener: int
    seats: list[tuple[str, int | None, bool, bool]]  # name, player, computer, left
    stage: Stage = "over"  # games that had finished by version 1 of the journal do not say
    reserved: list[str] = []  # names that the seats are kept for
    sealing: SealingRecord | None = None
    pledges: list[Pledge] = []
    repeatable: bool = False
    winners: list[int] = []
    closed: str | None = None
    seq: int = 0
    length: int = 0  # of a finished game, which may end in ticks that no move records

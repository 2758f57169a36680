"""The party's one record in the journal."""

import logging
from collections.abc import Iterable

import msgspec

from dy73_server.store.records import PartyRecord
from dy73_server.store.transaction import Transaction

log = logging.getLogger("dy73")


class PartyStore:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._row = 1

    def load(self) -> PartyRecord | None:
        """A damaged record is left as it is, and the next is written after it."""
        query = "SELECT id, record FROM party ORDER BY id DESC LIMIT 1"
        for row, packed in self._transaction.read(query):
            self._row = row
            try:
                return _checked(msgspec.msgpack.decode(packed, type=PartyRecord))
            except (msgspec.DecodeError, ValueError, TypeError) as error:
                log.error("The party cannot be read, and stays in the journal: %s", error)
                self._row += 1
        return None

    def save(self, record: PartyRecord, told: Iterable[int]) -> None:
        """`told` are the players who are about to hear of it."""
        packed = msgspec.msgpack.encode(record)
        self._transaction.write("REPLACE INTO party VALUES (?, ?)", self._row, packed, players=told)


def _checked(record: PartyRecord) -> PartyRecord:
    game, ids = record.under_way, {member.id for member in record.members}
    if game and not (game.seated and ids.issuperset(game.seated + game.benched)):
        raise ValueError("its game is not made of its members")
    return record

"""Reads and writes the party's one record in the journal."""

import logging
from collections.abc import Iterable

import msgspec

from dy73_server.store.records import PartyRecord
from dy73_server.store.transaction import Transaction

log = logging.getLogger("dy73")
_decode_party = msgspec.msgpack.Decoder(PartyRecord).decode


class PartyStore:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._row = 1
        self._stored = b""

    def load(self) -> PartyRecord | None:
        """Return the party, if there is one. A damaged record is kept, and never overwritten."""
        query = "SELECT id, record FROM party ORDER BY id DESC LIMIT 1"
        for row, packed in self._transaction.read(query):
            self._row = row
            try:
                return _checked(_decode_party(packed))
            except (msgspec.DecodeError, ValueError, TypeError) as error:
                log.error("The party cannot be read, and stays in the journal: %s", error)
                self._row += 1
        return None

    def treat_as_stored(self, record: PartyRecord) -> None:
        """Write nothing until the record differs from this. Loading must never cause a write."""
        self._stored = msgspec.msgpack.encode(record)

    def save_if_changed(self, record: PartyRecord, players: Iterable[int]) -> None:
        """`players` are about to be told of the change, and must be told again if it is undone."""
        if (packed := msgspec.msgpack.encode(record)) != self._stored:
            query = "REPLACE INTO party VALUES (?, ?)"
            self._transaction.write(query, self._row, packed, players=players)
            self._stored = packed


def _checked(record: PartyRecord) -> PartyRecord:
    game, ids = record.under_way, {member.id for member in record.members}
    if game and not (game.seated and ids.issuperset(game.seated + game.benched)):
        raise ValueError("its game is not made of its members")
    return record

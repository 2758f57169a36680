"""Everything that the server keeps on disk. All but the files share one SQLite transaction."""

from dy73_server.store.data_dir import DataDir
from dy73_server.store.guide import Guide
from dy73_server.store.journal import Journal
from dy73_server.store.names import Names
from dy73_server.store.party_store import PartyStore
from dy73_server.store.standings import Standings
from dy73_server.store.transaction import Transaction


class Store:
    def __init__(self, data_dir: DataDir, transaction: Transaction) -> None:
        self.data_dir = data_dir
        self.transaction = transaction
        self.journal = Journal(transaction)
        self.guide = Guide(transaction)
        self.names = Names(transaction)
        self.party = PartyStore(transaction)
        self.standings = Standings(transaction)

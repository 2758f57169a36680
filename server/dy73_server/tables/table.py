"""A table: who sits at it, its game, and how it is shown and stored."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dy73.notices import TICK, Chat, Presence, Stage, Step, TableFacts, TableListing
from dy73.seal import Pledge, mixed_seed
from dy73.text import distinct, likeness
from dy73_server import limits
from dy73_server.games import GAMES
from dy73_server.games.game import Game, Options
from dy73_server.games.play import Play
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.timers import Alarm
from dy73_server.store.journal import Record, Stored
from dy73_server.tables.seating import Seat

if TYPE_CHECKING:
    from dy73_server.tables.seeding import Sealing


class Table:
    def __init__(self, number: int, rules: type[Game], options: Options, opener: int) -> None:
        # Kept in the journal.
        self.id = number
        self.rules = rules
        self.options = options  # the game's own, and `turn_seconds`
        self.opener = opener
        self.seats: list[Seat] = []
        self.pledges: list[Pledge] = []
        self.repeatable = False
        self.over = False
        self.winners: list[int] = []
        self.closed: str | None = None
        self.seq = 0
        self.stored_sealing: Record | None = None  # one that a restart interrupted

        # Rebuilt from it.
        self.play: Play | None = None
        self.steps: deque[Step] = deque(maxlen=rules.kept_steps or limits.KEPT_STEPS)
        self.best: list[Any] | None = None

        # Lost in a restart.
        self.present: dict[int, Session] = {}  # by player, watchers too
        self.peers: list[bytes] = []  # the same, ready for a broadcast
        self.sealing: Sealing | None = None
        self.paused = False
        self.hurried = False  # until a person can act again
        self.running = False  # its clock goes, and DY-73 moves
        self.stand_ins: list[int] = []  # the seats that DY-73 plays at once
        self.turn_seconds = 0.0
        self.deadline: float | None = None
        self.tick_seconds: float | None = None
        self.next_tick = 0.0
        self.journalled = 0.0  # when a move was last written
        self.deserted_since: float | None = None
        self.rematch: list[int] = []
        self.chat: list[Chat] = []
        self.alarm = Alarm()
        self.hold = Alarm()  # ends the wait after a failed commit

    @property
    def stage(self) -> Stage:
        if self.over:
            return "over"
        return "playing" if self.play else "starting" if self.sealing else "waiting"

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def reserved(self) -> list[str]:
        """The names on the seats of a loaded game."""
        return list(self.options.get("saved", {}).get("names", ()))

    @property
    def terminals(self) -> list[int]:
        """The players who hold a seat, connected or not, in seat order."""
        held = (seat.player for seat in self.seats if seat.player is not None and not seat.left)
        return list(dict.fromkeys(held))

    @property
    def attended(self) -> bool:
        return any(player in self.present for player in self.terminals)

    @property
    def only_computers_play(self) -> bool:
        return all(seat in self.stand_ins for seat, can in enumerate(self.actions()) if can)

    @property
    def taken(self) -> list[Seat]:
        """The seats that fill the table. Where players drop in, leaving makes room for another."""
        return [s for s in self.seats if not s.free and not (s.left and self.rules.drop_in)]

    @property
    def has_room(self) -> bool:
        return len(self.taken) < self.rules.seat_range(self.options)[1]

    @property
    def admits(self) -> bool:
        """Whether its stage lets a newcomer sit."""
        return self.stage == "waiting" or (self.stage == "playing" and self.rules.drop_in)

    def seats_of(self, player: int) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.player == player and not seat.left]

    def keeps_place_for(self, player: int) -> bool:
        return any(seat.player == player for seat in self.taken)

    def name_of(self, player: int) -> str:
        for seat in self.seats:
            if seat.player == player:
                return seat.name
        if player not in self.present:
            return ""
        # A watcher must not pass for a guest, or for a namesake who is away.
        return distinct(self.present[player].name, {likeness(name) for name in self.names})

    def arrive(self, session: Session) -> None:
        session.table = self
        self.present[session.player] = session
        self.peers = [each.peer for each in self.present.values()]

    def depart(self, session: Session) -> None:
        session.table = None
        del self.present[session.player]
        self.peers = [each.peer for each in self.present.values()]

    def new_play(self) -> Play:
        seed = mixed_seed(self.pledges, self.repeatable)
        return Play(self.rules, len(self.seats), self.options, seed)

    # What players see

    def actions(self) -> list[Sequence[str]]:
        if self.play is None or self.over or self.play.game.winners is not None:
            return [()] * len(self.seats)
        return list(map(self.play.game.actions, range(len(self.seats))))

    def facts(self) -> TableFacts:
        terminals = self.terminals
        return {
            "table": self.id,
            "game": self.rules.name,
            "rules": self.rules.version,
            "options": self.options,
            "stage": self.stage,
            "seats": self.names,
            "presence": [self._presence(seat) for seat in self.seats],
            "watchers": [
                self.name_of(player) for player in self.present if player not in terminals
            ],
            "opener": self.name_of(self.opener),
            "seat_range": list(self.rules.seat_range(self.options)),
            "kept_events": self.rules.kept_steps,
            "paused": self.paused,
            "best": self.best,
            "winners": self.winners,
            "closed": self.closed,
            "rematch": [self.name_of(player) for player in self.rematch],
            "repeatable": self.repeatable,
            # Together the secrets are the seed, so none is shown while the game runs.
            "pledges": self.pledges if self.over else [{**p, "secret": None} for p in self.pledges],
        }

    def _presence(self, seat: Seat) -> Presence:
        if seat.player is None:
            return "computer" if seat.computer else "free"
        if seat.left:
            return "left"
        if seat.player not in self.present:
            return "away"
        return "covered" if seat.covered else "here"

    def listing(self, player: int) -> TableListing:
        return {
            "table": self.id,
            "game": self.rules.name,
            "stage": self.stage,
            "seats": [seat.name for seat in self.taken],
            "watchers": len(self.present.keys() - self.terminals),
            "open": self.keeps_place_for(player) or (self.admits and self.has_room),
        }

    # What the journal keeps

    def record(self) -> Record:
        return {
            "game": self.rules.name,
            "rules": self.rules.version,
            "options": self.options,
            "opener": self.opener,
            "seats": [[seat.name, seat.player, seat.computer, seat.left] for seat in self.seats],
            "pledges": self.pledges,
            "repeatable": self.repeatable,
            "over": self.over,
            "winners": self.winners,
            "closed": self.closed,
            "seq": self.seq,
            "sealing": self.sealing and self.sealing.record(),
            # A finished game may end in ticks that no move records.
            "length": self.play.length if self.play and self.over else 0,
        }

    @classmethod
    def from_record(cls, number: int, record: Record) -> "Table":
        """The table without its game."""
        rules = GAMES[record["game"]]
        if record["rules"] != rules.version:
            raise ValueError(f"it was played under version {record['rules']} of the rules")
        table = cls(number, rules, record["options"], record["opener"])
        table.seats = [Seat(*seat) for seat in record["seats"]]
        table.pledges = record["pledges"]
        table.repeatable = record["repeatable"]
        table.over = record["over"]
        table.winners = record["winners"]
        table.closed = record["closed"]
        table.seq = record["seq"]
        table.stored_sealing = record.get("sealing")
        return table

    @classmethod
    def restored(cls, number: int, stored: Stored) -> "Table":
        """The table as it stood, by playing its moves again."""
        table = cls.from_record(number, stored.record)
        table.seq = max(table.seq, stored.seq)
        if table.pledges:
            table.play = table.new_play()
            steps = table.play.replay(stored.moves, stored.record["length"])
            table.steps.extend(step for step in steps if step[3] or step[2] != TICK)
        return table

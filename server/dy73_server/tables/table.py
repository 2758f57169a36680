"""One table: its seats, its game and its stage."""

from collections import deque
from collections.abc import Callable, Container, Iterator
from math import inf
from typing import Any

from dy73.commit_reveal import mixed_seed
from dy73.games.catalogue import rules_of
from dy73.games.play import Play, PlayedStep
from dy73.notices import ChatLine, Outcome, Stage
from dy73_server import limits
from dy73_server.games.catalogue import GAMES
from dy73_server.games.server_game import Opponent
from dy73_server.runtime.timers import Alarm
from dy73_server.store.journal import StoredTable
from dy73_server.store.records import TableRecord
from dy73_server.tables import simultaneous
from dy73_server.tables.clock import Clock, EarlyTurns
from dy73_server.tables.commit_reveal import CommitReveal
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.seating import Seat, Seating, outcomes, placings, results
from dy73_server.tables.waiting import Wait

TRANSITIONS: dict[Stage, tuple[Stage, ...]] = {
    "waiting": ("starting", "over"),
    "starting": ("playing", "over"),
    "playing": ("over",),
    "over": (),
}


class Table:
    def __init__(
        self,
        number: int,
        record: TableRecord,
        clock: Clock,
        house: HouseRules,
        on_wait_expired: Callable[["Table"], None],
    ) -> None:
        """Make a table from its record. If its game has begun, `replay` must be called next."""
        # Kept in the journal.
        self.id = number
        self.rules = rules_of(record.game, record.rules)
        self.options = record.options  # the game's own, and `turn_seconds`
        self.seating = Seating(record, self.rules.outline)
        self.stage = record.stage
        sealing = record.sealing
        self.commit_reveal = CommitReveal(sealing, self.seating.players) if sealing else None
        self.pledges = record.pledges
        self.repeatable = record.repeatable
        self.winners = record.winners
        self.closed = record.closed
        self.seq = 0  # goes up by one with each move or change that is sent
        self.party = record.party  # set by the party's room. The table only stores and shows it
        self.rematch: list[int] = []  # the players who have asked for one

        # Worked out from the journal.
        self.play: Play | None = None
        self.placings: list[int] = []
        self.results: list[list[int]] = []
        self.outcomes: list[Outcome] = []
        self.best: list[Any] | None = None  # the name and score to beat
        self.stand_ins: list[int] = []  # the seats that DY-73 plays without waiting

        # Lost in a restart.
        self.clock = clock
        self.readers: set[int] = set()  # the players who are reading how to play
        self.reading_wait = Wait(clock.timers, lambda: on_wait_expired(self))
        self.opener_wait = Wait(clock.timers, lambda: on_wait_expired(self))
        self.early = EarlyTurns()
        self.last_move = 0  # the value of `seq` at a person's last move
        self.house_rules = house
        self.rematch_alarm = Alarm()
        self.unsaved = False  # whether its record must be written with the next step
        # A dormant table has nobody at it, and has dropped its history to save memory.
        self.dormant = self.rules.independent_steps and bool(self.pledges)
        self.dormancy_alarm = Alarm()
        # The history last sent and its encoding, since a rollback sends the same to everyone.
        self.packed_steps: tuple[object, object] | None = None
        self.chat: deque[ChatLine] = deque(maxlen=limits.CHAT_BACKLOG)

    def record(self) -> TableRecord:
        seating = self.seating
        return TableRecord(
            game=self.rules.outline.name,
            rules=self.rules.version,
            options=self.options,
            opener=seating.opener,
            seats=[(seat.name, seat.player, seat.computer, seat.left) for seat in seating.seats],
            stage=self.stage,
            reserved=seating.reserved,
            sealing=self.commit_reveal.record() if self.commit_reveal else None,
            pledges=self.pledges,
            repeatable=self.repeatable,
            winners=self.winners,
            closed=self.closed,
            seq=self.seq,
            length=self.play.length if self.play and self.over else 0,
            party=self.party,
            leavers=seating.where(lambda seat: seat.leaver),
            borrowed=seating.where(lambda seat: seat.borrowed),
            hiders=seating.where(lambda seat: seat.has_hidden_moves),
            credited=[number for number, each in enumerate(self.outcomes) if each == "won"],
            former_players=[
                (number, player)
                for number, seat in enumerate(seating.seats)
                for player in seat.former_players
            ],
        )

    @property
    def over(self) -> bool:
        return self.stage == "over"

    @property
    def opponent(self) -> Opponent:
        return GAMES[self.rules.outline.name].opponent

    @property
    def takes_new_players(self) -> bool:
        return self.stage == "waiting" or (self.stage == "playing" and self.rules.outline.drop_in)

    @property
    def turn_seconds(self) -> float:
        """The length of a turn that starts now, or 0 for no timer."""
        choice_seconds = self.play.game.choice_seconds if self.play else None
        if not (self.rules.outline.turn_based or choice_seconds):
            return 0
        if (seconds := self.options["turn_seconds"]) is not None:
            return float(seconds)
        if len(self.seating.players) < 2:  # nobody is kept waiting
            return 0
        if choice_seconds:
            return simultaneous.usual_seconds(choice_seconds, self.seating.seats, self.clock)
        return limits.TURN_SECONDS

    def seconds_left(self) -> float | None:
        """Return what is left of the wait for readers, the wait for the opener, or the turn."""
        if self.readers:
            return self.reading_wait.seconds_left()
        if self.stage == "waiting":
            return self.opener_wait.seconds_left()
        return self.clock.seconds_left()

    def is_led_by(self, player: int | None, present: Container[int]) -> bool:
        """Whether the player may start the game. Anyone may, if the opener is away or too slow."""
        opener = self.seating.opener
        anyone = opener not in present or self.opener_wait.expired
        return player is not None and (anyone or player == opener)

    def holds_secrets(self, seat: Seat) -> bool:
        """Whether whoever is given the seat could learn something that the table cannot see."""
        is_master = self.seating.seats.index(seat) == self.rules.game_master(self.options)
        return is_master or seat.has_hidden_moves

    def seats_to_act(self) -> list[int]:
        if self.play is None or self.over or self.play.game.winners is not None:
            return []
        return [seat for seat in range(len(self.seating.seats)) if self.play.game.actions(seat)]

    def only_computers_play(self) -> bool:
        return all(seat in self.stand_ins for seat in self.seats_to_act())

    def needs_no_input(self) -> bool:
        """Whether a step is due now: a move of DY-73's, or the end of a simultaneous turn."""
        if not (self.clock.running and self.play and self.play.game.winners is None):
            return False
        if self.play.game.simultaneous:
            return self.awaits_choices_until() <= self.clock.timers.now()
        return self.opponent.thinks == "slowly" and self.only_computers_play()

    def awaits_choices_until(self) -> float:
        """Return when a simultaneous turn will have nobody left to wait for, as things stand."""
        if not (self.clock.running and self.play and self.play.game.simultaneous):
            return inf
        game, seats = self.play.game, [self.seating.seats[each] for each in self.seats_to_act()]
        times = (simultaneous.awaited_until(game, seat, self.clock) for seat in seats)
        return max(times, default=-inf)

    # From stage to stage

    def start(self, commit_reveal: CommitReveal, repeatable: bool) -> None:
        self._enter("starting")
        self.commit_reveal = commit_reveal
        self.repeatable = repeatable

    def begin(self, commit_reveal: CommitReveal) -> Play:
        self._enter("playing")
        self.pledges = commit_reveal.pledges()
        self.play = self._new_play()
        return self.play

    def finish(self, closed: str | None) -> None:
        """End the table. `closed` gives the reason, if the game did not end by its rules."""
        self._enter("over")
        self.closed = closed
        if self.play and not closed:
            self.winners = self.play.game.winners or []
        self.clock.stop()
        self._stop_waiting()
        for seat in self.seating.seats:
            seat.covered = False
            if seat.absence:
                seat.absence.review(self.clock.timers.now())
        self._rank_seats()

    def _enter(self, stage: Stage) -> None:
        if stage not in TRANSITIONS[self.stage]:
            raise RuntimeError(f"A table cannot go from {self.stage} to {stage}.")
        self.stage, self.commit_reveal = stage, None

    # Its game

    def replay(self, stored: StoredTable, *, skipping: bool) -> Iterator[PlayedStep]:
        """Play the stored moves again. With `skipping`, leave out those that are not needed."""
        # A game that ended in a fault was stored with no length, and has no state to show.
        if self.pledges and not (skipping and self.over and not stored.record.length):
            play = self.play = self.play or self._new_play()
            if skipping and self.dormant:
                play.jump_to(stored.length)
            elif skipping:
                play.seek(stored.length)
            yield from play.replay(stored.moves_from(play.length), stored.length)
        if self.over:
            self._rank_seats()

    def reuse(self, stale: "Table") -> None:
        """Keep what is still right from before a rollback, so that little has to be replayed."""
        self.chat = stale.chat
        self.clock.paused_by = stale.clock.paused_by
        if self.pledges and stale.play:
            self.play, self.dormant = stale.play, stale.dormant
        if self.commit_reveal:
            known = stale.commit_reveal.pledges() if stale.commit_reveal else stale.pledges
            self.commit_reveal.recover_secrets(known)
        for seat in stale.seating.seats:
            if seat.absence and seat.player is not None and not self.over:
                self.seating.note_gone(seat.player, seat.absence.since)

    def _new_play(self) -> Play:
        seed = mixed_seed(self.pledges, self.repeatable)
        return Play(self.rules, len(self.seating.seats), self.options, seed)

    def _rank_seats(self) -> None:
        ended = self.play.game if self.play and not self.closed else None
        self.placings = placings(self.seating.seats, ended)
        self.results = results(ended) if ended else []
        if not self.closed:
            self.outcomes = outcomes(self.seating.seats, self.winners, self.placings)

    # Smaller changes

    def note_played_for(self, number: int) -> None:
        """Note that DY-73 has moved for this seat, which its absent player may lose by."""
        if (absence := self.seating.seats[number].absence) and not absence.forfeits:
            absence.played_for = True
            absence.review(self.clock.timers.now())
            self.unsaved |= absence.forfeits

    def unload_history(self) -> None:
        if self.play and self.rules.independent_steps:
            self.dormant, self.packed_steps = True, None
            self.play.jump_to(self.play.length)

    def wake(self) -> None:
        """Stop being dormant. `replay` must be called next, to bring the history back."""
        self.dormant = False
        if self.play:
            self.play.jump_to(0)

    def update_presence(self, present: Container[int]) -> None:
        """Work out DY-73's seats and whom to wait for, given the players who are connected."""
        self._update_waits(present)
        self.unsaved |= self.seating.note_absences(present, self.clock.timers.now())
        # DY-73 plays at once for someone who is away only in a game that has no turns.
        has_turns = self.rules.outline.turn_based or (self.play and self.play.game.simultaneous)
        self.stand_ins = [
            number
            for number, seat in enumerate(self.seating.seats)
            if seat.computer or seat.left or not (has_turns or seat.player in present)
        ]

    def _update_waits(self, present: Container[int]) -> None:
        players = self.seating.players
        if self.play is None and len(players) > 1:
            self.opener_wait.start(limits.OPENER_SECONDS)
        else:
            self.opener_wait.reset()
        if self.reading_wait.expired:
            self.readers.clear()
        self.readers = {each for each in self.readers if each in present and each in players}
        self.clock.waits_for_readers = bool(self.readers)

    def _stop_waiting(self) -> None:
        self.readers.clear()
        self.reading_wait.reset()
        self.opener_wait.reset()

    def cancel_alarms(self) -> None:
        """Call this when the table leaves memory."""
        self.clock.stop()
        self._stop_waiting()
        self.rematch_alarm.cancel()
        self.dormancy_alarm.cancel()
        if self.commit_reveal:
            self.commit_reveal.alarm.cancel()

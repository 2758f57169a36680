"""Bingo, version 2: eyes down. Each daubs their own card, and must claim what it wins."""

from collections.abc import Sequence

from dy73.games.bingo.cards import needed, prizes_won
from dy73.games.bingo.file import SavedGame
from dy73.games.bingo.rules import Bingo
from dy73.games.bingo.types import (
    BALLS,
    PRIZES,
    USUAL_PACE,
    BingoEvent,
    BingoState,
    Prize,
    SavedMarks,
)
from dy73.games.game import BEGIN
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.saving import SaveInfo
from dy73.refusal import Refused

CLAIM = "claim"
DAUBS = {f"daub {number}": number for number in range(1, BALLS + 1)}


class EyesDown(Bingo):
    version = 2
    marking = "daub"

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.daubed: list[list[int]] = []
        self.settled: set[Prize] = set()  # won before the latest ball, so no longer to be shared
        self.false_callers: set[int] = set()  # the seats that have made a false call on this ball
        self.pace = USUAL_PACE

    def actions(self, seat: int) -> Sequence[str]:
        if seat in self.false_callers:
            return ()
        daubs = [f"daub {number}" for number in self.unmarked(seat)]
        return [*super().actions(seat), *daubs, CLAIM]

    def why_idle(self, seat: int) -> str:
        return "After a false call, you can do nothing until the next ball."

    def check(self, seat: int, action: str) -> bool:
        """A daub or a claim that has been made already is no move, so a second press is safe."""
        claimed = any(seat in self.prizes[prize] for prize in self._open())
        if action == CLAIM:
            return bool(self.claimable(seat)) or not claimed
        if action == "draw" and claimed and self.pace:  # it would cut short the time to share
            return False
        if action in DAUBS:
            return DAUBS[action] not in self.daubed[seat]
        if action.startswith("daub"):
            raise Refused(f"A daub names a number from 1 to {BALLS}, as in 'daub 22'.")
        return super().check(seat, action)

    def apply(self, seat: int, action: str) -> list[BingoEvent]:
        events: list[BingoEvent] = []
        if action == CLAIM and (won := self.claimable(seat)):
            before = self.prizes
            self.prizes = before | {prize: sorted([*before[prize], seat]) for prize in won}
            events = self.announce(before)
        elif (number := DAUBS.get(action)) in self.drawn and number in self.unmarked(seat):
            self.daubed[seat].append(number)
        elif number or action == CLAIM:
            self.false_callers.add(seat)
            self.feats[seat, "false calls"] += 1
            events = [{"kind": "false-call", "seat": seat, "number": number}]
        else:
            events = super().apply(seat, action)
        self._set_caller()
        return events

    def apply_server_action(self, action: str) -> list[BingoEvent]:
        events = super().apply_server_action(action)
        if action == BEGIN and (marks := self.options.get("saved", {}).get("eyes_down")):
            self._restore(marks)
        elif action == BEGIN:
            self.daubed = [[] for _ in self.cards]
            self._mark_all()
            self._settle()
        self._set_caller()
        return events

    def draw(self) -> list[BingoEvent]:
        self.false_callers.clear()
        self._settle()
        if not self._last_ball:
            self.drawn.append(number := self.bag.pop())
            return [{"kind": "call", "number": number}]
        before = self.prizes
        events: list[BingoEvent] = []
        if not before["full_house"]:
            events.append({"kind": "unclaimed"})
            self._mark_all()
            due = prizes_won(self.cards, self.drawn)
            self.prizes = {prize: before[prize] or due[prize] for prize in PRIZES}
        self.winners = self.prizes["full_house"]
        return events + self.announce(before)

    def needed(self, seat: int) -> dict[Prize, int | None]:
        return needed(self.cards[seat], set(self.daubed[seat]))

    def state(self) -> BingoState:
        return {**super().state(), "daubed": [marks[:] for marks in self.daubed]}

    def saved_game(self, company: SaveInfo) -> SavedGame:
        marks = SavedMarks(
            daubed=self.daubed,
            prizes=self.prizes,
            shareable=[prize for prize in self._open() if self.prizes[prize]],
            false_calls=sorted(self.false_callers),
            pace=self.pace,
        )
        return {**super().saved_game(company), "eyes_down": marks}

    def _restore(self, marks: SavedMarks) -> None:
        """Put back the saved daubs and claims, in place of what the draws alone would have won."""
        self.daubed = [daubs[:] for daubs in marks["daubed"]]
        self.prizes = {prize: marks["prizes"][prize][:] for prize in PRIZES}
        self.winners = None
        self._settle()
        self.settled -= set(marks["shareable"])
        self.false_callers = set(marks["false_calls"])
        self.pace = marks["pace"]

    @property
    def _last_ball(self) -> bool:
        return bool(self.prizes["full_house"]) or not self.bag

    def _set_caller(self) -> None:
        """Even when paused it goes on by one ball, where a player or the result waits for that."""
        waited_for = self.false_callers or self._last_ball
        self.tick_seconds = self.pace or (USUAL_PACE if waited_for else None)

    def _settle(self) -> None:
        self.settled = {prize for prize in PRIZES if self.prizes[prize]}

    def _open(self) -> list[Prize]:
        return [prize for prize in PRIZES if prize not in self.settled]

    def claimable(self, seat: int) -> list[Prize]:
        needs = self.needed(seat)
        return [each for each in self._open() if needs[each] == 0 and seat not in self.prizes[each]]

    def unmarked(self, seat: int) -> list[int]:
        return sorted({n for row in self.cards[seat] for n in row} - {0, *self.daubed[seat]})

    def _mark_all(self) -> None:
        for seat, marks in enumerate(self.daubed):
            unmarked = self.unmarked(seat)
            marks += [number for number in self.drawn if number in unmarked]

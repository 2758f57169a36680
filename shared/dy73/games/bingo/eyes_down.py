"""Eyes-down Bingo, in which players mark their own cards and race to claim."""

from collections.abc import Sequence

from dy73.games.bingo.cards import needed, numbers_on, prizes_won
from dy73.games.bingo.file import SavedGame, write_save
from dy73.games.bingo.rules import Bingo
from dy73.games.bingo.types import (
    BALLS,
    PRIZES,
    USUAL_PACE,
    BingoEvent,
    BingoState,
    Prize,
    SavedMarks,
    balls_to_sit_out,
    is_quick,
)
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.saving import SaveInfo
from dy73.refusal import Refused

CLAIM = "claim"
DAUBS = {f"daub {number}": number for number in range(1, BALLS + 1)}


class EyesDown(Bingo):
    """Players daub their own cards, and must claim their prizes.

    Claims made before the next ball share a prize. A wrong daub or claim is a false call, and
    that player sits out several balls, and more for each false call that they make.
    """

    version = 3
    marking = "daub"

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.daubed: list[list[int]] = []
        self.settled: set[Prize] = set()  # won before the latest ball, so too late to share
        self.false_calls = [0] * seats
        self.sitting_out = [0] * seats  # how many more balls each seat must wait for
        self.pace = USUAL_PACE

    @classmethod
    def plays(cls, options: Options) -> bool:
        return super().plays(options) and not is_quick(options)

    def actions(self, seat: int) -> Sequence[str]:
        if self.sitting_out[seat]:
            return ()
        daubs = [f"daub {number}" for number in self.unmarked(seat)]
        return [*super().actions(seat), *daubs, CLAIM]

    def why_idle(self, seat: int) -> str:
        left = self.sitting_out[seat]
        wait = "until the next ball" if left == 1 else f"for {left} more balls"
        return f"After a false call, you can do nothing {wait}."

    def penalty(self, seat: int) -> int:
        """Return how many balls the seat's latest false call costs."""
        return balls_to_sit_out(self.false_calls[seat])

    def check(self, seat: int, action: str) -> bool:
        """Ignore a repeated daub or claim, so that a second key press is not a false call."""
        claimed = any(seat in self.prizes[prize] for prize in self._open_prizes())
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
        number = DAUBS.get(action)
        if action == CLAIM and (won := self.claimable(seat)):
            before = self.prizes
            self.prizes = before | {prize: sorted([*before[prize], seat]) for prize in won}
            self.count_prizes(before)
            events = self.announce(before)
        elif number in self.drawn and number in self.unmarked(seat):
            self.daubed[seat].append(number)
            self.feats[seat, "daubs"] += 1
        elif number or action == CLAIM:
            self.false_calls[seat] += 1
            self.sitting_out[seat] = self.penalty(seat)
            self.feats[seat, "false calls"] += 1
            events = [{"kind": "false-call", "seat": seat, "number": number}]
        else:
            events = super().apply(seat, action)
        self._schedule_next_ball()
        return events

    def apply_server_action(self, action: str) -> list[BingoEvent]:
        events = super().apply_server_action(action)
        self._schedule_next_ball()
        return events

    def begin(self, saved: SavedGame | None) -> None:
        super().begin(saved)
        marks = saved.get("eyes_down") if saved else None
        if not marks:
            self.daubed = [[] for _ in self.cards]
            self._daub_all_drawn()
            self._settle()
            return
        # The saved daubs and claims replace what the draws alone would have won.
        self.daubed = [daubs[:] for daubs in marks["daubed"]]
        self.prizes = {prize: marks["prizes"][prize][:] for prize in PRIZES}
        self.winners = None
        self._settle()
        self.settled -= set(marks["shareable"])
        # In a save from before penalties grew, a false call lasts until the next ball.
        one_ball = [int(seat in marks["false_calls"]) for seat in range(self.seats)]
        self.false_calls = marks.get("false_call_counts", one_ball)[:]
        self.sitting_out = marks.get("sitting_out", one_ball)[:]
        self.pace = marks["pace"]

    def draw(self) -> list[BingoEvent]:
        self.sitting_out = [max(balls - 1, 0) for balls in self.sitting_out]
        self._settle()
        return self._finish() if self.ends_at_next_ball() else self.call_ball()

    def ends_at_next_ball(self) -> bool:
        return bool(self.prizes["full_house"]) or not self.bag

    def call_ball(self) -> list[BingoEvent]:
        self.drawn.append(number := self.bag.pop())
        return [{"kind": "call", "number": number}]

    def _finish(self) -> list[BingoEvent]:
        """End the game. If nobody claimed a full house, the draws decide the unclaimed prizes."""
        before = self.prizes
        events: list[BingoEvent] = []
        if not before["full_house"]:
            events.append({"kind": "unclaimed"})
            self._daub_all_drawn()
            due = prizes_won(self.cards, self.drawn)
            self.prizes = {prize: before[prize] or due[prize] for prize in PRIZES}
        self.winners = self.prizes["full_house"]
        return events + self.announce(before)

    def needed(self, seat: int) -> dict[Prize, int | None]:
        return needed(self.cards[seat], set(self.daubed[seat]))

    def claimable(self, seat: int) -> list[Prize]:
        needs, prizes = self.needed(seat), self._open_prizes()
        return [prize for prize in prizes if needs[prize] == 0 and seat not in self.prizes[prize]]

    def unmarked(self, seat: int) -> list[int]:
        return sorted(numbers_on(self.cards[seat]) - set(self.daubed[seat]))

    def state(self) -> BingoState:
        daubed = [marks[:] for marks in self.daubed]
        return {**super().state(), "daubed": daubed, "sitting_out": self.sitting_out[:]}

    def file_contents(self, info: SaveInfo) -> bytes:
        marks = SavedMarks(
            daubed=self.daubed,
            prizes=self.prizes,
            shareable=[prize for prize in self._open_prizes() if self.prizes[prize]],
            false_calls=[seat for seat, balls in enumerate(self.sitting_out) if balls],
            false_call_counts=self.false_calls,
            sitting_out=self.sitting_out,
            pace=self.pace,
        )
        return write_save({**info, "drawn": self.drawn, "cards": self.cards, "eyes_down": marks})

    def _schedule_next_ball(self) -> None:
        """A paused caller goes on for as long as a false caller, or the result, waits for it."""
        waited_for = any(self.sitting_out) or self.ends_at_next_ball()
        self.tick_seconds = self.pace or (USUAL_PACE if waited_for else None)

    def _settle(self) -> None:
        self.settled = {prize for prize in PRIZES if self.prizes[prize]}

    def _open_prizes(self) -> list[Prize]:
        return [prize for prize in PRIZES if prize not in self.settled]

    def _daub_all_drawn(self) -> None:
        for seat, marks in enumerate(self.daubed):
            unmarked = self.unmarked(seat)
            marks += [number for number in self.drawn if number in unmarked]

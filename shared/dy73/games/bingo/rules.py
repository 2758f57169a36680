"""UK Bingo: ninety balls, one card each, and prizes from the corners up to a full house.

There are two variants, chosen by the option `marking`. Both are current: their `version` numbers
only tell stored games apart.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, cast

from dy73.games.bingo.cards import deal_strip, needed, prizes_won
from dy73.games.bingo.file import BingoFile, SavedGame, is_saved_game, write_save
from dy73.games.bingo.types import (
    BALLS,
    BINGO,
    PACES,
    PRIZES,
    USUAL_PACE,
    BingoEvent,
    BingoState,
    Card,
    Prize,
    SavedMarks,
)
from dy73.games.game import BEGIN, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.saving import SAVE, SAVE_NEW, Savable, SaveFile, SaveInfo
from dy73.notices import TICK
from dy73.refusal import Refused

CLAIM = "claim"
DAUBS = {f"daub {number}": number for number in range(1, BALLS + 1)}


class Bingo(Game, Savable):
    """What both variants share: the cards, the caller and saving."""

    outline = BINGO
    saves = BingoFile()
    marking: ClassVar[str]

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.cards: list[Card] = []
        self.drawn: list[int] = []
        self.bag: list[int] = []
        self.prizes: dict[Prize, list[int]] = {}  # the seats that have won each
        self.pace: int | None = None  # seconds between calls; None while players draw by hand
        self.file = SaveFile(options)

    @abstractmethod
    def draw(self) -> list[BingoEvent]:
        """Call the next ball."""

    def needed(self, seat: int) -> dict[Prize, int | None]:
        """Return how many more marks the seat's card needs for each prize."""
        return needed(self.cards[seat], set(self.drawn))

    @classmethod
    def accepts(cls, options: Options) -> bool:
        loadable = "saved" not in options or is_saved_game(options["saved"])
        return loadable and cls.plays(options)

    @classmethod
    def plays(cls, options: Options) -> bool:
        return bool(options.get("marking", "auto") == cls.marking)

    def actions(self, seat: int) -> Sequence[str]:
        paces = [f"auto {seconds}" for seconds in PACES]
        return ["draw", SAVE, SAVE_NEW, *paces, "manual"]

    def check(self, seat: int, action: str) -> bool:
        current = f"auto {self.pace}" if self.pace else "manual"
        return super().check(seat, action) and action not in (current, SAVE, SAVE_NEW)

    def apply(self, seat: int, action: str) -> list[BingoEvent]:
        if action == "draw":
            return self.draw()
        self.tick_seconds = self.pace = None if action == "manual" else int(action.split()[1])
        return [{"kind": "pace", "seat": seat, "seconds": self.pace}]

    def expects(self, action: str) -> bool:
        return self.file.expects(action) or super().expects(action)

    def apply_server_action(self, action: str) -> list[BingoEvent]:
        if action == TICK:
            return self.draw()
        if self.file.expects(action):
            return [*self.file.record(action)]
        if action == BEGIN:
            self.begin(self.options.get("saved"))
        return []

    def begin(self, saved: SavedGame | None) -> None:
        self.cards = saved["cards"] if saved else deal_strip(self.dice)[: self.seats]
        self.drawn = list(saved["drawn"]) if saved else []
        # Shuffled once, so that no save or change of pace can alter which ball comes next.
        balls = [ball for ball in range(1, BALLS + 1) if ball not in self.drawn]
        self.bag = self.dice.shuffled(balls)
        self.award_by_draws()

    def award_by_draws(self) -> None:
        """Give each prize to the cards that the drawn balls completed first."""
        self.prizes = prizes_won(self.cards, self.drawn)
        self.winners = self.prizes["full_house"] or None

    def announce(self, before: dict[Prize, list[int]]) -> list[BingoEvent]:
        """Return an event for each prize won since `before`, and count the feats."""
        events: list[BingoEvent] = []
        for prize in PRIZES:
            if seats := [seat for seat in self.prizes[prize] if seat not in before[prize]]:
                events.append({"kind": "prize", "prize": prize, "seats": seats})
                self.feats.update((seat, "prizes") for seat in seats)
        if self.winners:
            close = [seat for seat in range(self.seats) if self.needed(seat)["full_house"] == 1]
            self.feats.update((seat, "one short") for seat in close)
        return events

    def state(self) -> BingoState:
        return {
            "cards": self.cards,
            "drawn": self.drawn[:],
            "needed": list(map(self.needed, range(self.seats))),
            "prizes": self.prizes,
            "pace": self.pace,
            "file": self.file.name,
        }

    def result(self, seat: int) -> tuple[int, ...]:
        prizes = sum(seat in winners for winners in self.prizes.values())
        short = self.needed(seat)["full_house"] or 0
        return seat in self.prizes["full_house"], prizes, -short

    def file_contents(self, info: SaveInfo) -> bytes:
        return write_save(cast(SavedGame, {**info, "drawn": self.drawn, "cards": self.cards}))


class AutoMarked(Bingo):
    """The cards mark themselves, prizes need no claim, and the first full house ends the game."""

    version = 1
    marking = "auto"

    def draw(self) -> list[BingoEvent]:
        self.drawn.append(number := self.bag.pop())
        before = self.prizes
        self.award_by_draws()
        return [{"kind": "call", "number": number}, *self.announce(before)]


class EyesDown(Bingo):
    """Players daub their own cards, and must claim their prizes.

    Claims made before the next ball share a prize. A wrong daub or claim is a false call, and
    that player sits out until the next ball.
    """

    version = 2
    marking = "daub"

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.daubed: list[list[int]] = []
        self.settled: set[Prize] = set()  # won before the latest ball, so too late to share
        self.false_callers: set[int] = set()  # since the latest ball
        self.pace = USUAL_PACE

    def actions(self, seat: int) -> Sequence[str]:
        if seat in self.false_callers:
            return ()
        daubs = [f"daub {number}" for number in self.unmarked(seat)]
        return [*super().actions(seat), *daubs, CLAIM]

    def why_idle(self, seat: int) -> str:
        return "After a false call, you can do nothing until the next ball."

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
            events = self.announce(before)
        elif number in self.drawn and number in self.unmarked(seat):
            self.daubed[seat].append(number)
        elif number or action == CLAIM:
            self.false_callers.add(seat)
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
        self.false_callers = set(marks["false_calls"])
        self.pace = marks["pace"]

    def draw(self) -> list[BingoEvent]:
        self.false_callers.clear()
        self._settle()
        if self._was_last_ball():
            return self._finish()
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
        return sorted({n for row in self.cards[seat] for n in row} - {0, *self.daubed[seat]})

    def state(self) -> BingoState:
        return {**super().state(), "daubed": [marks[:] for marks in self.daubed]}

    def file_contents(self, info: SaveInfo) -> bytes:
        marks = SavedMarks(
            daubed=self.daubed,
            prizes=self.prizes,
            shareable=[prize for prize in self._open_prizes() if self.prizes[prize]],
            false_calls=sorted(self.false_callers),
            pace=self.pace,
        )
        return write_save({**info, "drawn": self.drawn, "cards": self.cards, "eyes_down": marks})

    def _was_last_ball(self) -> bool:
        return bool(self.prizes["full_house"]) or not self.bag

    def _schedule_next_ball(self) -> None:
        """A paused caller still ticks once if a false caller, or the result, is waiting for it."""
        waited_for = self.false_callers or self._was_last_ball()
        self.tick_seconds = self.pace or (USUAL_PACE if waited_for else None)

    def _settle(self) -> None:
        self.settled = {prize for prize in PRIZES if self.prizes[prize]}

    def _open_prizes(self) -> list[Prize]:
        return [prize for prize in PRIZES if prize not in self.settled]

    def _daub_all_drawn(self) -> None:
        for seat, marks in enumerate(self.daubed):
            unmarked = self.unmarked(seat)
            marks += [number for number in self.drawn if number in unmarked]

"""UK Bingo: ninety balls, one card each, and prizes from the corners up to a full house.

There are three variants: `AutoMarked` here, and those in `eyes_down.py` and `quick.py`. All are
current, and their `version` numbers only tell stored games apart.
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
    BingoEvent,
    BingoState,
    Card,
    Prize,
)
from dy73.games.game import BEGIN, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.saving import SAVE, SAVE_NEW, Savable, SaveFile, SaveInfo
from dy73.notices import TICK


class Bingo(Game, Savable):
    """What the variants share: the cards, the caller and saving."""

    outline = BINGO
    saves = BingoFile()
    marking: ClassVar[str]
    balls: ClassVar[int] = BALLS  # the most that are called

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
        self.deal(saved)
        self.award_by_draws()

    def deal(self, saved: SavedGame | None) -> None:
        """Give out the cards, and fill the bag with the balls that are still to be called."""
        self.cards = saved["cards"] if saved else deal_strip(self.dice)[: self.seats]
        self.drawn = list(saved["drawn"]) if saved else []
        # Shuffled once, so that no save or change of pace can alter which ball comes next.
        balls = [ball for ball in range(1, BALLS + 1) if ball not in self.drawn]
        self.bag = self.dice.shuffled(balls)

    def award_by_draws(self) -> None:
        """Give each prize to the cards that the drawn balls completed first."""
        self.prizes = prizes_won(self.cards, self.drawn)
        self.winners = self.prizes["full_house"] or None

    def announce(self, before: dict[Prize, list[int]]) -> list[BingoEvent]:
        """Return an event for each prize won since `before`, and count the near misses."""
        events: list[BingoEvent] = []
        for prize in PRIZES:
            if seats := [seat for seat in self.prizes[prize] if seat not in before[prize]]:
                events.append({"kind": "prize", "prize": prize, "seats": seats})
        if self.winners:
            close = [seat for seat in range(self.seats) if self.needed(seat)["full_house"] == 1]
            self.feats.update((seat, "one short") for seat in close)
        return events

    def count_prizes(self, before: dict[Prize, list[int]]) -> None:
        """Count each prize won since `before` as a feat."""
        for prize in PRIZES:
            self.feats.update((s, "prizes") for s in self.prizes[prize] if s not in before[prize])

    def is_half_over(self) -> bool:
        return 2 * len(self.drawn) >= self.balls or bool(self.prizes.get("two_lines"))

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
        self.count_prizes(before)
        return [{"kind": "call", "number": number}, *self.announce(before)]

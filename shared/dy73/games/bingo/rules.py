"""UK Bingo: ninety balls, one card each, marked automatically."""

from collections.abc import Sequence

from dy73.games.bingo.cards import deal_strip, needed, prizes_won
from dy73.games.bingo.file import BingoFile, SavedGame, is_saved_game, write_save
from dy73.games.bingo.types import BALLS, BINGO, PACES, PRIZES, BingoEvent, BingoState, Card, Prize
from dy73.games.game import BEGIN, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.saving import SAVE, SAVE_NEW, SaveInfo, Savable, SaveFile
from dy73.notices import TICK

Prizes = dict[Prize, list[int]]


class Bingo(Game, Savable):
    outline = BINGO
    saves = BingoFile()
    marking = "auto"

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.cards: list[Card] = []
        self.drawn: list[int] = []
        self.bag: list[int] = []
        self.file = SaveFile(options)
        self.pace: int | None = None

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
            saved: SavedGame | None = self.options.get("saved")
            self.cards = saved["cards"] if saved else deal_strip(self.dice)[: self.seats]
            self.drawn = list(saved["drawn"]) if saved else []
            # Shuffled once, so that no save or change of pace can alter which ball comes next.
            balls = [ball for ball in range(1, BALLS + 1) if ball not in self.drawn]
            self.bag = self.dice.shuffled(balls)
            self.award()
        return []

    def draw(self) -> list[BingoEvent]:
        self.drawn.append(number := self.bag.pop())
        before = self.prizes
        self.award()
        return [{"kind": "call", "number": number}, *self.announce(before)]

    def announce(self, before: Prizes) -> list[BingoEvent]:
        """The prizes that have been won since."""
        events: list[BingoEvent] = []
        for prize in PRIZES:
            if seats := [seat for seat in self.prizes[prize] if seat not in before[prize]]:
                events.append({"kind": "prize", "prize": prize, "seats": seats})
                self.feats.update((seat, "prizes") for seat in seats)
        for seat in range(self.seats if self.winners else 0):
            self.feats[seat, "one short"] += self.needed(seat)["full_house"] == 1
        return events

    def needed(self, seat: int) -> dict[Prize, int | None]:
        return needed(self.cards[seat], set(self.drawn))

    def award(self) -> None:
        self.prizes = prizes_won(self.cards, self.drawn)
        self.winners = self.prizes["full_house"] or None

    def state(self) -> BingoState:
        return {
            "cards": self.cards,
            "drawn": self.drawn[:],
            "needed": list(map(self.needed, range(self.seats))),
            "prizes": self.prizes,
            "pace": self.pace,
            "file": self.file.name,
        }

    def file_contents(self, company: SaveInfo) -> bytes:
        return write_save(self.saved_game(company))

    def saved_game(self, company: SaveInfo) -> SavedGame:
        return SavedGame(
            drawn=self.drawn,
            cards=self.cards,
            names=company["names"],
            computers=company["computers"],
            written=company["written"],
        )

    def result(self, seat: int) -> tuple[int, ...]:
        prizes = sum(seat in winners for winners in self.prizes.values())
        short = self.needed(seat)["full_house"] or 0
        return seat in self.prizes["full_house"], prizes, -short

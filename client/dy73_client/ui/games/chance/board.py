"""High Die, Doubles and Best of Five: their boards, and their entries in the menu."""

from functools import partial
from itertools import islice, takewhile

from dy73.games import chance
from dy73.games.chance import ROUNDS, BestOfFiveState, ChanceEvent, DoublesState, HighDieState
from dy73.games.events import RoundEnd, Throw
from dy73.text import join_names
from dy73_client.ui.games.chance import needs, pictures, words
from dy73_client.ui.games.chance.needs import Need
from dy73_client.ui.games.chance.throwing import ChanceBoard
from dy73_client.ui.kit.text import counted
from dy73_client.ui.kit.theme import BOLD
from dy73_client.ui.table.board import Animation, Shapes
from dy73_client.ui.table.game_entry import GameEntry

RANGES = {"faces": range(1, 7)}
SEAT_KEYS = ("seat", "best")


class HighDieBoard(ChanceBoard[HighDieState]):
    shapes = Shapes(HighDieState, ChanceEvent, RANGES, seat_keys=SEAT_KEYS)
    dice = 1

    def results(self) -> list[int]:
        return [rolls[0][0] if rolls else 0 for rolls in self.rolls]

    def score(self, seat: int) -> str:
        return f"rolled {face}" if (face := self.results()[seat]) else ""

    def need(self, seat: int) -> Need:
        return needs.high_die(self.results()[:seat], len(self.rolls))


class DoublesBoard(ChanceBoard[DoublesState]):
    shapes = Shapes(DoublesState, ChanceEvent, RANGES, per_seat=("attempts",), seat_keys=SEAT_KEYS)
    throw_frames = 10  # quicker, since there may be many throws
    pause_seconds = 0.3

    def need(self, seat: int) -> Need:
        attempts = [len(rolls) for rolls in self.rolls]
        return needs.doubles(attempts[seat], attempts[:seat], len(attempts))

    def landed(self, roll: Throw) -> Animation:
        seat, (first, second) = roll["seat"], roll["faces"]
        attempts, name = len(self.rolls[seat]), self.view.seats[seat]
        if first == second:
            self.feed.tell(f"Double {first}! {name} needed {counted(attempts, 'attempt')}.", BOLD)
            if attempts == 1:
                self.feed.remark(words.FIRST_TRY)
            yield 0.9
            return
        self.feed.tell(f"{name} rolls {first} and {second}.")
        if attempts % 7 == 0:
            self.feed.remark(words.DROUGHT, n=attempts)
        if seat not in self.view.mine:
            yield 0.15

    def results(self) -> list[int]:
        return [-attempts for attempts in self.state["attempts"]]

    def caption(self, seat: int) -> tuple[str, str]:
        rolls = self.rolls[seat]
        if not rolls:
            return "", ""
        matched = rolls[-1][0] == rolls[-1][1]
        earlier = " ".join(f"{first}-{second}" for first, second in rolls[-6:])
        return f"Doubles in {len(rolls)}" if matched else counted(len(rolls), "attempt"), earlier

    def summary(self, seat: int) -> str:
        faces = self.faces(seat)
        return f"double {faces[0]}" if faces and faces[0] == faces[1] else ""

    def large_number(self, seat: int) -> str:
        return str(len(self.rolls[seat]) or "")

    def score(self, seat: int) -> str:
        return counted(len(self.rolls[seat]), "attempt")

    def status(self) -> str:
        done = [len(rolls) for rolls in self.rolls if rolls and rolls[-1][0] == rolls[-1][1]]
        return f"Best so far: {counted(min(done), 'attempt')}" if done else ""


class BestOfFiveBoard(ChanceBoard[BestOfFiveState]):
    shapes = Shapes(BestOfFiveState, ChanceEvent, RANGES, seat_keys=SEAT_KEYS)

    def need(self, seat: int) -> Need:
        rolled = [sum(rolls[-1]) if rolls else 0 for rolls in self.rolls[:seat]]
        return needs.best_of_five(rolled, self.results(), len(self.rounds))

    def round_ended(self, event: RoundEnd) -> Animation:
        best = event["best"]
        names = join_names([self.view.seats[seat] for seat in best])
        if len(best) > 1:
            self.feed.tell(f"Round {event['round']} is tied: {names} lose a point each.", BOLD)
            self.feed.remark(words.TIED_ROUND)
        else:
            self.feed.tell(f"{names} takes round {event['round']}.", BOLD)
            streak = len(list(takewhile(lambda past: past == best, reversed(self.rounds))))
            if streak >= 3:
                lines = words.MY_STREAK if self.seats.is_computer(best[0]) else words.STREAK
                self.feed.remark(lines, n=streak, name=self.seats.name(best[0]))
        yield 0.5

    def results(self) -> list[int]:
        scores = [0] * len(self.rolls)
        for throws in islice(zip(*self.rolls, strict=False), len(self.rounds)):
            scores = chance.scores_after_round(scores, [sum(faces) for faces in throws])
        return scores

    def faces(self, seat: int) -> list[int]:
        """Keep the last round's dice on the table until somebody throws again."""
        thrown = [len(rolls) for rolls in self.rolls]
        if self.in_air:
            thrown[self.in_air[0]] += 1
        return super().faces(seat) if len(self.rolls[seat]) == max(thrown) else []

    def caption(self, seat: int) -> tuple[str, str]:
        total = f"Rolled {sum(faces)}   " if (faces := self.faces(seat)) else ""
        return total + self.score(seat), self._marks(seat)

    def summary(self, seat: int) -> str:
        return f"{sum(self.faces(seat)) or '':>2}  {self._marks(seat)}"

    def _marks(self, seat: int) -> str:
        marks = ["○" if seat not in top else "●" if len(top) == 1 else "=" for top in self.rounds]
        return " ".join([*marks, *"·" * ROUNDS][:ROUNDS])

    def score(self, seat: int) -> str:
        return counted(self.results()[seat], "point")

    def status(self) -> str:
        return f"Round {self.state['round']} of {ROUNDS}"


HIGH_DIE_RULES = (
    "Each player rolls one six-sided die. The highest roll wins.\n\n"
    "If the highest roll is shared, the game is a draw."
)
DOUBLES_RULES = (
    "Roll two dice again and again until they show the same number. Then the next player"
    " does.\n\nThe matching roll counts as an attempt. The fewest attempts wins, and if that"
    " is shared the game is a draw."
)
HIGH_DIE = GameEntry(
    chance.HIGH_DIE,
    HighDieBoard,
    blurb="One die each, and the highest wins. Two to six players, and about ten seconds.",
    cover=partial(pictures.draw_cover, [6], [2]),
    rules=f"{HIGH_DIE_RULES}\n\nPress Enter to roll.",
    touch_rules=f"{HIGH_DIE_RULES}\n\nTap your die to roll it.",
    length="10 s",
    starts_at_once=True,
)
DOUBLES = GameEntry(
    chance.DOUBLES,
    DoublesBoard,
    blurb="Roll two dice until they match. Whoever needs the fewest attempts wins.",
    cover=partial(pictures.draw_cover, [5, 5], []),
    rules=f"{DOUBLES_RULES}\n\nPress Enter for each attempt.",
    touch_rules=f"{DOUBLES_RULES}\n\nTap your dice for each attempt.",
    length="1 min",
    starts_at_once=True,
)
BEST_OF_FIVE = GameEntry(
    chance.BEST_OF_FIVE,
    BestOfFiveBoard,
    blurb="Five rounds of two dice. The higher total gains a point, and a tie costs one.",
    cover=partial(pictures.draw_cover, [6, 3], [4, 1]),
    rules=(
        "There are always five rounds. In each, everyone rolls two dice, and the highest total"
        " gains a point.\n\nIf the highest total is shared, each player who shares it loses a"
        " point. Scores can go below zero.\n\nThe most points wins, and if that is shared the game"
        " is a draw.\n\nUnder each score is a mark for each round:  ● won   ○ lost   = tied"
    ),
    length="1 min",
    starts_at_once=True,
)

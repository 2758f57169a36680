"""High Die, Doubles and Best of Five: their boards, and their entries in the menu."""

from functools import partial
from itertools import chain, islice, repeat, takewhile

from dy73.games import chance
from dy73.games.chance import ROUNDS, BestOfFiveState, ChanceEvent, DoublesState, HighDieState
from dy73.games.events import RoundEnd, Throw
from dy73.text import join_names
from dy73_client.ui.games.chance import needs, pictures, words
from dy73_client.ui.games.chance.needs import Need
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.text import counted
from dy73_client.ui.kit.theme import BOLD, GOLD, GROUND, PANEL, PLAIN, Style
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, Shapes, State
from dy73_client.ui.table.game_entry import GameEntry

FRAME_SECONDS = 0.045
HOVERING = 0.25  # how far a deciding second die has flown when the first lands
RANGES = {"faces": range(1, 7)}
SEAT_KEYS = ("seat", "best")


class ChanceBoard(Board[State, ChanceEvent]):
    dice = 2
    throw_frames = 16
    pause_seconds = 0.6  # before a rival's throw, for reading what it needs

    def jump(self, latest: CheckedView) -> None:
        super().jump(latest)
        self.rolls: list[list[list[int]]] = [[] for _ in self.view.seats]  # by seat
        self.rounds: list[list[int]] = []  # the best seats of each finished round
        self.in_air: tuple[int, list[int], list[float]] | None = None  # seat, faces, flights
        self.shown_need: tuple[int, Need] | None = None  # with the seat whose roll it is
        self.deciding = False  # whether the roll in the air decides the game
        for event in self.events:
            self._record(event)
        if (turn := self.seats.turn) is not None and not self.view.over:
            self.shown_need = turn, self.need(turn)

    def _record(self, event: ChanceEvent) -> None:
        if event["kind"] == "roll":
            self.rolls[event["seat"]].append(event["faces"])
        elif event["kind"] == "round":
            self.rounds.append(event["best"])

    def animate(self, events: list[ChanceEvent]) -> Animation:
        for event in events:
            if event["kind"] == "roll":
                yield from self._throw(event["seat"], event["faces"])
            self._record(event)
            yield from self.landed(event) if event["kind"] == "roll" else self.round_ended(event)

    def _throw(self, seat: int, faces: list[int]) -> Animation:
        """Animate a throw. If it decides the game, its last die lands late, for suspense."""
        need, frames = self.need(seat), self.throw_frames
        earlier_dice = self.dice - 1
        self.shown_need, self.deciding = (seat, need), need.deciding
        if seat not in self.view.mine:
            yield 1.0 if need.deciding else self.pause_seconds
        if earlier_dice or not need.deciding:
            for frame in range(frames):
                flights = [min(frame / frames * 1.3, 1)] * earlier_dice
                last = frame / frames * (HOVERING if need.deciding else 1)
                self.in_air = seat, faces, [*flights, last]
                yield FRAME_SECONDS
        if need.deciding:
            remaining = need.for_second_die(faces[0]) if earlier_dice else need
            self.shown_need = (seat, remaining) if remaining else None
            suspense = 14 if need.more_attempts else 44
            frames = suspense if remaining else frames // 2
            start = HOVERING if earlier_dice else 0
            for frame in range(frames):
                last = start + (1 - start) * frame / frames
                self.in_air = seat, faces, [1] * earlier_dice + [last]
                yield FRAME_SECONDS
        self.in_air = self.shown_need = None

    def need(self, seat: int) -> Need:
        """Return what the seat needs from its next roll."""
        raise NotImplementedError

    def landed(self, roll: Throw) -> Animation:
        seat, total = roll["seat"], sum(roll["faces"])
        self.feed.tell(f"{self.view.seats[seat]} rolls {total}.")
        name, mine = self.seats.name(seat), self.seats.is_computer(seat)
        if total >= 5 * self.dice:
            self.feed.remark(words.MY_HIGH if mine else words.THEIR_HIGH, n=total, name=name)
        elif total <= 2 * self.dice:
            self.feed.remark(words.MY_LOW if mine else words.THEIR_LOW, n=total, name=name)
        yield 0.55

    def round_ended(self, event: RoundEnd) -> Animation:
        yield 0

    def results(self) -> list[int]:
        """Return each seat's result, as far as the animation has got. Higher is better."""
        raise NotImplementedError

    def caption(self, seat: int) -> tuple[str, str]:
        """Return the two lines under the seat's dice."""
        return self.score(seat).capitalize(), ""

    def large_number(self, seat: int) -> str:
        return str(sum(self.faces(seat)) or "")

    def faces(self, seat: int) -> list[int]:
        return self.rolls[seat][-1] if self.rolls[seat] else []

    def finale(self) -> Animation:
        first, second = sorted(self.results(), reverse=True)[:2]
        if first - second == 1:
            self.feed.remark(words.NARROW)
        yield 0.6
        yield from super().finale()

    def draw(self, canvas: Canvas) -> None:
        table, odds = canvas.split_y(-1)
        for seat, (area, sky) in enumerate(pictures.lay_out(table, len(self.rolls), self.dice)):
            self._draw_seat(area, sky, seat)
        odds.fill(GROUND)
        if self.shown_need:
            seat, need = self.shown_need
            name = (f" {self.seats.name(seat, 12)}", self.seats.style(seat))
            wish = (f" needs {need.roll} {need.goal}".rstrip() + ": ", PLAIN)
            spans = [name, wish, (f"{need.odds} ", GOLD)]
            odds.centre_spans(0, [(text, style.on(PANEL)) for text, style in spans])

    def draw_highlight(self, canvas: Canvas) -> None:
        results = self.results()
        self._draw_seat(canvas, canvas, results.index(max(results)))

    def _draw_seat(self, area: Canvas, sky: Canvas, seat: int) -> None:
        faces, flights = self.faces(seat), [1.0] * self.dice
        thrower = self.in_air[0] if self.in_air else self.seats.turn
        if self.in_air and thrower == seat:
            _, faces, flights = self.in_air
        dice = list(zip(chain(faces, repeat(None)), flights, strict=False))  # None: not thrown
        colour, (first, second) = self.seats.colour(seat), self.caption(seat)
        pictures.draw_dice(area, sky, dice, colour, self.large_number(seat), self.deciding)
        text = area.split_y(-pictures.TEXT_ROWS)[1]
        text.centre_spans(0, self.seats.marked_label(seat, text.width - 1, seat == thrower))
        text.centre(1, first, BOLD)
        text.centre(2, second, Style(colour))

    def hints(self) -> Hints:
        return [Hint("Enter", "roll", main=True)] if self.view.actions else []

    def press(self, key: str, controls: Controls) -> None:
        if key in ("enter", " ") and self.view.actions:
            controls.act("roll")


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
        marks = ["○" if seat not in top else "●" if len(top) == 1 else "=" for top in self.rounds]
        total = f"Rolled {sum(faces)}   " if (faces := self.faces(seat)) else ""
        return total + self.score(seat), " ".join([*marks, *"·" * ROUNDS][:ROUNDS])

    def score(self, seat: int) -> str:
        return counted(self.results()[seat], "point")

    def status(self) -> str:
        return f"Round {self.state['round']} of {ROUNDS}"


HIGH_DIE = GameEntry(
    chance.HIGH_DIE,
    HighDieBoard,
    blurb="One die each, and the highest wins. Two to six players, and about ten seconds.",
    cover=partial(pictures.draw_cover, [6], [2]),
    rules=(
        "Each player rolls one six-sided die. The highest roll wins.\n\n"
        "If the highest roll is shared, the game is a draw.\n\nPress Enter to roll."
    ),
    length="10 s",
    starts_at_once=True,
)
DOUBLES = GameEntry(
    chance.DOUBLES,
    DoublesBoard,
    blurb="Roll two dice until they match. Whoever needs the fewest attempts wins.",
    cover=partial(pictures.draw_cover, [5, 5], []),
    rules=(
        "Roll two dice again and again until they show the same number. Then the next player"
        " does.\n\nThe matching roll counts as an attempt. The fewest attempts wins, and if that"
        " is shared the game is a draw.\n\nPress Enter for each attempt."
    ),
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

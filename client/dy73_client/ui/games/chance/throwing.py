"""What the boards of the games of chance share: throwing dice in turn, and drawing them."""

from itertools import chain, repeat

from dy73.games.chance import ChanceEvent
from dy73.games.events import RoundEnd, Throw
from dy73_client.ui.games.chance import pictures, words
from dy73_client.ui.games.chance.needs import Need
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.text import width, wrap
from dy73_client.ui.kit.theme import BOLD, GOLD, GROUND, PANEL, PLAIN, Style
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, State

FRAME_SECONDS = 0.045
HOVERING = 0.25  # how far a deciding second die has flown when the first lands
PAIR_ROWS = 13  # for a pair of dice as wide as a narrow window, and the text under them
MARK_COLUMNS, NAME_COLUMNS = 2, 19  # in the list of players. The second includes the first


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
        self.last_thrower = 0
        for event in self.events:
            self._record(event)
        if (turn := self.seats.turn) is not None and not self.view.over:
            self.shown_need = turn, self.need(turn)

    def _record(self, event: ChanceEvent) -> None:
        if event["kind"] == "roll":
            self.rolls[event["seat"]].append(event["faces"])
            self.last_thrower = event["seat"]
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

    def summary(self, seat: int) -> str:
        """Return what goes between the seat's name and its score, in the list of players."""
        return ""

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
        table, odds = canvas.split_y(-2 if canvas.narrow else -1)
        seats = list(range(len(self.rolls)))
        if canvas.narrow and self.dice > 1 and table.height < PAIR_ROWS * len(seats):
            # Everyone's dice would be tiny, so one pair is drawn large above a list of players.
            spacing = 2 if table.height >= PAIR_ROWS + 2 * len(seats) + 4 else 1
            table, players = table.split_y(-spacing * len(seats) - (spacing - 1))
            self._draw_players(players, spacing)
            seats = [self._seat_to_watch]
        areas = pictures.lay_out(table, len(seats), self.dice)
        for seat, (area, sky) in zip(seats, areas, strict=True):
            self._draw_seat(area, sky, seat)
            if seat == self.seats.turn and self.view.actions and not self._throwing:
                area.on_click(lambda: "enter")
        odds.fill(GROUND)
        if self.shown_need:
            self._draw_need(odds, *self.shown_need)

    @property
    def _throwing(self) -> bool:
        """Whether dice are in the air, or have just landed."""
        return bool(self.in_air) or not self.shown_need

    @property
    def _thrower(self) -> int | None:
        return self.in_air[0] if self.in_air else self.seats.turn

    @property
    def _seat_to_watch(self) -> int:
        """The last throw stays in sight until the next one, or until it is our turn."""
        thrower = self._thrower
        if thrower is not None and (self.in_air or thrower in self.view.mine):
            return thrower
        return self.last_thrower

    def _draw_players(self, canvas: Canvas, spacing: int) -> None:
        canvas.fill(PANEL)
        for seat in range(len(self.rolls)):
            line = canvas.inset(1, spacing - 1).row(seat * spacing)
            mark, *_ = self.seats.marked_label(seat, NAME_COLUMNS, seat == self._thrower)
            line.put(0, 0, *mark)
            line.spans(MARK_COLUMNS, 0, self.seats.label(seat, NAME_COLUMNS - MARK_COLUMNS - 1))
            line.put(NAME_COLUMNS, 0, self.summary(seat), Style(self.seats.colour(seat)))
            line.right(line.width, 0, self.score(seat), BOLD)

    def _draw_need(self, canvas: Canvas, seat: int, need: Need) -> None:
        name, style = self.seats.name(seat, 12), self.seats.style(seat)
        wish = f"needs {need.roll} {need.goal}".rstrip() + ":"
        if canvas.narrow:
            first, *rest = wrap(wish, canvas.inset(1).width - width(name) - 1)
            canvas.centre_spans(0, [(name, style), (f" {first}", PLAIN)])
            canvas.centre_spans(1, [*((f"{line} ", PLAIN) for line in rest), (need.odds, GOLD)])
        else:
            spans = [(f" {name}", style), (f" {wish} ", PLAIN), (f"{need.odds} ", GOLD)]
            canvas.centre_spans(0, [(text, style.on(PANEL)) for text, style in spans])

    def draw_prompt(self, line: Canvas) -> None:
        if self.look.touch:
            self.seats.draw_turn(line, f"Tap the {'dice' if self.dice > 1 else 'die'} to roll.")
        else:
            super().draw_prompt(line)

    def draw_highlight(self, canvas: Canvas) -> None:
        results = self.results()
        area = canvas.split_y(1)[1] if canvas.narrow else canvas  # clear of what is above it
        self._draw_seat(area, area, results.index(max(results)))

    def _draw_seat(self, area: Canvas, sky: Canvas, seat: int) -> None:
        faces, flights, thrower = self.faces(seat), [1.0] * self.dice, self._thrower
        if self.in_air and thrower == seat:
            _, faces, flights = self.in_air
        dice = list(zip(chain(faces, repeat(None)), flights, strict=False))  # None: not thrown
        colour, (first, second) = self.seats.colour(seat), self.caption(seat)
        pictures.draw_dice(area, sky, dice, colour, self.large_number(seat), self.deciding)
        text = area.split_y(-pictures.text_rows(area, self.dice))[1]
        text.centre_spans(0, self.seats.marked_label(seat, text.width - 1, seat == thrower))
        text.centre(1, first, BOLD)
        text.centre(2, second, Style(colour))

    def hints(self) -> Hints:
        return [Hint("Enter", "roll", main=True)] if self.view.actions else []

    def press(self, key: str, controls: Controls) -> None:
        if key in ("enter", " ") and self.view.actions:
            controls.act("roll")

"""Cheese Galaxy's board, with its rockets, dice and choices, and its entry in the menu."""

from functools import cached_property, partial

from dy73.games.cheese_galaxy import rules
from dy73.games.cheese_galaxy.rules import CHEESE, FACES, GOAL, GalaxyEvent, GalaxyState
from dy73.text import join_names
from dy73_client.ui.games.cheese_galaxy import words
from dy73_client.ui.games.cheese_galaxy.panel import Panel
from dy73_client.ui.games.cheese_galaxy.pictures import (
    Track,
    draw_arrival,
    draw_cover,
    narrow_track_rows,
)
from dy73_client.ui.games.cheese_galaxy.rockets import Rocket
from dy73_client.ui.games.cheese_galaxy.turning_point import turning_point
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.hints import SELECT, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import BOLD, DIM, PLAIN, SELECTED
from dy73_client.ui.kit.tiles import Tile, tile_columns
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, Shapes
from dy73_client.ui.table.game_entry import GameEntry, Setup
from dy73_client.ui.table.opening import open_table

FRAME_SECONDS = 0.04
CAPTION_COLUMNS = 60
WORTH_A_REMARK = 10  # squares lost or gained
RISKY_CHEESE = 20  # DY-73 remarks on landing on cheese beyond this square
SQUARES = range(GOAL + len(FACES))  # the last move can overshoot
GAMBLE_QUESTION, GAMBLE_ANSWERS = "Risk the tactics die?", ["Fly on", "Gamble"]
SEAT_KEYS = ("seat", "target", "turn")
RANGES = {"face": FACES, "faces": FACES, "square": SQUARES, "positions": SQUARES}


class GalaxyBoard(Board[GalaxyState, GalaxyEvent]):
    shapes = Shapes(GalaxyState, GalaxyEvent, RANGES, per_seat=("positions",), seat_keys=SEAT_KEYS)
    highlighted = 0  # an index into `_options`

    def jump(self, latest: CheckedView) -> None:
        super().jump(latest)
        self.positions = list(self.state["positions"])
        self.active = self.state["turn"]
        self.animating = False
        self.moving: dict[int, Rocket] = {}  # by seat: drawn instead of the rocket at its position
        self.blast: tuple[int, float] | None = None  # the square, and the progress
        self.die: tuple[str, int | None] = ("", None)  # which die was last thrown, and its face
        self.flight = 1.0  # how far the die has flown, from 0 to 1
        for event in self.events[-3:]:  # at most one turn's
            if event["kind"] == "roll":
                self.die = ("Move", event["faces"][0])
            elif event["kind"] == "tactics":
                self.die = ("Tactics", event["face"])

    def animate(self, events: list[GalaxyEvent]) -> Animation:
        self.animating = True
        for event in events:
            self.active, self.highlighted = event["seat"], 0
            if event["kind"] == "roll":
                yield from self._fairies_roll(event)
                continue
            if event["seat"] not in self.view.mine:
                yield 0.45
            if event["kind"] == "tactics":
                yield from self._tactics(event)
            elif event["kind"] == "choose":
                yield from self._choose(event)
            elif event["seat"] not in self.view.mine:
                self.feed.tell(f"{self.view.seats[self.active]} leaves the tactics die alone.", DIM)

    def _throw(self, which: str, face: int) -> Animation:
        self.die, frames = (which, face), 7 if which == "Move" else 16
        for frame in range(frames):
            self.flight = frame / frames
            yield FRAME_SECONDS
        self.flight = 1

    def _fairies_roll(self, roll: rules.FairiesRoll) -> Animation:
        seat, face, square = roll["seat"], roll["faces"][0], roll["square"]
        self.positions[seat] = square - face
        yield from self._throw("Move", face)
        name = self.view.seats[seat]
        flight = f"The fairies roll {face}, and fly {name} to square {min(square, GOAL)}"
        self.feed.tell(f"{flight}: cheese!" if square in CHEESE else f"{flight}.")
        yield from self._fly(seat, square)
        if square in CHEESE and square > RISKY_CHEESE:
            lines = words.MY_CHEESE if self.seats.is_computer(seat) else words.CHEESE
            self.feed.remark(lines, name=name)
        if seat not in self.view.mine or square >= GOAL:
            yield 0.3

    def _tactics(self, event: rules.Tactics) -> Animation:
        seat, face, after = event["seat"], event["face"], event["positions"]
        name, here = self.view.seats[seat], self.positions[seat]
        yield from self._throw("Tactics", face)
        fallen = [n for n, square in enumerate(after) if square < self.positions[n]]
        names = join_names([self.view.seats[n] for n in fallen])
        outcome = words.outcome(face, names, min(after[seat], GOAL))
        self.feed.tell(f"{name} rolls tactics, {face}: {outcome}", BOLD)
        yield 0.5
        if fallen:
            for frame in range(16):
                self.blast = here, frame / 16
                yield FRAME_SECONDS
            self.blast = None
            yield from self._leap({seat: after[seat] for seat in fallen})
            mine = any(map(self.seats.is_computer, fallen))
            far = words.MY_EXPLOSION if mine else words.EXPLOSION
            lines = far if here >= WORTH_A_REMARK else words.SMALL_BANG
            self.feed.remark(lines, name=names, n=here)
            yield 0.4
        elif after[seat] != here:
            yield from self._fly(seat, after[seat])
            boost = words.MY_BOOST if self.seats.is_computer(seat) else words.BOOST
            self.feed.remark(boost, name=name)
            yield 0.4

    def _choose(self, event: rules.Choose) -> Animation:
        seat, target, after = event["seat"], event["target"], event["positions"]
        name, other = self.view.seats[seat], self.view.seats[target]
        gain = after[seat] - self.positions[seat]
        if self.state["choosing"] == "swap":
            self.feed.tell(f"{name} swaps with {other}: now on {after[seat]} and {after[target]}.")
        else:
            self.feed.tell(f"{name} flies to {other}, on square {after[seat]}.")
        yield from self._leap({seat: after[seat], target: after[target]})
        if abs(gain) >= WORTH_A_REMARK:
            mine = self.seats.is_computer(seat)
            lucky = words.MY_LEAP if mine else words.LEAP
            unlucky = words.MY_RETREAT if mine else words.RETREAT
            self.feed.remark(lucky if gain > 0 else unlucky, name=name, n=abs(gain))
        yield 0.5

    def _fly(self, seat: int, square: int) -> Animation:
        """Move a rocket along the track, square by square."""
        for at in range(self.positions[seat], min(square, GOAL)):
            for part in (1 / 3, 2 / 3, 1):
                self.moving = {seat: self._rocket(seat, at + part)._replace(burning=True)}
                yield FRAME_SECONDS * 0.8
            self.positions[seat] = at + 1
        self.moving, self.positions[seat] = {}, square

    def _leap(self, squares: dict[int, int]) -> Animation:
        """Move rockets straight across the lanes, to the square given for each seat."""
        for frame in range(1, 16):
            self.moving = {
                seat: self._rocket(seat, at)._replace(
                    burning=True, leap=(square, eased(frame / 16))
                )
                for seat, square in squares.items()
                if (at := self.positions[seat]) != square
            }
            yield FRAME_SECONDS
        self.moving = {}
        self.positions = [squares.get(seat, at) for seat, at in enumerate(self.positions)]

    def _rocket(self, seat: int, square: float) -> Rocket:
        return Rocket(self.seats.colour(seat), square, crowned=self.seats.wears_crown(seat))

    def draw(self, canvas: Canvas) -> None:
        panel = Panel(self.seats, self.positions, self.active, self.die, self.flight)
        if canvas.narrow:
            sky, below = canvas.split_y(narrow_track_rows(canvas.height))
            panel.draw_narrow(below, self._tiles(below.inset(1)), self._gambling)
        else:
            sky, below = canvas.split_y(-(9 if canvas.height >= 33 else 5))
            panel.draw_wide(below)
        rockets = [
            self.moving.get(seat) or self._rocket(seat, min(square, GOAL))
            for seat, square in enumerate(self.positions)
        ]
        Track(sky).draw(rockets, self.blast)

    @property
    def _gambling(self) -> bool:
        """Whether the tactics die is in the air, or is the player's to roll."""
        return self.die[0] == "Tactics" if self.animating else "tactics" in self.view.actions

    def _tiles(self, strip: Canvas) -> list[Tile]:
        """Return a tile for each of `_options`, if there is a choice to make."""
        if self.animating:
            return []
        if targets := self._targets:
            room = tile_columns(strip, len(targets)) - 1
            texts = [(self.seats.name(n, room), f"on {self.positions[n]}") for n in targets]
        else:
            texts = (
                [(answer, "") for answer in GAMBLE_ANSWERS] if "pass" in self.view.actions else []
            )
        return [
            Tile(label, partial(self._click, index), note, index == self.highlighted)
            for index, (label, note) in enumerate(texts)
        ]

    @property
    def _leader(self) -> int:
        return self.positions.index(max(self.positions))

    def draw_highlight(self, canvas: Canvas) -> None:
        canvas = canvas.middle(canvas.width, min(canvas.height, canvas.width // 4 + 2))
        picture, caption = canvas.split_y(-3 if canvas.width < 50 else -2)
        colour, crowned = self.seats.colour(self._leader), self.seats.wears_crown(self._leader)
        draw_arrival(picture, colour, self.die[1], crowned)
        for y, line in enumerate(
            wrap(self._turning_point, min(caption.width - 2, CAPTION_COLUMNS))
        ):
            caption.centre(y, line)

    @cached_property
    def _turning_point(self) -> str:
        """Cached because it is slow, so read it only once the game is over."""
        name = partial(self.seats.name, limit=12)
        return turning_point(self.events, len(self.positions), self._leader, name)

    def score(self, seat: int) -> str:
        return f"square {min(self.positions[seat], GOAL)}"

    @property
    def _targets(self) -> list[int]:
        choices = (action.partition(" ") for action in self.view.actions)
        return [int(seat) for verb, _, seat in choices if verb == "choose"]

    @property
    def _options(self) -> list[str]:
        """The actions, with the safe one first, so that an idle Enter never gambles."""
        return sorted(self.view.actions, key=lambda action: action != "pass")

    @property
    def _verb(self) -> str:
        """What is about to be done to the player who is picked."""
        return "swap with" if self.state["choosing"] == "swap" else "fly to"

    def draw_prompt(self, line: Canvas) -> None:
        targets = self._targets
        if not targets and "pass" not in self.view.actions:
            how = "." if line.look.touch or line.narrow else ": press Enter."
            self.seats.draw_turn(line, f"Cheese! You must roll tactics{how}")
        elif line.narrow:  # the choices are in the panel
            question = f"Whom will you {self._verb}?" if targets else GAMBLE_QUESTION
            self.seats.draw_turn(line, question)
        elif targets:
            question = f" {self.seats.name(self.active, 10)}, {self._verb}: "
            x = line.put(0, 0, question, self.seats.style(self.active).inverse())
            room = (line.width - x) // len(targets) - 10
            labels = [f"{n + 1} {self.seats.name(n, room)} ({self.positions[n]})" for n in targets]
            self._draw_choices(line, x, labels)
        else:
            self._draw_choices(line, self.seats.draw_turn(line, GAMBLE_QUESTION), GAMBLE_ANSWERS)

    def _draw_choices(self, line: Canvas, x: int, labels: list[str]) -> None:
        for index, label in enumerate(labels):
            chosen = index == self.highlighted
            text = f"{'▸' if chosen else ' '}{label} "
            end = line.put(x + 1, 0, text, SELECTED if chosen else PLAIN)
            line.part(x + 1, 0, end - x - 1, 1).on_click(partial(self._click, index))
            if chosen:
                line.point(x + 2, 0)
            x = end

    def _click(self, index: int) -> str:
        self.highlighted = index
        return "enter"

    def verdict(self) -> str:
        winner = self.seats.winner_names()
        return self.view.closed or f"{winner} is the ultimate ruler of the cheese galaxy!"

    def finale(self) -> Animation:
        if (behind := GOAL - sorted(self.positions)[-2]) <= max(FACES):
            self.feed.remark(words.NARROW, n=behind)
        yield 0.6
        yield from super().finale()

    def hints(self) -> Hints:
        if targets := self._targets:
            if self.look.touch:
                name = self.seats.name(targets[self.highlighted % len(targets)], 10)
                return [Hint("←→", "choose"), Hint("Enter", f"{self._verb} {name}", main=True)]
            numbers = " ".join(str(seat + 1) for seat in targets)
            return [Hint(numbers, "pick"), Hint("←→", "choose"), SELECT]
        if "pass" in self.view.actions:
            return [
                Hint("←→", "choose"),
                Hint("Enter", "gamble" if self.highlighted else "fly on", main=True),
            ]
        return [Hint("Enter", "roll tactics", main=True)] if self.view.actions else []

    def press(self, key: str, controls: Controls) -> None:
        options, way = self._options, direction(key)
        if options and way:
            step = 1 if way in ("right", "down") else -1
            self.highlighted = (self.highlighted + step) % len(options)
        elif options and key == "enter":
            controls.act(options[self.highlighted % len(options)])
        elif command(key) in [str(seat + 1) for seat in self._targets]:
            controls.act(f"choose {int(key) - 1}")
        elif key == " " and "pass" in options:
            controls.act("pass")
        elif key == " " and "tactics" in options:
            how = "You must roll." if self.look.touch else "Press Enter to roll."
            controls.session.app.notify(f"There is no passing on cheese. {how}")


def _play_again(session: ClientSession, players: int) -> bool:
    def ask(question: str) -> bool | None:
        answers = [Item("Yes", True), Item("No", False)]
        return session.app.show(Choice(session.app, CHEESE_GALAXY.title, question, answers))

    same_number = ask("Again! With the same number of players?")
    same_names = same_number and ask("And with the same names?")
    if same_names is None:
        return False
    if same_names:
        return session.attempt(session.player.rematch)
    return open_table(session, CHEESE_GALAXY, Setup({}, players=players if same_number else None))


CHEESE_GALAXY = GameEntry(
    rules.CHEESE_GALAXY,
    GalaxyBoard,
    blurb="Race rockets to square 64, and gamble on the tactics die. Two to four players.",
    cover=draw_cover,
    rules=words.RULES,
    length="5 min",
    play_again=_play_again,
)

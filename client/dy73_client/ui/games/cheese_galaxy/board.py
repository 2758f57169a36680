"""The screen of Cheese Galaxy: rockets on a winding board, and the tactics die."""

from dy73.events import Choose, GalaxyEvent, Tactics, Throw
from dy73.states import CHEESE, GOAL, GalaxyState
from dy73_client.ui.games.cheese_galaxy import words
from dy73_client.ui.games.cheese_galaxy.track import Track
from dy73_client.ui.kit.art import draw_die, tumbling
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.style import ACCENT, BOLD, DIM, GOLD, PLAIN, seat_style
from dy73_client.ui.kit.text import listed
from dy73_client.ui.table.board import Animation, Board, Controls, Scene, Shapes

PANEL_ROWS = 7
BLAST = (" * ", "\\*/", "-*-", "/*\\", "·*·", "· ·")
PAINFUL = 20  # squares lost or gained that are worth a remark
SQUARES = range(GOAL + 6)  # the last move can overshoot
RANGES = {"face": range(1, 7), "faces": range(1, 7), "square": SQUARES, "positions": SQUARES}


class GalaxyBoard(Board[GalaxyState, GalaxyEvent]):
    shapes = Shapes(GalaxyState, GalaxyEvent, RANGES, per_seat=("positions",))
    aim = 0  # which of the possible targets is highlighted

    def jump(self, scene: Scene) -> None:
        super().jump(scene)
        self.positions = list(self.state["positions"])
        self.active = self.state["turn"]
        self.blasts: dict[int, str] = {}
        self.die: tuple[str, int | None] = ("", None)
        self.landed = True
        for event in self.events[-3:]:
            if event["kind"] == "roll":
                self.die = ("Fairies", event["faces"][0])
            elif event["kind"] == "tactics":
                self.die = ("Tactics", event["face"])

    def animate(self, events: list[GalaxyEvent]) -> Animation:
        for event in events:
            self.active, self.aim = event["seat"], 0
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
                self.feed.tell(
                    f"{self.view.seats[event['seat']]} leaves the tactics die alone.", DIM
                )

    def _throw(self, which: str, face: int) -> Animation:
        self.landed = False
        for faces, seconds in tumbling(1):
            self.die = (which, faces[0])
            yield seconds * (0.6 if which == "Fairies" else 1.4)
        self.die, self.landed = (which, face), True

    def _fairies_roll(self, roll: Throw) -> Animation:
        seat, face = roll["seat"], roll["faces"][0]
        square = roll.get("square", self.positions[seat] + face)
        self.positions[seat] = square - face
        yield from self._throw("Fairies", face)
        name = self.view.seats[seat]
        cheese = ": cheese!" if square in CHEESE else "."
        self.feed.tell(
            f"The fairies roll {face}, and fly {name} to square {min(square, GOAL)}{cheese}"
        )
        yield from self._fly({seat: square})
        if square in CHEESE and square > PAINFUL:
            self.feed.remark(
                words.MY_CHEESE if self.seats.is_computer(seat) else words.CHEESE, name=name
            )
        if seat not in self.view.mine or square >= GOAL:
            yield 0.3

    def _tactics(self, event: Tactics) -> Animation:
        seat, face, after = event["seat"], event["face"], event["positions"]
        name, here = self.view.seats[seat], self.positions[seat]
        yield from self._throw("Tactics", face)
        fallen = [n for n, square in enumerate(after) if square < self.positions[n]]
        names = listed([self.view.seats[n] for n in fallen])
        outcome = words.outcome(face, names, min(after[seat], GOAL))
        self.feed.tell(f"{name} rolls tactics, {face}: {outcome}", BOLD)
        yield 0.5
        for frame in BLAST if fallen else ():
            self.blasts = {here: frame}
            yield 0.11
        self.blasts = {}
        if fallen:
            self.positions = list(after)
            mine = any(map(self.seats.is_computer, fallen))
            far = words.MY_EXPLOSION if mine else words.EXPLOSION
            self.feed.remark(far if here >= PAINFUL / 2 else words.SMALL_BANG, name=names, n=here)
            yield 0.7
        elif after[seat] != here:
            yield from self._fly({seat: after[seat]})
            self.feed.remark(words.BOOST, name=name)
            yield 0.4

    def _choose(self, event: Choose) -> Animation:
        seat, target, after = event["seat"], event["target"], event["positions"]
        name, other = self.view.seats[seat], self.view.seats[target]
        gain = after[seat] - self.positions[seat]
        if self.state["choosing"] == "swap":
            self.feed.tell(f"{name} swaps with {other}: now on {after[seat]} and {after[target]}.")
        else:
            self.feed.tell(f"{name} flies to {other}, on square {after[seat]}.")
        yield from self._fly({seat: after[seat], target: after[target]})
        if abs(gain) >= PAINFUL / 2:
            mine = self.seats.is_computer(seat)
            lucky = words.MY_LEAP if mine else words.LEAP
            self.feed.remark(lucky if gain > 0 else words.RETREAT, name=name, n=abs(gain))
        yield 0.5

    def _fly(self, targets: dict[int, int]) -> Animation:
        longest = max(abs(square - self.positions[seat]) for seat, square in targets.items())
        for _ in range(min(longest, GOAL)):
            for seat, square in targets.items():
                self.positions[seat] += (square > self.positions[seat]) - (
                    square < self.positions[seat]
                )
            yield min(0.08, 0.9 / longest)

    def draw(self, canvas: Canvas) -> None:
        track = Track(canvas.width, canvas.height - PANEL_ROWS - 1)
        page = canvas.middle(canvas.width, track.rows + PANEL_ROWS + 1)
        track.draw(page.part(0, 0, page.width, track.rows), self.positions, self.blasts)
        panel = page.part((page.width - 78) // 2, track.rows + 1, 78, PANEL_ROWS)
        self._draw_players(panel.part(0, 0, 30, PANEL_ROWS))
        which, face = self.die
        panel.put(33, 0, which, DIM)
        draw_die(panel, 32, 1, face, seat_style(self.active) if self.landed else PLAIN)
        panel.put(44, 0, "The tactics die", DIM)
        for number, effect in enumerate(words.TACTICS, 1):
            rolled = self.die == ("Tactics", number) and self.landed
            style = GOLD.inverse() if rolled else PLAIN
            panel.put(43, number, f"{'▸' if rolled else ' '}{number} {effect} ", style)

    def _draw_players(self, panel: Canvas) -> None:
        panel.right(29, 0, "Square", DIM)
        for seat, square in enumerate(self.positions):
            y = 1 + seat * (2 if len(self.positions) < 4 else 1)
            mark = "★" if seat in self.view.winners else "▸" if seat == self.active else " "
            x = panel.put(0, y, f"{mark} {seat + 1} ", seat_style(seat))
            panel.spans(x, y, self.seats.label(seat, 21))
            panel.right(29, y, str(min(square, GOAL)), BOLD)

    @property
    def _targets(self) -> list[int]:
        choices = (action.partition(" ") for action in self.view.actions)
        return [int(seat) for verb, _, seat in choices if verb == "choose"]

    def draw_prompt(self, line: Canvas) -> None:
        if not self._targets:
            may_pass = "pass" in self.view.actions
            self.seats.draw_turn(line, words.MAY_ROLL if may_pass else words.MUST_ROLL)
            return
        verb = "swap with" if self.state["choosing"] == "swap" else "fly to"
        x = line.put(
            0,
            0,
            f" {self.seats.name(self.active, 10)}, {verb}: ",
            seat_style(self.active).inverse(),
        )
        room = (line.width - x) // len(self._targets) - 10
        for index, seat in enumerate(self._targets):
            choice = f"{seat + 1} {self.seats.name(seat, room)} ({self.positions[seat]})"
            chosen = index == self.aim
            x = line.put(
                x + 1,
                0,
                f"{'▸' if chosen else ' '}{choice} ",
                ACCENT.inverse() if chosen else PLAIN,
            )

    def verdict(self) -> str:
        ruler = f"{self.seats.winners()} is the ultimate ruler of the cheese galaxy!"
        return self.view.closed or ruler

    def finale(self) -> Animation:
        runner_up = sorted(self.positions)[-2]
        if GOAL - runner_up <= 6:
            self.feed.remark(words.NARROW, n=GOAL - runner_up)
        yield from super().finale()

    def hints(self) -> Hints:
        if targets := self._targets:
            numbers = " ".join(str(seat + 1) for seat in targets)
            return [(numbers, "pick"), ("←→", "choose"), ("Enter", "select")]
        keys = {"tactics": ("Enter", "roll tactics"), "pass": ("Space", "pass")}
        return [keys[action] for action in self.view.actions if action in keys]

    def press(self, key: str, controls: Controls) -> None:
        targets, way = self._targets, direction(key)
        if targets and way:
            self.aim = (self.aim + (1 if way in ("right", "down") else -1)) % len(targets)
        elif targets and key == "enter":
            controls.act(f"choose {targets[self.aim]}")
        elif key in [str(seat + 1) for seat in targets]:
            controls.act(f"choose {int(key) - 1}")
        elif key == "enter" and "tactics" in self.view.actions:
            controls.act("tactics")
        elif key.lower() in (" ", "p", "n") and "pass" in self.view.actions:
            controls.act("pass")
        elif key == " " and "tactics" in self.view.actions:
            controls.visit.app.notify("There is no passing on cheese. Press Enter to roll.")

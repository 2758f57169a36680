"""The screen of Snake: Classic's lone star, and the walled field of Arena and Trails."""

import time

from dy73.events import Crash, SnakeEvent
from dy73.states import SnakeState
from dy73_client.ui.kit.art import numerals
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import ARROWS, WASD, direction
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.style import ALERT, BOLD, DIM, GOLD, PLAIN, Colour, Style, seat_style
from dy73_client.ui.kit.text import counted, shorten, width
from dy73_client.ui.session.chat import CHAT_KEYS
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.voice import Remarks
from dy73_client.ui.table.board import Animation, Board, Controls, Leaving, Scene, Shapes

CLASSIC_FIELD = Style("black", background="grey")
STAR_COLOURS: dict[str, Colour] = {"up": "red", "down": "cyan", "left": "green", "right": "black"}
NOSES = {"up": "▲", "down": "▼", "left": "◄", "right": "►"}
WRECK_TICKS = 15  # how long a crash stays on the field while the others play on
MESSAGE_SECONDS = 4.5

RECORD = Remarks(
    "glad",
    "{n}! A new best. I shall carve it on a moon.",
    "{n} is the most anyone has eaten here. I am so proud, and a little afraid.",
    "A record: {n}! That snake needs its own postcode.",
)
SOLO = Remarks(
    "calm",
    "{n}. A good life, for a snake.",
    "{n}, and then that wall came out of nowhere. Or was it you?",
    "On my world snakes go round things. It is just a thought.",
    "{n}. It died as it lived: hungry, and at right angles.",
    "I counted {n}. Once more, with feeling?",
)


class SnakeBoard(Board[SnakeState, SnakeEvent]):
    shapes = Shapes(SnakeState, SnakeEvent, {"heading": tuple(NOSES)}, per_seat=("snakes",))

    def __init__(self, scene: Scene, feed: Feed) -> None:
        self.crashes: dict[int, tuple[Crash, int]] = {}  # by seat, with the tick
        self.star_colours: dict[tuple[int, ...], Colour] = {}
        self.classic: bool = scene.view.options["mode"] == "classic"
        super().__init__(scene, feed)

    def jump(self, scene: Scene) -> None:
        super().jump(scene)
        if self.classic:
            star = self.state["snakes"][0]
            self.star_colours[tuple(star["body"][0])] = STAR_COLOURS[star["heading"]]

    def animate(self, events: list[SnakeEvent]) -> Animation:
        endings = []
        for event in events:
            if event["kind"] == "crash":
                self.crashes[event["seat"]] = event, self.state["tick"]
                endings.append(self._cause(event))
            elif event["kind"] == "round" and len(self.view.seats) > 1:
                winner = self.seats.name(event["best"][0]) if event["best"] else "Nobody"
                endings.insert(0, f"{winner} takes round {event['round']}.")
        if endings:
            self.feed.tell(" ".join(dict.fromkeys(endings)), BOLD)
        yield from ()

    def _cause(self, crash: Crash) -> str:
        seat, other, name = crash["seat"], crash["other"], self.seats.name
        if other is None:
            return f"{name(seat)} hit the wall."
        if crash["into"] == "head":
            return f"{name(min(seat, other))} and {name(max(seat, other))} met head on."
        return f"{name(seat)} ran into {'their own tail' if other == seat else name(other)}."

    def finale(self) -> Animation:
        yield 1.3
        score, best = self.state["snakes"][0]["score"], self.view.best
        if len(self.view.seats) > 1:
            yield from super().finale()
        else:
            record = self.view.options["mode"] == "arena" and score > (best[1] if best else 0)
            self.feed.remark(RECORD if record else SOLO, n=score)

    def draw(self, canvas: Canvas) -> None:
        if self.classic:
            self._draw_classic(canvas)
            return
        _, _, columns, rows = self.state["field"]
        zoom = max(min((canvas.width - 2) // (2 * columns), (canvas.height - 4) // rows), 1)
        page = canvas.part(0, 0, canvas.width, canvas.height - 1).middle(
            2 * zoom * columns + 2, zoom * rows + 3
        )
        self._draw_scores(page)
        walls = page.part(0, 1, page.width, page.height - 1)
        field = walls.box(PLAIN, self._heading())
        for x, y in self.state["food"]:
            for row in range(zoom):
                field.put(2 * zoom * x, zoom * y + row, f"({'●' * (2 * zoom - 2)})", GOLD)
        snakes = self.state["snakes"]
        for seat in sorted(range(len(snakes)), key=lambda seat: snakes[seat]["alive"]):
            self._draw_snake(field, zoom, seat)
        for seat, (crash, _) in self.crashes.items():
            if self._wreck_shows(seat):
                x, y = crash["at"]  # it may be in the wall, just outside the field
                left = max(0, min(1 + 2 * zoom * x, walls.width - 2))
                walls.put(left, max(0, min(1 + zoom * y, walls.height - 1)), "XX", ALERT.inverse())
        self._draw_countdown(field, zoom)
        if self.feed.entries and time.monotonic() - self.feed.entries[-1].time < MESSAGE_SECONDS:
            text, style, _ = self.feed.entries[-1]
            walls.centre(walls.height - 1, shorten(f" {text} ", walls.width - 4), style)

    def _draw_classic(self, canvas: Canvas) -> None:
        canvas.fill(CLASSIC_FIELD)
        page = canvas.middle(80, 24)
        page.put(0, 0, "Use the arrow keys to move. Press Esc to quit.", CLASSIC_FIELD)
        for x, y in (*self.state["trail"], *self.state["snakes"][0]["body"]):
            page.put(
                x, y - 1, "*", CLASSIC_FIELD._replace(colour=self.star_colours.get((x, y), "black"))
            )
        if self._countdown:
            page.right(80, 0, f"Carrying on in {self._countdown}", CLASSIC_FIELD)

    @property
    def _countdown(self) -> int:
        return 0 if self.view.over else self.state["countdown"]

    def _heading(self) -> str:
        options, best = self.view.options, self.view.best
        parts = [options["mode"].title()]
        if len(self.view.seats) > 1 and options["rounds"] > 1:
            parts.append(f"round {self.state['round']}, first to {options['rounds']} ★")
        if best and best[1]:
            parts.append(f"best {best[1]} by {shorten(best[0], 16)}")
        return " · ".join(parts)

    def _draw_scores(self, page: Canvas) -> None:
        snakes = self.state["snakes"]
        columns = min((page.width - 1) // len(snakes), 32)
        for seat, snake in enumerate(snakes):
            wins = f" {snake['wins']}★" if snake["wins"] and len(snakes) > 1 else ""
            score = (
                f" {snake['score']}"
                if self.view.options["mode"] == "arena" or len(snakes) == 1
                else ""
            )
            room = columns - width(score + wins) - 4
            style = seat_style(seat) if snake["alive"] else DIM
            x = page.put(
                1 + seat * columns, 0, str(seat + 1) if snake["alive"] else "X", style.inverse()
            )
            stem = self.view.seats[seat].partition(" (")[0]  # the seat's number tells them apart
            label = self.seats.label(seat, room) if room > 12 else [(shorten(stem, room), style)]
            page.spans(x + 1, 0, [*label, (score, BOLD), (wins, GOLD)])

    def _wreck_shows(self, seat: int) -> bool:
        recent = seat in self.crashes and self.state["tick"] - self.crashes[seat][1] < WRECK_TICKS
        return not self.state["snakes"][seat]["alive"] and recent

    def _draw_snake(self, field: Canvas, zoom: int, seat: int) -> None:
        snake, style = self.state["snakes"][seat], seat_style(seat)._replace(bold=False)
        if snake["alive"] or self.view.options["mode"] == "trails":
            skin = "██" if seat in self.view.mine else "▒▒"
        elif self._wreck_shows(seat):
            skin = "::"
        else:
            return
        for x, y in snake["body"]:
            _paint(field, zoom, x, y, skin, style)
        x, y = snake["body"][0]
        nose = NOSES[snake["heading"]]
        head = f"{nose}{seat + 1}" if snake["heading"] == "left" else f"{seat + 1}{nose}"
        _paint(field, zoom, x, y, "  ", style.inverse())
        field.put(2 * zoom * x + zoom - 1, zoom * y + zoom // 2, head, style.strong().inverse())

    def _draw_countdown(self, field: Canvas, zoom: int) -> None:
        if self.view.paused:
            field.centre(field.height // 2, " Paused ", BOLD.inverse())
        elif count := self._countdown:
            for y, row in enumerate(numerals(count), field.height // 2 - 3):
                field.centre(y, row, GOLD)
            for order, seat in enumerate(self.view.mine):
                x, y = self.state["snakes"][seat]["body"][0]
                keys = f"{self.seats.name(seat, 10)}: {('arrows', 'WASD')[order % 2]}"
                tag = f" {'YOU' if len(self.view.mine) == 1 else keys} "
                beside = self.state["snakes"][seat]["heading"] in ("up", "down")
                left = 2 * zoom * (x + 1) + 1 if beside else 2 * zoom * x - width(tag) // 2
                field.put(max(left, 0), zoom * y - (not beside), tag, seat_style(seat).inverse())

    def verdict(self) -> str:
        if self.classic:
            return f"The star travelled {counted(self.state['tick'], 'cell')}."
        if self.view.closed or len(self.view.seats) > 1:
            return super().verdict()
        score = self.state["snakes"][0]["score"]
        return f"{'The field is full! ' if self.view.winners else ''}You scored {score}."

    def leaving(self) -> Leaving:
        return Leaving(None) if self.classic else Leaving()

    def takes(self, key: str) -> bool:
        """No chat while steering: T is next to WASD, and a slip would take the keys away."""
        steering = self.classic or (bool(self.view.actions) and not self.state["countdown"])
        return not self.view.over and (key in ARROWS or (steering and key in (*CHAT_KEYS, "tab")))

    @property
    def _only_computers_left(self) -> bool:
        alive = [seat for seat, can in enumerate(self.view.seat_actions) if can]
        steered = any(self.view.presence[seat] == "here" for seat in alive)
        return bool(self.view.mine) and len(alive) > 1 and not steered

    def hints(self) -> Hints:
        if self.classic:
            return []
        if self._only_computers_left:
            return [("Space", "fast-forward")]
        if not self.view.actions:
            return [("", "Out for this round." if self.view.mine else "Watching.")]
        if len(self.view.mine) == 1:
            return [("Arrows", "steer")]
        return list(zip(("Arrows", "WASD"), map(self.seats.name, self.view.mine), strict=False))

    def press(self, key: str, controls: Controls) -> None:
        mine, key = self.view.mine, key.lower()
        if key == " " and self._only_computers_left:
            controls.visit.attempt(controls.visit.player.hurry)
        ways = [direction(key)] if len(mine) == 1 else [ARROWS.get(key), WASD.get(key)]
        for seat, way in zip(mine, ways, strict=False):
            if way:
                controls.visit.player.steer(way, seat=seat)


def _paint(field: Canvas, zoom: int, x: int, y: int, pair: str, style: Style) -> None:
    """A cell is two columns wide, which makes it square."""
    for row in range(zoom):
        field.put(2 * zoom * x, zoom * y + row, pair * zoom, style)

"""Snake's board: Classic's lone star, and the walled field of Arena and Trails."""

import time
from collections import ChainMap

from dy73.games.snake.field import HEIGHT, WIDTH
from dy73.games.snake.types import SNAKE, Crash, SnakeEvent, SnakeState
from dy73.speech import Lines
from dy73_client.ui.games.snake.field import STEPS, DrawnSnake, FieldPainter, draw_walls
from dy73_client.ui.games.snake.prediction import NEAR_SECONDS, Prediction, Predictor
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import ARROWS, command, direction, wasd_direction
from dy73_client.ui.kit.text import counted, shorten, width
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, Colour, Style
from dy73_client.ui.session.chat import CHAT_KEYS
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.members import game_of_leg, ping
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, LeavePrompt, Shapes

RANGES = {"heading": tuple(STEPS)}
SEAT_KEYS = ("seat", "other", "best")
CLASSIC_FIELD = Style(theme.INK, background=theme.CLASSIC_GREY)
STAR_COLOURS = {
    "up": theme.CLASSIC_RED, "down": theme.CLASSIC_CYAN, "left": theme.CLASSIC_GREEN,
    "right": theme.INK,
}  # fmt: skip
BURST_SECONDS = 0.6
MESSAGE_SECONDS = 4.5  # how long a line of the feed stays under the field

RECORD = Lines(
    "glad",
    "{n}! A new best. I shall carve it on a moon.",
    "{n} is the most anyone has eaten here. I am so proud, and a little afraid.",
    "A record: {n}! That snake needs its own postcode.",
)
SOLO = Lines(
    "calm",
    "{n}. A good life, for a snake.",
    "{n}, and then that wall came out of nowhere. Or was it you?",
    "On my world snakes go round things. It is just a thought.",
    "{n}. It died as it lived: hungry, and at right angles.",
    "I counted {n}. Once more, with feeling?",
)


class SnakeBoard(Board[SnakeState, SnakeEvent]):
    shapes = Shapes(SnakeState, SnakeEvent, RANGES, per_seat=("snakes",), seat_keys=SEAT_KEYS)
    min_columns = 119  # for cells of three pixels
    pauses_when_hidden = True

    def __init__(self, latest: CheckedView, feed: Feed) -> None:
        self.crashes: dict[int, tuple[Crash, float]] = {}  # by seat, with the time
        self.star_colours: dict[tuple[int, ...], Colour] = {}
        self.mode: str = latest.view.options["mode"]
        self.classic = self.fills_window = self.mode == "classic"
        self.uses_dice = self.mode == "arena"
        self._steers_with_letters = len(latest.view.mine) > 1
        self._predictor = Predictor(latest.view.options, latest.state)
        self._predictions: dict[int, Prediction] = {}
        self._pings: dict[str, int] = {}
        super().__init__(latest, feed)

    def jump(self, latest: CheckedView) -> None:
        super().jump(latest)
        stopped = self.view.over or self.view.paused
        round_over = any(event["kind"] == "round" for event in latest.new_events)
        self._predictor.confirm(self.state, stopped, round_over, time.perf_counter())
        if self.classic:
            star = self.state["snakes"][0]
            self.star_colours[tuple(star["body"][0])] = STAR_COLOURS[star["heading"]]

    def update(self, controls: Controls) -> None:
        to_the_screen = controls.session.app.device.round_trip
        to_the_server = controls.session.player.round_trips
        self._predictor.measure([seconds + to_the_screen for seconds in to_the_server])
        self._pings = controls.session.player.pings

    def animate(self, events: list[SnakeEvent]) -> Animation:
        endings = []
        for event in events:
            if event["kind"] == "crash":
                self.crashes[event["seat"]] = event, time.perf_counter()
                endings.append(self._describe_crash(event))
            elif event["kind"] == "closing" and not any(self.state["field"][:2]):  # the first time
                endings.append("The walls are closing in!")
            elif event["kind"] == "round" and len(self.view.seats) > 1:
                winner = self.seats.name(event["best"][0]) if event["best"] else "Nobody"
                endings.insert(0, f"{winner} takes round {event['round']}.")
        if endings:
            self.feed.tell(" ".join(dict.fromkeys(endings)), BOLD)
        yield from ()

    def _describe_crash(self, crash: Crash) -> str:
        seat, other, name = crash["seat"], crash["other"], self.seats.name
        if other is None:
            return f"{name(seat)} hit the wall."
        if crash["into"] == "head":
            return f"{name(min(seat, other))} and {name(max(seat, other))} met head on."
        own_tail = "its own tail" if self.seats.is_computer(seat) else "their own tail"
        return f"{name(seat)} ran into {own_tail if other == seat else name(other)}."

    def finale(self) -> Animation:
        yield 1.3
        if len(self.view.seats) > 1:
            yield from super().finale()
        else:
            lines = RECORD if self._is_record else SOLO
            self.feed.remark(lines, n=self.state["snakes"][0]["score"])

    @property
    def _is_record(self) -> bool:
        score, best = self.state["snakes"][0]["score"], self.view.best
        return self.mode == "arena" and score > (best[1] if best else 0)

    def draw(self, canvas: Canvas) -> None:
        self._predictions, due = self._predictor.predict(self.view.mine, canvas.clock.now)
        canvas.clock.wake_at(due)
        if self.classic:
            self._draw_classic(canvas)
            return
        cell = max(min((canvas.width - 2) // WIDTH, 2 * (canvas.height - 3) // HEIGHT), 2)
        if canvas.look.monochrome:
            cell -= cell % 2  # snakes are then drawn as text, which needs whole rows
        page = canvas.middle(cell * WIDTH + 2, (cell * HEIGHT + 1) // 2 + 3)
        draw_stars(canvas)
        page.fill()
        scores, walls = page.split_y(1)
        self._draw_scores(scores)
        field = draw_walls(walls, cell * HEIGHT)
        walls.put(2, 0, f" {self._title()} ", BOLD.on(theme.SPACE))
        self._draw_field(FieldPainter(field, cell), canvas.clock)
        self._draw_countdown(field, cell)
        if last := self.feed.latest(MESSAGE_SECONDS):
            walls.row(-1).inset(2).centre(0, f" {last.text} ", last.style.on(theme.SPACE))
        else:
            self._draw_pings(walls.row(-1).inset(2))

    def _draw_pings(self, line: Canvas) -> None:
        """Show everyone's ping, unless all are at this terminal and the server is near."""
        pings = [self._pings.get(name) for name in self.view.seats]
        seats = [(seat, ms) for seat, ms in enumerate(pings) if ms is not None]
        if any(seat not in self.view.mine or ms >= 1000 * NEAR_SECONDS for seat, ms in seats):
            quiet = DIM.on(theme.SPACE)
            spans = [(" Ping ", quiet)]
            for seat, ms in seats:
                badge = str(seat + 1), self.seats.style(seat).inverse()
                spans += [badge, (f" {ping(ms)} ", quiet)]
            line.spans(0, 0, spans)

    def _draw_field(self, field: FieldPainter, clock: AnimationClock) -> None:
        snakes = [self._snake(seat) for seat in range(len(self.view.seats))]
        field.draw_floor()
        if closing := self.state.get("closing"):
            field.draw_warning(closing)
        for snake in snakes:
            if snake.alive:
                field.draw_tongue(snake)
        field.draw_food(self.state["food"])
        for snake in sorted(snakes, key=lambda snake: snake.alive):
            if snake.alive or snake.trail or self.view.over:
                field.draw_snake(snake)
        field.draw_rock(self.state["field"])
        for seat, (crash, when) in self.crashes.items():
            if not snakes[seat].alive and (progress := clock.progress(when, BURST_SECONDS)) < 1:
                field.draw_crash(snakes[seat], crash["at"], progress)

    def _snake(self, seat: int) -> DrawnSnake:
        snake, trail = self.state["snakes"][seat], self.mode == "trails"
        colour, mine = self.seats.colour(seat), seat in self.view.mine
        body, heading = snake["body"], snake["heading"]
        prediction = self._predictions.get(seat)
        if prediction and prediction.headings and not self.view.over:
            body, heading = prediction.body, prediction.headings[0]
        return DrawnSnake(body, heading, colour, seat + 1, mine, snake["alive"], trail)

    def draw_highlight(self, canvas: Canvas) -> None:
        cell = max(min((canvas.width - 2) // WIDTH, 2 * (canvas.height - 1) // HEIGHT), 1)
        picture = canvas.middle(cell * WIDTH, (cell * HEIGHT + 1) // 2)
        if not canvas.look.shaded:
            canvas.middle(picture.width + 2, picture.height + 2).box()
        picture.fill(theme.GROUND)
        field = FieldPainter(picture, cell)
        field.draw_floor()
        field.draw_rock(self.state["field"])
        field.draw_food(self.state["food"])
        for snake in map(self._snake, range(len(self.view.seats))):
            field.draw_snake(snake._replace(alive=snake.alive or not snake.trail))

    def score(self, seat: int) -> str:
        snake = self.state["snakes"][seat]
        if len(self.view.seats) == 1:
            return f"scored {snake['score']}"
        eaten = f", ate {snake['score']}" if self.mode == "arena" else ""
        return counted(snake["wins"], "round") + eaten

    def headline(self) -> str:
        if len(self.view.seats) > 1:
            return super().headline()
        return "New best" if self._is_record else "The end"

    def _draw_classic(self, canvas: Canvas) -> None:
        canvas.fill(theme.CLASSIC_GREY)
        page = canvas.middle(80, 24)
        page.put(0, 0, "Use the arrow keys to move. Press Esc to quit.", CLASSIC_FIELD)
        stars, prediction = self._snake(0).body, self._predictions.get(0)
        predicted = zip(map(tuple, stars), prediction.headings if prediction else (), strict=False)
        colours = ChainMap({at: STAR_COLOURS[way] for at, way in predicted}, self.star_colours)
        for x, y in (*self.state["trail"], *stars):
            page.put(x, y - 1, "*", CLASSIC_FIELD._replace(colour=colours.get((x, y), theme.INK)))
        if self._countdown:
            page.right(80, 0, f"Carrying on in {self._countdown}", CLASSIC_FIELD)

    @property
    def _countdown(self) -> int:
        return 0 if self.view.over else self.state["countdown"]

    def _title(self) -> str:
        options, best = self.view.options, self.view.best
        parts = [self.mode.title()]
        if len(self.view.seats) > 1 and options["rounds"] > 1:
            parts.append(f"round {self.state['round']}, first to {options['rounds']} ★")
        if party := self.view.party:
            parts.append(game_of_leg(party["game"]))
        if best and best[1]:
            parts.append(f"best {best[1]} by {shorten(best[0], 16)}")
        return " · ".join(parts)

    def _draw_scores(self, page: Canvas) -> None:
        snakes = self.state["snakes"]
        solo, columns = len(snakes) == 1, min((page.width - 1) // len(snakes), 32)
        for seat, snake in enumerate(snakes):
            wins = f" {snake['wins']}★" if snake["wins"] and not solo else ""
            score = f" {snake['score']}" if self.mode == "arena" or solo else ""
            room = columns - width(score + wins) - 4
            badge, style = (str(seat + 1), self.seats.style(seat)) if snake["alive"] else ("X", DIM)
            x = page.put(1 + seat * columns, 0, badge, style.inverse())
            stem = self.view.seats[seat].partition(" (")[0]  # the badge tells Ada (2) from Ada
            stem = "You" if self.view.mine == [seat] else stem
            label = self.seats.label(seat, room) if room > 12 else [(shorten(stem, room), style)]
            page.spans(x + 1, 0, [*label, (score, BOLD), (wins, GOLD)])

    def _draw_countdown(self, field: Canvas, cell: int) -> None:
        if not self.view.paused and (count := self._countdown):
            number = lettering(str(count), theme.WHITE).scaled(cell)
            field.draw_centred(field.width // 2, field.height - 1, number)
            for order, seat in enumerate(self.seats.mine):
                x, y = self.state["snakes"][seat]["body"][0]
                keys = f"{self.seats.name(seat, 10)}: {('arrows', 'WASD')[order % 2]}"
                tag = f" {'YOU' if len(self.view.mine) == 1 else keys} "
                if self.state["snakes"][seat]["heading"] in ("up", "down"):  # beside the head
                    left, row = cell * (x + 1) + 1, cell * y // 2
                else:  # above it
                    left, row = cell * x - width(tag) // 2, cell * y // 2 - 1
                field.put(max(left, 0), row, tag, self.seats.style(seat).inverse())

    def draw_prompt(self, line: Canvas) -> None:
        if SNAKE.in_lockstep(self.view.options):  # otherwise nobody waits for a move
            self.seats.draw_turn(line, "Steer, to move one cell.")

    def verdict(self) -> str:
        if self.classic:
            return f"The star travelled {counted(self.state['tick'], 'cell')}."
        if self.view.closed or len(self.view.seats) > 1:
            return super().verdict()
        score = self.state["snakes"][0]["score"]
        return f"{'The field is full! ' if self.view.winners else ''}You scored {score}."

    def leave_prompt(self) -> LeavePrompt:
        return LeavePrompt(None) if self.classic else LeavePrompt()

    def captures(self, key: str) -> bool:
        """Arrows steer even during chat. With WASD in use, a slip onto T must not open chat."""
        moving = bool(self.view.actions) and not self.state["countdown"]
        steering = self.classic or (moving and self._steers_with_letters)
        return not self.view.over and (key in ARROWS or (steering and command(key) in CHAT_KEYS))

    @property
    def _only_computers_left(self) -> bool:
        alive = [seat for seat, can in enumerate(self.view.seat_actions) if can]
        steered = any(self.view.presence[seat] == "here" for seat in alive)
        timed = not SNAKE.in_lockstep(self.view.options)
        return bool(self.view.mine) and len(alive) > 1 and timed and not steered

    def hints(self) -> Hints:
        if self.classic:
            return []
        if self._only_computers_left:
            return [Hint("Space", "fast-forward", main=True)]
        if self.view.over or not any(self.state["snakes"][n]["alive"] for n in self.view.mine):
            return [Hint("", "Out for this round." if self.view.mine else "Watching.")]
        if len(self.view.mine) == 1:
            return [Hint("Arrows", "steer")]
        return list(map(Hint, ("Arrows", "WASD"), map(self.seats.name, self.seats.mine)))

    def press(self, key: str, controls: Controls) -> None:
        mine = self.seats.mine
        if key == " " and self._only_computers_left:
            controls.session.attempt(controls.session.player.hurry)
        ways = [direction(key)] if len(mine) == 1 else [ARROWS.get(key), wasd_direction(key)]
        for seat, way in zip(mine, ways, strict=False):
            if way:
                self._steers_with_letters |= key not in ARROWS
                send, tick = self._predictor.turn(seat, way, controls.session.app.seen_frame_time)
                if send:
                    controls.session.player.steer(way, seat=seat, tick=tick)

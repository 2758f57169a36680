"""Snake's board: Classic's lone star, and the walled field of Arena and Trails."""

import time
from collections import ChainMap

from dy73.games.snake.field import HEIGHT, WIDTH
from dy73.games.snake.types import SNAKE, Crash, SnakeEvent, SnakeState
from dy73_client.ui.games.snake import narrow, words
from dy73_client.ui.games.snake.classic import STAR_COLOURS, ask_for_width, draw_classic
from dy73_client.ui.games.snake.field import STEPS, DrawnSnake, FieldPainter, draw_walls
from dy73_client.ui.games.snake.prediction import Prediction, Predictor
from dy73_client.ui.games.snake.scores import draw_pings, draw_scores
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import ARROWS, command, direction, wasd_direction
from dy73_client.ui.kit.screen import STATUS_GAP, draw_header
from dy73_client.ui.kit.text import counted, shorten, width
from dy73_client.ui.kit.theme import BOLD, Colour
from dy73_client.ui.session.chat import CHAT_KEYS
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, LeavePrompt, Shapes
from dy73_client.ui.table.scoreboard import caption_of

RANGES = {"heading": tuple(STEPS)}
SEAT_KEYS = ("seat", "other", "best")
CROWD = 3
BURST_SECONDS = 0.6
FROZEN_BURST = 0.35  # how far the bursts in the result's picture have got
MESSAGE_SECONDS = 4.5  # how long a line of the feed stays under the field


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
        at_wall = sum(event["kind"] == "crash" and event["other"] is None for event in events)
        for event in events:
            if event["kind"] == "crash":
                self.crashes[event["seat"]] = event, time.perf_counter()
                endings.append(self._describe_crash(event, at_wall))
            elif event["kind"] == "closing" and not any(self.state["field"][:2]):  # the first time
                endings.append("The walls are closing in!")
            elif event["kind"] == "round" and len(self.view.seats) > 1:
                winner = self.seats.name(event["best"][0]) if event["best"] else "Nobody"
                endings.insert(0, f"{winner} takes round {event['round']}.")
        if endings:
            self.feed.tell(" ".join(dict.fromkeys(endings)), BOLD)
        yield from ()

    def _describe_crash(self, crash: Crash, at_wall: int) -> str:
        """`at_wall` is how many snakes hit a wall on this tick. A crowd is not named."""
        seat, other, name = crash["seat"], crash["other"], self.seats.name
        if other is None:
            who = name(seat) if at_wall < CROWD else f"{at_wall} snakes"
            return f"{who} hit the wall."
        if crash["into"] == "head":
            return f"{name(min(seat, other))} and {name(max(seat, other))} met head on."
        own_tail = "its own tail" if self.seats.is_computer(seat) else "their own tail"
        return f"{name(seat)} ran into {own_tail if other == seat else name(other)}."

    def finale(self) -> Animation:
        yield 1.3
        if len(self.view.seats) > 1:
            yield from super().finale()
        else:
            lines = words.RECORD if self._is_record else words.SOLO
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
        elif canvas.narrow:
            self._draw_narrow(canvas)
        else:
            self._draw_wide(canvas)

    def _draw_wide(self, canvas: Canvas) -> None:
        cell = max(min((canvas.width - 2) // WIDTH, 2 * (canvas.height - 3) // HEIGHT), 2)
        if canvas.look.monochrome:
            cell -= cell % 2  # snakes are then drawn as text, which needs whole rows
        page = canvas.middle(cell * WIDTH + 2, (cell * HEIGHT + 1) // 2 + 3)
        draw_stars(canvas)
        page.fill()
        scores, walls = page.split_y(1)
        draw_scores(scores, self.view, self.state["snakes"], len(self.view.seats))
        field = draw_walls(walls, cell * HEIGHT)
        title = [self.mode.title(), self._round, self._place_in_leg, self._best]
        walls.put(2, 0, f" {' · '.join(filter(None, title))} ", BOLD.on(theme.SPACE))
        self._draw_field(FieldPainter(field, cell), canvas.clock)
        if last := self.feed.latest(MESSAGE_SECONDS):
            walls.row(-1).inset(2).centre(0, f" {last.text} ", last.style.on(theme.SPACE))
        else:
            draw_pings(walls.row(-1).inset(2), self.view, self._pings)

    def _draw_narrow(self, canvas: Canvas) -> None:
        game, mode = canvas.metadata.title, self.mode.title()
        facts = [self._place_in_leg, self._round.removesuffix(" ★") or self._best]
        status = STATUS_GAP.join(filter(None, facts))
        roomy = width(f" {game}: {mode}{STATUS_GAP}{status}") <= canvas.width
        draw_header(canvas, f"{game}: {mode}" if roomy else mode, status)
        canvas.metadata.title = game
        layout = narrow.lay_out(canvas.split_y(1)[1], len(self.view.seats), bool(self._pings))
        draw_scores(layout.scores, self.view, self.state["snakes"], layout.across)
        field = draw_walls(layout.walls, 2 * HEIGHT)
        self._draw_field(narrow.NarrowFieldPainter(field, bool(self.view.mine)), canvas.clock)
        draw_pings(layout.pings, self.view, self._pings)
        self.feed.draw(layout.feed)

    def _draw_field(self, field: FieldPainter, clock: AnimationClock) -> None:
        snakes = [self._snake(seat) for seat in range(len(self.view.seats))]
        field.canvas.keep_clear()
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
        if self._countdown and not self.view.paused:
            self._draw_countdown(field, snakes)

    def _snake(self, seat: int) -> DrawnSnake:
        snake, trail = self.state["snakes"][seat], self.mode == "trails"
        colour, mine = self.seats.colour(seat), seat in self.view.mine
        body, heading = snake["body"], snake["heading"]
        prediction = self._predictions.get(seat)
        if prediction and prediction.headings and not self.view.over:
            body, heading = prediction.body, prediction.headings[0]
        crowned = self.seats.wears_crown(seat)
        return DrawnSnake(body, heading, colour, seat + 1, mine, snake["alive"], trail, crowned)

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
            if not snake.alive:
                field.draw_crash(snake._replace(trail=True), snake.body[0], FROZEN_BURST)

    def score(self, seat: int) -> str:
        snake = self.state["snakes"][seat]
        if len(self.view.seats) == 1:
            return f"scored {snake['score']}"
        if not (snake["alive"] or self.view.over or snake["wins"]):
            return "crashed"
        eaten = f", ate {snake['score']}" if self.mode == "arena" else ""
        return counted(snake["wins"], "round") + eaten

    def deciding_figure(self, seat: int) -> str:
        match self.view.results[seat] if self.view.results else []:
            case [rounds, outlasted] if len(self.view.seats) > 1:
                return f"{counted(rounds, 'round')}, outlasted {outlasted}"
        return self.score(seat)

    def solo_headline(self) -> str:
        return "New best" if self._is_record else "The end"

    def _draw_classic(self, canvas: Canvas) -> None:
        if self.hidden != canvas.narrow:
            self.hidden = canvas.narrow
            canvas.clock.wake_at(canvas.clock.now)  # so that the table pauses, or carries on
        if self.hidden:
            ask_for_width(canvas)
            return
        stars, prediction = self._snake(0).body, self._predictions.get(0)
        predicted = zip(map(tuple, stars), prediction.headings if prediction else (), strict=False)
        colours = ChainMap({at: STAR_COLOURS[way] for at, way in predicted}, self.star_colours)
        canvas.keep_clear()
        draw_classic(canvas, (*self.state["trail"], *stars), colours, self._countdown)

    @property
    def _countdown(self) -> int:
        return 0 if self.view.over else self.state["countdown"]

    @property
    def _round(self) -> str:
        rounds = self.view.options["rounds"]
        several = len(self.view.seats) > 1 and rounds > 1
        return f"round {self.state['round']}, first to {rounds} ★" if several else ""

    @property
    def _place_in_leg(self) -> str:
        return caption_of(self.view.party) if self.view.party else ""

    @property
    def _best(self) -> str:
        best = self.view.best
        return f"best {best[1]} by {shorten(best[0], 16)}" if best and best[1] else ""

    def _draw_countdown(self, field: FieldPainter, snakes: list[DrawnSnake]) -> None:
        canvas = field.canvas
        number = lettering(str(self._countdown), theme.WHITE).scaled(field.down)
        canvas.draw_centred(canvas.width // 2, canvas.height - 1, number)
        for order, seat in enumerate(self.seats.mine):
            name, keys = self.seats.name(seat, 10), ("arrows", "WASD")[order % 2]
            shared = name if canvas.look.touch else keys if canvas.narrow else f"{name}: {keys}"
            field.draw_tag(snakes[seat], "YOU" if len(self.view.mine) == 1 else shared)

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
        if self.classic and not (self.look.touch or self.hidden):
            return []
        if self._only_computers_left:
            return [Hint("Space", "fast-forward", main=True)]
        if self.view.over or not any(self.state["snakes"][n]["alive"] for n in self.view.mine):
            return [Hint("", "Out for this round." if self.view.mine else "Watching.")]
        if self.hidden:
            return [Hint("", "The star is waiting.")]
        if len(self.view.mine) == 1:
            swipe = [Hint("", "Swipe anywhere to steer.")] if self.look.touch else []
            return [Hint("Arrows", "steer"), *swipe]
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

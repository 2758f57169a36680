"""The screen of UK Bingo: your card, the latest ball, the board of 90, and how near everyone is."""

import random

from dy73.events import BingoEvent, PrizeWon
from dy73.states import BALLS, PACES, PRIZES, BingoState
from dy73_client.ui.games.bingo import calls
from dy73_client.ui.games.bingo.card import (
    CARD_COLUMNS,
    PRIZE_NAMES,
    SHORT_NAMES,
    draw_card,
    need_text,
)
from dy73_client.ui.games.bingo.status import Status
from dy73_client.ui.kit.art import numerals
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.style import BOLD, DIM, GOLD, GREEN, PLAIN, seat_style
from dy73_client.ui.kit.text import listed
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, Controls, Leaving, Scene, Shapes

USUAL_PACE = 3
SEAT_ROWS = 7
RANGES = {"number": range(1, BALLS + 1), "drawn": range(1, BALLS + 1), "prize": PRIZES}


class BingoBoard(Board[BingoState, BingoEvent]):
    shapes = Shapes(BingoState, BingoEvent, RANGES, per_seat=("cards", "needed"))

    def __init__(self, scene: Scene, feed: Feed) -> None:
        super().__init__(scene, feed)
        self.shown = self.view.mine[0] if self.view.mine else 0
        self.pace = self.state["pace"] or USUAL_PACE

    def jump(self, scene: Scene) -> None:
        super().jump(scene)
        self.spinning: int | None = None

    def animate(self, events: list[BingoEvent]) -> Animation:
        for event in events:
            if event["kind"] == "call":
                for _ in range(3):
                    self.spinning = random.randint(1, BALLS)
                    yield 0.04
                number = event["number"]
                self.feed.tell(f"DY-73: {calls.NICKNAMES[number]}, {number}.", GREEN)
                self.feed.mood = "calm"
                self._remark_on_near_misses(number)
            elif event["kind"] == "prize":
                self._announce(event)
            elif event["kind"] == "saved":
                self.feed.tell(f"Saved as {event['file']}", BOLD)
            elif event["kind"] == "pace":
                name, seconds = self.view.seats[event["seat"]], event["seconds"]
                self.pace = seconds or self.pace
                change = f"sets the caller to every {seconds} s" if seconds else "pauses the caller"
                self.feed.tell(f"{name} {change}.", DIM)

    def _announce(self, event: PrizeWon) -> None:
        names = listed([self.view.seats[seat] for seat in event["seats"]])
        shared = ", shared" if len(event["seats"]) > 1 else ""
        self.feed.tell(f"★ {PRIZE_NAMES[event['prize']]} for {names}{shared}!", GOLD)
        if event["prize"] != "full_house":
            mine = all(map(self.seats.is_computer, event["seats"]))
            self.feed.remark(calls.MY_PRIZE if mine else calls.PRIZE, name=names)

    def _remark_on_near_misses(self, number: int) -> None:
        for seat, card in enumerate(self.state["cards"]):
            if self.state["needed"][seat]["full_house"] == 2 and any(number in row for row in card):
                self.feed.remark(calls.NEARLY, name=self.view.seats[seat])
                return

    def draw(self, canvas: Canvas) -> None:
        """A larger terminal shows more cards at once."""
        seats = len(self.view.seats)
        across = min((canvas.width - 40) // (CARD_COLUMNS + 2), 3, seats)
        down = min((canvas.height - 10) // SEAT_ROWS, -(-seats // across))
        left_columns = across * (CARD_COLUMNS + 2)
        page = canvas.middle(left_columns + 40, down * SEAT_ROWS + 10)
        for place in range(min(across * down, seats)):
            seat = (self.shown + place) % seats
            x, y = 1 + place % across * (CARD_COLUMNS + 2), 1 + place // across * SEAT_ROWS
            page.spans(x + 1, y, self.seats.label(seat, 30))
            card = page.part(x, y + 1, CARD_COLUMNS, SEAT_ROWS)
            draw_card(card, self.state["cards"][seat], self.state["drawn"], seat_style(seat))
        self._draw_ball(page.part(2, page.height - 9, CARD_COLUMNS, 8))
        self._draw_numbers(page.part(left_columns + 6, 0, 31, 9))
        self._draw_needs(page.part(left_columns + 1, 10, 39, 7))

    def _draw_ball(self, canvas: Canvas) -> None:
        drawn = self.state["drawn"]
        number = self.spinning or (drawn[-1] if drawn else 0)
        if not number:
            canvas.put(0, 3, "No ball has been drawn yet.", DIM)
            return
        for y, row in enumerate(numerals(number), 1):
            canvas.right(14, y, row, DIM if self.spinning else GOLD)
        if not self.spinning:
            canvas.lines(17, 2, [f"Number {number}", calls.NICKNAMES[number]], BOLD)
        if before := drawn[-7:-1][::-1]:
            canvas.put(0, 7, "Before that: " + "  ".join(map(str, before)), DIM)

    def _draw_numbers(self, canvas: Canvas) -> None:
        drawn = self.state["drawn"]
        for number in range(1, BALLS + 1):
            y, column = divmod(number - 1, 10)
            style = GOLD.inverse() if drawn[-1:] == [number] else PLAIN if number in drawn else DIM
            canvas.put(3 * column, y, f"{number if number in drawn else '·':>2}", style)

    def _draw_needs(self, canvas: Canvas) -> None:
        ends = dict(zip(PRIZES, (19, 24, 32, 38), strict=True))
        canvas.put(0, 0, "Needs", DIM)
        for prize, end in ends.items():
            canvas.right(end, 0, SHORT_NAMES[prize], DIM)
            for seat, needed in enumerate(self.state["needed"]):
                text = need_text(needed[prize], seat in self.state["prizes"][prize])
                canvas.right(end, 1 + seat, text, GOLD if text in "★1" else PLAIN)
        for seat in range(len(self.view.seats)):
            canvas.spans(0, 1 + seat, self.seats.label(seat, 16))

    def status(self) -> str:
        return f"Ball {len(self.state['drawn'])} of {BALLS}"

    def draw_prompt(self, line: Canvas) -> None:
        if pace := self.state["pace"]:
            line.put(0, 0, f"▸ DY-73 is calling a ball every {pace} seconds.", GREEN.strong())
        elif self.view.mine:
            line.put(0, 0, "▸ Press Space to draw a ball, or A to let DY-73 call.", BOLD)

    def leaving(self) -> Leaving:
        file, label = self.state["file"], "Exit without saving"
        kinds = [event["kind"] for event in self.events if event["kind"] in ("call", "saved")]
        if not file:
            return Leaving(label=label)
        if kinds[-1:] == ["call"]:
            return Leaving("Leave now, and the balls drawn since the save are lost.", label)
        return Leaving(f"This game is safe in {file}", f"{label} again")

    def verdict(self) -> str:
        return self.view.closed or f"Full house! {self.seats.who_wins()}"

    def takes(self, key: str) -> bool:
        """These are no move, so they work while a ball spins, and at the result."""
        return key in (*"aAiIsS+=-", "tab")

    def hints(self) -> Hints:
        if not self.view.actions:
            return [("I", "status"), ("Tab", "card")]
        always = [("S", "save"), ("I", "status"), *[("Tab", "card")] * (len(self.view.mine) > 1)]
        if self.state["pace"]:
            return [("A", "pause"), ("+ -", "pace"), *always]
        return [("Space", "draw"), ("A", "auto"), *always]

    def press(self, key: str, controls: Controls) -> None:
        key, app = key.lower(), controls.visit.app
        if key == "i":
            app.show(Status(self))
        elif key == "tab":
            self.shown = (self.shown + 1) % len(self.view.seats)
        elif not self.view.actions:
            return
        elif key in (" ", "enter", "d"):
            controls.act("draw")
        elif key == "a":
            controls.act("manual" if self.state["pace"] else f"auto {self.pace}")
        elif key in ("+", "=", "-") and self.pace in PACES:
            index = PACES.index(self.pace) + (1 if key == "-" else -1)
            controls.act(f"auto {PACES[max(0, min(index, len(PACES) - 1))]}")
        elif key == "s" and not self.state["file"]:
            controls.act("save")
        elif key == "s":
            ways = [Item("Overwrite it", "save"), Item("Create a new file", "save new")]
            if way := app.show(Choice(app, None, f"This game is in {self.state['file']}", ways)):
                controls.act(way)

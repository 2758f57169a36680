"""Bingo's board: the cards, the latest ball, the grid of ninety, and what everyone needs."""

import time
from collections.abc import Iterator
from itertools import takewhile

from dy73.games.bingo.types import BALLS, PACES, PRIZES, USUAL_PACE, BingoEvent, BingoState, Prize
from dy73.text import join_names
from dy73_client.ui.games.bingo import pictures, words
from dy73_client.ui.games.bingo.pictures import CARD_COLUMNS, CARD_ROWS, LARGE_COLUMNS, LARGE_ROWS
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice, draw_sheet
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, GREEN, PANEL, PLAIN
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, LeavePrompt, Shapes

ROLL_SECONDS = 0.55
NEEDS_COLUMNS = 38
RANGES = {"number": range(1, BALLS + 1), "drawn": range(1, BALLS + 1), "prize": PRIZES}
PER_SEAT = ("cards", "needed", "daubed")
WHY_A_NEW_FILE = {
    "changed": "has changed since this table last used it",
    "missing": "is no longer there",
    "unchecked": "may have changed since this table last used it",
}


class BingoBoard(Board[BingoState, BingoEvent]):
    shapes = Shapes(BingoState, BingoEvent, RANGES, PER_SEAT, seat_keys=("seat", "seats"))

    def __init__(self, latest: CheckedView, feed: Feed) -> None:
        super().__init__(latest, feed)
        self.shown = self.seats.mine[0] if self.view.mine else 0  # whose card comes first
        self.pace = self.state["pace"] or USUAL_PACE  # remembered while the caller is paused
        self.called_at = float("-inf")

    def animate(self, events: list[BingoEvent]) -> Animation:
        for event in events:
            if event["kind"] == "call":
                number, self.called_at = event["number"], time.perf_counter()
                self.feed.say(f"{words.NICKNAMES[number]}, {number}.", "calm")
                self.remark_on_near_misses(number)
            elif event["kind"] == "prize":
                self._announce(event["prize"], event["seats"])
            elif event["kind"] == "not-overwritten":
                why = WHY_A_NEW_FILE.get(event["reason"], "could not be overwritten")
                self.feed.tell(f"{event['file']} {why}, so a new file was made.", ALERT)
            elif event["kind"] == "saved":
                self.feed.tell(f"Saved as {event['file']}", BOLD)
            elif event["kind"] == "pace":
                name, seconds = self.view.seats[event["seat"]], event["seconds"]
                self.pace = seconds or self.pace
                change = f"sets the caller to every {seconds} s" if seconds else "pauses the caller"
                self.feed.tell(f"{name} {change}.", DIM)
        yield from ()

    def finale(self) -> Animation:
        yield 1.2
        yield from super().finale()

    def _announce(self, prize: Prize, seats: list[int]) -> None:
        won = f"★ {words.PRIZE_NAMES[prize]} for {join_names([self.view.seats[s] for s in seats])}"
        if self.state["prizes"].get(prize):  # in eyes down, a second claim on the same ball
            self.feed.tell(f"{won} too, shared!", GOLD)
            return
        self.feed.tell(f"{won}, shared!" if len(seats) > 1 else f"{won}!", GOLD)
        if prize != "full_house":
            people = [self.view.seats[seat] for seat in seats if not self.seats.is_computer(seat)]
            self.feed.remark(words.PRIZE if people else words.MY_PRIZE, name=join_names(people))

    def remark_on_near_misses(self, number: int) -> None:
        """Remark on the first card that this new ball leaves one short of a full house."""
        for seat, card in enumerate(self.state["cards"]):
            if self.state["needed"][seat]["full_house"] == 2 and any(number in row for row in card):
                nearly = words.MY_NEARLY if self.seats.is_computer(seat) else words.NEARLY
                self.feed.remark(nearly, name=self.view.seats[seat])
                return

    def draw(self, canvas: Canvas) -> None:
        progress = canvas.clock.progress(self.called_at, ROLL_SECONDS)
        drawn = self.state["drawn"]
        landed = drawn if progress == 1 else drawn[:-1]
        if canvas.width >= LARGE_COLUMNS + 54 and canvas.height >= 40:
            hall, cards = canvas.split_x(-LARGE_COLUMNS - 1, gap=2)
            balls, below = hall.split_y(18)
            numbers, needs = below.split_y(-8)
            places = _stacked(cards, len(self.view.seats))
        else:
            top, cards = canvas.split_y(9)
            balls, numbers = top.split_x(-max(top.width // 2 - 8, 32))
            grid = _grid(cards)
            # The table of needs takes the second place, unless a pinned card must have it.
            needs = grid.pop(1) if len(grid) > len(self.pinned_seats) else cards.part(0, 0, 0, 0)
            places = [place.inset(1) for place in grid]
        draw_stars(cards)
        pictures.draw_balls(balls, drawn, progress)
        numbers.fill(PANEL)
        pictures.draw_numbers(numbers, landed)
        if needs.width:
            needs.fill(PANEL)
            self.draw_needs(needs.middle(NEEDS_COLUMNS, 7))
        self.draw_cards(cards, places, landed)

    @property
    def pinned_seats(self) -> list[int]:
        """The seats whose cards must stay in sight."""
        return [self.shown]

    def draw_cards(self, room: Canvas, places: list[Canvas], landed: list[int]) -> None:
        count = len(self.view.seats)
        seats = [*self.pinned_seats, *range(self.shown, count), *range(self.shown)]
        for place, seat in zip(places, dict.fromkeys(seats), strict=False):
            self.draw_card(place, seat, landed)

    def draw_card(self, place: Canvas, seat: int, landed: list[int]) -> None:
        settled = landed == self.state["drawn"] and not self.view.over
        wanted = pictures.one_away(self.state, seat) if settled else set()
        label, card = place.split_y(1)
        label.split_x(CARD_COLUMNS)[0].fill()
        x = label.spans(0, 0, self.seats.label(seat, 26))
        if wanted:
            label.put(x + 1, 0, " One away! ", ALERT.inverse())
        self.marked_card(seat)._replace(marked=landed, highlighted=wanted).draw(card)

    def marked_card(self, seat: int) -> pictures.MarkedCard:
        marks = self.state["daubed"][seat] if "daubed" in self.state else self.state["drawn"]
        return pictures.MarkedCard(self.state["cards"][seat], self.seats.colour(seat), marks)

    def draw_needs(self, canvas: Canvas) -> None:
        canvas.put(0, 0, "Needs", DIM)
        for prize, end in zip(PRIZES, (20, 26, 31, 38), strict=True):
            canvas.right(end, 0, "two" if prize == "two_lines" else words.SHORT_NAMES[prize], DIM)
            for seat in range(len(self.view.seats)):
                text = self.need_text(seat, prize)
                canvas.right(end, 1 + seat, text, GOLD if text in ("★", "1") else PLAIN)
        for seat in range(len(self.view.seats)):
            canvas.spans(0, 1 + seat, self.seats.label(seat, 16))

    def need_text(self, seat: int, prize: Prize) -> str:
        """Return the balls still needed, or ★ if won, √ if reached too late, or – if impossible."""
        count = self.state["needed"][seat][prize]
        if count is None:
            return "–"
        return "★" if seat in self.state["prizes"][prize] else str(count or "√")

    def draw_highlight(self, canvas: Canvas) -> None:
        large = pictures.fits_large(canvas.split_y(2)[1])
        columns, rows = (LARGE_COLUMNS, LARGE_ROWS) if large else (CARD_COLUMNS, CARD_ROWS)
        card = canvas.middle(columns, rows + 2)
        if self.view.winners:
            self.draw_card(card, self.view.winners[0], self.state["drawn"])
            card.row(-1).centre(0, self.how_it_was_won(), DIM)

    def how_it_was_won(self) -> str:
        return f"Full house on ball {len(self.state['drawn'])}"

    def score(self, seat: int) -> str:
        short = self.state["needed"][seat]["full_house"]
        won = [words.SHORT_NAMES[prize] for prize in PRIZES if seat in self.state["prizes"][prize]]
        prizes = won if len(won) < 2 else [f"{len(won)} prizes"]
        behind = "too late" if self.view.over and not short else f"{short} to go"
        return "full house" if "house" in won else ", ".join([*prizes, behind])

    def headline(self) -> str:
        return "Bingo!"

    def status(self) -> str:
        return f"Ball {len(self.state['drawn'])} of {BALLS}"

    def draw_prompt(self, line: Canvas) -> None:
        if pace := self.state["pace"]:
            line.put(0, 0, f"▸ DY-73 is calling a ball every {pace} seconds.", GREEN.strong())
        elif self.view.mine:
            line.put(0, 0, "▸ Press Space to draw a ball, or A to let DY-73 call.", BOLD)

    def leave_prompt(self) -> LeavePrompt:
        file, label = self.state["file"], "Exit without saving"
        if not file:
            return LeavePrompt(label=label)
        if lost := self.unsaved():
            return LeavePrompt(f"Leave now, and the {lost} since the save are lost.", label)
        return LeavePrompt(f"This game is safe in {file}", f"{label} again")

    def unsaved(self) -> str | None:
        """Describe what has happened since the game was last loaded or saved, if anything."""
        called = any(event["kind"] == "call" for event in since("saved", self.events))
        return "balls drawn" if called else None

    def verdict(self) -> str:
        return self.view.closed or f"Full house! {self.seats.result_sentence('card')}"

    def captures(self, key: str) -> bool:
        """Take the keys that make no move, so that they work as a ball rolls and at the result."""
        return command(key) in ("a", "i", "n", "s", "+", "=", "-")

    def hints(self) -> Hints:
        if not self.view.actions:
            return [Hint("I", "status"), Hint("N", "card")]
        always = [Hint("S", "save"), Hint("I", "status"), Hint("N", "card")]
        if self.state["pace"]:
            return [Hint("A", "stop"), Hint("+ -", "pace"), *always]
        return [Hint("Space", "draw", main=True), Hint("A", "auto"), *always]

    def press(self, key: str, controls: Controls) -> None:
        key, app = command(key), controls.session.app
        if key == "i":
            app.show(StatusPage(self))
        elif key == "n":
            self.shown = self._next_card()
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

    def _next_card(self) -> int:
        """Go round the seats, or only the pinned ones if they are several: keys act on those."""
        pinned = self.pinned_seats
        seats = pinned if len(pinned) > 1 and self.shown in pinned else range(len(self.view.seats))
        return seats[(seats.index(self.shown) + 1) % len(seats)]


class StatusPage(Screen[None]):
    """The balls drawn, in order and sorted, and every card with what it needs."""

    def __init__(self, board: BingoBoard) -> None:
        self._board = board

    def draw(self, canvas: Canvas) -> None:
        board, drawn = self._board, self._board.state["drawn"]
        page = draw_header(canvas, "Bingo status", f"{len(drawn)} of {BALLS} drawn")
        page = draw_sheet(page, 80, 22)
        page.fill(PANEL)
        y = 0
        for label, numbers in (("In order", drawn), ("Ascending", sorted(drawn))):
            page.put(1, y, label, DIM)
            y = page.lines(11, y, wrap(" ".join(map(str, numbers)) or "none yet", 68))
        top = y + 1 if y < 8 else y  # a blank row, if the cards leave room for it
        for seat in range(len(board.view.seats)):
            place = page.part(1 + seat % 2 * 40, top + seat // 2 * 5, 39, 4)
            place.spans(0, 0, board.seats.label(seat, 20))
            place.right(27, 0, "needs:", DIM)
            board.marked_card(seat).draw_small(place.part(0, 1, 27, 3))
            for row, prize in enumerate(PRIZES):
                place.put(28, row, words.SHORT_NAMES[prize], DIM)
                place.right(38, row, board.need_text(seat, prize), BOLD)

    def hints(self) -> Hints:
        legend = "  22* marked   ★ won   √ reached later   – blank corner"
        return [Hint("Any key", "back", main=True), Hint("", legend)]

    def press(self, key: str) -> None:
        self.finish(None)


def since(kind: str, events: list[BingoEvent]) -> Iterator[BingoEvent]:
    """Return the events after the latest one of this kind, newest first."""
    return takewhile(lambda event: event["kind"] != kind, reversed(events))


def _grid(room: Canvas) -> list[Canvas]:
    """Divide the room into places for small cards, each with a row for the player's name."""
    across, rows = max(room.width // (CARD_COLUMNS + 2), 1), CARD_ROWS + 1
    columns = room.width // across
    return [
        room.part(x * columns, y * rows, columns, rows)
        for y in range(room.height // rows)
        for x in range(across)
    ]


def _stacked(room: Canvas, count: int) -> list[Canvas]:
    """Lay out a large card, and more large ones for as long as the rest still fit below."""
    places: list[Canvas] = []
    while len(places) < count and pictures.fits_large(room.split_y(1)[1]):
        place, rest = room.split_y(LARGE_ROWS + 1)
        if places and len(places) + 1 + len(_grid(rest)) < count:
            break
        places, room = [*places, place], rest
    return places + _grid(room)

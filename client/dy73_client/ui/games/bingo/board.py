"""Bingo's board: the cards, the latest ball, the grid of ninety, and what everyone needs."""

import time
from collections.abc import Iterator
from itertools import takewhile

from dy73.games.bingo.types import (
    BALLS,
    PACES,
    PRIZES,
    QUICK_BALLS,
    USUAL_PACE,
    BingoEvent,
    BingoState,
    Prize,
    is_quick,
)
from dy73.text import join_names
from dy73_client.ui.games.bingo import pictures, words
from dy73_client.ui.games.bingo.card import CARD_COLUMNS, MarkedCard, one_away
from dy73_client.ui.games.bingo.cells import measure
from dy73_client.ui.games.bingo.layout import label_and_card, lay_out
from dy73_client.ui.games.bingo.rivals import Rival, draw_rivals
from dy73_client.ui.games.bingo.status import StatusPage
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.text import counted
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, GREEN, PANEL, PLAIN, Span, Style
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, LeavePrompt, Shapes

ROLL_SECONDS = 0.55
NEEDS_COLUMNS = 38
RANGES = {"number": range(1, BALLS + 1), "drawn": range(1, BALLS + 1), "prize": PRIZES}
PER_SEAT = ("cards", "needed", "daubed", "sitting_out")
PACE_HINT = Hint("+ -", "pace", choices=(Hint("+", "faster"), Hint("-", "slower")))
PACE_KEYS = ("a", "+", "=", "-")
WHY_A_NEW_FILE = {
    "changed": "has changed since this table last used it",
    "missing": "is no longer there",
    "unchecked": "may have changed since this table last used it",
}


class BingoBoard(Board[BingoState, BingoEvent]):
    shapes = Shapes(BingoState, BingoEvent, RANGES, PER_SEAT, seat_keys=("seat", "seats"))
    least_needs_columns = NEEDS_COLUMNS + 2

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
        layout = lay_out(
            canvas, len(self.view.seats), len(self.pinned_seats), self.least_needs_columns
        )
        if not canvas.narrow:
            draw_stars(layout.cards)
            layout.needs.fill(PANEL)
        pictures.draw_balls(layout.balls, drawn, progress)
        layout.numbers.fill(PANEL)
        pictures.draw_numbers(layout.numbers, landed)
        if layout.needs.height > len(self.view.seats):
            columns = min(NEEDS_COLUMNS, max(layout.needs.width - 2, self.least_needs_columns - 2))
            self.draw_needs(layout.needs.middle(columns, len(self.view.seats) + 1))
        elif layout.needs.height:
            draw_rivals(layout.needs.inset(1), self.seats, self._rivals())
        self.draw_cards(layout.cards, layout.places, landed)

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
        wanted = one_away(self.state, seat) if settled else set()
        label, card = label_and_card(place)
        label.split_x(CARD_COLUMNS)[0].fill()
        x = label.spans(0, 0, self.seats.label(seat, 26))
        if wanted:
            label.put(x + 1, 0, " One away! ", ALERT.inverse())
        self.marked_card(seat)._replace(marked=landed, highlighted=wanted).draw(card)
        if seat in self.view.mine:
            card.keep_clear()

    def marked_card(self, seat: int) -> MarkedCard:
        marks = self.state["daubed"][seat] if "daubed" in self.state else self.state["drawn"]
        return MarkedCard(self.state["cards"][seat], self.seats.colour(seat), marks)

    def draw_needs(self, canvas: Canvas) -> None:
        canvas.put(0, 0, "Needs", DIM)
        for prize, end in zip(PRIZES, (20, 26, 31, 38), strict=True):
            canvas.right(end, 0, "two" if prize == "two_lines" else words.SHORT_NAMES[prize], DIM)
            for seat in range(len(self.view.seats)):
                text = self.need_text(seat, prize)
                canvas.right(end, 1 + seat, text, GOLD if text in ("★", "1") else PLAIN)
        for seat in range(len(self.view.seats)):
            canvas.spans(0, 1 + seat, self.seats.label(seat, 16))

    def _rivals(self) -> list[Rival]:
        return [
            Rival(seat, needs["full_house"] or 0, self.rival_mark(seat))
            for seat, needs in enumerate(self.state["needed"])
            if seat != self.shown
        ]

    def rival_mark(self, seat: int) -> Span:
        """Return a star if the seat has won a prize."""
        return "★" if any(seat in seats for seats in self.state["prizes"].values()) else "", GOLD

    def need_text(self, seat: int, prize: Prize) -> str:
        """Return the balls still needed, or ★ if won, √ if reached too late, or – if impossible."""
        count = self.state["needed"][seat][prize]
        if count is None:
            return "–"
        return "★" if seat in self.state["prizes"][prize] else str(count or "√")

    def draw_highlight(self, canvas: Canvas) -> None:
        if self.view.winners:
            cells = measure(canvas.split_y(2)[1])
            place, caption = canvas.middle(canvas.width, cells.rows + 2).split_y(-1)
            self.draw_card(place, self.view.winners[0], self.state["drawn"])
            caption.centre(0, self.how_it_was_won(), DIM)

    def how_it_was_won(self) -> str:
        return f"Full house on ball {len(self.state['drawn'])}"

    def score(self, seat: int) -> str:
        short = self.state["needed"][seat]["full_house"]
        won = [words.SHORT_NAMES[prize] for prize in PRIZES if seat in self.state["prizes"][prize]]
        prizes = won if len(won) < 2 else [f"{len(won)} prizes"]
        behind = "too late" if self.view.over and not short else f"{short} to go"
        return "full house" if "house" in won else ", ".join([*prizes, behind])

    def deciding_figure(self, seat: int) -> str:
        won = [prize for prize in PRIZES if seat in self.state["prizes"][prize]]
        others = [counted(count, "prize")] if (count := len(set(won) - {"full_house"})) else []
        if "full_house" in won:
            return " + ".join(["full house", *others])
        short = self.state["needed"][seat]["full_house"]
        return ", ".join([*others, f"{short} to go" if short else "too late"])

    @property
    def balls(self) -> int:
        """The most balls that are called in this game."""
        return QUICK_BALLS if is_quick(self.view.options) else BALLS

    def status(self) -> str:
        return f"Ball {len(self.state['drawn'])} of {self.balls}"

    def draw_prompt(self, line: Canvas) -> None:
        if pace := self.state["pace"]:
            calling = "calls" if line.narrow else "is calling"
            line.put(0, 0, f"▸ DY-73 {calling} a ball every {pace} seconds.", GREEN.strong())
        elif self.view.mine and line.look.touch:
            draw_request(line, "Draw a ball,", "or tap auto to let DY-73 call.", BOLD)
        elif self.view.mine:
            draw_request(line, "Press Space to draw a ball,", "or A to let DY-73 call.", BOLD)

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
        return command(key) in ("i", "n", "s", *PACE_KEYS)

    def hints(self) -> Hints:
        if not self.view.actions:
            return [Hint("I", "status"), Hint("N", "card")]
        always = [Hint("S", "save"), Hint("I", "status"), Hint("N", "card")]
        if self.state["pace"]:
            return [Hint("A", "stop", main=True), PACE_HINT, *always]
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


def draw_request(
    prompt: Canvas, first: str, second: str, style: Style, second_style: Style | None = None
) -> None:
    """Draw a prompt in two parts, which have a row each if the prompt has two."""
    x = prompt.put(0, 0, f"▸ {first} ", style)
    prompt.put(2 if prompt.height > 1 else x, prompt.height - 1, second, second_style or style)


def since(kind: str, events: list[BingoEvent]) -> Iterator[BingoEvent]:
    """Return the events after the latest one of this kind, newest first."""
    return takewhile(lambda event: event["kind"] != kind, reversed(events))

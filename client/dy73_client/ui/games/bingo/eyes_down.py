"""The board of eyes-down Bingo, where players daub their own cards and get no hints."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from dy73.games.bingo.types import (
    PRIZES,
    BingoEvent,
    FalseCall,
    Prize,
    PrizeWon,
    SavedMarks,
    is_quick,
)
from dy73.wire.shapes import checked
from dy73_client.ui.games.bingo import words
from dy73_client.ui.games.bingo.board import (
    PACE_HINT,
    PACE_KEYS,
    ROLL_SECONDS,
    BingoBoard,
    draw_request,
    since,
)
from dy73_client.ui.games.bingo.card import SMALL_COLUMNS, MarkedCard
from dy73_client.ui.games.bingo.layout import label_and_card, small_places
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import ARROWS, command
from dy73_client.ui.kit.text import counted, width
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, GREEN, PLAIN, Span
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation, CheckedView, Controls

GRACE_SECONDS = 0.4  # a key this soon after a ball may have been meant for the one before
FEWEST_TO_WIN = 4  # daubs, for the corners
GOALS: dict[Prize, str] = {"line": "a whole row", "two_lines": "two rows", "full_house": "them all"}


class EyesDownBoard(BingoBoard):
    pauses_when_hidden = True
    least_needs_columns = 24
    cursor = 0  # the number that the arrows last selected
    cursor_shown = False

    def __init__(self, latest: CheckedView, feed: Feed) -> None:
        super().__init__(latest, feed)
        # A save can hold false calls and claims from its last ball, but the table sends no events.
        self._loaded_events: list[BingoEvent] = []
        saved = checked(self.view.options.get("saved", {}), dict[str, Any])
        if saved.get("eyes_down") is not None:
            marks = checked(saved["eyes_down"], SavedMarks)
            self._loaded_events = [
                *(FalseCall(kind="false-call", seat=s, number=None) for s in marks["false_calls"]),
                *(PrizeWon(kind="prize", prize=prize, seats=[]) for prize in marks["shareable"]),
            ]
        self._saved_daubs = self.state.get("daubed")

    def animate(self, events: list[BingoEvent]) -> Animation:
        for event in events:
            if event["kind"] == "false-call":
                self._tell_of_false_call(event)
            elif event["kind"] == "saved":
                self._saved_daubs = self.state.get("daubed")
            elif event["kind"] == "unclaimed":
                self.feed.tell("Nobody has claimed the house, so the cards mark themselves.", BOLD)
            elif event["kind"] == "prize" and all(map(self.seats.is_computer, event["seats"])):
                # DY-73's claim waits until the ball has landed.
                yield max(self.called_at + 2 * ROLL_SECONDS - time.perf_counter(), 0)
        yield from super().animate(events)

    def _tell_of_false_call(self, call: FalseCall) -> None:
        name, number = self.view.seats[call["seat"]], call["number"]
        if number is None:
            mistake, lines = "claims, with nothing to win", words.FALSE_CLAIM
        elif number in self.state["drawn"]:
            mistake, lines = f"daubs {number}, which is not on their card", words.NOT_YOURS
        else:
            mistake, lines = f"daubs {number}, which was never called", words.NOT_CALLED
        self.feed.tell(f"False call! {name} {mistake}.", ALERT)
        self.feed.remark(lines, name=self.seats.name(call["seat"]), n=number)

    def remark_on_near_misses(self, number: int) -> None:
        """Say nothing, since it would be a hint."""

    def how_it_was_won(self) -> str:
        if any(event["kind"] == "unclaimed" for event in self.events):
            return "Unclaimed, but the first to fill"
        return f"Claimed on ball {len(self.state['drawn'])}"

    def unsaved(self) -> str | None:
        claimed = any(event["kind"] == "prize" for event in since("saved", self.events))
        marked = claimed or self.state.get("daubed") != self._saved_daubs
        return super().unsaved() or ("daubs and claims made" if marked else None)

    # Drawing

    @property
    def pinned_seats(self) -> list[int]:
        """Players who share a keyboard each need to see their own card all the time."""
        return self.seats.mine if len(self.view.mine) > 1 else super().pinned_seats

    def draw_cards(self, room: Canvas, places: list[Canvas], landed: list[int]) -> None:
        if len(places) >= len(mine := self.pinned_seats):
            super().draw_cards(room, places, landed)
            return
        for place, seat in zip(small_places(room, len(mine)), mine, strict=True):
            place.fill()
            self._draw_label(place.row(0), seat)
            card = place.split_y(1)[1]
            self._playable_card(seat).draw_small(card)
            card.keep_clear()

    def draw_card(self, place: Canvas, seat: int, landed: list[int]) -> None:
        label, card = label_and_card(place)
        self._draw_label(label, seat)
        self._playable_card(seat).draw(card)
        if seat in self.view.mine:
            card.keep_clear()

    def _playable_card(self, seat: int) -> MarkedCard:
        """Return the card, with the cursor and clicks if it is ours to daub."""
        card = self.marked_card(seat)
        if seat not in self.view.mine or self.view.over:
            return card
        cursor = {self.cursor} if self.cursor_shown and seat == self.shown else ()
        return card._replace(highlighted=cursor, on_click=partial(self._click, seat))

    def _draw_label(self, line: Canvas, seat: int) -> None:
        mine, x = self.seats.mine, 0
        if len(mine) > 1 and seat in mine and not self.view.over:
            key = f"{'▸' if seat == self.shown else ' '}{mine.index(seat) + 1} "
            x = line.put(0, 0, key, self.seats.style(seat).inverse()) + 1
        badge = ""
        if balls := self._balls_out(seat):
            roomy = line.width > SMALL_COLUMNS
            badge = f" Out for {counted(balls, 'ball')} " if roomy else f" Out {balls} "
        x = line.spans(x, 0, self.seats.label(seat, line.width - x - len(badge) - 1))
        line.put(x + 1, 0, badge, ALERT.inverse())

    def draw_needs(self, canvas: Canvas) -> None:
        roomy = canvas.width >= len("To win: corners, line, 2 lines, house")
        prizes = [p for p in self._open_prizes if roomy or p == self._next_goal]
        left = ", ".join(words.SHORT_NAMES[prize] for prize in prizes)
        canvas.spans(0, 0, [("To win: ", DIM), (left or "nothing more", GOLD)])
        for seat in range(len(self.view.seats)):
            to_go = f"{self.state['needed'][seat]['full_house']} to go"
            note = self.score(seat) if roomy else to_go, PLAIN
            if balls := self._balls_out(seat):
                note = f"out for {balls}", ALERT
            canvas.spans(0, 1 + seat, self.seats.label(seat, canvas.width - width(note[0]) - 3))
            x = canvas.right(canvas.width, 1 + seat, *note)
            canvas.put(x - 2, 1 + seat, *super().rival_mark(seat))

    def rival_mark(self, seat: int) -> Span:
        return ("!", ALERT) if self._balls_out(seat) else super().rival_mark(seat)

    @property
    def _open_prizes(self) -> list[Prize]:
        """The prizes that nobody has yet, and that some card could win."""
        unwon = (prize for prize in PRIZES if not self.state["prizes"].get(prize))
        return [p for p in unwon if any(each.get(p) is not None for each in self.state["needed"])]

    @property
    def _next_goal(self) -> Prize | None:
        return next((prize for prize in self._open_prizes if prize in GOALS), None)

    @property
    def _events_on_this_ball(self) -> Iterator[BingoEvent]:
        return since("call", self._loaded_events + self.events)

    def _balls_out(self, seat: int) -> int:
        """Return how many more balls the seat must sit out."""
        if self.view.over:
            return 0
        if "sitting_out" in self.state:
            return self.state["sitting_out"][seat]
        # In version 2 of the rules, a false call lasts until the next ball.
        events = self._events_on_this_ball
        return int(any(e["kind"] == "false-call" and e["seat"] == seat for e in events))

    @property
    def _sitting_out(self) -> bool:
        """Whether everyone who plays at this device is sitting out."""
        return bool(self.view.mine) and all(map(self._balls_out, self.view.mine))

    def draw_prompt(self, line: Canvas) -> None:
        mine = self.seats.mine
        if house := self.state["prizes"]["full_house"]:
            who = self.seats.name(house[0])
            draw_request(line, f"{who} has a full house!", "Any more claims on this ball?", GOLD)
        elif self._sitting_out:
            left = counted(min(map(self._balls_out, mine)), "more ball")
            advice = "Spot yours now, and daub them after."
            draw_request(line, f"False call! Sit out {left}.", advice, ALERT, PLAIN)
        elif not self.state["pace"]:
            how = "A starts it again."
            if line.look.touch:
                how = "Tap start to go on." if mine else ""
            draw_request(line, "The caller is resting.", how, GREEN.strong())
        elif not mine:
            super().draw_prompt(line)
        else:
            ball, claim = self._instructions(line.look.touch)
            draw_request(line, f"{ball} ", claim, BOLD, PLAIN)

    def _instructions(self, touch: bool) -> tuple[str, str]:
        """Return how to daub the latest ball, and how to claim the next prize."""
        drawn = self.state["drawn"]
        key = "Space" if len(self.view.mine) == 1 else "your number"
        if not drawn:
            how = "Tap each of your numbers" if touch else f"Press {key} for each ball"
            return "Eyes down!", f"{how} {'as I call it' if touch else 'of yours'}."
        if len(drawn) == self.balls:
            claim = "tap Bingo!" if touch else "press B."
            return f"{drawn[-1]} is the last ball!", f"Daub any you missed, and {claim}"
        if touch and not self._may_win:
            return f"Is {drawn[-1]} on your card? Tap it.", "You can go back for any you missed."
        daub, claim = ("Tap it.", "Tap Bingo!") if touch else (f"Press {key}.", "Press B.")
        goal = GOALS[self._next_goal or "full_house"]
        return f"Is {drawn[-1]} on your card? {daub}", f"Got {goal}? {claim}"

    # Keys

    @property
    def _daub_keys(self) -> dict[str, int]:
        """The seat that each key daubs for. At a shared keyboard, every player has a number."""
        mine = self.seats.mine
        if not mine:
            return {}
        numbers = {str(order): seat for order, seat in enumerate(mine, 1)} if len(mine) > 1 else {}
        return numbers | {" ": self.shown if self.shown in mine else mine[0]}

    def captures(self, key: str) -> bool:
        moves = ("enter", "b", *ARROWS, *self._daub_keys)
        return super().captures(key) or (command(key) in moves and not self.view.over)

    def hints(self) -> Hints:
        count = len(self.view.mine)
        if not count or self.view.over or self._sitting_out:
            return super().hints()
        if self.look.touch:
            return self._touch_hints()
        chosen = Hint("Enter", f"daub {self.cursor}")
        missed = chosen if self.cursor_shown else Hint("Arrows", "missed")
        if count > 1:
            return [Hint(f"1-{count}", "daub"), Hint("N", "card"), Hint("B", "claim"), missed]
        return [Hint("Space", "daub", main=True), Hint("B", "claim"), missed, Hint("S", "save")]

    @property
    def _may_win(self) -> bool:
        """Whether a card of ours has enough daubs for any prize. Until then, a claim is a slip."""
        return any(len(self.marked_card(seat).marked) >= FEWEST_TO_WIN for seat in self.view.mine)

    def _touch_hints(self) -> Hints:
        """Fingers daub on the card itself, so the big button is for claims, well away from it."""
        claim, mine = Hint("B", "Bingo!"), self.view.mine
        if self.cursor_shown:  # a tap on a card too small to daub directly
            hints = [Hint("Enter", f"daub {self.cursor}", main=True), claim]
        elif self.shown not in mine:
            return [Hint("N", "next card", main=True), claim]
        else:
            hints = [claim._replace(main=True) if self._may_win else Hint("", "Tap your numbers.")]
            hints.append(Hint("Space", "daub"))  # for a player who cannot see the card
        pace = PACE_HINT._replace(choices=(*PACE_HINT.choices, Hint("A", "stop")))
        caller = pace if self.state["pace"] else Hint("A", "start")
        if not is_quick(self.view.options):
            hints.append(caller)
        return [*hints, Hint("I", "status"), Hint("S", "save"), Hint("N", "card")]

    def press(self, key: str, controls: Controls) -> None:
        key, keys = command(key), self._daub_keys
        if key in PACE_KEYS and is_quick(self.view.options):
            self.feed.tell("In quick Bingo, the caller never stops or changes pace.", DIM)
            return
        if super().captures(key) or not keys:
            self.cursor_shown = False
            super().press(key, controls)
            return
        seat = self.shown = keys[" "]
        send = partial(controls.session.player.steer, seat=seat)  # unlike `act`, it does not wait
        if key == "b":
            for claimant in self._claimants() or [seat]:
                send("claim", seat=claimant)
        elif key in keys and self.state["drawn"]:
            if keys[key] == seat:
                self.cursor_shown = False
            send(f"daub {self._ball_meant(keys[key])}", seat=keys[key])
        elif key == "enter" and self.cursor_shown:
            self.cursor_shown = False
            send(f"daub {self.cursor}")
        elif key in ARROWS:
            way = key if self.cursor_shown else None
            self.cursor = self.marked_card(seat).next_number(self.cursor, way)
            self.cursor_shown = bool(self.cursor)

    def _claimants(self) -> list[int]:
        """Return this terminal's seats that have a prize to claim, since they share one key."""
        shared = [event["prize"] for event in self._events_on_this_ball if event["kind"] == "prize"]
        needs = self.state["needed"]
        return [s for s in self.view.mine if 0 in map(needs[s].get, [*self._open_prizes, *shared])]

    def _click(self, seat: int, number: int) -> str:
        self.shown, self.cursor, self.cursor_shown = seat, number, True
        return "enter"

    def _ball_meant(self, seat: int) -> int:
        """Return the latest ball, or the one before if the key was clearly meant for that."""
        *_, before, latest = [0, *self.state["drawn"]]
        numbers = {number for row in self.state["cards"][seat] for number in row if number}
        late = time.perf_counter() - self.called_at < GRACE_SECONDS
        return before if late and latest not in numbers and before in numbers else latest

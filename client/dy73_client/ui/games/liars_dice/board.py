"""The board of Liar's Dice, with everyone's cups above your own dice, and its entry in the menu."""

from collections.abc import Iterator
from functools import partial

from dy73.games.liars_dice import FACES, Bid, LiarsEvent, LiarsState, Reveal
from dy73.games.liars_dice import LIARS_DICE as OUTLINE
from dy73.games.outline import Options
from dy73_client.ui.games.liars_dice import ending, layout, panel, words
from dy73_client.ui.games.liars_dice.bidding import draw_bidding
from dy73_client.ui.games.liars_dice.panel import BidPicker, Showdown
from dy73_client.ui.games.liars_dice.pictures import Cup, draw_cover, draw_dice
from dy73_client.ui.games.liars_dice.places import Place, draw_places
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, PANEL, SPACE, Span
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.board import Animation, Board, CheckedView, Controls, Shapes
from dy73_client.ui.table.game_entry import GameEntry, Setup

FRAME_SECONDS = 0.04
THINKING_SECONDS = 0.9
MOST_DICE, MOST_SEATS = max(OUTLINE.choices["dice"]), OUTLINE.seats[1]
PER_SEAT = ("cups", "counts")
SEAT_KEYS = ("seat", "turn", "caller", "bidder", "loser")
RANGES = {
    "face": FACES,
    "quantity": range(1, MOST_DICE * MOST_SEATS + 1),
    "cups": range(1, 7),
    "counts": range(MOST_DICE + 1),
}


class LiarsBoard(Board[LiarsState, LiarsEvent]):
    shapes = Shapes(LiarsState, LiarsEvent, RANGES, PER_SEAT, SEAT_KEYS)
    picker: BidPicker | None = None  # set on our turn, once our cup is uncovered
    _step = -1  # the step that `picker` is for

    def jump(self, latest: CheckedView) -> None:
        super().jump(latest)
        self.bids: list[Bid] = []  # in this round
        for event in self.events:
            self.bids = [*self.bids, event] if event["kind"] == "bid" else []
        self.shake = 0  # how many pixels the cups have been shaken aside
        self.showdown: Showdown | None = None
        last = self.events[-1] if self.events else None
        if last and last["kind"] == "reveal" and self.view.over and not self.view.closed:
            self.showdown = Showdown(last, len(self.view.seats), judged=True)
        if self.view.step != self._step or not self.view.actions:
            self._step, self.picker = self.view.step, None
        if len(self.view.mine) == 1:
            self._uncover()

    def _uncover(self) -> None:
        if self.view.actions and not self.picker:
            cup = self.state["cups"][self.state["turn"]] or []
            self.picker = BidPicker(cup, sum(self.state["counts"]), self._last_bid)

    @property
    def _last_bid(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    # Animation

    def animate(self, events: list[LiarsEvent]) -> Animation:
        self.picker = None
        for event in events:
            seat = event["seat"] if event["kind"] == "bid" else event["caller"]
            if self.view.presence[seat] != "here":
                yield THINKING_SECONDS
            if event["kind"] == "bid":
                self._announce(event)
            else:
                yield from self._reveal(event)

    def _announce(self, bid: Bid) -> None:
        seat, said = bid["seat"], words.bid_text(bid)
        self.feed.tell(f"{self.view.seats[seat]} bids {said}.")
        if self.seats.is_computer(seat):
            if (self.view.step + bid["face"]) % 3 == 0:  # now and then, alike on all clients
                self.feed.remark(words.MY_BID, n=said.capitalize())
        elif bid["quantity"] > sum(self.state["counts"]) / 2 + 1:
            self.feed.remark(words.BOLD_BID, n=said.capitalize(), name=self.seats.name(seat))

    def _reveal(self, reveal: Reveal) -> Animation:
        names, cups, said = self.view.seats, reveal["cups"], words.bid_text(reveal)
        caller, bidder, loser = (names[reveal[who]] for who in ("caller", "bidder", "loser"))
        self.feed.tell(f"{caller} calls {bidder}'s {said} a bluff!", BOLD)
        self.showdown = showdown = Showdown(reveal)
        yield 0.9
        for seat in (seat for seat, cup in enumerate(cups) if cup):
            for frame in range(1, 9):
                self.showdown = showdown._replace(lifted=seat + frame / 8)
                yield FRAME_SECONDS
            yield 0.45
        self.showdown = showdown = Showdown(reveal, len(cups), judged=True)
        fate = "is out" if len(cups[reveal["loser"]]) == 1 else "loses a die"
        verb = "is" if showdown.found == 1 else "are"
        found = words.dice_showing(showdown.found, reveal["face"])
        self.feed.tell(f"There {verb} {found}, so {loser} {fate}.", BOLD)
        self._remark_on(showdown)
        for frame in range(14):
            self.showdown = showdown._replace(burst=frame / 14)
            yield FRAME_SECONDS
        self.showdown = showdown
        yield 2.4
        if sum(self._count(seat) > 0 for seat in range(len(cups))) > 1:  # another round follows
            self.showdown = showdown._replace(lifted=0)
            for offset in (1, -1, 2, -2, 1, -1, 2, -2, 1, -1):
                self.shake = offset
                yield 0.06

    def _remark_on(self, showdown: Showdown) -> None:
        reveal = showdown.reveal
        loser, mine = reveal["loser"], self.seats.is_computer(reveal["loser"])
        if len(reveal["cups"][loser]) == 1:
            if sum(map(bool, reveal["cups"])) == 2:  # the result has its own remark
                return
            lines = words.MY_OUT if mine else words.OUT
        elif loser == reveal["bidder"]:
            lines = words.MY_CAUGHT if mine else words.CAUGHT
        elif showdown.found == reveal["quantity"] > 3:
            lines = words.EXACT
        else:
            lines = words.MY_WRONGED if mine else words.WRONGED
        self.feed.remark(lines, name=self.seats.name(loser), n=words.bid_text(reveal).capitalize())

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        counts = self.state["counts"]
        own_dice = max((counts[seat] for seat in self.view.mine), default=0)
        if not canvas.narrow:
            table, own, bids = layout.side_by_side(canvas)
        elif self.showdown or not own_dice:  # lifted cups show our dice too, and need the rows
            table, own, bids = layout.without_own_dice(canvas, with_bidding=not self.showdown)
        else:
            table, own, bids = layout.stacked(canvas, len(counts), own_dice)
        canvas.split_y(table.height)[1].fill(PANEL)
        draw_places(table, [self._place(seat) for seat in range(len(self.view.seats))])
        if own.height:
            self._draw_own(own)
        if self.showdown:
            self.showdown.draw(bids, self.seats)
        elif self.picker:
            self.picker.draw(bids, self.state["turn"], self.seats)
        else:
            panel.draw_last_bid(bids, self._last_bid, self.seats, None if own_dice else sum(counts))

    def _place(self, seat: int) -> Place:
        showdown, count = self.showdown, self._count(seat)
        cup, counts, face, lifted = self.state["cups"][seat], self.state["counts"], 0, 0.0
        if showdown:
            cups, face = showdown.reveal["cups"], showdown.reveal["face"]
            cup, counts = cups[seat], [len(each) for each in cups]
            lifted = min(max(showdown.lifted - seat, 0), 1)
        elif cup and not self.view.mine:  # a replay hides nothing
            lifted = 1
        has_cup = count or (cup and not self.shake)
        to_move = seat == self.seats.turn and not showdown
        bid = None if showdown else self._latest_bid_of(seat)
        inside = count if self.shake else counts[seat]
        full, crowned = self.view.options["dice"], self.seats.wears_crown(seat)
        return Place(
            cup=Cup(self.seats.colour(seat), inside, full, crowned),
            label=partial(self.seats.marked_label, seat, to_move=to_move),
            dice_left=count,
            said=self._speech_bubble(seat),
            bid=bid,
            to_beat=bid is self._last_bid,
            dice=cup if cup and lifted else [],
            face=face,
            most=max(counts),
            lifted=lifted if has_cup else 1,
            shaken=-self.shake if seat % 2 else self.shake,
            burst=showdown.burst if showdown and seat == showdown.reveal["loser"] else None,
        )

    def _count(self, seat: int) -> int:
        """Return how many dice the seat has, as far as the animation has got."""
        if not (showdown := self.showdown):
            return self.state["counts"][seat]
        lost = 1 if showdown.judged and seat == showdown.reveal["loser"] else 0
        return len(showdown.reveal["cups"][seat]) - lost

    def _speech_bubble(self, seat: int) -> list[Span]:
        """Return what the seat last said. The bid to beat is highlighted."""
        if self.shake:
            return []
        highlight = self.seats.style(seat).inverse()
        if self.showdown:
            reveal = self.showdown.reveal
            if seat == reveal["caller"]:
                return [(" Liar! ", ALERT.inverse())]
            return [(f" {words.bid_text(reveal)} ", highlight)] if seat == reveal["bidder"] else []
        bid = self._latest_bid_of(seat)
        style = highlight if bid is self._last_bid else DIM.on(SPACE)
        return [(f" {words.bid_text(bid)} ", style)] if bid else []

    def _latest_bid_of(self, seat: int) -> Bid | None:
        return next((bid for bid in reversed(self.bids) if bid["seat"] == seat), None)

    def _draw_own(self, canvas: Canvas) -> None:
        mine, counts, turn = self.view.mine, self.state["counts"], self.state["turn"]
        title, room = canvas.split_y(1)
        seat = mine[0] if len(mine) == 1 else turn
        if seat not in mine or not counts[seat]:
            draw_bidding(canvas, self.bids, sum(counts), self.seats)
            return
        whose = "Your cup" if len(mine) == 1 else f"{self.seats.name(seat, 14)}'s cup"
        title.centre_spans(0, [(whose, self.seats.style(seat)), ("   ones are wild", DIM)])
        shown = (len(mine) == 1 or self.picker) and not self.shake
        cup = self.state["cups"][seat] if shown else None
        draw_dice(room.inset(1), cup or [None] * counts[seat], self.seats.colour(seat))

    def draw_prompt(self, line: Canvas) -> None:
        request = "Raise, or call the bluff." if self.bids else "Make the first bid."
        if not self.picker:
            request = f"Others, look away! Then {'tap uncover' if line.look.touch else 'press U'}."
        self.seats.draw_turn(line, request)

    def draw_highlight(self, canvas: Canvas) -> None:
        if self.showdown:
            ending.draw_last_call(canvas, self.showdown.reveal, self.seats)

    def status(self) -> str:
        return f"Round {self.state['round']}, {words.dice_count(sum(self.state['counts']))}"

    def score(self, seat: int) -> str:
        return words.dice_count(count) if (count := self._count(seat)) else "out"

    def deciding_figure(self, seat: int) -> str:
        if count := self._count(seat):
            return f"last in, with {words.dice_count(count)}"
        return ending.when_out(self.events, seat)

    # Keys

    def hints(self) -> Hints:
        if self.look.touch:
            return self._buttons()
        if not self.picker:
            return [Hint("U", "uncover your cup")] if self.view.actions else []
        if not self.picker.face:
            return [Hint("←→", "face"), Hint("Enter", "call the bluff", main=True)]
        call = [Hint("B", "call it")] if self.bids else []
        return [Hint("←→", "face"), Hint("↑↓", "many"), Hint("Enter", "bid", main=True), *call]

    def _buttons(self) -> Hints:
        """Return the hints for touch. Uncovering is not the main one, which a double tap hits."""
        if not (picker := self.picker):
            return [Hint("U", "uncover")] if self.view.actions else []
        hints = [Hint("←→", "face")]
        if picker.face:
            bid = words.dice_showing(picker.quantity, picker.face)
            hints += [Hint("↑↓", "many"), Hint("Enter", f"bid {bid}", main=True)]
        else:
            hints.append(Hint("Enter", "call the bluff", main=True))
        call = [Hint("B", "liar!")] if self.bids else []
        cover = [Hint("U", "cover")] if len(self.view.mine) > 1 else []
        return [*hints, *cover, *call]

    def press(self, key: str, controls: Controls) -> None:
        picker, way = self.picker, direction(key)
        # U, because Space or Enter could be pressed to skip an animation, and expose the cup.
        if command(key) == "u" and len(self.view.mine) > 1:
            self.picker = None
            if not picker:
                self._uncover()
        elif not picker:
            return
        elif key == "enter":
            controls.act(picker.action)
        elif command(key) == "b" and self.bids:
            controls.act("call")
        elif way in ("left", "right"):
            picker.move(1 if way == "right" else -1)
        elif way:
            picker.add(1 if way == "up" else -1)
        elif command(key) in map(str, FACES):
            picker.pick(int(key))


_DICE = [Item(str(n), n, note) for n, note in enumerate(words.LENGTHS, 1)]
FIELDS = [Field("dice", "Dice each", _DICE)]
USUAL: Options = {"dice": OUTLINE.choices["dice"][0]}
_chosen = dict(USUAL)  # the form remembers its values from one game to the next


def _set_up(session: ClientSession) -> Iterator[Setup]:
    app = session.app
    while app.show(Form(app, OUTLINE.title, "How much shall we hide?", FIELDS, _chosen)):
        yield Setup(dict(_chosen))


def _summary(options: Options) -> str:
    dice = options.get("dice", 0)
    return "" if dice == USUAL["dice"] else f"{words.dice_count(dice)} each"


LIARS_DICE = GameEntry(
    OUTLINE,
    LiarsBoard,
    blurb="Only you can see your dice. Bid on everyone's, bluff, and call the others liars.",
    cover=draw_cover,
    rules=words.RULES,
    touch_rules=words.TOUCH_RULES,
    opening=words.OPENING,
    length="4 min",
    fields=FIELDS,
    party_options=USUAL,
    options_summary=_summary,
    set_up=_set_up,
)

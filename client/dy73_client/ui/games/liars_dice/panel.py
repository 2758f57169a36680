"""The panel by your own dice: the last bid, the bid you are making, or the final count."""

from functools import partial
from typing import NamedTuple

from dy73.games.liars_dice import FACES, Bid, Reveal, chance_of, least_quantity, matching
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.dice import die_height, draw_die, largest_die
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, PLAIN, SELECTED, Colour, Span, Style
from dy73_client.ui.kit.tiles import Tile, draw_tiles
from dy73_client.ui.table.seats import Seats

TEXT_COLUMNS = 20
BID_ROWS = 4  # at the least
COMFORTABLE = 0.8  # the suggested opening bid is at least this likely to be true
HOPELESS = 0.15  # if the best raise is less likely than this, a call may be suggested


class BidPicker:
    """The move being chosen. It starts on the likeliest raise, unless a call is better."""

    def __init__(self, cup: list[int], total: int, last: Bid | None) -> None:
        self._last = last
        self._cup = cup
        self._total = total
        to_beat = (last["quantity"], last["face"]) if last else None
        self._least = {face: least_quantity(to_beat, face) for face in FACES}
        faces = [face for face in FACES if self._least[face] <= total]
        self._options: list[int | None] = [*faces, None] if last else [*faces]
        self.face: int | None = None  # None means calling the bluff
        self.quantity = 0
        self._wanted = 0  # the quantity that was asked for, which some faces may not allow
        self.pick(max(faces, key=self._strength, default=None))
        while not last and self.face and self._chance(self.quantity + 1, self.face) > COMFORTABLE:
            self.add(1)
        if to_beat and self.face:
            truth = self._chance(*to_beat)
            if not truth or (truth < 0.5 and self._chance(self.quantity, self.face) < HOPELESS):
                self.pick(None)

    def _strength(self, face: int) -> tuple[float, int]:
        return self._chance(self._least[face], face), matching(self._cup, face)

    def _chance(self, quantity: int, face: int) -> float:
        """Return the chance that this bid is true, knowing only our own cup."""
        return chance_of(quantity - matching(self._cup, face), self._total - len(self._cup))

    @property
    def action(self) -> str:
        return f"bid {self.quantity} {self.face}" if self.face else "call"

    def pick(self, face: int | None) -> None:
        if face in self._options:
            self.face = face
            self.quantity = self._quantity_for(face) if face else 0

    def _quantity_for(self, face: int) -> int:
        return max(self._wanted, self._least[face])

    def move(self, step: int) -> None:
        if 0 <= (index := self._options.index(self.face) + step) < len(self._options):
            self.pick(self._options[index])

    def add(self, step: int) -> None:
        if self.face:
            least = self._least[self.face]
            self._wanted = self.quantity = min(max(self.quantity + step, least), self._total)

    def draw(self, canvas: Canvas, seat: int, seats: Seats) -> None:
        above, row = canvas.split_y(-min(canvas.height - BID_ROWS, 3) if canvas.narrow else -1)
        last, lines = self._last, []
        if self.face:
            shown = Bid(kind="bid", seat=seat, quantity=self.quantity, face=self.face)
            lines += [[("Your bid", PLAIN)], self._with_odds(shown, BOLD)]
            if last:
                lines += [[_name(seats, last["seat"]), (" bid", DIM)], self._with_odds(last, PLAIN)]
        elif last:
            shown = last
            lines += [[("Call ", PLAIN), _name(seats, last["seat"]), ("'s", PLAIN)]]
            lines += [self._with_odds(last, BOLD)]
        else:
            return
        _draw_bid(above, shown, seats.colour(shown["seat"]), lines)
        if canvas.narrow:
            draw_tiles(row, [self._tile(face, row.look.touch) for face in (*FACES, None)])
        else:
            self._draw_options(row)

    def _with_odds(self, bid: Bid, style: Style) -> list[Span]:
        percent = words.percent(self._chance(bid["quantity"], bid["face"]))
        return [(words.bid_text(bid) + ":", style), (f" {percent}", GOLD), (" true", DIM)]

    def _click(self, face: int | None, touch: bool) -> str | None:
        """Select a face. With a mouse, a second click bids, and a call needs only one."""
        confirmed = face == self.face or not face
        self.pick(face)
        return "enter" if confirmed and not touch else None

    def _tile(self, face: int | None, touch: bool) -> Tile:
        """Return a face's tile, which notes the chance of the bid that it would select."""
        handler = partial(self._click, face, touch) if face in self._options else None
        if not face:
            return Tile("Liar!", handler, chosen=not self.face)
        note = words.percent(self._chance(self._quantity_for(face), face)) if handler else ""
        return Tile(f"{face}s", handler, note, face == self.face)

    def _draw_options(self, line: Canvas) -> None:
        x = max((line.width - 36) // 2, 0)
        for face in (*FACES, None):
            chosen, allowed = face == self.face, face in self._options
            if allowed:
                label, style = (f"{face}s", PLAIN) if face else ("Liar!", ALERT)
            else:
                label, style = "--" if face else "", theme.RULED
            end = line.put(x, 0, f"{'▸' if chosen else ' '}{label} ", SELECTED if chosen else style)
            if allowed:
                line.part(x, 0, end - x, 1).on_click(partial(self._click, face, line.look.touch))
            if chosen:
                line.point(x + 1, 0)
            x = end + 1


class Showdown(NamedTuple):
    """How far the animation of a called bluff has got."""

    reveal: Reveal
    lifted: float = 0  # how many cups have been lifted, from the first seat's on
    judged: bool = False  # whether the loser has been named
    burst: float | None = None  # the progress of the lost die's explosion

    @property
    def found(self) -> int:
        cups = self.reveal["cups"][: int(self.lifted)]
        return sum(matching(cup, self.reveal["face"]) for cup in cups)

    def draw(self, canvas: Canvas, seats: Seats) -> None:
        reveal, said = self.reveal, words.bid_text(self.reveal)
        if self.judged and not self.lifted:
            canvas.centre(canvas.height // 2 - 1, "Shake, shake…", DIM)
            return
        true = reveal["loser"] == reveal["caller"]
        verdict = (" It is true! ", GOLD.inverse()) if true else (" A bluff! ", ALERT.inverse())
        lines = [[_name(seats, reveal["bidder"]), (" bid", PLAIN)], [(said, BOLD)]]
        lines += [[(f"{self.found} found", GOLD)], [verdict] if self.judged else []]
        _draw_bid(canvas, {**reveal, "quantity": self.found}, theme.CHEESE, lines)


def draw_last_bid(canvas: Canvas, bid: Bid | None, seats: Seats, unseen: int | None) -> None:
    """Draw the bid to beat. Someone who can see none of the `unseen` dice is given the odds."""
    if bid:
        lines = [[_name(seats, bid["seat"]), (" bids", PLAIN)], [(words.bid_text(bid), BOLD)]]
        if unseen:
            lines += _public_odds(bid, unseen)
        _draw_bid(canvas, bid, seats.colour(bid["seat"]), lines)
    else:
        canvas.centre(canvas.height // 2 - 1, "No bid yet.", DIM)


def _public_odds(bid: Bid, total: int) -> list[list[Span]]:
    """Return the chances of the next player's two choices: a call, and the smallest raise."""
    least = least_quantity((bid["quantity"], bid["face"]), FACES[-1])
    call, higher = 1 - chance_of(bid["quantity"], total), chance_of(least, total)
    return [
        [("A call wins ", DIM), (words.percent(call), GOLD)],
        [("A raise holds ", DIM), (words.percent(higher), GOLD)],
    ]


def _name(seats: Seats, seat: int) -> Span:
    return seats.name(seat, TEXT_COLUMNS - 8), seats.style(seat)


def _draw_bid(canvas: Canvas, bid: Bid | Reveal, colour: Colour, lines: list[list[Span]]) -> None:
    """Draw the quantity, a times sign and a die that shows the face, with these lines beside."""
    picture, text = canvas.split_x(-TEXT_COLUMNS, gap=2)
    size = largest_die(picture.width // 2 - 2, picture.height)
    x, top = picture.width - size, picture.height - die_height(size) // 2 - size % 2
    if canvas.narrow:  # our own dice are just above, and this must not pass for one of them
        top = picture.height - die_height(size) // 2
        draw_die(picture, x, top, size, bid["face"], theme.INK, body=colour)
    else:
        draw_die(picture, x, top, size, bid["face"], colour)
    if canvas.look.ascii_only:
        picture.right(x - 1, picture.height // 2, f"{bid['quantity']} x", Style(colour, bold=True))
    else:
        numerals = lettering(str(bid["quantity"]), colour).scaled(max(size // 8, 1))
        picture.draw(x - 3 - numerals.width, top + (size - numerals.height) // 2, numerals)
        picture.put(x - 2, (top + size // 2) // 2, "×", BOLD)
    for y, spans in enumerate(lines, (text.height - len(lines) + 1) // 2):
        text.spans(0, y, spans)

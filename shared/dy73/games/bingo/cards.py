"""UK Bingo tickets: dealing a strip of six, and what a card still needs."""

from itertools import combinations

from dy73.games.bingo.types import PRIZES, Card, Prize
from dy73.games.rng import Rng

ROWS = 3
COLUMNS = 9
PER_ROW = 5  # numbers
STRIP = 6  # tickets
COLUMN_BALLS = [range(1, 10), *(range(n, n + 10) for n in range(10, 80, 10)), range(80, 91)]


def deal_strip(dice: Rng) -> list[Card]:
    """Deal six tickets that hold every number once between them."""
    piles = [dice.shuffled(balls) for balls in COLUMN_BALLS]
    return [_ticket(counts, piles, dice) for counts in dice.shuffled(_column_counts(dice))]


def deal_from_half_strip(dice: Rng) -> list[Card]:
    """Deal six tickets from half of the numbers, so that each of those is on two tickets."""
    half = deal_strip(dice)[: STRIP // 2]
    columns = [[[row[c] for row in card if row[c]] for c in range(COLUMNS)] for card in half]
    piles = [dice.shuffled([n for card in columns for n in card[c]]) for c in range(COLUMNS)]
    again = [_ticket(list(map(len, card)), piles, dice) for card in columns]
    return dice.shuffled(half + again)


def numbers_on(card: Card) -> set[int]:
    return {number for row in card for number in row if number}


def _column_counts(dice: Rng) -> list[list[int]]:
    """Choose how many numbers each ticket has in each column: one to three, and fifteen in all."""
    spare = [c for c, balls in enumerate(COLUMN_BALLS) for _ in range(len(balls) - STRIP)]
    while True:  # start again if a number is left that no ticket has room for
        tickets = [[1] * COLUMNS for _ in range(STRIP)]
        for column in dice.shuffled(spare):
            with_room = [t for t in tickets if t[column] < ROWS and sum(t) < ROWS * PER_ROW]
            if not with_room:
                break
            dice.pick(with_room)[column] += 1
        else:
            return tickets


def _ticket(counts: list[int], piles: list[list[int]], dice: Rng) -> Card:
    card = [[0] * COLUMNS for _ in range(ROWS)]
    for column in dice.shuffled(range(COLUMNS)):
        # Always filling the emptiest rows keeps them level, so each ends with five.
        emptiest = sorted(dice.shuffled(range(ROWS)), key=lambda row: -card[row].count(0))
        numbers = sorted(piles[column].pop() for _ in range(counts[column]))
        for row, number in zip(sorted(emptiest[: counts[column]]), numbers, strict=True):
            card[row][column] = number
    return card


def needed(card: Card, drawn: set[int]) -> dict[Prize, int | None]:
    """Return how many more balls each prize needs. Corners is None if one corner is blank."""
    rows = [{number for number in row if number} - drawn for row in card]
    corners = {card[0][0], card[0][-1], card[-1][0], card[-1][-1]}
    return {
        "corners": None if 0 in corners else len(corners - drawn),
        "line": min(map(len, rows)),
        "two_lines": min(len(first | second) for first, second in combinations(rows, 2)),
        "full_house": len(set().union(*rows)),
    }


def prizes_won(cards: list[Card], drawn: list[int]) -> dict[Prize, list[int]]:
    """Return the seats that completed each prize first. Those that did so together share it."""
    never = len(drawn)
    called = {number: order for order, number in enumerate(drawn)}
    reached = []  # for each card: when it completed each prize
    for card in cards:
        lines = sorted(max(called.get(n, never) for n in row if n) for row in card)
        corners = max(called.get(card[row][end], never) for row in (0, -1) for end in (0, -1))
        reached.append((corners, *lines))
    prizes: dict[Prize, list[int]] = {}
    for prize, times in zip(PRIZES, zip(*reached, strict=True), strict=True):
        first = min(times)
        prizes[prize] = [seat for seat, time in enumerate(times) if time == first < never]
    return prizes

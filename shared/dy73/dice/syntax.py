"""The syntax tree of a dice expression. Nothing here changes after parsing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from dy73.dice.arithmetic import Number
from dy73.dice.luck import CRITICAL, MISS, ORDINARY

# A condition such as "5 or more" is a range, with this as its open end.
UNBOUNDED = 10**19
NO_FACES = range(0)


def meets(value: Number, condition: range) -> bool:
    """Test a value against a condition. For a fraction, `in` would search the whole range."""
    return condition.start <= value <= condition.stop - 1


class _Node:
    children: Sequence[Node] = ()
    advantage = 0  # the number of extra tries, which is negative for disadvantage

    @property
    def tries(self) -> int:
        return 1 + abs(self.advantage)

    def walk(self) -> Iterator[Node]:
        """Yield this node and its descendants, parents first and from left to right."""
        waiting = [cast(Node, self)]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def has_luck(self) -> bool:
        """Whether any dice in this node can roll a critical."""
        return any(isinstance(node, Dice) and node.critical is not None for node in self.walk())


class Constant(_Node):
    def __init__(self, value: Number) -> None:
        self.value = value


class Pool(_Node):
    """A set of values that can be kept, dropped, counted, and rolled again for advantage."""

    def __init__(self, position: int) -> None:
        self.position = position
        # Each is "kh", "kl", "dh" or "dl" with a count, and applies to what earlier ones left.
        self.selections: tuple[tuple[str, int], ...] = ()
        self.success: range | None = None
        self.failure = NO_FACES

    def kept(self, count: int) -> slice:
        """Return the slice that is kept of `count` values sorted from lowest to highest."""
        low, high = 0, count
        for kind, number in self.selections:
            number = min(number, high - low)
            if kind == "kh":
                low = high - number
            elif kind == "kl":
                high = low + number
            elif kind == "dh":
                high -= number
            else:
                low += number
        return slice(low, high)

    def score(self, value: int) -> int:
        """Return what a kept value adds to the total. A group's value may also be a fraction."""
        if self.success is None:
            return value
        return meets(value, self.success) - meets(value, self.failure)


class Dice(Pool):
    """Dice of one kind with their modifiers, such as `4d6r1kh3`."""

    def __init__(self, count: int, sides: int, fate: bool, position: int) -> None:
        super().__init__(position)
        self.count = count
        # The `1d4` of `(1d4)d6`, which is rolled to find the count. `count` is then 0.
        self.count_roll: Node | None = None
        self.sides = sides
        self.fate = fate
        self.faces = range(-1, 2) if fate else range(1, sides + 1)
        self.reroll: tuple[range, ...] = ()
        self.reroll_once: tuple[range, ...] = ()
        self.explode = NO_FACES
        self.explode_once = self.penetrate = self.compound = False
        self.minimum: int | None = None
        self.maximum: int | None = None
        self.critical: range | None = None
        self.misses = False  # whether the lowest face misses, as it does against armour
        # These two change only what is shown. `order` is 1 to sort upwards and -1 downwards.
        self.fumble: range | None = None
        self.order = 0

    @property
    def name(self) -> str:
        count = "" if self.count == 1 or self.count_roll else self.count
        return f"{count}d{'F' if self.fate else self.sides}"

    def faces_in(self, condition: range) -> range:
        return range(max(condition.start, self.faces.start), min(condition.stop, self.faces.stop))

    def clamp(self, face: int) -> int:
        """Return what a face counts as, once any `min` and `max` modifiers are applied."""
        if self.minimum is not None and face < self.minimum:
            return self.minimum
        return face if self.maximum is None else min(face, self.maximum)

    def luck(self, face: int) -> int:
        if self.critical and face in self.critical:
            return CRITICAL
        return MISS if self.misses and face == self.faces.start else ORDINARY


class Group(Pool):
    """A pool of whole rolls, as in `{d8!, d6!}kh1` and `max(d4, 2)`. They are its `children`."""

    name = "group"
    # With no commas, as in `{2d6+2d8}kh2`, it pools the single dice of these children instead.
    mixed_dice: Sequence[Dice] = ()
    bonus = 0  # added to each of those dice before it is counted; the conditions allow for it


class Call(_Node):
    """A function of one value, or a leading minus."""

    def __init__(self, function: str, operand: Node) -> None:
        self.function = function
        self.operand = operand
        self.children = [operand]


class Chain(_Node):
    """Operators of equal precedence, left to right. It is flat so that long sums do not recurse."""

    def __init__(self, first: Node, steps: list[tuple[str, Node, int]]) -> None:
        self.first = first
        self.steps = steps  # each is an operator, its right operand, and the operator's position
        self.children = [first, *(operand for _, operand, _ in steps)]


Node = Constant | Dice | Group | Call | Chain


class Statement:
    """One roll, perhaps repeated. `damage` makes it an attack, and `defender` makes it opposed."""

    def __init__(self, text: str, main: Node) -> None:
        self.text = text
        self.main = main
        self.damage: Node | None = None
        self.defender: Node | None = None
        # The number that `main` must meet: a check's, or with `damage` the armour's.
        self.target: Number | None = None
        # Against armour, the damage with each set of dice rolled twice.
        self.critical_damage: Node | None = None
        self.repeats = 1
        self.labels: list[tuple[str, str]] = []  # what is labelled, and the label
        self.comment = ""

    @property
    def sides(self) -> list[Node]:
        """The roll itself, then any damage and any defender's roll, in the order rolled."""
        return [side for side in (self.main, self.damage, self.defender) if side]


class Script:
    """A whole expression: one statement, or several with `;` between them."""

    def __init__(self, text: str, statements: list[Statement]) -> None:
        self.text = text
        self.statements = statements

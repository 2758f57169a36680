"""What an expression means, once read. Nothing here changes after parsing.

These are plain classes because dataclasses take longer to import than a whole roll may.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from dy73.dice.arithmetic import Number

# Stands for "no end" in a range such as "5 or more".
UNBOUNDED = 10**19
NO_FACES = range(0)

# What a natural face does for an attack. Of two equal values, the luckier sorts higher.
MISS, ORDINARY, CRITICAL = -1, 0, 1


def meets(value: Number, condition: range) -> bool:
    """Like `in`, which would count all the way through the range to look for a fraction."""
    return condition.start <= value <= condition.stop - 1


def joint_luck(one: int, other: int) -> int:
    return CRITICAL if CRITICAL in (one, other) else min(one, other)


class Constant:
    def __init__(self, value: Number) -> None:
        self.value = value


class Pool:
    """Values that can be kept, dropped and counted, and rolled again for advantage."""

    def __init__(self, position: int) -> None:
        self.position = position
        # Each is "kh", "kl", "dh" or "dl" with a number of values, and works on what is left.
        self.selections: tuple[tuple[str, int], ...] = ()
        self.success: range | None = None
        self.failure = NO_FACES
        # Negative for disadvantage.
        self.advantage = 0

    def copy_modifiers(self, other: Pool) -> None:
        self.selections, self.advantage = other.selections, other.advantage
        self.success, self.failure = other.success, other.failure

    def kept(self, count: int) -> slice:
        """Which of `count` values, sorted from lowest to highest, are kept."""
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
        """What a kept value adds to the total. A group's may be a fraction, which also serves."""
        if self.success is None:
            return value
        return meets(value, self.success) - meets(value, self.failure)


class Dice(Pool):
    """Like dice and their modifiers, such as `4d6r1kh3`. Conditions on a face are ranges."""

    def __init__(self, count: int, sides: int, fate: bool, position: int) -> None:
        super().__init__(position)
        self.count = count
        # In `(1d4)d6`, what is rolled to find the count. `count` is then 0.
        self.count_roll: Node | None = None
        self.sides = sides
        self.fate = fate
        self.faces = range(-1, 2) if fate else range(1, sides + 1)
        self.reroll: tuple[range, ...] = ()
        self.reroll_once: tuple[range, ...] = ()
        self.explode = NO_FACES
        self.explode_once = False
        self.penetrate = False
        self.compound = False
        self.least: int | None = None
        self.most: int | None = None
        self.critical: range | None = None
        # Whether the lowest face misses, as it does against armour.
        self.misses = False
        # These two change only what is shown. `order` is 1 for rising, and -1 for falling.
        self.fumble: range | None = None
        self.order = 0

    @property
    def name(self) -> str:
        count = "" if self.count == 1 or self.count_roll else self.count
        return f"{count}d{'F' if self.fate else self.sides}"

    def faces_in(self, condition: range) -> range:
        return range(max(condition.start, self.faces.start), min(condition.stop, self.faces.stop))

    def clamp(self, face: int) -> int:
        """What a face counts as, between the floor and the ceiling."""
        if self.least is not None and face < self.least:
            return self.least
        return face if self.most is None else min(face, self.most)

    def luck(self, face: int) -> int:
        if self.critical and face in self.critical:
            return CRITICAL
        return MISS if self.misses and face == self.faces.start else ORDINARY


class Group(Pool):
    """Whole rolls, as in `{d8!, d6!}kh1` and `max(d4, 2)`."""

    def __init__(self, position: int) -> None:
        super().__init__(position)
        self.name = "group"
        self.members: list[Node] = []


class MixedDice(Pool):
    """A group of one, such as `{2d6+2d8}kh2`, which works on its dice."""

    def __init__(self, group: Group, members: list[Dice]) -> None:
        super().__init__(group.position)
        self.copy_modifiers(group)
        self.name = group.name
        self.members = members
        # What is added to each die before it is counted. The conditions already allow for it.
        self.bonus = 0


class Call:
    """A function of one value, or a leading minus."""

    def __init__(self, function: str, operand: Node) -> None:
        self.function = function
        self.operand = operand


class Chain:
    """Operators of equal rank, left to right. Flat, so that a long sum needs no recursion."""

    def __init__(self, first: Node, steps: list[tuple[str, Node, int]]) -> None:
        self.first = first
        # An operator, its right operand and its position.
        self.steps = steps


Node = Constant | Dice | Group | MixedDice | Call | Chain


def children(node: Node) -> list[Node]:
    if isinstance(node, Chain):
        return [node.first, *(operand for _, operand, _ in node.steps)]
    if isinstance(node, Call):
        return [node.operand]
    if isinstance(node, Dice):
        return [node.count_roll] if node.count_roll else []
    return [] if isinstance(node, Constant) else list(node.members)


def all_nodes(node: Node) -> Iterator[Node]:
    """The node and all that is inside it, from the outside in and from left to right."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def has_luck(node: Node) -> bool:
    return any(isinstance(part, Dice) and part.critical is not None for part in all_nodes(node))


class Statement:
    """One roll, perhaps repeated. `damage` makes it an attack, and `defender` makes it opposed."""

    def __init__(self, text: str, main: Node) -> None:
        self.text = text
        self.main = main
        self.damage: Node | None = None
        self.defender: Node | None = None
        # The number that `main` must meet: a check's, or with `damage` the armour's.
        self.target: Number | None = None
        # Against armour, the damage with each of its dice twice over.
        self.critical_damage: Node | None = None
        self.repeats = 1
        # Each label, with what it is attached to.
        self.labels: list[tuple[str, str]] = []
        self.comment = ""

    @property
    def sides(self) -> list[Node]:
        """In the order rolled."""
        return [side for side in (self.main, self.damage, self.defender) if side]


class Script:
    """All that was typed: one statement, or several with `;` between them."""

    def __init__(self, text: str, statements: list[Statement]) -> None:
        self.text = text
        self.statements = statements

"""The syntax tree of a dice expression. Nothing here changes after parsing.

These are plain classes because importing dataclasses would slow `dy73 roll` noticeably.
"""

from __future__ import annotations

from collections.abc import Iterator

from dy73.dice.arithmetic import Number

# A condition such as "5 or more" is a range, with this as its open end.
UNBOUNDED = 10**19
NO_FACES = range(0)

# "Luck" is what a natural face means for an attack, whatever the total: an automatic miss, nothing
# special, or a critical. Of two equal values, the luckier sorts higher.
MISS, ORDINARY, CRITICAL = -1, 0, 1


def meets(value: Number, condition: range) -> bool:
    """Test a value against a condition. For a fraction, `in` would search the whole range."""
    return condition.start <= value <= condition.stop - 1


def joint_luck(one: int, other: int) -> int:
    """Combine the luck of two dice: a critical outranks a miss, which outranks an ordinary face."""
    return CRITICAL if CRITICAL in (one, other) else min(one, other)


class Constant:
    def __init__(self, value: Number) -> None:
        self.value = value


class Pool:
    """A set of values that can be kept, dropped, counted, and rolled again for advantage."""

    def __init__(self, position: int) -> None:
        self.position = position
        # Each is "kh", "kl", "dh" or "dl" with a count, and applies to what earlier ones left.
        self.selections: tuple[tuple[str, int], ...] = ()
        self.success: range | None = None
        self.failure = NO_FACES
        # The number of extra tries, which is negative for disadvantage.
        self.advantage = 0

    def copy_modifiers(self, other: Pool) -> None:
        self.selections, self.advantage = other.selections, other.advantage
        self.success, self.failure = other.success, other.failure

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
        self.explode_once = False
        self.penetrate = False
        self.compound = False
        self.minimum: int | None = None
        self.maximum: int | None = None
        self.critical: range | None = None
        # Whether the lowest face misses, as it does against armour.
        self.misses = False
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
    """A pool of whole rolls, as in `{d8!, d6!}kh1` and `max(d4, 2)`."""

    def __init__(self, position: int) -> None:
        super().__init__(position)
        self.name = "group"
        self.members: list[Node] = []


class MixedDice(Pool):
    """A group with one member, such as `{2d6+2d8}kh2`, which pools the individual dice."""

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
    """Operators of equal precedence, left to right. It is flat so that long sums do not recurse."""

    def __init__(self, first: Node, steps: list[tuple[str, Node, int]]) -> None:
        self.first = first
        # Each is an operator, its right operand, and the operator's position.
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
    """Yield the node and its descendants, parents first and from left to right."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def has_luck(node: Node) -> bool:
    """Whether any dice in the node can roll a critical."""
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
        # Against armour, the damage with each set of dice rolled twice.
        self.critical_damage: Node | None = None
        self.repeats = 1
        # Each label, with what it is attached to.
        self.labels: list[tuple[str, str]] = []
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

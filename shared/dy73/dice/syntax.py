"""What an expression means, once read. Nothing here changes after parsing.

These are plain classes because dataclasses take longer to import than a whole roll may.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dy73.dice.arithmetic import Number

# Stands for "no end" in a range such as "5 or more".
BEYOND = 10**19
NOTHING = range(0)


class Constant:
    def __init__(self, value: Number) -> None:
        self.value = value


class Dice:
    """A group such as `4d6r1kh3`. Conditions on a face are ranges."""

    def __init__(self, count: int, sides: int, fate: bool, position: int) -> None:
        self.count = count
        self.sides = sides
        self.fate = fate
        self.position = position
        self.faces = range(-1, 2) if fate else range(1, sides + 1)
        self.reroll: tuple[range, ...] = ()
        self.reroll_once: tuple[range, ...] = ()
        self.explode = NOTHING
        self.explode_once = False
        self.penetrate = False
        self.compound = False
        # Each is "kh", "kl", "dh" or "dl" with a number of dice, and works on what is left.
        self.selections: tuple[tuple[str, int], ...] = ()
        self.success: range | None = None
        self.failure = NOTHING
        # The lowest natural face that is a critical.
        self.critical: int | None = None
        # Negative for disadvantage.
        self.advantage = 0

    @property
    def name(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{'F' if self.fate else self.sides}"

    def faces_in(self, condition: range) -> range:
        return range(max(condition.start, self.faces.start), min(condition.stop, self.faces.stop))

    def kept(self, count: int) -> slice:
        """Which of `count` dice, sorted from lowest to highest, are kept."""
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
        """What a kept die adds to its group."""
        if self.success is None:
            return value
        return (value in self.success) - (value in self.failure)


class Call:
    """A rounding function, or a leading minus."""

    def __init__(self, function: str, operand: Node) -> None:
        self.function = function
        self.operand = operand


class Chain:
    """Operators of equal rank, left to right. Flat, so that a long sum needs no recursion."""

    def __init__(self, first: Node, steps: list[tuple[str, Node, int]]) -> None:
        self.first = first
        # An operator, its right operand and its position.
        self.steps = steps


Node = Constant | Dice | Call | Chain


class Statement:
    """A whole expression. With `damage` it is an attack, and with `defender` it is opposed."""

    def __init__(self, text: str, main: Node) -> None:
        self.text = text
        self.main = main
        self.damage: Node | None = None
        self.defender: Node | None = None
        self.repeats = 1
        self.groups: list[Dice] = []
        # The groups of `main` that can roll a critical.
        self.attack_dice: list[Dice] = []
        # Each label, with what it is attached to.
        self.labels: list[tuple[str, str]] = []
        self.comment = ""
        # The steps of arithmetic in one roll.
        self.step_count = 0

"""`odds`: works through an expression exactly, and falls back on an estimate."""

from fractions import Fraction
from time import perf_counter

from dy73.dice.arithmetic import FUNCTIONS, sendable
from dy73.dice.chances.budget import FRACTION_STEP, Budget, OverBudget, product_seconds
from dy73.dice.chances.distribution import Distribution
from dy73.dice.chances.estimate import estimate
from dy73.dice.chances.groups import Group
from dy73.dice.chances.result import AttackOdds, Odds
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DICE
from dy73.dice.parser import parse
from dy73.dice.rolling import check_size
from dy73.dice.syntax import Call, Constant, Dice, Node, Statement

# Endless explosions are followed until less than one chance in this many remains.
TAIL_RARITY = 10**12
# The rest of the time is held back for an estimate.
_EXACT_SHARE = 0.7
# Reducing every chance to lowest terms waits until they are asked for, and may take this long.
_LATER_SECONDS = 0.5


def solve(expr: str, any_dice: bool, seconds: float) -> Odds:
    deadline = perf_counter() + seconds
    statement = parse(expr, any_dice)
    check_size(statement, MAX_DICE)
    try:
        return _Solver(statement, Budget(seconds * _EXACT_SHARE)).odds()
    except OverBudget:
        pass
    # Outside the handler, so that the abandoned work is freed first.
    return estimate(statement, deadline)


class _Solver:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement = statement
        self._budget = budget
        # Advantage and a critical both repeat a group, and its tail with it.
        tries = sum(1 + abs(dice.advantage) for dice in statement.groups if dice.explode)
        self._rarity = TAIL_RARITY * tries * (2 if statement.damage else 1)

    def odds(self) -> Odds:
        statement, budget = self._statement, self._budget
        main, main_mean = result, mean = self._side(statement.main)
        attack = None
        if statement.damage is not None:
            ordinary = Fraction(1)
            for dice in statement.attack_dice:
                ordinary *= 1 - Group(dice, self._rarity, budget).critical_chance()
            result, mean = self._side(statement.damage)
            attack = AttackOdds(1 - ordinary, main_mean, mean * (2 - ordinary))
            mean = attack.mean_damage
            if attack.critical and statement.defender is None:
                result = result.mix(attack.critical, result.combine("+", result, 0, budget), budget)
        if statement.defender is not None:
            defender, defender_mean = self._side(statement.defender)
            result, mean = main.combine("-", defender, 0, budget), main_mean - defender_mean
        self._check_range(result)
        bits = result.total.bit_length()
        reducing = len(result.weights) * (FRACTION_STEP + 2 * product_seconds(bits, 64) * bits / 90)
        budget.spend(max(0, reducing - _LATER_SECONDS))
        return Odds(statement, result, mean, attack, samples=None)

    def _side(self, node: Node) -> tuple[Distribution, Fraction]:
        distribution, mean = self._solve(node)
        self._check_range(distribution)
        return distribution, distribution.mean(self._budget) if mean is None else mean

    def _check_range(self, distribution: Distribution) -> None:
        if not distribution.is_whole:
            self._budget.spend(len(distribution.weights) * FRACTION_STEP)
        sendable(min(distribution.weights))
        sendable(max(distribution.weights))

    def _solve(self, node: Node) -> tuple[Distribution, Fraction | None]:
        """The distribution, and its mean if that follows from the parts, tail and all."""
        budget = self._budget
        if isinstance(node, Constant):
            return Distribution({node.value: 1}, 1), Fraction(node.value)
        if isinstance(node, Dice):
            group = Group(node, self._rarity, budget)
            result, mean = group.distribution(), group.endless_mean()
            return result, result.mean(budget) if mean is None else mean
        if isinstance(node, Call):
            result, mean = self._solve(node.operand)
            mean = -mean if node.function == "-" and mean is not None else None
            return result.map(FUNCTIONS[node.function], budget), mean
        result, mean = self._solve(node.first)
        for operator, operand, position in node.steps:
            other, other_mean = self._solve(operand)
            if operator == "/" and 0 in other.weights:
                raise DiceError("This can divide by zero, so it has no odds.", position)
            result = result.combine(operator, other, position, budget)
            if mean is None or other_mean is None:
                mean = None
            elif operator == "/":
                mean = mean / other_mean if isinstance(operand, Constant) else None
            elif operator == "*":
                mean *= other_mean
            else:
                mean += other_mean if operator == "+" else -other_mean
        return result, mean

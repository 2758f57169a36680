"""Parses a dice expression into a syntax tree, by this grammar.

script    = statement {";" statement}
statement = [N "x"] sum {"/" sum | "vs" sum | "dc" sum | "ac" sum}
sum       = product {("+" | "-") product}
product   = factor {("*" | "/") factor}
factor    = {"+" | "-"} (number | dice | [function] "(" sums ")" [dice] | "{" sums "}")
sums      = sum {"," sum}
"""

from collections import deque
from collections.abc import Callable

from dy73.dice.arithmetic import FUNCTIONS, calculate, dice_count
from dy73.dice.errors import DiceError, NotationError
from dy73.dice.limits import MAX_ADVANTAGE, MAX_CHARACTERS, MAX_DEPTH
from dy73.dice.parsing.advice import with_advice
from dy73.dice.parsing.attacks import find_attack, make_attack
from dy73.dice.parsing.comments import refuse_ignored_words
from dy73.dice.parsing.scanner import EXPECTED_OPERATOR, expected_value, scan
from dy73.dice.parsing.text import printable_text
from dy73.dice.parsing.tokens import ScannedStatement, Token
from dy73.dice.syntax import UNBOUNDED, Call, Chain, Constant, Dice, Group, Node, Script, Statement

Scan = Callable[[str, bool], list[ScannedStatement]]
_MAX_AND_MIN = {"max": "kh", "min": "kl"}
_BAD_GROUP_OF_ONE = (
    "A group of one adds dice and whole numbers, as in {2d6+d8+1}kh2; "
    "commas part whole rolls, as in {2d6*2, d20}kh1."
)


def parse(text: str, any_dice: bool, scanner: Scan = scan) -> Script:
    """Parse the text, or raise DiceError. `any_dice` allows any number of sides."""
    if len(text) > MAX_CHARACTERS:
        raise DiceError(
            f"That is too long; the limit is {MAX_CHARACTERS:,} characters.", MAX_CHARACTERS
        )
    try:
        statements = [_statement(scanned, text) for scanned in scanner(text, any_dice)]
    except DiceError as error:
        raise with_advice(error, text) from None
    if len(statements) == 1:
        statements[0].text = printable_text(text)
    return Script(printable_text(text), statements)


def _statement(scanned: ScannedStatement, typed: str) -> Statement:
    for pool in scanned.pools:
        if abs(pool.advantage) > MAX_ADVANTAGE:
            raise DiceError(
                f"Advantage and disadvantage stack to at most {MAX_ADVANTAGE}.", pool.position
            )
    find_attack(scanned.tokens)
    parser = _Parser(scanned.tokens)
    statement = Statement(scanned.text, parser.sum())
    target = None
    while (token := parser.take()).kind != "end":
        if token.kind == "attack":
            statement.damage = parser.sum()
        elif token.kind == "vs" and statement.defender is None:
            statement.defender = parser.sum()
        elif token.kind == "vs":
            raise DiceError("An opposed roll has two sides, as in d20 vs d20.", token.position)
        elif token.kind in ("dc", "ac"):
            number = parser.sum()
            if target or not isinstance(number, Constant):
                raise DiceError(
                    f"Give one number to meet, last, as in {token.kind} 15; against dice, use vs.",
                    token.position,
                )
            target, statement.target = token, number.value
        elif token.kind in (")", "}"):
            opening = "(" if token.kind == ")" else "{"
            raise DiceError(
                f"This bracket was never opened; add a {opening} before it.", token.position
            )
        else:
            raise NotationError(token.position, EXPECTED_OPERATOR)
    if target and (problem := _target_problem(statement, target.kind)):
        raise DiceError(problem, target.position)
    if scanned.plain_words:
        refuse_ignored_words(scanned, typed)
    if statement.damage is not None:
        make_attack(statement, statement.damage)
    statement.repeats = scanned.repeats
    statement.labels, statement.comment = scanned.labels, scanned.comment
    return statement


def _target_problem(statement: Statement, word: str) -> str | None:
    """Return what is wrong, if anything, with giving this statement a `dc` or an `ac`."""
    number = statement.target
    if statement.defender is not None:
        return f"A roll meets one thing: leave out either vs or {word}."
    if word == "dc" and statement.damage is not None:
        return f"An attack meets armour: write ac {number}."
    if word == "ac" and statement.damage is None:
        return f"Give the damage too, as in d20+5 / d8+3 ac {number}; or write dc {number}."
    return None


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = deque(tokens)
        self.take = self.tokens.popleft
        self.depth = 0

    def sum(self) -> Node:
        return self.chain(self.product, ("+", "-"))

    def product(self) -> Node:
        return self.chain(self.factor, ("*", "/"))

    def chain(self, read_operand: Callable[[], Node], operators: tuple[str, str]) -> Node:
        """Read operands joined by these operators, and work out any leading constant arithmetic."""
        first, steps = read_operand(), []
        while self.tokens[0].kind in operators:
            token, operand = self.take(), read_operand()
            if token.kind == "/" and isinstance(operand, Constant) and not operand.value:
                raise DiceError("This divides by zero.", token.position)
            steps.append((token.kind, operand, token.position))
        for done, (operator, operand, position) in enumerate(steps):
            if not (isinstance(first, Constant) and isinstance(operand, Constant)):
                return Chain(first, steps[done:])
            first = Constant(calculate(first.value, operator, operand.value, position))
        return first

    def factor(self) -> Node:
        negative = False
        while (token := self.take()).kind in ("+", "-"):
            negative ^= token.kind == "-"
        node: Node
        if isinstance(token.value, Group):
            node = _group_node(token.value, self.bracketed(token, "}"))
        elif token.value is not None:
            node = token.value
        elif token.kind == "(":
            node = self.dice_counted_by(self.one_bracketed(token))
        elif token.kind in FUNCTIONS or token.kind in _MAX_AND_MIN:
            node = self.dice_counted_by(self.function(token))
        else:
            raise expected_value(token.position)
        return _call("-", node) if negative else node

    def function(self, name: Token) -> Node:
        example = "d6, 2" if name.kind in _MAX_AND_MIN else "d6 / 2"
        if (bracket := self.take()).kind != "(":
            raise DiceError(f"Use brackets, as in {name.kind}({example}).", bracket.position)
        if name.kind not in _MAX_AND_MIN:
            return _call(name.kind, self.one_bracketed(bracket))
        members, selection = self.bracketed(bracket, ")"), _MAX_AND_MIN[name.kind]
        if len(members) < 2:
            raise DiceError(
                f"Give two or more, as in {name.kind}({example}); "
                f"for one die of several, write 2d6{selection}1.",
                name.position,
            )
        group = Group(name.position)
        # The function's name says how it is read, so it needs no note.
        group.name, group.selections = "", ((selection, 1),)
        return _group_node(group, members)

    def dice_counted_by(self, count: Node) -> Node:
        """Return the dice that directly follow `count`, as in `(1d4)d6`, or else `count` itself."""
        dice = self.tokens[0].value
        if self.tokens[0].kind != "counted" or not isinstance(dice, Dice):
            return count
        self.take()
        if isinstance(count, Constant):
            dice.count = dice_count(count.value)
        else:
            dice.count, dice.count_roll, dice.children = 0, count, [count]
        return dice

    def one_bracketed(self, opening: Token) -> Node:
        node, *others = self.bracketed(opening, ")")
        if others:
            raise NotationError(opening.position, "These brackets hold one sum, with no commas.")
        return node

    def bracketed(self, opening: Token, close: str) -> list[Node]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise DiceError(f"Brackets can go at most {MAX_DEPTH} levels deep.", opening.position)
        nodes = [self.sum()]
        while (closing := self.take()).kind == ",":
            nodes.append(self.sum())
        if closing.kind == "end":
            raise DiceError(
                f"This bracket is never closed; add a {close} after it.", opening.position
            )
        if closing.kind != close:
            raise NotationError(closing.position, f"Expected + - * / or a closing {close} here.")
        self.depth -= 1
        return nodes


def _call(function: str, operand: Node) -> Node:
    if isinstance(operand, Constant):
        return Constant(FUNCTIONS[function](operand.value))
    return Call(function, operand)


def _group_node(group: Group, members: list[Node]) -> Node:
    """Build the node for braces: a pool of whole rolls or, with one member, of its dice."""
    group.children = members
    if len(members) > 1 or not (group.selections or group.success is not None):
        return group
    dice: list[Dice] = []
    bonus = _collect_dice(members[0], 1, dice, group.position)
    if not dice:
        raise DiceError(_BAD_GROUP_OF_ONE, group.position)
    group.children = group.mixed_dice = dice
    if group.success is None:
        return Chain(group, [("+", Constant(bonus), group.position)]) if bonus else group
    # As in Roll20, `{3d20+5}>21` adds 5 to each die before it is counted.
    group.bonus = bonus
    group.success, group.failure = _lowered(group.success, bonus), _lowered(group.failure, bonus)
    return group


def _collect_dice(node: Node, sign: int, dice: list[Dice], position: int) -> int:
    """Append the dice of a sum to `dice`, and return the total of its numbers."""
    if isinstance(node, Constant) and isinstance(node.value, int):
        return sign * node.value
    if isinstance(node, Dice) and sign > 0 and node.success is None:
        dice.append(node)
        return 0
    if isinstance(node, Call) and node.function == "-":
        return _collect_dice(node.operand, -sign, dice, position)
    if not isinstance(node, Chain) or node.steps[0][0] not in "+-":
        raise DiceError(_BAD_GROUP_OF_ONE, position)
    bonus = _collect_dice(node.first, sign, dice, position)
    for operator, operand, _ in node.steps:
        bonus += _collect_dice(operand, sign if operator == "+" else -sign, dice, position)
    return bonus


def _lowered(condition: range, by: int) -> range:
    ends = condition.start, condition.stop
    return range(*(end if abs(end) == UNBOUNDED else end - by for end in ends))

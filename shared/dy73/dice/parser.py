"""Builds a Statement from tokens.

statement = [N "x"] sum ["/" sum] ["vs" sum]  |  [N "x"] sum "vs" sum "/" sum
sum       = product {("+" | "-") product}
product   = factor {("*" | "/") factor}
factor    = {"+" | "-"} (number | dice | [function] "(" sum ")")
"""

from dy73.dice.arithmetic import FUNCTIONS, calculate
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_ADVANTAGE, MAX_CHARACTERS, MAX_DEPTH
from dy73.dice.scanner import Scanner, Token, expected_operator, expected_value, harmless
from dy73.dice.syntax import Call, Chain, Constant, Dice, Node, Statement

ATTACK_SIDES = (20, 100)


def parse(text: str, any_dice: bool) -> Statement:
    if len(text) > MAX_CHARACTERS:
        raise DiceError(
            f"That is too long; the limit is {MAX_CHARACTERS:,} characters.", MAX_CHARACTERS
        )
    scanner = Scanner(text, any_dice)
    tokens = scanner.tokens
    _find_attack(tokens)
    parser = _Parser(tokens)
    statement = Statement(harmless(text), parser.sum())
    statement.attack_dice = _attack_dice(tokens[: parser.index])
    while (token := parser.take()).kind != "end":
        if token.kind == "attack":
            statement.damage = parser.sum()
        elif token.kind == "vs" and statement.defender is None:
            statement.defender = parser.sum()
        elif token.kind == "vs":
            raise DiceError("An opposed roll has two sides, as in d20 vs d20.", token.position)
        elif token.kind == ")":
            raise DiceError("This bracket was never opened; add a ( before it.", token.position)
        else:
            raise expected_operator(token.position)
    if scanner.repeats == 0:
        raise DiceError("Repeat at least once, as in 6x 4d6.")
    for dice in scanner.groups:
        if abs(dice.advantage) > MAX_ADVANTAGE:
            raise DiceError(
                f"Advantage and disadvantage stack to at most {MAX_ADVANTAGE}.", dice.position
            )
    if statement.damage is not None:
        for dice in statement.attack_dice:
            if dice.critical is None:
                dice.critical = dice.faces[-1]
    statement.repeats = scanner.repeats or 1
    statement.groups = scanner.groups
    statement.labels = scanner.labels
    statement.comment = scanner.comment
    statement.step_count = parser.step_count
    return statement


def _dice_in(tokens: list[Token]) -> list[Dice]:
    return [token.value for token in tokens if isinstance(token.value, Dice)]


def _attack_dice(tokens: list[Token]) -> list[Dice]:
    groups = _dice_in(tokens)
    chosen = [dice for dice in groups if dice.critical is not None]
    return chosen or [dice for dice in groups if dice.sides in ATTACK_SIDES][:1]


def _find_attack(tokens: list[Token]) -> None:
    """Turns the slash that parts an attack from its damage, if any, into an "attack" token."""
    middle = next((i for i, token in enumerate(tokens) if token.kind == "vs"), len(tokens))
    attacker, defender = tokens[:middle], tokens[middle:]
    slash = _attack_slash(attacker, [])
    if slash is None:
        # In `d20+5 vs 15 / 1d8` the damage is still the attacker's.
        slash = _attack_slash(defender, _attack_dice(attacker))
    if (slash is None or slash in attacker or not _attack_dice(attacker)) and (
        counter := _attack_slash(defender, [])
    ):
        raise DiceError(
            "Only the side before vs can attack; to divide, use brackets.", counter.position
        )
    if slash:
        slash.kind = "attack"


def _attack_slash(tokens: list[Token], earlier: list[Dice]) -> Token | None:
    has_critical = any(dice.critical is not None for dice in earlier)
    has_attack_die = bool(earlier)
    dice_to_come = len(_dice_in(tokens))
    depth = 0
    for token in tokens:
        depth += (token.kind == "(") - (token.kind == ")")
        if isinstance(token.value, Dice):
            dice_to_come -= 1
            has_critical |= token.value.critical is not None
            has_attack_die |= token.value.sides in ATTACK_SIDES
        elif (
            token.kind == "/" and not depth and (has_critical or (has_attack_die and dice_to_come))
        ):
            return token
    return None


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.index = 0
        self.depth = 0
        self.step_count = 0

    def take(self) -> Token:
        self.index += 1
        return self.tokens[self.index - 1]

    def sum(self) -> Node:
        node = self.product()
        steps = []
        while self.tokens[self.index].kind in ("+", "-"):
            token = self.take()
            steps.append((token.kind, self.product(), token.position))
        return self.chain(node, steps)

    def product(self) -> Node:
        node = self.factor()
        steps = []
        while self.tokens[self.index].kind in ("*", "/"):
            token = self.take()
            operand = self.factor()
            if token.kind == "/" and isinstance(operand, Constant) and not operand.value:
                raise DiceError("This divides by zero.", token.position)
            steps.append((token.kind, operand, token.position))
        return self.chain(node, steps)

    def factor(self) -> Node:
        negative = False
        while (token := self.take()).kind in ("+", "-"):
            negative ^= token.kind == "-"
        node: Node
        if token.value is not None:
            node = token.value
        elif token.kind == "(":
            node = self.bracketed(token)
        elif token.kind in FUNCTIONS:
            if (bracket := self.take()).kind != "(":
                raise DiceError(f"Use brackets, as in {token.kind}(d6 / 2).", bracket.position)
            node = self.call(token.kind, self.bracketed(bracket))
        else:
            raise expected_value(token.position)
        return self.call("-", node) if negative else node

    def bracketed(self, opening: Token) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise DiceError(f"Brackets can go at most {MAX_DEPTH} levels deep.", opening.position)
        node = self.sum()
        closing = self.take()
        if closing.kind == "end":
            raise DiceError("This bracket is never closed; add a ) after it.", opening.position)
        if closing.kind != ")":
            raise DiceError("Expected + - * / or a closing ) here.", closing.position)
        self.depth -= 1
        return node

    def call(self, function: str, operand: Node) -> Node:
        if isinstance(operand, Constant):
            return Constant(FUNCTIONS[function](operand.value))
        self.step_count += 1
        return Call(function, operand)

    def chain(self, first: Node, steps: list[tuple[str, Node, int]]) -> Node:
        """Arithmetic that comes before any dice is done now, once."""
        for done, (operator, operand, position) in enumerate(steps):
            if not (isinstance(first, Constant) and isinstance(operand, Constant)):
                self.step_count += len(steps) - done
                return Chain(first, steps[done:])
            first = Constant(calculate(first.value, operator, operand.value, position))
        return first

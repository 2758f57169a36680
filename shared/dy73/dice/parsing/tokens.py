"""The scanner's output: each statement's tokens, with its labels and comment set aside."""

from dy73.dice.arithmetic import Number, ratio
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DIGITS
from dy73.dice.parsing.modifiers import advantage_of, whole_number
from dy73.dice.parsing.text import printable_text
from dy73.dice.syntax import Constant, Dice, Group


class Token:
    """A piece of notation.

    `kind` is "value", "vs", "dc", "ac", "attack", "end", a function's name, or a sign or bracket.
    Dice that take their count from the brackets before them are "counted". The value of a "{" is
    its group.
    """

    def __init__(self, kind: str, position: int, value: Constant | Dice | Group | None = None):
        self.kind = kind
        self.position = position
        self.end = position  # past any modifiers
        self.value = value


class AdvantageWord:
    """An advantage word that is not attached to dice, such as the `adv` of `d20+5 adv`."""

    def __init__(self, amount: int, place: int, first_pool: int, is_last: bool) -> None:
        self.amount = amount  # negative for disadvantage
        self.place = place  # the number of tokens before it
        self.first_pool = first_pool  # the index of the first pool that it could apply to
        self.is_last = is_last  # whether it ends the roll, and so belongs to the roller's side
        self.pool: Dice | Group | None = None  # the pool that it was given to


class ScannedStatement:
    def __init__(self) -> None:
        self.text = ""
        self.tokens: list[Token] = []
        # The dice and groups, in the order in which they begin.
        self.pools: list[Dice | Group] = []
        self.advantage_words: list[AdvantageWord] = []
        self.labels: list[tuple[str, str]] = []
        self.comment = ""
        # The (start, end) of each run of words that is not set apart by brackets or a spaced #.
        self.plain_words: list[tuple[int, int]] = []
        self.repeats = 1
        # While scanning: the first pool that an advantage word in the middle could apply to.
        self.first_pool = 0

    @property
    def after_value(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in ("value", "counted", ")", "}")

    def add_number(self, word: str, position: int) -> None:
        whole, _, decimals = word.partition(".")
        value: Number = whole_number(whole or "0", position)
        if len(decimals) > MAX_DIGITS:
            raise DiceError(f"A number can have at most {MAX_DIGITS} decimals.", position)
        if decimals:
            value = ratio(int(whole + decimals), 10 ** len(decimals))
        self.tokens.append(Token("value", position, Constant(value)))

    def add_pool(self, kind: str, pool: Dice | Group) -> None:
        self.pools.append(pool)
        self.tokens.append(Token(kind, pool.position, pool))

    def add_advantage(self, word: str, position: int, midway: bool) -> None:
        """Add an advantage word that is in the middle of the roll, or else ends it."""
        first = self.first_pool if midway else 0
        if first >= len(self.pools):
            raise DiceError("Advantage needs dice, as in d20+5 adv.", position)
        amount = advantage_of(word, position)
        self.advantage_words.append(AdvantageWord(amount, len(self.tokens), first, not midway))

    def read_label(self, typed: str, text: str, start: int) -> int:
        """Read the label whose `[` is at `start`, and return where it ends."""
        end = text.find("]", start)
        if end < 0:
            raise DiceError("This label needs a closing ], as in 2d6[fire].", start)
        self.add_label(text, typed[start + 1 : end])
        return end + 1

    def add_label(self, text: str, label: str) -> None:
        """Attach `label` to the last token, which was read from `text`."""
        value = self.tokens[-1].value if self.tokens else None
        if isinstance(value, Constant):
            labelled = text[self.tokens[-1].position :].partition("[")[0].split()[0]
        else:
            labelled = value.name if value else ""
        if label := printable_text(label):
            self.labels.append((labelled, label))

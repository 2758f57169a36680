"""What a scanner makes of one statement: its tokens, with its labels and comment set aside."""

from __future__ import annotations

from dy73.dice.arithmetic import ratio
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DIGITS
from dy73.dice.parsing.modifiers import advantage_of, whole_number
from dy73.dice.parsing.text import printable_text
from dy73.dice.syntax import Constant, Dice, Group


class Token:
    """`kind` is "value", "vs", "dc", "ac", "end", a function's name, or a sign or bracket.

    A "{" holds its group. Dice that take their count from the brackets before are "counted".
    """

    def __init__(
        self, kind: str, position: int, value: Constant | Dice | Group | None = None
    ) -> None:
        self.kind = kind
        self.position = position
        self.end = position  # past any modifiers
        self.value = value


class AdvantageWord:
    """An advantage that stands apart from its dice, after the first `place` tokens.

    `first` is the index of the first pool that it could go to, and `pool` is the one that it did.
    """

    def __init__(self, amount: int, place: int, first: int, is_last: bool) -> None:
        self.amount = amount
        self.place = place
        self.first = first
        self.is_last = is_last
        self.pool: Dice | Group | None = None


class ScannedStatement:
    def __init__(self) -> None:
        self.text = ""
        self.tokens: list[Token] = []
        # In the order in which they begin.
        self.pools: list[Dice | Group] = []
        self.advantage_words: list[AdvantageWord] = []
        self.labels: list[tuple[str, str]] = []
        self.comment = ""
        # The start and end of each run of words that has no brackets or spaced # to set it apart.
        self.plain_words: list[tuple[int, int]] = []
        self.repeats = 1

    @property
    def after_value(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in ("value", "counted", ")", "}")

    def add_number(self, word: str, position: int) -> None:
        whole, _, decimals = word.partition(".")
        value = Constant(whole_number(whole or "0", position))
        if len(decimals) > MAX_DIGITS:
            raise DiceError(f"A number can have at most {MAX_DIGITS} decimals.", position)
        if decimals:
            value = Constant(ratio(int(whole + decimals), 10 ** len(decimals)))
        self.tokens.append(Token("value", position, value))

    def add_pool(self, kind: str, pool: Dice | Group) -> None:
        self.pools.append(pool)
        self.tokens.append(Token(kind, pool.position, pool))

    def add_advantage(self, word: str, position: int, first: int | None) -> None:
        """`first` is the index of the first pool of its side, or None if this is a last word."""
        if (first or 0) >= len(self.pools):
            raise DiceError("Advantage needs dice, as in d20+5 adv.", position)
        self.advantage_words.append(
            AdvantageWord(advantage_of(word, position), len(self.tokens), first or 0, first is None)
        )

    def add_label(self, text: str, label: str) -> None:
        """Attaches `label` to the last token, which was read from `text`."""
        value = self.tokens[-1].value if self.tokens else None
        if isinstance(value, Constant):
            owner = text[self.tokens[-1].position :].partition("[")[0].split()[0]
        else:
            owner = value.name if value else ""
        if label := printable_text(label):
            self.labels.append((owner, label))


def label_end(text: str, start: int) -> int:
    end = text.find("]", start)
    if end < 0:
        raise DiceError("This label needs a closing ], as in 2d6[fire].", start)
    return end

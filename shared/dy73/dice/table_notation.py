"""What the dice table adds to the notation. The screen needs it too, to show odds while typing."""

import re
from contextlib import suppress

from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_CHARACTERS
from dy73.dice.parsing.attacks import find_attack
from dy73.dice.parsing.parser import parse
from dy73.dice.parsing.scanner import scan
from dy73.dice.parsing.tokens import ScannedStatement
from dy73.dice.parsing.unparse import unparse
from dy73.dice.syntax import Script

MAX_DICE = 500  # in one roll, so that none holds up another table

NEWEST_RULES = 3

# Finds `vs DY-73`, with the roll before it and any roll of DY-73's own. A repeat is of the whole
# contest, so it is no part of the roll before.
_DEFENDER = (
    r"(?i)(?:\A(?: *[/!]r(?:oll)?\b)?|;)(?: *\d+(?: *x|#))?"
    r"(?P<attack>(?:[^#\[;]|\[[^\]]*\])*?)(?<![a-z])vs\.? *(?P<name>dy-?73\b"
    r"(?P<own_roll> +(?=[\d({]|\.\d|d *\d|d%|df\b|(?:floor|ceil|round|abs|max|min) *\())?)"
)
_SLASHED = r"/(?:gmroll|gm|gr)"
# Labels and the comment are matched too, so that no mark is found inside them.
_HIDDEN_MARK = (
    rf"(?is)\[[^\]]*\]?|(?<=\s)#.*?(?=\s{_SLASHED}\s*\Z|\Z)"
    rf"|(?P<mark>\s?(?:\(/?gm\)|(?:{_SLASHED}|(?<![^\W\d])gm(?:roll)?)(?![\w'’])))"
)


def split_hidden(typed: str) -> tuple[bool, str]:
    """Whether the text asks for a hidden roll, and the text without the mark that asks.

    The mark is the word `gm`, `gmroll`, `/gm`, `/gmroll` or `/gr`, anywhere outside the labels
    and the comment. One with a slash also counts as the last word of the comment.
    """
    rest = re.sub(_HIDDEN_MARK, lambda match: "" if match["mark"] else match[0], typed)
    return (False, typed) if rest == typed else (True, rest.strip())


class TableRollText:
    """A roll as it was typed at a table, read by version 1, 2 or 3 of the table's rules.

    `A vs DY-73` is rolled as `A vs A`, and `A vs DY-73 B` as `A vs B`.
    """

    def __init__(self, typed: str, rules: int = NEWEST_RULES) -> None:
        self._rules = min(rules, NEWEST_RULES)
        self._defences = self._defences_in(typed) if "73" in typed else []
        self.against_computer = bool(self._defences)
        self.expression = typed
        for start, end, defence in reversed(self._defences):
            self.expression = self.expression[:start] + defence + self.expression[end:]

    def _defences_in(self, typed: str) -> list[tuple[int, int, str]]:
        """The span of each DY-73 in what was typed, and what takes its place."""
        searched = typed[: 2 * MAX_CHARACTERS]  # any longer is sure to be refused
        pattern, comment = _DEFENDER, re.search(r" #(?![^\[]*\])", searched)
        if self._rules == 1:
            from dy73.dice.older_rules.first_scanner import DEFENDER

            pattern, comment = DEFENDER, None
        return [
            (*match.span("name"), "" if match["own_roll"] else self._mirrored(match["attack"]))
            for match in re.finditer(pattern, searched)
            if not comment or match.start() < comment.start()
        ]

    def _mirrored(self, attack: str) -> str:
        """The attacker's roll as the defender makes it, which is with no damage."""
        if self._rules > 1 and "/" in attack:
            with suppress(DiceError):
                find_attack(tokens := scan(attack, False)[0].tokens)
                attack = next((attack[: t.position] for t in tokens if t.kind == "attack"), attack)
        if self._rules > 2 and re.search("(?i)adv|dis", attack):
            with suppress(DiceError):
                if (part := scan(attack, False)[0]).advantage_words:
                    # Without the braces it would be a last word, which is the attacker's.
                    return f"{{{unparse(part, attack)}}}"
        return attack.strip()

    def script(self) -> Script:
        """Read the roll, or raise DiceError."""
        if self._rules == NEWEST_RULES:
            return parse(self.expression, False)
        # `dy73 roll` imports this module, and has no use for the older rules.
        from dy73.dice.older_rules import parse_by

        return parse_by(self._rules, self.expression)

    def without_words(self) -> str:
        """The same roll with no comment and no labels. Raises DiceError if it cannot be read.

        It draws the same dice in the same order, and comes to the same results. Only rules 2
        and later have hidden rolls, so this is not for rules 1.
        """
        self.script()
        statements = []
        for part in self._parts():
            attack, versus, defence = unparse(part, self.expression).partition(" vs ")
            if any(t.kind == "vs" and self._computer_defends_at(t.end) for t in part.tokens):
                statements.append(contest_with_computer(attack, defence, self._rules))
            else:
                statements.append(attack + versus + defence)
        return "; ".join(statements)

    def _parts(self) -> list[ScannedStatement]:
        if self._rules == NEWEST_RULES:
            return scan(self.expression, False)
        from dy73.dice.older_rules.second_scanner import scan_by_second_rules

        return scan_by_second_rules(self.expression, False)

    def _computer_defends_at(self, position: int) -> bool:
        """Whether DY-73 was named straight after this position in the expression."""
        growth = 0
        for start, end, defence in self._defences:
            if (
                position <= start + growth
                and not self.expression[position : start + growth].strip()
            ):
                return True
            growth += len(defence) - (end - start)
        return False

    def error_as_typed(self, error: DiceError) -> DiceError:
        """Pointing into what was typed, and without advice that only the command line can take."""
        position = error.position
        for start, end, defence in self._defences:
            if position >= start + len(defence):
                position += end - start - len(defence)
            elif position >= start:
                position = start
                break
        return DiceError(error.message.replace("; others need --any-dice", ""), position)


def contest_with_computer(attack: str, defence: str, rules: int = NEWEST_RULES) -> str:
    """Write `attack vs defence` with DY-73 named, and its roll left out if it is the same."""
    named, meant = f"{attack} vs DY-73", f"{attack} vs {defence}"
    mirrored = TableRollText(named, rules).expression
    for text in (named + meant.removeprefix(mirrored), f"{named} {defence}"):
        if TableRollText(text, rules).expression == meant:
            return text
    # A sign straight after the name would add to the attacker's roll.
    return f"{named} 0 {defence}"

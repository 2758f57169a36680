"""What the dice table adds to the notation: hidden rolls, and contests against DY-73."""

import re
from contextlib import suppress

from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_CHARACTERS, MAX_TABLE_DICE
from dy73.dice.parsing.attacks import attack_slash
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, AFTER_A_MODIFIER, advantage_text
from dy73.dice.parsing.parser import Scan, parse
from dy73.dice.parsing.scanner import scan
from dy73.dice.parsing.text import plain_text, printable_text
from dy73.dice.parsing.tokens import ScannedStatement, Token
from dy73.dice.rolling import check_size
from dy73.dice.syntax import Dice, Script

# Finds `vs DY-73`, the attacker's roll before it, and whether DY-73 has a roll of its own. A repeat
# applies to the whole contest, so it is not part of the attacker's roll.
_VS_COMPUTER = (
    r"(?i)(?:\A(?: *[/!]r(?:oll)?\b)?|;)(?: *\d+(?: *x|#))?"
    r"(?P<attack>(?:[^#\[;]|\[[^\]]*\])*?)(?<![a-z])vs\.? *(?P<name>dy-?73\b"
    r"(?P<own_roll> +(?=[\d({]|\.\d|d *\d|d%|df\b|(?:floor|ceil|round|abs|max|min) *\())?)"
)
_SLASH_MARK = r"/(?:gmroll|gm|gr)"
# Labels and the comment are matched too, so that no mark is found inside them.
_HIDDEN_MARK = (
    rf"(?is)\[[^\]]*\]?|(?<=\s)#.*?(?=\s{_SLASH_MARK}\s*\Z|\Z)"
    rf"|(?P<mark>\s?(?:\(/?gm\)|(?:{_SLASH_MARK}|(?<![^\W\d])gm(?:roll)?)(?![\w'’])))"
)
# An advantage word just before one of these tokens counts as the last word of the roll.
_ROLL_ENDINGS = ("dc", "ac", "end")


def split_hidden(typed: str) -> tuple[bool, str]:
    """Return whether the text asks for a hidden roll, and the text without that mark.

    The mark is the word `gm`, `gmroll`, `/gm`, `/gmroll` or `/gr`, anywhere outside the labels and
    the comment. A mark with a slash also counts as the last word of the comment.
    """
    rest = re.sub(_HIDDEN_MARK, lambda match: "" if match["mark"] else match[0], typed)
    return (False, typed) if rest == typed else (True, rest.strip())


class TableRollText:
    """A roll as typed at the dice table. `expression` is the same roll in plain notation.

    `A vs DY-73` is rolled as `A vs A`, and `A vs DY-73 B` as `A vs B`.
    """

    # Older versions of the rules, in `games.superseded`, override these two and `_mirrored`.
    scanner: Scan = staticmethod(scan)
    computer_pattern = _VS_COMPUTER

    def __init__(self, typed: str) -> None:
        self.typed = typed
        searched = typed[: 2 * MAX_CHARACTERS]  # any longer is sure to be refused
        matches = self._find_computer(searched) if "73" in typed else []
        # The start and end of each "DY-73" in `typed`, and the text that replaces it.
        self._defences = [
            (
                *match.span("name"),
                "" if match["own_roll"] else self._mirrored(match["attack"]),
            )
            for match in matches
        ]
        self.against_computer = bool(self._defences)
        self.expression = typed
        for start, end, defence in reversed(self._defences):
            self.expression = self.expression[:start] + defence + self.expression[end:]

    def script(self) -> Script:
        """Parse the roll, or raise DiceError."""
        return parse(self.expression, False, self.scanner)

    def checked_script(self) -> Script:
        """Parse a roll before it is sent, and raise DiceError if it is sure to be refused."""
        script = self.script()
        check_size(script.statements, MAX_TABLE_DICE)
        return script

    def without_words(self) -> str:
        """Return the roll with no comment or labels, or raise DiceError if it is invalid.

        The new text draws the same dice in the same order, and gives the same results.
        """
        self.script()
        statements = []
        for scanned in self.scanner(self.expression, False):
            attack, versus, defence = _unparse(scanned, self.expression).partition(" vs ")
            if any(t.kind == "vs" and self._computer_defends_at(t.end) for t in scanned.tokens):
                statements.append(contest_with_computer(attack, defence))
            else:
                statements.append(attack + versus + defence)
        return "; ".join(statements)

    def error_as_typed(self, error: DiceError) -> DiceError:
        """Move an error's position back into the typed text, and drop any command-line advice."""
        position = error.position
        for start, end, defence in self._defences:
            if position >= start + len(defence):
                position += end - start - len(defence)
            elif position >= start:
                position = start
                break
        return DiceError(error.message.replace("; others need --any-dice", ""), position)

    def _find_computer(self, typed: str) -> list[re.Match[str]]:
        """Find each `vs DY-73` that comes before the comment."""
        comment = re.search(r" #(?![^\[]*\])", typed)
        matches = re.finditer(self.computer_pattern, typed)
        return [match for match in matches if not comment or match.start() < comment.start()]

    def _mirrored(self, attack: str) -> str:
        """Return the attacker's roll as DY-73 rolls it in defence."""
        attack = without_damage(attack)
        if re.search("(?i)adv|dis", attack):
            with suppress(DiceError):
                if (scanned := scan(attack, False)[0]).advantage_words:
                    # Without braces the word would end the roll, and so be the attacker's.
                    return f"{{{_unparse(scanned, attack)}}}"
        return attack.strip()

    def _computer_defends_at(self, position: int) -> bool:
        """Whether DY-73 was named straight after this position in the expression."""
        growth = 0  # how much longer the replacements so far have made the text
        for start, end, defence in self._defences:
            replaced_at = start + growth
            if position <= replaced_at and not self.expression[position:replaced_at].strip():
                return True
            growth += len(defence) - (end - start)
        return False


def without_damage(roll: str) -> str:
    """Cut the damage off an attack. Any other roll is returned unchanged."""
    if "/" in roll:
        with suppress(DiceError):
            if slash := attack_slash(scan(roll, False)[0].tokens):
                return roll[: slash.position]
    return roll


def contest_with_computer(attack: str, defence: str) -> str:
    """Write `attack vs defence` with DY-73 named, and its roll left out if it is the same."""
    named, meant = f"{attack} vs DY-73", f"{attack} vs {defence}"
    mirrored = TableRollText(named).expression
    for text in (named + meant.removeprefix(mirrored), f"{named} {defence}"):
        if TableRollText(text).expression == meant:
            return text
    # The defence starts with a sign, which straight after the name would add to a copy of the
    # attacker's roll. A 0 in front makes it a roll of its own.
    return f"{named} 0 {defence}"


def _unparse(scanned: ScannedStatement, typed: str) -> str:
    """Write the statement that was scanned from `typed`, with no labels or comment.

    The two sides of an opposed roll are always joined by " vs ".

    Which dice an advantage word applies to depends on whether a sign follows it, and a dash that
    starts a comment counts as a sign. Where removing such a comment would change the meaning,
    `* 1` is written in its place.
    """
    text = f"{scanned.repeats}x " if scanned.repeats > 1 else ""
    for place, token in enumerate(scanned.tokens[:-1], 1):
        following = scanned.tokens[place]
        spelling = "vs" if token.kind == "vs" else typed[token.position : token.end]
        ends_in_word = re.search(rf" {ADVANTAGE_WORD}$", plain_text(spelling))
        advantage = _advantage_before(scanned, place)
        text += spelling + advantage
        if (ends_in_word and following.kind not in AFTER_A_MODIFIER and not advantage) or (
            advantage and following.kind in _ROLL_ENDINGS
        ):
            text += " * 1"
        if following.kind != "end" and (advantage or _is_spaced(typed, token, following)):
            text += " "
    last_words = [advantage_text(word.amount) for word in scanned.advantage_words if word.is_last]
    return printable_text(text + "".join(last_words))


def _is_spaced(typed: str, before: Token, token: Token) -> bool:
    """Whether a space goes between two tokens: if one was typed, or around a word such as `vs`."""
    if "vs" in (before.kind, token.kind) or token.kind in ("dc", "ac"):
        return True
    if token.kind in ("+", "-") and typed[token.position].isalpha():
        return True
    return bool(re.sub(r"\[[^\]]*\]", "", typed[before.end : token.position]))


def _advantage_before(scanned: ScannedStatement, place: int) -> str:
    """Write the mid-roll advantage words that stand before the token at `place`."""
    words = [word for word in scanned.advantage_words if not word.is_last and word.place == place]
    if not (amount := sum(word.amount for word in words)):
        return ""
    before, after = scanned.tokens[place - 1], scanned.tokens[place]
    after_dice = isinstance(before.value, Dice) or before.kind == "}"
    is_modifier = after_dice and after.kind in AFTER_A_MODIFIER + _ROLL_ENDINGS
    if is_modifier and before.value is not words[0].pool:
        # An empty label keeps the word from becoming a modifier of the wrong dice.
        return "[]" + advantage_text(amount)
    return advantage_text(amount)

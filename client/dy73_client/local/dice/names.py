"""Checks the names of saved rolls, and expands the names in a line into dice notation."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import normalize

from dy73.dice import DiceError
from dy73.dice.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_DICE
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD
from dy73.dice.parsing.parser import parse
from dy73.dice.parsing.scanner import expected_value, scan
from dy73.dice.parsing.text import plain_text, printable_text
from dy73.dice.rolling import check_size
from dy73.dice.table_notation import TableRollText, split_hidden
from dy73_client.local.dice.additions import SavedRoll
from dy73_client.local.dice.commands import COMMAND_WORDS, LineError

MAX_ROLL_NAME = 24
_OPERATOR_WORDS = ("vs", "plus", "minus", "dc", "ac")
_RESERVED = (
    *COMMAND_WORDS, *_OPERATOR_WORDS, "odds", "help", "quit", "exit", "q", "roll",
    "floor", "ceil", "round", "abs", "max", "min", "d", "x", "dy", "dy73", "no", "not", "without",
)  # fmt: skip
# What may come before a roll's first value: `/roll`, and a repeat such as `3x`.
_PREFIX = r" *(?:[/!]r(?:oll)? )? *(?:\d+ *x(?![^\W\d]) *|\d+#)?"
# A [label], the name DY-73, a word, or any other single character.
_TOKEN = re.compile(r"\[[^\]]*\]?|dy-73|\w+|\S")


def lookup_key(name: str) -> str:
    """Return the key to look a name up by, which ignores case and how accents are encoded."""
    return normalize("NFC", name).casefold()


def check_name(name: str) -> None:
    """Raise `LineError` if a roll cannot be saved under this name."""
    if len(name) > MAX_ROLL_NAME or not re.fullmatch(r"[^\W\d]\w*|\d+d\w+", normalize("NFC", name)):
        raise LineError(
            f"A name is one word of up to {MAX_ROLL_NAME} letters, digits or _, as in great_axe."
        )
    if name.casefold() in _RESERVED or not _reads_as_comment(name):
        raise LineError(f"{name} reads as part of a roll or a command; choose another name.")


@lru_cache(maxsize=1024)
def _reads_as_comment(name: str) -> bool:
    """Whether the word means nothing in dice notation, so that after a roll it is a comment."""
    try:
        return all(scan(f"{roll} {name}", True)[0].comment == name for roll in ("d20", "d20+1"))
    except DiceError:
        return False


class RollNames:
    """A player's saved rolls, such as `sword = d20+7`. A saved roll may use the names of others."""

    def __init__(self, rolls: Iterable[tuple[str, str]] = ()) -> None:
        # By `lookup_key`: the name as it was typed, and its roll.
        self.rolls = {lookup_key(name): (name, text) for name, text in rolls}
        # A cache of what `_parse_saved` returns.
        self._parsed: dict[str, tuple[list[SavedRoll], str]] = {}

    def listing(self) -> list[tuple[str, str]]:
        rolls = [self.rolls[key] for key in sorted(self.rolls)]
        return [(printable_text(name), printable_text(text)) for name, text in rolls]

    def completions(self, line: str) -> list[str]:
        """Return the endings that would complete a name at the end of the line."""
        leading_command = r"(?i)^ *(?:/?gm(?:roll)?|/gr|forget) +"
        statements, _ = _split_statements(re.sub(leading_command, "", line))
        statement = statements[-1]
        for start, end in _value_spans(statement):
            if end == len(statement) and line.endswith(statement):
                begun = statement[start:].casefold()
                return [key[len(begun) :] for key in sorted(self.rolls) if key.startswith(begun)]
        return []

    def expand(self, line: str) -> str:
        """Return the line with each name replaced by its roll, and without any `/gm` marker.

        A roll that begins with a name gets the name as its comment.
        """
        _, line = self._split_gm(line)
        if len(line) > MAX_CHARACTERS or not self._names_in(line):
            return line
        statements, comment = self._expand(line, ())
        rolls = [_add_label(roll, words) for roll, words in statements]
        if not all(rolls):  # a label would be misread, so all of them go after the `#` instead
            rolls = [roll for roll, _ in statements]
            comments = [*(words.strip() for _, words in statements), comment]
            comment = " ".join(filter(None, dict.fromkeys(comments)))
        return "; ".join(rolls) + (f" # {comment}" if comment else "")

    def is_hidden(self, line: str) -> bool:
        """Whether the line asks for a hidden roll, or uses a saved roll that does."""
        waiting, seen = [line], set[str]()
        while waiting:
            if self._split_gm(text := waiting.pop())[0]:
                return True
            used = self._names_in(text) - seen
            seen |= used
            waiting += [self.rolls[key][1] for key in used]
        return False

    def _split_gm(self, line: str) -> tuple[bool, str]:
        """Like `split_hidden`, except that a roll saved as `gm` can still be used by that name."""
        hidden, rest = split_hidden(line)
        if hidden and "/g" not in line.lower() and self._names_in(line) & {"gm", "gmroll"}:
            return False, line
        return hidden, rest

    def explain_error(self, expression: str, error: DiceError) -> DiceError:
        """Replace an error about a word where dice should be with "no such saved roll"."""
        word = re.match(rf"[^\W\d]\w{{1,{MAX_ROLL_NAME}}}", expression[error.position :])
        if not (word and self.rolls and error.message == expected_value(0).message):
            return error
        near = get_close_matches(lookup_key(word[0]), self.rolls, 1)
        advice = f"did you mean {self.rolls[near[0]][0]}?" if near else "saved lists them."
        return DiceError(f"No roll is saved as {word[0]}; {advice}", error.position)

    def check_saving(self, name: str, text: str, any_dice: bool) -> None:
        """Raise `LineError` if `text` cannot be saved as `name`."""
        if split_hidden(name)[0] and lookup_key(name) not in self.rolls:
            raise LineError(f"{name} marks a hidden roll; choose another name.")
        if not self._split_gm(text)[1] or not text.isprintable():
            raise LineError(f"Give the roll after the =, on one line, as in {name} = d20+7 / d8+4.")
        with_new_roll = RollNames([*self.rolls.values(), (name, text)])
        try:
            script = parse(TableRollText(with_new_roll.expand(text)).expression, any_dice)
            check_size(script.statements, MAX_DICE)
        except DiceError as error:
            raise LineError(f"Not saved. {error.message}") from None
        with_new_roll.expand(name)  # raises if the roll cannot be used by its name

    def check_forgetting(self, name: str) -> None:
        """Raise `LineError` if no roll has this name, or if another saved roll uses it."""
        key = lookup_key(name)
        if key not in self.rolls:
            shown = printable_text(name)[:MAX_ROLL_NAME]
            raise LineError(f"No roll is saved as {shown}; saved lists them.")
        for other, (dependent, text) in self.rolls.items():
            if other != key and key in self._names_in(self._split_gm(text)[1]):
                raise LineError(f"{dependent} uses {name}; change or forget {dependent} first.")

    def _names_in(self, line: str) -> set[str]:
        """Return the lookup keys of the saved rolls that the line uses directly."""
        statements, _ = _split_statements(line)
        words = {each[a:b].casefold() for each in statements for a, b in _value_spans(each)}
        return words & self.rolls.keys()

    def _expand(self, line: str, expanding: tuple[str, ...]) -> tuple[list[tuple[str, str]], str]:
        """Return each expanded statement with its label, and the `#` comments joined together.

        `expanding` holds the names whose expansion led here, so that a loop is noticed.
        """
        typed, comment = _split_statements(line)
        statements: list[tuple[str, str]] = []
        comments = [comment]
        for statement in typed:
            for text, words in self._expand_statement(statement, expanding, comments):
                statements.append((text, words))
                _check_length(sum(len(roll) + 2 for roll, _ in statements) - 2)
        return statements, " ".join(filter(None, dict.fromkeys(comments)))[:MAX_CHARACTERS]

    def _expand_statement(
        self, text: str, expanding: tuple[str, ...], comments: list[str]
    ) -> list[tuple[str, str]]:
        """Expand one statement into a list of (roll, label) pairs.

        There are several if it begins with a name that stands for several rolls. Each of them gets
        the rest of the text. The `#` comments of the saved rolls are appended to `comments`.
        """
        lead = re.match(_PREFIX, plain_text(text))
        assert lead
        for start, end in reversed(list(_value_spans(text))):
            if (key := text[start:end].casefold()) not in self.rolls:
                continue
            name, (parts, comment) = self.rolls[key][0], self._parse_saved(key, expanding)
            comments.append(comment)
            before, after = text[:start], text[end:]
            first = start == lead.end()
            if not first and len(parts) > 1:
                raise _not_a_sum(name)
            expanded = [before + _substitute(name, part, before, after, first) for part in parts]
            _check_length(sum(map(len, expanded)))
            if first:
                # In a list of named rolls, each one's own name is the more useful label.
                labels = [
                    part.words if len(parts) > 1 and part.words else f"{name} {part.words}"
                    for part in parts
                ]
                return list(zip(expanded, labels, strict=True))
            text = expanded[0]
        return [(text, "")]

    def _parse_saved(self, key: str, expanding: tuple[str, ...]) -> tuple[list[SavedRoll], str]:
        """Return the statements of a saved roll, with their names expanded, and its comment."""
        name, text = self.rolls[key]
        if key in expanding:
            loop = [self.rolls[each][0] for each in expanding[expanding.index(key) :]]
            raise LineError(f"A saved roll cannot use itself: {' uses '.join([*loop[:6], name])}.")
        if len(expanding) >= MAX_DEPTH:
            raise LineError(f"Saved rolls can go at most {MAX_DEPTH} names deep.")
        if key not in self._parsed:
            _check_length(len(text))
            statements, comment = self._expand(self._split_gm(text)[1], (*expanding, key))
            try:
                self._parsed[key] = [SavedRoll(roll, words) for roll, words in statements], comment
            except DiceError as error:
                problem = f"The saved roll {name} cannot be rolled. {error.message}"
                raise LineError(problem) from None
        return self._parsed[key]


def _split_statements(line: str) -> tuple[list[str], str]:
    """Split the line at each `;`. Also return the comment after ` #`."""
    line = normalize("NFC", line)
    statements: list[str] = []
    start = 0
    for piece in _TOKEN.finditer(line):
        at = piece.start()
        if piece[0] == "#" and line[:at][-1:].isspace():
            return [*statements, line[start:at].strip()], line[at + 1 :].strip()
        if piece[0] == ";" and line[at + 1 :].strip():
            statements.append(line[start:at].strip())
            start = at + 1
    return [*statements, line[start:].lstrip()], ""


def _value_spans(statement: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each word that stands where dice or a number could."""
    text = plain_text(statement)
    lead = re.match(_PREFIX, text)
    assert lead
    expects_value, depth = True, 0
    for piece in _TOKEN.finditer(text, lead.end()):
        word, at = piece[0], piece.start()
        if word[0] == "[":
            continue
        if expects_value and (word[0].isalpha() or word[0] == "_"):
            yield piece.span()
            # DY-73's own roll may follow its name, as in `vs DY-73 ogre`.
            expects_value = word in ("dy-73", "dy73")
            continue
        depth += (word in "({") - (word in ")}")
        # In `d20 off-hand`, the hyphen only joins two words.
        joins = word in "-/" and not expects_value and re.search(r"\S +[^\W\d]+$", text[:at])
        is_operator = word in (*"+-*/({", *_OPERATOR_WORDS) or (word == "," and depth != 0)
        expects_value = is_operator and not (joins and text[at + 1 : at + 2].isalpha())


def _substitute(name: str, saved: SavedRoll, before: str, after: str, first: bool) -> str:
    """Return the saved roll and the text after it, bracketed where precedence requires.

    `before` and `after` are the text on each side of the name. `first` is whether the name is the
    statement's first value.
    """
    precedes, follows = plain_text(before).rstrip(), plain_text(after).lstrip()
    scaled = follows.startswith(("*", "/"))
    if not saved.is_sum:
        if not first or scaled:
            raise _not_a_sum(name)
        return saved.followed_by(after)
    roll = saved.followed_by("")
    # Braces stop the saved roll's advantage from applying to other dice.
    if saved.has_advantage_word and (not first or scaled or "d20" in follows.partition("vs")[0]):
        return f"{{{roll}}}{after}"
    scaled |= not first and precedes.endswith(("-", "*", "/", "minus"))
    if scaled and not roll.isalnum():
        return f"({roll}){after}"
    return saved.followed_by(after) if first else roll + after


def _add_label(roll: str, words: str) -> str:
    """Insert `words` as a comment, ahead of any comment that was typed after the roll.

    Returns "" if they would be read as notation there, as `crit` would.
    """
    table_text = TableRollText(roll)
    try:
        parse(table_text.expression, True)
    except DiceError:
        return roll  # with nothing added, so that the error is about what was typed
    part = scan(table_text.expression, True)[0]
    if not part.pools or split_hidden(words)[0] or re.search(rf"(?i)\b{ADVANTAGE_WORD}\b", words):
        return ""
    at = len(roll) if table_text.against_computer else part.tokens[-1].position
    labelled = " ".join(filter(None, (roll[:at].strip(), words.strip(), roll[at:].strip())))
    try:
        parse(TableRollText(labelled).expression, True)
    except DiceError:
        return ""
    return labelled


def _not_a_sum(name: str) -> LineError:
    return LineError(f"{name} is more than a sum, so it comes first and cannot be multiplied.")


def _check_length(length: int) -> None:
    if length > MAX_CHARACTERS:
        raise LineError(f"Spelled out, that is over the limit of {MAX_CHARACTERS:,} characters.")

"""DY-73 says the same line to terminals and phones, so no line may depend on having keys."""

import re

from dy73.speech import Lines
from dy73_server.games.catalogue import GAMES
from dy73_server.party import answers, lines

KEYS = re.compile(
    r"\b(?i:press|click|keyboard|terminal|arrows|arrow keys?|any key)\b"
    r"|\b(Enter|Esc|Space|Tab|Ctrl|PgUp|PgDn|WASD)\b"
    r"|\b[B-HJ-Z]\b"  # a letter that is not a word
    r"|\s\?"
)


def every_line():
    for module in (lines, answers):
        for value in vars(module).values():
            if isinstance(value, Lines):
                yield from value.templates
    yield from lines.PROPOSALS
    yield from answers.AGAIN
    for game in GAMES.values():
        yield game.rule
        yield from game.pitches


def test_no_line_names_a_key():
    said = list(every_line())
    assert len(said) > 200
    assert [line for line in said if KEYS.search(line)] == []

"""Lays out a passage and types it letter by letter, with each crew member's name in colour."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby

from dy73.text import join_names
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import graphemes, width
from dy73_client.ui.kit.theme import GREEN, Span

CREW_LIST_CELLS = 54  # the same in any window, so that everyone reads the same text
PARAGRAPH_PAUSE = 24  # as long as it takes to type this many letters

Word = list[Span]  # one span for each letter
Paragraph = list[Word]

_SPACE: Span = " ", GREEN


def compose(paragraphs: Sequence[str], names: Sequence[Span]) -> list[Paragraph]:
    """Split the paragraphs into words, and fill in the crew's names.

    Names go in last, so that a space or a brace in a name has no special meaning.
    """
    crew = _crew_list([name for name, _ in names])
    texts = (paragraph.format(name="{0}", crew=crew) for paragraph in paragraphs)
    return [[_word(word, names) for word in text.split()] for text in texts]


def _crew_list(names: list[str]) -> str:
    """Return a template such as "{0}, {1} and the rest of you" that fits the names."""
    ends = accumulate(width(name) + len(", ") for name in names)
    count = max(sum(end <= CREW_LIST_CELLS for end in ends), 1)
    places = [f"{{{index}}}" for index in range(len(names))]
    if len(names) > count + 1:  # one person is never called "the rest"
        places[count:] = ["the rest of you"]
    return join_names(places)


def _word(word: str, names: Sequence[Span]) -> Word:
    parts = re.split(r"\{(\d+)\}", word)
    spans = [names[int(part)] if n % 2 else (part, GREEN) for n, part in enumerate(parts)]
    return [(letter, style) for text, style in spans for letter in graphemes(text)]


def length(speech: list[Paragraph]) -> int:
    """Return how long the speech takes to type, in letters."""
    return sum(len(word) + 1 for words in speech for word in words) + PARAGRAPH_PAUSE * (
        len(speech) - 1
    )


def rows_needed(speech: list[Paragraph], columns: int) -> int:
    return sum(len(_lines(words, columns)) + 1 for words in speech) - 1


def draw_speech(canvas: Canvas, speech: list[Paragraph], letters: int) -> bool:
    """Draw the first `letters` of the speech. Return whether a line is part-way typed."""
    spare = canvas.height - rows_needed(speech, canvas.width) + len(speech) - 1
    y, talking = 0, False
    for index, words in enumerate(speech):
        for line in _lines(words, canvas.width):
            if letters > 0:
                canvas.point(min(canvas.spans(0, y, _joined(line[:letters])), canvas.width - 1), y)
            talking = talking or 0 < letters < len(line)
            letters -= len(line) + 1
            y += 1
        letters -= PARAGRAPH_PAUSE
        if len(speech) - 2 - index < spare:  # long names may leave no room for the first gaps
            y += 1
    return talking


def _joined(letters: list[Span]) -> list[Span]:
    runs = groupby(letters, key=lambda letter: letter[1])
    return [("".join(letter for letter, _ in run), style) for style, run in runs]


def _lines(words: Paragraph, columns: int) -> list[list[Span]]:
    lines: list[list[Span]] = []
    room = 0
    for word in words:
        cells = width("".join([letter for letter, _ in word]))
        if cells < room:
            lines[-1] += [_SPACE, *word]
            room -= cells + 1
        else:
            lines.append(list(word))
            room = columns - cells
    return lines

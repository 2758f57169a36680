"""A passage as lines of words, with each of the crew's names in its own colour."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby

from dy73.text import listed
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import clusters, width
from dy73_client.ui.kit.theme import GREEN, Span

CREW_LIST_CELLS = 54  # for the crew's names, whatever the window, so that all read the same
PARAGRAPH_PAUSE = 24  # the pause after a paragraph, in letters

Word = list[Span]  # letter by letter
Paragraph = list[Word]

_SPACE: Span = " ", GREEN


def compose(paragraphs: Sequence[str], names: Sequence[Span]) -> list[Paragraph]:
    """A name is put in last, and as one word, so nothing in it is taken for anything else."""
    crew = _crew_list([name for name, _ in names])
    texts = (paragraph.format(name="{0}", crew=crew) for paragraph in paragraphs)
    return [[_word(word, names) for word in text.split()] for text in texts]


def _crew_list(names: list[str]) -> str:
    """With a number in braces for each name that there is room for."""
    ends = accumulate(width(name) + len(", ") for name in names)
    count = max(sum(end <= CREW_LIST_CELLS for end in ends), 1)
    places = [f"{{{index}}}" for index in range(count)]
    # One more name is kinder than calling one person "the rest".
    rest = {0: [], 1: [f"{{{count}}}"]}.get(len(names) - count, ["the rest of you"])
    return listed(places + rest)


def _word(word: str, names: Sequence[Span]) -> Word:
    parts = re.split(r"\{(\d+)\}", word)
    spans = [names[int(part)] if n % 2 else (part, GREEN) for n, part in enumerate(parts)]
    return [(letter, style) for text, style in spans for letter in clusters(text)]


def length(speech: list[Paragraph]) -> int:
    """How long it takes to say, in letters."""
    return sum(len(word) + 1 for words in speech for word in words) + PARAGRAPH_PAUSE * (
        len(speech) - 1
    )


def rows_needed(speech: list[Paragraph], columns: int) -> int:
    return sum(len(_lines(words, columns)) + 1 for words in speech) - 1


def draw_speech(canvas: Canvas, speech: list[Paragraph], letters: int) -> bool:
    """This many letters of it, each in its final place. Returns whether it is in mid-paragraph."""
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
        y += len(speech) - 2 - index < spare  # long names may leave no room for the first gaps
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

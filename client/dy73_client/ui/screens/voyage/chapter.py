"""One step of the voyage: a picture of the place, and DY-73's story, typed letter by letter.

In a narrow window the story goes under the picture, a few paragraphs at a time if need be.
"""

import re
import time
from itertools import accumulate, groupby

from dy73.party import VOYAGE_STEPS
from dy73.text import join_names
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, draw_face
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import graphemes, width
from dy73_client.ui.kit.theme import GOLD, GREEN, Span
from dy73_client.ui.screens.voyage.crew import Crew, draw_crew
from dy73_client.ui.screens.voyage.pictures import ENDING_PICTURES, HEIGHT, PLACE_PICTURES, WIDTH
from dy73_client.ui.screens.voyage.story import ENDING, PLACES

LETTER_SECONDS = 0.028
SPEECH_COLUMNS = 41, 72  # the narrowest and the widest, with margins
PANEL_COLUMNS, PANEL_ROWS = 4, 2  # those margins
PICTURE_ROWS = (HEIGHT + 1) // 2

CREW_LIST_CELLS = 54  # the same in any window, so that everyone reads the same text
PARAGRAPH_PAUSE = 24  # as long as it takes to type this many letters

Word = list[Span]  # one span for each letter
Paragraph = list[Word]


class Chapter(Screen[None]):
    def __init__(self, app: App, step: int, crew: Crew) -> None:
        """`step` counts from 1. The last step goes on to the pages of the ending."""
        self._app = app
        self._step = step
        self._crew = crew
        self._pages = [(PLACES[step - 1], PLACE_PICTURES[step - 1])]
        if step == VOYAGE_STEPS:
            self._pages += zip(ENDING, ENDING_PICTURES, strict=True)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._passage, self._picture = self._pages[page]
        self._speech = _compose(self._passage.text, self._crew)
        self._tell_from(0)

    def _tell_from(self, paragraph: int) -> None:
        self._first = paragraph
        self._end = len(self._speech)  # until a drawing finds that fewer paragraphs fit
        self._began = time.perf_counter()
        self._hurried = False

    @property
    def _shown(self) -> list[Paragraph]:
        return self._speech[self._first : self._end]

    @property
    def _seconds(self) -> float:
        return 0 if self._hurried else _length(self._shown) * LETTER_SECONDS

    @property
    def _speaking(self) -> bool:
        return time.perf_counter() - self._began < self._seconds * self._app.settings.pace

    def draw(self, canvas: Canvas) -> None:
        step = f"stop {self._step} of {VOYAGE_STEPS}"
        ending = f"the ending, {self._page} of {len(ENDING)}"
        page = draw_header(canvas, self._passage.title, ending if self._page else step)
        page.on_click(lambda: "enter")
        page = page.split_y(-1)[0]  # the party counts down on the last row
        draw_stars(page)
        view, cabin, panel = self._stack(page) if page.narrow else self._side_by_side(page)
        words = panel.panel()
        self._end = self._end_of_what_fits(words) if page.narrow else len(self._speech)
        typed = canvas.clock.progress(self._began, self._seconds)
        letters = round(typed * _length(self._shown))
        earlier = _length(self._speech[: self._end]) - _length(self._shown)
        progress = (earlier + typed * _length(self._shown)) / _length(self._speech)
        self._picture(view.stage(WIDTH, HEIGHT), progress)
        talking = _draw_speech(words, self._shown, letters)
        if typed == 1 and self._end < len(self._speech):
            panel.right(panel.width - 2, panel.height - 1, " more ▼ ", GOLD)
        self._draw_cabin(cabin, progress, talking and letters // 5 % 2 == 1)

    def _end_of_what_fits(self, words: Canvas) -> int:
        ends = range(len(self._speech), self._first, -1)
        for end in ends:
            if _rows_needed(self._speech[self._first : end], words.width) <= words.height:
                return end
        return self._first + 1

    def _stack(self, page: Canvas) -> tuple[Canvas, Canvas, Canvas]:
        """Split a narrow page into areas for the picture, the crew and the text."""
        wanted = _rows_needed(self._speech, page.width - PANEL_COLUMNS) + PANEL_ROWS
        spare = page.height - FACE_ROWS - wanted
        zoom = max(min(page.width // WIDTH, spare // PICTURE_ROWS), 1)
        picture_rows = PICTURE_ROWS * zoom
        gap = 1 if spare > picture_rows else 0
        whole = page.middle(page.width, picture_rows + gap + FACE_ROWS + wanted)
        view, below = whole.split_y(picture_rows, gap)
        cabin, panel = below.split_y(FACE_ROWS)
        return view, cabin.inset(2), panel

    def _side_by_side(self, page: Canvas) -> tuple[Canvas, Canvas, Canvas]:
        """Split a wide page into areas for the picture, the crew and the text."""
        least, most = SPEECH_COLUMNS
        zoom = max(min((page.width - least - 3) // WIDTH, 2 * page.height // HEIGHT), 1)
        columns = min(page.width - WIDTH * zoom - 3, most)
        gap = max((page.width - WIDTH * zoom - columns) // 3, 1)
        both = page.middle(WIDTH * zoom + gap + columns, page.height)
        left, right = both.split_x(WIDTH * zoom, gap)
        rows = _rows_needed(self._speech, columns - PANEL_COLUMNS) + PANEL_ROWS
        if zoom == 1:
            view, cabin = left.middle(WIDTH, HEIGHT // 2 + FACE_ROWS + 2).split_y(-FACE_ROWS, 1)
            return view, cabin, right.middle(columns, rows)
        tall = FACE_ROWS * (2 if right.height >= 36 else 1)
        cabin, panel = right.middle(columns, tall + 1 + rows).split_y(tall, 1)
        return left, cabin, panel

    def _draw_cabin(self, cabin: Canvas, progress: float, mouth_open: bool) -> None:
        """Draw DY-73, and the whole crew beside it."""
        cabin.fill()
        zoom = cabin.height // FACE_ROWS
        face, seats = cabin.split_x(FACE_COLUMNS * zoom, 2)
        draw_face(face, self._passage.mood if progress > 0.8 else "calm", mouth_open)
        draw_crew(seats, self._crew)

    def hints(self) -> Hints:
        return [
            Hint("Any key", "hurry", main=True)
            if self._speaking
            else Hint("Enter", "go on", main=True),
            # A button marked "leave" would seem to leave the party.
            Hint("Esc", "skip story" if self._app.look.touch else "leave"),
        ]

    def press(self, key: str) -> None:
        if key == "esc":
            self.finish(None)
        elif self._speaking:
            self._hurried = True
        elif key == "enter" and self._end < len(self._speech):
            self._tell_from(self._end)
        elif key == "enter" and self._page == len(self._pages) - 1:
            self.finish(None)
        elif key == "enter":
            self._turn_to(self._page + 1)


def _compose(text: str, crew: Crew) -> list[Paragraph]:
    """Split the text into paragraphs and words, and fill in the crew's names.

    Names go in last, so that a space or a brace in a name has no special meaning.
    """
    text = text.format(name="{0}", crew=_crew_list([name for name, _ in crew]))
    return [[_word(word, crew) for word in paragraph.split()] for paragraph in text.split("\n\n")]


def _crew_list(names: list[str]) -> str:
    """Return a template such as "{0}, {1} and the rest of you" that fits the names."""
    ends = accumulate(width(name) + len(", ") for name in names)
    count = max(sum(end <= CREW_LIST_CELLS for end in ends), 1)
    places = [f"{{{index}}}" for index in range(len(names))]
    if len(names) > count + 1:  # one person is never called "the rest"
        places[count:] = ["the rest of you"]
    return join_names(places)


def _word(word: str, crew: Crew) -> Word:
    parts = re.split(r"\{(\d+)\}", word)
    spans = [crew[int(part)] if n % 2 else (part, GREEN) for n, part in enumerate(parts)]
    return [(letter, style) for text, style in spans for letter in graphemes(text)]


def _length(speech: list[Paragraph]) -> int:
    """Return how long the speech takes to type, in letters."""
    letters = sum(len(word) + 1 for words in speech for word in words)
    return letters + PARAGRAPH_PAUSE * (len(speech) - 1)


def _rows_needed(speech: list[Paragraph], columns: int) -> int:
    return sum(len(_lines(words, columns)) + 1 for words in speech) - 1


def _draw_speech(canvas: Canvas, speech: list[Paragraph], letters: int) -> bool:
    """Draw the first `letters` of the speech. Return whether a line is part-way typed."""
    spare = canvas.height - _rows_needed(speech, canvas.width) + len(speech) - 1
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
            lines[-1] += [(" ", GREEN), *word]
            room -= cells + 1
        else:
            lines.append(list(word))
            room = columns - cells
    return lines

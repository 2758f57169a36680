"""DY-73's Guide to Earth: a book to leaf through, from which the host can strike entries out."""

import math
import time
from bisect import bisect_right
from functools import partial

from dy73.games.earthling import EARTHLING
from dy73.guide import GuideEntry, GuidePage
from dy73.refusal import Refused
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, PORTRAIT_ROWS, draw_face
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import confirm
from dy73_client.ui.kit.hints import BACK, CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.questions import draw_dy73
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.screens import guide_book as book
from dy73_client.ui.session.client_session import ClientSession

TITLE = "Guide to Earth"
FULL_GUIDE = 100_000  # the most entries that the server keeps
READ_AHEAD = 60  # older entries are fetched once the reader is this near the last that has come
SPIN_SECONDS, TURN_SECONDS = 1.6, 0.25
BOOK_COLUMNS, BOOK_ROWS = 136, 44  # at most
ROOM_FOR_DY73 = 120  # a window with this many columns has DY-73 standing beside the book
STRIKE_KEY = "x"
BLURB = "Every word is true. I checked with the people who said it."
FULL = "The Guide is full, and takes no more until the host strikes some out."
EMPTY = (
    "Chapter One",
    "Earth is round, probably. That is all I have so far.",
    f"Play {EARTHLING.title} with a friend or two. The best answer of each round is written "
    "here, with its author, and I shall believe it for ever.",
)
THE_END = "Before this, I knew nothing."


class Pagination:
    """Shares entries out among pages of one size. It goes only as far as it is asked about."""

    def __init__(self, entries: list[GuideEntry], columns: int, rows: int) -> None:
        self.size = columns, rows
        self._entries = entries
        self._starts = [0]  # the index of each page's first entry

    def page_of(self, index: int) -> int:
        while self._starts[-1] <= index and self._add_page():
            pass
        return bisect_right(self._starts, index) - 1

    def entries_on(self, page: int) -> range:
        while len(self._starts) <= page + 1:
            if not self._add_page():
                return range(0)
        return range(self._starts[page], self._starts[page + 1])

    def forget_from(self, index: int) -> None:
        """Forget the pages that would be different if the entries changed from this index on."""
        del self._starts[max(bisect_right(self._starts, index - 1), 1) :]

    def _add_page(self) -> bool:
        columns, rows_left = self.size
        end = start = self._starts[-1]
        while end < len(self._entries):
            rows = book.typeset(self._entries[end], columns).rows
            if rows > rows_left and end > start:
                break
            end, rows_left = end + 1, rows_left - rows - 1
        if end > start:
            self._starts.append(end)
        return end > start


class GuideScreen(Screen[None]):
    """Shows the pages that hold the chosen entry: two in a wide window, and one in a narrow one."""

    def __init__(self, session: ClientSession, newest: GuidePage) -> None:
        self._session = session
        self._entries = list(newest["entries"])
        self._total = max(newest["total"], len(self._entries))
        self._more = newest["more"] and bool(self._entries)
        self._fetching: Job[GuidePage] | None = None
        self._fetch_failed = False  # it is tried again when the reader next moves
        self._pages = Pagination(self._entries, 0, 0)
        self._chosen = 0
        self._shown = range(0)  # the entries that were last drawn
        self._opened_at, self._turned_at = time.perf_counter(), -math.inf
        self._turned_forwards = True

    # Fetching

    def update(self, now: float) -> float | None:
        if self._fetching and self._fetching.done:
            job, self._fetching = self._fetching, None
            try:
                self._add_older(job.result())
            except (Refused, ConnectionError) as problem:
                self._fetch_failed = True
                self._session.app.notify(self._session.explain_outage(str(problem)))
        near_the_end = self._chosen + READ_AHEAD >= len(self._entries)
        if self._more and near_the_end and not (self._fetching or self._fetch_failed):
            before = self._entries[-1]["id"] if self._entries else None
            self._fetching = self._session.app.start(
                partial(self._session.player.guide_page, before), in_order=False
            )
        return None

    def _add_older(self, page: GuidePage) -> None:
        oldest = self._entries[-1]["id"] if self._entries else math.inf
        older = [entry for entry in page["entries"] if entry["id"] < oldest]
        self._pages.forget_from(len(self._entries))
        self._entries += older
        self._more = page["more"] and bool(older)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        area = self._draw_scene(draw_header(canvas, TITLE, self._count))
        pages = book.draw_book(area, 1 if canvas.narrow else 2)
        text = _text_area(pages[0])
        if self._pages.size != (text.width, text.height):
            self._pages = Pagination(self._entries, text.width, text.height)
        # In a wide window the title page comes first, as page -1.
        first = self._pages.page_of(self._chosen)
        first -= 0 if canvas.narrow else (first + 1) % 2
        shown: list[int] = []
        for number, page in enumerate(pages, first):
            if number < 0:
                notes = [FULL if self._is_full else BLURB]
                book.draw_title_page(page, notes, self._spin(canvas))
            elif self._entries:
                shown += self._draw_page(page, number)
            elif not self._more:
                self._draw_empty_page(page)
        self._shown = range(shown[0], shown[-1] + 1) if shown else range(0)
        turned = canvas.clock.progress(self._turned_at, TURN_SECONDS)
        forwards = self._turned_forwards
        book.draw_turning_leaf(pages[-1 if forwards else 0], turned, leftwards=forwards)

    @property
    def _count(self) -> str:
        return f"{self._total:,} {'entry' if self._total == 1 else 'entries'}"

    @property
    def _is_full(self) -> bool:
        return self._total >= FULL_GUIDE

    def _spin(self, canvas: Canvas) -> float:
        return canvas.clock.progress(self._opened_at, SPIN_SECONDS)

    def _draw_scene(self, page: Canvas) -> Canvas:
        """Draw what surrounds the book, and return the area for the book itself."""
        if page.narrow:
            heading, area = page.split_y(FACE_ROWS + 1)
            face, words = heading.inset(1).split_y(1)[1].split_x(FACE_COLUMNS, gap=2)
            draw_face(face, "glad" if self._entries else "calm")
            words.paragraph(0, 1, FULL if self._is_full else BLURB, theme.GREEN)
            return area
        if page.width >= ROOM_FOR_DY73 and page.height >= 2 * PORTRAIT_ROWS:
            page = draw_dy73(page, "glad" if self._entries else "calm").inset(1, 1)
        else:
            draw_moon(page, 3)
        return page.middle(min(page.width - page.width % 2, BOOK_COLUMNS), BOOK_ROWS)

    def _draw_page(self, page: Canvas, number: int) -> range:
        """Draw a page of entries, and return which they are."""
        text, ink, y = _text_area(page), book.inks(page.look), 0
        indexes = self._pages.entries_on(number)
        for index in indexes:
            entry = book.typeset(self._entries[index], text.width)
            strip = page.part(0, 1 + y, page.width, min(entry.rows, text.height - y))
            strip.on_click(partial(self._choose, index))
            if index == self._chosen:
                self._mark_chosen(strip)
            entry.draw(strip.inset(book.MARGIN))
            y += entry.rows + 1
        if not self._more and (not indexes or indexes.stop == len(self._entries)):
            if indexes or not page.narrow:
                self._draw_ending(text.split_y(y)[1], alone=not indexes)
        if indexes:
            page.centre(page.height - 1, f"· {number + 1} ·", ink.small_print)
        return indexes

    def _mark_chosen(self, strip: Canvas) -> None:
        if self._session.is_host and strip.look.shaded and not strip.look.monochrome:
            strip.fill(theme.OLD_PAPER)
        strip.put(0, 0, "▸", book.inks(strip.look).mark)
        strip.point(book.MARGIN, 0)

    def _draw_ending(self, space: Canvas, alone: bool) -> None:
        """Fill the space after the oldest entry, or a page that is left over."""
        if alone:
            space = space.middle(space.width, 2 * space.height // 3)
        if space.height >= PORTRAIT_ROWS - 2:
            book.draw_sketch(space.split_y(-2)[0])
        if space.height > 0 and alone == (not space.narrow) or space.height >= PORTRAIT_ROWS - 2:
            space.centre(space.height - 1, THE_END, book.inks(space.look).question)

    def _draw_empty_page(self, page: Canvas) -> None:
        text, ink, y = _text_area(page), book.inks(page.look), 0
        text.point(0, 0)
        for words, style in zip(EMPTY, (ink.mark, ink.answer, ink.question), strict=True):
            y = text.lines(0, y, wrap(words, text.width), style) + 1
        book.draw_sketch(text.split_y(y)[1])

    # Keys

    def hints(self) -> Hints:
        if not self._entries:
            return [Hint("Enter", "back", main=True)]
        turn = [Hint("←→", "turn the page")]
        if self._session.app.look.touch and (self._more or self._shown.stop < len(self._entries)):
            turn.append(Hint("Enter", "next page", main=True))
        strike = [CHOOSE, Hint(STRIKE_KEY.upper(), "strike out")] if self._session.is_host else []
        return [*turn, *strike, BACK]

    def press(self, key: str) -> None:
        move = direction(key) or key
        if key == "esc" or (key == "enter" and not self._entries):
            self.finish(None)
        elif move in ("right", "pagedown", "enter", " "):
            self._turn_to(self._shown.stop)
        elif move in ("left", "pageup"):
            self._turn_to(self._shown.start - 1)
        elif move in ("up", "down"):
            self.scroll(1 if move == "down" else -1)
        elif key == "home":
            self._turn_to(0)
        elif command(key) == STRIKE_KEY and self._session.is_host and self._entries:
            self._strike()

    def scroll(self, rows: int) -> None:
        self._turn_to(self._chosen + rows)

    def _turn_to(self, index: int) -> None:
        self._fetch_failed = False
        if 0 <= index < len(self._entries):
            if index not in self._shown:
                self._turned_at, self._turned_forwards = time.perf_counter(), index > self._chosen
            self._chosen = index

    def _choose(self, index: int) -> None:
        self._chosen = max(min(index, len(self._entries) - 1), 0)

    def _strike(self) -> None:
        session, index = self._session, self._chosen
        entry = self._entries[index]
        question = f"“{book.as_text(entry['answer'])}”\nShall I strike that out, for good?"
        if not confirm(session.app, question, "No, keep it", "Yes, strike it out"):
            return
        if session.attempt(partial(session.player.strike_entry, entry["id"])):
            del self._entries[index]
            self._total -= 1
            self._pages.forget_from(index)
            self._choose(index)
            session.app.notify("Struck out. I have already forgotten what it was.")


def _text_area(page: Canvas) -> Canvas:
    """The part of a page between its margins, above its number."""
    return page.inset(book.MARGIN, 1)


def show_guide(session: ClientSession) -> None:
    if newest := session.fetch(session.player.guide_page):
        session.app.show(GuideScreen(session, newest))

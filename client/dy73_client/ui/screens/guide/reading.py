"""DY-73's Guide to Earth: a book to leaf through, from which the host can strike entries out."""

import math
import time
from functools import partial

from dy73.guide import GuidePage
from dy73.refusal import Refused
from dy73.speech import Mood
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, PORTRAIT_ROWS, draw_face
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import confirm
from dy73_client.ui.kit.hints import BACK, CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.screens.guide import book
from dy73_client.ui.session.client_session import ClientSession

TITLE = "Guide to Earth"
READ_AHEAD = 60  # older entries are fetched once the reader is this near the last that has come
SPIN_SECONDS, TURN_SECONDS = 1.6, 0.25
BOOK_COLUMNS, BOOK_ROWS = 150, 46  # at most
SMALL_BOOK_COLUMNS = 80  # DY-73 stands beside the book if that leaves it this many
DY73_COLUMNS, GROUND_ROWS = 21, 4
TITLE_PAGE = -1  # which only a wide window shows
STRIKE_KEY = "x"
BLURB = "Every word is true. I checked with the people who said it."
FULL = "The Guide is full! It takes no more until the host makes room."
EMPTY = (
    "Chapter One",
    "Earth is round, probably. That is all I have so far.",
    "Play Ask an Earthling with a friend or two. The best answer of each round is written "
    "here, with its author, and I shall believe it for ever.",
)
THE_END = "· That is all I know ·"


class GuideScreen(Screen[None]):
    """Shows the pages that hold the chosen entry: two in a wide window, and one in a narrow one."""

    def __init__(self, session: ClientSession, newest: GuidePage) -> None:
        self._session = session
        self._entries = list(newest["entries"])
        self._total = max(newest["total"], len(self._entries))
        self._full = newest["full"]
        self._more = newest["more"] and bool(self._entries)
        self._fetching: Job[GuidePage] | None = None
        self._fetch_failed = False  # it is tried again when the reader next moves
        self._pages = book.Pagination(self._entries, 0, 0)
        self._chosen = 0
        self._one_page = False  # as the book was last drawn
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
            self._pages = book.Pagination(self._entries, text.width, text.height)
        self._one_page = canvas.narrow
        for number, page in zip(self._open_pages, pages, strict=True):
            if number == TITLE_PAGE:
                spun = canvas.clock.progress(self._opened_at, SPIN_SECONDS)
                book.draw_title_page(page, self._foreword, spun)
            elif self._entries:
                self._draw_page(page, number)
            elif not self._more:
                self._draw_empty_page(page)
        turned = canvas.clock.progress(self._turned_at, TURN_SECONDS)
        forwards = self._turned_forwards
        book.draw_turning_leaf(pages[-1 if forwards else 0], turned, leftwards=forwards)

    @property
    def _count(self) -> str:
        return f"{self._total:,} {'entry' if self._total == 1 else 'entries'}"

    @property
    def _foreword(self) -> str:
        return FULL if self._full else BLURB

    @property
    def _open_pages(self) -> range:
        page = self._pages.page_of(self._chosen)
        if self._one_page:
            return range(page, page + 1)
        left = page - (page - TITLE_PAGE) % 2
        return range(left, left + 2)

    @property
    def _shown(self) -> range:
        """The indexes of the entries on the open pages."""
        pages = (page for page in self._open_pages if page != TITLE_PAGE)
        indexes = [index for page in pages for index in self._pages.entries_on(page)]
        return range(indexes[0], indexes[-1] + 1) if indexes else range(0)

    def _draw_scene(self, page: Canvas) -> Canvas:
        """Draw what surrounds the book, and return the area for the book itself."""
        mood: Mood = "glad" if self._entries else "calm"
        if page.narrow:
            heading, area = page.split_y(FACE_ROWS + 1)
            face, words = heading.inset(1).split_y(1)[1].split_x(FACE_COLUMNS, gap=2)
            draw_face(face, mood)
            words.paragraph(0, 1, self._foreword, theme.GREEN)
            return area
        draw_moon(page, GROUND_ROWS)
        spare = page.width - SMALL_BOOK_COLUMNS
        if zoom := min(spare // DY73_COLUMNS, (page.height - GROUND_ROWS) // PORTRAIT_ROWS, 2):
            left, page = page.split_x(DY73_COLUMNS * zoom)
            draw_face(left.split_y(1 - GROUND_ROWS)[0].split_y(-PORTRAIT_ROWS * zoom)[1], mood)
            page = page.inset(1)
        return page.middle(min(page.width - page.width % 2, BOOK_COLUMNS), BOOK_ROWS)

    def _draw_page(self, page: Canvas, number: int) -> None:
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
        book.draw_figure(text.split_y(y)[1].split_y(-1)[0], number)
        is_last = not self._more and indexes.stop == len(self._entries)
        folio = THE_END if is_last else f"· {number + 1} ·"
        page.centre(page.height - 1, folio if indexes else "", ink.small_print)

    def _mark_chosen(self, strip: Canvas) -> None:
        if self._session.is_host and strip.look.shaded and not strip.look.monochrome:
            strip.fill(theme.OLD_PAPER)
        strip.put(0, 0, "▸", book.inks(strip.look).mark)
        strip.point(book.MARGIN, 0)

    def _draw_empty_page(self, page: Canvas) -> None:
        text, ink, y = _text_area(page), book.inks(page.look), 0
        text.point(0, 0)
        for words, style in zip(EMPTY, (ink.mark, ink.answer, ink.question), strict=True):
            y = text.lines(0, y, wrap(words, text.width), style) + 1
        book.draw_figure(text.split_y(y)[1], 0)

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

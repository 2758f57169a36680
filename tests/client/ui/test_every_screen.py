"""What holds for every screen, with six of the longest names, in every look and at every size."""

import re
from functools import cache
from itertools import chain, compress, groupby
from unittest.mock import patch

import pytest

from dy73.text import MAX_NAME
from dy73_client import Player
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import WIDE_COLUMNS, Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.device.browser.buttons import controls_for
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.frame import hint_rows
from dy73_client.ui.kit.hints import Hint
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.text import cells, wrap
from dy73_client.ui.kit.theme import CLASSIC_GREY, PLAIN, Look, Tone, terminal_colour, tone
from dy73_client.ui.table.lesson_card import RulesCard
from dy73_server import Server
from tests.client.ui.contrast import LEAST_CONTRAST, contrast
from tests.client.ui.gallery import drawn, gallery
from tests.client.ui.pdcurses import PDCurses

NAMES = [*(f"{letter}olfeschlegelsteinhausen" for letter in "WMBDG"), "李雷" * 6]
SMALL, LARGE = (80, 24), (200, 50)
NARROW, TALL = (44, 30), (44, 44)
CUT = "┣"  # stands for the ellipsis of a text that was cut, to tell it from one that was written
CUT_WORD = rf"(\w*),? ?{CUT}"  # a list of names may be cut between two of them
KEY_NAMES = re.compile(
    r"\b([Pp]ress|Enter|Esc|Space|Tab|Ctrl|PgUp|PgDn|WASD|[Aa]ny key|[Aa]rrow keys|Arrows|click"
    r"|keyboard)\b(?! pirate)"
)
SIZES = {
    Look(): [SMALL, (97, 31), (120, 30), (160, 45), LARGE, NARROW, TALL, (63, 34)],
    Look(touch=True): [NARROW, TALL, SMALL],
    Look(16): [SMALL],  # checked in 8 colours too: only the palette tells the two apart
    Look(0): [SMALL, LARGE],
    Look(256, True): [SMALL],
    Look(0, True): [SMALL, NARROW],
    Look(8, True): [LARGE],
}
# The letters across and the lines down that a button holds, on a phone that is 390 pixels wide.
MAIN_BUTTON, SMALL_BUTTON = (15, 2), (8, 3)


class Finished(AnimationClock):
    """Every animation has ended. It notes whether the drawing asked."""

    asked = False

    def progress(self, began, seconds):
        self.asked = True
        return 1.0


class Midway(AnimationClock):
    def progress(self, began, seconds):
        return 0.3


@cache
def wordy(cell):
    return cell.isalnum() and cell not in "mo"  # those two are also pixels, in ASCII


@cache
def letters(text, ascii_only):
    """The columns of the first and last letter or digit, and the cells from one to the other."""
    row = cells(text, ascii_only)
    columns = [column for column, cell in enumerate(row) if wordy(cell)]
    return columns and (columns[0], columns[-1], row[columns[0] : columns[-1] + 1])


def begins_a_name(word):
    """Only a name may be cut short in a narrow window, and some of it must be left."""
    return bool(word) and any(name.startswith(word) for name in NAMES)


def watch_for_overflow(monkeypatch, faults):
    """Add to `faults` any words that run off their canvas, or are written over other words."""
    put = Canvas.put

    def watched(canvas, x, y, text, style=PLAIN):
        if canvas.narrow and not all(map(begins_a_name, re.findall(CUT_WORD, text))):
            faults.append(f"cut short: {text!r}")
        if found := letters(text, canvas.look.ascii_only):
            first, last, new = found
            if x + first < 0 or x + last >= canvas.width or not 0 <= y < canvas.height:
                faults.append(f"cut off: {text!r}")
            else:
                left, top = canvas.origin
                old = canvas.cells[top + y][left + x + first : left + x + last + 1]
                if old.count(" ") < len(old) and any(map(clash, old, new)):
                    faults.append(f"written over other words: {text!r}")
        return put(canvas, x, y, text, style)

    monkeypatch.setattr(Canvas, "put", watched)
    monkeypatch.setattr("dy73_client.ui.kit.text.ELLIPSIS", CUT)
    # The same long names are laid out on every screen.
    for module in ("canvas", "text"):
        monkeypatch.setattr(f"dy73_client.ui.kit.{module}.cells", cache(cells))


@cache
def clash(old, new):
    return old != new and wordy(old) and wordy(new)


def styles_of_words(canvas):
    styles = set()
    for row, row_styles in zip(canvas.cells, canvas.styles, strict=True):
        if words := set(filter(wordy, set(row))):
            styles.update(compress(row_styles, map(words.__contains__, row)))
    # Classic Snake keeps the colours of the original program, which are black on grey.
    return {style for style in styles if style.background != CLASSIC_GREY}


@cache
def is_legible(style, colours):
    ink, paper = style.colour, style.background
    if colours == 256:
        return contrast(ink, paper) >= LEAST_CONTRAST
    if colours:
        return terminal_colour(ink, colours) % 8 != terminal_colour(paper, colours) % 8
    return tone(ink) != Tone.FAINT


def illegible_on_windows(canvas, styles, pdcurses):
    """By the colours that PDCurses draws. The classic console's 16 are whatever its user chose."""
    palette = pdcurses.palette(canvas.look.colours)
    palette.begin_frame(canvas.styles)
    in_order = dict.fromkeys(style for style, _ in groupby(chain(*canvas.styles)))
    attributes = {style: palette.attribute(style) for style in in_order}
    for style in styles:
        ink, paper = pdcurses.drawn(attributes[style])
        if contrast(ink, paper) < LEAST_CONTRAST if palette.colours == 256 else ink == paper:
            yield f"PDCurses draws {style} as {ink} on {paper}"


def reading_faults(canvas, pdcurses):
    look, styles = canvas.look, styles_of_words(canvas)
    for colours in (16, 8) if look.colours == 16 else (look.colours,):
        yield from (f"{s} is illegible in {colours}" for s in styles if not is_legible(s, colours))
    if look.colours in (16, 256) and (canvas.width, canvas.height) in (SMALL, LARGE):
        yield from illegible_on_windows(canvas, styles, pdcurses)
    if look.ascii_only and not canvas.text().isascii():
        yield "not ASCII"
    if look.touch and (key := KEY_NAMES.search(canvas.text())):
        yield f"a touch screen is told of {key[0]!r}"


def button_faults(hints):
    controls = controls_for(tuple(hints))
    labels = [controls.remark]
    for place, button in controls.buttons.items():
        labels += [button.label, *(choice.label for choice in button.choices)]
        across, down = MAIN_BUTTON if place == "main" else SMALL_BUTTON
        breaks_a_word = any(len(word) > across for word in button.label.split())
        is_arrow = place in ("up", "down", "left", "right")  # which shows no label
        if not is_arrow and (breaks_a_word or len(wrap(button.label, across)) > down):
            yield f"{button.label!r} is too long for its button"
    yield from (f"a button says {label!r}" for label in labels if KEY_NAMES.search(label))


def hint_faults(canvas, hints):
    if sum(hint.main for hint in hints) > 1:
        yield "more than one main hint"
    if canvas.look.touch:
        yield from button_faults(hints)
    elif canvas.narrow:
        bar = "\n".join(canvas.text().split("\n")[-hint_rows(canvas.width, canvas.look) :])
        for hint in hints:
            if "".join(cells(hint.words, canvas.look.ascii_only)) not in bar:
                yield f"no room for the hint {hint.words!r}"


def kind_of_window(look, size):
    if look.touch:
        return "touch"
    return "narrow" if size[0] < WIDE_COLUMNS else "large" if size == LARGE else "wide"


def arabic_opens_the_rules(screen):
    with patch.object(App, "show") as show:
        screen.press("\u061f")
    return show.called and isinstance(show.call_args.args[0], Page | RulesCard)


def screen_classes(base):
    found = {each for each in base.__subclasses__() if each.__module__.startswith("dy73_client")}
    return found.union(*map(screen_classes, found))


@pytest.mark.parametrize("kind", ["touch", "narrow", "wide", "large"])  # to run in parallel
def test_no_screen_overflows_or_is_hard_to_read(kind, tmp_path, closing, monkeypatch):
    assert all(len(cells(name)) == MAX_NAME for name in NAMES)
    windows = [(look, size) for look, sizes in SIZES.items() for size in sizes]
    windows = [window for window in windows if kind_of_window(*window) == kind]
    overflows, faults, shown = [], [], set()
    watch_for_overflow(monkeypatch, overflows)
    pdcurses = PDCurses(monkeypatch)
    with Server(tmp_path / "data", seed=3) as server:
        for label, screen in gallery(server, lambda s, n: closing(Player(s.invite, n)), NAMES):
            shown.update(type(screen).__mro__)
            for look, size in windows:
                overflows.clear()
                canvas = drawn(screen, size, look, Finished())
                found = [*overflows, *reading_faults(canvas, pdcurses)]
                found += hint_faults(canvas, screen.hints())
                faults += [f"{label} at {size}, {look}: {fault}" for fault in found]
                if size in (LARGE, NARROW) and canvas.clock.asked:
                    assert drawn(screen, size, look, Midway()).text()
            if Hint("?", "rules") in screen.hints() and not arabic_opens_the_rules(screen):
                faults.append(f"{label}: the Arabic question mark opens no rules")
    assert not faults, "\n".join(faults)
    assert windows and screen_classes(Screen) <= shown

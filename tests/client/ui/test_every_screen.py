"""What holds for every screen, with six of the longest names, in every look and at every size."""

from functools import cache
from unittest.mock import patch

import pytest

from dy73.text import MAX_NAME
from dy73_client import Player
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import Clock
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.look import Look, number_of, tone
from dy73_client.ui.kit.text import cells
from dy73_client.ui.kit.theme import Tone
from dy73_server import Server
from tests.client.ui.contrast import LEAST_CONTRAST, contrast
from tests.client.ui.gallery import drawn, gallery
from tests.client.ui.pdcurses import PDCurses

NAMES = [*(f"{letter}olfeschlegelsteinhausen" for letter in "WMBDG"), "李雷" * 6]
SMALL, LARGE = (80, 24), (200, 50)
SIGHTS = {
    "in full colour": [(Look(), size) for size in (SMALL, (97, 31), (120, 30), (160, 45), LARGE)],
    "in fewer colours": [(Look(16), SMALL), (Look(8), SMALL), (Look(0), SMALL), (Look(0), LARGE)],
    "in ASCII": [(Look(256, True), SMALL), (Look(0, True), SMALL), (Look(8, True), LARGE)],
}


class Midway(Clock):
    def progress(self, began, seconds):
        return 0.3


@cache
def wordy(cell):
    return cell.isalnum() and cell not in "mo"  # those two are also pixels, in ASCII


class Watch:
    """Notes words that run off their room, and words that are written over others."""

    def __init__(self, monkeypatch):
        self.faults = []
        put = Canvas.put

        def watched(canvas, x, y, text, *style):
            left, top = canvas.origin
            for column, cell in enumerate(cells(text, canvas.look.ascii_only), x):
                if not wordy(cell):
                    continue
                if not (0 <= column < canvas.width and 0 <= y < canvas.height):
                    self.faults.append(f"cut off: {text!r}")
                    break
                if wordy(old := canvas.cells[top + y][left + column]) and old != cell:
                    self.faults.append(f"over {old!r}: {text!r}")
                    break
            return put(canvas, x, y, text, *style)

        monkeypatch.setattr(Canvas, "put", watched)


def illegible(canvas):
    colours = canvas.look.colours
    for glyphs, styles in zip(canvas.cells, canvas.styles, strict=True):
        for style in {style for glyph, style in zip(glyphs, styles, strict=True) if wordy(glyph)}:
            ink, paper = style.colour, style.background
            if colours == 256:
                if contrast(ink, paper) < LEAST_CONTRAST:
                    yield f"{ink} on {paper} in {''.join(glyphs)!r}"
            elif colours and number_of(ink, colours) % 8 == number_of(paper, colours) % 8:
                yield f"{ink} vanishes on {paper} in {''.join(glyphs)!r}"
            elif not colours and tone(ink) == Tone.FAINT:
                yield f"{ink} is faint in {''.join(glyphs)!r}"


def illegible_on_windows(canvas, pdcurses):
    """By the colours that PDCurses draws. The classic console's 16 are whatever its user chose."""
    pens = pdcurses.pens(canvas.look.colours)
    pens.begin(canvas.styles)
    for glyphs, styles in zip(canvas.cells, canvas.styles, strict=True):
        attributes = {style: pens.attribute(style) for style in dict.fromkeys(styles)}
        for style in {style for glyph, style in zip(glyphs, styles, strict=True) if wordy(glyph)}:
            ink, paper = pdcurses.drawn(attributes[style])
            if contrast(ink, paper) < LEAST_CONTRAST if pens.colours == 256 else ink == paper:
                yield f"PDCurses draws {ink} on {paper} in {''.join(glyphs)!r}"


def arabic_opens_the_rules(screen):
    with patch.object(App, "show") as show:
        screen.press("\u061f")
    return show.called and isinstance(show.call_args.args[0], Page)


@pytest.mark.parametrize("sights", SIGHTS)
def test_no_screen_overflows_or_is_hard_to_read(tmp_path, closing, monkeypatch, sights):
    assert all(len(cells(name)) == MAX_NAME for name in NAMES)
    watch, faults, labels = Watch(monkeypatch), [], []
    pdcurses = PDCurses(monkeypatch)
    with Server(tmp_path / "data", seed=3) as server:
        for label, screen in gallery(server, lambda s, n: closing(Player(s.invite, n)), NAMES):
            labels.append(label)
            for look, size in SIGHTS[sights]:
                watch.faults.clear()
                canvas = drawn(screen, size, look)
                found = [*watch.faults, *illegible(canvas)]
                if look.colours in (16, 256) and size in (SMALL, LARGE):
                    found += illegible_on_windows(canvas, pdcurses)
                if look.ascii_only and not canvas.text().isascii():
                    found.append("not ASCII")
                faults += [f"{label} at {size}, {look}: {fault}" for fault in found]
            assert drawn(screen, size, look, Midway()).text()
            if ("?", "rules") in screen.hints() and not arabic_opens_the_rules(screen):
                faults.append(f"{label}: the Arabic question mark opens no rules")
    assert not faults, "\n".join(faults)
    assert len(labels) > 90

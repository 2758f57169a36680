"""The voyage's scenes, its star map, and the route across the party's room."""

import time
from types import SimpleNamespace

import pytest

from dy73.party import VOYAGE_STEPS
from dy73_client.local.settings import Settings
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import FRAME_SECONDS, AnimationClock
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.screens.voyage.maps import StarMap, draw_route
from dy73_client.ui.screens.voyage.pictures import (
    EMBLEMS,
    ENDING_PICTURES,
    HEIGHT,
    PLACE_PICTURES,
    WIDTH,
)
from dy73_client.ui.screens.voyage.story import ENDING, PLACES
from dy73_client.ui.session.members import style_of
from tests.client.ui.gallery import drawn, pixels
from tests.client.ui.test_every_screen import (
    KEY_NAMES,
    LARGE,
    NAMES,
    NARROW,
    SMALL,
    TALL,
    is_legible,
    styles_of_words,
    watch_for_overflow,
)

PASSAGES = PLACES + ENDING
TOUCH = Look(touch=True)
UPRIGHT = [(size, look) for size in (NARROW, TALL) for look in (Look(), TOUCH)]


def crew_of(*names):
    return [(name, style_of(seat)) for seat, name in enumerate(names)]


ALONE, CROWD = crew_of("Al"), crew_of(*(NAMES[::-1] * 6)[:32])


class Part(AnimationClock):
    def __init__(self, told):
        super().__init__()
        self.told = told

    def progress(self, began, seconds):
        return self.told


def app_with(animation="none"):
    shown = []
    settings = Settings(animation=animation)
    return SimpleNamespace(settings=settings, look=Look(), show=shown.append, shown=shown)


def pages(crew):
    for step in range(1, VOYAGE_STEPS + 1):
        chapter = Chapter(app_with(), step, crew)
        while not chapter.finished:
            yield chapter
            chapter.press("enter")


def said(canvas):
    """What is to the right of the picture, in a small window."""
    return " ".join(" ".join("".join(row[40:77]) for row in canvas.cells[1:-1]).split())


def shows_picture(canvas, picture):
    """Whether the picture's last frame is all there, in the middle columns."""
    alone = Canvas(WIDTH, HEIGHT // 2 + 1)
    picture(alone, 1)
    wanted, left = pixels(alone), (canvas.width - WIDTH) // 2
    rows = [row[left : left + WIDTH] for row in pixels(canvas)]
    return any(rows[top : top + len(wanted)] == wanted for top in range(len(rows)))


def route(flown, size=(80, 3), look=None):
    canvas = Canvas(*size, look)
    draw_route(canvas, flown)
    return canvas


@pytest.mark.parametrize(
    ("crew", "size", "look"),
    [
        (ALONE, SMALL, Look()),
        (crew_of(*NAMES[:3]), SMALL, Look(16)),
        (CROWD, SMALL, Look(0)),
        (CROWD, SMALL, Look(0, True)),
        (CROWD, LARGE, Look()),
    ],
)
def test_every_page_fits_and_can_be_read(monkeypatch, crew, size, look):
    watch_for_overflow(monkeypatch, faults := [])
    chapters = [drawn(chapter, size, look) for chapter in pages(crew)]
    maps = [drawn(StarMap(app_with(), steps, crew), size, look) for steps in (0, 7, 40)]
    assert not faults
    for canvas in chapters + maps:
        assert all(is_legible(style, look.colours) for style in styles_of_words(canvas))
        assert canvas.text().isascii() or not look.ascii_only
    for canvas, passage in zip(chapters, PASSAGES, strict=True):
        assert passage.title in canvas.text().split("\n")[0]
        assert passage.text.split()[-2] in canvas.text()
        assert set(canvas.cells[-2]) == {" "}  # for the party's countdown


@pytest.mark.parametrize(("size", "look"), [*UPRIGHT, (NARROW, Look(0, True)), ((79, 60), TOUCH)])
def test_every_page_fits_a_narrow_window(monkeypatch, size, look):
    watch_for_overflow(monkeypatch, faults := [])
    chapters = [drawn(chapter, size, look) for chapter in pages(CROWD)]
    maps = [
        drawn(StarMap(app_with(), steps, CROWD), size, look) for steps in range(VOYAGE_STEPS + 1)
    ]
    assert not faults
    for canvas in chapters + maps:
        assert all(is_legible(style, look.colours) for style in styles_of_words(canvas))
        assert not (look.touch and KEY_NAMES.search(canvas.text()))


@pytest.mark.parametrize(("size", "look"), UPRIGHT)
def test_a_narrow_window_tells_the_whole_story_under_whole_pictures(size, look):
    words, last_drawings = [], {}
    for chapter in pages(ALONE):
        canvas = drawn(chapter, size, look)
        for row, styles in zip(canvas.cells, canvas.styles, strict=True):
            if styles[0].background == theme.PANEL:
                words += "".join(row).replace("more ▼", "").split()
        last_drawings[canvas.metadata.title] = canvas
    story = " ".join(passage.text for passage in PASSAGES).format(name="Al", crew="Al")
    assert words == story.split()
    for passage, picture in zip(PASSAGES, PLACE_PICTURES + ENDING_PICTURES, strict=True):
        assert shows_picture(last_drawings[passage.title], picture)


def test_a_story_told_in_parts_says_when_there_is_more_and_survives_turning_the_phone():
    chapter = Chapter(app_with(), 1, ALONE)
    assert "more ▼" in drawn(chapter, NARROW, TOUCH).text()
    chapter.press("enter")
    sideways = drawn(chapter, SMALL, TOUCH).text()
    assert "parked on this moon" in sideways and "Sit anywhere" in sideways
    assert "more ▼" not in sideways
    chapter.press("enter")
    assert chapter.finished


def test_every_word_of_the_story_is_shown():
    for chapter, passage in zip(pages(ALONE), PASSAGES, strict=True):
        text = " ".join(passage.text.split()).format(name="Al", crew="Al")
        assert text in said(drawn(chapter, look=Look(16)))


@pytest.mark.parametrize(
    ("names", "called"),
    [
        (["Ada", "Bo", "Cy"], "Ada, Bo and Cy"),
        (NAMES[:3], "{}, {} and {}".format(*NAMES)),
        (NAMES[:4], "{}, {} and the rest of you".format(*NAMES)),
        (["{0}", "{name}", "}{ %s", "李雷 \\1"], "{0}, {name}, }{ %s and 李雷 \\1"),
    ],
)
def test_the_crew_are_called_by_name_as_far_as_there_is_room(names, called):
    assert f"Sit anywhere, {called}." in said(drawn(Chapter(app_with(), 1, crew_of(*names))))


def test_the_best_of_the_leg_is_named_in_their_own_colour():
    canvas = drawn(Chapter(app_with(), 2, [("Zed", style_of(3)), ("Bo", style_of(4))]))
    y = next(y for y, row in enumerate(canvas.cells) if "Z" in row)
    assert canvas.styles[y][canvas.cells[y].index("Z")].colour == theme.MEMBERS[3]
    assert "Bo" not in said(canvas)


def test_every_place_has_its_own_picture_and_each_moves():
    seen = set()
    for picture in PLACE_PICTURES + ENDING_PICTURES:
        for told in (0, 1):
            canvas = Canvas(WIDTH, HEIGHT // 2 + 1)
            picture(canvas.stage(WIDTH, HEIGHT), told)
            seen.add(str(pixels(canvas)))
    assert len(seen) == 2 * len(PASSAGES)
    assert len({str(emblem.rows) for emblem in EMBLEMS}) == VOYAGE_STEPS


def test_the_words_come_in_order_and_then_the_screen_rests():
    chapter = Chapter(app_with("normal"), 1, ALONE)
    early = said(drawn(chapter, clock=Part(0.3)))
    assert "Cheese in the tank!" in early and "Sit anywhere" not in early
    for seconds, moving in ((1, True), (30, False)):
        now = time.perf_counter() // 5 * 5 + 5 + seconds + 1  # between blinks
        drawn(chapter, clock=(clock := AnimationClock(now, 1)))
        assert (clock.due <= now + FRAME_SECONDS) == moving


def test_a_key_finishes_the_typing_and_only_then_enter_goes_on():
    chapter = Chapter(app_with("normal"), 3, ALONE)
    assert chapter.hints()[0][:2] == ("Any key", "hurry")
    chapter.press("enter")
    assert "being happy." in said(drawn(chapter, clock=AnimationClock(time.perf_counter(), 1)))
    assert chapter.hints()[0][:2] == ("Enter", "go on")
    chapter.press("x")
    assert not chapter.finished
    chapter.press("enter")
    assert chapter.finished


def test_esc_leaves_even_in_the_middle_of_a_sentence():
    chapter = Chapter(app_with("normal"), VOYAGE_STEPS, ALONE)
    chapter.press("esc")
    assert chapter.finished


@pytest.mark.parametrize("steps", [0, 1, 5, 12, 99])
def test_the_map_names_the_places_reached_and_the_next(steps):
    text = drawn(StarMap(app_with(), steps, ALONE)).text()
    assert [place for place in PLACES if place.title in text] == list(PLACES[: steps + 1])
    assert ("Each errand" in text) == (steps == 0)


@pytest.mark.parametrize(
    ("steps", "keys", "step"),
    [
        (6, "", 6),
        (6, "left", 6),  # the second row runs leftwards, and no further has been flown
        (6, "right", 5),
        (6, "up left left left", 1),
        (6, "up left down", 6),
        (99, "down right", 12),
    ],
)
def test_the_arrows_choose_a_stop_and_enter_reads_it(steps, keys, step):
    app = app_with()
    star_map = StarMap(app, steps, ALONE)
    for key in [*keys.split(), "enter"]:
        star_map.press(key)
    assert f"stop {step} of 12" in drawn(*app.shown).text()
    assert not star_map.finished


def test_the_arrows_follow_a_narrow_map_and_a_tall_one_shows_the_chosen_place():
    star_map = StarMap(app_with(), 6, ALONE)
    assert shows_picture(drawn(star_map, TALL, TOUCH), PLACE_PICTURES[5])
    star_map.press("up")  # with three stops across, the first is above the sixth
    assert shows_picture(drawn(star_map, TALL, TOUCH), PLACE_PICTURES[0])


def test_the_map_keeps_its_names_at_any_height(monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    for rows in range(24, 52):
        assert PLACES[-1].title in drawn(StarMap(app_with(), 11, ALONE), (116, rows)).text()
    assert not faults


def test_a_new_map_has_nothing_to_read_and_esc_goes_back():
    app = app_with()
    star_map = StarMap(app, 0, ALONE)
    for key in ("right", "enter", "esc"):
        star_map.press(key)
    assert star_map.finished and not app.shown


def test_a_click_chooses_a_reached_stop_and_another_reads_it():
    star_map = StarMap(app_with(), 2, ALONE)

    def click(place):
        canvas = drawn(star_map)
        y, line = next(row for row in enumerate(canvas.text().split("\n")) if place.title in row[1])
        return canvas.metadata.key_at(line.index(place.title), y)

    assert [click(PLACES[0]), click(PLACES[2]), click(PLACES[0])] == [None, None, "enter"]
    assert PLACES[0].note in drawn(star_map, LARGE).text()


@pytest.mark.parametrize(
    "size", [(44, 3), (44, 4), (63, 4), (80, 3), (120, 5), (160, 7), (200, 10)]
)
def test_the_route_lights_the_stops_reached(size):
    for flown, lit in ((0, 0), (0.8, 0), (3.6, 3), (12, 12), (30.2, 12)):
        canvas = route(flown, size)
        assert (canvas.text().count("●"), canvas.text().count("○")) == (lit, VOYAGE_STEPS - lit)
        assert any(theme.VIOLET in row for row in pixels(canvas))
    assert route(3.6, size, Look(0, True)).text().isascii()


def test_every_game_moves_the_ship_until_it_is_home():
    noses = [
        pixels(route(games / 5))[2].index(theme.WHITE) for games in range(5 * VOYAGE_STEPS + 1)
    ]
    assert noses == sorted(set(noses))
    assert route(VOYAGE_STEPS + 3).text() == route(VOYAGE_STEPS).text()

"""The briefing before a leg: where the ship is going, with the twist and the errand."""

from dy73.party import VOYAGE_STEPS, ErrandListing, PartyListing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.sections import MARGINS, draw_sections, roomy_rows_of, rows_of
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, GREEN, PANEL
from dy73_client.ui.screens.voyage.convoy import draw_convoy
from dy73_client.ui.screens.voyage.crew import crew
from dy73_client.ui.screens.voyage.errand import errand_section, twist_section
from dy73_client.ui.screens.voyage.poster import Poster

FLIGHT_SECONDS = 2.5
TALKING = 0.6  # the part of that time for which DY-73's mouth moves
PICTURE_ROWS = 10  # the text gets blank rows only if this leaves the picture so many
COVER_SIZE = 46, 13  # the least for a game's picture with its title
NO_BRIEFING = "Here is what we are doing next."


class BriefingScreen(Poster):
    onward = "to the room"

    def __init__(self, app: App, party: PartyListing) -> None:
        super().__init__(app)
        self._party = party

    def draw(self, canvas: Canvas) -> None:
        party, steps = self._party, self._party["steps"]
        status = f"stop {steps + 1} of {VOYAGE_STEPS}" if steps < VOYAGE_STEPS else "home"
        page = draw_header(canvas, f"Leg {party['legs'] + 1}", status)
        progress = canvas.clock.progress(self.opened_at, FLIGHT_SECONDS)
        if party["errand"]:
            page = _draw_covers(page, party["errand"], progress)
        page = self._draw_stacked(page) if page.narrow else self._draw_side_by_side(page)
        picture, speech = page.split_y(-FACE_ROWS)
        draw_convoy(picture, steps, crew(party), progress)
        face, words = speech.inset(1).split_x(FACE_COLUMNS, gap=1 if page.narrow else 2)
        draw_face(face, "sly", mouth_open=progress < TALKING and int(progress * 20) % 2 == 1)
        lines = wrap(party["briefing"] or NO_BRIEFING, words.width)
        words.lines(0, (FACE_ROWS - len(lines) + 1) // 2, lines, GREEN)

    def _draw_stacked(self, page: Canvas) -> Canvas:
        """Draw the twist over the errand at the foot of the page, and return the rest of it."""
        columns, errand = page.width - MARGINS, self._party["errand"]
        both = twist_section(self._party, columns), errand and errand_section(errand, columns)
        sections = [section for section in both if section]
        most = max(page.height - FACE_ROWS - PICTURE_ROWS, rows_of(sections))
        rest, foot = page.split_y(page.height - min(roomy_rows_of(sections), most))
        draw_sections(foot, sections)
        return rest

    def _draw_side_by_side(self, page: Canvas) -> Canvas:
        """Draw the twist beside the errand at the foot of the page, and return the rest of it."""
        split, errand = page.width // 3, self._party["errand"]
        twist = twist_section(self._party, split - MARGINS)
        if not (twist and errand):
            return self._draw_stacked(page)
        task = errand_section(errand, page.width - split - 1 - MARGINS)
        rest, foot = page.split_y(-max(roomy_rows_of([twist]), roomy_rows_of([task])))
        for area, section in zip(foot.split_x(split, gap=1), (twist, task), strict=True):
            draw_sections(area, [section])
        return rest


def _draw_covers(page: Canvas, errand: ErrandListing, progress: float) -> Canvas:
    """Picture the games that count at the foot of a large page, and return the rest of it."""
    games = [GAMES[name] for name in errand["games"] if name in GAMES]
    least_columns, rows = COVER_SIZE
    if not games or page.width // len(games) < least_columns or page.height < 3 * rows:
        return page
    rest, foot = page.split_y(-rows)
    columns = (foot.width + 2) // len(games)
    for index, game in enumerate(games):
        picture, title = foot.part(index * columns, 0, columns - 2, rows).split_y(-1)
        game.cover(picture, progress)
        title.fill(PANEL)
        title.centre(0, game.title, ACCENT)
    return rest
